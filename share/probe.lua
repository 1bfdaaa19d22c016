-- `tela pack` runs this to learn which files a game reads in its first second.
local game
local ran, problem = pcall(function(path)
  game = require("tela.test").load(path)
  game:step(60)
end, ...)
for _, path in ipairs(game and game.tela.getFilesRead() or {}) do
  print("\ntela-pack read " .. path)
end
if not ran then
  io.stderr:write(tostring(problem), "\n")
  require("tela").quit(1)
end

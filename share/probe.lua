-- `tela pack` runs this to learn a game's name, and which files it reads in its first second.
local game
local ran, problem = pcall(function(path)
  game = require("tela.test").load(path)
  game:step(60)
end, ...)
for _, path in ipairs(game and game.tela.getFilesRead() or {}) do
  print("\ntela-pack read " .. path)
end
print("\ntela-pack name " .. (game and game.name or ""))
if not ran then
  io.stderr:write(tostring(problem), "\n")
  require("tela").quit(1)
end

-- `tela pack` runs this to learn which files a game reads in its first second.
local game = require("tela.test").load((...))
local ran, problem = pcall(game.step, game, 60)
for _, path in ipairs(game.tela.getFilesRead()) do
  print("\ntela-pack read " .. path)
end
assert(ran, problem)

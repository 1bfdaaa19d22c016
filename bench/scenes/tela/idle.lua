-- A game that does nothing, for timing what is around it.
require("tela").createWindow({ width = 320, height = 240 })

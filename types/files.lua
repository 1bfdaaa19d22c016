---@meta

---@class tela
local tela = {}

---The whole of one of the game's files.
---@param path string
---@return string
function tela.readFile(path) end

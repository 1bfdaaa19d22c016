---@meta

---@class tela
local tela = {}

---The whole of one of the game's files.
---@param path string
---@return string
function tela.readFile(path) end

---Every file that the game has read so far, scripts too, each once and in order.
---@return string[]
function tela.getFilesRead() end

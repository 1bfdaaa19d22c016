---@meta

---@class tela
local tela = {}

---Calls `listener` for each event of a type.
---@param type string
---@param listener fun(event: table)
---@param options { once: boolean? }?
function tela.addEventListener(type, listener, options) end

---Stops calling `listener`.
---@param type string
---@param listener function
function tela.removeEventListener(type, listener) end

---Whether a key is held.
---@param code string
---@return boolean
function tela.isKeyDown(code) end

---Whether a key went down in this frame.
---@param code string
---@return boolean
function tela.wasKeyPressed(code) end

---@alias tela.EventType string
---@alias tela.Event table

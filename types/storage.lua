---@meta

---Plain Lua data that outlasts the game.
---@class tela.storage
local storage = {}

---A fresh copy of what was saved under the key, or nil.
---@param key string
---@return any
function storage.getItem(key) end

---Saves a value, which is on the disk when this returns. nil removes the item.
---@param key string
---@param value boolean|number|string|table|nil
function storage.setItem(key, value) end

---Removes an item, if it is there.
---@param key string
function storage.removeItem(key) end

---Removes all of the game's items.
function storage.clear() end

---The keys of all items, in the order of their bytes.
---@return string[]
function storage.keys() end

---@class tela
---@field storage tela.storage Plain Lua data that outlasts the game.

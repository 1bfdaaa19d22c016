---@meta

---@class tela
local tela = {}

---@class tela.WindowOptions
---@field title string? The game's name by default.
---@field id string? Names the game's saves. Its file or folder name by default.
---@field width integer? Of the canvas, 800 by default.
---@field height integer? Of the canvas, 600 by default.
---@field background string? The CSS colour behind clear pixels, white by default.
---@field fps number? Frames a second, 60 by default.
---@field scaling ("fit"|"whole"|"follow")? To fit the window, by a whole number, or by taking its size.
---@field fullscreen boolean? Starts on the whole screen.

---Creates the visible canvas.
---@param options tela.WindowOptions?
---@return tela.Canvas
function tela.createWindow(options) end

---@meta

---@class tela
local tela = {}

---The nearest number to `value` from `low` to `high`.
---@param value number
---@param low number
---@param high number
---@return number
function tela.clamp(value, low, high) end

---Any number from `low` up to `high`, whole or not. It follows `math.random`'s seed.
---@param low number
---@param high number
---@return number
function tela.random(low, high) end

---@class tela.DrawTextOptions
---@field size number? In pixels, 16 by default.
---@field family string? "sans-serif" by default.
---@field weight string|number|nil "bold" by default.
---@field color tela.Style? White by default.
---@field outline tela.Style|boolean|nil Black by default; false for none.
---@field align "left"|"center"|"right"|"start"|"end"|nil "center" by default.
---@field maxWidth number? A wider text is squeezed.

---Draws outlined text, which reads well over any picture, and leaves the context as it was.
---@param ctx tela.Context
---@param text string|number
---@param x number
---@param y number
---@param options tela.DrawTextOptions?
function tela.drawText(ctx, text, x, y, options) end

---@class tela.BestOptions
---@field key string? Its name in `tela.storage`, "best" by default.
---@field lowest boolean? Less is better, as with a time.

---Saves a score if it beats the saved one, or 0 if there is none.
---@param score number
---@param options tela.BestOptions?
---@return number best
---@return boolean isRecord
function tela.saveBest(score, options) end

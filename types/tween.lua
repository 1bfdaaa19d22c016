---@meta

---@class tela
---@field easings table<string, fun(t: number): number> The easing curves, by name.
local tela = {}

---@class tela.TweenOptions
---@field duration number? In milliseconds, 300 by default.
---@field delay number? Milliseconds before it starts.
---@field easing string|(fun(t: number): number)|nil A name from `tela.easings`, "outQuad" by default.
---@field clock tela.Clock? What it runs on: by default game time, or the clock of the cutscene that starts it.
---@field loop boolean? Starts again for ever, or until its entity is destroyed.
---@field yoyo boolean? Goes there and back.
---@field onUpdate fun(target: any)? Called after each change.
---@field onComplete fun(target: any)? Called at the end.

---A running tween.
---@class tela.Tween
---@field active boolean False once it has ended.
local Tween = {}

---Stops where it is.
function Tween:cancel() end

---Jumps to the end, and calls `onComplete`.
function Tween:finish() end

---Moves number fields of a table, an entity or a sound to their goals, on game time.
---@param target table|userdata
---@param goals table<string, number>
---@param options tela.TweenOptions|number|nil A number is the duration.
---@return tela.Tween
function tela.tween(target, goals, options) end

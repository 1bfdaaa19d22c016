---@meta

---@class tela
---@field ui tela.ui Widgets, drawn over the game.
local tela = {}

---@class tela.ui
local ui = {}

---Where a widget is. Every field can be set later, on the widget.
---@class tela.ui.Place
---@field x number? From the left, or if negative from the right. 10 by default.
---@field y number? From the top, or if negative from the bottom. By default, under the widget before.
---@field width number? By default, as wide as it needs.
---@field align "left"|"center"|nil With "center", `x` is the middle, by default the canvas's.
---@field visible boolean? True by default.
---@field disabled boolean? Greys it out.

---What all widgets can do.
---@class tela.ui.Widget: tela.ui.Place
local Widget = {}

---Takes the widget away for good.
function Widget:remove() end

---Gives the widget the keys and the gamepad.
function Widget:focus() end

---Where the widget is, in canvas pixels.
---@return tela.DOMRect
function Widget:getBoundingClientRect() end

---@class tela.ui.LabelOptions: tela.ui.Place
---@field text string|number|nil It wraps at `width`.

---@class tela.ui.ButtonOptions: tela.ui.Place
---@field text string|number|nil What it says.
---@field onClick fun(button: tela.ui.Button)? Called when it is pressed.

---@class tela.ui.SliderOptions: tela.ui.Place
---@field label string? Its caption.
---@field min number? 0 by default.
---@field max number? 100 by default.
---@field step number? 1 by default; 0 allows any value.
---@field value number? Half way by default.
---@field onChange fun(value: number, slider: tela.ui.Slider)? Called when the player changes it.

---@class tela.ui.SelectOptions: tela.ui.Place
---@field label string? Its caption.
---@field options any[]? The values to choose from.
---@field value any The first option by default.
---@field onChange fun(value: any, select: tela.ui.Select)? Called when the player changes it.

---@class tela.ui.Label: tela.ui.Widget, tela.ui.LabelOptions
---@class tela.ui.Button: tela.ui.Widget, tela.ui.ButtonOptions

---@class tela.ui.Select: tela.ui.Widget, tela.ui.SelectOptions
local Select = {}

---Moves on by some options, or back, going round at the ends. Calls `onChange` if the value changes.
---@param count integer
function Select:stepBy(count) end

---@class tela.ui.Slider: tela.ui.Widget, tela.ui.SliderOptions
---@field value number Always within its range, and on a step.
local Slider = {}

---Moves up by some steps, or down, as far as the ends. Calls `onChange` if the value changes.
---@param count integer
function Slider:stepBy(count) end

---Shows a text.
---@param options tela.ui.LabelOptions?
---@return tela.ui.Label
function ui.label(options) end

---Shows a button.
---@param options tela.ui.ButtonOptions?
---@return tela.ui.Button
function ui.button(options) end

---Shows a slider with its value.
---@param options tela.ui.SliderOptions?
---@return tela.ui.Slider
function ui.slider(options) end

---Shows a drop-down list.
---@param options tela.ui.SelectOptions?
---@return tela.ui.Select
function ui.select(options) end

---Shows a message until the player dismisses it. It returns at once, and the game runs on without input.
---@param text string|number
---@param onClose function?
---@return tela.ui.Widget
function ui.alert(text, onClose) end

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
---@field control tela.Control? Makes it a round button that holds this control, and shows only for touch.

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

---@class tela.ui.CheckboxOptions: tela.ui.Place
---@field label string? Its caption.
---@field checked boolean? False by default.
---@field onChange fun(checked: boolean, checkbox: tela.ui.Checkbox)? Called when the player changes it.

---@class tela.ui.TextFieldOptions: tela.ui.Place
---@field label string? Its caption.
---@field value string? What it holds.
---@field placeholder string? Shows while it is empty.
---@field maxLength integer? How many characters the player can type, 256 by default.
---@field onChange fun(value: string, field: tela.ui.TextField)? Called when the player changes it.
---@field onSubmit fun(value: string, field: tela.ui.TextField)? Called at Enter.

---@class tela.ui.MenuOptions: tela.ui.Place
---@field title string? Shows above the rows.
---@field items (string|number|tela.ui.Widget)[]? Its rows: texts to choose from, or other widgets.
---@field selectedIndex integer? The row that is marked, from 1.
---@field onSelect fun(item: string|number, index: integer)? Called when the player chooses a text.
---@field onChange fun(item: any, index: integer)? Called when the player moves to another row.
---@field onCancel fun(menu: tela.ui.Menu)? Called at Escape or a gamepad's B.

---The look of all widgets, and of the pause menu.
---@class tela.ui.Theme
---@field font string? Such as "8px monospace". The widgets' sizes follow its size.
---@field color string? Of text. By default, light or dark to suit the background.
---@field background string? Of plates and panels.
---@field accent string? Of buttons, and of what is chosen.
---@field radius number? Of corners; 0 is square.

---The words of the pause menu, and of an alert's button.
---@class tela.ui.Words
---@field paused string? In place of "Paused".
---@field resume string? In place of "Resume".
---@field music string? In place of "Music".
---@field effects string? In place of "Effects".
---@field controls string? In place of "Controls".
---@field fullScreen string? In place of "Full screen".
---@field quit string? In place of "Quit".
---@field quitToMenu string? In place of "Quit to menu".
---@field pressKey string? In place of "Press a key or button".
---@field resetAll string? In place of "Reset all".
---@field back string? In place of "Back".
---@field ok string? In place of "OK".

---@class tela.ui.Checkbox: tela.ui.Widget, tela.ui.CheckboxOptions
---@class tela.ui.TextField: tela.ui.Widget, tela.ui.TextFieldOptions
---@class tela.ui.Menu: tela.ui.Widget, tela.ui.MenuOptions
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

---Shows a box to tick.
---@param options tela.ui.CheckboxOptions?
---@return tela.ui.Checkbox
function ui.checkbox(options) end

---Shows a line to type in.
---@param options tela.ui.TextFieldOptions?
---@return tela.ui.TextField
function ui.textField(options) end

---Shows a menu, in the middle by default. It has the keys and the gamepad for as long as it shows.
---@param options tela.ui.MenuOptions?
---@return tela.ui.Menu
function ui.menu(options) end

---Gives the widgets the game's font and colours. What is left out goes back to the default.
---@param theme tela.ui.Theme?
function ui.setTheme(theme) end

---Puts the pause menu and alerts in the game's language. What is left out goes back to English.
---@param words tela.ui.Words?
function ui.setWords(words) end

---Shows a message until the player dismisses it. It returns at once, and the game runs on without input.
---@param text string|number
---@param onClose function?
---@return tela.ui.Widget
function ui.alert(text, onClose) end

---Stops the game's time and sound, and opens the pause menu.
function tela.pause() end

---Closes the pause menu, and goes on.
function tela.resume() end

---Whether the pause menu is open.
---@return boolean
function tela.isPaused() end

-- tela.ui and the pause menu, which load at their first use. scene.lua keeps a set of widgets, and
-- layer.lua the canvas that they show on. input.lua routes events to them, look.lua has the sizes
-- and colours, and kind.lua says what a kind of widget is.

---@type table, tela.Support
local tela, support = ...

local function widgets()
  if not support.widgets then
    support.widgets = support.load("ui/layer").addScene(false)
    support.hooks.widgetInput = support.hooks.widgetInput or support.widgets.input
  end
  return support.widgets
end

local ui = {}
tela.ui = ui

for name in ("label button slider select checkbox textField menu"):gmatch("%a+") do
  ui[name] = function(options)
    return widgets().create(name, options).widget
  end
end

---@param text any
---@param onClose function?
function ui.alert(text, onClose)
  return widgets().alert(text, onClose)
end

---@param theme any
function ui.setTheme(theme)
  support.load("ui/layer").setTheme(theme)
end

---@param words any
function ui.setWords(words)
  support.load("ui/layer").setWords(words)
end

function support.hooks.addPauseMenu()
  support.load("ui/pause")
  support.openPauseMenuOnInput()
end

support.run("checks", support).guardFunctions(ui)

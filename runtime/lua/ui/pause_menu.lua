-- The pages of the pause menu, and the button that opens it by touch.

---@type table, tela.Support, { pause: function, resume: function }
local tela, support, pausing = ...
local controls, settings = support.controls, support.settings

---@type tela.ui.Scene
local scene = support.load("ui/layer").addScene(true)
local look, ctx, layer = scene.look, scene.ctx, scene.layer

---@class (private) tela.ui.PauseMenu
local pauseMenu = {}

---@type tela.ui.State? The menu that shows.
local page
---@type tela.ui.State?
local fullscreenBox
---@type tela.ui.State? The row of the control that the next press is for.
local rebinding

local icon = scene.common.define("pauseButton", {}, {})

function icon.measure()
  return look.px(36), look.px(36)
end

function icon.draw(state)
  local box = state.box
  ctx.globalAlpha = 0.7
  look.plate(ctx, box, look.PLATE)
  local bar = { y = box.y + look.px(11), width = look.px(5), height = box.height - 2 * look.px(11) }
  for _, x in ipairs({ look.px(11), box.width - look.px(11) - bar.width }) do
    bar.x = box.x + x
    look.pill(ctx, bar, look.TEXT, look.RADIUS / 6)
  end
end

function icon.act()
  pausing.pause()
end

local touchButton = scene.create("pauseButton", { x = -6, y = 6 })
touchButton.isForTouch = true

local function resume() -- without the argument that a widget passes
  pausing.resume()
end

---@param options table? Without them, no page shows.
local function show(options)
  if page then
    scene.remove(page)
  end
  page = options and scene.create("menu", options)
  touchButton.visible, rebinding = not page, nil
  if page then
    page.dimsGame = true
  end
end

---@param text string
---@param onClick function
local function button(text, onClick)
  return scene.make("button", { text = text, onClick = onClick }).widget
end

---@param control tela.ControlState
---@return string label Such as "Open map", for "openMap".
local function labelOf(control)
  local words = control.name:gsub("(%l)(%u)", "%1 %2"):gsub("_", " "):lower()
  return control.label or (words:gsub("^%l", string.upper))
end

local showMain

---@param selectedIndex integer?
local function showControls(selectedIndex)
  support.load("control_setup")
  local setup, items, defaults = support.controlSetup, {}, {}
  for _, control in ipairs(controls.list) do
    local row = scene.make("button", { text = labelOf(control) })
    row.detail, row.rebinds = setup.describe(control), control
    row.onClick = function()
      rebinding, row.detail, row.isAsking = row, layer.words.pressKey, true
    end
    items[#items + 1], defaults[control.name] = row.widget, false
  end
  local function back()
    showMain(true)
  end
  items[#items + 1] = button(layer.words.resetAll, function()
    setup.save(defaults)
    showControls(#items - 1)
  end)
  items[#items + 1] = button(layer.words.back, back)
  local scroll = selectedIndex and page and page.scroll
  show({
    title = layer.words.controls,
    items = items,
    selectedIndex = selectedIndex,
    onCancel = back,
  })
  page.scroll, page.leastWidth = scroll or 0, 280
end

---@param label string
---@param name string The bus's, and its setting's.
local function volumeSlider(label, name)
  return scene.make("slider", {
    label = label,
    step = 10,
    value = 100 * (settings.get(name) or 1),
    onChange = function(value)
      support.setPlayerVolume(tela.buses[name], value / 100)
      settings.set({ [name] = value / 100 })
    end,
  }).widget
end

---@param isOnControls boolean? Which row to start on.
function showMain(isOnControls)
  fullscreenBox = scene.make("checkbox", {
    label = layer.words.fullScreen,
    onChange = function(checked)
      tela.window.fullscreen = checked
      settings.set({ fullscreen = checked })
    end,
  })
  local items = {
    button(layer.words.resume, resume),
    volumeSlider(layer.words.music, "music"),
    volumeSlider(layer.words.effects, "effects"),
  }
  if controls.areUsed or support.listens("control") then
    items[#items + 1] = button(layer.words.controls, function()
      showControls()
    end)
  end
  local selectedIndex = isOnControls and #items or nil
  items[#items + 1] = fullscreenBox.widget
  items[#items + 1] = button(
    support.isLaunched() and layer.words.quitToMenu or layer.words.quit,
    function()
      tela.quit()
    end
  )
  show({
    title = layer.words.paused,
    items = items,
    selectedIndex = selectedIndex,
    onCancel = resume,
  })
end

-- F11 works in the menu too.
function scene.follow()
  if page and fullscreenBox then
    fullscreenBox.widget.checked = tela.window.fullscreen
  end
end

function pauseMenu.open()
  showMain()
end

function pauseMenu.close()
  show(nil)
end

---@param row tela.ui.State
---@param event table
---@param isPauseKey boolean
---@return boolean isKept
local function takeBinding(row, event, isPauseKey)
  local isPress = event.type == "keydown"
    or event.type == "gamepadbuttondown"
    or event.type == "pointerdown"
  if isPress and not event.isRepeat and not event.isStick then
    controls.learnFrom(event)
    if not isPauseKey and event.pointerType ~= "touch" then
      support.controlSetup.swapIn(row.rebinds, controls.inputOf(event))
    end
    scene.swallow(event)
    showControls(row.index)
  end
  return isPress
end

---@param event table
---@param pauses string? How the event would pause the game, if it would.
---@return boolean isKept
function pauseMenu.input(event, pauses)
  if not page then
    return event.pointerType ~= nil and scene.input(event)
  elseif rebinding and event.type ~= "pointerup" then
    return takeBinding(rebinding, event, pauses ~= nil)
  elseif pauses == "always" then
    if not event.isRepeat then
      resume()
    end
    return true
  elseif scene.input(event) then
    return true
  end
  return scene.swallow(event)
end

return pauseMenu

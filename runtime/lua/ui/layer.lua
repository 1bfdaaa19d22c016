-- The canvas over the game's, which shows its widgets and, over those, the pause menu. It is drawn
-- only when something has changed.

---@type table, tela.Support
local tela, support = ...
---@type tela.Checks
local checks = support.run("checks", support)

local THEME =
  { font = "text", color = "text", background = "text", accent = "text", radius = "size" }
local WORDS = {
  paused = "Paused",
  resume = "Resume",
  music = "Music",
  effects = "Effects",
  controls = "Controls",
  fullScreen = "Full screen",
  quit = "Quit",
  quitToMenu = "Quit to menu",
  pressKey = "Press a key or button",
  resetAll = "Reset all",
  back = "Back",
  ok = "OK",
}

local own, canvas = support.widgetLayer()

---@class (private) tela.ui.Layer
---@field ctx tela.Context
---@field theme tela.ui.ParsedTheme
---@field words table<string, string>
---@field width number In points.
---@field height number
---@field ratio number Canvas pixels to the point.
---@field zoom number How much the widgets are enlarged, which `ratio` includes.
local layer = { ctx = own:getContext("2d"), theme = {}, words = WORDS }

---@type tela.ui.Scene[] The lowest first.
local scenes = {}
local drawnWidth, drawnHeight, drawnDevice, ownWidth
local needsDrawing = false

local function isStale()
  local stale = drawnWidth ~= canvas.width
    or drawnHeight ~= canvas.height
    or ownWidth ~= own.width -- a sharp window clears it as it resizes
    or drawnDevice ~= support.controls.device
  for _, scene in ipairs(scenes) do
    if scene.follow then
      scene.follow()
    end
    stale = stale or scene.changed == true
  end
  return stale
end

---Brings the layout up to date.
function layer.layOut()
  if not isStale() then
    return
  end
  drawnWidth, drawnHeight, drawnDevice = canvas.width, canvas.height, support.controls.device
  -- A canvas that is larger than the screen is shown shrunk, and the widgets make up for that.
  local window = tela.window
  local excess = math.max(canvas.width / window.screenWidth, canvas.height / window.screenHeight)
  local ratio = math.max(window.pixelRatio, excess)
  layer.ratio, layer.zoom = ratio, ratio / window.pixelRatio
  layer.width, layer.height = canvas.width / ratio, canvas.height / ratio
  for _, scene in ipairs(scenes) do
    scene.layOut()
  end
  ownWidth, needsDrawing = own.width, true
end

---Brings the layout and the picture up to date.
function layer.refresh()
  layer.layOut()
  if not needsDrawing then
    return
  end
  needsDrawing = false
  local ratio, isEmpty, hasText = layer.ratio, true, false
  for _, scene in ipairs(scenes) do
    isEmpty, hasText = isEmpty and not scene.showsAny, hasText or scene.showsText == true
  end
  support.styleWidgets(layer.theme.size ~= nil, hasText)
  -- An empty layer would still cost a pass over each frame.
  own.width, own.height = isEmpty and 0 or canvas.width, isEmpty and 0 or canvas.height
  ownWidth = own.width
  layer.ctx:scale(ratio, ratio)
  layer.ctx.textBaseline = "middle"
  local caret
  for _, scene in ipairs(scenes) do
    scene.draw()
    caret = caret or not support.isPaused and scene.caret
  end
  support.setCaret(
    table.unpack(caret and { caret.x * ratio, caret.y * ratio, caret.height * ratio } or {})
  )
end
support.hooks.widgetDraw = layer.refresh

---@param isPauseMenu boolean
---@return tela.ui.Scene
function layer.addScene(isPauseMenu)
  local scene = support.run("ui/scene", support, layer, isPauseMenu)
  table.insert(scenes, isPauseMenu and #scenes + 1 or 1, scene)
  return scene
end

---@param key string
---@param color string
---@return number[] rgba From 0 to 255.
local function parseColor(key, color)
  local ctx = tela.createCanvas(1, 1):getContext("2d")
  local gradient = ctx:createLinearGradient(0, 0, 0, 0) -- unlike fillStyle, it refuses a wrong one
  if not pcall(gradient.addColorStop, gradient, 0, color) then
    local message = "TypeError: tela.ui.setTheme: %s must be a CSS colour, not %s"
    support.fail(message:format(key, support.describe(color)))
  end
  ctx.fillStyle = color
  ctx:fillRect(0, 0, 1, 1)
  return { ctx:getImageData(0, 0, 1, 1):getBytes():byte(1, 4) }
end

---@param options any
function layer.setTheme(options)
  options = checks.options("tela.ui.setTheme", THEME, options)
  local theme = { radius = options.radius }
  for _, key in ipairs({ "color", "background", "accent" }) do
    theme[key] = options[key] and parseColor(key, options[key])
  end
  if options.font then
    local size
    theme.style, size, theme.family = tostring(options.font):match("^(.-)([%d.]+)px +(%S.*)")
    theme.size = tonumber(size)
    if not theme.size or theme.size < 1 or theme.size > 1000 then
      local message = 'TypeError: tela.ui.setTheme: font must be such as "8px monospace", not %s'
      support.fail(message:format(support.describe(options.font)))
    end
  end
  layer.theme, drawnWidth = theme, nil
end

---@param options any
function layer.setWords(options)
  local kinds, words = {}, {}
  for key in pairs(WORDS) do
    kinds[key] = "text"
  end
  options = checks.options("tela.ui.setWords", kinds, options)
  for key, english in pairs(WORDS) do
    words[key] = checks.toText(options[key] or english)
  end
  layer.words = words
end

return layer

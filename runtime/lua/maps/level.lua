-- Levels and their layers, whichever editor they come from, and how they are drawn.

---@type table, tela.Support, tela.MapReader, function
local tela, support, reader, import = ...
---@type tela.Checks
local checks = support.run("checks", support)

---What a layer keeps from the game.
---@class (private) tela.LayerStyle
---@field level? table
---@field fps? number When it was loaded.
---@field originX number Where the middle of the view is when parallax does not move it.
---@field originY number
---@field scale? number
---@field isClipped? boolean To the level's `outline`.
---@field outline? tela.Path2D
---@field blend? string
---@field pictures? table[] The objects that show something, the lowest first.
---@field texts? table<table, tela.TextStyle> By object.
---@field width number Of its image, if it has one.
---@field height number
---@field repetition? string
---@field pattern? tela.Pattern

---@type table<table, tela.LayerStyle>
local styles = setmetatable({}, { __mode = "k" })
---@type table<table, table> For each level, its objects by id and by name.
local levels = setmetatable({}, { __mode = "k" })

---The part of user space that the canvas shows. NaN if the transform has no inverse.
---@param ctx tela.Context
---@return number x Its middle.
---@return number y
---@return number width
---@return number height
local function viewOf(ctx)
  local m, width, height = ctx:getTransform():inverse(), ctx.canvas.width, ctx.canvas.height
  return (m.a * width + m.c * height) / 2 + m.e,
    (m.b * width + m.d * height) / 2 + m.f,
    math.abs(m.a * width) + math.abs(m.c * height),
    math.abs(m.b * width) + math.abs(m.d * height)
end

---How far the view has scrolled along one axis. The editors measure from an origin to its middle.
---But their exported images have every layer in its place. So for a view that holds the whole level,
---only the distance by which it has left the level counts.
---@param middle number Of the view.
---@param size number Of the view.
---@param origin number
---@param levelSize number
---@param overview number From 0 for the first rule to 1 for the second.
local function scroll(middle, size, origin, levelSize, overview)
  local slack = math.max(size - levelSize, 0) / 2
  local fromCentre = middle - levelSize / 2
  local beyond = fromCentre - math.max(-slack, math.min(fromCentre, slack))
  return (middle - origin) * (1 - overview) + beyond * overview
end

---@param ctx tela.Context
---@param layer tela.Layer
---@param style tela.LayerStyle
local function applyParallax(ctx, layer, style)
  local x, y, width, height = viewOf(ctx)
  local level = style.level --[[@as tela.Level]]
  if width > 0 then
    -- It comes in over the last tenth of a zoom, so that nothing jumps.
    local shown = math.min(width / level.width, height / level.height, 1)
    local overview = math.max(10 * shown - 9, 0)
    ctx:translate(
      (1 - layer.parallaxX) * scroll(x, width, style.originX, level.width, overview),
      (1 - layer.parallaxY) * scroll(y, height, style.originY, level.height, overview)
    )
    local scale = (style.scale or 1) * (1 - overview) + overview
    ctx:scale(scale, scale)
  end
end

---@param ctx tela.Context
---@param layer tela.Layer
---@param style tela.LayerStyle
local function drawImage(ctx, layer, style)
  if not style.repetition then
    ctx:drawImage(layer.image, 0, 0, style.width, style.height)
    return
  end
  local x, y, width, height = viewOf(ctx)
  if width > 0 then
    style.pattern = style.pattern or ctx:createPattern(layer.image, style.repetition)
    ctx.fillStyle = style.pattern
    if style.repetition == "repeat-x" then
      y, height = style.height / 2, style.height
    elseif style.repetition == "repeat-y" then
      x, width = style.width / 2, style.width
    end
    ctx:fillRect(x - width / 2, y - height / 2, width, height)
  end
end

---@param ctx tela.Context
---@param object table A tela.MapObject.
---@param text tela.TextStyle?
---@param frames number Of game time.
local function drawObject(ctx, object, text, frames)
  local x, y = object.x, object.y
  local isTurned = object.angle or object.flipX or object.flipY or text
  local changesState = isTurned or object.opacity
  if changesState then
    ctx:save()
    ctx.globalAlpha = ctx.globalAlpha * (object.opacity or 1)
  end
  if isTurned then
    ctx:translate(x, y)
    ctx:rotate(object.angle or 0)
    ctx:scale(object.flipX and -1 or 1, object.flipY and -1 or 1)
    x, y = 0, 0
  end
  if text then
    import("text").draw(ctx, object.text, text)
  else
    local sheet, width, height = object.sprite, object.spriteWidth, object.spriteHeight
    x, y = x + (object.offsetX or 0) - width / 2, y + (object.offsetY or 0) - height / 2
    local cell = object.cell or sheet:cellAt(object.animation, frames)
    local ownWidth, ownHeight = sheet:getCellSize(cell)
    if width == ownWidth and height == ownHeight and not isTurned then -- as Tiled keeps it sharp
      x, y = (x + 0.5) // 1, (y + 0.5) // 1
    end
    sheet:draw(ctx, cell, x, y, width, height)
  end
  if changesState then
    ctx:restore()
  end
end

---@param ctx tela.Context
---@param style tela.LayerStyle
local function drawObjects(ctx, style)
  local frames, texts = support.now() * style.fps / 1000, style.texts or {}
  local left, top, right, bottom = reader.natives.visibleRegion(ctx)
  for _, object in ipairs(style.pictures) do
    local x, y = object.x + (object.offsetX or 0), object.y + (object.offsetY or 0)
    local text = texts[object]
    local reach = text and math.abs(text.width) + math.abs(text.height)
      or object.spriteWidth + object.spriteHeight
    if
      x + reach >= left
      and x - reach <= right
      and y + reach >= top
      and y - reach <= bottom
      and object.visible
    then
      drawObject(ctx, object, text, frames)
    end
  end
end

---@param ctx tela.Context
---@param layer tela.Layer
---@param style tela.LayerStyle
local function drawLayer(ctx, layer, style)
  ctx:save()
  ctx.globalAlpha = ctx.globalAlpha * layer.opacity
  if style.blend then
    ctx.globalCompositeOperation = style.blend
  end
  if layer.parallaxX ~= 1 or layer.parallaxY ~= 1 then
    applyParallax(ctx, layer, style)
  end
  if style.isClipped then
    ctx:clip(style.outline)
  end
  ctx:translate(layer.left, layer.top)
  if layer.tiles then
    layer.tiles:draw(ctx)
  elseif layer.image then
    drawImage(ctx, layer, style)
  elseif style.pictures then
    drawObjects(ctx, style)
  end
  ctx:restore()
end

---@param ctx any
local function checkContext(ctx)
  local metatable = type(ctx) == "userdata" and debug.getmetatable(ctx)
  if not (metatable and metatable.members and metatable.members.drawImage) then
    local message = "TypeError: draw: argument 1 (ctx) must be a context, not %s"
    support.fail(message:format(support.describe(ctx)))
  end
end

local Layer, Level = {}, {}

function Layer:draw(ctx)
  local style = checks.colon("draw", self, styles)
  checkContext(ctx)
  if self.visible then
    drawLayer(ctx, self, style)
  end
end

function Level:draw(ctx)
  checks.colon("draw", self, levels)
  checkContext(ctx)
  for _, layer in ipairs(self.layers) do
    layer:draw(ctx)
  end
end

function Level:getLayer(name)
  checks.colon("getLayer", self, levels)
  local names = {}
  for _, layer in ipairs(self.layers) do
    if layer.name == name then
      return layer
    end
    names[layer.name] = true
  end
  local message = "NotFoundError: the level has no layer %s%s"
  support.fail(message:format(support.describe(name), support.suggest(name, names)))
end

function Level:getObject(key)
  local index = checks.colon("getObject", self, levels)
  checks.value("getObject: the name or id", key, "text")
  return index[key]
end

checks.guardFunctions(Layer)
checks.guardFunctions(Level)
local layerMetatable, levelMetatable = { __index = Layer }, { __index = Level }

local making = {}

---@param layer table
---@param style tela.LayerStyle
---@return tela.Layer
function making.layer(layer, style)
  styles[layer], style.fps = style, support.fps()
  return setmetatable(layer, layerMetatable)
end

---@param level table
---@return tela.Level
function making.level(level)
  local index, outline = {}, tela.Path2D()
  outline:rect(0, 0, level.width, level.height)
  for _, layer in ipairs(level.layers) do
    styles[layer].level, styles[layer].outline = level, outline
    for _, object in ipairs(layer.objects or {}) do
      index[object.id], index[object.name] = object, index[object.name] or object
    end
  end
  levels[level] = index
  return setmetatable(level, levelMetatable)
end

return making

-- The drawing scenes in LÖVE's own idiom: atlases, SpriteBatches, meshes, and the FFI for pixels.
-- Each takes its images as ImageData, sets itself up, and returns the function that draws a frame.
local hasFfi, ffi = pcall(require, "ffi") -- love.js has none, and skips the scene that needs it
local bit = hasFfi and require("bit")
local common, readFile = ...

local g, move, objects, floor = love.graphics, common.move, common.objects, math.floor
local scenes = {}

local function colour(red, green, blue, tenths)
  return { red / 255, green / 255, blue / 255, (tenths or 10) / 10 }
end

local function cover()
  g.clear(16 / 255, 32 / 255, 48 / 255, 1)
end

-- Packs square images side by side. Returns a batch for `count` sprites, and a quad for each image.
local function atlasBatch(images, count)
  local size = images[1]:getWidth()
  local atlas, quads = love.image.newImageData(#images * size, size), {}
  for i, image in ipairs(images) do
    atlas:paste(image, (i - 1) * size, 0, 0, 0, size, size)
    quads[i] = g.newQuad((i - 1) * size, 0, size, size, atlas:getDimensions())
  end
  return g.newSpriteBatch(g.newImage(atlas), count, "stream"), quads
end

function scenes.sprites(p, rand, images)
  local batch, quads = atlasBatch(images, p.count)
  local list = objects.sprites(p, rand, quads)
  return function()
    move(list, p.width - p.size, p.height - p.size)
    cover()
    batch:clear()
    for _, o in ipairs(list) do
      batch:add(o.image, o.x, o.y)
    end
    g.draw(batch)
  end
end

function scenes.sheet(p, rand, images)
  local sw, sh = p.size, images[1]:getHeight()
  local batch, quads = g.newSpriteBatch(g.newImage(images[1]), p.count, "stream"), {}
  for i = 0, 5 do
    quads[i] = g.newQuad(i * sw, 0, sw, sh, 6 * sw, sh)
  end
  local list = objects.sheet(p, rand, sw / 2.5, sh / 2.5)
  return function(frame)
    move(list, p.width - sw / 2.5, p.height - sh / 2.5)
    g.clear(0, 0, 0, 1)
    batch:clear()
    for _, o in ipairs(list) do
      batch:add(quads[(o.cell + frame) % 6], o.x, o.y, 0, 1 / 2.5)
    end
    g.draw(batch)
  end
end

function scenes.rotated(p, rand, images)
  local batch, quads = atlasBatch(images, p.count)
  local list, centre = objects.rotated(p, rand, quads), p.size / 2
  return function(frame)
    move(list, p.width, p.height)
    g.clear(0, 0, 0, 1)
    batch:clear()
    for _, o in ipairs(list) do
      local scale = o.size / p.size
      batch:add(o.image, o.x, o.y, o.angle + o.spin * frame, scale, scale, centre, centre)
    end
    g.draw(batch)
  end
end

function scenes.parallax(p, rand, images)
  local sw, sh = images[1]:getDimensions()
  local width = floor(sw * p.height / sh)
  for i, image in ipairs(images) do
    images[i] = g.newImage(image)
  end
  local layers = objects.layers(rand, images, width)
  return function(frame)
    g.clear(0, 0, 0, 1)
    for _, layer in ipairs(layers) do
      local x = -floor((layer.start + layer.speed * frame) % width)
      g.draw(layer.image, x, 0, 0, width / sw, p.height / sh)
      g.draw(layer.image, x + width, 0, 0, width / sw, p.height / sh)
    end
  end
end

function scenes.balls(p, rand)
  local list = objects.circles(p, rand, colour, 1)
  return function()
    move(list, p.width, p.height)
    g.setColor(0, 0, 0, 0.25)
    g.rectangle("fill", 0, 0, p.width, p.height)
    for _, o in ipairs(list) do
      g.setColor(o.colour)
      g.circle("fill", o.x, o.y, o.radius)
    end
  end
end

function scenes.rects(p, rand)
  local list, palette = objects.rects(p, rand, colour)
  return function(frame)
    move(list, p.width, p.height)
    cover()
    for i, o in ipairs(list) do
      g.setColor(palette[(i + frame) % 251 + 1])
      g.rectangle("fill", o.x, o.y, o.w, o.h)
    end
  end
end

function scenes.strokes(p, rand)
  local list = objects.strokes(p, rand, colour)
  for _, o in ipairs(list) do -- the shapes only move, so each curve is flattened once
    local q = o.points
    if o.curved then
      o.line = {}
      for _, control in ipairs({ { 0, 0, unpack(q, 1, 6) }, { unpack(q, 5, 12) } }) do
        local curve = love.math.newBezierCurve(control)
        for k = #o.line == 0 and 0 or 1, 8 do
          o.line[#o.line + 1], o.line[#o.line + 2] = curve:evaluate(k / 8)
        end
      end
    else
      o.line = { 0, 0, unpack(q) }
    end
  end
  return function()
    move(list, p.width, p.height)
    cover()
    for _, o in ipairs(list) do
      g.setColor(o.colour)
      g.setLineWidth(o.width)
      g.translate(o.x, o.y)
      g.line(o.line)
      g.origin()
    end
  end
end

-- A star is a triangle fan from its centre, with its gradient in the vertex colours.
function scenes.polygons(p, rand)
  local list = objects.stars(p, rand, colour)
  for _, o in ipairs(list) do
    local q, vertices = o.points, {}
    o.fan = { 0, 0, unpack(q) }
    o.fan[#q + 3], o.fan[#q + 4] = q[1], q[2]
    if o.paint ~= "flat" then
      for k = 1, #o.fan, 2 do
        local x, y = o.fan[k], o.fan[k + 1]
        local t = o.paint == "linear" and (x / o.radius + 1) / 2
          or math.sqrt(x * x + y * y) / o.radius
        local vertex = { x, y, 0, 0 }
        for c = 1, 4 do
          vertex[4 + c] = o.colour[c] + t * (o.second[c] - o.colour[c])
        end
        vertices[#vertices + 1] = vertex
      end
      o.mesh = g.newMesh(vertices, "fan", "static")
    end
  end
  return function()
    move(list, p.width, p.height)
    cover()
    for _, o in ipairs(list) do
      if o.mesh then
        g.setColor(1, 1, 1)
        g.draw(o.mesh, o.x, o.y)
      else
        g.setColor(o.colour)
        g.translate(o.x, o.y)
        g.polygon("fill", o.fan)
        g.origin()
      end
    end
  end
end

function scenes.text(p, rand)
  local files, fonts = { [false] = readFile(p.sans), [true] = readFile(p.cjk) }, {}
  local list = objects.labels(p, rand, colour, function(size, cjk)
    local key = size .. tostring(cjk)
    fonts[key] = fonts[key] or g.newFont(files[cjk], size)
    return fonts[key]
  end)
  return function(frame)
    move(list, p.width, p.height)
    cover()
    local font, baseline
    for _, o in ipairs(list) do
      if o.font ~= font then
        font, baseline = o.font, o.font:getBaseline()
        g.setFont(font)
      end
      g.setColor(o.colour)
      g.print(o.label .. (o.score + 7 * frame), o.x, o.y - baseline)
    end
  end
end

function scenes.tiles(p, rand, images)
  local atlas, size, quads = g.newImage(images[1]), p.size, {}
  atlas:setFilter("nearest")
  for i = 0, 63 do
    quads[i] = g.newQuad(i % 8 * size, floor(i / 8) * size, size, size, atlas)
  end
  local map, columns = objects.tiles(p, rand)
  local batch = g.newSpriteBatch(atlas, #map * columns, "stream")
  return function(frame)
    cover()
    batch:clear()
    for row, line in ipairs(map) do
      for column = 0, columns - 1 do
        batch:add(quads[line[(column + frame) % 256 + 1]], column * size, (row - 1) * size)
      end
    end
    g.draw(batch)
  end
end

function scenes.pixels(p, rand, images, canvas)
  local image, result =
    g.newImage(images[1]), g.newImage(love.image.newImageData(p.width, p.height))
  local list = common.movers(rand, 8, p.width - p.size, p.height - p.size)
  result:setFilter("nearest")
  return function()
    move(list, p.width - p.size, p.height - p.size)
    cover()
    for _, o in ipairs(list) do
      g.draw(image, floor(o.x), floor(o.y))
    end
    g.setCanvas()
    local pixels = canvas:newImageData()
    local data = ffi.cast("uint8_t *", pixels:getFFIPointer())
    for i = 0, pixels:getSize() - 1, 4 do
      local grey = bit.rshift(77 * data[i] + 150 * data[i + 1] + 29 * data[i + 2], 8)
      data[i], data[i + 1], data[i + 2] = 255 - grey, grey, bit.rshift(grey, 1)
    end
    result:replacePixels(pixels)
    pixels:release()
    g.setCanvas(canvas)
    g.setBlendMode("replace")
    g.draw(result)
    g.setBlendMode("alpha")
  end
end

function scenes.swarm(p, rand, images)
  local batch, list =
    g.newSpriteBatch(g.newImage(images[1]), p.count, "stream"), objects.swarm(p, rand)
  return function()
    move(list, p.width - p.size, p.height - p.size)
    cover()
    batch:clear()
    for _, o in ipairs(list) do
      batch:add(o.x, o.y)
    end
    g.draw(batch)
  end
end

return scenes

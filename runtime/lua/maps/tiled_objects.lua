-- Tiled's objects, as fields for world:spawn.

---@type table, tela.Support, tela.MapReader, function
local _, _, reader, import = ...
local get, list = reader.get, reader.list
local shapes, readProperties = import("shapes"), import("tiled_properties")
local outlines, tiledTilesets = import("tiled_shapes"), import("tiled_tilesets")
local shapeOf, sizeOf = outlines.shapeOf, outlines.sizeOf
local pointsOf, placer = outlines.pointsOf, outlines.placer

local FLIP_X, FLIP_Y, FLIP_DIAGONAL, NUMBER = 1 << 31, 1 << 30, 1 << 29, (1 << 28) - 1

local objects = {}

---Tiled 1.9 alone calls it "class".
---@param source table
---@return string
local function classOf(source)
  return get(source, "type", "string", get(source, "class", "string", ""))
end

---@param tilesets tela.TiledTilesets
---@return table
local function readTemplate(tilesets)
  local root = tiledTilesets.readRoot("template")
  local object = get(root, "object", "table")
  if get(object, "gid", "gid", 0) > 0 then
    local tileset = get(root, "tileset", "table")
    object.gid = object.gid - get(tileset, "firstgid", "count") + tilesets:firstOf(tileset)
  end
  object.inherited = readProperties(object)
  return object
end

---Fills in from its template what an object does not override. The template's properties become `inherited`.
---@param source table
---@param map tela.TiledMap
function objects.applyTemplate(source, map)
  source.inherited = nil
  if source.template == nil then
    return
  end
  local path = reader.resolve(get(source, "template", "string"))
  map.templates[path] = map.templates[path] or reader.withinFile(path, readTemplate, map.tilesets)
  local template, ownShape = map.templates[path], shapeOf(source)
  local keys = { "name", "gid", "width", "height", "rotation", "visible", "opacity" }
  keys[#keys + 1] = ownShape == "rectangle" and shapeOf(template) or nil
  for _, key in ipairs(keys) do
    if source[key] == nil then
      source[key] = template[key]
    end
  end
  if classOf(source) == "" then
    source.type = classOf(template)
  end
  source.inherited = template.inherited
end

---Gives a tile object its picture. Returns its centre, measured from its x and y, and its size.
---@param object table
---@param source table
---@param map tela.TiledMap
---@param tint integer
---@return number, number, number, number
local function readTile(object, source, map, tint)
  local tilesets, gid = map.tilesets, math.tointeger(source.gid)
  local cell, tileset = tilesets.cells[gid & NUMBER], tilesets.owners[gid & NUMBER]
  if not cell then
    reader.fail("tile %d is in no tileset", gid & NUMBER)
  elseif gid & FLIP_DIAGONAL ~= 0 then
    reader.refuse("objects that are flipped diagonally")
  end
  local width, height = sizeOf(source)
  width, height = width ~= 0 and width or cell.width, height ~= 0 and height or cell.height
  local look = tiledTilesets.lookIn(tileset, cell, math.abs(width), math.abs(height))
  object.sprite, object.spriteWidth, object.spriteHeight =
    tilesets:sheet(tint), look.width, look.height
  object.animation = tilesets.looks[gid & NUMBER].animation
  object.cell = not object.animation and gid & NUMBER or nil
  object.flipX = (gid & FLIP_X ~= 0) ~= (width < 0) or nil
  object.flipY = (gid & FLIP_Y ~= 0) ~= (height < 0) or nil
  local alignment = tileset.alignment or { map.isIsometric and 0.5 or 0, 1 }
  return look.x + (0.5 - alignment[1]) * width,
    look.y + (0.5 - alignment[2]) * height,
    width,
    height
end

---@param object table
---@param source table
---@param map tela.TiledMap
---@param layer tela.TiledLayer
local function placeObject(object, source, map, layer)
  local x, y = map.project(get(source, "x", "number", 0), get(source, "y", "number", 0))
  object.x, object.y = x + map.originX + layer.offsetX, y + map.originY + layer.offsetY
  local shape, place = object.kind, placer(source, object.x, object.y)
  local isSkewed = map.isIsometric and shape ~= "tile" and shape ~= "text"
  if shape == "polyline" then
    object.path = shapes.map(shapes.map(pointsOf(source, shape), map.project), place)
  elseif shape == "polygon" or isSkewed then
    object.points = shapes.polygon(shapes.map(pointsOf(source, shape), map.project))
  elseif shape ~= "point" then
    local width, height = sizeOf(source)
    x, y = width / 2, height / 2
    if shape == "tile" then
      x, y, width, height = readTile(object, source, map, layer.tint)
    end
    object.x, object.y = place(x, y)
    shapes.fit(object, math.abs(width), math.abs(height))
  end
end

---@param source table
---@param map tela.TiledMap
---@param layer tela.TiledLayer
---@return tela.MapObject
local function readObject(source, map, layer)
  local shape, rotation = shapeOf(source), get(source, "rotation", "number", 0)
  local tile = shape == "tile" and map.tilesets.info[source.gid & NUMBER] or {}
  local class = classOf(source)
  class = class == "" and tile.type or class
  local opacity = get(source, "opacity", "size", 1)
  local object = {
    id = get(source, "id", "index", 0),
    name = get(source, "name", "string", ""),
    type = class,
    group = class ~= "" and class or nil,
    kind = shape,
    properties = readProperties(source, tile.properties, source.inherited),
    visible = get(source, "visible", "boolean", true),
    opacity = opacity < 1 and opacity or nil,
    angle = rotation ~= 0 and math.rad(rotation) or nil,
  }
  placeObject(object, source, map, layer)
  return object
end

---@param source table An object layer, whose templates have been applied.
---@param map tela.TiledMap
---@param layer tela.TiledLayer
---@param style tela.LayerStyle Gets its `pictures` and `texts`.
---@return tela.MapObject[]
function objects.readLayer(source, map, layer, style)
  local result, pictures, texts, depths = {}, {}, {}, {}
  for i, each in ipairs(list(source, "objects")) do
    reader.within("object " .. get(each, "id", "index", 0), function()
      local object = readObject(each, map, layer)
      if object.kind == "text" then
        local text = get(each, "text", "table")
        object.text = get(text, "text", "string", "")
        texts[object] = import("text").style(text, sizeOf(each))
      end
      local _, depth = map.project(each.x or 0, each.y or 0)
      result[i], depths[object] = object, { depth, i }
      pictures[#pictures + 1] = (object.sprite or object.text) and object or nil
    end)
  end
  if reader.choice(source, "draworder", { topdown = true, index = false }, "topdown") then
    table.sort(pictures, function(a, b)
      a, b = depths[a], depths[b]
      return a[1] < b[1] or a[1] == b[1] and a[2] < b[2]
    end)
  end
  style.pictures, style.texts = pictures, texts
  return result
end

return objects

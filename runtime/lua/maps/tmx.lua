-- Turns Tiled's XML (a map, a tileset or a template) into the tables of its JSON.

---@type table, tela.Support, tela.MapReader
local _, _, reader = ...

---What bindings/core/xml.c makes. Its child elements and its runs of text are at 1, 2, ...
---@class (private) tela.XmlElement
---@field name string With its prefix, as written.
---@field attributes table<string, string>
---@field parent? tela.XmlElement
---@field [integer] tela.XmlElement|string

local BOOLEANS = { ["0"] = false, ["1"] = true, ["false"] = false, ["true"] = true }

---Text that does not convert stays as it is, for the importer to complain of.
local function toNumber(text)
  return tonumber(text) or text
end

local function toBoolean(text)
  if BOOLEANS[text] == nil then
    return text
  end
  return BOOLEANS[text]
end

local CONVERTERS = {}
for convert, names in pairs({
  [toNumber] = [[duration firstgid gid height id margin offsetx offsety opacity parallaxoriginx parallaxoriginy
    parallaxx parallaxy pixelsize rotation spacing tileheight tileid tilewidth width x y]],
  [toBoolean] = "bold infinite italic kerning repeatx repeaty strikeout underline visible wrap",
}) do
  for name in names:gmatch("%a+") do
    CONVERTERS[name] = convert
  end
end
local PROPERTY_CONVERTERS =
  { int = toNumber, float = toNumber, object = toNumber, bool = toBoolean }

---For each kind of child element, adds it to its parent's table.
---@type table<string, fun(parent: table, element: tela.XmlElement)>
local adders = {}

---@param element tela.XmlElement
---@return string
local function textOf(element)
  return type(element[1]) == "string" and element[1] --[[@as string]] or ""
end

---@param element tela.XmlElement
---@return table
local function convert(element)
  local result = {}
  for name, text in next, element.attributes do
    result[name] = (CONVERTERS[name] or tostring)(text)
  end
  for _, child in ipairs(element) do
    local add = type(child) == "table" and adders[child.name]
    if add then
      add(result, child --[[@as tela.XmlElement]])
    end
  end
  return result
end

local function append(parent, key, item)
  parent[key] = reader.get(parent, key, "table", {})
  table.insert(parent[key], item)
end

---@param element tela.XmlElement A property, or an item of a list.
---@return table
local function property(element)
  local result = convert(element)
  if result.type == "class" then
    result.value = {}
    for _, member in ipairs(reader.list(result, "properties")) do
      result.value[reader.get(member, "name", "string")] = member.value
    end
  elseif result.type == "list" then
    result.value = result.items or {}
  else
    local text, converter = result.value or textOf(element), PROPERTY_CONVERTERS[result.type]
    result.value = (converter or tostring)(converter and text == "" and "0" or text) -- 0 or false
  end
  return result
end

function adders.properties(parent, element)
  parent.properties = convert(element).items
end

function adders.property(parent, element)
  append(parent, "items", property(element))
end
adders.item = adders.property

for name, key in pairs({
  tileset = "tilesets",
  tile = "tiles",
  object = "objects",
  frame = "frames",
}) do
  adders[name] = function(parent, element)
    append(parent, key, convert(element))
  end
end

for name, kind in pairs({
  layer = "tilelayer",
  objectgroup = "objectgroup",
  imagelayer = "imagelayer",
  group = "group",
}) do
  adders[name] = function(parent, element)
    local layer = convert(element)
    layer.type = kind
    if element.parent.name == "tile" then
      parent.objectgroup = layer
    else
      append(parent, "layers", layer)
    end
  end
end

function adders.tileoffset(parent, element)
  parent.tileoffset = convert(element)
end

function adders.animation(parent, element)
  parent.animation = convert(element).frames
end

function adders.image(parent, element)
  local image = convert(element)
  if image.data then
    reader.refuse("images that are embedded in a map")
  end
  parent.image, parent.transparentcolor = image.source, image.trans
end

---@param element tela.XmlElement A layer's data, or a chunk.
---@param encoding string?
---@return string|integer[]
local function tileData(element, encoding)
  if encoding then
    return textOf(element)
  end
  local gids = {}
  for _, child in ipairs(element) do
    if type(child) == "table" and child.name == "tile" then
      gids[#gids + 1] = toNumber(child.attributes.gid or "0")
    end
  end
  return gids
end

function adders.data(parent, element)
  local encoding = element.attributes.encoding
  parent.encoding, parent.compression = encoding, element.attributes.compression
  parent.data = tileData(element, encoding)
  for _, child in ipairs(element) do
    if type(child) == "table" and child.name == "chunk" then
      local chunk = convert({ attributes = child.attributes, name = "chunk" })
      chunk.data = tileData(child, encoding)
      append(parent, "chunks", chunk)
    end
  end
end

for _, name in ipairs({ "ellipse", "capsule", "point" }) do
  adders[name] = function(parent)
    parent[name] = true
  end
end

function adders.polygon(parent, element)
  local points = {}
  for pair in (element.attributes.points or ""):gmatch("%S+") do
    local x, y = pair:match("^([^,]*),?(.*)")
    points[#points + 1] = { x = toNumber(x), y = toNumber(y) }
  end
  parent[element.name] = points
end
adders.polyline = adders.polygon

function adders.text(parent, element)
  parent.text = convert(element)
  parent.text.text = textOf(element)
end

---@param root tela.XmlElement
---@return table
return function(root)
  local result = convert(root)
  result.type = root.name
  if root.name == "template" then
    result.tileset, result.object =
      reader.list(result, "tilesets")[1], reader.list(result, "objects")[1]
  end
  return result
end

-- What the importers of maps share, beyond file_reader.lua: limits, colours, images and grids of tiles.

---See bindings/world/level.h.
---@class (private) tela.LevelNatives
---@field parseXml fun(bytes: string): tela.XmlElement
---@field decodeBase64 fun(text: string): string
---@field copyImage fun(image: any, changes: table): tela.Image Takes `width`, `height`, `key` and `tint`.
---@field visibleRegion fun(ctx: tela.Context): number, number, number, number Left, top, right and bottom.
---@field createTileset fun(sheet: tela.SpriteSheet, looks: table<integer, tela.TileLook>): userdata
---@field arrange fun(map: tela.TileMap, tileset: userdata, order: table)
---@field setShapes fun(map: tela.TileMap, from: { shapes: table }|tela.TileMap)
---@field packTiles fun(data: string|table, format: string, count: integer): string
---@field measureTiles fun(packed: string, columns: integer): integer?, integer, integer, integer Outermost in use.
---@field placeTiles fun(map: tela.TileMap, packed: string, columns: integer, left: integer, top: integer)
---@field placeLooseTiles fun(map: tela.TileMap, tileset: userdata, list: table): number, number, number, number

---See TileLook in world/tileset.h.
---@class (private) tela.TileLook
---@field width number
---@field height number
---@field frameWidth number
---@field frameHeight number
---@field x? number
---@field y? number
---@field animation? string

---@type table, tela.Support
local tela, support = ...

local MOST_IN_LAYER = 1 << 24
-- For one map. Each is counted, since a few bytes of a file can ask for any amount of it.
local LIMITS = {
  ["tiles in its layers"] = 1 << 26,
  ["tiles in its data"] = 1 << 26,
  ["tiles in its tilesets"] = 1 << 20,
  ["layers, objects, properties and points"] = 1 << 21,
  ["pixels of images that are tinted, keyed or built"] = 1 << 27,
  tints = 256,
}

---@class (private) tela.MapReader: tela.FileReader
local reader = support.run("file_reader", tela, support, "map")
reader.natives = support.levelNatives()

---@param what string A key of LIMITS.
---@param count number
function reader.spend(what, count)
  reader.count(what, count, LIMITS[what])
end

---@param count integer
function reader.spendItems(count)
  reader.spend("layers, objects, properties and points", count)
end

-- Colours

---"#RRGGBB" or "#AARRGGBB" as 0xAARRGGBB; nil if the field is missing or empty.
---@param owner table
---@param key string
---@return integer?
function reader.color(owner, key)
  local text = reader.get(owner, key, "string", "")
  local digits = text:match("^#?(%x%x%x%x%x%x%x?%x?)$")
  if text ~= "" and (not digits or #digits == 7) then
    reader.fail('"%s" must be a colour, not %s', key, support.describe(text))
  end
  return digits and tonumber(#digits == 6 and "ff" .. digits or digits, 16)
end

---The same, as CSS writes it.
---@param owner table
---@param key string
---@return string?
function reader.cssColor(owner, key)
  local color = reader.color(owner, key)
  return color
    and (color >> 24 == 255 and "#%06x" or "#%06x%02x"):format(color & 0xffffff, color >> 24)
end

-- Files

---The root of the file that is being read: an XML element, or else what its JSON holds.
---@return table root
---@return boolean isXml
function reader.parse()
  local bytes = reader.bytes()
  if bytes:find("^[\0%s\xef\xbb\xbf\xff\xfe]*<") then
    return reader.natives.parseXml(bytes), true
  elseif reader.isImage(bytes) then
    reader.fail("it is an image: name a file that Tiled or LDtk has saved")
  end
  return reader.parseJson(bytes), false
end

---@param relative string
---@return tela.Image
function reader.image(relative)
  return tela.loadImage(reader.resolve(relative))
end

---@param image tela.Image|tela.Canvas
---@param changes table
---@return tela.Image
function reader.copyImage(image, changes)
  local pixels = (changes.width or image.width) * (changes.height or image.height)
  reader.spend("pixels of images that are tinted, keyed or built", pixels)
  return reader.natives.copyImage(image, changes)
end

-- Tiles

---@param columns integer
---@param rows integer
---@return integer
local function countTiles(columns, rows)
  if (columns + 0.0) * rows > MOST_IN_LAYER then
    reader.fail(
      "RangeError: a layer has at most %d tiles, not %d x %d",
      MOST_IN_LAYER,
      columns,
      rows
    )
  end
  return columns * rows
end

---@param data string|table
---@param format string
---@param columns integer
---@param rows integer
---@return string packed
function reader.packTiles(data, format, columns, rows)
  reader.spend("tiles in its data", countTiles(columns, rows))
  return reader.natives.packTiles(data, format, columns * rows)
end

---An empty one.
---@param columns integer
---@param rows integer
---@param options table For tela.createTileMap, but without `rows`.
---@return tela.TileMap
function reader.createTileMap(columns, rows, options)
  -- A map takes 4 bytes for each tile, and 1 for each number that a tile may have.
  local numbers = options.sheet and options.sheet.columns or 0xffff
  reader.spend("tiles in its layers", countTiles(columns, rows) + numbers // 4)
  options.rows = { ("0"):rep(columns) }
  for row = 2, rows do
    options.rows[row] = ""
  end
  return tela.createTileMap(options)
end

return reader

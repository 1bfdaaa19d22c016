-- Takes TrueType and OpenType files apart into their tables, and puts them together.

---@class (private) tela.Sfnt
---@field version string
---@field tables table<string, string>

---@type tela.System
local system = ...

local sfnt = {}

---@param bytes string
function sfnt.isFont(bytes)
  local starts = { ["\0\1\0\0"] = 1, OTTO = 1, ["true"] = 1, ttcf = 1, wOFF = 1, wOF2 = 1 }
  return starts[bytes:sub(1, 4)] ~= nil and system.unpackFont(bytes, 0) ~= nil
end

---@param bytes string
---@param index integer In a collection.
---@return tela.Sfnt
function sfnt.parse(bytes, index)
  local start = bytes:find("^ttcf") and string.unpack(">I4", bytes, 13 + 4 * index) or 0
  local version, count = string.unpack(">c4I2", bytes, start + 1)
  local font = { version = version, tables = {} }
  for i = 0, count - 1 do
    local tag, offset, size = string.unpack(">c4xxxxI4I4", bytes, start + 13 + 16 * i)
    font.tables[tag] = bytes:sub(offset + 1, offset + size)
  end
  return font
end

---Each face of a file, which may be a collection or compressed.
---@param bytes string
---@return tela.Sfnt[]
function sfnt.faces(bytes)
  local faces = {}
  repeat
    local plain = system.unpackFont(bytes, #faces)
    faces[#faces + 1] = plain and sfnt.parse(plain, #faces)
  until not plain
  return faces
end

---@param bytes string Padded to a multiple of four.
local function checksum(bytes)
  local sum = 0
  for at = 1, #bytes, 4 do
    sum = sum + string.unpack(">I4", bytes, at)
  end
  return sum & 0xFFFFFFFF
end

---One font, or a collection whose faces share their equal tables.
---@param faces tela.Sfnt[]
---@return string
function sfnt.write(faces)
  local head = #faces > 1 and { string.pack(">c4I4I4", "ttcf", 0x10000, #faces) } or {}
  local offset, tagsOf = #faces > 1 and 12 + 4 * #faces or 0, {}
  for i, face in ipairs(faces) do
    head[#head + 1] = #faces > 1 and string.pack(">I4", offset) or nil
    tagsOf[i] = {}
    for tag in pairs(face.tables) do
      table.insert(tagsOf[i], tag)
    end
    table.sort(tagsOf[i])
    offset = offset + 12 + 16 * #tagsOf[i]
  end
  local body, placeOf = {}, {}
  for i, face in ipairs(faces) do
    local count = #tagsOf[i]
    local levels = math.floor(math.log(count, 2))
    local range = 16 << levels
    table.insert(
      head,
      string.pack(">c4I2I2I2I2", face.version, count, range, levels, 16 * count - range)
    )
    for _, tag in ipairs(tagsOf[i]) do
      local bytes = face.tables[tag]
      if not placeOf[bytes] then
        local padded = bytes .. ("\0"):rep(-#bytes % 4)
        placeOf[bytes] = string.pack(">I4I4I4", checksum(padded), offset, #bytes)
        body[#body + 1], offset = padded, offset + #padded
      end
      table.insert(head, tag .. placeOf[bytes])
    end
  end
  return table.concat(head) .. table.concat(body)
end

---The strings of the `name` table, by their ids, in English if it has that.
---@param font tela.Sfnt
---@return table<integer, string>
function sfnt.names(font)
  local names, bytes = {}, font.tables.name or ""
  local count, strings = string.unpack(">xxI2I2", bytes .. ("\0"):rep(6))
  for i = 0, math.min(count, (#bytes - 6) // 12) - 1 do
    local platform, language, id, size, at = string.unpack(">I2xxI2I2I2I2", bytes, 7 + 12 * i)
    local text = bytes:sub(strings + at + 1, strings + at + size)
    if not names[id] or language == 0x409 then
      names[id] = platform == 1 and text:gsub("[\x80-\xFF]", "?")
        or system.decodeText("\xFE\xFF" .. text)
    end
  end
  return names
end

---@param font tela.Sfnt
---@param names table<integer, string> With ids up to 14.
function sfnt.setNames(font, names)
  local records, strings = {}, ""
  for id = 0, 14 do
    if names[id] then
      local text = names[id]:sub(1, 1000):gsub(utf8.charpattern, function(character)
        local code = utf8.len(character) and utf8.codepoint(character) or 0xFFFD
        return string.pack(">I2", code <= 0xFFFF and code or 0xFFFD)
      end)
      table.insert(records, string.pack(">I2I2I2I2I2I2", 3, 1, 0x409, id, #text, #strings))
      strings = strings .. text
    end
  end
  font.tables.name = string.pack(">I2I2I2", 0, #records, 6 + 12 * #records)
    .. table.concat(records)
    .. strings
end

---HarfBuzz's subsetter drops the old `kern` table, which is all the kerning that many fonts have.
---@param kern string?
---@param isKept string For each glyph, 1 if it stays.
---@return string?
function sfnt.cutKern(kern, isKept)
  if not kern or #kern < 18 or not kern:find("^\0\0\0\1\0\0..\0") then
    return kern -- it is not just one list of pairs
  end
  local kept = {}
  for at = 19, math.min(#kern - 5, 18 + 6 * string.unpack(">I2", kern, 11)), 6 do
    local left, right = string.unpack(">I2I2", kern, at)
    kept[#kept + 1] = isKept:byte(left + 1) == 1
        and isKept:byte(right + 1) == 1
        and kern:sub(at, at + 5)
      or nil
  end
  local size = math.min(0xFFFF, 14 + 6 * #kept)
  return string.pack(">c6I2c2I2xxxxxx", kern:sub(1, 6), size, kern:sub(9, 10), #kept)
    .. table.concat(kept)
end

return sfnt

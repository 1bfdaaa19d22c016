-- Makes a zip, as PKWARE's APPNOTE.TXT lays it out. Every entry has the same date and permissions,
-- so the same files give the same bytes. All of it must stay under 4 GB.

---@type tela.System
local system = ...

local UNIX_VERSION, NEEDED_VERSION, UTF8_NAMES, FIRST_DATE = 0x32D, 20, 0x800, 0x21
local STORED, DEFLATED, PLAIN_FILE, MOST_SHORT = 0, 8, tonumber("100644", 8) << 16, 0xFFFF

local zip = {}

---A file as a zip holds it.
---@class (private) tela.ZipEntry
---@field name string
---@field size integer Before it was deflated.
---@field checksum integer
---@field body string Deflated, if that made it smaller.

---@param name string
---@param bytes string
---@return tela.ZipEntry
function zip.entry(name, bytes)
  local deflated, checksum = system.deflate(bytes)
  local body = #deflated < #bytes and deflated or bytes
  return { name = name, size = #bytes, checksum = checksum, body = body }
end

---@param prefix string What comes before the zip, such as an executable.
---@param entries tela.ZipEntry[]
---@return string
function zip.join(prefix, entries)
  local parts, directory, offset = { prefix }, {}, #prefix
  for i, entry in ipairs(entries) do
    local name, body = entry.name, entry.body
    local method = #body < entry.size and DEFLATED or STORED
    local header = string.pack("<I2I2I2xxI2", NEEDED_VERSION, UTF8_NAMES, method, FIRST_DATE)
      .. string.pack("<I4I4I4I2xx", entry.checksum, #body, entry.size, #name)
    parts[2 * i], parts[2 * i + 1] = "PK\3\4" .. header .. name, body
    directory[i] = string.pack(
      "<c4I2c26xxxxxxI4I4",
      "PK\1\2",
      UNIX_VERSION,
      header,
      PLAIN_FILE,
      offset
    ) .. name
    offset = offset + #parts[2 * i] + #body
  end
  local listing, count = table.concat(directory), #entries
  table.insert(parts, listing)
  if count >= MOST_SHORT then -- zip64's closing record, and its locator
    table.insert(
      parts,
      string.pack(
        "<c4I8I2I2I8I8I8I8I8",
        "PK\6\6",
        44,
        UNIX_VERSION,
        45,
        0,
        count,
        count,
        #listing,
        offset
      )
    )
    table.insert(parts, string.pack("<c4I4I8I4", "PK\6\7", 0, offset + #listing, 1))
    count = MOST_SHORT
  end
  table.insert(parts, string.pack("<c4I4I2I2I4I4xx", "PK\5\6", 0, count, count, #listing, offset))
  collectgarbage() -- joining takes twice the zip's size
  return table.concat(parts)
end

return zip

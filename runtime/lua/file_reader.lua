-- Reads an editor's files, and checks their fields. An importer raises just the cause of an error,
-- and `reader.load` adds the file's name and the part of it that was being read.

---@type table, tela.Support, string
local tela, support, noun = ... -- what the files hold, such as "map"

local LARGEST_NUMBER, MOST_BYTES, LEAST_BYTES_A_FILE = 1e9, 1 << 28, 1 << 14

---@class (private) tela.FileReader
---@field path string The file that is being read.
local reader = {}
local trail ---@type string[] The files and parts that are being read, the outermost first.
local counts ---@type table<string, number>

-- Errors

---Returns what `read` does, with `path` as the file that is being read.
---@param path string
---@param read function
---@param ... any
---@return any
function reader.load(path, read, ...)
  reader.path, trail, counts = path:gsub("\\", "/"), {}, {}
  local isRead, result = pcall(read, ...)
  if not isRead then
    local kind, cause = tostring(result):match("%f[%a](%u%a+Error): (.*)")
    local place = trail[1] and "in " .. table.concat(trail, ", ") .. ": " or ""
    local message = "%s: cannot load the %s '%s': %s%s"
    support.fail(message:format(kind or "EncodingError", noun, path, place, cause or result))
  end
  return result
end

---Calls `read`, and names this part in its errors.
---@param part string Such as `the layer "Ground"`.
---@param read function
---@param ... any
---@return any
function reader.within(part, read, ...)
  trail[#trail + 1] = part
  local result = read(...)
  trail[#trail] = nil
  return result
end

---@param format string
---@param ... any
function reader.fail(format, ...)
  error(format:format(...), 0)
end

---@param format string
---@param ... any
function reader.refuse(format, ...)
  reader.fail("NotSupportedError: tela does not read " .. format, ...)
end

---Adds to a total for the whole load, and fails once that is over `most`.
---@param what string
---@param count number
---@param most integer
function reader.count(what, count, most)
  counts[what] = (counts[what] or 0) + count
  if counts[what] > most then
    reader.fail("RangeError: a %s has at most %d %s", noun, most, what)
  end
end

-- Fields

local KINDS = {
  number = { "a number from -1e9 to 1e9", least = -LARGEST_NUMBER },
  size = { "a number from 0 to 1e9", least = 0 },
  whole = { "a whole number from -1e9 to 1e9", least = -LARGEST_NUMBER, isWhole = true },
  index = { "a whole number from 0 to 1e9", least = 0, isWhole = true },
  count = { "a whole number from 1 to 1e9", least = 1, isWhole = true },
  gid = { "a tile", least = 0, most = 0xffffffff, isWhole = true },
  string = { "text" },
  boolean = { "true or false" },
  table = { "a list or an object" },
}

---A field of a table from a file. Without a fallback, it must be there.
---@param owner table
---@param key string|integer
---@param kind "number"|"size"|"whole"|"index"|"count"|"gid"|"string"|"boolean"|"table"
---@param fallback any
---@return any
function reader.get(owner, key, kind, fallback)
  local value, rule = owner[key], KINDS[kind]
  if value == nil and fallback ~= nil then
    return fallback
  elseif type(value) == kind and not rule.least then
    return value
  elseif type(value) == "number" and rule.least then
    local fits = value >= rule.least and value <= (rule.most or LARGEST_NUMBER)
    local number = fits and (math.tointeger(value) or not rule.isWhole and value)
    if number then
      return number
    end
  end
  local name = type(key) == "string" and '"' .. key .. '"' or "item " .. key
  if value == nil then
    reader.fail("%s is missing", name)
  end
  reader.fail("%s must be %s, not %s", name, rule[1], support.describe(value))
end

---A field that is a table of tables, or is left out.
---@param owner table
---@param key string
---@return table<any, table> tables
---@return integer count
function reader.tables(owner, key)
  local tables, count = reader.get(owner, key, "table", {}), 0
  for _, item in next, tables do
    if type(item) ~= "table" then
      reader.fail('"%s" must hold objects, not %s', key, support.describe(item))
    end
    count = count + 1
  end
  return tables, count
end

---The same, for a list.
---@param owner table
---@param key string
---@return table[]
function reader.list(owner, key)
  local list, count = reader.tables(owner, key)
  for i = 1, count do
    if not list[i] then
      reader.fail('"%s" must be a list, with no null in it', key)
    end
  end
  return list
end

---What a field's text stands for. Any other text is refused.
---@generic T
---@param owner table
---@param key string
---@param choices table<string, T>
---@param fallback? string
---@return T
function reader.choice(owner, key, choices, fallback)
  local text = reader.get(owner, key, "string", fallback)
  if choices[text] == nil then
    reader.refuse('the %s "%s"', key, text)
  end
  return choices[text]
end

-- Files

---A path in the file that is being read, as the game would write it.
---@param relative string
---@return string
function reader.resolve(relative)
  local path = relative:gsub("\\", "/")
  if not (path:find("^/") or path:find("^%a+:/")) then
    path = (reader.path:match("^.*/") or "") .. path
  end
  local names = {}
  for name in (path .. "/"):gmatch("([^/]*)/") do
    local last = names[#names]
    if name == ".." and last and last ~= ".." and last ~= "" then
      names[#names] = nil
    elseif name ~= "." then
      names[#names + 1] = name
    end
  end
  return table.concat(names, "/")
end

---Calls `read` with another file as the one that is being read.
---@param path string From `resolve`.
---@param read function
---@param ... any
---@return any
function reader.withinFile(path, read, ...)
  local outer = reader.path
  reader.path = path
  local result = reader.within("'" .. path .. "'", read, ...)
  reader.path = outer
  return result
end

---All of the file that is being read.
---@return string
function reader.bytes()
  local bytes = tela.readFile(reader.path)
  -- Without this, a small file could ask for a large one a million times.
  reader.count("bytes in its files", math.max(#bytes, LEAST_BYTES_A_FILE), MOST_BYTES)
  if bytes == "" then
    reader.fail("the file is empty")
  end
  return bytes
end

-- How PNG, JPEG, GIF, BMP, WebP, QOI and TIFF files start.
local IMAGE_STARTS =
  { "^\x89PNG", "^\xFF\xD8\xFF", "^GIF8", "^BM", "^RIFF....WEBP", "^qoif", "^II%*\0", "^MM\0%*" }

---@param bytes string
---@return boolean
function reader.isImage(bytes)
  for _, start in ipairs(IMAGE_STARTS) do
    if bytes:find(start) then
      return true
    end
  end
  return false
end

---@param bytes string
---@param onKey function? See `json.read`.
---@return table
function reader.parseJson(bytes, onKey)
  local root, complaint = support.json().read(bytes, onKey)
  if complaint then
    reader.fail("its JSON is wrong %s", complaint)
  elseif type(root) ~= "table" then
    reader.fail("it holds no %s", noun)
  end
  return root
end

return reader

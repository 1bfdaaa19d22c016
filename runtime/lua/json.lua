-- tela.JSON, and the JSON of editors' files. bindings/core/json.c builds the tables.

---@class (private) tela.JSONNatives
---@field decode fun(text: string, onKey: function?, empty: table): any, integer, string? Value, bytes read, error.
---@field pairs function In the order of the keys' bytes, whatever the locale.

---@type tela.BasicSupport, tela.JSONNatives
local support, natives = ...
local decodeText = support.run("decode_text")

local MOST_DEPTH, MOST_MEGABYTES, MOST_VALUES = 1000, 256, 4000000
local MOST_INDENT, SHOWN_LEVELS = 10, 8

---Those that `parse` has made, which `stringify` must not take for lists.
local emptyObjects = setmetatable({}, { __mode = "k" })

---@class (private) tela.JSONModule
local json = { pairs = natives.pairs }

---Replaces the escape of each half of a surrogate pair that lacks the other, which yajl misreads.
---@param text string
---@return string
local function withoutLoneSurrogates(text)
  local pieces, copied = {}, 0
  local hasSurrogates = text:find("\\ud", 1, true) or text:find("\\uD", 1, true)
  local at = hasSurrogates and text:find("\\", 1, true)
  while at do
    if text:find("^u[dD][89abAB]%x%x\\u[dD][c-fC-F]%x%x", at + 1) then
      at = at + 10
    elseif text:find("^u[dD][89a-fA-F]%x%x", at + 1) then
      pieces[#pieces + 1] = text:sub(copied + 1, at) .. "ufffd"
      copied = at + 5
    end
    at = text:find("\\", at + 2, true)
  end
  return copied > 0 and table.concat(pieces) .. text:sub(copied + 1) or text
end

---@param text string
---@param position integer
---@return string
local function place(text, position)
  local before, line, start = text:sub(1, position - 1), 0, 1
  for after in ("\n" .. before):gmatch("\n()") do
    line, start = line + 1, after - 1
  end
  local column = utf8.len(before, start) or position - start
  return ("line %d, column %d"):format(line, column + 1)
end

---Like `parse`, but it returns what is wrong, for an importer to put after the file's name.
---@param text string
---@param onKey? fun(object: table, key: string, value: any) Hears of each object's keys, in the text's order.
---@return any value
---@return string? complaint Such as "at line 3, column 8: it is cut short".
function json.read(text, onKey)
  if #text > MOST_MEGABYTES << 20 then
    return nil, ("at line 1, column 1: it is over %d MB"):format(MOST_MEGABYTES)
  end
  text = withoutLoneSurrogates(decodeText(text))
  local value, position, complaint = natives.decode(text, onKey, emptyObjects)
  local surplus = not complaint and text:find("[^ \t\r\n]", position + 1)
  -- yajl takes these two for spaces.
  local control = text:find("\f", 1, true) or text:find("\v", 1, true)
  if complaint then
    complaint = complaint:match("error: (.-)%.?\n") or complaint
  elseif surplus then
    position, complaint = surplus, "there is more after the value"
  elseif control then
    position, complaint = control, "invalid char in json text"
  else
    return value
  end
  return nil, ("at %s: %s"):format(place(text, math.max(position, 1)), complaint)
end

---@param text string
---@return any
function json.parse(text)
  local value, complaint = json.read(text)
  if complaint then
    support.fail("SyntaxError: the JSON is wrong " .. complaint)
  end
  return value
end

local ESCAPES = { ['"'] = '\\"', ["\\"] = "\\\\" }
for code = 0, 31 do
  local letter = ({ [8] = "b", [9] = "t", [10] = "n", [12] = "f", [13] = "r" })[code]
  ESCAPES[string.char(code)] = "\\" .. (letter or ("u%04x"):format(code))
end

---@param value number
---@return string
local function numberText(value)
  return math.type(value) == "integer" and tostring(value) or support.formatNumber(value)
end

---How many items the table has as an array, holes included; nil if it is an object.
---@param value table
---@return integer?
local function arrayLength(value)
  local count, last = 0, 0
  for key in next, value do
    if math.type(key) ~= "integer" or key < 1 then
      return nil
    end
    count, last = count + 1, key > last and key or last
  end
  local isSparse = last > 2 * count + 16
  return not isSparse and not (count == 0 and emptyObjects[value]) and last or nil
end

---@param indent any
---@return string
local function indentText(indent)
  if type(indent) == "number" then
    return (" "):rep(indent >= 1 and math.floor(math.min(indent, MOST_INDENT)) or 0)
  elseif indent ~= nil and type(indent) ~= "string" then
    local message = "TypeError: stringify: indent must be a number or a string, not %s"
    support.fail(message:format(support.describe(indent)))
  end
  return (indent or ""):sub(1, MOST_INDENT)
end

---@param root any
---@param indent any
---@return string?
function json.stringify(root, indent)
  indent = indentText(indent)
  local colon = indent == "" and ":" or ": "
  local pieces, count, size, values = {}, 0, 0, 0
  local keys, isOpen, quoted = {}, {}, {}

  local function put(text)
    count, size = count + 1, size + #text
    pieces[count] = text
    if size > MOST_MEGABYTES << 20 or values > MOST_VALUES then
      local message = "RangeError: stringify: the JSON would be over %d MB, or %d values"
      support.fail(message:format(MOST_MEGABYTES, MOST_VALUES))
    end
  end

  local function refuse(depth, complaint)
    local path = "value"
    for i = 1, math.min(depth, SHOWN_LEVELS) do
      path = path .. (type(keys[i]) == "string" and ".%s" or "[%s]"):format(keys[i])
    end
    local dots = depth > SHOWN_LEVELS and "..." or ""
    support.fail(("TypeError: stringify: %s%s %s"):format(path, dots, complaint))
  end

  local function quote(text, depth)
    if not utf8.len(text) then
      refuse(depth, "holds text that is not UTF-8")
    end
    return '"' .. text:gsub('[\0-\31"\\]', ESCAPES) .. '"'
  end

  local function keyText(object, key, depth)
    if type(key) ~= "string" and type(key) ~= "number" then
      refuse(depth, "has a key that is a " .. type(key))
    elseif type(key) == "number" and rawget(object, numberText(key)) ~= nil then
      refuse(depth, ("has the key %s both as a number and as a string"):format(key))
    end
    quoted[key] = quoted[key]
      or quote(type(key) == "number" and numberText(key) or key, depth) .. colon
    return quoted[key]
  end

  local write

  local function writeTable(value, depth, newline)
    if isOpen[value] then
      refuse(depth, "leads back to a table that holds it: a cycle")
    elseif depth == MOST_DEPTH then
      support.fail(("RangeError: stringify: tables nest at most %d deep"):format(MOST_DEPTH))
    end
    isOpen[value] = true
    local length, inner = arrayLength(value), newline .. indent
    local separator, comma = inner, "," .. inner
    put(length and "[" or "{")
    if length then
      for i = 1, length do
        put(separator)
        keys[depth + 1], separator = i, comma
        write(value[i], depth + 1, inner)
      end
    else
      for key, item in natives.pairs(value) do
        if type(item) == "function" then
          values = values + 1
        else
          put(separator .. keyText(value, key, depth))
          keys[depth + 1], separator = key, comma
          write(item, depth + 1, inner)
        end
      end
    end
    put((separator == comma and newline or "") .. (length and "]" or "}"))
    isOpen[value] = nil
  end

  function write(value, depth, newline)
    local kind = type(value)
    values = values + 1
    if kind == "table" and type(value.toJSON) == "function" then
      value = value:toJSON()
      kind = type(value)
    end
    if kind == "table" then
      writeTable(value, depth, newline)
    elseif kind == "string" then
      put(quote(value, depth))
    elseif kind == "number" then
      put(value - value == 0 and numberText(value) or "null")
    elseif kind == "boolean" then
      put(tostring(value))
    elseif kind == "nil" or kind == "function" then
      put("null")
    else
      refuse(depth, ("is %s, which JSON cannot hold"):format(support.describe(value)))
    end
  end

  if type(root) == "function" then
    return nil
  end
  write(root, 0, indent == "" and "" or "\n")
  return table.concat(pieces)
end

return json

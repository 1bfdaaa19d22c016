-- Finds the strings in a script or a data file, which is how `tela pack` foresees the files,
-- modules and fonts that a game may ask for after its trial run.

---@class (private) tela.Literal
---@field value string
---@field file tela.Member
---@field at integer Its position in the file.
---@field call string? The name before it: most often a function's, or in data its key.
---@field isWritten boolean? It names a file to write.
---@field isBare boolean? A path in data without quotes.
---@field isAmongWords boolean? It is bare, and not a whole line or field: it may be prose.
---@field continues boolean? It is joined to what comes before it.
---@field prefix string? If it is the start of a computed string: what that starts with,
---@field suffix string? and what it ends with.

local literals = {}

local LONGEST = 1024 -- no longer string names a file or a font
local QUOTED, ATTRIBUTE = '()"([^"\n\0]*)"', "=%s*()'([^'\n\0]*)'"
local WRITERS = { saveAs = true, output = true, remove = true, execute = true, popen = true }

---The position of the quote that ends a short string.
---@param source string
---@param start integer
local function closingQuote(source, start)
  local stops = "[\\" .. source:sub(start, start) .. "]"
  local at = source:find(stops, start + 1)
  while at and source:byte(at) == ("\\"):byte() do
    at = source:find(stops, at + 2)
  end
  return at or #source
end

---Calls `visit` with the ends of each string of a script, quotes included.
---@param source string
---@param visit fun(first: integer, last: integer)
local function eachString(source, visit)
  local at = source:find("[-\"'[]")
  while at do
    local isComment = source:sub(at, at + 1) == "--"
    local level = source:match("^%[(=*)%[", isComment and at + 2 or at)
    local last = at
    if level then
      last = select(2, source:find("]" .. level .. "]", at, true)) or #source
    elseif isComment then
      last = source:find("[\r\n]", at) or #source
    elseif source:find("^[\"']", at) then
      last = closingQuote(source, at)
    end
    if last > at and not isComment then
      visit(at, last)
    end
    at = source:find("[-\"'[]", last + 1)
  end
end

---@param literal tela.Literal
---@param after string What follows it on its line.
local function findEnds(literal, after)
  local value = literal.value:gsub("%%[-%d.]*[dsxiq]", "?")
  if value:find("?", 1, true) then
    local rest = value:match("^%?(/.*%?.*)") -- as in: ("%s/level%d"):format(folder, n)
    literal.continues = literal.continues or rest ~= nil
    literal.prefix = (rest or value):match("^[^?]*")
    literal.suffix = value:match("%?.*(%.lua)") or value:reverse():match("^[^?]*"):reverse()
  elseif after:find("^%s*%.%.") then
    local expression = after:gsub("%b()", ""):match("^[^,)]*")
    literal.prefix, literal.suffix = value, expression:match("%.%.%s*[\"'](%.%w+)[\"']") or ""
  end
end

---@param file tela.Member
---@param source string
---@return tela.Literal[] short, string all The second has every string, with its escapes resolved.
function literals.ofScript(file, source)
  local found, all = {}, {}
  eachString(source, function(first, last)
    local chunk = load("return " .. source:sub(first, last), "=string", "t", {})
    local value = chunk and chunk() or ""
    all[#all + 1] = value
    if #value > LONGEST or value:find("[\0\n]") then
      return
    end
    local before = source:sub(math.max(1, first - 120), first - 1):reverse()
    local after = source:sub(last + 1, last + 120):match("^[^\n]*")
    local call = before:match("^[%s(]*([%w_]+)")
      or before:match("^%s*,%s*([%w_]+)[%w_.]*%s*%(llacp")
    ---@type tela.Literal
    local literal = { value = value, file = file, at = first, call = call and call:reverse() }
    literal.isWritten = WRITERS[literal.call] or after:find("^%s*,%s*[\"'][wa]%+?b?[\"']") ~= nil
    literal.continues = before:find("^%s*%.%.") ~= nil
    findEnds(literal, after)
    found[#found + 1] = literal
  end)
  return found, table.concat(all, "\n")
end

---@param code number?
---@return string?
local function character(code)
  local isValid = code and code >= 1 and code <= 0x10FFFF and (code < 0xD800 or code > 0xDFFF)
  return isValid and math.tointeger(code) and utf8.char(code --[[@as integer]]) or nil
end
literals.character = character

---Resolves JSON's escapes of characters, and XML's references to them.
---@param text string
function literals.unescaped(text)
  if not text:find("\\u", 1, true) and not text:find("&", 1, true) then
    return text
  end
  text = text:gsub("\\u([dD][89abAB]%x%x)\\u([dD][c-fC-F]%x%x)", function(high, low)
    return character(0x10000 + (tonumber(high, 16) % 1024 << 10) + tonumber(low, 16) % 1024)
  end)
  for pattern, base in pairs({ ["\\u(%x%x%x%x)"] = 16, ["&#[xX](%x+);"] = 16, ["&#(%d+);"] = 10 }) do
    text = text:gsub(pattern, function(digits)
      return character(tonumber(digits, base))
    end)
  end
  return (text:gsub("&(%l+);", { amp = "&", apos = "'", quot = '"', lt = "<", gt = ">" }))
end

---@param found tela.Literal[]
---@param file tela.Member
---@param text string
local function addBarePaths(found, file, text)
  for position in text:gmatch('%f[%w_./\\"]()%.%.[/\\]') do
    local at = position --[[@as integer]]
    local rest = text:sub(at, at + LONGEST - 1):match("^[^%c,;\"'<>]*")
    local isField = at == 1 or text:sub(math.max(1, at - 40), at - 1):find("[%c,;=:%-] *$")
    local value = rest:match(isField and "^.*%S" or "^[^%s%])}|]*")
    found[#found + 1] =
      { value = value, file = file, at = at, isBare = true, isAmongWords = not isField }
  end
end

---What is quoted in JSON, XML and the like, and the bare paths that lead out of a folder.
---@param file tela.Member
---@param text string
---@return tela.Literal[]
function literals.ofData(file, text)
  local found, seen = {}, {}
  local function add(at, value)
    -- Only what may be a file's name needs its key, and a map has a million other strings.
    local key = value:find(".", 1, true)
      and text:sub(math.max(1, at - 40), at - 1):reverse():match('^%s*[:=]%s*"?(%w+)')
    local known = #value <= LONGEST and (key and key .. "=" .. value or value)
    if known and not seen[known] then
      seen[known], value = true, literals.unescaped(value:gsub("\\[\\/]", "/"))
      found[#found + 1] = { value = value, file = file, at = at, call = key and key:reverse() }
    end
  end
  local isJson = text:find("^%s*{") or text:find('^%s*%[%s*["[{]')
  -- An escaped quote must not end a string. What takes its place is as long, for the positions.
  local plain = isJson and text:gsub("\\.", { ['\\"'] = "''" }) or text
  for _, pattern in ipairs(isJson and { QUOTED } or { QUOTED, ATTRIBUTE }) do
    for at, value in plain:gmatch(pattern) do
      add(at, value)
    end
  end
  if not isJson then
    addBarePaths(found, file, text)
  end
  return found
end

---Whether a script calls a function with something that it does not spell out.
---@param source string
---@param name string
function literals.isComputed(source, name)
  return source:find(name .. "%s*%(%s*[%a_]")
    or source:find("%(%s*[%w_.]*" .. name .. "%s*,%s*[%a_]")
end

---Whether the computed string that a literal starts could be `text`.
---@param literal tela.Literal
---@param text string
function literals.couldBe(literal, text)
  local prefix, suffix = literal.prefix, literal.suffix
  return prefix and text:sub(1, #prefix) == prefix and text:sub(#text - #suffix + 1) == suffix
end

---The function of a script's top level that a literal is in, going by the indentation.
---@param literal tela.Literal
---@return string? name Empty if it has none.
function literals.enclosingFunction(literal)
  local text, heading = literal.file.text:sub(1, literal.at), ""
  for line in text:gmatch("%f[^\0\n][%a_][^\n]*") do
    heading = line
  end
  local isInside = text:sub(-#heading) ~= heading and not heading:find("^if") and heading ~= "do"
  return isInside
      and (heading:match("([%w_]+)%s*=%s*function") or heading:match("([%w_]+)%s*%(") or "")
    or nil
end

---"FILE:LINE"
---@param literal tela.Literal
---@return string
function literals.where(literal)
  local _, breaks = (literal.file.text or ""):sub(1, literal.at):gsub("\n", "")
  return ("%s:%d"):format(literal.file.source or literal.file.name, breaks + 1)
end

return literals

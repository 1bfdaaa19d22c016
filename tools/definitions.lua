-- Reads LuaLS annotations, in the plain forms that types/ uses.
local definitions = {}

---@class tools.Member
---@field name string
---@field help string
---@field type string? Of a field.
---@field call string? Of a function, such as "(x, y)".
---@field separator string? Of a function: "." or ":".
---@field tags string[] A function's @param, @return and other lines.

---@class tools.Class
---@field name string
---@field help string
---@field parents string[]
---@field members tools.Member[]

---@class tools.Interface
---@field classes tools.Class[] In order of appearance.
---@field byName table<string, tools.Class>
---@field aliases { name: string, type: string }[]

---@param path string
---@return string
function definitions.read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read("a")
end

---Splits "fun(a: b): c Some help." into the type and the help.
---@param text string
---@return string type
---@return string help
function definitions.splitType(text)
  local depth = 0
  for at, character in text:gmatch("()(.)") do
    depth = depth + (character:find("[({<[]") and 1 or character:find("[)}>%]]") and -1 or 0)
    if character == " " and depth == 0 and not text:find("^[:,]", at - 1) then
      return text:sub(1, at - 1), text:sub(at + 1)
    end
  end
  return text, ""
end

---@param interface tools.Interface
---@param header string Such as "tela.Voice: tela.Player".
---@param help string
local function declare(interface, header, help)
  local name, parents = header:match("^([%w_.]+)(.*)")
  local class = interface.byName[name]
  if not class then
    class = { name = name, help = "", parents = {}, members = {} }
    interface.byName[name] = class
    table.insert(interface.classes, class)
  end
  class.help = class.help ~= "" and class.help or help
  for parent in parents:gmatch("[%w_.]+") do
    table.insert(class.parents, parent)
  end
  return class
end

---@param interface tools.Interface
---@param source string
local function parse(interface, source)
  local help, tags, locals, aliases = {}, {}, {}, interface.aliases
  ---@type tools.Class?
  local class
  for line in source:gmatch("(.-)\n") do
    local tag, rest = line:match("^%-%-%-@(%w+) (.*)")
    local owner, separator, name, call = line:match("^function ([%w_]+)([.:])([%w_]+)(%b())")
    if tag == "class" then
      class, help = declare(interface, rest, table.concat(help, " ")), {}
    elseif tag == "field" and class then
      local key, optional, text = rest:match("^([^ ?]+)(%??) (.*)")
      local type, words = definitions.splitType(text)
      table.insert(class.members, { name = key, type = type .. optional, help = words, tags = {} })
    elseif tag == "alias" then
      table.insert(aliases, { name = rest:match("%S+"), type = rest:match("%S+ ?(.*)") })
    elseif line:find("^%-%-%-|") then
      aliases[#aliases].type = (aliases[#aliases].type .. "|" .. line:sub(6)):gsub("^|", "")
    elseif tag then
      table.insert(tags, line:sub(4))
    elseif line:find("^%-%-%-") then
      table.insert(help, line:sub(4))
    else
      if locals[owner] then
        local words = table.concat(help, " ")
        local member =
          { name = name, separator = separator, call = call, help = words, tags = tags }
        table.insert(locals[owner].members, member)
      elseif class and line:find("^local [%w_]+ =") then
        locals[line:match("^local ([%w_]+)")] = class
      end
      help, tags, class = {}, {}, nil
    end
  end
end

---@param paths string[]
---@return tools.Interface
function definitions.load(paths)
  local interface = { classes = {}, byName = {}, aliases = {} }
  for _, path in ipairs(paths) do
    parse(interface, definitions.read(path))
  end
  return interface
end

---The files that a shell pattern matches, in the order of their bytes.
---@param pattern string
---@return string[]
function definitions.files(pattern)
  local listing <close> = assert(io.popen("LC_ALL=C ls " .. pattern))
  local paths = {}
  for path in listing:lines() do
    table.insert(paths, path)
  end
  return paths
end

return definitions

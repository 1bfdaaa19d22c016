-- The files that are made from annotations: a path and a function that gives its text, in order.
local definitions = require("tools.definitions")

---@param lines string[]
---@param class tools.Class
local function addDefinition(lines, class)
  local variable, functions = class.name:match("%w+$"), {}
  table.insert(lines, class.help ~= "" and "\n---" .. class.help or "")
  table.insert(lines, "---@class " .. class.name)
  for _, member in ipairs(class.members) do
    if member.call then
      table.insert(functions, "\n---" .. member.help)
      for _, tag in ipairs(member.tags) do
        table.insert(functions, "---" .. tag)
      end
      table.insert(
        functions,
        ("function %s%s%s%s end"):format(variable, member.separator, member.name, member.call)
      )
    elseif member.help ~= "Internal." then
      table.insert(lines, ("---@field %s %s %s"):format(member.name, member.type, member.help))
    end
  end
  if #functions > 0 then
    table.insert(lines, ("local %s = {}\n%s"):format(variable, table.concat(functions, "\n")))
  end
end

---tela.test is written in Lua, and annotated there.
local function testDefinitions()
  local lines = { "---@meta tela.test", "-- Made by ./dev docs from runtime/lua/test/*.lua." }
  local files =
    { "runtime/lua/test/test.lua", "runtime/lua/test/input.lua", "runtime/lua/test/picture.lua" }
  for _, class in ipairs(definitions.load(files).classes) do
    addDefinition(lines, class)
  end
  return table.concat(lines, "\n") .. "\n\nreturn test\n"
end

---@param text string
local function code(text)
  return "`" .. text .. "`"
end

---@param ... string
local function row(...)
  local cells = { ... }
  for i, cell in ipairs(cells) do
    cells[i] = cell:gsub("|", "\\|")
  end
  return "| " .. table.concat(cells, " | ") .. " |"
end

---@param member tools.Member
local function functionRow(member)
  local parameters, results, help = {}, {}, { member.help }
  for _, line in ipairs(member.tags) do
    local tag, rest = line:match("^@(%w+) (.*)")
    if tag == "param" and not rest:find("^self ") then
      local name, text = rest:match("^(%S+) (.*)")
      local type, words = definitions.splitType(text)
      table.insert(parameters, name .. ": " .. type)
      table.insert(help, words ~= "" and code(name) .. ": " .. words or nil)
    elseif tag == "return" then
      local type, words = definitions.splitType(rest)
      local name, remark = words:match("^(%S*) ?(.*)")
      table.insert(results, code(name ~= "" and name .. ": " .. type or type))
      table.insert(help, remark ~= "" and code(name) .. ": " .. remark or nil)
    elseif tag == "overload" then
      table.insert(help, "Also " .. code(rest:sub(#"fun" + 1)) .. ".")
    end
  end
  local separator = assert(member.call):find("^%(self") and ":" or member.separator
  local call = ("%s%s(%s)"):format(separator, member.name, table.concat(parameters, ", "))
  return row(code(call), table.concat(results, ", "), table.concat(help, " "))
end

---@param name string
local function link(name)
  return ("[%s](#%s)"):format(name, name:lower():gsub("%.", ""))
end

---@param class tools.Class
local function section(class)
  local parts, parents, fields, functions = { "## " .. class.name }, {}, {}, {}
  for i, parent in ipairs(class.parents) do
    parents[i] = link(parent)
  end
  for _, member in ipairs(class.members) do
    if member.call then
      table.insert(functions, functionRow(member))
    else
      table.insert(fields, row(code(member.name), code(member.type), member.help))
    end
  end
  local rule = "\n| --- | --- | --- |\n"
  table.insert(parts, class.help ~= "" and class.help or nil)
  table.insert(parts, parents[1] and "Has all of " .. table.concat(parents, " and ") .. ".")
  table.insert(
    parts,
    fields[1] and row("Field", "Type", "Meaning") .. rule .. table.concat(fields, "\n")
  )
  table.insert(
    parts,
    functions[1] and row("Call", "Returns", "Does") .. rule .. table.concat(functions, "\n")
  )
  return table.concat(parts, "\n\n")
end

local function reference()
  local interface = definitions.load(definitions.files("types/*.lua"))
  table.sort(interface.classes, function(a, b)
    return a.name < b.name
  end)
  local links, sections, aliases = {}, {}, { row("Name", "Stands for"), row("---", "---") }
  for i, class in ipairs(interface.classes) do
    links[i], sections[i] = link(class.name), section(class)
  end
  for _, alias in ipairs(interface.aliases) do
    table.insert(aliases, row(code(alias.name), code(alias.type)))
  end
  return table.concat({
    "# Reference",
    "Every public name. `./dev docs` makes this page from the definitions in `types/`, which editors\n"
      .. "read too. A `?` marks what may be `nil` or left out.",
    table.concat(links, ",\n"),
    table.concat(sections, "\n\n"),
    "## Named types",
    table.concat(aliases, "\n"),
  }, "\n\n") .. "\n"
end

return {
  { path = "types/test.lua", make = testDefinitions },
  { path = "docs/reference.md", make = reference },
}

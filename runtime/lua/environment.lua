-- Gives a game its own globals, modules and random numbers inside the one Lua state.
-- Returns a function that runs the game's script there.

---@class tela.ScriptSupport
---@field script string
---@field seed integer
---@field find fun(path: string): string?, string? The file's full path, or why there is none.
---@field near fun(path: string): string? A script with a path like that one.
---@field read fun(fullPath: string): string
---@field fail fun(message: string) Raises at the game's own file and line.
---@field newMath fun(): table
---@field pairs function These three give the same order in every process.
---@field next function
---@field sort function
---@field observe fun(env: table) Lets a recording hold what clocks and the like tell the game.

---@type tela, tela.ScriptSupport
local tela, support = ...

local SHARED = [[
  _VERSION assert collectgarbage error getmetatable ipairs pcall print rawequal rawget
  rawlen rawset select setmetatable string tonumber tostring type warn xpcall
]]
local COPIED = "coroutine debug io os table utf8"

---@type table<string, any>
local env = { math = support.newMath(), next = support.next, pairs = support.pairs }
env._G = env
env.math.randomseed(support.seed)
for name in SHARED:gmatch("%S+") do
  env[name] = _G[name]
end

---@type table<string, any>
local loaded = { _G = env, math = env.math, string = string, tela = tela }
for name in COPIED:gmatch("%S+") do
  env[name] = {}
  for key, value in pairs(_G[name]) do
    env[name][key] = value
  end
  loaded[name] = env[name]
end

env.table.sort = support.sort
support.observe(env)

env.package = setmetatable({ loaded = loaded, preload = {} }, { __index = package })
loaded.package = env.package

---@param chunk string|function
---@param name string?
---@param mode string?
---@param ... table The environment, if it is not the game's.
function env.load(chunk, name, mode, ...)
  return load(chunk, name, mode, select("#", ...) > 0 and ... or env)
end

---Old encodings are harmless in comments, but would garble the text of a string.
---@param source string
---@param chunk function The source, compiled.
---@return integer? line The first that is not UTF-8, if that changes what the script does.
local function garbledLine(source, chunk)
  local _, position = utf8.len(source)
  if not position then
    return nil
  end
  local mended = load((source:gsub("[\x80-\xFF]+", function(run)
    return utf8.len(run) and run or "?"
  end)))
  if mended and string.dump(mended, true) == string.dump(chunk, true) then
    return nil
  end
  return select(2, source:sub(1, position):gsub("\n", "")) + 1
end

-- What a line that does not compile may have kept from JavaScript.
local HABITS = {
  { "^%s*//", "a comment starts with -- in Lua" },
  { "!=", "write ~= for !=" },
  { "===", "write == for ===" },
  { "&&", "write and for &&" },
  { "||", "write or for ||" },
  { "[-+*/]=", "Lua has no += or the like: write x = x + 1" },
  { "%+%+", "Lua has no ++: write x = x + 1" },
  { "^%s*let ", "write local for let" },
  { "^%s*const ", "write local for const" },
  { "^%s*var ", "write local for var" },
  { "{%s*[%w_]+: ", "a table's fields take =, as in { x = 1 }" },
}

---@param source string
---@param problem string
---@return string
local function syntaxHint(source, problem)
  if problem:find("near '<\\%d%d%d>'$") then
    return ": the line has a character that is not ASCII outside a string, such as a "
      .. "no-break space, a curly quote or a full-width comma"
  end
  local lines, line = source:gmatch("[^\n]*"), ""
  for _ = 1, tonumber(problem:match(":(%d+): ")) or 0 do
    line = lines() or ""
  end
  line = line:gsub('%b""', ""):gsub("%b''", ""):gsub("%-%-.*", "")
  for _, habit in ipairs(HABITS) do
    if line:find(habit[1]) then
      return " (" .. habit[2] .. ")"
    end
  end
  return ""
end

---Compiles a file as `lua` would: a byte order mark and a `#!` line are skipped.
---@param fullPath string
---@param chunkEnv table?
---@return function?, string?
local function compile(fullPath, chunkEnv)
  local source = support.read(fullPath)
  if source:find("^\xFF\xFE") or source:find("^\xFE\xFF") or source:find("^.?\0.\0") then
    return nil, fullPath .. ":1: the file is saved as UTF-16 or UTF-32; save it as UTF-8"
  end
  while source:find("^\xEF\xBB\xBF") do
    source = source:sub(4)
  end
  source = source:gsub("^#[^\r\n]*", ""):gsub("\x1A$", "") -- DOS ends a file with Ctrl-Z
  local chunk, problem = load(source, "@" .. fullPath, "t", chunkEnv or env)
  if not chunk then
    return nil, problem .. syntaxHint(source, tostring(problem))
  end
  local line = garbledLine(source, chunk)
  if line then
    return nil, ("%s:%d: the file's encoding is not UTF-8; save it as UTF-8"):format(fullPath, line)
  end
  return chunk
end

---@param near string?
---@return string
local function suggestion(near)
  return near and ("; did you mean '%s'?"):format(near) or ""
end

---@param path string
---@return string?, string?
local function findScript(path)
  local fullPath, problem = support.find(path)
  return fullPath, problem and problem .. suggestion(support.near(path))
end

---@param chunk function?
---@param problem string?
---@return function
local function compiled(chunk, problem)
  return chunk or error(problem, 0)
end

---@param path string
---@param _ string? The mode: only text is loaded.
---@param chunkEnv table?
---@return function?, string?
function env.loadfile(path, _, chunkEnv)
  local fullPath, problem = findScript(path)
  if not fullPath then
    return nil, problem
  end
  return compile(fullPath, chunkEnv)
end

---@param path string
function env.dofile(path)
  local fullPath, problem = findScript(path)
  if not fullPath then
    return support.fail(problem --[[@as string]])
  end
  return compiled(compile(fullPath))()
end

---@param name string
---@param stem string The name as a path.
---@return string
local function whyMissing(name, stem)
  local _, problem = support.find(stem .. ".lua")
  local near = name:find("%.lua$") and support.near(name)
    or support.near(stem .. ".lua")
    or support.near(stem .. "/init.lua")
  near = near and near:gsub("/init%.lua$", ""):gsub("%.lua$", "")
  near = near and (name:find("/") and near or near:gsub("/", "."))
  return ("module '%s' not found: %s, nor '%s/init.lua', nor an installed module%s"):format(
    name,
    problem,
    stem,
    suggestion(near ~= name and near or nil)
  )
end

---Looks among the game's own files, and then among the modules installed on the machine.
---@param name string
---@return function loader
---@return string? fullPath
local function findLoader(name)
  local preloaded = env.package.preload[name] or package.preload[name]
  if preloaded then
    return preloaded
  end
  local stem = name:find("[/\\]") and name or name:gsub("%.", "/")
  local templates = "?.lua;?/init.lua;" .. env.package.path
  for template in templates:gmatch("[^;]+") do
    local fullPath = template:sub(1, 1) ~= "/"
      and support.find((template:gsub("%?", { ["?"] = stem })))
    if fullPath then
      return compiled(compile(fullPath)), fullPath
    end
  end
  -- What happens to lie in the working directory is no part of the game.
  local elsewhere = (";" .. env.package.path):gsub(";%./%?[^;]*", "")
  local installed = package.searchpath(name, elsewhere)
  if installed then
    return compiled(loadfile(installed, "t", env)), installed
  end
  if
    not package.searchpath(name:match("^[^.]*"), package.cpath)
    and not package.searchpath(name, package.cpath)
  then
    support.fail(whyMissing(name, stem))
  end
  return function()
    return (require(name))
  end
end

---@type table<string, true>
local loading = {}

---@param name string
---@return any, string?
function env.require(name)
  if type(name) ~= "string" then
    support.fail("TypeError: require takes the name of a module, not " .. type(name))
  end
  if loaded[name] then
    return loaded[name]
  end
  if loading[name] then
    support.fail(
      ("module '%s' is required again while it loads: two modules require each other"):format(name)
    )
  end
  local loader, fullPath = findLoader(name)
  loading[name] = true
  local _ <close> = setmetatable({}, {
    __close = function()
      loading[name] = nil
    end,
  })
  local module = loader(name, fullPath)
  if module == nil then
    module = loaded[name] == nil or loaded[name]
  end
  loaded[name] = module
  return loaded[name], fullPath
end

return function(...)
  env.arg = { [0] = support.script, ... }
  return compiled(compile(support.script))(...)
end

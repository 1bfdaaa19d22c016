-- Gives a game its own globals, modules and random numbers inside the one Lua state.
-- Returns a function that runs the game's script there.

---@class tela.ScriptSupport
---@field script string
---@field seed integer
---@field find fun(path: string): string?, string? The file's full path, or why there is none.
---@field read fun(fullPath: string): string
---@field fail fun(message: string) Raises at the game's own file and line.
---@field newMath fun(): table

---@type tela, tela.ScriptSupport
local tela, support = ...

local SHARED = [[
  _VERSION assert collectgarbage error getmetatable ipairs next pairs pcall print rawequal rawget
  rawlen rawset select setmetatable string tonumber tostring type warn xpcall
]]
local COPIED = "coroutine debug io os table utf8"

---@type table<string, any>
local env = { math = support.newMath() }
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

env.package = setmetatable({ loaded = loaded, preload = {} }, { __index = package })
loaded.package = env.package

---@param chunk string|function
---@param name string?
---@param mode string?
---@param ... table The environment, if it is not the game's.
function env.load(chunk, name, mode, ...)
  return load(chunk, name, mode, select("#", ...) > 0 and ... or env)
end

---Compiles a file as `lua` would: a byte order mark and a `#!` line are skipped.
---@param fullPath string
---@param chunkEnv table?
---@return function?, string?
local function compile(fullPath, chunkEnv)
  local source = support.read(fullPath)
  if source:find("^\xFF\xFE") or source:find("^\xFE\xFF") then
    return nil, fullPath .. ":1: the file is saved as UTF-16; save it as UTF-8"
  end
  source = source:gsub("^\xEF\xBB\xBF", ""):gsub("^#[^\r\n]*", "")
  return load(source, "@" .. fullPath, "t", chunkEnv or env)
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
  local fullPath, problem = support.find(path)
  if not fullPath then
    return nil, problem
  end
  return compile(fullPath, chunkEnv)
end

---@param path string
function env.dofile(path)
  local fullPath, problem = support.find(path)
  if not fullPath then
    return support.fail(problem --[[@as string]])
  end
  return compiled(compile(fullPath))()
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
  local stem = name:find("/") and name or name:gsub("%.", "/")
  local own, problem = support.find(stem .. ".lua")
  local fullPath = own
    or support.find(stem .. "/init.lua")
    or package.searchpath(name, env.package.path)
  if fullPath then
    return compiled(compile(fullPath)), fullPath
  end
  if
    not package.searchpath(name:match("^[^.]*"), package.cpath)
    and not package.searchpath(name, package.cpath)
  then
    support.fail(("module '%s' not found: %s"):format(name, problem))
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
    module = loaded[name] or true
  end
  loaded[name] = module
  return loaded[name], fullPath
end

return function(...)
  env.arg = { [0] = support.script, ... }
  return compiled(compile(support.script))(...)
end

-- Gives a game `package`, `require`, `load`, `loadfile` and `dofile`. They are stock Lua's, except
-- that a relative path starts at the game's files. Returns a function that compiles its script.

---@type tela.ScriptSupport, table<string, any>, table<string, any>
local support, env, loaded = ...

local compileSource = support.run("compile")
local withoutHooks = support.withoutHooks
local hostPreload, preload = package.preload, {}

---@param f function A C function that may use globals.
---@return function
local function inGame(f)
  return support.isMain and f or support.withGlobals(f, env, loaded, preload)
end

-- ---- Finding files ----

-- Scripts know their folder from `arg[0]` and `debug.getinfo`, and build paths from it.
local folder = support.script:match(".*/")

---@param path string
---@return boolean
local function isInFolder(path)
  return folder ~= nil and path:sub(1, #folder) == folder
end

---@param path string
---@return string? fullPath, string? problem
local function find(path)
  local isPath, fullPath, problem = pcall(support.find, path)
  if not isPath then
    return nil, fullPath
  end
  return fullPath or isInFolder(path) and support.find(path:sub(#folder + 1)) or nil, problem
end

---@param path string
---@return boolean
local function isReadable(path)
  local file <close> = io.open(path)
  return file ~= nil
end

---Like package.searchpath.
---@param name string
---@param templates string
---@param isForModule boolean So `./?` does not reach the working directory, which is no part of the game.
---@param separator string?
---@param replacement string?
---@return string? fullPath
---@return string? detail Why there is none; or for a file of the game's own, what to call it.
local function search(name, templates, isForModule, separator, replacement)
  if separator ~= "" then
    name = name:gsub((separator or "."):gsub("%p", "%%%0"), function()
      return replacement or "/"
    end)
  end
  local tried = {}
  for template in (templates .. ";"):gmatch("([^;]*);") do
    local path = template:gsub("%?", { ["?"] = name })
    local isAbsolute = path:find("^/") or path:find("^%a:")
    local own = (not isAbsolute or isInFolder(path)) and find(path)
    if own then
      return not folder and isReadable(path) and path or own, own
    elseif not (isForModule and template:find("^%.[/\\]%?")) and isReadable(path) then
      return path
    end
    tried[#tried + 1] = "no file '" .. path .. "'"
  end
  return nil, table.concat(tried, "\n\t")
end

---@param fullPath string
---@param mode string
---@param chunkEnv table?
---@return function?, string?
local function compile(fullPath, mode, chunkEnv)
  local isRead, source = pcall(support.read, fullPath)
  if not isRead then
    return nil, source
  end
  return compileSource(fullPath, source, mode, chunkEnv)
end

-- ---- load, loadfile and dofile ----

---@param path string?
---@param mode string? Only text, unless it says otherwise.
---@param ... table? The environment, if it is not the game's.
---@return function? chunk, string? problem
local function loadScript(path, mode, ...)
  local chunkEnv = select("#", ...) == 0 and env or ...
  local fullPath, problem
  if type(path) == "string" then
    fullPath, problem = find(path)
  end
  if fullPath then
    return compile(fullPath, mode or "t", chunkEnv)
  elseif
    not problem or isReadable(path --[[@as string]])
  then
    return loadfile(path, mode or "t", chunkEnv) -- stdin, or where `io` would have written it
  end
  ---@cast path string
  local isPath, near = pcall(support.near, path)
  near = isPath and near and ("; did you mean '%s'?"):format(near) or ""
  return nil, ("cannot open %s: %s%s"):format(path, problem, near)
end

env.load = support.newLoad(load, env)
env.loadfile = withoutHooks(loadScript)
env.dofile = support.newDofile(withoutHooks(function(path)
  local chunk, problem = loadScript(path)
  if problem and problem:find("^cannot open") then
    support.fail(problem)
  end
  return chunk or error(problem, 0)
end))

-- ---- package and require ----

---@param own string The templates for the game's folder, which go first.
---@param templates string
---@return string
local function ownFirst(own, templates)
  if support.pack then -- it has its own copies of installed modules, and takes no others
    return own
  end
  return own .. (";" .. templates):gsub(";%.[/\\]%?[^;]*", ""):gsub("^;$", "")
end

local gamePackage = {
  config = package.config,
  path = ownFirst("./?.lua;./?/init.lua", package.path),
  cpath = ownFirst(package.config:find("^/") and "./?.so" or "./?.dll", package.cpath),
  loaded = loaded,
  preload = preload,
}
env.package, loaded.package = gamePackage, gamePackage

gamePackage.searchpath = withoutHooks(function(name, templates, ...)
  if type(name) ~= "string" or type(templates) ~= "string" then
    return package.searchpath(name, templates, ...)
  end
  local fullPath, problem = search(name, templates, false, ...)
  if fullPath then
    return fullPath
  end
  return nil, problem
end)

gamePackage.loadlib = withoutHooks(function(path, symbol)
  local fullPath = type(path) == "string" and path:find("/") and find(path)
  local results = { package.loadlib(fullPath and fullPath:gsub("^[^/]*$", "./%0") or path, symbol) }
  if type(results[1]) == "function" then
    return inGame(results[1])
  end
  return table.unpack(results, 1, results[1] and 1 or 3)
end)

---@param field "path"|"cpath"
---@return string
local function templatesIn(field)
  local templates = gamePackage[field]
  return type(templates) == "string" and templates
    or error(("'package.%s' must be a string"):format(field), 0)
end

---@param name string
---@param fullPath string
---@param loader function?
---@param problem string?
---@return function, string
local function checked(name, fullPath, loader, problem)
  if not loader then
    error(("error loading module '%s' from file '%s':\n\t%s"):format(name, fullPath, problem), 0)
  end
  return loader, fullPath
end

---@param name string
local function searchPreload(name)
  local loader = preload[name] or hostPreload[name]
  if loader then
    return loader, ":preload:"
  end
  return ("no field package.preload['%s']"):format(name)
end

---@param name string One with a slash may be a path, dots and all.
local function searchLua(name)
  local own = name:find("[/\\]") and (find(name .. ".lua") or find(name .. "/init.lua"))
  if own then
    return checked(name, own, compile(own, "t", env))
  end
  local fullPath, detail = search(name, templatesIn("path"), true)
  if not fullPath then
    own = support.pack and find(("%s/modules/%s.lua"):format(support.pack, name:gsub("%.", "/")))
    if own then
      return checked(name, own, compile(own, "t", env))
    end
    return detail
  end
  return checked(name, fullPath, (detail and compile or loadfile)(detail or fullPath, "t", env))
end

---@param name string
---@param fullPath string
---@return function? opener, string? problem, string? stage
local function loadOpener(name, fullPath)
  local symbol, path = name:gsub("%.", "_"), fullPath:gsub("^[^/]*$", "./%0")
  local opener, problem, stage = package.loadlib(path, "luaopen_" .. symbol:match("^[^-]*"))
  if stage == "init" and symbol:find("-", 1, true) then
    opener, problem, stage = package.loadlib(path, "luaopen_" .. symbol:match("%-(.*)"))
  end
  return opener and inGame(opener), problem, stage
end

---@param name string
local function searchC(name)
  local fullPath, problem = search(name, templatesIn("cpath"), true)
  if not fullPath then
    return problem
  end
  return checked(name, fullPath, loadOpener(name, fullPath))
end

---Looks for a.b in the library of a.
---@param name string
local function searchCRoot(name)
  local root = name:match("^([^.]*)%.")
  if not root then
    return
  end
  local fullPath, missing = search(root, templatesIn("cpath"), true)
  if not fullPath then
    return missing
  end
  local opener, problem, stage = loadOpener(name, fullPath)
  if stage == "init" then
    return ("no module '%s' in file '%s'"):format(name, fullPath)
  end
  return checked(name, fullPath, opener, problem)
end

gamePackage.searchers = { searchPreload, searchLua, searchC, searchCRoot }
for i, searcher in ipairs(gamePackage.searchers) do
  gamePackage.searchers[i] = withoutHooks(searcher)
end

---@param name string
---@return string
local function suggest(name)
  local stem = name:find("[/\\]") and name or name:gsub("%.", "/")
  local near = name:find("%.lua$") and support.near(name)
    or support.near(stem .. ".lua")
    or support.near(stem .. "/init.lua")
  near = near and near:gsub("/init%.lua$", ""):gsub("%.lua$", "")
  near = near and (name:find("/") and near or near:gsub("/", "."))
  return near and near ~= name and (" did you mean '%s'?"):format(near) or ""
end

env.require = support.newRequire(gamePackage, loaded, withoutHooks(suggest))
env.debug.debug = inGame(debug.debug)
if support.isMain then
  support.takeGlobals(env, loaded, preload)
end

return function()
  local chunk, problem = compile(support.script, "t", env)
  return chunk or error(problem, 0)
end

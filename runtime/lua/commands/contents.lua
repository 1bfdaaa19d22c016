-- What goes into a packed game: the files of its folders, and the fonts that it takes from outside.

---@class (private) tela.Member
---@field name string From the game's folder.
---@field path string?
---@field size integer?
---@field bytes string? In place of a file's.

---@type tela.System, table<string, any>, string
local system, roots, output = ...

local MOST_FILES, MOST_BYTES, TRIAL_SECONDS = 100000, 0x7FFFFFFF, 20
local FONT_STARTS =
  { ["\0\1\0\0"] = true, OTTO = true, ["true"] = true, ttcf = true, wOFF = true, wOF2 = true }

---@type tela.Member[], string[]
local members, leftOut = {}, {}
local isTaken, totalSize, realOutput = {}, 0, system.real(output)

---@param name string
local function checkName(name)
  if not utf8.len(name) or name:find("[:\\]") then
    system.fail("rename '%s': a packed name is UTF-8, without ':' or '\\'", name)
  end
end

---@param name string
---@param path string
local function addFile(name, path)
  checkName(name)
  local _, size = system.status(path)
  if realOutput and system.real(path) == realOutput then
    -- An empty one is what mktemp leaves.
    return size == 0 or system.fail("the output '%s' is one of the game's own files", path)
  end
  table.insert(members, { name = name, path = path, size = size })
  isTaken[name], totalSize = true, totalSize + size
  if totalSize > MOST_BYTES or #members > MOST_FILES then
    system.fail("with '%s', the game is over 2 GB or 100,000 files", path)
  end
end

---A program and then a zip, or the start of one that a killed `tela pack` left.
---@param path string
---@param size integer
local function isPackedGame(path, size)
  local start = size > 22 and system.peek(path, 0) or ""
  return (start == "\x7FELF" or start:find("^#!"))
    and (system.peek(path, size - 22) == "PK\5\6" or path:find("%.part%d*$"))
end

---@param name string
---@param path string
---@param above table<string, true> The real paths of the folders that lead here.
---@return string?
local function whyLeftOut(name, path, above)
  local kind, size = system.status(path)
  if path:find("/%.[^/]*$") then
    return "a dot-file"
  elseif name == "spec" and kind == "folder" then
    return "specs"
  elseif name:find("_spec%.lua$") then
    return "a spec"
  elseif kind == "folder" then
    return above[system.real(path)] and "a link that loops"
  elseif kind == "broken link" or kind == "special" then
    return kind == "special" and "a device or a pipe" or "a broken link"
  end
  return isPackedGame(path, size) and "a packed game"
    or isTaken[name] and "the game's folder has one too"
    or nil
end

---@param folder string
---@param prefix string
---@param above table<string, true>
local function addFolder(folder, prefix, above)
  local entries, real = system.list(folder), system.real(folder)
  if not entries or not real then
    return system.fail("cannot read the folder '%s'", folder)
  end
  above[real] = true
  for _, entry in ipairs(entries) do
    local name, path = prefix .. entry, folder .. "/" .. entry
    local why = whyLeftOut(name, path, above)
    if why then
      table.insert(leftOut, ("%s (%s)"):format(path, why))
    elseif system.status(path) == "folder" then
      addFolder(path, name .. "/", above)
    else
      addFile(name, path)
    end
  end
  above[real] = nil
end

---The paths that the game reads as it starts, and those of fonts that its scripts spell out.
---@param read string[]
---@return string[]
local function pathsUsed(read)
  local paths, start = {}, roots.folder .. "/"
  for _, path in ipairs(read) do
    table.insert(paths, path:sub(1, #start) == start and path:sub(#start + 1) or path)
  end
  for _, member in ipairs(members) do
    local script = member.name:find("%.lua$") and system.read(member.path) or ""
    for _, path in script:gmatch("loadFont%s*%(%s*([\"'])([^\n]-)%1") do
      table.insert(paths, #path < 4096 and path or "")
    end
  end
  return paths
end

---@param paths string[]
local function addFonts(paths)
  local seen, assets = {}, roots.assets ~= "" and roots.assets .. "/"
  for _, used in ipairs(paths) do
    local path = system.normalise(used)
    local name = assets and path:sub(1, #assets) == assets and path:sub(#assets + 1) or path
    local found = not seen[path] and not isTaken[name] and system.find(roots.folder, path)
    seen[path] = true
    if found and FONT_STARTS[system.peek(found, 0)] then
      addFile(system.packedFont(path), found)
    elseif found then
      io.stderr:write(
        ("tela pack: warning: the game reads '%s', which is not packed\n"):format(path)
      )
    end
  end
end

checkName(roots.name)
addFolder(roots.folder, "", {})
if system.status(roots.assets) == "folder" then
  addFolder(roots.assets, "", {})
end

local scratch <close> = system.scratch()
local reportPath = scratch.path .. "/report"
local succeeded, _, errors =
  system.capture({ system.program, "pack-trial", roots.folder, reportPath }, TRIAL_SECONDS)
if not succeeded then
  io.stderr:write("tela pack: warning: the game did not get through its first second\n", errors)
end
---@type tela.Trial
local trial = system.status(reportPath) and load(system.read(reportPath), "=report", "t", {})()
  or { title = roots.name, read = {} }
addFonts(pathsUsed(trial.read))

-- Without an id, only its origin leads the packed game to the loose one's save.
if not trial.id then
  local origin = ("%016x"):format(roots.origin)
  table.insert(members, { name = system.originFile, path = "", size = #origin, bytes = origin })
end
return members, leftOut, trial

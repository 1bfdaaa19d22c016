-- The files that go into a pack. They keep their places relative to each other, so that every path
-- of a game, `../` too, leads where it did. files/roots.h says where tela's own additions lie.

---@class (private) tela.Member
---@field name string In the zip. A game's file gets it from `nameAll`.
---@field bytes string
---@field source string? Where it was read.
---@field place string? A game's file's absolute path, with no link followed.
---@field isAbsolute boolean? The game reads it by that path.
---@field text string? As UTF-8, unless it is binary.
---@field literals tela.Literal[]?
---@field strings string? All of a script's.
---@field isReadRaw boolean? The game may read its bytes, and not just load it.
---@field savedAs string? The path by which the game saves over it.
---@field isMedia boolean? A picture, a sound or a font.
---@field isGameData any The game may load it and use its strings, unlike notes or an editor's project.
---@field isOutside boolean? It is in no game's folder.

---The game that is packed, or one that it may launch.
---@class (private) tela.PackedGame
---@field roots table<string, any>
---@field isAbsolute boolean It is launched by an absolute path.
---@field files tela.Member[] Those of its folders, and those that it reads elsewhere.
---@field has table<tela.Member, true>

---@type tela.System, string
local system, output = ...
local ignore = system.chunk("commands/pack/ignore")(system)
local literals = system.chunk("commands/pack/literals")()

local MOST_FILES, MOST_BYTES = 100000, 0x7FFFFFFF

---@class (private) tela.Contents
---@field members tela.Member[]
---@field games tela.PackedGame[] The packed one first.
---@field leftOut { path: string, why: string }[]
---@field notes string[] For the summary.
---@field notices string[] The licences of what it carries.
local contents = { members = {}, games = {}, leftOut = {}, notes = {}, notices = {} }

local memberAt, gameAt, whyAt, isWalked = {}, {}, {}, {}
local totalSize, realOutput = 0, system.real(output)
---@type string
local top -- the lowest folder that holds every file and every `..`

---@param place string
---@param folder string
local function isUnder(place, folder)
  return (place .. "/"):sub(1, #folder + 1) == folder .. "/"
end

---Makes the pack's tree start at `folder` or above it.
---@param folder string
function contents.rise(folder)
  top = top or folder:gsub("/$", "")
  while not isUnder(folder, top) do
    top = assert(top:match("(.*)/"))
  end
end

---A bitmap font names its pages in any of three forms, which its own reader knows.
---@param member tela.Member
---@return tela.Literal[]?
local function pagesOf(member)
  local support = {
    run = function(name)
      return system.chunk(name)()
    end,
  }
  local isFont, pages = pcall(system.chunk("text/bmfont"), support, member.bytes, "")
  for i, page in ipairs(isFont and pages or {}) do
    pages[i] = { value = page, file = member, at = 0, call = "file" }
  end
  return isFont and pages or nil
end

---@param member tela.Member
local function readText(member)
  local text = system.decodeText(member.bytes)
  if text:find("^BMF") or text:sub(1, 4096):find("lineHeight=", 1, true) then
    member.literals = pagesOf(member)
  end
  if text:sub(1, 4096):find("\0") then
    return
  end
  member.text = text
  if member.source:find("%.lua$") then
    member.literals, member.strings = literals.ofScript(member, text)
  elseif not member.literals and not member.source:lower():find("%.md$") then
    member.literals = literals.ofData(member, text)
  end
end

---@param name string
---@param source string
---@return tela.Member
function contents.addFile(name, source)
  totalSize = totalSize + select(2, system.status(source))
  if totalSize > MOST_BYTES or #contents.members >= MOST_FILES then
    system.fail("with '%s', the game is over 2 GB or 100,000 files", source)
  end
  local member = { name = name, source = source, bytes = system.read(source) }
  table.insert(contents.members, member)
  readText(member)
  return member
end

---Adds something of tela's own.
---@param name string
---@param bytes string
function contents.addBytes(name, bytes)
  table.insert(contents.members, { name = name, bytes = bytes })
end

---Gives a game's file other bytes, which load as the old ones did.
---@param member tela.Member
---@param bytes string
function contents.replace(member, bytes)
  if member.isReadRaw then
    contents.addBytes(".tela/original/" .. member.name, member.bytes)
  end
  member.bytes = bytes
end

---@param path string
---@param why string
local function leaveOut(path, why)
  whyAt[system.absolute(path)] = why
  table.insert(contents.leftOut, { path = path, why = why })
end

---Why a file was left out, or a folder that holds it.
---@param path string
---@return string?
function contents.whyLeftOut(path)
  local place = system.absolute(path) ---@type string?
  while place and not whyAt[place] and not isWalked[place] do
    place = place:match("(.+)/")
  end
  return whyAt[place]
end

---@param path string
function contents.isWalked(path)
  return isWalked[system.absolute(path)]
end

---@param game tela.PackedGame
---@param source string
---@param isAbsolute boolean
---@return tela.Member?
function contents.addGameFile(game, source, isAbsolute)
  local place = system.absolute(source)
  local key = (isAbsolute and "=" or "") .. place
  local member = memberAt[key]
  if not member and realOutput and system.real(source) == realOutput then
    -- An empty one is what mktemp leaves.
    local _, size = system.status(source)
    return size > 0 and system.fail("the output '%s' is one of the game's own files", source) or nil
  elseif not member then
    member = contents.addFile("", source)
    member.place, member.isAbsolute, memberAt[key] = place, isAbsolute, member
    member.isOutside = not isWalked[place:match("(.*)/")]
    if not isAbsolute then
      contents.rise(place:match("(.*)/"))
    end
  end
  if not game.has[member] then
    game.has[member] = true
    table.insert(game.files, member)
  end
  return member
end

---@param path string
---@return boolean
function contents.isPacked(path)
  return memberAt[system.absolute(path)] ~= nil
end

---@class (private) tela.Walk
---@field game tela.PackedGame
---@field isAbsolute boolean
---@field above table<string, true> The real paths of the folders that lead here.
---@field accepts (fun(name: string, isFolder: boolean): any)? Which files, if not all.

---@param walk tela.Walk
---@param folder string
---@param prefix string
---@param rules tela.IgnoreRule[]
local function addFolder(walk, folder, prefix, rules)
  local entries, real = system.list(folder), system.real(folder)
  if not entries or not real then
    return system.fail("cannot read the folder '%s'", folder)
  elseif real == realOutput and #entries > 0 then
    return system.fail("the output '%s' is one of the game's own folders", output)
  end
  walk.above[real], rules = true, ignore.extend(rules, folder, prefix)
  if not walk.accepts then
    isWalked[system.absolute(folder)] = true
  end
  for _, entry in ipairs(entries) do
    local name, path = prefix .. entry, folder .. "/" .. entry
    local isFolder = system.status(path) == "folder"
    if not whyAt[system.absolute(path)] and (not walk.accepts or walk.accepts(name, isFolder)) then
      local why = ignore.why(rules, name, path)
        or isFolder and walk.above[system.real(path)] and "a link that loops"
      if why then
        leaveOut(path, why)
      elseif isFolder then
        addFolder(walk, path, name .. "/", rules)
      else
        contents.addGameFile(walk.game, path, walk.isAbsolute)
      end
    end
  end
  walk.above[real] = nil
end

---Adds the files of a folder whose paths there start with `start` and end with `ending`.
---@param game tela.PackedGame
---@param folder string
---@param isAbsolute boolean
---@param start string
---@param ending string
function contents.addMatching(game, folder, isAbsolute, start, ending)
  local function accepts(name, isFolder)
    return name:sub(1, #start) == start and (isFolder or name:sub(#name - #ending + 1) == ending)
  end
  addFolder({ game = game, isAbsolute = isAbsolute, above = {}, accepts = accepts }, folder, "", {})
end

---Why a file from elsewhere must stay out, if it must.
---@param path string
---@return string?
function contents.whyUnfit(path)
  return ignore.why({}, path:match("[^/]*$"), path)
end

---@param path string A folder with main.lua, or a script.
---@param isAbsolute boolean
---@return tela.PackedGame
function contents.addGame(path, isAbsolute)
  local roots = system.roots(path)
  local key = (isAbsolute and "=" or "") .. system.absolute(roots.script)
  if gameAt[key] then
    return gameAt[key]
  end
  local game = { roots = roots, isAbsolute = isAbsolute, files = {}, has = {} }
  gameAt[key] = game
  table.insert(contents.games, game)
  if not isAbsolute then
    contents.rise(system.absolute(roots.folder .. "/.."))
  end
  local walk = { game = game, isAbsolute = isAbsolute, above = {} }
  if roots.script:find("/main%.lua$") then
    addFolder(walk, roots.folder, "", {})
  end
  if system.status(roots.assets) == "folder" then
    addFolder(walk, roots.assets, "", ignore.extend({}, roots.folder, ""))
  end
  if whyAt[system.absolute(roots.script)] then
    system.fail("'%s' is left out (%s)", roots.script, whyAt[system.absolute(roots.script)])
  end
  contents.addGameFile(game, roots.script, isAbsolute)
  return game
end

---Gives the games' files their names in the zip, once there will be no more of them.
---@return string folder The packed game's, in the zip.
function contents.nameAll()
  for _, member in ipairs(contents.members) do
    if member.savedAs then
      member.name = ".tela/replaceable/" .. member.savedAs
    elseif member.place then
      member.name = member.isAbsolute
          and ".tela/absolute/" .. member.place:gsub("^(%a):", "%1"):gsub("^/+", "")
        or member.place:sub(#top + 2)
    end
    if not utf8.len(member.name) or member.name:find("[:\\]") then
      system.fail("rename '%s': a packed name is UTF-8, without ':' or '\\'", member.source)
    end
  end
  return system.absolute(contents.games[1].roots.folder):sub(#top + 2)
end

return contents

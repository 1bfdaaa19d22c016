-- Guesses from the strings in a game's files which others it may read after its trial run. A guess
-- too many only makes the pack larger, and one too few breaks the game.

---@type tela.System, tela.Contents, table
local system, contents, paths = ...
local literals = system.chunk("commands/pack/literals")()

local RAW_READERS = { readFile = true, open = true, lines = true, input = true }
-- What names a file in those of Tiled, LDtk, Aseprite, TexturePacker and BMFont.
local FILE_KEYS = {}
for key in ("externalRelPath bgRelPath file image relPath source template"):gmatch("%S+") do
  FILE_KEYS[key] = true
end
local PATTERN_TAKERS = { find = true, gmatch = true, gsub = true, match = true }
local LOADERS = { require = true, dofile = true, launch = true }

---@param literal tela.Literal
local function isRead(literal)
  local call = literal.call or ""
  return RAW_READERS[call] or LOADERS[call] or call:find("^load[%uf]")
end

---@param path string
local function climbs(path)
  return path:find("..", 1, true) and (system.normalise(path) .. "/"):find("^%.%./")
end

---The path from the game's folder to that of a literal's file: nothing, or one with its slash.
---@param game tela.PackedGame
---@param literal tela.Literal
---@return string
local function folderOf(game, literal)
  return paths.pathTo(game, literal.file.source, game.roots.folder):match(".*/") or ""
end

---@class (private) tela.PathSearch
---@field game tela.PackedGame
---@field launches boolean?
---@field all tela.Literal[] Those of all its files.
---@field names table<string, true> The last part of each of those.
---@field endings table<string, true> The extensions that its scripts may add to a name.
---@field above table<string, true> The real paths of the folders that addNamed is in.

---@param search tela.PathSearch
---@param path string
---@param literal tela.Literal
---@return any isFound
local function addEither(search, path, literal)
  local isModule = path:find("%.lua$") and literal.call ~= "launch" and isRead(literal)
  local child = search.launches and path:find("[^./]") and not isModule
  return child and paths.addGame(search.game, path) or paths.addFile(search.game, path, literal)
end

---@param game tela.PackedGame
---@param place string
local function holdsGame(game, place)
  local start = system.absolute(place):gsub("/?$", "/", 1)
  return (system.absolute(game.roots.folder) .. "/"):sub(1, #start) == start
end

---Adds the files in a folder whose names begin with `start`, and end as the literal does.
---@param game tela.PackedGame
---@param literal tela.Literal
---@param folder string A path and its slash.
---@param place string
---@param start string
local function addMatching(game, literal, folder, place, start)
  if not ("/" .. folder):find("/%.[^./]") then
    paths.climb(game, place, folder)
    local fromAnywhere = game.isAbsolute or paths.isAbsolute(folder)
    contents.addMatching(game, place:gsub("/$", ""), fromAnywhere, start, literal.suffix or "")
  end
end

---Takes from a folder only what other strings of the game name, since it may hold anything.
---@param search tela.PathSearch
---@param literal tela.Literal
---@param folder string A path and its slash.
---@param place string
---@return boolean isFound
local function addNamed(search, literal, folder, place)
  local isEntry, isFound, endings = {}, false, { [""] = true, [literal.suffix or ""] = true }
  for _, entry in ipairs(system.list(place) or {}) do
    isEntry[entry] = not entry:find("^%.")
  end
  for ending in pairs(search.endings) do
    endings[ending] = true
  end
  endings[".lua"] = literal.call == "require" or endings[".lua"]
  local names, isListed = {}, {}
  for _, other in ipairs(search.all) do
    for ending in pairs(endings) do
      local name = other.value:gsub("^/", ""):gsub("/$", "") .. ending
      if isEntry[name:match("^[^/]*")] and not isListed[name] then
        names[#names + 1], isListed[name] = name, true
      end
    end
    -- As in: ROOT .. "/levels/level" .. n
    local inner, start = (other.continues and other.prefix or ""):match("^/?(%w[^.]*/)(.*)")
    local innerPlace = inner and place:gsub("/?$", "/", 1) .. inner
    if
      inner
      and system.status(innerPlace) == "folder"
      and not holdsGame(search.game, innerPlace)
    then
      addMatching(search.game, other, folder .. inner, innerPlace, start)
      isFound = true
    end
  end
  table.sort(names)
  for _, name in ipairs(names) do
    local inner = place .. "/" .. name
    if addEither(search, folder .. name, literal) then
      isFound = true
    elseif system.status(inner) == "folder" and not search.above[system.real(inner)] then
      search.above[system.real(inner)] = true
      isFound = addNamed(search, literal, folder .. name .. "/", inner) or isFound
      search.above[system.real(inner)] = nil
    end
  end
  return isFound
end

---@param literal tela.Literal
---@param path string
local function warnOf(literal, path)
  system.warn("%s may read '%s', which is left out", literals.where(literal), path)
end

---@param literal tela.Literal
---@param folder string
---@param place string
local function warnOfLeftOut(literal, folder, place)
  local start = system.absolute(place) .. "/"
  -- A folder alone says too little, as does a word that may be a caption.
  local isTelling = literal.suffix ~= ""
    or (literal.prefix or ""):find(isRead(literal) and "[^/]$" or "/[^/]+$")
  for _, entry in ipairs(contents.leftOut) do
    local path = system.absolute(entry.path)
    local name = path:sub(1, #start) == start and folder .. path:sub(#start + 1)
    if name and isTelling and literals.couldBe(literal, name) then
      warnOf(literal, name)
    end
  end
end

---For a path that the game computes from the literal.
---@param search tela.PathSearch
---@param literal tela.Literal
---@param prefix string
---@return string|false unknown A folder that it reads from, by names that cannot be told.
local function addComputed(search, literal, prefix)
  local game, folder, start = search.game, prefix:gsub("\\", "/"):match("^(.*/)(.*)")
  folder = folder and system.normalise(folder):gsub("[^/]$", "%0/") or ""
  start = start or prefix
  local isUnknown = false
  for i, place in ipairs(paths.placesOf(game, folder)) do
    local isFolder = system.status(place) == "folder"
    local why = isFolder and contents.whyLeftOut(place)
    if why and isRead(literal) then
      local format = "%s reads from '%s', which is left out (%s)"
      system.fail(format, literals.where(literal), folder, why)
    elseif why then
      warnOf(literal, folder)
    elseif not isFolder then
      goto continue
    elseif contents.isWalked(place) then
      warnOfLeftOut(literal, folder, place)
    elseif
      start == "" and (holdsGame(game, place) or folder:find("^[./]*$"))
      or paths.isAbsolute(folder) and not isRead(literal)
    then
      isUnknown = not addNamed(search, literal, folder, place) and (i == 1 or isUnknown)
    else
      addMatching(game, literal, folder, place, start)
      warnOfLeftOut(literal, folder, place)
    end
    ::continue::
  end
  return isUnknown and isRead(literal) and folder:find("^%.%./") and folder or false
end

---For a string that names no file. It may be a folder, a stem such as "../maps/level", or a template
---such as "../maps/{name}.tmx".
---@param search tela.PathSearch
---@param literal tela.Literal
---@param path string
---@return string|false unknown As for addComputed.
local function addStartingWith(search, literal, path)
  if climbs(path) and literal.call ~= "require" then
    local place = paths.placesOf(search.game, system.normalise(path))[1]
    if system.status(place) ~= "folder" then
      return addComputed(search, literal, path:match("^[^%%?*${<]*"))
    end
  end
  return (climbs(path) or paths.isAbsolute(path)) and addComputed(search, literal, path .. "/")
end

---@param game tela.PackedGame
---@param literal tela.Literal
---@param candidates string[] Paths from the game's folder.
local function warnOfMentioned(game, literal, candidates)
  for _, candidate in ipairs(candidates) do
    for _, place in ipairs(paths.placesOf(game, system.normalise(candidate))) do
      if system.status(place) == "file" and not contents.isPacked(place) then
        return warnOf(literal, literal.value)
      end
    end
  end
end

---In a map, an atlas or a font, a path starts at the file's own folder. In a game's own data, it may
---start at the game's.
---@param search tela.PathSearch
---@param literal tela.Literal
local function followInData(search, literal)
  local game, file, path = search.game, literal.file, literal.value:gsub("\\", "/")
  local folder, isAbsolute = folderOf(game, literal), paths.isAbsolute(path)
  if file.source:find("%.ldtkl$") then -- LDtk's paths start at the project, a folder above
    folder = folder .. "../"
  end
  -- In notes, prose or a script for the shell, a bare path may name what is private.
  if literal.isBare and not (file.isGameData or file.isOutside) then
    return
  elseif literal.isAmongWords then
    return warnOfMentioned(game, literal, { folder .. path, path })
  end
  local mayBeRead = file.isOutside or file.isGameData and path:find("%.%a%w*$")
  if FILE_KEYS[literal.call] then
    paths.addFile(game, isAbsolute and path or folder .. path, literal)
    paths.addFile(game, path, literal, true)
    -- An atlas's picture may have been moved along with it.
    paths.addFile(game, folder .. path:match("[^/]*$"), literal, true)
  elseif not isAbsolute and (climbs(path) or mayBeRead) then
    local isGuess = not climbs(path) and not file.isGameData
    local fromFile = paths.addFile(game, folder .. path, literal, isGuess)
    local isFound = paths.addFile(game, path, literal, isGuess) or fromFile
    if not isFound and file.isGameData and not literal.isBare then
      addStartingWith(search, literal, path)
    end
  end
end

---@param search tela.PathSearch
---@param literal tela.Literal
---@return string|false? unknown As for addComputed.
local function followInScript(search, literal)
  local path, prefix = literal.value, literal.prefix
  if path == ".." and not PATTERN_TAKERS[literal.call] then
    addNamed(search, literal, "../", search.game.roots.folder .. "/../")
    return
  elseif literal.isWritten or not path:find("%w") and not path:find("^%.%.[/\\]") then
    return
  elseif literal.continues then -- as in: folder .. "/../art/a.png"
    path, prefix = path:gsub("^[/\\;]", ""), prefix and prefix:gsub("^[/\\;]", "")
    local folder = folderOf(search.game, literal) -- a module may know its own
    if folder ~= "" and not prefix then
      paths.addFile(search.game, folder .. path, literal, true)
    elseif folder ~= "" and prefix and prefix:find("%w/") then
      addComputed(search, literal, folder .. prefix)
    end
  end
  if path:find("%?.*%.lua") then -- package.path
    for start in path:gmatch("([^;?]*)%?[^;]*") do
      if climbs(start) then
        addComputed(search, literal, start)
      end
    end
    return
  elseif prefix then
    return addComputed(search, literal, prefix)
  end
  return not addEither(search, path, literal) and addStartingWith(search, literal, path)
end

---A file from outside may have a companion with another extension, as an atlas has its picture.
---@param search tela.PathSearch
---@param file tela.Member
local function addCompanions(search, file)
  local game = search.game
  local stem, own = paths.pathTo(game, file.source, game.roots.folder):match("^(.*)(%.%w+)$")
  local endings = { stem and own:lower() == ".json" and ".png" or nil }
  for ending in pairs(stem and search.endings or {}) do
    table.insert(endings, ending)
  end
  for _, ending in ipairs(endings) do
    paths.addFile(game, stem .. ending, nil, true)
  end
end

---Marks the files whose very bytes the game may read, and those that it saves over.
---@param game tela.PackedGame
---@param all tela.Literal[]
local function markUses(game, all)
  for _, literal in ipairs(all) do
    if literal.call == "saveAs" then
      local start = system.absolute(game.roots.folder) .. "/"
      for _, file in ipairs(game.files) do
        local name = file.place:sub(1, #start) == start and file.place:sub(#start + 1)
        if
          name
          and (
            name == system.normalise(literal.value)
            or literal.prefix ~= "" and literals.couldBe(literal, name)
          )
        then
          file.savedAs = name
        end
      end
    elseif RAW_READERS[literal.call] and not literal.isWritten then
      local name = "/" .. (literal.prefix or literal.value):gsub("^[./]*", "")
      for _, file in ipairs(game.files) do
        local _, last = file.place:find(name, 1, true)
        local ending = literal.suffix or ""
        if last and (literal.prefix or last == #file.place) then
          file.isReadRaw = file.isReadRaw or file.place:sub(#file.place - #ending + 1) == ending
        end
      end
    end
  end
end

---Warns of what is left out, if the game holds its name, or its extension, and could join that to a
---path. A name that a packed file has too says nothing.
---@param search tela.PathSearch
local function warnOfNamed(search)
  local game, spelt, joins = search.game, {}, false
  for _, literal in ipairs(search.all) do
    local value = literal.value
    if literal.file.strings and not literal.isWritten and not PATTERN_TAKERS[literal.call] then
      spelt[value:match("[^/\\]*$")] = literal
      joins = joins or literal.continues == true and value:find("^/") ~= nil
    end
  end
  for _, file in ipairs(game.files) do
    local text = file.isGameData and not file.strings and file.text or ""
    for at, name in text:gmatch("%f[%w_%-]()([%w_%-]+%.%a%w*)") do
      spelt[name] = spelt[name] or { file = file, at = at }
    end
  end
  for _, file in ipairs(game.files) do
    for name in paths.pathTo(game, file.source, game.roots.folder):gmatch("[^/]+") do
      spelt[name], spelt[name:match("%.%w+$") or ""] = nil, nil
    end
  end
  for _, entry in ipairs(contents.leftOut) do
    local name = entry.path:match("[^/]*$")
    local ending = spelt[name:match(".(%.%w+)$")]
    local literal = spelt[name] or ending and ending.continues and ending
    if literal and (joins or system.status(entry.path) == "file") then
      warnOf(literal, paths.pathTo(game, entry.path, game.roots.folder))
    end
  end
end

---@param game tela.PackedGame
---@return tela.PathSearch
local function startSearch(game)
  local search = { game = game, all = {}, names = {}, endings = {}, above = {} }
  for _, file in ipairs(game.files) do
    search.launches = search.launches or file.strings and file.text:find("%f[%w_]launch%f[^%w_]")
    for _, literal in ipairs(file.literals or {}) do
      table.insert(search.all, literal)
      search.names[literal.value:match("[^/\\]*$")] = true
      local ending = file.strings and (literal.suffix or literal.value):match("^%.%w+$")
      if ending then
        search.endings[ending] = true
      end
    end
  end
  for _, file in ipairs(game.files) do
    local name = file.source:match("[^/]*$")
    -- The frames of an atlas are named after the files that it was made from.
    file.isGameData = (search.names[name] or search.endings[name:match("%.%w+$")])
      and not (file.text or ""):find('"frames"', 1, true)
  end
  return search
end

---Follows every string in a game's files. What that adds may hold more.
---@param game tela.PackedGame
---@return string? problem If it reads files from outside that cannot be found.
return function(game)
  local search, seen, problem = startSearch(game), {}, nil
  local known = #game.files
  markUses(game, search.all)
  for _, file in ipairs(game.files) do
    if file.isOutside then
      addCompanions(search, file)
    end
  end
  for _, literal in ipairs(search.all) do
    local unknown
    if literal.file.strings then
      local key = ("%s\0%s\0%s\0%s\0%s"):format(
        literal.value,
        literal.call,
        literal.suffix,
        literal.isWritten,
        literal.continues and literal.file.source
      )
      unknown, seen[key] = not seen[key] and followInScript(search, literal), true
    elseif literal.value:find(".", 1, true) then
      followInData(search, literal)
    end
    if unknown then
      problem = (
        "%s computes a path in '%s', and tela cannot tell which files those are. Move or "
        .. "link them into the game's folder"
      ):format(literals.where(literal), unknown)
    end
  end
  if #game.files == known then -- or there will be another round
    warnOfNamed(search)
  end
  return problem
end

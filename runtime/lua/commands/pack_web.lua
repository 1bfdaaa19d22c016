-- A pack for the web: index.html, and beside it the player and the game's zip, cut into scripts.
-- share/web/loader.js says why they are scripts.

---@type tela.System, tela.Pack
local system, pack = ...

-- The progress bar moves a part at a time, and itch.io takes at most 1,000 files.
local LEAST_PART, USUAL_PARTS, MOST_PART = 192 * 1024, 32, 6 * 1024 * 1024

local zip, isZip = system.chunk("commands/zip")(system), pack.output:lower():find("%.zip$")
local entries, totalSize = {}, 0

---Writes or deflates a file at once, so that a large game is never held as base64.
---@param name string
---@param bytes string
local function add(name, bytes)
  if isZip then
    table.insert(entries, zip.entry(name, bytes))
  else
    system.write(pack.output .. "/" .. name, bytes)
    totalSize = totalSize + #bytes
  end
end

---@param stem string
---@param bytes string
---@return integer count
local function addParts(stem, bytes)
  local size, count = math.min(math.max(#bytes // USUAL_PARTS + 1, LEAST_PART), MOST_PART), 0
  for first = 1, #bytes, size do
    count = count + 1
    local part = system.base64(bytes:sub(first, first + size - 1))
    add(("%s-%d.js"):format(stem, count), ('telaPart("%s");\n'):format(part))
  end
  return count
end

---@param text string
local function checksum(text)
  return ("%08x"):format(select(2, system.deflate(text)))
end

---Only tela.loadImage and its like, saveAs and toDataURL reach what cli/small_web_player.c leaves
---out. A game may compute such a name, so any picture, sound or data of its own counts too.
local function needsDecoders()
  for _, member in ipairs(pack.members) do
    local isProse = member.name:lower():find("%.md$") or member.name:lower():find("%.txt$")
    if member.place and not member.strings and not isProse then
      return true
    end
    for _, name in ipairs({ "load%u", "saveAs", "toDataURL" }) do
      if member.source and member.bytes:find(name) then
        return true
      end
    end
  end
end

---@return table<string, integer> counts Of the parts, by their stem.
local function addFiles()
  local player = pack.player .. (needsDecoders() and "/tela" or "/tela-small")
  local script, wasm = system.read(player .. ".js"), system.read(player .. ".wasm.lzma")
  local page, game = system.read(system.ownFile("share/web/index.html")), pack.zip()
  local fields = {
    title = (pack.game.title or pack.name):gsub("[%c&<>\"']", function(character)
      return ("&#%d;"):format(character:byte())
    end),
    lzma = system.read(system.ownFile("share/web/lzma.js")),
    loader = system.read(system.ownFile("share/web/loader.js")),
  }
  if not isZip then
    system.makeFolder(pack.output)
  end
  add("tela.js", script .. "\ntelaPart();\n")
  add("NOTICES.txt", pack.notices)
  local counts = { tela = addParts("tela", wasm), game = addParts("game", game) }
  fields.pack = ('{ version: "%s", path: "/%s/game.zip", playerParts: %d, gameParts: %d }'):format(
    -- A zip ends with its files' checksums.
    checksum(script .. wasm .. game:sub(-(1 << 22))),
    -- The saves of a game that this one launches are named after its path.
    pack.game.id and checksum(pack.game.id) or ("%x"):format(pack.origin),
    counts.tela,
    counts.game
  )
  -- Last, so that a folder's page never asks for a file that is not there yet.
  add("index.html", (page:gsub("{{(%a+)}}", fields)))
  return counts
end

if isZip then
  addFiles()
  local archive = zip.join("", entries)
  system.write(pack.output, archive)
  return #archive, "Upload it to itch.io as an HTML game, or unzip it on any static host."
elseif system.status(pack.output .. "/main.lua") then
  system.refuse("the output '%s' holds a game; name a folder of its own", pack.output)
end
for stem, count in pairs(addFiles()) do -- an earlier pack may have had more parts
  repeat
    count = count + 1
  until not os.remove(("%s/%s-%d.js"):format(pack.output, stem, count))
end
return totalSize, "Open its index.html, or copy the folder to any static host."

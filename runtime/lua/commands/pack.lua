-- tela pack: gathers the game's files into a zip, which a target's chunk joins to its player.

---What a target's chunk, such as pack_linux.lua, gets after the system. It writes the output, and
---returns the size of what it wrote and a sentence that says what to do with it.
---@class (private) tela.Pack
---@field target "web"|"windows"|"portable"|nil
---@field output string As the user typed it. Only for the web can it be a folder.
---@field player string? The folder with the player's files; nil for a plain pack.
---@field zip fun(prefix: string?): string The game's zip, after `prefix`, such as an executable.
---@field notices string The licences of all that the pack carries. Except on the web, the zip has them.
---@field name string The game's folder's.
---@field origin integer A hash of that folder's place, which names the save of a game with no id.
---@field members tela.Member[] What the zip holds.
---@field game tela.Trial Its title, id and icon. The title is UTF-8, of any characters.

---@type tela.System, string[]
local system, words = ...

local USAGE = "usage: tela pack DIR -o F [--web | --windows | --portable] [--whole-fonts]"
local PLAYERS = { web = "web", windows = "windows", portable = "linux" }

collectgarbage("incremental", 120) -- a few copies of the whole game come and go

local game, output, target, wantsWholeFonts
while #words > 0 do
  local word = table.remove(words, 1)
  if word == "--help" then
    return print(USAGE)
  elseif PLAYERS[word:match("^%-%-(.*)")] then
    if target and word ~= "--" .. target then
      system.refuse("--%s and %s cannot go together: pack once for each", target, word)
    end
    target = word:sub(3)
  elseif word == "--whole-fonts" then
    wantsWholeFonts = true
  elseif word == "-o" and not output then
    output = table.remove(words, 1)
  elseif game or word:find("^%-") then
    system.refuse("unexpected '%s'; %s", word, USAGE)
  else
    game = word
  end
end
if not game or not output or output == "" then
  system.refuse("no %s given; %s", game and "output" or "game", USAGE)
end

local kind = system.status(output)
local unfit = kind == "special" and "a device or a pipe"
  or kind == "folder" and (target ~= "web" or output:lower():find("%.zip$")) and "a folder"
  or system.real(output) == system.program and "tela itself"
if unfit then
  system.refuse("the output '%s' is %s", output, unfit)
end

local isGame, roots = pcall(system.roots, system.absolute(game))
if not isGame then
  system.refuse("%s", roots)
elseif roots.archive ~= "" or not roots.script:find("/main%.lua$") then
  system.refuse("'%s' is not a folder with main.lua", game)
elseif roots.name:find("^%.") then
  system.refuse("rename '%s': a packed game's name cannot start with a dot", game)
end

---@return string?
local function findPlayer()
  local chosen = os.getenv("TELA_PLAYERS") or ""
  local players = chosen ~= "" and chosen or system.playersFolder()
  local folder = players .. "/" .. PLAYERS[target]
  if system.status(folder .. "/formats.txt") then
    return folder
  end
  system.fail(
    "--%s needs a player, and there is none in '%s'. tela's release archives have the players; "
      .. "in its source, `./dev players %s` builds this one",
    target,
    folder,
    PLAYERS[target]
  )
end

local player = target and findPlayer()
---@type tela.Contents, tela.Trial
local contents, trial = system.chunk("commands/pack/gather")(system, roots.folder, output)
system.chunk("commands/pack/convert")(system, contents, player)
system.chunk("commands/pack/fonts")(system, contents, trial, wantsWholeFonts)

-- A release archive's tela has its libraries built in, and their notices beside it.
local ownNotices = (player and player .. "/" or system.program:match(".*/")) .. "NOTICES.txt"
local own = system.read(system.status(ownNotices) and ownNotices or system.ownFile("LICENSE"))
local notices =
  table.concat({ own, table.unpack(contents.notices) }, "\n\n" .. ("-"):rep(72) .. "\n")
local noticesName = "NOTICES.txt"
for _, member in ipairs(contents.members) do
  noticesName = member.name == noticesName and ".tela/NOTICES.txt" or noticesName
end
if target ~= "web" then -- there they lie beside the page
  contents.addBytes(noticesName, notices)
end

local zip, entries = system.chunk("commands/zip")(system), {}
for i, member in ipairs(contents.members) do
  entries[i] = zip.entry(member.name, member.bytes)
end

---Plays the pack as the loose game was played, and refuses it unless it does the same.
local function checkPack()
  local scratch <close> = system.scratch()
  local path, play = scratch.path .. "/game.zip", system.chunk("commands/pack/trial")(system)
  system.write(path, zip.join("", entries))
  local function firstDifference(other)
    for frame = 1, math.max(#trial.hashes, #other.hashes) do
      if other.hashes[frame] ~= trial.hashes[frame] then
        return frame
      end
    end
  end
  local packed = play(path, roots.name, #trial.hashes)
  local frame = firstDifference(packed)
  if packed.isUnfinished then
    return
  elseif packed.problem then
    system.fail("the game runs loose, but packed it fails: %s", packed.problem)
  elseif frame and not firstDifference(play(roots.folder, roots.name, #trial.hashes)) then
    system.fail(
      "frame %d of the packed game differs from the loose game's. Does it draw a path, or what it "
        .. "finds on this machine?",
      frame
    )
  end
end
if not trial.problem then
  checkPack()
end

---@type tela.Pack
local pack = {
  target = target,
  output = output,
  player = player,
  notices = notices,
  name = roots.name,
  origin = roots.origin,
  members = contents.members,
  game = trial,
  zip = function(prefix)
    return zip.join(prefix or "", entries)
  end,
}
local wrapper = PLAYERS[target] or system.isWindows and "windows" or "linux"
local size, advice = system.chunk("commands/pack_" .. wrapper)(system, pack)

for _, member in ipairs(contents.members) do
  if member.source or member.name:find("^%.tela/fonts/.*%.") then
    local from = member.isOutside and "  (from outside the game's folder)" or ""
    print(("%10s  %s%s"):format(system.sizeInWords(#member.bytes), member.name, from))
  end
end
for _, entry in ipairs(contents.leftOut) do
  print(("left out: %s (%s)"):format(entry.path, entry.why))
end
for _, note in ipairs(contents.notes) do
  print(note)
end
print(("Wrote %s (%s). %s"):format(output, system.sizeInWords(size), advice))

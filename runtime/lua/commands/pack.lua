-- tela pack: gathers the game's files into a zip, which a target's chunk joins to its player.

---What a target's chunk, such as pack_linux.lua, gets after the system. It writes the output, and
---returns the size of what it wrote and a sentence that says what to do with it.
---@class (private) tela.Pack
---@field target "web"|"windows"|"portable"|nil
---@field output string As the user typed it. Only for the web can it be a folder.
---@field player string? The folder with the player's files; nil for a plain pack.
---@field zip fun(prefix: string?): string The game's zip, after `prefix`, such as an executable.
---@field notices string The licences of all that the pack carries. The zip holds them too.
---@field name string The game's folder's.
---@field game tela.Trial Its title, id, icon and window. The title is UTF-8, of any characters.

---@type tela.System, string[]
local system, words = ...

local USAGE = "usage: tela pack DIR -o F [--web | --windows | --portable]"
local PLAYERS = { web = "web", windows = "windows", portable = "linux" }

local game, output, target
while #words > 0 do
  local word = table.remove(words, 1)
  if word == "--help" then
    return print(USAGE)
  elseif PLAYERS[word:match("^%-%-(.*)")] then
    if target and word ~= "--" .. target then
      system.refuse("--%s and %s cannot go together: pack once for each", target, word)
    end
    target = word:sub(3)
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
  elseif target ~= "portable" then
    system.fail(
      "--%s needs a player, and there is none in '%s'. tela's release archives have the players; "
        .. "in its source, `./dev players %s` builds this one",
      target,
      folder,
      PLAYERS[target]
    )
  end
end

---@param size integer
---@return string
local function sizeInWords(size)
  if size < 1000 then
    return size .. (size == 1 and " byte" or " bytes")
  end
  return size < 1e6 and ("%.1f kB"):format(size / 1e3) or ("%.1f MB"):format(size / 1e6)
end

local player = target and findPlayer()
local members, leftOut, trial = system.chunk("commands/contents")(system, roots, output)
local zip = system.chunk("commands/zip")(system)

---@type tela.Pack
local pack = {
  target = target,
  output = output,
  player = player,
  notices = player and system.read(player .. "/NOTICES.txt") or "",
  name = roots.name,
  game = trial,
  zip = function(prefix)
    -- The top folder names the game's saves, whatever the file comes to be called.
    return zip(prefix or "", members, roots.name .. "/")
  end,
}
local size, advice = system.chunk("commands/pack_" .. (PLAYERS[target] or "linux"))(system, pack)

for _, member in ipairs(members) do
  print(("%10s  %s/%s"):format(sizeInWords(member.size), roots.name, member.name))
end
for _, line in ipairs(leftOut) do
  print("left out: " .. line)
end
print(("Wrote %s (%s). %s"):format(output, sizeInWords(size), advice))

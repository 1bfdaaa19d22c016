-- tela pack: a runtime, and after it a zip of the game.

---@type tela.System, string[]
local system, words = ...

local USAGE = "usage: tela pack DIR -o F [--portable]"

local game, output, isPortable
while #words > 0 do
  local word = table.remove(words, 1)
  if word == "--help" then
    return print(USAGE)
  elseif word == "--portable" then
    isPortable = true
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

local unfit = ({ folder = "a folder", special = "a device or a pipe" })[system.status(output)]
if unfit or system.real(output) == system.program then
  system.refuse("the output '%s' is %s", output, unfit or "tela itself")
end

local isGame, roots = pcall(system.roots, system.absolute(game))
if not isGame then
  system.refuse("%s", roots)
elseif roots.archive ~= "" or not roots.script:find("/main%.lua$") then
  system.refuse("'%s' is not a folder with main.lua", game)
elseif roots.name:find("^%.") then
  system.refuse("rename '%s': a packed game's name cannot start with a dot", game)
end

---Cuts off what is never loaded: the debugging information, which is most of the file.
---@param program string
---@return string
local function stripped(program)
  if not program:find("^\x7FELF\2") then -- only 64-bit ELF is known here
    return program
  end
  local segmentsAt, _, _, _, entrySize, count = string.unpack("=I8I8I4I2I2I2", program, 33)
  local size = 0
  for i = 0, count - 1 do
    local _, offset, _, _, length =
      string.unpack("=I8I8I8I8I8", program, segmentsAt + i * entrySize + 1)
    size = math.max(size, offset + length)
  end
  -- The header must no longer point to the sections.
  return program:sub(1, 40)
    .. ("\0"):rep(8)
    .. program:sub(49, 60)
    .. ("\0"):rep(4)
    .. program:sub(65, size)
end

---@return string
local function portableRuntime()
  local succeeded, runtime, messages =
    system.capture({ "sh", system.ownFile("share/portable.sh"), system.program }, 0)
  io.stderr:write(messages)
  return succeeded and runtime or error("cannot make the portable runtime", 0)
end

---@param size integer
---@return string
local function sizeInWords(size)
  if size < 1000 then
    return size .. (size == 1 and " byte" or " bytes")
  end
  return size < 1e6 and ("%.1f kB"):format(size / 1e3) or ("%.1f MB"):format(size / 1e6)
end

local members, leftOut = system.chunk("commands/contents")(system, roots, output)
local runtime = isPortable and portableRuntime() or stripped(system.read(system.program))
-- The top folder names the game's saves, whatever the file comes to be called.
local packed = system.chunk("commands/zip")(system)(runtime, members, roots.name)
system.write(output, packed, true)

for _, member in ipairs(members) do
  print(("%10s  %s/%s"):format(sizeInWords(member.size), roots.name, member.name))
end
for _, line in ipairs(leftOut) do
  print("left out: " .. line)
end
local needs = isPortable and "It carries its libraries and default fonts."
  or "It needs tela's libraries installed; --portable carries them."
print(("Wrote %s (%s). %s"):format(output, sizeInWords(#packed), needs))

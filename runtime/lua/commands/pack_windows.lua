-- A pack for Windows: the player, a new section of resources, and after them the game's zip. The
-- offsets are those of Microsoft's "PE Format", for a 64-bit executable.

---@type tela.System, tela.Pack
local system, pack = ...

local WINDOWED_SUBSYSTEM, READABLE_DATA = 2, 0x40000040
local SECTION_HEADER = "<c8I4I4I4I4xxxxxxxxxxxxI4"

if not pack.output:lower():find("%.exe$") then
  system.warn("Windows runs '%s' only once its name ends with .exe", pack.output)
end

local path = pack.player and pack.player .. "/player.exe" or system.program
local program = system.read(path)

---@param offset integer From 0.
---@param size integer
---@return integer
local function get(offset, size)
  return offset + size <= #program and string.unpack("<I" .. size, program, offset + 1) or 0
end

---@param offset integer
---@param bytes string
local function put(offset, bytes)
  program = program:sub(1, offset) .. bytes .. program:sub(offset + #bytes + 1)
end

local function roundUp(size, unit)
  return (size + unit - 1) // unit * unit
end

local header = get(0x3C, 4) + 4
local optional, sectionCount = header + 20, get(header + 2, 2)
local newSection = optional + get(header + 16, 2) + sectionCount * SECTION_HEADER:packsize()
if
  program:sub(header - 3, header) ~= "PE\0\0"
  or get(optional, 2) ~= 0x20B
  or newSection + SECTION_HEADER:packsize() > get(optional + 60, 4)
then
  system.fail("'%s' is not a player for Windows", path)
end

local memoryUnit, fileUnit = get(optional + 32, 4), get(optional + 36, 4)
local address, offset = get(optional + 56, 4), roundUp(#program, fileUnit)
local resources = system.chunk("commands/pack/resources")(system, pack.game, address)
local size = roundUp(#resources, fileUnit)

put(header + 2, string.pack("<I2", sectionCount + 1))
put(newSection, SECTION_HEADER:pack(".rsrc", #resources, address, size, offset, READABLE_DATA))
put(optional + 56, string.pack("<I4", roundUp(address + #resources, memoryUnit)))
put(optional + 64, string.pack("<I4I2", 0, WINDOWED_SUBSYSTEM)) -- no checksum, and no console
put(optional + 128, string.pack("<I4I4", address, #resources))

local packed = pack.zip(string.pack(("c%dc%d"):format(offset, size), program, resources))
system.write(pack.output, packed, true)
return #packed, "It runs on 64-bit Windows 10 or later."

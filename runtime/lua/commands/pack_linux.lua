-- A pack for Linux: an executable, and after it the game's zip.

---@type tela.System, tela.Pack
local system, pack = ...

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

local program = pack.player and system.read(pack.player .. "/player")
  or stripped(system.read(system.program))
local packed = pack.zip(program)
system.write(pack.output, packed, true)
return #packed,
  pack.target == "portable" and "It runs on any x86-64 Linux with glibc 2.17 or later."
    or "It runs where this tela does; --portable makes one for any Linux."

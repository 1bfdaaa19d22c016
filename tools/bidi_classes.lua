-- Prints runtime/text/bidi_classes.inc, given Unicode's DerivedBidiClass.txt. Debian has that in
-- unicode-data, under /usr/share/unicode/extracted.

-- In the order of the enum in bidi.c. A line never holds a tab or a break.
local CLASSES = "L R AL EN ES ET AN CS NSM WS ON LRI RLI FSI PDI BN LRE RLE LRO RLO PDF"
local ALIASES = {
  B = "WS",
  S = "WS",
  Left_To_Right = "L",
  Right_To_Left = "R",
  Arabic_Letter = "AL",
  European_Terminator = "ET",
}

local numbers, count = {}, 0
for name in CLASSES:gmatch("%S+") do
  numbers[name], count = count, count + 1
end

local path = assert(arg[1], "name DerivedBidiClass.txt")
local file <close> = assert(io.open(path))
print(("/* Made by tools/bidi_classes.lua from Unicode's %s. */"):format(file:read("l"):sub(3)))

-- The defaults, marked @missing, come before the lines that override them.
local classes = {}
for line in file:lines() do
  local first, last, name = line:gsub("^# @missing: ", ""):match("^(%x+)%.?%.?(%x*)%s*; ([%w_]+)")
  if first then
    for character = tonumber(first, 16), tonumber(last, 16) or tonumber(first, 16) do
      classes[character] = assert(numbers[ALIASES[name] or name], name)
    end
  end
end

local row = ""
for character = 0, 0x10ffff do
  if classes[character] ~= classes[character - 1] then
    local entry = ("0x%x,"):format(character << 5 | classes[character])
    if #row + #entry >= 100 then
      print(row)
      row = ""
    end
    row = row == "" and entry or row .. " " .. entry
  end
end
print(row)

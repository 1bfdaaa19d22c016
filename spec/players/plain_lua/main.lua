-- Prints what Lua's own libraries make of numbers, dates and files, which C runtimes differ on.
local function show(...)
  print(pcall(...))
end

local NUMBERS = { 0.1, 1e15, 1e16, 1e100, -1e-7, 2 ^ 63, 5e-324, 2.5, 0.125, 1e23, -0.0, 1 / 0 }
for _, number in ipairs(NUMBERS) do
  for format in ("%s %q %g %e %.0f %.2f %.30f %.17g %a %.2A %#g %+010.3G %.0e"):gmatch("%S+") do
    show(string.format, format, number)
  end
  print(number % 0.3, number % -7, number // 0.7, math.fmod(number, 3), number ^ 0.3, 1.1 ^ number)
end
local zero, huge = 0.0, math.huge
for _, nan in ipairs({ zero / zero, -(zero / zero), huge - huge, 1 % zero, math.sqrt(-1) }) do
  print(nan, ("%f %5.1f %g %G %a %q"):format(nan, nan, nan, nan, nan, nan))
end
print(("%d %x %5i %#o"):format(math.mininteger, -1, 1 << 40, 1 << 33))

for text in
  ([[
  2.2250738585072011e-308 9007199254740993.0 9007199254740993.00000000001 1e400 2.4703282292062328e-324
  0x1.fffffffffffff8p0 0x1.00000000000008000001p0 0x.8p-1073 1e inf nan .5 5. 0x 1d2 8.5e-323
]]):gmatch("%S+")
do
  print(text, ("%q"):format(tonumber(text)))
end
math.randomseed(7)
for _ = 1, 300 do
  local number = string.unpack("d", string.pack("j", math.random(0) & ~(1 << 52)))
  print(number, tonumber(("%.17g"):format(number)) == number, ("%.3f"):format(math.random() * 100))
end

for format in ("l L j T i n h !bl !bXl"):gmatch("%S+") do
  print(format, format:packsize())
end
print(string.unpack("l", string.pack("l", -1 << 40)))

for _, time in ipairs({ 0, -1e9 // 1, -3e9 // 1, 1104537600, 1230508800, 1700000000, 1 << 35 }) do
  show(os.date, "!%a %A %b %B|%c|%C %d %D %e %F %g %G %h %H %I %j %m %M%n%p %r %R", time)
  show(os.date, "!%S%t%T %u %U %V %w %W %x %X %y %Y %z %Z %% %Ey %Od 年", time)
  print(os.time(os.date("*t", time)))
end
print(os.time({ year = 1960, month = 14, day = 1 }) - os.time({ year = 3100, month = 1, day = 1 }))

local path, BYTES = os.tmpname(), "a\r\nb\n\26c\n"
local other = path .. " 二"
for _, name in ipairs({ path, other }) do
  assert(io.open(name, "w")):write(name == path and BYTES or "old"):close()
end
print(os.rename(path, other))
local file = assert(io.open(other, "a"))
print(file:seek(), file:write("d"):seek(), file:close())
file = assert(io.open(other, "r+"))
print(("%q"):format(file:read("a")), file:seek("set", 1 << 33), file:close())
file = assert(io.open(other, "w+"))
print(file:seek("end"), file:close(), os.remove(other))
print(select(3, io.open(other)), select(3, os.remove(other)), io.open("/dev/null"):read("a"))
file = assert(io.tmpfile())
print(file:write(BYTES):seek("set"), file:read("a") == BYTES)
io.write("no carriage return\n")

-- Makes sound files, and gets at the samples that a game puts out.
local assert = require("luassert")
local shell = require("spec.support.shell")

local listen = { RATE = 44100, FRAME = 735 }

-- Lua for games: flat(level, seconds), sine(hertz, level, seconds), and at(frame, action).
local PRELUDE = [[
local tela = require("tela")
local function flat(level, seconds)
  return tela.createSound(function() return level end, { duration = seconds })
end
local function sine(hertz, level, seconds)
  return tela.createSound(function(t) return level * math.sin(2 * math.pi * hertz * t) end,
    { duration = seconds })
end
local function at(frame, action) tela.setTimeout(action, frame * 1000 / 60 - 1) end
]]

local function split(bytes, first, format, scale)
  local left, right, size = {}, {}, string.packsize(format)
  for at = first, #bytes - size + 1, size do
    local l, r = string.unpack(format, bytes, at)
    left[#left + 1], right[#right + 1] = l / scale, r / scale
  end
  return left, right
end

function listen.sox(folder, arguments)
  local result = shell.run("sox -R -D " .. arguments, { cwd = folder.path })
  assert.equal(0, result.status, result.err)
end

function listen.run(folder, source, arguments, env)
  folder:write("main.lua", PRELUDE .. source)
  return shell.tela({ "main.lua", table.unpack(arguments) }, { cwd = folder.path, env = env })
end

-- The left and right samples that --wav saves.
function listen.wav(folder, source, frames)
  local result =
    listen.run(folder, source, { "--headless", "--frames", frames, "--wav", "out.wav" })
  assert.same({ 0, "" }, { result.status, result.err })
  return split(folder:read("out.wav"), 45, "<i2i2", 32768)
end

-- The environment in which SDL's disk driver is the device.
function listen.disk()
  return { SDL_VIDEODRIVER = "dummy", SDL_AUDIODRIVER = "disk", SDL_DISKAUDIOFILE = "device.raw" }
end

-- The left samples that reached that device, and the right ones.
function listen.heard(folder)
  return split(folder:read("device.raw"), 1, "ff", 1)
end

-- The samples that a device gets in real time, from the first one that is not silent.
-- It takes a buffer of 11.6 ms each `delay` ms.
function listen.device(folder, source, frames, delay)
  local env = listen.disk()
  env.SDL_DISKAUDIODELAY = delay and tostring(delay)
  env.SDL_AUDIO_DISK_TIMESCALE = delay and tostring(delay / 11.6) -- for sdl2-compat
  local result = listen.run(folder, source, { "--frames", frames }, env)
  assert.same({ 0, "" }, { result.status, result.err })
  local left, first = listen.heard(folder), 1
  while left[first] == 0 do
    first = first + 1
  end
  return table.move(left, first, #left, 1, {})
end

-- The amplitude of one frequency.
function listen.level(samples, hertz, first, count)
  local x, y = 0, 0
  for i = first, first + count - 1 do
    local angle = 2 * math.pi * hertz * i / listen.RATE
    x, y = x + samples[i] * math.cos(angle), y + samples[i] * math.sin(angle)
  end
  return 2 * math.sqrt(x * x + y * y) / count
end

-- The amplitude of a tone as strong as all that is left once `hertz`, if given, is taken out. That
-- is fitted by least squares.
function listen.residue(samples, hertz, first, count)
  local cc, ss, cs, xc, xs, xx = 0, 0, 0, 0, 0, 0
  for i = first, first + count - 1 do
    local angle = 2 * math.pi * (hertz or 0) * i / listen.RATE
    local c, s, x = math.cos(angle), math.sin(angle), samples[i]
    cc, ss, cs, xc, xs, xx = cc + c * c, ss + s * s, cs + c * s, xc + x * c, xs + x * s, xx + x * x
  end
  local fitted = hertz and (xc * xc * ss - 2 * xc * xs * cs + xs * xs * cc) / (cc * ss - cs * cs)
  return math.sqrt(2 * math.max(0, xx - (fitted or 0)) / count)
end

-- How far the samples stray from being one pure tone, of any level and phase. A click shows here.
function listen.roughness(samples, hertz, first, last)
  local worst, factor = 0, 2 * math.cos(2 * math.pi * hertz / listen.RATE)
  for i = first + 1, last - 1 do
    worst = math.max(worst, math.abs(samples[i - 1] + samples[i + 1] - factor * samples[i]))
  end
  return worst
end

function listen.range(samples, first, last)
  local least, most = math.huge, -math.huge
  for i = first, last do
    least, most = math.min(least, samples[i]), math.max(most, samples[i])
  end
  return least, most
end

return listen

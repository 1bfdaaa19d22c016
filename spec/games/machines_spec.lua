-- A recording must replay on any machine. This one can pose as others, and `./dev portability` adds
-- other builds. Real games with input find what random scenes and idle runs miss.
local shell = require("spec.support.shell")

local MACHINES = {
  { TELA_SIMD = "avx2" },
  { TELA_SIMD = "baseline", GLIBC_TUNABLES = "glibc.cpu.hwcaps=-FMA,-AVX2,-FMA4" },
  { LANG = "ja_JP.UTF-8", LC_ALL = false, LC_CTYPE = false },
}
for build in (os.getenv("TELA_OTHER_BUILDS") or ""):gmatch("%S+") do
  table.insert(MACHINES, { TELA_BUILD = shell.root .. "/" .. build })
end

-- The last bit of any result soon changes the picture.
local CHAOS = [[
local tela = require("tela")
local ctx = tela.createWindow({ width = 200, height = 60 }):getContext("2d")
local functions = {
  math.sin, math.cos, math.tan, math.asin, math.acos, math.atan, math.exp, math.log, math.log10,
  math.sinh, math.cosh, math.tanh, math.sqrt,
  function(x) return math.atan(x, x - 0.5) end,
  function(x) return math.log(x, 2) + math.log(x, 3) end,
  function(x) return math.pow(1 + x, 9 * x) end,
  function(x) return x ^ 1.7 end,
  function(x) return tela.DOMMatrix():rotate(x * 360).a end,
}
local x = 0.5
tela.addEventListener("pointermove", function(event) x = (x + event.x / 977) % 1 end)
local function frame()
  for _ = 1, 100 do
    for _, f in ipairs(functions) do x = (x + math.abs(f(x)) * 1024 + 0.1) % 1 end
  end
  ctx:reset()
  ctx.font = "16px sans-serif"
  ctx:fillText(("%.15f 直骨"):format(x), 2, 30)
  tela.requestAnimationFrame(frame)
end
frame()
]]

-- ---- Input, in the format that docs/replay.md describes ----

local KEY_DOWN, KEY_UP, POINTER_DOWN, POINTER_MOVE, POINTER_UP = 0, 1, 3, 4, 5
local KEYS = { [44] = " ", [79] = "ArrowRight", [80] = "ArrowLeft", [82] = "ArrowUp" }

local function varint(number)
  local rest = number >> 7
  return rest == 0 and string.char(number) or string.char(number & 127 | 128) .. varint(rest)
end

local function real(number)
  return varint((string.unpack(">i8", string.pack("<d", number))))
end

local function key(kind, position)
  return string.pack("Bs1", 5, string.pack("BxBxxs1", kind, position, KEYS[position]))
end

local function pointer(kind, x, y)
  return string.pack("Bs1", 5, string.char(kind, 0, 0, 0, 1) .. real(x) .. real(y) .. "\0\0")
end

-- It has no hashes, so it does not go stale when pixels change.
local function input(frames, isIdle)
  local records = { "tela recording 1\n\9\8", string.pack("<i8", 7) }
  for frame = 1, frames do
    local x, y = 150 + frame * 37 % 200, 200 + frame * 53 % 200
    local position = ({ 44, 79, 82, 44, 80 })[frame // 8 % 5 + 1]
    local events = {
      pointer(POINTER_DOWN, x, y),
      key(KEY_DOWN, position),
      pointer(POINTER_MOVE, x, y),
      [6] = pointer(POINTER_UP, x, y),
      [7] = key(KEY_UP, position),
    }
    table.insert(records, "\4\0" .. (not isIdle and events[frame % 8] or ""))
  end
  return table.concat(records)
end

local function hashes(env, ...)
  local program = (env.TELA_BUILD or shell.build) .. "/tela"
  local result = shell.run({ program, "--headless", "--hashes", "/dev/stdout", ... }, { env = env })
  assert.equal(0, result.status, result.err)
  return result.out
end

local function replaysEverywhere(game, frames, mustHeedInput)
  local folder <close> =
    shell.folder({ input = input(frames), idle = input(frames, true), ["main.lua"] = CHAOS })
  game = game or folder.path
  local run = folder:file("run")
  local recorded = hashes({}, game, "--replay", folder:file("input"), "--record", run)
  assert.equal(frames * 17, #recorded)
  if mustHeedInput then
    assert.not_equal(recorded, hashes({}, game, "--replay", folder:file("idle")))
  end
  for _, env in ipairs(MACHINES) do
    assert.equal(recorded, hashes(env, game, "--replay", run))
  end
end

describe("on every machine", function()
  it("a chaotic script that uses every maths function replays", function()
    replaysEverywhere(nil, 40, true)
  end)

  for game, frames in pairs({ swarm = 120, flappy = 200, raiden = 300 }) do
    it(game .. " replays a long run with input #soak", function()
      replaysEverywhere("scripts/" .. game, frames, true)
    end)
  end

  for game in shell.run("ls -d scripts/*").out:gmatch("[^\n]+") do
    it(game .. " replays its first frames", function()
      replaysEverywhere(game, 9)
    end)
  end

  it("an image at a fractional place leaves the pixels beside it alone", function()
    local source = [[
      local image, ctx = tela.createCanvas(9, 2):getContext("2d"), tela.createCanvas(12, 2):getContext("2d")
      for x = 0, 8 do
        image.fillStyle = x % 2 == 0 and "white" or "black"
        image:fillRect(x, 0, 1, 2)
      end
      ctx:drawImage(image.canvas, 0, 0, 1, 2, 2.4, 0, 1, 2)
      print(ctx:getImageData(3, 0, 9, 2):getBytes() == ("\0"):rep(72))
    ]]
    for _, width in ipairs({ "baseline", "avx2", "avx512" }) do
      assert.equal("true\n", shell.play(source, {}, { env = { TELA_SIMD = width } }).out)
    end
  end)
end)

-- The dog's ten actions, in the order of the sheet's rows. Cycles are functions of a turning angle;
-- the rest are posed picture by picture.
local fx = require("dog.effects")
local paint = require("lib.paint")

local sin, cos, pi = math.sin, math.cos, math.pi

---@class dog.Action
---@field count integer
---@field pose fun(picture: integer, a: number): dog.Pose `a` turns once in a loop, from 0.

---@param count integer
---@param pose fun(picture: integer, a: number): dog.Pose
---@return dog.Action
local function cycle(count, pose)
  return { count = count, pose = pose }
end

---@param poses dog.Pose[]
---@return dog.Action
local function sequence(poses)
  return cycle(#poses, function(picture)
    return poses[picture]
  end)
end

local idle = cycle(7, function(_, a)
  return {
    y = -134 + 4 * sin(a),
    stretch = 1 + 0.012 * sin(a),
    headY = 4 * sin(a - 0.9),
    nod = -0.03 + 0.025 * sin(a - 1.4),
    jaw = 0.3 + 0.05 * sin(a - 1),
    ear = 0.1 * sin(a - 2),
    tail = 0.32 * sin(a),
    scarf = 0.1 * sin(a - 2),
  }
end)

-- stylua: ignore
local jump = sequence({
  { y = -100, tilt = 0.12, squash = 0.08, stretch = 0.94, headY = 22, nod = -0.25, ear = 0.3,
    tail = 0.3, eyes = "fierce" },
  { x = -6, y = -186, tilt = -0.62, stretch = 1.1, headX = 14, headY = 14, nod = 0.3, ear = -0.8,
    tail = -0.7, jaw = 0.2, scarf = -0.4,
    paws = { { 112, -170, 0.5 }, { 140, -200, 0.3 }, { -118, -6, 0.7 }, { -80, -8, 0.7 } },
    behind = fx.all(fx.dust(-150, -60, 0.3), fx.dust(-20, 60, 0.2)) },
  { y = -218, tilt = -0.4, stretch = 1.1, headX = 26, headY = 38, nod = 0.25, ear = -1, tail = -0.4,
    jaw = 0.4, scarf = -0.5, reach = { { 74, 58, -0.3 }, { 84, 40, -0.5 }, { -104, 62, 1.8 }, { -96, 76, 1.7 } },
    behind = fx.all(fx.dust(-150, -60, 0.7), fx.dust(-20, 60, 0.6), fx.streaks("20,-130 70,-160 120,-140", -22, 80)) },
  { y = -226, tilt = -0.14, headX = 20, headY = 36, ear = -0.8, tail = -0.5, jaw = 0.45, tongue = 22,
    eyes = "happy", reach = { { 80, 58, -0.4 }, { 86, 44, -0.6 }, { -84, 74, 1.7 }, { -76, 84, 1.5 } } },
  { y = -230, tilt = 0.1, arch = 14, stretch = 0.95, headY = 16, nod = -0.15, ear = -0.1, tail = 0.1,
    jaw = 0.4, tongue = 22, lick = 0.6, eyes = "happy", scarf = 0.4,
    reach = { { 40, 76, 0.4 }, { 46, 70, 0.2 }, { -4, 80, 0.7 }, { 8, 80, 0.6 } } },
  { y = -184, tilt = 0.36, stretch = 1.05, nod = -0.3, ear = -0.2, tail = 0.4, jaw = 0.25, scarf = 0.7,
    reach = { { 52, 98, -0.3 }, { 62, 90, -0.4 }, { -40, 94, 0.9 }, { -24, 96, 0.8 } } },
  { y = -114, tilt = 0.08, squash = 0.1, headY = 16, nod = 0.08, ear = 0.55, tail = 0.45, eyes = "blink",
    scarf = -0.3, behind = fx.all(fx.dust(160, 60, 0.35), fx.dust(-150, -60, 0.35)) },
})

local fall = cycle(7, function(picture, a)
  local function flail(x, y, lag)
    return { x + 26 * cos(a + lag), y + 10 * sin(a + lag), 0.2 - 0.6 * cos(a + lag) }
  end
  local wind = {}
  for i, x in ipairs({ -236, -168, -96, 70, 150, 214, 268 }) do
    wind[i] = fx.streaks(("%d,%d"):format(x, -50 - (picture * 44 + i * 131) % 308), 0, -110)
  end
  return {
    x = 26,
    y = -186 + 5 * sin(a),
    tilt = -2.15 + 0.06 * sin(a + 1),
    arch = 26,
    stretch = 0.92,
    headX = 34,
    headY = 84,
    nod = 1.65 + 0.05 * sin(a),
    eyes = "wide",
    jaw = 0.75 + 0.1 * sin(2 * a),
    ear = 0.3 + 0.25 * sin(2 * a),
    farEar = 0.1 + 0.25 * cos(2 * a),
    tail = -2.55 + 0.2 * sin(2 * a + 1),
    shadow = 0.45,
    scarf = 0.5 + 0.3 * sin(3 * a),
    reach = { flail(-6, 112, 0), flail(24, 140, pi), flail(10, 116, 2), flail(22, 132, 2 + pi) },
    behind = fx.all(table.unpack(wind)),
    before = fx.sweat(-110, -250, 84 + 6 * picture, -3.05),
  }
end)

local run = cycle(9, function(picture, a)
  -- A paw sweeps back along the floor, then lifts, trails and reaches forward again.
  local function gallop(x, lag)
    local lift = math.max(0, 0.25 - sin(a + lag)) / 1.25
    local angle = math.min(1, 2 * lift + 0.1) * (0.55 - 1.15 * cos(a + lag))
    return { x + 84 * cos(a + lag), -6 - 74 * lift, angle }
  end
  local shift = picture * 5
  return {
    x = 6,
    y = -150 - 13 * cos(2 * a + 0.8) - 6 * cos(a),
    tilt = 0.13 * sin(a) + 0.02,
    stretch = 1.02 + 0.1 * cos(a + 0.3),
    arch = 6 - 18 * cos(a + 0.3),
    headX = 22,
    headY = 18 + 5 * sin(a - 1),
    nod = -0.09 * sin(a + 0.3),
    jaw = 0.38,
    tongue = 36,
    lick = 0.95 + 0.3 * sin(a - 1.5),
    ear = -0.75 + 0.3 * sin(a - 1.2),
    tail = -0.55 + 0.3 * sin(a - 1.6),
    scarf = 0.4 + 0.35 * sin(2 * a),
    paws = { gallop(74, 0), gallop(104, 0.7), gallop(-88, pi + 0.3), gallop(-62, pi + 1) },
    behind = fx.all(
      fx.dust(-120, -110, (picture + 1.5) % 9 / 9),
      fx.streaks(("%d,-348 %d,-384"):format(-70 - 2 * shift, -20 - 3 * shift), -90, 0)
    ),
  }
end)

local dizzy = cycle(11, function(_, a)
  return {
    x = 18 * sin(a),
    y = -124 + 5 * cos(2 * a),
    tilt = 0.07 * sin(a - 0.4),
    headX = 14 * sin(a - 0.8),
    headY = 12 + 8 * cos(a - 0.8),
    nod = 0.2 * sin(a - 1.2),
    eyes = "spiral",
    whirl = 2 * a,
    jaw = 0.25,
    tongue = 34,
    lick = -0.4 * sin(a - 2),
    ear = -0.9 + 0.3 * sin(a - 2),
    farEar = 0.9 + 0.3 * sin(a - 2),
    tail = -0.7 + 0.25 * sin(a - 1.5),
    scarf = -0.3,
    paws = {
      { 36, -16 * math.max(0, sin(a)) },
      { 128, -4 - 22 * math.max(0, -sin(a)) },
      { -120, 0 },
      { -34, -4 },
    },
    before = fx.stars(96 + 38 * sin(a - 0.9), -386, 2 * a / 3),
  }
end)

local sit = cycle(5, function(_, a)
  return {
    x = 0,
    y = -108 + 2 * sin(a),
    tilt = -0.9,
    stretch = 0.86 + 0.01 * sin(a),
    arch = 12,
    headX = 58,
    headY = 38 + 3 * sin(a - 1),
    nod = 0.8 + 0.02 * sin(a - 1),
    eyes = "happy",
    jaw = 0.36 + 0.06 * sin(a),
    tongue = 32 + 5 * sin(a - 0.6),
    ear = 0.08 * sin(a - 2),
    tail = 0.3 + 0.3 * sin(a),
    scarf = -0.3,
    paws = { { 72, 0 }, { 114, -4 }, { 8, 0, 0, -1.3 }, { 34, -5, 0, -1.3 } },
  }
end)

local roll = cycle(7, function(picture, a)
  local x, y = paint.turn(0, -46, a - 0.6)
  local hop = 26 * math.max(0, sin(a - 0.5)) -- Clears the floor as the head passes under.
  return {
    x = 14 + x,
    y = -148 + y - hop,
    tilt = a - 0.6,
    stretch = 1.3,
    arch = 80,
    headX = 22,
    headY = 132,
    nod = 1.35,
    eyes = "happy",
    jaw = 0.25,
    ear = -1.1,
    farEar = -1.5,
    tail = -3.45,
    tuck = 1,
    reach = { { -56, 140, 0.2 }, { -50, 130, 0.2 }, { 30, 122, 0 }, { 40, 150, -0.3 } },
    behind = fx.all(fx.whirl(14, -156 - hop, 178, a), fx.dust(-100, -120, (picture - 0.5) / 7)),
  }
end)

local BRACED = { { 60, 0 }, { 112, -4 }, { -128, 0 }, { -76, -4 } }

-- stylua: ignore
local bite = sequence({
  { x = -16, y = -120, tilt = 0.1, headY = 20, nod = -0.05, eyes = "fierce", fangs = true, jaw = 0.1,
    ear = -0.5, tail = 0.2, paws = BRACED },
  { x = -40, y = -122, tilt = -0.06, stretch = 0.9, arch = 12, headX = -14, nod = -0.25, eyes = "fierce",
    fangs = true, jaw = 0.5, ear = -0.3, tail = 0.4, paws = BRACED },
  { x = -4, y = -146, tilt = -0.16, stretch = 1.08, headX = 22, headY = 16, nod = -0.28, eyes = "fierce",
    fangs = true, jaw = 0.85, ear = -0.8, tail = -0.4, scarf = 0.3,
    paws = { { 110, -44, -0.4 }, { 150, -60, -0.5 }, { -128, 0, 0.2 }, { -76, -4 } } },
  { x = 16, y = -134, stretch = 1.14, headX = 30, headY = 26, nod = -0.46, eyes = "fierce", fangs = true,
    jaw = 1.15, tuck = 0.25, ear = -1, tail = -0.7, scarf = 0.6,
    paws = { { 122, -12, -0.3 }, { 160, -22, -0.4 }, { -128, -4, 0.5 }, { -76, -4, 0.3 } },
    behind = fx.all(fx.streaks("0,-300 -30,-262 30,-340", -100, 0), fx.dust(-160, -60, 0.25)) },
  { x = 16, y = -122, tilt = 0.1, stretch = 1.08, headX = 22, headY = 32, nod = 0.02, eyes = "wince",
    fangs = true, ear = 0.4, tail = 0.1, scarf = 0.7,
    paws = { { 108, 0 }, { 156, -4 }, { -128, -2, 0.3 }, { -76, -4 } },
    behind = fx.all(fx.impact(232, -112, 0.95), fx.dust(-160, -60, 0.55)) },
  { x = 12, y = -124, tilt = 0.06, headX = 16, headY = 24, nod = 0.14, eyes = "fierce", fangs = true,
    ear = 0.15, tail = 0.35, paws = { { 108, 0 }, { 156, -4 }, { -128, 0 }, { -76, -4 } },
    behind = fx.all(fx.sparks(214, -140, 66, 0.5), fx.dust(-160, -60, 0.85)) },
  { x = -2, y = -128, tilt = 0.04, headX = 6, headY = 14, eyes = "fierce", fangs = true, jaw = 0.06,
    ear = -0.25, tail = 0.1, paws = { { 80, -14, 0.3 }, { 130, -4 }, { -128, 0 }, { -76, -4 } } },
})

---Flat on its back, with the legs in the air.
---@param bounce number How far it is off the floor.
---@param kick number How far the legs swing.
---@param effect dog.Effect
---@return dog.Pose
local function floored(bounce, kick, effect)
  return {
    x = 72,
    y = -64 - bounce,
    tilt = -pi,
    squash = math.max(0, -bounce / 60),
    arch = -8,
    headX = 58,
    headY = 164 - bounce / 2,
    tuck = 1,
    scarf = 0.9,
    nod = pi - 0.75 - bounce / 150,
    eyes = "out",
    jaw = 0.35,
    tongue = 36,
    lick = 0.8,
    ear = 0.1 + kick / 80,
    farEar = 0.5 + kick / 60,
    tail = -2.15 - math.abs(kick) / 150,
    reach = {
      { -44 + kick / 2, 104, 0.7 },
      { -48 + kick / 3, 122, 0.9 },
      { -20 - kick, 112, 0.4 },
      { -kick / 2, 118, 0.6 },
    },
    before = effect,
  }
end

---@param age number
---@return dog.Effect
local function thud(age)
  return fx.all(fx.dust(-170, -50, age), fx.dust(190, 50, age))
end

-- stylua: ignore
local ko = sequence({
  { x = -10, tilt = -0.12, stretch = 0.9, nod = -0.3, eyes = "wide", jaw = 0.5, ear = 0.6, tail = 0.4,
    before = fx.impact(200, -210, 1.1) },
  { x = 0, y = -160, tilt = -0.65, headY = 16, headX = 14, nod = 0.1, eyes = "wince", jaw = 0.55, ear = 0.7,
    tail = -0.1, paws = { { 130, -130, -0.6 }, { 156, -170, -0.8 }, { -70, 0 }, { -24, -4 } },
    before = fx.sparks(130, -290, 90, -0.1) },
  { x = 36, y = -176, tilt = -1.4, headX = 40, headY = 50, nod = 0.6, eyes = "out", jaw = 0.5, ear = -0.2,
    tail = 0.3, reach = { { 10, 104, -0.3 }, { 30, 104, -0.5 }, { -40, 104, 0.6 }, { -14, 112, 0.4 } } },
  { x = 46, y = -176, tilt = -2.3, headX = 50, headY = 100, nod = 1.4, eyes = "out", jaw = 0.5, tongue = 24,
    ear = 0.4, tail = -2.2, reach = { { -26, 104, 0.2 }, { -10, 112, 0 }, { -50, 100, 0.8 }, { -24, 112, 0.6 } } },
  floored(-5, -20, thud(0.2)),
  floored(34, 26, thud(0.45)),
  floored(16, 10, thud(0.7)),
  floored(-3, -14, fx.all(thud(0.88), fx.stars(-80, -300, 0))),
  floored(0, 6, fx.stars(-80, -300, 0.5)),
  floored(0, 30, fx.stars(-80, -300, 1)),
  floored(0, -6, fx.stars(-80, -300, 1.5)),
  floored(0, 0, fx.stars(-80, -300, 2)),
})

-- stylua: ignore
local getHit = sequence({
  { x = -8, tilt = -0.08, stretch = 0.86, arch = 16, headX = -12, nod = -0.2, eyes = "wide", jaw = 0.55,
    ear = 0.6, tail = 0.5, before = fx.impact(196, -170, 1.3) },
  { x = -40, y = -160, tilt = -0.36, stretch = 0.86, arch = 24, headX = -8, nod = -0.15, eyes = "wince",
    jaw = 0.65, ear = 0.8, tail = 0.6, scarf = -0.5,
    paws = { { 84, -70, -0.7 }, { 120, -96, -0.9 }, { -76, -8, -0.4 }, { -30, -16, -0.4 } },
    behind = fx.impact(170, -180, 0.8), before = fx.sparks(160, -190, 100, -0.2) },
  { x = -38, y = -122, tilt = -0.1, stretch = 0.9, arch = 16, headY = 16, nod = 0.26, eyes = "wince",
    jaw = 0.2, ear = -1, tail = -0.2, paws = { { 44, 0, -0.2 }, { 92, -4, -0.2 }, { -126, 0 }, { -76, -4 } },
    behind = fx.dust(-170, -50, 0.35), before = fx.sweat(100, -280, 84, -0.6) },
  { x = -24, y = -128, stretch = 0.96, arch = 6, headY = 10, nod = 0.12, eyes = "wince", jaw = 0.08,
    ear = -0.7, tail = -0.6, paws = { { 44, 0 }, { 92, -4 }, { -116, 0 }, { -66, -4 } },
    behind = fx.dust(-170, -50, 0.75), before = fx.sweat(110, -280, 120, -0.5) },
})

return { idle, jump, fall, run, dizzy, sit, roll, bite, ko, getHit }

-- The dog's head in three-quarter view: ears, skull, jaws and its expressions.
local paint = require("lib.paint")
local palette = require("dog.palette")

local head = {}

local INK, CREAM, LINE = palette.ink, palette.cream, palette.line
local SKULL = paint.spline([[
  -14,-80! -16,-98! 6,-87! 10,-103! 30,-80! 62,-66 84,-36 90,-4 92,24 66,58 14,76 -36,74 -74,68!
  -66,57! -86,53 -103,42! -89,31! -102,22 -110,8! -89,0! -82,-38 -54,-70]])
local MASK = paint.spline([[
  -120,26! -84,22 -56,8 -28,16 4,14 22,-6 28,-40 35,-62! 42,-38 48,-8 70,4 110,-4! 110,100!
  -120,100!]])
local MUZZLE_EDGE = "68,2 94,0 118,8 126,28 114,47 88,52 60,53 30,49 8,34"
local MUZZLE = paint.spline(MUZZLE_EDGE .. " 30,16")
local NOSE = paint.spline("92,4 110,-3 129,3 128,17 115,27 99,19")
local LIP = "0,0 28,15 60,18 86,14 90,25"
local JAW = paint.spline(LIP .. " 68,39 34,42 4,39 -10,20")
local EAR = "-38,16 -42,-26 -28,-68 -6,-96 6,-95 28,-62 40,-20 38,16"
local EAR_HOLLOW = "-22,4! -25,-28 -15,-58 -1,-76! 14,-52 22,-22 20,4!"
local EAR_TUFT = "-24,14! -23,-32! -11,-24! -4,-50! 5,-28! 16,-38! 22,14!"

---@param ctx tela.Context
---@param place paint.Place
---@param flop number?
local function ear(ctx, place, flop)
  flop = flop or 0
  local function bent(points)
    return paint.spline(paint.bend(points, flop * 0.5, 90))
  end
  paint.at(ctx, place, function()
    ctx:rotate(flop * 0.5)
    paint.shape(ctx, bent(EAR), paint.vary(palette.fur, { depth = 9 }), function()
      paint.fill(ctx, bent("-50,-52! -20,-62! 0,-54! 18,-62! 50,-48! 0,-130!"), palette.saddle)
      paint.fill(ctx, bent(EAR_HOLLOW), palette.pink)
      paint.fill(ctx, bent(EAR_TUFT), CREAM)
    end)
  end)
end

---Ways to draw an eye that is not simply open. Positive x is towards the nose.
---@type table<string, string[]>
local EYE_LINES = {
  blink = { "-18,4 0,12 18,4" },
  happy = { "-18,8 -10,-6 0,-10 10,-6 18,8" },
  wince = { "-16,-15 16,3! -17,14" },
  out = { "-9,-18 9,18", "18,-9 -18,9" },
}

---@param ctx tela.Context
---@param pose dog.Pose
---@param side integer 1 for the near eye, -1 for the far one, which is mirrored.
local function eye(ctx, pose, side)
  local kind, white = pose.eyes, paint.vary(palette.fur, { fill = "#ffffff", line = 3.5 })
  white.depth, white.rim = 3, "#ffffff"
  if EYE_LINES[kind] then
    for _, line in ipairs(EYE_LINES[kind]) do
      paint.stroke(ctx, paint.curve(line), INK, 7.5)
    end
  elseif kind == "spiral" then
    local spiral = {}
    for i = 0, 16 do
      spiral[2 * i + 1], spiral[2 * i + 2] = paint.turn(i * 1.3, 0, i * 0.8 + pose.whirl)
    end
    paint.shape(ctx, paint.oval(0, 0, 23, 25), white, function()
      paint.stroke(ctx, paint.curve(spiral), INK, 4.5)
    end)
  elseif kind == "wide" then
    paint.shape(ctx, paint.oval(0, -2, 21, 27), white)
    paint.fill(ctx, paint.oval(3 * side, 5, 7, 8.5), INK)
  else
    local outline = kind == "fierce" and "-18,-16! 19,-1! 14,16 0,21 -16,12"
      or "-18,2 -13,-17 1,-23 15,-15 18,4 13,19 0,22 -13,18"
    paint.shape(ctx, paint.spline(outline), white, function()
      paint.fill(ctx, paint.oval(4 * side, 1, 15, 20), INK)
      paint.fill(ctx, paint.oval(4 * side, 9, 11, 10), palette.iris)
      paint.fill(ctx, paint.oval(5 * side, 1, 9, 12), INK)
      paint.fill(ctx, paint.oval(-1 * side, kind == "fierce" and 0 or -8, 6, 6.5), "#ffffff")
      paint.fill(ctx, paint.oval(11 * side, 9, 2.8), "#ffffff")
    end)
  end
  if kind == "fierce" then
    paint.stroke(ctx, paint.curve("-23,-22 0,-13 22,-2"), INK, 8)
  end
  local brow = ({ fierce = 0.5, wide = -0.5, wince = -0.45, spiral = -0.4 })[kind] or -0.15
  paint.fill(ctx, paint.oval(1, -37 + 14 * brow, 13, 7.5, brow), CREAM)
end

---@param ctx tela.Context
---@param x number
---@param y number
---@param length number Negative points upwards.
local function fang(ctx, x, y, length)
  local tooth = paint.spline({ x - 7, y, x - 7, y, x + 1, y + length, x + 7, y, x + 7, y })
  paint.shape(ctx, tooth, { fill = "#ffffff", ink = INK, line = 2 })
end

---Where the lower jaw is. It grows as it opens, so that a gape reads from afar.
---@param pose dog.Pose
---@return paint.Place
local function hinge(pose)
  return { x = 10, y = 34, angle = pose.jaw, scaleX = 1 + 0.12 * pose.jaw ^ 2, scaleY = 1 }
end

---The inside of the mouth, the lower jaw and the tongue.
---@param ctx tela.Context
---@param pose dog.Pose
local function lowerJaw(ctx, pose)
  local place = hinge(pose)
  paint.at(ctx, { x = place.x, y = place.y }, function()
    local tipX, tipY = paint.turn(80 * place.scaleX, 18, pose.jaw)
    local cheekX, cheekY = paint.turn(84, 12, pose.jaw / 2)
    local midX, midY = paint.turn(30, 20, pose.jaw)
    local gape = { 0, 0, 0, 0, 90, -10, 92, 10, cheekX, cheekY, tipX, tipY, tipX, tipY, midX, midY }
    paint.shape(ctx, paint.spline(gape), { fill = palette.throat, ink = INK, line = 3 })
  end)
  paint.at(ctx, place, function()
    if pose.jaw > 0.1 then
      paint.fill(ctx, paint.spline("16,12 34,2 58,3 76,16 50,26"), palette.tongue)
    end
    if pose.fangs then
      fang(ctx, 79, 15, -22)
      fang(ctx, 61, 18, -14)
    end
    paint.stroke(ctx, paint.curve(LIP), INK, 2 * LINE - 1)
    paint.fill(ctx, JAW, CREAM)
    paint.fill(ctx, paint.spline("90,24! 68,39 34,42 4,39 -6,28! 34,31 68,30"), palette.shade)
    if pose.tongue > 0 then
      paint.at(ctx, { x = 44, y = 14, angle = pose.lick - pose.jaw }, function()
        local length = pose.tongue
        local tongue = paint.tube({ { 0, 0, 11 }, { 4, length / 2, 16 }, { 0, length, 16 } })
        local look = { fill = palette.tongue, line = 4, depth = 6, rimWidth = 0 }
        paint.shape(ctx, tongue, paint.vary(palette.fur, look))
        paint.stroke(ctx, paint.curve({ 0, 2, 3, length / 2, 1, length }), "#c23a5e", 3)
      end)
    end
  end)
end

---@param ctx tela.Context
---@param pose dog.Pose
local function muzzle(ctx, pose)
  if pose.fangs then
    fang(ctx, 100, 51, 23)
    fang(ctx, 78, 54, 13)
    fang(ctx, 58, 54, 13)
  end
  paint.stroke(ctx, paint.curve(MUZZLE_EDGE), INK, 2 * LINE - 1)
  paint.fill(ctx, MUZZLE, CREAM)
  paint.fill(ctx, paint.spline("126,26! 114,47 88,52 56,53! 90,45 112,39"), palette.shade)
  local sad = pose.eyes == "wide" or pose.eyes == "wince" or pose.eyes == "out"
  paint.stroke(ctx, paint.curve(sad and "14,32 5,38 2,48" or "-2,39 4,31 14,28"), INK, 4.5)
  for _, spot in ipairs({ { 66, 28 }, { 79, 24 }, { 78, 36 } }) do
    paint.fill(ctx, paint.oval(spot[1], spot[2], 2.2), "#d9a582")
  end
  paint.stroke(ctx, paint.curve("115,26 114,38 109,50"), INK, 3.5)
  paint.shape(ctx, NOSE, { fill = "#4d2b3f", ink = INK, line = 2.5 })
  paint.fill(ctx, paint.oval(108, 4, 9, 3.6, -0.1), "#c9aec4")
end

---Draws the head about its own centre.
---@param ctx tela.Context
---@param pose dog.Pose
function head.draw(ctx, pose)
  ear(ctx, { x = 44, y = -58, angle = 0.3, scaleX = 0.8, scaleY = 0.92 }, pose.farEar or pose.ear)
  ear(ctx, { x = -44, y = -54, angle = -0.32 }, pose.ear)
  paint.at(ctx, hinge(pose), function()
    paint.stroke(ctx, JAW, INK, 2 * LINE)
  end)
  paint.shape(ctx, SKULL, palette.fur, function()
    paint.fill(ctx, MASK, CREAM)
    paint.fill(ctx, paint.oval(-40, 25, 17, 10), paint.alpha(palette.pink, 0.55))
  end)
  paint.at(ctx, { x = 65, y = -21, scaleX = -0.74, scaleY = 0.92 }, function()
    eye(ctx, pose, -1)
  end)
  paint.at(ctx, { x = -8, y = -15 }, function()
    eye(ctx, pose, 1)
  end)
  lowerJaw(ctx, pose)
  muzzle(ctx, pose)
end

return head

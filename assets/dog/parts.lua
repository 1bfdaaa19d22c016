-- The dog from the neck down: trunk, legs, tail and scarf.
local paint = require("lib.paint")
local palette = require("dog.palette")
local tela = require("tela")

local parts = {}

local TRUNK = [[
  -120,-6 -100,-48 -46,-55 14,-60 66,-80 110,-54 128,-14 134,16! 122,13! 120,44! 108,36! 96,64!
  86,58! 56,68 8,61! 12,56! -16,58! -12,52! -46,48 -98,44]]
local BIB = "84,-90! 72,-30 86,14 50,38 0,36 -50,30 -80,60! 0,120! 170,90! 170,-90!"
local SADDLE = [[
  -140,-30! -104,-30! -92,-37! -76,-26! -62,-35! -42,-20! -30,-32! -8,-20! 2,-34! 24,-26! 60,-60!
  50,-120! -40,-120! -140,-90!]]
local TAIL = [[
  16,16 -18,8 -44,-14 -58,-36! -48,-37! -62,-62 -60,-84! -51,-77! -46,-106 -24,-130 8,-140 34,-132!
  18,-122! 32,-108! 16,-104! 10,-82 16,-64! 6,-66! 8,-42 22,-16]]
local TAIL_TIP = "-80,-92! -42,-88! -34,-100! -22,-82! -12,-95! 2,-78! 60,-90! 50,-170! -70,-170!"
local SPOTS = paint.points("-52,84 -26,102 -2,92 14,118 32,96")
local PAW = paint.spline("-20,-6 -6,-17 16,-13 32,-2 34,12 22,18 -6,18 -20,11")
local SOCK = paint.spline("-24,-16! -16,-28! -8,-20! 1,-32! 9,-21! 20,-30! 23,-16! 23,24! -24,24!")

---@param ctx tela.Context
---@param flex fun(x: number, y: number): number, number Stretches and arches the spine.
function parts.trunk(ctx, flex)
  paint.shape(ctx, paint.spline(paint.warp(TRUNK, flex)), palette.fur, function()
    paint.fill(ctx, paint.spline(paint.warp(SADDLE, flex)), palette.saddle)
    paint.fill(ctx, paint.spline(paint.warp(BIB, flex)), palette.cream)
  end)
end

---@param ctx tela.Context
---@param swing number
function parts.tail(ctx, swing)
  ctx:rotate(swing * 0.6 - 0.3)
  paint.shape(ctx, paint.spline(paint.bend(TAIL, swing * 0.4, 130)), palette.fur, function()
    paint.fill(ctx, paint.spline(paint.bend(TAIL_TIP, swing * 0.4, 130)), palette.cream)
  end)
end

---@param ctx tela.Context
---@param joints number[][] From the top of the leg to the paw; each is { x, y, radius }.
---@param pawAngle number
---@param far boolean? Whether it is behind the trunk, in its shade.
function parts.leg(ctx, joints, pawAngle, far)
  local top, foot = joints[1], joints[#joints]
  local place = { x = foot[1], y = foot[2], angle = pawAngle }
  local leg = paint.tube(joints)
  leg:addPath(PAW, tela.DOMMatrix():translate(place.x, place.y):rotate(math.deg(pawAngle)))
  local function tone(color)
    return far and paint.mix(color, "#a8483e", 0.3) or color
  end

  -- Outline and shade fade out at the top, where the leg grows from the trunk.
  local down = math.atan(joints[2][2] - top[2], joints[2][1] - top[1])
  local function fading(color, alpha, length)
    local dx, dy = paint.turn(length, 0, down)
    local gradient = ctx:createLinearGradient(top[1], top[2], top[1] + dx, top[2] + dy)
    return paint.ramp(
      gradient,
      { paint.alpha(color, far and alpha or 0), paint.alpha(color, alpha) }
    )
  end
  paint.stroke(ctx, leg, fading(palette.ink, 1, 10), 2 * palette.line)
  local look = { fill = tone(palette.coat), shade = fading(palette.shadow, 0.27, 20), depth = 10 }
  paint.shape(ctx, leg, look, function()
    local above = joints[#joints - 1]
    local shin = math.atan(place.y - above[2], place.x - above[1]) - math.pi / 2
    paint.at(ctx, { x = place.x, y = place.y, angle = shin }, function()
      paint.fill(ctx, SOCK, tone(palette.cream))
    end)
    paint.at(ctx, place, function()
      paint.fill(ctx, PAW, tone(palette.cream))
    end)
  end)
  paint.at(ctx, place, function()
    paint.stroke(ctx, paint.curve("6,5 10,11 9,18"), palette.ink, 3.5)
    paint.stroke(ctx, paint.curve("19,2 23,9 22,17"), palette.ink, 3.5)
  end)
end

---Draws the scarf about the centre of the head, which hides its top.
---@param ctx tela.Context
---@param flutter number
function parts.scarf(ctx, flutter)
  for i, length in ipairs({ 0.85, 1 }) do
    paint.at(ctx, { x = -80, y = 66, angle = flutter + 0.75 - 0.6 * i, scale = length }, function()
      local tie = paint.bend("0,0! -22,-14 -48,-12 -68,2! -44,13 -20,11", flutter * 0.6, 60)
      paint.shape(ctx, paint.spline(tie), palette.cloth)
    end)
  end
  local cloth = paint.spline("-80,46! 0,40 60,50! 58,84 40,116 16,140! -22,118 -58,96 -82,76!")
  paint.shape(ctx, cloth, palette.cloth, function()
    for i = 1, #SPOTS, 2 do
      paint.fill(ctx, paint.oval(SPOTS[i], SPOTS[i + 1], 5), "#e4fff6")
    end
    paint.fill(ctx, paint.oval(-4, 48, 80, 39), palette.cloth.shade)
  end)
  paint.shape(ctx, paint.spline("-94,66 -84,55 -71,62 -72,78 -87,80"), palette.cloth)
end

return parts

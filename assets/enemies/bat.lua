-- A bat that beats its wings. The fingers trail the arm, and the body rises on the downstroke.
local paint = require("lib.paint")
local parts = require("enemies.parts")

local FUR, WEB, PALE = "#a262e8", "#f2599b", "#e3bcff"
local BODY = paint.spline([[
  -7,-33! -3,-44! 3,-35! 10,-41! 13,-31! 30,-22 38,-4! 46,6! 37,9! 41,18! 30,20! 24,38 0,48 -24,38
  -30,20! -41,18! -37,9! -46,6! -38,-4! -30,-22]])
local BIB = paint.spline(
  "-24,8 -10,-1 0,2 10,-1 24,8 22,24 13,32! 11,41! 5,37! 0,46! -5,37! -11,41! -13,32! -22,24"
)
local EAR = "-12,6! -13,-16 2,-42! 16,-18 13,6!"

---The wrist, and then the three fingertips, in each picture. The shoulder is at 0, 0.
local STROKE = {
  "30,-58 98,-70 96,-28 58,-4",
  "48,-40 116,-38 98,4 56,16",
  "54,-8 116,14 84,38 46,34",
  "40,14 78,68 46,64 22,46",
  "32,-14 76,34 50,48 26,40",
  "28,-44 90,-26 76,8 44,20",
}

---@param ctx tela.Context
---@param joints number[]
local function wing(ctx, joints)
  local wristX, wristY = joints[1], joints[2]
  local edge = { 0, 0, 0, 0, wristX, wristY, wristX, wristY }
  local fingers = {}
  local tips = { table.unpack(joints, 3) }
  tips[7], tips[8] = -4, 26
  for i = 1, 5, 2 do
    local x, y = tips[i], tips[i + 1]
    local bowX, bowY = paint.turn(0.52 * (x - wristX), 0.52 * (y - wristY), -0.22)
    fingers[#fingers + 1] =
      { { wristX, wristY, 4 }, { wristX + bowX, wristY + bowY, 3 }, { x, y, 1 } }
    if i == 1 then
      table.move({ wristX + 0.95 * bowX, wristY + 0.95 * bowY }, 1, 2, #edge + 1, edge)
    end
    local dipX = paint.lerp((x + tips[i + 2]) / 2, wristX, 0.2)
    local dipY = paint.lerp((y + tips[i + 3]) / 2, wristY, 0.2)
    table.move({ x, y, x, y, dipX, dipY }, 1, 6, #edge + 1, edge)
  end
  table.move({ -4, 26, -4, 26 }, 1, 4, #edge + 1, edge)

  local glow = ctx:createRadialGradient(wristX, wristY, 6, wristX, wristY, 72)
  local web = parts.skin(paint.ramp(glow, { "#b03296", WEB, "#ff9a9e" }), 5)
  paint.shape(ctx, paint.spline(edge), web, function()
    for _, finger in ipairs(fingers) do
      paint.fill(ctx, paint.tube(finger), "#5d2a96")
    end
  end)
  parts.tooth(ctx, wristX, wristY - 4, -11, -0.3)
  local arm =
    paint.tube({ { 0, 2, 7 }, { wristX * 0.62, wristY * 0.35, 4 }, { wristX, wristY, 4 } })
  arm:addPath(paint.tube(fingers[1]))
  paint.shape(ctx, arm, paint.vary(parts.skin(FUR, 2), { line = 2.5, rimWidth = 1.5 }))
end

---@param ctx tela.Context
---@param a number
local function face(ctx, a)
  parts.mirrored(ctx, function()
    local look = { fill = "#ffe74f", ink = parts.INK, line = 3, shade = "#ff9d2e", depth = 3 }
    paint.shape(ctx, paint.spline("5,-6! 29,-18! 29,-4 20,3 10,2"), look, function()
      paint.fill(ctx, paint.oval(16, -6, 3.5, 7), parts.INK)
    end)
  end)
  paint.fill(ctx, paint.spline("-5,4 0,2 5,4 0,9"), parts.INK)
  local gape = 25 + 3 * math.sin(a)
  local mouth =
    paint.spline({ -19, 10, -19, 10, 0, 14, 19, 10, 19, 10, 11, gape - 2, 0, gape, -11, gape - 2 })
  paint.shape(ctx, mouth, { fill = "#8a1646", ink = parts.INK, line = 2 })
  parts.tooth(ctx, -10, 13, 13)
  parts.tooth(ctx, 10, 13, 13)
end

---@param ctx tela.Context
---@param a number
return function(ctx, a)
  local joints = paint.points(STROKE[math.floor(a / math.pi * 3 + 1.5)])
  ctx:translate(0, 4 + 6 * math.cos(a - 0.5))
  parts.mirrored(ctx, function()
    paint.at(ctx, { x = 24, y = -2 }, function()
      wing(ctx, joints)
    end)
    paint.at(ctx, { x = 21, y = -23, angle = 0.38 + 0.14 * math.sin(a - 1) }, function()
      paint.shape(ctx, paint.spline(EAR), parts.skin(FUR, 4), function()
        paint.fill(ctx, paint.spline("-6,2! -6,-14 2,-29! 9,-15 7,2!"), "#ff9cc4")
      end)
    end)
    paint.at(ctx, { x = 13, y = 42, angle = 0.3 * math.sin(a - 2) }, function()
      paint.shape(
        ctx,
        paint.spline("-5,0 5,0 8,14! 2,10! -1,16! -3,10! -8,13!"),
        parts.skin(FUR, 3)
      )
    end)
  end)
  paint.shape(ctx, BODY, parts.skin(FUR), function()
    paint.fill(ctx, BIB, PALE)
  end)
  face(ctx, a)
end

-- A ghost that reaches out as it flies, with ripples running down its ragged sheet.
local paint = require("lib.paint")
local parts = require("enemies.parts")

local SHEET = [[
  -74,-14 -64,-52 -30,-70 6,-60 32,-34 58,-20 80,-22 98,-36! 92,-8 68,10! 82,16 98,14! 78,36 48,38!
  56,50 72,58! 42,64 16,54! 16,64 24,74! -8,66 -44,50 -66,22]]
local FOLDS = { "22,-6 44,6 68,10", "4,22 26,34 48,38", "-22,38 -4,48 16,54" }
local ARM = "10,-12 -10,-12 -26,-9 -36,1 -35,13 -26,6! -22,15 -14,7! 8,12"

---@param ctx tela.Context
---@param a number
local function face(ctx, a)
  for _, eye in ipairs({ { x = -56, y = -26, scaleX = -0.75 }, { x = -22, y = -26 } }) do
    paint.at(ctx, eye, function()
      paint.fill(ctx, paint.spline("-13,-5! 10,-17! 15,-2 10,12 -2,14 -11,7"), parts.INK)
      paint.fill(ctx, paint.oval(0, 2, 5.5, 6.5), "#4ff0ff")
      paint.fill(ctx, paint.oval(0, 1, 2.8), "#ffffff")
    end)
  end
  paint.fill(ctx, paint.oval(-3, -7, 8, 4.5), paint.alpha("#ff8ac0", 0.6))
  paint.at(ctx, { x = -40, y = -4, scaleY = 1 + 0.18 * math.sin(a - 1) }, function()
    local mouth = paint.spline("-18,-2! -10,3! -4,-1! 3,4! 10,-1! 16,3! 25,-3! 19,17 3,27 -12,18")
    paint.shape(ctx, mouth, { fill = parts.INK }, function()
      paint.fill(ctx, paint.oval(5, 25, 13, 10), "#ff6aa0")
    end)
  end)
end

---@param ctx tela.Context
---@param a number
return function(ctx, a)
  local function ripple(x, y)
    local loose = math.max(0, x + 0.4 * y + 10) / 110
    return x + 4 * loose * math.cos(a - x / 24), y + 12 * loose * math.sin(a - x / 26)
  end
  ctx:translate(2, -3 + 3 * math.sin(a))
  ctx:scale(0.98 - 0.02 * math.cos(a), 0.96 + 0.03 * math.cos(a))
  local cloth = ctx:createLinearGradient(-40, -30, 90, 40)
  local look = parts.skin(paint.ramp(cloth, { "#f6fbff", "#dcf1ff", "#7fd4f5" }), 12)
  look.shade, look.rim = paint.alpha("#5a5ae0", 0.3), "#ffffff"
  paint.at(ctx, { x = -66, y = 14, angle = 0.25 + 0.3 * math.sin(a + 1), scale = 0.92 }, function()
    paint.shape(ctx, paint.spline(ARM), paint.vary(look, { fill = "#c3d5f7", depth = 5 }))
  end)
  paint.shape(ctx, paint.spline(paint.warp(SHEET, ripple)), look, function()
    for _, fold in ipairs(FOLDS) do
      local p = paint.warp(fold, ripple)
      local crease = paint.tube({ { p[1], p[2], 0.5 }, { p[3], p[4], 3 }, { p[5], p[6], 5 } })
      paint.fill(ctx, crease, look.shade)
    end
  end)
  face(ctx, a)
  paint.at(ctx, { x = 8, y = 26, angle = -0.55 + 0.35 * math.sin(a - 1) }, function()
    -- The near arm fades into the sheet at its shoulder.
    local function fading(color)
      return paint.ramp(ctx:createLinearGradient(8, 0, -4, 0), { paint.alpha(color, 0), color })
    end
    paint.stroke(ctx, paint.spline(ARM), fading(parts.INK), 7)
    paint.fill(ctx, paint.spline(ARM), fading("#f6fbff"))
  end)
end

-- The bullet, the pick-ups and the lights.
local look = require("swarm.look")
local paint = require("lib.paint")

local items = {}

---@type swarm.Sprite
function items.bullet(ctx, a)
  paint.glow(ctx, 22, 0, 50, "#ffb02e", 1)
  local comet = paint.warp(
    "54,0 42,-24 14,-28 -34,-26! -16,-12! -70,0! -18,12! -40,26! 14,28 42,24",
    function(x, y)
      local loose = math.max(0, 14 - x) / 84
      return x, y + 13 * loose * math.sin(a + x / 22)
    end
  )
  for layer, color in ipairs({ "#ffc21f", "#fff48a", "#ffffff" }) do
    paint.at(ctx, { x = 7 * (layer - 1), scale = 1.2 - 0.2 * layer }, function()
      local ink = layer == 1 and "#4a1a08" or nil
      paint.shape(ctx, paint.spline(comet), { fill = color, ink = ink, line = 5 })
    end)
  end
end

---A six-sided crystal that turns by one face in a loop.
---@type swarm.Sprite
function items.gem(ctx, a)
  local outline = paint.spline("-22,-34! 22,-34! 41,-10! 0,41! -41,-10!")
  paint.shape(ctx, outline, { fill = "#22c8e8", ink = look.INK, line = 6.5 }, function()
    for face = -1, 3 do
      local from = math.max(0, math.min(math.pi, (face + a / (2 * math.pi)) * math.pi / 3))
      local to = math.max(0, math.min(math.pi, (face + 1 + a / (2 * math.pi)) * math.pi / 3))
      local left, right = -41 * math.cos(from), -41 * math.cos(to)
      local dark = (from + to) / (2 * math.pi)
      local crown = ("%f,-34! %f,-34! %f,-10! %f,-10!"):format(
        0.54 * left,
        0.54 * right,
        right,
        left
      )
      local point = ("0,41! %f,-10! %f,-10!"):format(left, right)
      paint.fill(ctx, paint.spline(crown), paint.mix("#ffffff", "#2ee0f5", dark))
      paint.fill(ctx, paint.spline(point), paint.mix("#40ffe0", "#1560d8", dark))
    end
  end)
  paint.fill(ctx, paint.star(-16, -20, 4, 28 * math.max(0, math.sin(a)), 5), "#ffffff")
end

---@type swarm.Sprite
function items.heart(ctx, a)
  local full = a == 0
  local heart = paint.spline("0,-20! 18,-37 38,-30 42,-6 26,19 0,41! -26,19 -42,-6 -38,-30 -18,-37")
  local skin = look.sized(24)(full and "#ff3d6a" or "#2e2544", 12)
  paint.shape(ctx, heart, skin, function()
    if not full then
      paint.stroke(ctx, heart, "#9a86bc", 9)
    else
      paint.stroke(ctx, paint.curve("-30,-11 -28,-22 -19,-25"), "#ffffff", 8)
    end
  end)
end

---@type swarm.Sprite
function items.glow(ctx)
  local colors = {}
  for i = 0, 16 do
    local t = i / 16
    colors[i + 1] = paint.alpha(paint.mix("#fff6d8", "#ff9a2e", t), (1 - t * t) ^ 4)
  end
  paint.fill(
    ctx,
    paint.oval(0, 0, 50),
    paint.ramp(ctx:createRadialGradient(0, 0, 0, 0, 0, 50), colors)
  )
end

---@type swarm.Sprite
function items.night(ctx)
  local light = ctx:createRadialGradient(0, 0, 0, 0, 0, 100)
  local colors = { "#ffc87840", "#ffb0600c", "#10103018", "#0a0c3058", "#0a0c3088", "#080a28b0" }
  paint.fill(ctx, paint.oval(0, 0, 110), paint.ramp(light, colors))
end

return items

-- What the four creatures share. They are shown at half size or less, so the lines are bold.
local paint = require("lib.paint")

local parts = { INK = "#1a0f2e" }

---@param fill tela.Style
---@param depth number?
---@return paint.Look
function parts.skin(fill, depth)
  return {
    fill = fill,
    ink = parts.INK,
    line = 4,
    shade = paint.alpha("#33208a", 0.32),
    depth = depth or 10,
    rim = paint.alpha("#fffbe0", 0.55),
    rimWidth = 3.5,
  }
end

---A pointed tooth that grows from x, y.
---@param ctx tela.Context
---@param x number
---@param y number
---@param length number Negative points upwards.
---@param lean number?
function parts.tooth(ctx, x, y, length, lean)
  local half = 2 + math.abs(length) / 6
  paint.at(ctx, { x = x, y = y, angle = lean, scaleX = half, scaleY = length }, function()
    ctx:beginPath()
    ctx:moveTo(-1, 0)
    ctx:quadraticCurveTo(-1, 0.5, 0, 1)
    ctx:quadraticCurveTo(1, 0.5, 1, 0)
  end)
  ctx.strokeStyle, ctx.lineWidth, ctx.lineJoin, ctx.fillStyle = parts.INK, 4, "round", "#fffdf0"
  ctx:stroke()
  ctx:fill()
end

---Draws something on the left and on the right. `side` is -1 or 1.
---@param ctx tela.Context
---@param draw fun(side: integer)
function parts.mirrored(ctx, draw)
  for side = -1, 1, 2 do
    paint.at(ctx, { scaleX = side }, function()
      draw(side)
    end)
  end
end

return parts

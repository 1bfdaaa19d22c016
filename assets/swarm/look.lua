-- The look of every small sprite: an outline one pixel wide, with bold light and shade.
local paint = require("lib.paint")

local look = { INK = "#120c20" }

---Makes looks for a sprite of this many pixels.
---@param size integer
---@return fun(fill: tela.Style, depth: number?): paint.Look
function look.sized(size)
  local pixel = 100 / size
  return function(fill, depth)
    return {
      fill = fill,
      ink = look.INK,
      line = 1.1 * pixel,
      shade = paint.alpha("#2a1470", 0.33),
      depth = depth or (2 * pixel),
      rim = paint.alpha("#ffffe0", 0.45),
      rimWidth = pixel,
    }
  end
end

---Where a walking foot is: it slides back along the ground, and lifts to come forward.
---@param a number
---@param stride number
---@param lift number
---@return number x, number y
function look.step(a, stride, lift)
  return stride * math.cos(a), lift * math.min(0, math.sin(a))
end

return look

-- A game in which the last bit of any maths function's result soon changes the picture.
-- luacheck: read globals math.log10 math.sinh math.cosh math.tanh math.pow
local tela = require("tela")
local ctx = tela.createWindow({ width = 200, height = 60 }):getContext("2d")
local functions = {
  math.sin,
  math.cos,
  math.tan,
  math.asin,
  math.acos,
  math.atan,
  math.exp,
  math.log,
  math.log10,
  math.sinh,
  math.cosh,
  math.tanh,
  math.sqrt,
  function(x)
    return math.atan(x, x - 0.5)
  end,
  function(x)
    return math.log(x, 2) + math.log(x, 3)
  end,
  function(x)
    return math.pow(1 + x, 9 * x)
  end,
  function(x)
    return x ^ 1.7
  end,
  function(x)
    return tela.DOMMatrix():rotate(x * 360).a
  end,
}
local x = 0.5
tela.addEventListener("pointermove", function(event)
  x = (x + event.x / 977) % 1
end)
local function frame()
  for _ = 1, 100 do
    for _, f in ipairs(functions) do
      x = (x + math.abs(f(x)) * 1024 + 0.1) % 1
    end
  end
  ctx:reset()
  ctx.font = "16px sans-serif"
  ctx:fillText(("%.15f 直骨"):format(x), 2, 30)
  tela.requestAnimationFrame(frame)
end
frame()

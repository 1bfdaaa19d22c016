-- The picture's one style: every subject has the same outline and shading.
local paint = require("lib.paint")
local tela = require("tela")

local pen = { INK = "#1f2148" }

---@param ctx tela.Context
---@param path tela.Path2D|string A path, or SVG path data.
---@param color tela.Style
---@param depth? number Of the shade.
---@param markings? fun()
function pen.shape(ctx, path, color, depth, markings)
  local look = {
    fill = color,
    ink = pen.INK,
    line = 1.5,
    shade = "rgba(45, 25, 110, 0.26)",
    depth = depth or 3,
    rim = "rgba(255, 255, 240, 0.3)",
    rimWidth = 1.8,
  }
  paint.shape(ctx, tela.Path2D(path), look, markings)
end

---An outlined line.
---@param ctx tela.Context
---@param data string SVG path data.
---@param color string
---@param width number
function pen.cord(ctx, data, color, width)
  paint.stroke(ctx, tela.Path2D(data), pen.INK, width + 3)
  paint.stroke(ctx, tela.Path2D(data), color, width)
end

---@param ctx tela.Context
---@param x number
---@param y number
---@param radius number
function pen.eye(ctx, x, y, radius)
  paint.shape(ctx, paint.oval(x, y, radius), { fill = "#ffffff", ink = pen.INK, line = 1 })
  paint.fill(ctx, paint.oval(x - radius * 0.15, y + radius * 0.1, radius * 0.62), pen.INK)
  paint.fill(ctx, paint.oval(x - radius * 0.35, y - radius * 0.2, radius * 0.24), "#ffffff")
end

---Draws a subject, which is drawn about the origin, at a place.
---@param ctx tela.Context
---@param subject fun(ctx: tela.Context)
---@param place paint.Place
function pen.put(ctx, subject, place)
  paint.at(ctx, place, function()
    subject(ctx)
  end)
end

return pen

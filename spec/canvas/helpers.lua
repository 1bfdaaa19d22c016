-- Shared by the specs of the canvas and the rasteriser.
local assert = require("luassert")
local picture = require("spec.support.picture")
local tela = require("tela")

local helpers = {
  CLEAR = { 0, 0, 0, 0 },
  BLACK = { 0, 0, 0, 255 },
  RED = { 255, 0, 0, 255 },
  LIME = { 0, 255, 0, 255 },
  BLUE = { 0, 0, 255, 255 },
}

-- stylua: ignore
helpers.OPERATIONS = {
  "source-over", "source-atop", "source-in", "source-out", "destination-over", "destination-atop",
  "destination-in", "destination-out", "xor", "lighter", "copy", "multiply", "screen", "overlay",
  "darken", "lighten", "color-dodge", "color-burn", "hard-light", "soft-light", "difference",
  "exclusion", "hue", "saturation", "color", "luminosity",
}

-- Fills a rectangle, by default the whole canvas.
function helpers.fill(ctx, style, x, y, width, height)
  ctx.fillStyle = style
  ctx:fillRect(x or 0, y or 0, width or ctx.canvas.width, height or ctx.canvas.height)
  return ctx
end

-- A canvas of square cells side by side, one for each colour.
function helpers.sheet(side, ...)
  local ctx = picture.context(side * select("#", ...), side)
  for i, color in ipairs({ ... }) do
    helpers.fill(ctx, color, (i - 1) * side, 0, side, side)
  end
  return ctx.canvas
end

-- Adds lines through x1, y1, x2, y2...
function helpers.polyline(path, points)
  path:moveTo(points[1], points[2])
  for i = 3, #points, 2 do
    path:lineTo(points[i], points[i + 1])
  end
end

-- Fails unless the covered area is within 1% of the expected one.
function helpers.expect_ink(expected, ctx)
  assert.near(expected, picture.ink(ctx), expected / 100)
end

function helpers.expect_alike(one, other, slack, note)
  local largest = picture.difference(one, other)
  assert.is_true(largest <= (slack or 0), ("%s: they differ by %g"):format(note or "", largest))
end

-- Runs one line of Lua with a fresh `ctx`, and fails unless its error holds the text.
function helpers.expect_error(text, source)
  local names = setmetatable({ tela = tela, ctx = picture.context() }, { __index = _G })
  local ok, message = pcall(assert(load(source, "@game.lua", "t", names)))
  assert.is_false(ok)
  assert.matches("^game.lua:1: ", message)
  assert.matches(text, message, 1, true)
end

return helpers

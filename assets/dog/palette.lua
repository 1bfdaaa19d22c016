-- The dog's colours, and the looks of its fur and its scarf.
local paint = require("lib.paint")

local palette = {
  ink = "#3b1c2c",
  coat = "#f59b38",
  saddle = "#dd7229",
  cream = "#fff3da",
  pink = "#f58b95",
  tongue = "#f2627c",
  throat = "#73203e",
  iris = "#a5541f",
  scarf = "#1fb0b5",
  gold = "#ffd93d",
  wind = "#8cc7ec",
  shadow = "#a23a52",
  line = 5,
}
palette.shade = paint.alpha(palette.shadow, 0.27)

---@type paint.Look
palette.fur = {
  fill = palette.coat,
  ink = palette.ink,
  line = palette.line,
  shade = palette.shade,
  depth = 15,
  rim = paint.alpha("#fff2b0", 0.6),
  rimWidth = 5,
}

palette.cloth = paint.vary(palette.fur, {
  fill = palette.scarf,
  shade = paint.alpha("#143a7a", 0.35),
  depth = 9,
  rim = paint.alpha("#d5fff0", 0.5),
  rimWidth = 3,
})

return palette

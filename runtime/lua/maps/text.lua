-- Tiled's text objects.

---@type table, tela.Support, tela.MapReader
local tela, _, reader = ...
local get = reader.get

---@class (private) tela.TextStyle
---@field font string
---@field size number
---@field color string
---@field width number
---@field height number
---@field box tela.Path2D Tiled cuts the text off at this.
---@field alignX number From 0 at the left to 1 at the right.
---@field alignY number
---@field wraps boolean
---@field kerning string
---@field rules number[] Underline and strikeout, as shares of the size below the baseline.
---@field text? string What `lines` was made of.
---@field lines? string[]

local ALIGNMENTS = { left = 0, justify = 0, top = 0, center = 0.5, right = 1, bottom = 1 }
local GENERIC_FAMILIES = { serif = true, ["sans-serif"] = true, monospace = true }

local text = {}

---@param source table
---@param width number
---@param height number
---@return tela.TextStyle
function text.style(source, width, height)
  local function has(key)
    return get(source, key, "boolean", false)
  end
  local size = get(source, "pixelsize", "count", 16)
  local family = get(source, "fontfamily", "string", "sans-serif"):gsub('[%c"\\]', "")
  local rules = { has("underline") and 0.1 or nil }
  rules[#rules + 1] = has("strikeout") and -0.3 or nil
  local box = tela.Path2D()
  box:rect(-width / 2, -height / 2, width, height)
  return {
    box = box,
    font = ("%s%s%dpx %s"):format(
      has("italic") and "italic " or "",
      has("bold") and "bold " or "",
      size,
      GENERIC_FAMILIES[family] and family or '"' .. family .. '", sans-serif'
    ),
    size = size,
    color = reader.cssColor(source, "color") or "black",
    width = width,
    height = height,
    alignX = reader.choice(source, "halign", ALIGNMENTS, "left"),
    alignY = reader.choice(source, "valign", ALIGNMENTS, "top"),
    wraps = has("wrap"),
    kerning = get(source, "kerning", "boolean", true) and "auto" or "none",
    rules = rules,
  }
end

---@param ctx tela.Context
---@param words string
---@param width number
---@return string[]
local function breakLines(ctx, words, width)
  local lines = {}
  for paragraph in (words .. "\n"):gmatch("(.-)\r?\n") do
    local line, used = {}, 0
    for word in paragraph:gmatch(" *[^ ]+") do
      local length = ctx:measureText(word).width
      if line[1] and used + length > width then
        lines[#lines + 1], word = table.concat(line), word:match("[^ ]+")
        line, used, length = {}, 0, ctx:measureText(word).width
      end
      line[#line + 1], used = word, used + length
    end
    lines[#lines + 1] = table.concat(line)
  end
  return lines
end

---Its box is centred on the origin. This changes the context's state.
---@param ctx tela.Context
---@param words string
---@param style tela.TextStyle
function text.draw(ctx, words, style)
  ctx.font, ctx.fontKerning, ctx.fillStyle = style.font, style.kerning, style.color
  ctx:clip(style.box)
  ctx.textAlign, ctx.textBaseline = "left", "alphabetic"
  if style.text ~= words then
    style.text, style.lines =
      words, breakLines(ctx, words, style.wraps and style.width or math.huge)
  end
  local metrics = ctx:measureText("")
  local ascent = metrics.fontBoundingBoxAscent
  local pitch = ascent + metrics.fontBoundingBoxDescent
  local top = (style.height - #style.lines * pitch) * style.alignY - style.height / 2
  for i, line in ipairs(style.lines) do
    local width = ctx:measureText(line).width
    local x, y =
      (style.width - width) * style.alignX - style.width / 2, top + (i - 1) * pitch + ascent
    ctx:fillText(line, x, y)
    for _, depth in ipairs(style.rules) do
      ctx:fillRect(x, y + depth * style.size, width, math.max(style.size / 16, 1))
    end
  end
end

return text

-- Lays out <text> as runs, each with one style and one starting point.

---@class (private) tela.Svg
local svg = ...

local GENERIC = svg.set("serif sans-serif monospace cursive fantasy system-ui")
local SPANS = svg.set("tspan a textPath")
local POSITIONS = { "x", "y", "dx", "dy" }
-- Any other value of these is refused.
local PLAIN = {
  { "direction", svg.set("ltr") },
  { "text-decoration", svg.set("none") },
  { "text-shadow", svg.set("none") },
  { "text-transform", svg.set("none") },
  { "writing-mode", svg.set("lr lr-tb rl rl-tb horizontal-tb") },
}

---@param style tela.SvgStyle
---@return string
local function cssFont(style)
  local families = {}
  for family in style["font-family"]:sub(1, 200):gmatch("[^,]+") do
    family = svg.trim((family:gsub("[\"'\\%c]", "")))
    family = family:lower() == "sans" and "DejaVu Sans" or family -- fontconfig's name, in old files
    families[#families + 1] = GENERIC[family:lower()] and family or ('"%s"'):format(family)
  end
  families[#families + 1] = "serif"
  local font =
    { style["font-style"], style["font-variant"], style["font-weight"], style["font-stretch"] }
  return ("%s %s %s"):format(
    table.concat(font, " "),
    svg.cssPixels(style["font-size"]),
    table.concat(families, ",")
  )
end

---@param ctx any
---@param node tela.SvgNode
function svg.setFont(ctx, node)
  local style = node.style
  ctx.font = cssFont(style)
  ctx.letterSpacing = svg.cssPixels(svg.pixels(style["letter-spacing"], 0, style["font-size"]))
  ctx.wordSpacing = svg.cssPixels(svg.pixels(style["word-spacing"], 0, style["font-size"]))
end

---@param element tela.SvgElement
---@return boolean
local function keepsSpaces(element)
  local space = element.attributes["xml:space"]
  return space == "preserve" or not space and element.parent ~= nil and keepsSpaces(element.parent)
end

---@param element tela.SvgElement
---@param style tela.SvgStyle
local function refuseOddText(element, style)
  local attributes = element.attributes
  if element.name == "textPath" then
    svg.refuse("<textPath>")
  elseif svg.hasOwnFonts then
    svg.refuse("embedded fonts (@font-face)")
  elseif attributes.textLength or (attributes.rotate or ""):find("[1-9]") then
    svg.refuse(attributes.textLength and "textLength" or "rotated letters")
  end
  for _, row in ipairs(PLAIN) do
    if not row[2][style[row[1]]] then
      svg.refuse(("%s: %.40s"):format(row[1], style[row[1]]))
    end
  end
end

---@param style tela.SvgStyle
---@return number # How far its baseline-shift raises it.
local function shiftOf(style)
  local shift, size = style["baseline-shift"], style["font-size"]
  local length = shift == "super" and 0.555 * size or shift == "sub" and -0.555 * size
  return svg.pixels(length or svg.parseLength(shift) or 0, size, size)
end

---Appends each character, with its style and any position that an attribute gives it.
---@param characters table[]
---@param element tela.SvgElement
---@param style tela.SvgStyle
---@param viewport tela.SvgViewport
local function collect(characters, element, style, viewport)
  refuseOddText(element, style)
  local first, keeps = #characters + 1, keepsSpaces(element) or style["white-space"]:find("^pre")
  for _, child in ipairs(element) do
    if type(child) == "string" then
      svg.spend(svg.ELEMENT_WORK * #child)
      for text in child:gsub("[\t\r\n]", " "):gmatch(utf8.charpattern) do
        local last = characters[#characters]
        if text ~= " " or keeps or last and last.text ~= " " then
          characters[#characters + 1] =
            { text = text, style = style, isLoose = text == " " and not keeps }
        end
      end
    elseif child.children and SPANS[child.name] then
      local inner = svg.computeStyle(child, style)
      inner.shift = (style.shift or 0) + shiftOf(inner)
      if inner.display ~= "none" then
        collect(characters, child, inner, viewport)
      end
    end
  end
  for _, name in ipairs(POSITIONS) do
    for i, length in ipairs(svg.parseLengths(element.attributes[name]) or {}) do
      local character = characters[first + i - 1] or {}
      character[name] = character[name] or svg.resolve(length, name, style, viewport)
    end
  end
end

---@type any A context that measures text.
local ruler

---@param style tela.SvgStyle
---@param metrics tela.TextMetrics
---@return number # How far below the given y the alphabetic baseline lies.
local function baselineOffset(style, metrics)
  local ascent, descent = metrics.fontBoundingBoxAscent, metrics.fontBoundingBoxDescent
  local name = style["alignment-baseline"]
  name = (name == "auto" or name == "baseline") and style["dominant-baseline"] or name
  return name == "central" and (ascent - descent) / 2
    or name == "middle" and ruler:measureText("x").actualBoundingBoxAscent / 2
    or name == "hanging" and ascent * 0.8
    or name == "mathematical" and ascent / 2
    or name:find("before%-edge") and ascent
    or (name:find("after%-edge") or name == "ideographic") and -descent
    or 0
end

---@param element tela.SvgElement
---@param style tela.SvgStyle
---@param viewport tela.SvgViewport
---@return tela.SvgNode[] runs
function svg.layOutText(element, style, viewport)
  local characters = {}
  collect(characters, element, style, viewport)
  if characters[1] and characters[#characters].isLoose then
    characters[#characters] = nil
  end
  ruler = ruler or svg.createCanvas(1, 1):getContext("2d")
  local runs, x, y, chunk = {}, 0, 0, {}
  local i = 1
  while characters[i] do
    local first, texts = characters[i], {}
    repeat
      texts[#texts + 1], i = characters[i].text, i + 1
      local c = characters[i]
    until not c or c.style ~= first.style or c.x or c.y or c.dx or c.dy
    x, y = (first.x or x) + (first.dx or 0), (first.y or y) + (first.dy or 0)
    -- text-anchor moves each chunk, which starts at a character that has an x or a y.
    if first.x or first.y or not chunk.start then
      chunk = { start = x, anchor = first.style["text-anchor"] }
    end
    local run =
      { text = table.concat(texts), style = first.style, viewport = viewport, chunk = chunk }
    svg.setFont(ruler, run)
    run.metrics, run.x = ruler:measureText(run.text), x
    run.y = y + baselineOffset(run.style, run.metrics) - (run.style.shift or 0)
    x = x + run.metrics.width
    runs[#runs + 1], chunk.width = run, x - chunk.start
  end
  local whole
  for _, run in ipairs(runs) do
    local m, anchor = run.metrics, run.chunk.anchor
    run.x = run.x - run.chunk.width * (anchor == "middle" and 0.5 or anchor == "end" and 1 or 0)
    local box =
      { run.x, run.y - m.fontBoundingBoxAscent, run.x + m.width, run.y + m.fontBoundingBoxDescent }
    run.ink, whole = svg.grow(box, run.style["font-size"]), svg.union(whole, box)
  end
  for _, run in ipairs(runs) do
    run.box = whole -- one gradient spans all of the text
  end
  return runs
end

-- The CSS properties that change a picture: how each is parsed, and which are inherited.

---@class (private) tela.Svg
local svg = ...

---A parser gives nil for a value that is not valid, which CSS then ignores.
---@alias tela.SvgParser fun(text: string, name: string): any

---@param words string
---@return tela.SvgParser
local function oneOf(words)
  local set = svg.set(words)
  return function(text)
    return set[text:lower()] and text:lower() or nil
  end
end

---@param text string
---@return string
local function anything(text)
  return text
end

---@param text string
---@return string
local function lowered(text)
  return text:lower()
end

---@param text string
---@return tela.SvgLength?
local function size(text)
  local length = svg.parseLength(text)
  return length and svg.pixels(length, 1, 1) >= 0 and length or nil
end

---@param text string
---@return number?
local function opacity(text)
  local length = svg.parseLength(text)
  return length and svg.clamp(svg.pixels(length, 1, 1), 0, 1)
end

---@param text string
---@return integer|"currentcolor"|nil
local function color(text)
  if text:lower() == "currentcolor" then
    return "currentcolor"
  end
  local odd = text:match("^color%-mix%(") or text:match("^light%-dark%(") or text:match("calc%(")
  return odd and svg.refuse(odd .. ")") or svg.parseColor(text)
end

---@param text string
---@return string? id, string rest
local function url(text)
  local target, rest = text:match("^[uU][rR][lL]%(([^)]*)%)(.*)")
  return target and (target:match("#([^%s\"']*)") or ""), svg.trim(rest or "")
end

---@alias tela.SvgPaint integer|string|{ id: string, fallback: integer|string|nil }

---@param text string
---@return tela.SvgPaint?
local function paint(text)
  local id, fallback = url(text)
  if id then
    return { id = id, fallback = color(fallback) }
  elseif text:find("^context%-") then
    svg.refuse(text)
  end
  return text:lower() == "none" and "none" or color(text)
end

---@param text string
---@param name string
---@return string? id "" for none.
local function reference(text, name)
  local id, rest = url(text)
  if rest ~= "" or not id and text:find("(", 1, true) then
    svg.refuse(("%s: %.40s"):format(name, text))
  end
  return id or text:lower() == "none" and "" or nil
end

---@param text string
---@return tela.SvgLength[]?
local function dashes(text)
  local lengths = text:lower() == "none" and {} or svg.parseLengths(text)
  for _, length in ipairs(lengths or {}) do
    if svg.pixels(length, 1, 1) < 0 then
      return nil
    end
  end
  return lengths
end

-- stylua: ignore
local FONT_SIZES = {
  ["xx-small"] = 9, ["x-small"] = 10, small = 13, medium = 16, large = 18, ["x-large"] = 24,
  ["xx-large"] = 32, larger = { 1.2, "em" }, smaller = { 1 / 1.2, "em" },
}
local WEIGHTS = { normal = 400, bold = 700, bolder = 700, lighter = 100 }

---@param text string
---@return tela.SvgMatrix?
local function cssTransform(text)
  local parsed, matrix = pcall(svg.DOMMatrix, text)
  if not parsed and (text:find("%%") or text:find("3d") or text:find("em%W")) then
    svg.refuse(("transform: %.40s"):format(text))
  end
  return parsed and svg.fromDomMatrix(matrix) or nil
end

---@type table<string, { [1]: tela.SvgParser, [2]: any }> The parser, and the initial value.
local inherited = {
  ["clip-rule"] = { oneOf("nonzero evenodd"), "nonzero" },
  ["color"] = { color, 0xFF000000 },
  ["color-interpolation"] = { oneOf("auto srgb linearrgb"), "srgb" },
  ["color-interpolation-filters"] = { oneOf("auto srgb linearrgb"), "linearrgb" },
  ["fill"] = { paint, 0xFF000000 },
  ["fill-opacity"] = { opacity, 1 },
  ["fill-rule"] = { oneOf("nonzero evenodd"), "nonzero" },
  ["image-rendering"] = { lowered, "auto" },
  ["marker-end"] = { reference, "" },
  ["marker-mid"] = { reference, "" },
  ["marker-start"] = { reference, "" },
  ["paint-order"] = { lowered, "normal" },
  ["shape-rendering"] = { lowered, "auto" },
  ["stroke"] = { paint, "none" },
  ["stroke-dasharray"] = { dashes, {} },
  ["stroke-dashoffset"] = { svg.parseLength, 0 },
  ["stroke-linecap"] = { oneOf("butt round square"), "butt" },
  ["stroke-linejoin"] = { oneOf("miter round bevel"), "miter" },
  ["stroke-miterlimit"] = { size, 4 },
  ["stroke-opacity"] = { opacity, 1 },
  ["stroke-width"] = { size, 1 },
  ["visibility"] = { oneOf("visible hidden collapse"), "visible" },

  ["direction"] = { lowered, "ltr" },
  ["dominant-baseline"] = { lowered, "auto" },
  ["font-family"] = { anything, "serif" },
  ["font-size"] = {
    function(text)
      return FONT_SIZES[text:lower()] or size(text)
    end,
    16,
  },
  ["font-stretch"] = { oneOf("normal semi-condensed condensed semi-expanded expanded"), "normal" },
  ["font-style"] = { oneOf("normal italic oblique"), "normal" },
  ["font-variant"] = { oneOf("normal small-caps"), "normal" },
  ["font-weight"] = {
    function(text)
      return WEIGHTS[text:lower()] or text:find("^[1-9]%d%d$") and tonumber(text) or nil
    end,
    400,
  },
  ["letter-spacing"] = { svg.parseLength, 0 },
  ["text-anchor"] = { oneOf("start middle end"), "start" },
  ["text-decoration"] = { lowered, "none" },
  ["text-shadow"] = { lowered, "none" },
  ["text-transform"] = { lowered, "none" },
  ["white-space"] = { lowered, "normal" },
  ["word-spacing"] = { svg.parseLength, 0 },
  ["writing-mode"] = { lowered, "lr" },
}

local BLENDS = [[
  normal multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light
  difference exclusion hue saturation color luminosity
]]
svg.BLENDS = svg.set(BLENDS)

---@type table<string, { [1]: tela.SvgParser, [2]: any }>
local uninherited = {
  ["alignment-baseline"] = { lowered, "auto" },
  ["background-color"] = { color, 0 },
  ["baseline-shift"] = { lowered, "baseline" },
  ["clip-path"] = { reference, "" },
  ["display"] = { lowered, "inline" },
  ["filter"] = { reference, "" },
  ["flood-color"] = { color, 0xFF000000 },
  ["flood-opacity"] = { opacity, 1 },
  ["isolation"] = { oneOf("auto isolate"), "auto" },
  ["mask"] = { reference, "" },
  ["mask-type"] = { oneOf("luminance alpha"), "luminance" },
  ["mix-blend-mode"] = { oneOf(BLENDS .. " plus-lighter"), "normal" },
  ["opacity"] = { opacity, 1 },
  ["overflow"] = { oneOf("visible auto hidden scroll clip"), "hidden" },
  ["stop-color"] = { color, 0xFF000000 },
  ["stop-opacity"] = { opacity, 1 },
  ["transform"] = { cssTransform, false },
  ["transform-box"] = { lowered, "view-box" },
  ["transform-origin"] = { lowered, false },
  ["vector-effect"] = { lowered, "none" },
}

local GEOMETRY = "cx cy height r rx ry width x y"
for name in GEOMETRY:gmatch("%S+") do
  uninherited[name] = { svg.parseLength, false }
end

---@type table<string, { parse: tela.SvgParser, initial: any, isInherited: boolean }>
svg.properties = {}
for _, group in ipairs({ inherited, uninherited }) do
  for name, row in pairs(group) do
    svg.properties[name] = { parse = row[1], initial = row[2], isInherited = group == inherited }
  end
end

-- The cascade takes these from CSS alone. An attribute of that name is ignored, or read elsewhere.
svg.NOT_ATTRIBUTES = svg.set([[
  background-color isolation mix-blend-mode text-shadow text-transform transform transform-box
  white-space
]] .. GEOMETRY)

-- In CSS, these would change the picture.
svg.REFUSED_PROPERTIES = svg.set([[
  animation animation-name backdrop-filter background-image d mask-image offset-path rotate scale
  translate
]])

-- <filter>: blurs, shadows, colour matrices and compositing, each primitive from layers to a layer.

---@class (private) tela.Svg
local svg = ...

---@class (private) tela.SvgPrimitive
---@field attributes table<string, string>
---@field element tela.SvgElement
---@field input fun(name: string?): tela.SvgLayer In the primitive's colour space.
---@field pair fun(text: string?, fallback: number): number, number Lengths along x and y, in pixels.
---@field offset fun(fallback: number): tela.SvgMatrix By dx and dy.
---@field box tela.SvgBox
---@field isLinear boolean

---Canvas blurs equally along both axes, so this blurs a copy that is stretched to make them equal.
---@param source tela.SvgLayer
---@param x number
---@param y number
---@return tela.SvgLayer
local function blur(source, x, y)
  if x < 0 or y < 0 or x + y < 0.1 then
    return source
  end
  local deviation = math.min(math.max(x, y), math.max(math.min(x, y), 2), 256)
  local stretch = { math.min(deviation / x, 8), 0, 0, math.min(deviation / y, 8), 0, 0 }
  local isRound = math.abs(stretch[1] - 1) + math.abs(stretch[4] - 1) < 0.02
  local box = isRound and source.box or svg.grow(svg.mapBox(stretch, source.box) --[[@as any]], 1)
  local blurred = svg.layer(box)
  svg.spend(20 * svg.area(svg.grow(box, 3 * deviation)))
  blurred.ctx.filter = ("blur(%s)"):format(svg.cssPixels(deviation))
  blurred:draw(isRound and source or svg.layer(box):draw(source, nil, 1, stretch))
  blurred.ctx.filter = "none"
  return isRound and blurred or svg.layer(source.box):draw(blurred, nil, 1, svg.invert(stretch))
end

---@param p tela.SvgPrimitive
---@return string
local function floodColor(p)
  local style = svg.styleOf(p.element)
  local color = svg.cssColor(style, style["flood-color"], style["flood-opacity"])
  return not p.isLinear and color
    or color:gsub("%x%x", function(digits)
      return ("%02x"):format(math.floor(svg.toLinear(tonumber(digits, 16) / 255) * 255 + 0.5))
    end, 3)
end

---@type table<string, fun(p: tela.SvgPrimitive): tela.SvgLayer>
local primitives = {}

function primitives.feFlood(p)
  return svg.layer(p.box):fill(floodColor(p))
end

function primitives.feGaussianBlur(p)
  return blur(p.input(p.attributes["in"]), p.pair(p.attributes.stdDeviation, 0))
end

function primitives.feOffset(p)
  return svg.layer(p.box):draw(p.input(p.attributes["in"]), nil, 1, p.offset(0))
end

function primitives.feDropShadow(p)
  local source = p.input(p.attributes["in"])
  local shadow =
    svg.layer(p.box):draw(blur(source, p.pair(p.attributes.stdDeviation, 2)), nil, 1, p.offset(2))
  return shadow:fill(floodColor(p), "source-in"):draw(source)
end

function primitives.feMerge(p)
  local result = svg.layer(p.box)
  for _, child in ipairs(p.element.children) do
    if child.name == "feMergeNode" then
      result:draw(p.input(child.attributes["in"]))
    end
  end
  return result
end

---@param p tela.SvgPrimitive
---@param operation string?
---@return tela.SvgLayer
local function composite(p, operation)
  return svg
    .layer(p.box)
    :draw(p.input(p.attributes.in2))
    :draw(p.input(p.attributes["in"]), operation)
end

function primitives.feBlend(p)
  local mode = p.attributes.mode
  return composite(p, mode ~= "normal" and svg.BLENDS[mode] and mode or nil)
end

---@param p tela.SvgPrimitive
---@return tela.SvgLayer
local function arithmetic(p)
  local one, other = p.input(p.attributes["in"]):pixels(), p.input(p.attributes.in2):pixels()
  svg.spend(500 * svg.area(p.box))
  local k = {}
  for i = 1, 4 do
    k[i] = svg.numbers(p.attributes["k" .. i])[1] or 0
  end
  local function mix(u, v)
    return k[1] * u * v / 255 + k[2] * u + k[3] * v + k[4] * 255
  end
  for y = 0, one.height - 1 do
    for x = 0, one.width - 1 do
      local r, g, b, a = one:getPixel(x, y)
      local r2, g2, b2, a2 = other:getPixel(x, y)
      local u, v, alpha = a / 255, a2 / 255, math.min(mix(a, a2), 255)
      local undo = alpha > 0 and 255 / alpha or 0 -- the formula is for premultiplied colours
      one:setPixel(
        x,
        y,
        mix(r * u, r2 * v) * undo,
        mix(g * u, g2 * v) * undo,
        mix(b * u, b2 * v) * undo,
        alpha
      )
    end
  end
  local result = svg.layer(p.box)
  result.ctx:putImageData(one, 0, 0)
  return result
end

local OPERATORS = {
  ["in"] = "source-in",
  out = "source-out",
  atop = "source-atop",
  xor = "xor",
  lighter = "lighter",
}

function primitives.feComposite(p)
  local operator = p.attributes.operator
  return operator == "arithmetic" and arithmetic(p) or composite(p, OPERATORS[operator])
end

---The matrices of the Filter Effects standard, for saturate and hueRotate.
---@param cos number
---@param sin number
---@return number[]
local function hueMatrix(cos, sin)
  local grey, turn =
    { 0.213, 0.715, 0.072 }, { -0.213, -0.715, 0.928, 0.143, 0.140, -0.283, -0.787, 0.715, 0.072 }
  local m = { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0 }
  for row = 0, 2 do
    for i, weight in ipairs(grey) do
      m[5 * row + i] = weight + cos * ((i == row + 1 and 1 or 0) - weight) + sin * turn[3 * row + i]
    end
  end
  return m
end

function primitives.feColorMatrix(p)
  local kind, m = p.attributes.type, svg.numbers(p.attributes.values)
  if kind == "saturate" then
    m = hueMatrix(m[1] or 1, 0)
  elseif kind == "hueRotate" then
    local turn = svg.DOMMatrix():rotate(m[1] or 0)
    m = hueMatrix(turn.a, turn.b)
  elseif kind == "luminanceToAlpha" then
    m = { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0.2125, 0.7154, 0.0721, 0, 0 }
  end
  local source = p.input(p.attributes["in"])
  return #m ~= 20 and source
    or source:mapColors(function(r, g, b, a)
      local function row(i)
        return m[i] * r + m[i + 1] * g + m[i + 2] * b + m[i + 3] * a + m[i + 4]
      end
      return row(1), row(6), row(11), row(16)
    end)
end

---@alias tela.SvgResult { [boolean]: tela.SvgLayer, region: tela.SvgBox } By whether it is linear.

---@param result tela.SvgResult
---@param isLinear boolean
---@return tela.SvgLayer
local function inSpace(result, isLinear)
  local convert = isLinear and svg.toLinear or svg.toSrgb
  result[isLinear] = result[isLinear]
    or result[not isLinear]:mapColors(function(r, g, b, a)
      return convert(r), convert(g), convert(b), a
    end)
  return result[isLinear]
end

---@param filter tela.SvgElement
---@param node tela.SvgNode
---@param matrix tela.SvgMatrix
---@return tela.SvgMatrix # From the units of its primitives to pixels.
local function primitiveUnits(filter, node, matrix)
  local isRelative = filter.attributes.primitiveUnits == "objectBoundingBox" and node.box
  return svg.multiply(matrix, isRelative and svg.fromUnitBox(node.box) or nil)
end

---@param node tela.SvgNode
---@param matrix tela.SvgMatrix
---@return number # How many pixels its filter can move anything.
function svg.filterReach(node, matrix)
  local reach = 0
  for _, child in ipairs(node.filter.children) do
    local a, least = child.attributes, child.name == "feDropShadow" and 8 or 0
    svg.spend(svg.ELEMENT_WORK + 4 * child.work)
    reach = reach + least
    for _, number in
      ipairs(svg.numbers(("%s %s %s"):format(a.stdDeviation or 0, a.dx or 0, a.dy or 0)))
    do
      reach = reach + 3 * math.abs(number)
    end
  end
  return reach * math.max(svg.scales(primitiveUnits(node.filter, node, matrix))) + 1
end

---A primitive's own x, y, width and height, in pixels. What it leaves out comes from `region`.
---@param element tela.SvgElement
---@param region tela.SvgBox
---@param units tela.SvgMatrix
---@param viewport tela.SvgViewport
---@return tela.SvgBox
local function subregion(element, region, units, viewport)
  local length = svg.lengthsOf(element.attributes, svg.styleOf(element), viewport)
  local x, y, width, height = svg.rect(svg.mapBox(svg.invert(units), region) --[[@as any]])
  local box =
    svg.box(length("x", x), length("y", y), length("width", width), length("height", height))
  return svg.mapBox(units, box) --[[@as any]]
end

---@param node tela.SvgNode
---@param source tela.SvgLayer The node, drawn.
---@param matrix tela.SvgMatrix It only scales and moves.
---@return tela.SvgLayer
function svg.applyFilter(node, source, matrix)
  local filter, box = assert(node.filter), source.box
  local units, whole = primitiveUnits(filter, node, matrix), assert(svg.mapBox(matrix, node.ink))
  local viewport = filter.attributes.primitiveUnits == "objectBoundingBox" and svg.UNIT_VIEWPORT
    or node.viewport
  local last = { [false] = source, region = whole }
  local results = { SourceGraphic = last }
  for _, element in ipairs(filter.children) do
    local a, region = element.attributes, nil
    local p = { attributes = a, element = element, box = box }
    p.isLinear = svg.styleOf(element)["color-interpolation-filters"] == "linearrgb"
    function p.input(name)
      if name == "SourceAlpha" and not results[name] then
        local alpha = svg.layer(box):draw(source):fill("black", "source-in")
        results[name] = { [false] = alpha, [true] = alpha, region = whole }
      elseif name == "FillPaint" or name == "StrokePaint" then
        svg.refuse("filter input " .. name)
      end
      local result = results[name] or last
      region = svg.union(region, result.region)
      return inSpace(result, p.isLinear)
    end
    function p.pair(text, fallback)
      local v = svg.numbers(text)
      return (v[1] or fallback) * math.abs(units[1]),
        (v[2] or v[1] or fallback) * math.abs(units[4])
    end
    function p.offset(fallback)
      return svg.translation(
        (svg.numbers(a.dx)[1] or fallback) * units[1],
        (svg.numbers(a.dy)[1] or fallback) * units[4]
      )
    end
    if element.name:find("^fe") then
      local layer = (primitives[element.name] or svg.refuse(("<%s>"):format(element.name)))(p)
      region = subregion(element, region or whole, units, viewport)
      if svg.area(region) < svg.area(whole) - 1 or a.x or a.y or a.width or a.height then
        local clipped = svg.layer(box)
        clipped:clip(region)
        layer = clipped:draw(layer)
      end
      last = { [p.isLinear] = layer, region = region }
      results[a.result or ""] = a.result and last
    end
  end
  return last == results.SourceGraphic and svg.layer(box) or inSpace(last, false)
end

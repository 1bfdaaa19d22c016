-- Turns the value of `fill` or `stroke` into a canvas style: a colour, a gradient or a pattern.

---@class (private) tela.Svg
local svg = ...

local GRADIENTS = svg.set("linearGradient radialGradient")
local PATTERNS = svg.set("pattern")
local MOST_PERIODS = 4096

---@param elements tela.SvgElement[]
---@return { offset: number, color: string }[]
local function stopsOf(elements)
  local stops, offset = {}, 0.0
  for _, element in ipairs(elements) do
    svg.spend(element.work)
    if element.name == "stop" then
      local style = svg.styleOf(element)
      offset =
        svg.clamp(svg.pixels(svg.parseLength(element.attributes.offset) or 0, 1, 1), offset, 1)
      stops[#stops + 1] =
        { offset = offset, color = svg.cssColor(style, style["stop-color"], style["stop-opacity"]) }
    end
  end
  return stops
end

---A geometry gives the least and greatest offset in a box, and makes the gradient between two.
---It is nil if it has no extent.
---@alias tela.SvgGeometry fun(ctx: any, length: function, box: tela.SvgBox): number?, number?, function?

---@type tela.SvgGeometry
local function linear(ctx, length, box)
  local x, y = length("x1"), length("y1")
  local dx, dy = length("x2", { 100, "%" }) - x, length("y2") - y
  local size = dx * dx + dy * dy
  if size > 0 then
    local along = svg.mapBox({ dx / size, 0, dy / size, 0, -(x * dx + y * dy) / size, 0 }, box) --[[@as any]]
    return along[1],
      along[3],
      function(from, to)
        return ctx:createLinearGradient(x + dx * from, y + dy * from, x + dx * to, y + dy * to)
      end
  end
end

---@type tela.SvgGeometry
local function radial(ctx, length, box)
  local cx, cy, r = length("cx", { 50, "%" }), length("cy", { 50, "%" }), length("r", { 50, "%" })
  local x, y, inner = length("fx", cx), length("fy", cy), math.max(length("fr"), 0)
  local dx, dy, growth = cx - x, cy - y, r - inner
  if r > 0 and growth ~= 0 then
    local farX, farY = math.max(x - box[1], box[3] - x), math.max(y - box[2], box[4] - y)
    local slowest = math.max(growth - math.sqrt(dx * dx + dy * dy), math.abs(growth) / 16)
    local least = growth > 0 and -inner / growth or 0
    return least,
      growth > 0 and math.sqrt(farX * farX + farY * farY) / slowest or 1,
      function(from, to)
        from = math.max(from, least)
        local first = math.max(inner + growth * from, 0)
        return ctx:createRadialGradient(
          x + dx * from,
          y + dy * from,
          first,
          x + dx * to,
          y + dy * to,
          inner + growth * to
        ),
          from
      end
  end
end

---@param layer tela.SvgLayer
---@param element tela.SvgElement
---@param node tela.SvgNode
---@param matrix tela.SvgMatrix
---@param toStroke tela.SvgMatrix?
---@return any # nil if the fallback is to be used.
local function gradient(layer, element, node, matrix, toStroke)
  local a, children = svg.followLinks(element, GRADIENTS)
  local stops, isUser = stopsOf(children), a.gradientUnits == "userSpaceOnUse"
  if not isUser and not svg.unlessEmpty(node.box) then
    return nil
  end
  local toUser = svg.multiply(
    isUser and svg.IDENTITY or svg.fromUnitBox(node.box),
    svg.parseTransform(a.gradientTransform)
  )
  local fromPixels = svg.invert(svg.multiply(matrix, toUser))
  if not (stops[1] and fromPixels) then
    return "transparent"
  end
  local seen =
    svg.mapBox(fromPixels, svg.intersect(svg.mapBox(matrix, node.ink), layer.box) or layer.box)
  local length =
    svg.lengthsOf(a, svg.styleOf(element), isUser and node.viewport or svg.UNIT_VIEWPORT)
  local least, most, create = (element.name == "linearGradient" and linear or radial)(
    layer.ctx,
    length,
    assert(seen)
  )
  if not (least and most and create) then
    return stops[#stops].color
  end
  -- A canvas gradient only pads, so a spread is made by writing the stops again for each period.
  local first, last = 0, 1
  if a.spreadMethod == "repeat" or a.spreadMethod == "reflect" then
    first, last = math.floor(least), math.floor(most) + 1
    if not (last - first <= MOST_PERIODS and math.abs(first) < 1e9) then
      svg.refuse(("spreadMethod with over %d repeats"):format(MOST_PERIODS))
    end
    table.insert(stops, 1, { offset = 0, color = stops[1].color })
    table.insert(stops, { offset = 1, color = stops[#stops].color })
  end
  svg.spend(500 * (last - first) * #stops)
  local result, start = create(first, last)
  start = start or first
  for period = first, last - 1 do
    local isMirrored = a.spreadMethod == "reflect" and period % 2 == 1
    for i = 1, #stops do
      local stop = stops[isMirrored and #stops + 1 - i or i]
      local offset = period + (isMirrored and 1 - stop.offset or stop.offset)
      result:addColorStop(svg.clamp((offset - start) / (last - start), 0, 1), stop.color)
    end
  end
  layer.ctx.fillStyle = result
  svg.transformFill(layer.ctx, svg.DOMMatrix(svg.multiply(toStroke or svg.IDENTITY, toUser)))
  return result
end

---@param layer tela.SvgLayer
---@param element tela.SvgElement
---@param node tela.SvgNode
---@param matrix tela.SvgMatrix
---@param toStroke tela.SvgMatrix?
---@return any # nil if the fallback is to be used.
local function pattern(layer, element, node, matrix, toStroke)
  local a, children = svg.followLinks(element, PATTERNS)
  local tile = svg.region(a, "patternUnits", node)
  local toUser = svg.parseTransform(a.patternTransform) or svg.IDENTITY
  if not (tile and children[1] and svg.invert(toUser)) then
    return nil
  end
  local x, y, width, height = svg.rect(tile)
  local scaleX, scaleY = svg.scales(svg.multiply(matrix, toUser))
  local columns = math.floor(svg.clamp(width * scaleX + 0.5, 1, 4096))
  local rows = math.floor(svg.clamp(height * scaleY + 0.5, 1, 4096))
  local toPixels, view = { columns / width, 0, 0, rows / height, 0, 0 }, svg.viewBox(a)
  local toTile = view and svg.fit(a, view, { 0, 0, width, height })
  if not view and a.patternContentUnits == "objectBoundingBox" and node.box then
    toTile = svg.fromUnitBox({ 0, 0, select(3, svg.rect(node.box)) })
  end
  local picture = svg.layer({ 0, 0, columns, rows })
  svg.drawContents(picture, assert(children[1].parent), node, svg.multiply(toPixels, toTile))
  local result = layer.ctx:createPattern(picture.ctx.canvas, "repeat")
  toUser = svg.multiply(toUser, { width / columns, 0, 0, height / rows, x, y })
  result:setTransform(svg.DOMMatrix(svg.multiply(toStroke or svg.IDENTITY, toUser)))
  return result
end

---@param layer tela.SvgLayer
---@param node tela.SvgNode
---@param name "fill"|"stroke"
---@param matrix tela.SvgMatrix
---@param toStroke tela.SvgMatrix? For a stroke that is not drawn in the node's coordinates.
---@return any # nil for none.
function svg.paintOf(layer, node, name, matrix, toStroke)
  local paint = node.style[name]
  if type(paint) == "table" then
    local element = svg.find(paint.id)
    local make = element
      and (GRADIENTS[element.name] and gradient or PATTERNS[element.name] and pattern)
    local made = element and make and make(layer, element, node, matrix, toStroke)
    if made then
      return made
    end
    paint = paint.fallback or "none"
  end
  return paint ~= "none" and svg.cssColor(node.style, paint, 1) or nil
end

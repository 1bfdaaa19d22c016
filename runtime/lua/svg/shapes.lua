-- The outlines of the shape elements, and where their markers go.

---@class (private) tela.Svg
local svg = ...

---@param length function
---@return number, number # One that is left out is as the other.
local function radii(length)
  local rx, ry = length("rx", -1), length("ry", -1)
  return math.max(rx < 0 and ry or rx, 0), math.max(ry < 0 and rx or ry, 0)
end

---@param path tela.Path2D
---@param length function
---@param rx number
---@param ry number
local function addEllipse(path, length, rx, ry)
  if rx > 0 and ry > 0 then
    path:ellipse(length("cx"), length("cy"), rx, ry, 0, 0, 2 * math.pi)
    path:closePath()
  end
end

---Each adds its outline to the path.
---@type table<string, fun(path: tela.Path2D, length: function, attributes: table<string, string>)>
svg.shapes = {}

function svg.shapes.path(path, _, attributes)
  svg.addPathData(path, attributes.d or "")
end

function svg.shapes.rect(path, length)
  local x, y, width, height = length("x"), length("y"), length("width"), length("height")
  local rx, ry = radii(length)
  if width > 0 and height > 0 and rx > 0 and ry > 0 then
    path:roundRect(
      x,
      y,
      width,
      height,
      { x = math.min(rx, width / 2), y = math.min(ry, height / 2) }
    )
  elseif width > 0 and height > 0 then
    path:rect(x, y, width, height)
  end
end

function svg.shapes.circle(path, length)
  addEllipse(path, length, length("r"), length("r"))
end

function svg.shapes.ellipse(path, length)
  addEllipse(path, length, radii(length))
end

function svg.shapes.line(path, length)
  path:moveTo(length("x1"), length("y1"))
  path:lineTo(length("x2"), length("y2"))
end

function svg.shapes.polyline(path, _, attributes)
  local points = svg.numbers(attributes.points)
  svg.spend(1000 * #points)
  for i = 2, #points, 2 do
    path[i == 2 and "moveTo" or "lineTo"](path, points[i - 1], points[i])
  end
end

function svg.shapes.polygon(path, length, attributes)
  svg.shapes.polyline(path, length, attributes)
  path:closePath()
end

---@alias tela.SvgVertex { x: number, y: number, from: number[]?, to: number[]? } With unit vectors.

---@param x number
---@param y number
---@return number[]? # Of length 1.
local function unit(x, y)
  local length = math.sqrt(x * x + y * y)
  return length > 1e-9 and { x / length, y / length } or nil
end

---@param path tela.Path2D
---@return tela.SvgVertex[]
function svg.vertices(path)
  local verbs, p = svg.pathPoints(path)
  svg.spend(svg.ELEMENT_WORK / 4 * #verbs)
  local vertices, at, start = {}, 1, {}
  for verb in verbs:gmatch(".") do
    local last = vertices[#vertices]
    local count = verb == "C" and 6 or verb == "Z" and 0 or 2
    local points = verb == "Z" and { start.x, start.y } or { table.unpack(p, at, at + count - 1) }
    local vertex = { x = points[#points - 1], y = points[#points] }
    if verb == "M" then
      start = vertex
    else
      table.move(points, 1, #points, 3)
      points[1], points[2] = last.x, last.y
      for i = 3, #points, 2 do -- a control point that lies on the end gives no direction
        last.to = last.to or unit(points[i] - last.x, points[i + 1] - last.y)
        vertex.from = vertex.from
          or unit(vertex.x - points[#points - i], vertex.y - points[#points - i + 1])
      end
      if verb == "Z" then
        vertex.to, start.from = start.to, vertex.from
      end
    end
    vertices[#vertices + 1], at = vertex, at + count
  end
  return vertices
end

---A subpath of no length has caps in SVG and none on a canvas, so this adds a tiny line for each.
---@param path tela.Path2D
---@param length number
function svg.addDots(path, length)
  local verbs, p = svg.pathPoints(path)
  local at = 1
  for subpath in verbs:gmatch("M[^M]*") do
    local after = at + #subpath:gsub("Z", ""):gsub("C", "CCC") * 2
    local isDot = #subpath > 1
    for i = at + 2, after - 1 do
      isDot = isDot and p[i] == p[i - 2]
    end
    if isDot then
      path:moveTo(p[at], p[at + 1])
      path:lineTo(p[at] + length, p[at + 1])
    end
    at = after
  end
end

---@param vertex tela.SvgVertex
---@return tela.SvgMatrix # The rotation halfway between the two directions.
function svg.bisect(vertex)
  local from = vertex.from or vertex.to or { 1, 0 }
  local to = vertex.to or from
  local v = unit(from[1] + to[1], from[2] + to[2]) or { -from[2], from[1] }
  return { v[1], v[2], -v[2], v[1], 0, 0 }
end

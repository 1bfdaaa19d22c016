-- Draws the render tree: shapes, then filters, clips, masks, opacity and blending.

---@class (private) tela.Svg
local svg = ...

---@type table<tela.SvgElement, true?> Clips, masks and patterns being drawn, so that a circle ends.
local active = {}
---@type table<tela.SvgElement, tela.SvgNode>
local contents = {}

---@param element tela.SvgElement A clip path, a mask or a pattern.
---@param node tela.SvgNode What it applies to.
---@return tela.SvgNode
local function contentsOf(element, node)
  if not contents[element] then
    local children = {}
    for _, child in ipairs(element.children) do
      local name = (child.name == "use" and svg.target(child) or child).name
      local isAllowed = element.name ~= "clipPath" or svg.shapes[name] or name == "text"
      children[#children + 1] = isAllowed and child or nil
    end
    contents[element] = svg.buildGroup(children, svg.styleOf(element), node.viewport)
  end
  return contents[element]
end

---@param ctx any
---@param node tela.SvgNode
local function setStroke(ctx, node)
  local style, dashes = node.style, {}
  for i, length in ipairs(style["stroke-dasharray"]) do
    svg.spend(200)
    dashes[i] = svg.resolve(length, "", style, node.viewport)
  end
  if dashes[1] then
    local _, _, width, height = svg.rect(node.box)
    local longest = math.max(1e-9, table.unpack(dashes, 1, math.min(#dashes, 100)))
    svg.spend(math.min(1000 * (width + height) / longest * (1 + (node.work or 0) / 1000), 2e8))
  end
  ctx:setLineDash(dashes)
  ctx.lineDashOffset = svg.resolve(style["stroke-dashoffset"], "", style, node.viewport)
  ctx.lineWidth, ctx.miterLimit =
    svg.strokeWidth(node), math.max(1, svg.pixels(style["stroke-miterlimit"], 1, 1))
  ctx.lineCap, ctx.lineJoin = style["stroke-linecap"], style["stroke-linejoin"]
end

---@param layer tela.SvgLayer
---@param node tela.SvgNode
---@param matrix tela.SvgMatrix
---@return tela.SvgBox? # The pixels that it may paint.
local function pixelsOf(layer, node, matrix)
  local ink = svg.mapBox(matrix, node.ink)
  return svg.intersect(ink and svg.grow(ink, 1), layer.box)
end

---Fills or strokes a shape or a run of text.
---@param layer tela.SvgLayer
---@param node tela.SvgNode
---@param matrix tela.SvgMatrix
---@param step "fill"|"stroke"
---@param paint any
---@param rule string
local function drawOutline(layer, node, matrix, step, paint, rule)
  local ctx, path = layer.ctx, node.path
  local _, _, width, height = svg.rect(pixelsOf(layer, node, matrix) or { 0, 0, 0, 0 })
  svg.spend((node.work or svg.ELEMENT_WORK) * (1 + (width + height) / 1000) + width * height / 4)
  layer:setTransform(matrix)
  ctx[step .. "Style"] = paint
  if step == "stroke" then
    setStroke(ctx, node)
  end
  if node.text then
    svg.setFont(ctx, node)
    ctx[step .. "Text"](ctx, node.text, node.x, node.y)
  elseif step == "fill" then
    ctx:fill(path, rule)
  elseif node.style["vector-effect"] == "non-scaling-stroke" then
    path = svg.Path2D()
    path:addPath(node.path, svg.DOMMatrix(matrix))
    layer:setTransform()
    ctx:stroke(path)
  else
    ctx:stroke(path)
  end
end

---@param layer tela.SvgLayer
---@param node tela.SvgNode
---@param matrix tela.SvgMatrix
---@param step "fill"|"stroke"
---@param alpha number
local function drawPaint(layer, node, matrix, step, alpha)
  local style, box = node.style, pixelsOf(layer, node, matrix)
  local isUnscaled = step == "stroke"
    and node.path
    and style["vector-effect"] == "non-scaling-stroke"
  local paint = box and svg.paintOf(layer, node, step, matrix, isUnscaled and matrix or nil)
  if not (box and paint) then
    return
  end
  alpha = alpha * style[step .. "-opacity"]
  local rendering = style["shape-rendering"]
  local isCrisp = node.path and (rendering == "crispedges" or rendering == "optimizespeed")
  if isCrisp and node.isRect and step == "fill" and matrix[2] == 0 and matrix[3] == 0 then
    -- Pixel art is exported as a rectangle for each pixel, which is too many for a layer each.
    local edges = assert(svg.mapBox(matrix, node.box))
    for i, edge in ipairs(edges) do
      edges[i] = (edge + 0.5) // 1
    end
    local toUnit = svg.invert(svg.fromUnitBox(assert(svg.mapBox(matrix, node.box))))
    matrix, isCrisp = svg.multiply(svg.multiply(svg.fromUnitBox(edges), toUnit), matrix), false
  end
  if not isCrisp then
    layer.ctx.globalAlpha = alpha
    drawOutline(layer, node, matrix, step, paint, style["fill-rule"])
    layer.ctx.globalAlpha = 1
    return
  end
  -- Without antialiasing: a pixel is in if half of it is. The nudge settles ties.
  local coverage = svg.layer(box)
  drawOutline(
    coverage,
    node,
    svg.multiply(svg.translation(0.01, 0.01), matrix),
    step,
    "black",
    style["fill-rule"]
  )
  local sharp = coverage:mapColors(function(_, _, _, a)
    return 0, 0, 0, a > 0.5 and 1 or 0
  end)
  sharp:setTransform(not isUnscaled and matrix or nil)
  sharp.ctx.fillStyle, sharp.ctx.globalCompositeOperation = paint, "source-in"
  sharp.ctx:fillRect(
    svg.rect(svg.grow(not isUnscaled and node.ink or box, 1 / math.min(svg.scales(matrix))))
  )
  layer:draw(sharp, nil, alpha)
end

local drawNode

---Without its effects.
---@param layer tela.SvgLayer
---@param node tela.SvgNode
---@param matrix tela.SvgMatrix
---@param alpha number
---@param isClip boolean? It is part of a clip path, so only its geometry counts.
local function drawBare(layer, node, matrix, alpha, isClip)
  local style = node.style
  local isShape = (node.path or node.text) and style.visibility == "visible"
  if isShape and isClip then
    return drawOutline(layer, node, matrix, "fill", "black", style["clip-rule"])
  elseif node.image and style.visibility == "visible" and not isClip then
    local rendering = style["image-rendering"]
    svg.spend(svg.area(layer.box))
    layer:setTransform(matrix)
    layer.ctx.imageSmoothingEnabled = rendering ~= "pixelated" and rendering ~= "crisp-edges"
    layer.ctx:drawImage(node.image, 0, 0)
    layer.ctx.imageSmoothingEnabled = true
  end
  local done = {}
  for step in
    ((isShape and style["paint-order"]:sub(1, 40) or "") .. " fill stroke markers"):gmatch("%a+")
  do
    if step == "markers" and not done[step] then
      for _, child in ipairs(node.children or {}) do
        drawNode(layer, child, matrix, isClip)
      end
    elseif
      isShape
      and not done[step]
      and (step == "fill" or step == "stroke" and svg.strokeWidth(node) > 0)
    then
      drawPaint(layer, node, matrix, step, alpha)
    end
    done[step] = true
  end
end

---@param layer tela.SvgLayer
---@param element tela.SvgElement A clip path, a mask or a pattern.
---@param node tela.SvgNode What it applies to.
---@param matrix tela.SvgMatrix
function svg.drawContents(layer, element, node, matrix)
  if not active[element] then
    active[element] = true
    drawNode(layer, contentsOf(element, node), matrix, element.name == "clipPath")
    active[element] = nil
  end
end

---@param element tela.SvgElement
---@param units string The attribute.
---@param node tela.SvgNode
---@return tela.SvgMatrix?
local function contentUnits(element, units, node)
  return element.attributes[units] == "objectBoundingBox"
      and svg.fromUnitBox(node.box or { 0, 0, 0, 0 })
    or nil
end

---@param node tela.SvgNode
---@param matrix tela.SvgMatrix
---@return { element: tela.SvgElement, matrix: tela.SvgMatrix }[] # A clip path may have one too.
local function clipsOf(node, matrix)
  local clips, seen = {}, {}
  local element = svg.find(node.style["clip-path"], "clipPath")
  while element and not seen[element] and not active[element] do
    svg.spend(svg.ELEMENT_WORK)
    local style = svg.styleOf(element)
    local own =
      svg.multiply(matrix, style.transform or svg.parseTransform(element.attributes.transform))
    clips[#clips + 1] = {
      element = element,
      matrix = svg.multiply(own, contentUnits(element, "clipPathUnits", node)),
    }
    seen[element], element = true, svg.find(style["clip-path"], "clipPath")
  end
  return clips
end

---@param box tela.SvgBox
---@param element tela.SvgElement
---@param node tela.SvgNode
---@param matrix tela.SvgMatrix
---@return tela.SvgLayer # Its alpha is the mask.
local function drawMask(box, element, node, matrix)
  local mask, style = svg.layer(box), svg.styleOf(element)
  mask:clip(svg.region(element.attributes, "maskUnits", node, 10) or { 0, 0, 0, 0 }, matrix)
  svg.drawContents(
    mask,
    element,
    node,
    svg.multiply(matrix, contentUnits(element, "maskContentUnits", node))
  )
  return style["mask-type"] == "alpha" and mask
    or mask:mapColors(function(r, g, b, a)
      if style["color-interpolation"] == "linearrgb" then
        r, g, b = svg.toLinear(r), svg.toLinear(g), svg.toLinear(b)
      end
      return 0, 0, 0, a * (0.2125 * r + 0.7154 * g + 0.0721 * b)
    end)
end

---A filter works on upright pixels. Any turn or skew comes after it.
---@param layer tela.SvgLayer
---@param node tela.SvgNode
---@param matrix tela.SvgMatrix
local function drawFiltered(layer, node, matrix)
  local upright, rest = matrix, nil
  if matrix[2] ~= 0 or matrix[3] ~= 0 then
    local x, y = svg.scales(matrix)
    upright, rest = { x, 0, 0, y, 0, 0 }, svg.multiply(matrix, { 1 / x, 0, 0, 1 / y, 0, 0 })
  end
  local seen = svg.mapBox(rest and svg.invert(rest), layer.box) --[[@as any]]
  local box =
    svg.intersect(svg.mapBox(upright, node.ink), svg.grow(seen, svg.filterReach(node, upright)))
  if box then
    local source = svg.layer(box)
    drawBare(source, node, upright, 1)
    layer:draw(svg.applyFilter(node, source, upright), nil, 1, rest)
  end
end

---@param layer tela.SvgLayer
---@param node tela.SvgNode
---@param outer tela.SvgMatrix
---@param isClip boolean?
function drawNode(layer, node, outer, isClip)
  local style, matrix = node.style, svg.multiply(outer, node.matrix)
  svg.spend(svg.ELEMENT_WORK / 2 + 100 * style.depth)
  local box = svg.invert(matrix) and pixelsOf(layer, node, matrix)
  local opacity, blend =
    isClip and 1 or style.opacity, isClip and "normal" or style["mix-blend-mode"]
  if not box or opacity == 0 then
    return
  end
  local clips, mask = clipsOf(node, matrix), not isClip and svg.find(style.mask, "mask")
  for _, clip in ipairs(clips) do
    box = svg.intersect(box, pixelsOf(layer, contentsOf(clip.element, node), clip.matrix))
  end
  if not box then
    return
  end
  local filter, hasOnePaint = not isClip and node.filter, node.path and not node.children
  hasOnePaint = hasOnePaint and (style.fill == "none" or style.stroke == "none")
  local needsLayer = clips[1]
    or mask
    or filter
    or blend ~= "normal"
    or opacity < 1 and not hasOnePaint
    or node.blends and style.isolation == "isolate"
  local target = needsLayer and svg.layer(box) or layer
  if node.clip then
    target.ctx:save()
    target:clip(node.clip, matrix)
  end
  if filter then
    drawFiltered(target, node, matrix)
  else
    drawBare(target, node, matrix, needsLayer and 1 or opacity, isClip)
  end
  if node.clip then
    target.ctx:restore()
  end
  for _, clip in ipairs(clips) do
    local coverage = svg.layer(box)
    svg.drawContents(coverage, clip.element, node, clip.matrix)
    target:draw(coverage, "destination-in")
  end
  if mask and not active[mask] then
    target:draw(drawMask(box, mask, node, matrix), "destination-in")
  end
  if needsLayer then
    layer:draw(
      target,
      blend == "plus-lighter" and "lighter" or blend ~= "normal" and blend or nil,
      opacity
    )
  end
end

---A side that the tag leaves out comes from the viewBox.
---@param root tela.SvgElement
---@param style tela.SvgStyle
---@return number width, number height
local function sizeOf(root, style)
  local function side(name)
    local length = svg.parseLength(root.attributes[name])
    local isGiven = type(length) == "number" or length and length[2] == "em"
    return isGiven and svg.pixels(length --[[@as any]], 0, style["font-size"]) or nil
  end
  local width, height, view = side("width"), side("height"), svg.viewBox(root.attributes)
  if not (width and height or view and svg.area(view) > 0) then
    error("its <svg> tag gives no size or viewBox", 0)
  elseif not (width and height) then
    local _, _, viewWidth, viewHeight = svg.rect(view --[[@as any]])
    width = width or height and height * viewWidth / viewHeight or viewWidth
    height = height or width * viewHeight / viewWidth
  end
  return width, --[[@as number]]
    height
end

---@param file string
---@return tela.Canvas
function svg.draw(file)
  local root = svg.read(file)
  local style = svg.styleOf(root)
  local width, height = sizeOf(root, style)
  local function whole(side)
    return side > 0 and math.max(1, (side + 0.5) // 1) or 0
  end
  local box = { 0, 0, whole(width), whole(height) }
  local picture = svg.layer(box):fill(svg.cssColor(style, style["background-color"], 1))
  style.overflow, style["transform-origin"] = "visible", style["transform-origin"] or "center"
  local node = style.display ~= "none" and svg.buildViewport(root, style, { 0, 0, width, height })
  if node then
    node.style, node.viewport = style, { width = width, height = height }
    node.matrix = svg.transformOf(node, root.attributes.transform)
    svg.addFilter(node)
    drawNode(picture, node, svg.IDENTITY)
  end
  return picture.ctx.canvas
end

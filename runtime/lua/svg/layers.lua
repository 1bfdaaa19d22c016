-- Layers: canvases that stand for a box of the picture's pixels.

---@class (private) tela.Svg
local svg = ...

---@class (private) tela.SvgLayer
---@field ctx any
---@field box tela.SvgBox In whole pixels.
local Layer = {}
Layer.__index = Layer

local LUA_PIXEL_WORK = 100

---@param box tela.SvgBox
---@return number
function svg.area(box)
  return (box[3] - box[1]) * (box[4] - box[2])
end

---@param box tela.SvgBox It is rounded outwards.
---@return tela.SvgLayer
function svg.layer(box)
  box = { math.floor(box[1]), math.floor(box[2]), math.ceil(box[3]), math.ceil(box[4]) }
  local _, _, width, height = svg.rect(box)
  svg.checkSize(width, height)
  svg.spend(2 * svg.ELEMENT_WORK + 4 * svg.area(box))
  local ctx = svg.createCanvas(width, height):getContext("2d") --[[@as any]]
  ctx.imageSmoothingQuality = "high"
  return setmetatable({ ctx = ctx, box = box }, Layer)
end

---@param m tela.SvgMatrix? To the picture's pixels.
function Layer:setTransform(m)
  m = m or svg.IDENTITY
  self.ctx:setTransform(m[1], m[2], m[3], m[4], m[5] - self.box[1], m[6] - self.box[2])
end

---@param path tela.Path2D|tela.SvgBox
---@param matrix tela.SvgMatrix?
---@param rule string?
function Layer:clip(path, matrix, rule)
  svg.spend(svg.area(self.box) // 8)
  self:setTransform(matrix)
  if type(path) == "table" then
    self.ctx:beginPath()
    self.ctx:rect(svg.rect(path))
    self.ctx:clip()
  else
    self.ctx:clip(path, rule)
  end
end

---@param source tela.SvgLayer
---@param operation string?
---@param alpha number?
---@param matrix tela.SvgMatrix?
---@return tela.SvgLayer self
function Layer:draw(source, operation, alpha, matrix)
  local ctx = self.ctx
  svg.spend(svg.area(matrix and self.box or source.box))
  self:setTransform(matrix)
  ctx.globalCompositeOperation, ctx.globalAlpha = operation or "source-over", alpha or 1
  ctx:drawImage(source.ctx.canvas, source.box[1], source.box[2])
  ctx.globalCompositeOperation, ctx.globalAlpha = "source-over", 1
  return self
end

---@param color string
---@param operation string?
---@return tela.SvgLayer self
function Layer:fill(color, operation)
  self:setTransform()
  self.ctx.fillStyle, self.ctx.globalCompositeOperation = color, operation or "source-over"
  self.ctx:fillRect(svg.rect(self.box))
  self.ctx.globalCompositeOperation = "source-over"
  return self
end

---@return tela.ImageData
function Layer:pixels()
  svg.spend(LUA_PIXEL_WORK * svg.area(self.box))
  return self.ctx:getImageData(0, 0, self.ctx.canvas.width, self.ctx.canvas.height)
end

---@param value number From 0 to 1.
---@return integer
local function toByte(value)
  return value > 0 and (value < 1 and math.floor(value * 255 + 0.5) or 255) or 0
end

---@param change fun(r: number, g: number, b: number, a: number): number, number, number, number
---From 0 to 1, and not premultiplied.
---@return tela.SvgLayer # A new one.
function Layer:mapColors(change)
  local image, known = self:pixels(), 0
  local memo = setmetatable({}, {
    __index = function(memo, pixel)
      local r, g, b, a = pixel:byte(1, 4)
      r, g, b, a = change(r / 255, g / 255, b / 255, a / 255)
      local changed = string.char(toByte(r), toByte(g), toByte(b), toByte(a))
      svg.spend(5 * LUA_PIXEL_WORK)
      known = known + 1
      memo[pixel] = known < 1 << 16 and changed or nil
      return changed
    end,
  })
  image:setBytes((image:getBytes():gsub("....", memo)))
  local result = svg.layer(self.box)
  result.ctx:putImageData(image, 0, 0)
  return result
end

---@param v number
---@return number
function svg.toLinear(v)
  return v <= 0.04045 and v / 12.92 or ((v + 0.055) / 1.055) ^ 2.4
end

---@param v number
---@return number
function svg.toSrgb(v)
  return v <= 0.0031308 and v * 12.92 or 1.055 * v ^ (1 / 2.4) - 0.055
end

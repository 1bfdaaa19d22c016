-- Explosions: collision effects. One view blows up where you click; the other shows shapes overlap.
local tela = require("tela")

local WIDTH, HEIGHT = 500, 700
local PICTURES, FRAMES_A_PICTURE, SCALE = 5, 10, 0.7
local COLORS = { box = "#4cc9f0", circle = "#f26fb2", lit = "#ffd24a" }

local canvas =
  tela.createWindow({ title = "Explosions", width = WIDTH, height = HEIGHT, background = "black" })
local ctx = canvas:getContext("2d")
local impact, blip = tela.loadSound("impact.wav"), tela.loadSound("touch.wav")
local view = "explosions" -- or "shapes"

-- The first view. An explosion destroys itself after its last picture.

local effects = tela.createWorld({ width = WIDTH, height = HEIGHT })
local boom = tela.createSpriteSheet(
  tela.loadImage("boom.png"),
  { columns = PICTURES, pace = FRAMES_A_PICTURE, ending = "destroy" }
)

---@param x number
---@param y number
local function explode(x, y)
  local angle = math.random() * 2 * math.pi
  effects:spawn({ group = "explosion", sprite = boom, scale = SCALE, x = x, y = y, angle = angle })
  effects:burst({
    x = x,
    y = y,
    count = 36,
    speed = { 2, 9 },
    radius = { 1, 2.5 },
    drag = 0.05,
    ay = 0.06,
    lifetime = { 25, 50 },
    color = { "#fff3b0", "#ffd24a", "#ff7b2e" },
    layer = -1,
  })
  impact:play({ pan = math.max(-1, math.min(x / WIDTH - 0.5, 1)) })
end

-- The second view. Boxes meet boxes, and circles meet circles.

local shapes = tela.createWorld({ width = WIDTH, height = HEIGHT })
shapes:spawn({ group = "box", x = 120, y = 170, width = 140, height = 100 })
shapes:spawn({ group = "box", x = 390, y = 380, width = 90, height = 160 })
shapes:spawn({ group = "circle", x = 370, y = 170, radius = 70 })
shapes:spawn({ group = "circle", x = 130, y = 380, radius = 50 })
local box = shapes:spawn({ group = "box", x = 160, y = 560, width = 100, height = 80 })
local circle = shapes:spawn({ group = "circle", x = 340, y = 560, radius = 48 })
box.draggable, circle.draggable = true, true

for _, group in ipairs({ "box", "circle" }) do
  shapes:onCollision(group, group, function()
    blip:play()
  end)
end

---@param shape tela.Entity
local function drawShape(shape)
  local color = #shapes:query(shape, shape.group) > 0 and COLORS.lit or COLORS[shape.group]
  ctx:beginPath()
  if shape.radius then
    ctx:arc(shape.x, shape.y, shape.radius, 0, 2 * math.pi)
  else
    ctx:rect(shape.left, shape.top, shape.width, shape.height)
  end
  ctx.fillStyle, ctx.strokeStyle, ctx.lineWidth = color, color, 3
  ctx:save()
  if color == COLORS.lit then -- it glows, and turns white where two lie on one another
    ctx.shadowColor, ctx.shadowBlur, ctx.globalCompositeOperation = "#ff7b2e", 24, "lighter"
  elseif not shape.draggable then
    ctx.globalAlpha = 0.2
  end
  ctx:fill()
  ctx:restore()
  ctx:stroke()
  if shape.draggable then
    ctx.fillStyle = "black"
    ctx:fillText("drag me", shape.x, shape.y + 5)
  end
end

-- Input

local HINTS = {
  explosions = "Click anywhere, or press Space",
  shapes = "Drag the box over a box, and the circle over a circle",
}
local SWITCHES = { explosions = "Try overlaps (V)", shapes = "Back to explosions (V)" }

---@type { shape: tela.Entity, pointerId: integer, dx: number, dy: number }?
local drag

---@param button tela.ui.Button
local function switchView(button)
  view, drag = view == "explosions" and "shapes" or "explosions", nil
  button.text = SWITCHES[view]
  effects:clear()
end

local switch = tela.ui.button({ text = SWITCHES[view], onClick = switchView })

tela.addEventListener("pointerdown", function(event)
  if view == "explosions" then
    return explode(event.x, event.y)
  end
  for _, shape in ipairs(shapes:query({ x = event.x, y = event.y })) do
    if shape.draggable then
      drag = {
        shape = shape,
        pointerId = event.pointerId,
        dx = shape.x - event.x,
        dy = shape.y - event.y,
      }
    end
  end
end)
tela.addEventListener("pointermove", function(event)
  if drag and drag.pointerId == event.pointerId then
    drag.shape.x = math.max(0, math.min(event.x + drag.dx, WIDTH))
    drag.shape.y = math.max(0, math.min(event.y + drag.dy, HEIGHT))
  end
end)
tela.addEventListener("pointerup", function(event)
  if drag and drag.pointerId == event.pointerId then
    drag = nil
  end
end)

---@param control string|integer A key's code or a gamepad's button.
local function press(control)
  if control == "KeyV" or control == "x" then
    switchView(switch)
  elseif view == "explosions" and (control == "Space" or control == "a") then
    explode(math.random(70, WIDTH - 70), math.random(110, HEIGHT - 110))
  end
end

tela.addEventListener("keydown", function(event)
  if not event.isRepeat then
    press(event.code)
  end
end)
tela.addEventListener("gamepadbuttondown", function(event)
  press(event.button)
end)

local function frame()
  ctx:clearRect(0, 0, WIDTH, HEIGHT)
  ctx.font, ctx.textAlign, ctx.fillStyle = "bold 14px sans-serif", "center", "#b4bcd2"
  ctx:fillText(HINTS[view], WIDTH / 2, HEIGHT - 20)
  if view == "explosions" then
    effects:draw(ctx) -- before the step, so that a new explosion shows its first picture in full
    effects:step()
  else
    shapes:step()
    for shape in shapes:each() do
      drawShape(shape)
    end
  end
  tela.requestAnimationFrame(frame)
end
tela.requestAnimationFrame(frame)

return { canvas = canvas, effects = effects, shapes = shapes, box = box, circle = circle }

-- Parallax: endless scrolling. The nearer a layer is, the faster it moves, which reads as depth.
local tela = require("tela")

local WIDTH, HEIGHT = 800, 700
local LAYER_WIDTH = 2400
local RATES = { 0.2, 0.4, 0.6, 0.8, 1 } -- of the game speed, from the sky to the road
local START_SPEED, TOP_SPEED = 5, 20
-- What a key or a gamepad's button adds to the speed.
local NUDGES = { ArrowLeft = -1, ArrowRight = 1, left = -1, right = 1 }

local canvas =
  tela.createWindow({ title = "Parallax", width = WIDTH, height = HEIGHT, background = "#1d2134" })
local ctx = canvas:getContext("2d")
local music = tela.loadMusic("music.wav")
music:play({ loop = true, volume = 0.6 })

-- A layer is two copies of its picture, side by side. The world is one picture wide, so a copy that
-- leaves on the left wraps to just behind the other.
local world = tela.createWorld({ width = LAYER_WIDTH, height = HEIGHT })
for layer = 1, #RATES do
  local image = tela.loadImage(("layer%d.png"):format(layer))
  for copy = 0, 1 do
    world:spawn({ image = image, layer = layer, left = copy * LAYER_WIDTH, top = 0, edges = "wrap" })
  end
end
-- Smoothing would soften each copy's edge when it lies between two pixels, and show the join.
ctx.imageSmoothingEnabled = false

---@param speed number
local function setSpeed(speed)
  for copy in world:each() do
    copy.vx = -speed * RATES[copy.layer]
  end
end
setSpeed(START_SPEED)

local slider = tela.ui.slider({
  label = "Speed",
  max = TOP_SPEED,
  value = START_SPEED,
  width = 280,
  onChange = setSpeed,
})
tela.ui.label({ text = "← → speed     1 to 5 hide a layer     M music", x = -10, y = 10 })

---@param control string|integer A key's code or a gamepad's button.
local function press(control)
  slider.value = slider.value + (NUDGES[control] or 0)
  setSpeed(slider.value)
  if control == "KeyM" then
    music.muted = not music.muted
  end
  for copy in world:each() do
    if control == "Digit" .. copy.layer then
      copy.visible = not copy.visible
    end
  end
end

tela.addEventListener("keydown", function(event)
  if NUDGES[event.code] or not event.isRepeat then
    press(event.code)
  end
end)
tela.addEventListener("gamepadbuttondown", function(event)
  press(event.button)
end)

local function frame()
  world:step()
  ctx:clearRect(0, 0, WIDTH, HEIGHT)
  world:draw(ctx)
  tela.requestAnimationFrame(frame)
end
tela.requestAnimationFrame(frame)

return { canvas = canvas, world = world, slider = slider, music = music }

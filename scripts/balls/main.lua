-- Balls: bounce and eat. Arrow keys move the white ball; hold Ctrl to leap.
local tela = require("tela")

local BALL_COUNT = 50
local STEP, LEAP, GROWTH = 30, 100, 5
local DIRECTIONS =
  { ArrowLeft = { -1, 0 }, ArrowRight = { 1, 0 }, ArrowUp = { 0, -1 }, ArrowDown = { 0, 1 } }

local canvas = tela.createWindow({
  title = "Balls",
  width = 960,
  height = 600,
  scaling = "follow",
  background = "black",
})
local ctx = canvas:getContext("2d")

---@alias Ball { x: number, y: number, radius: number, vx: number, vy: number, color: string }

local function randomColor()
  return ("hsl(%d 85%% 60%%)"):format(math.random(0, 359))
end

local function randomSpeed()
  return math.random(1, 4) * (math.random(2) == 1 and -1 or 1)
end

---@type Ball[]
local balls = {}
for i = 1, BALL_COUNT do
  local radius = math.random(10, 20)
  local x, y =
    math.random(radius, canvas.width - radius), math.random(radius, canvas.height - radius)
  balls[i] =
    { x = x, y = y, radius = radius, vx = randomSpeed(), vy = randomSpeed(), color = randomColor() }
end
local player =
  { x = canvas.width / 2, y = canvas.height / 2, radius = 10, vx = 0, vy = 0, color = "white" }

tela.addEventListener("keydown", function(event)
  local direction, step = DIRECTIONS[event.code], event.ctrlKey and LEAP or STEP
  if direction then
    player.x = math.max(0, math.min(player.x + direction[1] * step, canvas.width))
    player.y = math.max(0, math.min(player.y + direction[2] * step, canvas.height))
  end
end)

---@param a Ball
---@param b Ball
local function touch(a, b)
  return (a.x - b.x) ^ 2 + (a.y - b.y) ^ 2 <= (a.radius + b.radius) ^ 2
end

---@param at number
---@param speed number
---@param radius number
---@param limit number
local function bounce(at, speed, radius, limit)
  return at < radius and math.abs(speed) or at > limit - radius and -math.abs(speed) or speed
end

---@param ball Ball
local function draw(ball)
  ctx.fillStyle = ball.color
  ctx:beginPath()
  ctx:arc(ball.x, ball.y, ball.radius, 0, 2 * math.pi)
  ctx:fill()
end

local function frame()
  ctx.fillStyle = "rgba(0, 0, 0, 0.2)"
  ctx:fillRect(0, 0, canvas.width, canvas.height)
  for i = #balls, 1, -1 do
    local ball = balls[i]
    ball.vx, ball.vy =
      bounce(ball.x, ball.vx, ball.radius, canvas.width),
      bounce(ball.y, ball.vy, ball.radius, canvas.height)
    ball.x, ball.y = ball.x + ball.vx, ball.y + ball.vy
    for k = 1, i - 1 do
      if touch(ball, balls[k]) then
        ball.color = randomColor()
        balls[k].color = ball.color
      end
    end
    if touch(ball, player) then
      player.radius = player.radius + GROWTH
      table.remove(balls, i)
    end
    draw(ball)
  end
  draw(player)
  tela.requestAnimationFrame(frame)
end
tela.requestAnimationFrame(frame)

return { player = player, balls = balls }

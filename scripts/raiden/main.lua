-- Raiden: arrow keys fly and Space fires. So do a gamepad's stick and A, or a drag and a tap.
local tela = require("tela")

local WIDTH, HEIGHT = 320, 480
local PLAYER_TOP, STEP, STICK_SPEED = 400, 10, 4
local MUZZLE = 36 -- how far above the player a bullet starts
local BULLET_END, ENEMY_END = 100, 400
local ENEMY_SWAY, SWAY_RATE = 20, math.pi / 100 -- pixels, and radians for each pixel fallen
local ENEMY_EVERY, ENDING_PAUSE, BANNER_TIME = 180, 30, 90 -- frames
local POINTS, LEVEL_POINTS, LEVEL_SPEEDUP = 20, 100, 0.5
local DIRECTIONS =
  { ArrowLeft = { -1, 0 }, ArrowRight = { 1, 0 }, ArrowUp = { 0, -1 }, ArrowDown = { 0, 1 } }

local canvas = tela.createWindow({ title = "飞机大战 Raiden", width = WIDTH, height = HEIGHT })
local ctx = canvas:getContext("2d")
local world = tela.createWorld({ width = WIDTH, height = HEIGHT })

local map = tela.loadImage("map.png")
local playerSheet = tela.createSpriteSheet(tela.loadImage("player.png"), { columns = 6, pace = 3 })
local enemySheet = tela.createSpriteSheet(tela.loadImage("enemy.png"), { columns = 2, pace = 3 })
local bulletSheet = tela.createSpriteSheet(tela.loadImage("bullet.png"), { columns = 4, pace = 10 })
local explosionSheet = tela.createSpriteSheet(
  tela.loadImage("explosion.png"),
  { columns = 6, pace = 10, ending = "destroy" }
)
local shotSound, explosionSound = tela.loadSound("shot.wav"), tela.loadSound("explosion.wav")
local levelSound, overSound = tela.loadSound("level-up.wav"), tela.loadSound("game-over.wav")
local music = tela.loadMusic("music.wav")

local game = {
  world = world,
  state = "title", ---@type "title"|"playing"|"over"
  frames = 0, -- since the state or the level began
  score = 0,
  level = 1,
  best = tela.storage.getItem("best") or 0,
  isRecord = false,
}
local player ---@type tela.Entity
local scroll, untilEnemy = 0, 0

---Pixels a frame, for bullets, enemies and the map.
local function speed()
  return 1 + (game.level - 1) * LEVEL_SPEEDUP
end

local function reset()
  world:clear()
  player = world:spawn({ group = "player", sprite = playerSheet, x = WIDTH / 2, top = PLAYER_TOP })
  game.score, game.level, game.isRecord, untilEnemy = 0, 1, false, 0
end

---@param dx number
---@param dy number
local function move(dx, dy)
  if game.state == "playing" then
    player.left = math.max(0, math.min(player.left + dx, WIDTH - player.width))
    player.top = math.max(0, math.min(player.top + dy, HEIGHT - player.height))
  end
end

local function fire()
  local top = player.top - MUZZLE
  world:spawn({
    group = "bullet",
    sprite = bulletSheet,
    x = player.x,
    top = top,
    vy = -speed(),
    lifetime = math.max(0, top - BULLET_END) // speed() + 1,
  })
  world:burst({
    x = player.x,
    y = player.top,
    count = 5,
    direction = -math.pi / 2,
    spread = 1,
    lifetime = 12,
    color = "gold",
  })
  shotSound:play()
end

local function addEnemy()
  local left, top = math.random(0, 300), math.random(0, 20)
  local enemy = world:spawn({
    group = "enemy",
    sprite = enemySheet,
    left = left,
    top = top,
    vy = speed(),
    lifetime = (ENEMY_END - top) // speed() + 1,
    onExpire = function(gone)
      world:burst({ x = gone.x, y = gone.y, radius = { 4, 8 }, speed = { 0.3, 1 }, count = 10 })
    end,
  })
  enemy:wave({ x = ENEMY_SWAY, rate = SWAY_RATE * speed(), phase = SWAY_RATE * top })
end

---@param plane tela.Entity
local function explode(plane)
  plane:destroy()
  world:spawn({ group = "explosion", sprite = explosionSheet, x = plane.x, y = plane.y, layer = 1 })
  world:burst({ x = plane.x, y = plane.y, radius = { 1, 2 }, color = { "gold", "tomato" } })
  explosionSound:play({ pan = plane.x / WIDTH - 0.5 })
end

world:onCollision("bullet", "enemy", function(bullet, enemy)
  bullet:destroy()
  explode(enemy)
  game.score = game.score + POINTS
  if game.score > game.best then
    game.best, game.isRecord = game.score, true
    tela.storage.setItem("best", game.best)
  end
  if game.score % LEVEL_POINTS == 0 then
    game.level, game.frames = game.level + 1, 0
    levelSound:play()
  end
end)

world:onCollision("player", "enemy", function(_, enemy)
  explode(player)
  explode(enemy)
  world:clear("bullet")
  game.state, game.frames = "over", 0
  music:stop()
  overSound:play()
end)

---Fires, or starts a game.
local function press()
  if game.state == "playing" then
    fire()
  elseif game.state == "title" or game.frames >= ENDING_PAUSE then
    reset()
    game.state, game.frames = "playing", 0
    music:play({ loop = true, volume = 0.6 })
  end
end

tela.addEventListener("keydown", function(event)
  local direction = DIRECTIONS[event.code]
  if direction then
    move(direction[1] * STEP, direction[2] * STEP)
  elseif event.code == "Space" or event.code == "Enter" then
    -- A held key keeps firing, but does not skip the ending.
    if game.state == "playing" or not event.isRepeat then
      press()
    end
  end
end)
tela.addEventListener("pointerdown", press)
tela.addEventListener("pointermove", function(event)
  if event.buttons > 0 and event.isPrimary then
    move(event.movementX, event.movementY)
  end
end)
tela.addEventListener("gamepadbuttondown", function(event)
  if event.button == "a" or event.button == "start" then
    press()
  end
end)

---Writes with a dark outline.
---@param text string
---@param x number
---@param y number
---@param size number
---@param color string? White by default.
local function write(text, x, y, size, color)
  ctx.font = ("bold %dpx sans-serif"):format(size)
  ctx.fillStyle, ctx.strokeStyle = color or "white", "#121a30"
  ctx.lineWidth, ctx.lineJoin = 2 + size / 10, "round"
  ctx:strokeText(text, x, y)
  ctx:fillText(text, x, y)
end

---@param chinese string
---@param english string
local function drawPanel(chinese, english)
  ctx.fillStyle = "rgba(12, 18, 40, 0.72)"
  ctx:fillRect(0, 100, WIDTH, 240)
  write(chinese, WIDTH / 2, 166, 50, "gold")
  write(english, WIDTH / 2, 202, 24)
end

local function draw()
  local top = math.floor(scroll) % map.height
  ctx:drawImage(map, 0, top)
  ctx:drawImage(map, 0, top - map.height)
  world:draw(ctx)

  ctx.textAlign = "left"
  write("分数 Score " .. game.score, 8, 22, 14)
  ctx.textAlign = "right"
  write("最高 Best " .. game.best, WIDTH - 8, 22, 14, "gold")
  ctx.textAlign = "center"
  if game.state == "title" then
    drawPanel("飞机大战", "RAIDEN")
    write("方向键移动 Arrows move", WIDTH / 2, 244, 15)
    write("空格键射击 Space fires", WIDTH / 2, 268, 15)
    write("按空格开始 Space to start", WIDTH / 2, 314, 16, "gold")
  elseif game.state == "over" then
    ctx.globalAlpha = math.min(game.frames / ENDING_PAUSE, 1) -- so that the crash is seen
    drawPanel("游戏结束", "GAME OVER")
    write(
      (game.isRecord and "新纪录 New best " or "分数 Score ") .. game.score,
      WIDTH / 2,
      258,
      20
    )
    if game.frames >= ENDING_PAUSE then
      write("按空格重来 Space to retry", WIDTH / 2, 314, 16, "gold")
    end
    ctx.globalAlpha = 1
  elseif game.frames < BANNER_TIME then
    write(("第 %d 关 Level %d"):format(game.level, game.level), WIDTH / 2, 170, 26, "gold")
  end
end

local function frame()
  for _, pad in ipairs(tela.getGamepads()) do
    move(pad.axes.leftX * STICK_SPEED, pad.axes.leftY * STICK_SPEED)
  end
  if game.state == "playing" then
    untilEnemy = untilEnemy - 1
    if untilEnemy <= 0 then
      addEnemy()
      untilEnemy = ENEMY_EVERY / game.level
    end
  end
  draw()
  world:step()
  game.frames, scroll = game.frames + 1, scroll + speed() / 2
  tela.requestAnimationFrame(frame)
end

reset()
tela.requestAnimationFrame(frame)

return game

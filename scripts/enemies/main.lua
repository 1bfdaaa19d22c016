-- Enemies: four ways to move. Each kind is given its motion once, and the world does the rest.
local tela = require("tela")

local WIDTH, HEIGHT = 500, 1000
local ALL = "All four"

local canvas = tela.createWindow({ title = "Enemies", width = WIDTH, height = HEIGHT })
local ctx = canvas:getContext("2d")
local backdrop, chirp = tela.loadImage("backdrop.png"), tela.loadSound("select.wav")
local world = tela.createWorld({ width = WIDTH, height = HEIGHT })

---@param low number
---@param high number
---@return number
local function between(low, high)
  return low + math.random() * (high - low)
end

---@class enemies.Kind
---@field name string
---@field sheet tela.SpriteSheet
---@field scale number
---@field count integer
---@field move fun(enemy: tela.Entity) Sets a new one going.

---@type enemies.Kind[]
local KINDS = {
  {
    name = "Bats shake",
    sheet = tela.createSpriteSheet(tela.loadImage("enemy1.png"), { columns = 6 }),
    scale = 1 / 2.5,
    count = 10,
    move = function(bat)
      bat.vx, bat.vy, bat.edges = between(-2, 2), between(-2, 2), "wrap"
      bat:shake(2.5)
    end,
  },
  {
    name = "Anglers wave",
    sheet = tela.createSpriteSheet(tela.loadImage("enemy2.png"), { columns = 6 }),
    scale = 1 / 2.5,
    count = 20,
    move = function(angler)
      angler.vx, angler.edges = -between(1, 5), "wrap"
      angler:wave({ vy = 5, rate = between(0, 0.2) })
    end,
  },
  {
    name = "Ghosts circle",
    sheet = tela.createSpriteSheet(tela.loadImage("enemy3.png"), { columns = 6 }),
    scale = 1 / 2,
    count = 20,
    move = function(ghost)
      ghost:orbit({ radius = between(40, 240), rate = between(0.01, 0.02) })
    end,
  },
  {
    name = "Pumpkins wander",
    sheet = tela.createSpriteSheet(tela.loadImage("enemy4.png"), { columns = 9 }),
    scale = 1 / 2,
    count = 20,
    move = function(pumpkin)
      pumpkin:wander({ ease = 1 / 70, every = { 50, 249 } })
    end,
  },
}

---@param kind enemies.Kind
local function spawn(kind)
  local width, height = kind.sheet.cellWidth * kind.scale, kind.sheet.cellHeight * kind.scale
  for _ = 1, kind.count do
    kind.move(world:spawn({
      group = kind.name,
      sprite = kind.sheet,
      pace = math.random(3),
      left = between(0, WIDTH - width),
      top = between(0, HEIGHT - height),
      width = width,
      height = height,
    }))
  end
end

---@param choice string A kind's name, or ALL.
local function show(choice)
  world:clear()
  for _, kind in ipairs(KINDS) do
    if choice == kind.name or choice == ALL then
      spawn(kind)
    end
  end
  chirp:play()
end

local choices = { KINDS[1].name, KINDS[2].name, KINDS[3].name, KINDS[4].name, ALL }
local menu = tela.ui.select({ label = "Kind", options = choices, value = ALL, onChange = show })
show(ALL)

local drawOptions = { debug = false }

---@param button tela.ui.Button
local function toggleBoxes(button)
  drawOptions.debug = not drawOptions.debug
  button.text = drawOptions.debug and "Hide boxes" or "Show boxes"
  chirp:play({ playbackRate = 1.5 })
end

local boxButton = tela.ui.button({ text = "Show boxes", x = -10, y = 10, onClick = toggleBoxes })
tela.ui.label({ text = "1 to 4 one kind     5 all four     B boxes", align = "center", y = -10 })

tela.addEventListener("keydown", function(event)
  local choice = choices[tonumber(event.code:match("^Digit(%d)$"))]
  if event.isRepeat then
    return
  elseif choice then
    menu.value = choice
    show(choice)
  elseif event.code == "KeyB" then
    toggleBoxes(boxButton)
  end
end)

local function frame()
  for ghost in world:each("Ghosts circle") do
    ghost.flipX = ghost.y < HEIGHT / 2 -- so that it faces the way it flies
  end
  ctx:drawImage(backdrop, 0, 0)
  world:draw(ctx, drawOptions)
  world:step()
  tela.requestAnimationFrame(frame)
end
tela.requestAnimationFrame(frame)

return { canvas = canvas, world = world }

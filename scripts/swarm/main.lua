-- Swarm: hold off 20,000 monsters until dawn. The world moves, parts, collides and draws them all.
local tela = require("tela")

local WIDTH, HEIGHT = 1280, 720
local HORDE, NEAR, FAR = 20000, 300, 2000 -- it starts between these distances from the hero
local NIGHT = (tonumber((...)) or 180) * 60 // 1 -- `tela scripts/swarm -- 60` lasts one minute
local SAFE_TIME, BLAST_TIME, MENU_TIME = 75, 420, 30 -- in frames
local HEARTS, HERO_SPEED, MAGNET = 5, 2.4, 70
local GEM_CHANCE, HEART_CHANCE = 1 / 28, 1 / 4 -- only giants drop hearts
local POWERS = { "More bolts", "Deeper bolts", "Circling flame", "Bigger blast" }
local BOLTS, PIERCE, FLAMES, BLAST = 1, 2, 3, 4
local TITLES = { ready = "Swarm", choosing = "Level up!", won = "Dawn!", lost = "Overrun" }
local TURNS = { ArrowLeft = -1, KeyA = -1, left = -1, ArrowRight = 1, KeyD = 1, right = 1 }
local GOLD, BLUE, PANEL = "#ffd34d", "#5fe3ff", "#0c0a18e0"

local ctx = tela.createWindow({ title = "Swarm", width = WIDTH, height = HEIGHT }):getContext("2d")
local ground = ctx:createPattern(tela.loadImage("ground.png"), "repeat")
local glow, night = tela.loadImage("glow.png"), tela.loadImage("night.png")
local music, sounds = tela.loadMusic("music.wav"), {}
for name in ("shot hit pick-up hurt level-up game-over"):gmatch("%S+") do
  sounds[name] = tela.loadSound(name .. ".wav")
end

---@type fun(name: string, columns: integer, options: table?): tela.SpriteSheet
local function sheet(name, columns, options)
  options = options or {}
  options.columns = columns
  return tela.createSpriteSheet(tela.loadImage(name .. ".png"), options)
end
local bolt, gem, heart = sheet("bullet", 4), sheet("gem", 6), sheet("heart", 2, { count = 1 })
local mage = sheet("hero", 8, { rows = 2, animations = { idle = { row = 1 }, walk = { row = 2 } } })
local SLIME = { sprite = sheet("slime", 6), radius = 8, hp = 1, speed = 0.5, color = "#7ee04a" }
local IMP = { sprite = sheet("imp", 6), radius = 9, hp = 2, speed = 0.8, color = "#ff5148" }
local BRUTE = { sprite = sheet("brute", 6), radius = 12, hp = 5, speed = 0.6, color = "#b488f5" }
local GIANT = { sprite = sheet("giant", 6), radius = 26, hp = 55, speed = 1, color = "white" }

local world = tela.createWorld({ width = WIDTH, height = HEIGHT }) -- nothing here minds its edges
local hero = world:spawn({ group = "hero", sprite = mage, radius = 9, scale = 1, layer = 3 })
local game = { world = world, hero = hero, best = tela.storage.getItem("best") or 0 }
local horde, finger, waited, milliseconds = {}, nil, MENU_TIME, 0

---Makes an enemy anew, somewhere around the hero. Later ones are tougher and faster.
---@type fun(enemy: tela.Entity, distance: number)
local function enlist(enemy, distance)
  local angle, late, luck = math.random() * 2 * math.pi, game.time / NIGHT, math.random()
  local kind = luck < 0.02 + 0.3 * late and BRUTE or luck < 0.1 + 0.9 * late and IMP or SLIME
  kind = luck < 0.0003 + 0.002 * late and GIANT or kind
  enemy.x, enemy.y = hero.x + distance * math.cos(angle), hero.y + distance * math.sin(angle)
  enemy.sprite, enemy.radius, enemy.hp, enemy.color = kind.sprite, kind.radius, kind.hp, kind.color
  enemy.scale, enemy.animationTime, enemy.flipX = 1, math.random(30), enemy.x > hero.x
  enemy:chase(hero, kind.speed * (0.8 + 0.4 * math.random() + late)):separate()
  if kind == GIANT then
    enemy:stop("separate") -- it wades through the rest
  end
end

local function reset()
  game.time, game.kills, game.hearts, game.safeUntil, game.blastAt = 0, 0, HEARTS, 0, 0
  game.level, game.gems, game.needed, game.powers, game.choice = 1, 0, 10, { 0, 0, 0, 0 }, 1
  world:clear("shot")
  world:clear("loot")
  for i = 1, HORDE do
    horde[i] = horde[i] or world:spawn({ group = "enemy" })
    enlist(horde[i], NEAR + (FAR - NEAR) * math.random() ^ 0.6)
  end
end

---@type fun(angle: number, pierce: number, damage: integer, lifetime: integer?): tela.Entity
local function shoot(angle, pierce, damage, lifetime)
  local shot = world:spawn({ group = "shot", sprite = bolt, radius = 8, scale = 1.2, layer = 2 })
  shot.x, shot.y, shot.vx, shot.vy = hero.x, hero.y, 8 * math.cos(angle), 8 * math.sin(angle)
  shot.angle, shot.pierce, shot.damage, shot.lifetime = angle, pierce, damage, lifetime
  return shot
end

---@param frames integer For how long its ring of bolts flies.
local function blast(frames)
  for i = 1, 2 * frames do
    shoot(math.pi * i / frames, math.huge, 3, frames)
  end
  sounds.hurt:play({ playbackRate = 14 / frames })
end

---Space, a click and the gamepad's A do whatever there is to do.
local function act()
  if game.state == "playing" and game.time >= game.blastAt then
    game.blastAt = game.time + BLAST_TIME
    blast(26 + 4 * game.powers[BLAST])
  elseif game.state == "playing" or waited < MENU_TIME then
    return
  elseif game.state == "choosing" then
    game.powers[game.choice] = game.powers[game.choice] + 1
    game.level, game.gems, game.needed = game.level + 1, 0, game.needed + 3 * game.level
    if game.choice == FLAMES then
      local flame, radius = shoot(0, math.huge, 2), 45 + 15 * game.powers[FLAMES]
      flame.vx, flame.radius, flame.scale, flame.spin = 0, 16, 2, 0.08
      flame:orbit({ around = hero, radius = radius, rate = flame.spin, phase = -math.pi / 2 })
    end
  elseif game.state ~= "ready" then
    reset()
  end
  game.state = "playing"
  music:play({ loop = true, volume = 0.6 })
end

world:onCollision("shot", "enemy", function(shot, enemy, contact)
  local x, y, luck = contact.x, contact.y, math.random()
  if (enemy.x - x) ^ 2 + (enemy.y - y) ^ 2 > NEAR ^ 2 then
    return -- another shot has slain it in this step
  end
  shot.pierce, enemy.hp = shot.pierce - 1, enemy.hp - shot.damage
  world:burst({ x = x, y = y, count = 1, color = enemy.color })
  if shot.pierce == 0 then
    shot:destroy()
    sounds.hit:play({ volume = 0.25, playbackRate = 0.8 + 0.4 * luck })
    world:burst({ x = x, y = y, count = 1, image = glow, scale = 0.6, lifetime = 12 })
  end
  if enemy.hp <= 0 then
    local giant = enemy.sprite == GIANT.sprite
    if luck < (giant and HEART_CHANCE or GEM_CHANCE) then
      local sprite = giant and heart or gem
      world:spawn({ group = "loot", sprite = sprite, x = x, y = y, lifetime = 720, layer = 1 })
    end
    game.kills = game.kills + 1
    enlist(enemy, FAR * (0.6 + 0.4 * math.random())) -- the horde never shrinks
  end
end)

world:whileTouching("hero", "enemy", function()
  if game.time >= game.safeUntil then
    game.hearts, game.safeUntil = game.hearts - 1, game.time + SAFE_TIME
    blast(12)
  end
end)

world:onCollision("hero", "loot", function(_, loot)
  game.gems = game.gems + 1
  game.hearts = math.min(HEARTS, game.hearts + (loot.sprite == heart and 1 or 0))
  sounds["pick-up"]:play({ volume = 0.5, playbackRate = 1 + game.gems / game.needed / 2 })
  loot:destroy()
end)

local function walk()
  local pad, down = tela.getGamepads()[1], tela.isKeyDown
  local function held(button, arrow, letter)
    return (down(arrow) or down(letter) or pad and pad:isDown(button)) and 1 or 0
  end
  local x = held("right", "ArrowRight", "KeyD") - held("left", "ArrowLeft", "KeyA")
  local y = held("down", "ArrowDown", "KeyS") - held("up", "ArrowUp", "KeyW")
  x = finger and (finger.x - WIDTH / 2) / 60 or x + (pad and pad.axes.leftX or 0)
  y = finger and (finger.y - HEIGHT / 2) / 60 or y + (pad and pad.axes.leftY or 0)
  local speed = HERO_SPEED / math.max(1, math.sqrt(x * x + y * y))
  hero.vx, hero.vy, hero.flipX = x * speed, y * speed, x < 0 or x == 0 and hero.flipX
  hero.animation = x == 0 and y == 0 and "idle" or "walk"
end

local function play()
  game.time = game.time + 1
  walk()
  local target = game.time % 10 == 0 and world:nearest(hero, "enemy", HEIGHT / 2)
  if target then
    local aim, side = math.atan(target.y - hero.y, target.x - hero.x), 1 + game.powers[BOLTS] / 2
    for i = -side, side do
      shoot(aim + 0.22 * i, 5 + 2 * game.powers[PIERCE], 1, 50)
    end
    sounds.shot:play({ volume = 0.4 })
  end
  for _, loot in ipairs(world:query({ x = hero.x, y = hero.y, radius = MAGNET }, "loot")) do
    loot:chase(hero, 6)
  end
  for i = game.time % 100 + 1, HORDE, 100 do -- each frame, a few turn round or catch up
    horde[i].flipX = horde[i].x > hero.x
    if (horde[i].x - hero.x) ^ 2 + (horde[i].y - hero.y) ^ 2 > FAR ^ 2 then
      enlist(horde[i], FAR * (0.5 + 0.3 * math.random()))
    end
  end
  world:step()
  hero.tint = game.time < game.safeUntil and game.time % 10 < 5 and "#ff2040c0" or nil
  local ending = game.hearts == 0 and "lost" or game.time >= NIGHT and "won"
  if ending then
    game.best = math.max(game.best, game.kills)
    tela.storage.setItem("best", game.best)
    music:fadeOut(1)
  end
  if ending or game.gems >= game.needed then
    game.state, waited = ending or "choosing", 0
    sounds[ending == "lost" and "game-over" or "level-up"]:play()
  end
end

---@type fun(text: string, x: number, y: number, size: integer, color: string?)
local function write(text, x, y, size, color)
  ctx.font, ctx.fillStyle = ("bold %dpx sans-serif"):format(size), color or "white"
  ctx:fillText(text, x, y)
end

---@type fun(style: tela.Style, left: number, top: number, width: number, height: number)
local function box(style, left, top, width, height)
  ctx.fillStyle = style
  ctx:fillRect(left, top, width, height)
end

local function drawWorld()
  local left, top = hero.x // 1 - WIDTH / 2, hero.y // 1 - HEIGHT / 2
  ctx:save()
  ctx:translate(-left, -top) -- the camera
  box(ground, left, top, WIDTH, HEIGHT)
  world:draw(ctx, { group = "enemy", sortByY = true })
  ctx.globalAlpha = 1 - (game.time / NIGHT) ^ 4
  ctx:drawImage(night, left, top, WIDTH, HEIGHT)
  ctx.globalCompositeOperation, ctx.globalAlpha = "lighter", 1
  world:draw(ctx, { group = "particle" })
  ctx.globalCompositeOperation = "source-over"
  world:draw(ctx, { layer = { 1, 3 } })
  ctx:restore()
end

local function drawStatus()
  local seconds, wait = (NIGHT - game.time) // 60, math.max(0, game.blastAt - game.time)
  box(PANEL, 0, 0, WIDTH, 48)
  box(BLUE, 0, 44, WIDTH * game.gems / game.needed, 4)
  box(wait > 0 and "gray" or GOLD, WIDTH / 2 - 18, HEIGHT / 2 + 28, 36 - 36 * wait / BLAST_TIME, 4)
  for i = 1, HEARTS do
    heart:draw(ctx, i <= game.hearts and 1 or 2, 28 * i - 14, 10)
  end
  write(("Level %d    %d slain"):format(game.level, game.kills), 340, 29, 18, BLUE)
  write(("Dawn in %d:%02d"):format(seconds // 60, seconds % 60), WIDTH / 2, 30, 22, GOLD)
  write(("%d entities    %.1f ms a frame"):format(world:count(), milliseconds), 1080, 29, 18)
end

local function drawMenu()
  local middle = WIDTH / 2
  box(PANEL, 0, 430, WIDTH, 230)
  write(TITLES[game.state], middle, 500, 56, GOLD)
  if game.state == "choosing" then
    for i, name in ipairs(POWERS) do
      local x, chosen = middle + 250 * (i - 2.5), i == game.choice
      box(chosen and GOLD or "#2e2544", x - 115, 528, 230, 64)
      write(("%s %d"):format(name, game.powers[i] + 1), x, 567, 20, chosen and "black" or "white")
    end
    write("← → choose    Space or A takes it", middle, 632, 20, BLUE)
    return
  elseif game.state ~= "ready" then
    local time = game.time // 60
    write(("You slew %d in %d:%02d"):format(game.kills, time // 60, time % 60), middle, 566, 30)
  else
    write("Last until dawn. Arrows, WASD or a stick move; your staff aims itself.", middle, 548, 20)
    write("Gems bring powers. Space or A blasts when the bar under you is gold.", middle, 580, 20)
  end
  write(("Press Space to play    Best: %d slain"):format(game.best), middle, 632, 22, BLUE)
end

---@param event tela.Event
local function onInput(event)
  local name = not event.isRepeat and (event.code or event.button)
  if event.pointerId then
    finger = event.buttons ~= 0 and event or nil
    game.choice = math.floor(math.max(1, math.min(#POWERS, 3 + (event.x - WIDTH / 2) / 250)))
  end
  if TURNS[name] and game.state == "choosing" then
    game.choice = (game.choice + TURNS[name] - 1) % #POWERS + 1
  elseif name == "Space" or name == "Enter" or name == "a" or event.type == "pointerdown" then
    act()
  end
end

local function frame()
  local began = tela.clock()
  waited = waited + 1
  if game.state == "playing" then
    play()
  end
  drawWorld()
  drawStatus()
  if game.state ~= "playing" then
    drawMenu()
  end
  ctx:getImageData(0, 0, 1, 1) -- drawing waits until its pixels are needed; this gets it timed
  milliseconds = 0.9 * milliseconds + 0.1 * 1000 * (tela.clock() - began)
  tela.requestAnimationFrame(frame)
end

for type in ("keydown gamepadbuttondown pointerdown pointermove pointerup"):gmatch("%S+") do
  tela.addEventListener(type, onInput)
end
game.state, ctx.textAlign = "ready", "center"
reset()
tela.requestAnimationFrame(frame)

return game

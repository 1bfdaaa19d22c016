-- Puts a result of every feature on the screen. packs.lua makes its pictures, sounds and font.
local tela = require("tela")
local ctx = tela.createWindow({ id = "everything", width = 640, height = 480 }):getContext("2d")

local frame, pointer, keys = 0, { x = 0, y = 0 }, {}
tela.addEventListener("pointermove", function(event)
  pointer = { x = event.x, y = event.y }
end)

-- ---- Images ----

local images = { tela.loadImage("shape.svg"), tela.loadImage("progressive.jpg") }
for kind in ("png jpg gif bmp tga tif webp"):gmatch("%S+") do
  table.insert(images, tela.loadImage("picture." .. kind))
end

local function drawImages()
  for i, image in ipairs(images) do
    ctx:drawImage(image, i * 68 - 64, 4)
    ctx:save()
    ctx.imageSmoothingEnabled = i % 3 ~= 0
    ctx:translate(i * 68 - 32, 84)
    ctx:rotate(frame * i / 97)
    ctx:scale(0.2 + i / 9, 0.7)
    ctx:drawImage(image, -32, -24)
    ctx:restore()
  end
end

-- ---- Drawing ----

local BLENDS = { "multiply", "overlay", "soft-light", "hue", "color-burn", "lighter", "xor" }
local FILTERS = { "blur(2px)", "hue-rotate(70deg) saturate(2)", "drop-shadow(3px 3px 2px red)" }

local function drawShapes()
  local paints = {
    ctx:createLinearGradient(0, 0, 60, frame % 50),
    ctx:createRadialGradient(20, 20, 2, 30, 30, 40),
    ctx:createConicGradient(frame / 9, 30, 30),
  }
  for _, gradient in ipairs(paints) do
    gradient:addColorStop(0, "oklch(0.7 0.15 40)")
    gradient:addColorStop(1, "hsl(200 80% 50% / 0.6)")
  end
  table.insert(paints, ctx:createPattern(images[3], "repeat"))
  local path = tela.Path2D("M5 5C90 0 -20 60 55 50A20 30 15 1 1 10 40Z")
  for i = 1, 8 do
    ctx:save()
    ctx:translate(i * 76 - 70 + pointer.x / 300, 124 + pointer.y / 300)
    ctx.fillStyle, ctx.strokeStyle = paints[i % 4 + 1], paints[(i + 1) % 4 + 1]
    ctx.globalCompositeOperation = i % 2 == 0 and BLENDS[(i + frame) % #BLENDS + 1] or "source-over"
    ctx.filter = FILTERS[i] or "none"
    ctx.shadowColor, ctx.shadowBlur = i == 4 and "black" or "transparent", 5
    ctx.lineWidth, ctx.lineJoin, ctx.lineDashOffset = i * 0.7, "round", frame / 3
    ctx:setLineDash(i > 5 and { 7, 3 } or {})
    ctx:fill(path, i % 2 == 0 and "evenodd" or "nonzero")
    ctx:beginPath()
    ctx:ellipse(30, 30, 32, 18, frame / 31, 0, 5)
    ctx:stroke()
    ctx:clip()
    ctx:fillRect(20.3, 10.7, 30, 30)
    ctx:restore()
  end
  local pixels = ctx:getImageData(10, 130, 30, 30)
  pixels:setPixel(frame % 30, 3, 255, 0, 0, 99)
  ctx:putImageData(pixels, 600, 440)
end

-- ---- Text ----

tela.loadFont("own.ttf", "Own")
local LINES = {
  { "16px sans-serif", "AVATAR office café e\u{301} Ελλάδα Привет ← ★" },
  { "italic bold 15.5px serif", "The quick brown fox, 1/2 fi ffl" },
  { "small-caps 14px monospace", "Fixed Width {0123}" },
  { "18px sans-serif", "中文字体，汉字「测试」かな" },
  { "17px sans-serif", "x (שלום 12) مرحبا بالعالم ٣٤ [y]" },
  { "17px Own", "A font of the game's own: Tÿpe" },
}

local function drawText()
  ctx.fillStyle, ctx.strokeStyle = "black", "navy"
  for i, line in ipairs(LINES) do
    ctx.font = line[1]
    ctx.direction, ctx.textAlign = frame % 2 == 0 and "ltr" or "rtl", "left"
    ctx:fillText(line[2], 4 + frame % 7 / 7, 190 + i * 20)
    ctx:fillRect(4, 192 + i * 20, ctx:measureText(line[2]).width, 1)
  end
  ctx.direction = "ltr"
  ctx:save()
  ctx:rotate(0.1)
  ctx:strokeText("Turned " .. frame, 420, 190)
  ctx:restore()
end

-- ---- Entities ----

local world = tela.createWorld({ width = 640, height = 480 })
local sheet = tela.createSpriteSheet(images[3], { columns = 4, rows = 3 })
local map =
  tela.createTileMap({ rows = { { 1, 0, 2, 3, 0, 4 }, { 5, 6, 0, 7, 8, 9 } }, sheet = sheet })
world:spawn({ group = "wall", tiles = map, x = 500, y = 290 })
local hero =
  world:spawn({ group = "hero", x = 320, y = 300, radius = 9, color = "red", edges = "clamp" })
for i = 1, 200 do
  local x, y = math.random(640), math.random(200, 480)
  local mover =
    world:spawn({ group = "mover", x = x, y = y, radius = 4, sprite = sheet, spin = 0.03 })
  if i % 2 == 0 then
    mover:chase(hero, 1.5, 0.1):separate()
  else
    mover:wander():wave({ x = 9 })
  end
end
world:block("mover", "wall", { bounce = 0.5 })
local hits = 0
world:onCollision("hero", "mover", function(_, _, contact)
  hits = hits + 1
  world:burst({ x = contact.x, y = contact.y, color = { "gold", "teal" }, count = 3 })
end)

-- ---- Sound, storage and the order of tables ----

local players = { tela.loadMusic("long.mp3"):play({ loop = true, playbackRate = 1.3 }) }
for kind in ("wav ogg mp3 flac aiff opus"):gmatch("%S+") do
  table.insert(players, tela.loadSound("tone." .. kind))
end
local set = { pear = 1, [2.5] = 2, [true] = 3, [{}] = 4, [{}] = 5, [print] = 6, apple = 7 }
local eased = { value = 0 }
tela.tween(eased, { value = 1 }, { duration = 900, loop = true, yoyo = true })

tela.addEventListener("keydown", function(event)
  keys[event.code] = (keys[event.code] or 0) + 1
  players[frame % 5 + 2]:play({ pan = 0.3 })
  tela.storage.setItem("keys", { counts = keys, third = frame / 3, big = 1 << 60 })
  set[event.code .. frame % 3] = frame
end)

local function describe()
  local sounds, order, saved = {}, {}, tela.storage.getItem("keys") or { counts = {}, third = 0 }
  for i, player in ipairs(players) do
    sounds[i] = ("%.6f/%.6f%s"):format(
      player.currentTime,
      player.duration,
      player.ended and "." or ""
    )
  end
  for _, value in pairs(set) do
    table.insert(order, value)
  end
  for code, count in pairs(saved.counts) do
    table.insert(order, code .. count)
  end
  local _, distance = world:nearest(hero, "mover")
  return {
    table.concat(sounds, " "),
    table.concat(order, " "),
    ("%s %s %.17g %a %s"):format(saved.third, saved.big, eased.value, distance, math.random(0)),
    ("%d %s %5.2e %g %q"):format(
      hits,
      1e15 + frame,
      1 / (frame + 0.7),
      tonumber("0x.8p1") / 3,
      0.1
    ),
    table.concat({ 1e100, -1 / 0, 2 ^ 53, 7 // 0.3, 5.5 % -2, math.mininteger, tela.now() }, " "),
  }
end

local function step()
  frame = frame + 1
  hero.vx, hero.vy = tela.getDirection()
  world:step()
  ctx.fillStyle = "#eee"
  ctx:fillRect(0, 0, 640, 480)
  world:draw(ctx, { sortByY = true })
  drawImages()
  drawShapes()
  drawText()
  ctx.font = "10px sans-serif"
  for i, line in ipairs(describe()) do
    ctx:fillText(line, 4, 400 + i * 13, 630)
  end
  tela.requestAnimationFrame(step)
end
step()

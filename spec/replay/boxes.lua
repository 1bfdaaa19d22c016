-- The game of version-1.rec, and of the specs that play in a window. Every input and every answer
-- from outside decides a colour. Changing it would break that recording.
local tela = require("tela")

local canvas = tela.createWindow({ title = "Boxes", width = 160, height = 120, scaling = "follow" })
local ctx = canvas:getContext("2d")
local boxes = 0

local function box(...)
  local color = 0
  for _, byte in ipairs({ table.concat({ ... }, " "):byte(1, -1) }) do
    color = (color * 31 + byte) % 0x1000000
  end
  ctx.fillStyle = ("#%06x"):format(color)
  ctx:fillRect(boxes % 16 * 10, boxes // 16 % 12 * 10, 10, 10)
  boxes = boxes + 1
end

math.randomseed()
box(math.random(1 << 40), os.time(), os.date(), os.clock(), tela.clock(), ...)
box(tela.window.screenWidth, tela.window.screenHeight, tela.storage.getItem("runs") or 0)
tela.storage.setItem("runs", (tela.storage.getItem("runs") or 0) + 1)

for _, kind in ipairs({ "keydown", "keyup", "pointerdown", "pointerup", "wheel", "resize" }) do
  tela.addEventListener(kind, function(event)
    local what = event.code or event.deltaY or event.width or event.x .. "," .. event.y
    box(kind, what, event.key or "", math.random(1000))
    print(kind .. " " .. what)
    io.stdout:flush()
    if kind == "keyup" and event.code == "KeyQ" then
      tela.quit()
    end
  end)
end

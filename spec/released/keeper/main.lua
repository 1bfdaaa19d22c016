-- Stores, or checks, one value of each kind. It has no `id`, so its folder names its save.
local tela = require("tela")
local ctx = tela.createWindow({ width = 64, height = 64 }):getContext("2d")
if arg[1] == "store" then
  tela.storage.setItem("best", 120)
  tela.storage.setItem(
    "英雄",
    { name = "a\0b", alive = true, speed = 1.5, bag = { "key", 3, { [10] = false } } }
  )
end
local hero = tela.storage.getItem("英雄")
assert(
  math.type(tela.storage.getItem("best")) == "integer" and tela.storage.getItem("best") == 120,
  "best is lost"
)
assert(
  hero.name == "a\0b" and hero.alive and hero.speed == 1.5 and hero.bag[3][10] == false,
  "the hero is lost"
)

local heard, frames = {}, 0
tela.addEventListener("keydown", function(event)
  heard[#heard + 1] = event.code
end)
tela.addEventListener("click", function(event)
  heard[#heard + 1] = ("%.0f,%.0f"):format(event.x, event.y)
end)
local function frame()
  frames = frames + 1
  ctx:fillRect(math.random(0, 63), math.random(0, 63), 1 + #heard, 1)
  ctx:fillText(#heard, 4, 20)
  if frames == 200 then
    print(table.concat(heard, " "), os.date("!%Y", os.time()))
  end
  tela.requestAnimationFrame(frame)
end
frame()

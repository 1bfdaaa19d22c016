-- Remakes the games' art and sound, byte for byte:
--
--   build/tela --headless assets/make.lua [-- NAME...]
--
-- It runs NAME/art.lua and NAME/sound.lua where they exist. Their paths start at this folder:
-- `require("lib.paint")`, `require("dog.rig")`, `canvas:saveAs("dog/dog.png")`.
local tela = require("tela")
local GAMES = require("games")

---@type table<string, integer>
local seeds = {}
for seed, name in ipairs(GAMES) do
  seeds[name] = seed
end

local names = select("#", ...) > 0 and { ... } or GAMES
for _, name in ipairs(names) do
  if not seeds[name] then
    error(("there is no game called %q; choose from %s"):format(name, table.concat(GAMES, ", ")), 0)
  end
end

for _, name in ipairs(names) do
  for _, job in ipairs({ "art", "sound" }) do
    local script = ("%s/%s.lua"):format(name, job)
    if pcall(tela.readFile, script) then
      print(script)
      math.randomseed(seeds[name])
      require(name .. "." .. job)
    end
  end
end

local capped = require("spec.limits.capped")
local listen = require("spec.audio.listen")
local shell = require("spec.support.shell")

-- Takes all that Lua can get in large pieces, and then all that tela can get in small ones. Lua is
-- left room for small objects, so that a call gets as far as the libraries.
local FILL = [[
  local sound, spare, kept, count = tela.createSound({ 0 }), {}, {}, 0
  local long = ("./"):rep(900)
  local function call() %s end
  for i = 1, 60000 do
    spare[i], kept[i] = i %% 4 == 0 and {} or ("x"):rep(i %% 220) .. i, false
  end
  local function take(make, ...)
    while true do
      kept[count + 1] = make(...)
      count = count + 1
    end
  end
  for bits = 24, 8, -1 do pcall(take, string.rep, "a", 1 << bits) end
  for i = 1, #spare do spare[i] = false end
  collectgarbage()
  pcall(take, sound.play, sound)
  pcall(take, tela.createSound, { 0 })
  local succeeded, message = pcall(call)
  kept = nil
  collectgarbage()
  collectgarbage()
  print(succeeded and "ok" or message)
  try(call)
]]

describe("with memory full #memory #limits", function()
  local files = { ["a.lua"] = "", ["a.svg"] = '<svg width="4" height="4"></svg>' }
  local folder = shell.sharedFolder(setup, teardown, files)
  setup(function()
    listen.sox(folder, "-n a.ogg synth 0.1 sine 440")
  end)

  for _, call in ipairs({
    "tela.readFile('FOLDER/' .. long .. 'a.lua')",
    "dofile('FOLDER/a.lua')",
    "tela.loadImage('FOLDER/a.svg')",
    "tela.loadSound('FOLDER/a.ogg'):play()",
    "tela.loadMusic('FOLDER/a.ogg'):play()",
    "sound:saveAs('a.wav')",
    "ctx.canvas:saveAs('a.png')",
    "tela.loadFont('/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf', 'Mine')",
    "ctx.font = '12px Unknown' assert(ctx:measureText('a').width > 0)",
    "ctx.lang = 'fr'",
    "tela.storage.setItem('a', 1)",
    "tela.createWindow({ id = 'Full' })",
  }) do
    it(call .. " works or raises, and works once there is room", function()
      local out = capped(FILL:format((call:gsub("FOLDER", folder.path))), 400)
      local full, freed = out:match("^(.*)\n(.-)\n$")
      assert.is_truthy(full == "ok" or full:find("memory"), full)
      assert.equal("ok", freed)
    end)
  end
end)

-- The real loop, on the pretend clock and display of spec/support/devices.c.
local window = require("spec.support.window")

-- Draws in each frame for 60 s. Counts frames that were never shown, and refreshes that showed nothing new.
local SIXTY_SECONDS = [[
  local ctx = tela.createWindow({ width = 16, height = 16 }):getContext("2d")
  wait()
  local start, lastShown, lastRefresh = devices.display()
  local frames, unseen, repeated = 0, 0, 0
  while devices.display() - start < 60 do
    ctx:fillRect(0, 0, 1, 1)
    devices.spend(0.001 + math.random() * 0.004)
    wait()
    local _, shown, refresh = devices.display()
    if frames > 10 and shown == lastShown then unseen = unseen + 1 end
    if frames > 10 and refresh > lastRefresh + 1 then repeated = repeated + 1 end
    frames, lastShown, lastRefresh = frames + 1, shown, refresh
  end
  print(frames) print(unseen) print(repeated)
]]

local function play(hertz)
  local lines = window.run(SIXTY_SECONDS, { DISPLAY_HZ = hertz })
  return tonumber(lines[1]), tonumber(lines[2]), tonumber(lines[3])
end

describe("the pace of frames", function()
  for _, hertz in ipairs({ 30, 48, 59.94, 60, 75, 144 }) do
    it(("is 60 a second within 0.2%% on a %s Hz display"):format(hertz), function()
      local frames, unseen = play(hertz)
      assert.near(3600, frames, 7.2)
      assert.equal(hertz < 59, unseen > 0)
    end)
  end

  it("neither doubles nor drops a frame at 59.94 Hz", function()
    assert.same({ 0, 0 }, { select(2, play(59.94)) })
  end)

  local function framesInASecondAfter(delay)
    local source = [[
      tela.createWindow({ width = 16, height = 16 })
      wait(10)
      devices.spend(%s)
      local start, frames = devices.display(), 0
      while devices.display() - start < 1 do wait() frames = frames + 1 end
      print(frames)
    ]]
    return tonumber(window.run(source:format(delay), { DISPLAY_HZ = 144 })[1])
  end

  it("makes up for a late frame", function()
    assert.near(63, framesInASecondAfter(0.05), 1)
  end)

  it("just goes on after a stall of 5 s", function()
    assert.near(61, framesInASecondAfter(5), 1)
  end)

  it("shows nothing again while the picture is still", function()
    local source = [[
      tela.createWindow({ width = 16, height = 16 }):getContext("2d"):fillRect(0, 0, 4, 4)
      wait(300)
      print((select(2, devices.display())))
    ]]
    assert.is_true(tonumber(window.run(source, { DISPLAY_HZ = 60 })[1]) <= 2)
  end)

  it("runs no frames while minimised, and no burst afterwards", function()
    local source = [[
      tela.createWindow({ width = 16, height = 16 })
      wait(2)
      devices.minimizeFor(300)
      local start, frames = tela.clock(), 0
      while tela.clock() - start < 0.25 do wait() frames = frames + 1 end
      print(frames <= 4)
    ]]
    assert.same({ "true" }, (window.run(source)))
  end)
end)

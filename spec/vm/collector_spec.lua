local shell = require("spec.support.shell")

-- Runs `body` in each frame, and returns the most kilobytes that Lua held.
local function peak(setUp, body, frames)
  local source = [[
    local most, frame = 0, 0
    %s
    local function step()
      frame = frame + 1
      %s
      most = math.max(most, collectgarbage("count"))
      if frame < %d then tela.requestAnimationFrame(step) else print(most) end
    end
    step()
  ]]
  local result = shell.play(source:format(setUp, body, frames))
  assert.equal("", result.err)
  return tonumber(result.out)
end

describe("the paced collector", function()
  local GARBAGE = "for i = 1, 2000 do local _ = { i, i } end" -- about 170 KB

  it("keeps up with steady garbage", function()
    assert.is_true(peak("", GARBAGE, 1500) < 30 * 1024)
  end)

  it("keeps up when a small game grows large", function()
    local grow =
      "if frame > 200 and frame <= 250 then for i = 1, 2000 do kept[#kept + 1] = { i } end end "
    assert.is_true(peak("local kept = {}", grow .. GARBAGE, 2000) < 80 * 1024)
  end)

  it("keeps up when the objects of one large table are replaced", function()
    local setUp = "local kept = {} for i = 1, 100000 do kept[i] = { i } end" -- about 9 MB
    local replace = "for i = 1, 2000 do kept[(frame * 2000 + i) % 100000 + 1] = { i } end"
    assert.is_true(peak(setUp, replace, 1500) < 70 * 1024) -- of over 200 MB made
  end)

  it("still collects inside one long frame", function()
    assert.is_true(
      peak("", "for _ = 1, frame == 30 and 1000 or 1 do " .. GARBAGE .. " end", 40) < 30 * 1024
    )
  end)

  -- Each holds 48 KB or more outside Lua, and next to nothing inside.
  for name, make in pairs({
    ["paths"] = "local it = tela.Path2D() for i = 1, 3000 do it:lineTo(i, i) end",
    ["contexts' paths"] = [[local it = tela.createCanvas(1, 1):getContext("2d")
      for i = 1, 3000 do it:lineTo(i, i) end]],
    ["gradients"] = [[local it = ctx:createLinearGradient(0, 0, 1, 1)
      for i = 1, 3000 do it:addColorStop(i / 3000, "red") end]],
  }) do
    it("counts the memory of " .. name, function()
      local result = shell.play(([[
        local ctx = tela.createCanvas(1, 1):getContext("2d")
        local alive, frame = setmetatable({}, { __mode = "k" }), 0
        local function step()
          %s
          alive[it], frame = true, frame + 1
          if frame < 1000 then return tela.requestAnimationFrame(step) end
          local count = 0
          for _ in pairs(alive) do count = count + 1 end
          print(count)
        end
        step()]]):format(make))
      assert.is_true(tonumber(result.out) < 500, result.out)
    end)
  end

  -- Each makes over 100 MB in all.
  for name, make in pairs({
    ["a game's finalisers"] = "for _ = 1, 2000 do setmetatable({}, mortal) end",
    ["finalisers that hold much"] = 'for i = 1, 300 do setmetatable({ ("x"):rep(400) .. i }, mortal) end',
    ["tela's finalisers"] = "for _ = 1, 1500 do tela.Path2D() end",
  }) do
    local setUp = "local mortal = { __gc = function() end }"

    it("keeps up with " .. name, function()
      assert.is_true(peak(setUp, make, 2000) < 80 * 1024)
    end)

    it("keeps up with " .. name .. " where there are no frames", function()
      local body = "for _ = 1, 1000 do %s most = math.max(most, collectgarbage('count')) end"
      assert.is_true(peak(setUp, body:format(make), 1) < 30 * 1024)
    end)
  end

  -- The most objects that awaited collection, beside a heap of about 10 MB.
  local function mostAlive(setUp, make, count, kept)
    local result = shell.play(([[
      local ctx, ballast, ring = tela.createCanvas(1, 1):getContext("2d"), {}, {}
      for i = 1, 120000 do ballast[i] = { i } end
      %s
      local alive, most = 0, 0
      local mortal = { __gc = function() alive = alive - 1 end }
      for n = 1, %d do
        %s
        ring[n %% %d], alive = setmetatable({ it }, mortal), alive + 1
        most = math.max(most, alive)
      end
      print(most)]]):format(setUp, count, make, kept))
    return tonumber(result.out)
  end

  it("counts memory that grows in small steps, where there are no frames", function()
    local make = [[local it = ctx:createLinearGradient(0, 0, 1, 1)
      for i = 1, 3000 do it:addColorStop(i / 3000, "red") end]]
    assert.is_true(mostAlive("", make, 1000, 1) < 500)
  end)

  it("frees old canvases when Lua keeps generations", function()
    local make = "local it = tela.createCanvas(256, 256)"
    assert.is_true(mostAlive('collectgarbage("generational")', make, 2000, 50) < 500)
  end)

  it("leaves a game that stops it, or chooses generations, alone", function()
    assert.is_true(peak('collectgarbage("stop")', GARBAGE, 300) > 40 * 1024)
    assert.is_true(peak('collectgarbage("generational")', GARBAGE, 300) < 30 * 1024)
  end)
end)

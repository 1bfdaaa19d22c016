local shell = require("spec.support.shell")

describe("game time", function()
  local game, tela, log
  local function note(text)
    return function()
      log[#log + 1] = text
    end
  end
  before_each(function()
    game, log = shell.load("tela.createWindow()"), {}
    tela = game.tela
  end)

  it("puts frame N at N periods, each rounded up to a multiple of 2^-24 ms", function()
    assert.equal(0, tela.now())
    tela.requestAnimationFrame(function(time)
      log[1] = time
    end)
    game:step(60)
    assert.equal(279620267 / 2 ^ 24, log[1])
    assert.equal(60 * log[1], tela.now())
  end)

  it("follows the window's fps", function()
    game = shell.load("tela.createWindow({ fps = 50 })")
    game:step(3)
    assert.equal(60, game.tela.now())
  end)

  it("runs input, then timers, then frame callbacks", function()
    tela.requestAnimationFrame(note("frame"))
    tela.setTimeout(note("timer"), 0)
    tela.addEventListener("keydown", note("key"))
    game:press("KeyA")
    game:step()
    assert.same({ "key", "timer", "frame" }, log)
  end)

  it("keeps a frame asked for inside a callback for the next frame", function()
    tela.requestAnimationFrame(function()
      tela.requestAnimationFrame(note("second"))
    end)
    game:step()
    assert.same({}, log)
    game:step()
    assert.same({ "second" }, log)
  end)

  it("cancels a frame callback, even from an earlier one of the same frame", function()
    local id
    tela.requestAnimationFrame(function()
      tela.cancelAnimationFrame(id)
    end)
    id = tela.requestAnimationFrame(note("cancelled"))
    tela.cancelAnimationFrame(nil)
    game:step(2)
    assert.same({}, log)
  end)

  it("fires a timeout in the first frame at or after its time, at any starting frame", function()
    for _ = 1, 20 do
      game:step()
      local start, fired = game.frame, nil
      tela.setTimeout(function()
        fired = game.frame + 1
      end, 500)
      game:step(31)
      assert.equal(start + 30, fired)
    end
  end)

  it("fires an interval at its own rate, without drift", function()
    for period, expected in pairs({ [20] = 500, [7] = 1428, [1000 / 60] = 600, [0] = 10000 }) do
      local count = 0
      local id = tela.setInterval(function()
        count = count + 1
      end, period)
      game:step(600)
      tela.clearInterval(id)
      assert.equal(expected, count)
    end
  end)

  it("fires random timers by due time, and then by age", function()
    math.randomseed(5)
    local expected, ids = {}, {}
    for i = 1, 500 do
      local delay = math.random(0, 40) * 5
      ids[i] = tela.setTimeout(note(i), delay)
      expected[i] = { delay = delay, id = i }
    end
    for i = 500, 1, -1 do
      if i % 3 ~= 0 then
        tela.clearTimeout(ids[i])
        table.remove(expected, i)
      end
    end
    table.sort(expected, function(a, b)
      return a.delay * 1000 + a.id < b.delay * 1000 + b.id
    end)
    game:step(13)
    assert.equal(#expected, #log)
    for i, timer in ipairs(expected) do
      assert.equal(timer.id, log[i])
    end
  end)

  it("does not let a chain of zero timeouts hold up a frame", function()
    local function again()
      log[#log + 1] = tela.setTimeout(again)
    end
    again()
    game:step(3)
    assert.equal(4, #log)
  end)

  it("lets an interval clear itself, and passes arguments on", function()
    local id
    id = tela.setInterval(function(...)
      log[#log + 1] = table.pack(...)
      tela.clearInterval(id)
    end, 1, "a", nil, 3)
    game:step(5)
    assert.same({ { "a", nil, 3, n = 3 } }, log)
  end)

  it("names a wrong callback, and a call with a colon", function()
    assert.matches(
      "time_spec.lua:%d+: TypeError: setTimeout: argument 1 %(callback%) must be a function, not 100",
      select(
        2,
        pcall(function()
          tela.setTimeout(100, print)
        end)
      )
    )
    assert.error_matches(function()
      tela:now()
    end, "call it with a dot")
  end)

  it("stops at tela.quit, after the running callback", function()
    tela.requestAnimationFrame(function()
      tela.quit(3)
      log[1] = "rest of the callback"
    end)
    tela.requestAnimationFrame(note("next callback"))
    game:step(5)
    assert.same({ "rest of the callback" }, log)
    assert.same({ 1, 3 }, { game.frame, game.exitStatus })
  end)
end)

describe("the loops that tutorials use", function()
  local LOOPS = {
    ["a fixed step in seconds"] = [[owed, last = owed + (now - last) / 1000, now
      while owed > 1 / FPS do owed, updates = owed - 1 / FPS, updates + 1 end]],
    ["a fixed step in milliseconds"] = [[owed, last = owed + now - last, now
      while owed >= 1000 / FPS do owed, updates = owed - 1000 / FPS, updates + 1 end]],
    ["a cap"] = "if now - last >= 1000 / FPS then last, updates = now, updates + 1 end",
    ["a cap that keeps the remainder"] = [[local gap = now - last
      if gap > 1000 / FPS then last, updates = now - gap % (1000 / FPS), updates + 1 end]],
  }
  for name, loop in pairs(LOOPS) do
    it("update once in every frame with " .. name, function()
      for _, fps in ipairs({ 30, 60, 120, 144 }) do
        local game = shell.load(([[
          local FPS, last, owed, frames, updates, uneven = %d, 0, 0, 0, 0, { count = 0 }
          tela.createWindow({ width = 1, height = 1, fps = FPS })
          local function frame(now)
            %s
            frames = frames + 1
            uneven.count = uneven.count + (updates == frames and 0 or 1)
            tela.requestAnimationFrame(frame)
          end
          tela.requestAnimationFrame(frame)
          return uneven]]):format(fps, loop))
        game:step(2000)
        assert.equal(0, game.exports.count)
      end
    end)
  end
end)

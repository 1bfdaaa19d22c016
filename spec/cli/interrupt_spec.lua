local shell = require("spec.support.shell")
local support = require("spec.replay.support")

local FILES = "--record run --wav a.wav --gif a.gif --hashes hashes --screenshot a.png"

-- In its fifth frame, the game signals its own process and then runs `stuck`.
local function game(signal, stuck)
  return support.START
    .. ([[
    tela.createSound(function(t) return math.sin(2000 * t) end, { duration = 1 }):play()
    local function signal() io.popen("kill -%s $PPID"):close() end
    everyFrame(function(n)
      ctx:fillRect(n, 0, 1, 1)
      if n == 5 and not os.getenv("REPLAYED") then signal() %s end
    end)]]):format(signal, stuck or "")
end

local function assertFinished(folder, frames)
  assert.equal(frames * 17, #folder:read("hashes"))
  assert.equal(44 + 5 * 735 * 4, #folder:read("a.wav"))
  assert.matches("^GIF89a.*;$", folder:read("a.gif"))
  local picture = require("tela").loadImage(folder:file("a.png"))
  assert.equal(64, picture.width)
  support.play(folder, ". --replay run --hashes again", { REPLAYED = "1" })
  assert.equal(folder:read("hashes"), folder:read("again"):sub(1, frames * 17))
  assert.equal("", support.sh(folder, "ls | grep -e part -e earlier").out)
end

describe("an interrupt", function()
  for signal, status in pairs({ INT = 130, TERM = 143, HUP = 129 }) do
    it("by SIG" .. signal .. " ends the run after its frame, with whole files", function()
      local folder <close> = shell.folder({ ["main.lua"] = game(signal), run = "earlier" })
      local result = support.headless(folder, ". " .. FILES .. "; echo $?")
      assert.equal(status .. "\n", result.out)
      assert.not_matches("tela", result.err)
      assertFinished(folder, 5)
    end)
  end

  for name, loop in pairs({
    ["an endless loop"] = "while true do end",
    ["a loop that swallows errors"] = "while true do pcall(function() while true do end end) end",
    ["coroutines"] = "coroutine.wrap(coroutine.resume)(coroutine.create(function() while true do end end))",
  }) do
    it("in " .. name .. " prints the traceback, and finishes the files", function()
      local folder <close> = shell.folder({ ["main.lua"] = game("INT", loop) })
      local result = support.headless(folder, ". " .. FILES .. "; echo $?")
      assert.equal("130\n", result.out)
      assert.matches("tela: interrupted\n  [^\n]*main.lua:13:", result.err)
      assertFinished(folder, 4)
    end)
  end

  it("by a reader that has gone away finishes the files", function()
    local folder <close> = shell.folder({ ["main.lua"] = support.START .. "everyFrame(print)" })
    local result = support.headless(folder, ". --screenshot a.png --record run | head -n 1")
    assert.same({ "1\n", "" }, { result.out, result.err })
    assert.matches("PNG", folder:read("a.png"))
  end)
end)

describe("a closed standard stream", function()
  for _, closing in ipairs({ ">&-", "2>&-", "<&- >&- 2>&-" }) do
    it(closing .. " lets nothing into a recording", function()
      local folder <close> = shell.folder({
        ["main.lua"] = support.START
          .. "everyFrame(function() print('out') io.stderr:write('err') end)",
      })
      support.play(folder, ". --frames 3 --seed 1 --record open")
      support.play(folder, ". --frames 3 --seed 1 --record closed " .. closing)
      assert.equal(folder:read("open"), folder:read("closed"))
    end)
  end
end)

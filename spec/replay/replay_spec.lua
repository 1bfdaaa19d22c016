local shell = require("spec.support.shell")
local support = require("spec.replay.support")
local START, headless, play = support.START, support.headless, support.play

local UNRULY = START
  .. [[
math.randomseed(os.time())
local byName, byTable, items = {}, {}, {}
for i = 1, 40 do byName["key" .. i], byTable[{}] = i, i end
for i = 1, 1000 do items[i] = { rank = math.random(3), id = i } end
local function dab(id)
  ctx.fillStyle = ("hsl(%d 80%% 50%% / 0.6)"):format(id * 47)
  ctx:beginPath()
  ctx:arc(math.random() * 64, math.random() * 48, 5, 0, 7)
  ctx:fill()
end
everyFrame(function()
  for _, id in pairs(byName) do dab(id) end
  for _, id in next, byTable do dab(id) end
  table.sort(items, function(a, b) return a.rank < b.rank end)
  for _, item in ipairs(items) do dab(item.id) item.rank = math.random(3) end
end)]]

local COUNTER = [[
local runs = (require("tela").storage.getItem("runs") or 0) + 1
require("tela").storage.setItem("runs", runs)
print(runs)]]

describe("a replay", function()
  it("gives the same frames 20 times, at any thread count and vector width", function()
    local folder <close> = shell.folder({ ["main.lua"] = UNRULY })
    play(folder, ". --frames 4 --record run --hashes first")
    assert.equal(4 * 17, #folder:read("first"))
    for i = 1, 20 do
      local width = ({ "baseline", "avx2", "avx512" })[i % 3 + 1]
      play(folder, ". --replay run --hashes again --threads " .. i % 4 + 1, { TELA_SIMD = width })
      assert.equal(folder:read("first"), folder:read("again"))
    end
  end)

  it("gives the game the same arguments, clocks, dates and seeds", function()
    local folder <close> = shell.folder({
      ["main.lua"] = START .. [[
        print(arg[1], select("#", ...), math.random(1 << 50))
        everyFrame(function()
          math.randomseed()
          print(math.random(1 << 50), os.time(), os.clock(), tela.clock(), os.date("%c %Z"))
          print(os.date("*t").hour, os.time({ year = 2020, month = 1, day = 1 }))
          print(collectgarbage("count"))
        end)]],
    })
    local first = play(folder, ". --frames 3 --record run -- 'a b' ''", { TZ = "AAA3" })
    assert.matches("^a b\t2\t.* AAA\n", first)
    assert.equal(first, play(folder, ". --replay run --record copy", { TZ = "BBB-5" }))
    assert.equal(folder:read("run"), folder:read("copy"))
  end)

  it("warns that it drops a seed or arguments that are not the recorded ones", function()
    local folder <close> = shell.folder({ ["main.lua"] = "" })
    play(folder, ". --seed 1 --record run -- a")
    assert.equal("", headless(folder, ". --seed 1 --replay run -- a").err)
    assert.matches("warning: .*seed", headless(folder, ". --seed 2 --replay run").err)
    assert.matches("warning: .*arguments", headless(folder, ". --replay run -- a b").err)
  end)

  it("starts from the recorded saves, and leaves the real ones alone", function()
    local folder <close> = shell.folder({
      ["guest.lua"] = COUNTER,
      ["main.lua"] = COUNTER .. [[
        local tela = require("tela")
        tela.launch("guest.lua", { onExit = function() tela.launch("guest.lua") end })]],
    })
    assert.equal("1\n1\n2\n", play(folder, ". --frames 3"))
    assert.equal("2\n3\n4\n", play(folder, ". --frames 3 --record run"))
    assert.equal("2\n3\n4\n", play(folder, ". --replay run"))
    assert.equal("3\n5\n6\n", play(folder, ". --frames 3"))
  end)

  it("ends with the recording, or after as many frames as are asked for", function()
    local folder <close> = shell.folder({ ["main.lua"] = START .. "everyFrame(print)" })
    play(folder, ". --frames 3 --record run")
    assert.equal("1\n2\n3\n", play(folder, ". --replay run"))
    assert.equal("1\n2\n", play(folder, ". --replay run --frames 2"))
    assert.equal("1\n2\n3\n4\n5\n", play(folder, ". --replay run --frames 5"))
  end)

  it("stops at the first frame that differs", function()
    local game = START .. "everyFrame(function(n) if n >= %d then ctx:fillRect(0, 0, 1, 1) end end)"
    local folder <close> = shell.folder({ ["main.lua"] = game:format(9) })
    play(folder, ". --frames 12 --record run")
    folder:write("main.lua", game:format(7))
    local result = headless(folder, ". --replay run --hashes hashes")
    assert.equal(1, result.status)
    assert.matches("differs from the recording at frame 7\n", result.err)
    assert.equal(7 * 17, #folder:read("hashes"))
  end)

  it("plays all the input of another version's recording, with one warning", function()
    local game = START .. "everyFrame(function(n) print(n) ctx:fillRect(0, 0, n, n // %d) end)"
    local folder <close> = shell.folder({ ["main.lua"] = game:format(9) })
    play(folder, ". --frames 4 --record run")
    local version = require("tela").version
    folder:write(
      "other",
      (folder:read("run"):gsub(version:gsub("%p", "%%%0"), ("9"):rep(#version), 1))
    )
    assert.equal("", headless(folder, ". --replay other").err)

    folder:write("main.lua", game:format(2))
    local result = headless(folder, ". --replay other")
    assert.same({ 0, "1\n2\n3\n4\n" }, { result.status, result.out })
    assert.equal(1, select(2, result.err:gsub("warning", "")))
    assert.matches("at frame 2\n.*version here: .*; in the recording: 99+\n", result.err)
    result = headless(folder, ". --replay run")
    assert.same({ 1, "1\n2\n" }, { result.status, result.out })
  end)

  it("names a font that differs", function()
    local game = START .. "ctx.font = '20px %s' ctx:fillText('Hi', 0, 20)"
    local folder <close> = shell.folder({ ["main.lua"] = game:format("DejaVu Sans") })
    play(folder, ". --frames 1 --record run")
    folder:write("main.lua", game:format("DejaVu Serif"))
    assert.matches(
      "a font here: DejaVuSerif.ttf .* in the recording: DejaVuSans.ttf",
      headless(folder, ". --replay run").err
    )
  end)

  it("leads up to the frame in which the process was killed", function()
    local folder <close> = shell.folder({
      ["main.lua"] = START .. [[everyFrame(function(n)
        print(math.random(1 << 50)) io.stdout:flush()
        if n == 5 and os.getenv("DIE") then os.execute("kill -9 $PPID") end
      end)]],
    })
    local killed = headless(folder, ". --record run", { DIE = "1" })
    assert.equal(137, killed.status)
    assert.equal(killed.out, play(folder, ". --replay run"))
  end)

  it("refuses what is no recording, or is in a later format", function()
    local folder <close> =
      shell.folder({ ["main.lua"] = "print(1)", text = "hi", later = "tela recording 2\n" })
    for name, cause in pairs({ text = "not a recording", later = "newer", none = "No such file" }) do
      local result = headless(folder, ". --replay " .. name)
      assert.same({ 2, "" }, { result.status, result.out })
      assert.matches(cause, result.err)
    end
  end)
end)

describe("a version 1 recording", function()
  local recording = shell.read(shell.root .. "/spec/replay/version-1.rec")
  local EVENTS = "keydown KeyA\nkeyup KeyA\npointerdown 30,40\npointerup 30,40\nwheel 100\n"
    .. "resize 200\nkeydown KeyQ\nkeyup KeyQ\n"

  it("still replays", function()
    local folder <close> = shell.folder({ run = recording })
    assert.equal(EVENTS, play(folder, '"$BOXES" --replay run'))
  end)

  it("replays with another version's name and records", function()
    local other, count = recording:gsub("\1\0050%.1%.0", "\1\0059.9.9\200\3new", 1)
    assert.equal(1, count)
    local folder <close> = shell.folder({ run = other })
    assert.equal(EVENTS, play(folder, '"$BOXES" --replay run'))
  end)

  it("plays as far as it goes when cut short, and is never fatal when damaged", function()
    local folder <close> = shell.folder()
    math.randomseed(1)
    for _ = 1, 12 do
      folder:write("run", recording:sub(1, math.random(250, #recording)))
      local out = play(folder, '"$BOXES" --replay run')
      assert.equal(EVENTS:sub(1, #out), out)
      local at = math.random(#recording)
      folder:write("run", recording:sub(1, at - 1) .. "\255" .. recording:sub(at + 1))
      assert.is_true(headless(folder, '"$BOXES" --replay run').status <= 2)
    end
  end)
end)

describe("a game that dies of an error", function()
  local function recordingOf(result)
    assert.equal(1, result.status)
    return (assert(result.err:match("%-%-replay (%S+)\n"), result.err))
  end

  it("leaves a recording that dies the same way", function()
    local folder <close> = shell.folder({
      ["guest.lua"] = COUNTER .. " error(runs .. ' ' .. os.clock() .. ' ' .. math.random(1 << 50))",
      ["main.lua"] = START .. "tela.setTimeout(tela.launch, 100, 'guest.lua')",
    })
    headless(folder, ".")
    local died = headless(folder, ".")
    assert.equal(1, recordingOf(died):find(folder:file("state/tela-crashes/"), 1, true))
    local again = headless(folder, ". --replay " .. recordingOf(died))
    assert.matches("guest.lua:3: 2 ", again.err)
    assert.equal(died.err:match("[^\n]*"), again.err:match("[^\n]*"))
    assert.equal("mine", recordingOf(headless(folder, ". --record mine")))
  end)

  it("keeps only the latest five", function()
    local folder <close> = shell.folder({ ["main.lua"] = "error('no')" })
    local paths = {}
    for i = 1, 7 do
      paths[i] = recordingOf(headless(folder, ".")) .. "\n"
    end
    local listed = support.sh(folder, 'ls "$XDG_STATE_HOME"/tela-crashes/*').out
    assert.equal(table.concat(paths, "", 3), listed)
  end)

  it("leaves one with the time of day, however often it read another clock", function()
    local folder <close> = shell.folder({
      ["main.lua"] = START
        .. [[for _ = 1, tonumber(arg[1]) do tela.clock() end
        everyFrame(function(n) assert(n < 3, os.date("%Z") .. math.random(1 << 50) .. "!") end)]],
    })
    for readings, promise in pairs({
      [1000000] = "to see this again",
      [4000000] = "may take another",
    }) do
      local died = headless(folder, ". -- " .. readings, { TZ = "AAA3" })
      assert.matches(promise, died.err)
      local path = died.err:match("%-%-replay (%S+)")
      assert.is_true(#shell.read(path) < 16.1 * 2 ^ 20)
      local again = headless(folder, ". --replay " .. path, { TZ = "BBB-5" })
      assert.equal(assert(died.err:match("AAA%d+!")), again.err:match("%u+%d+!"))
    end
  end)
end)

describe("a sandboxed game", function()
  it("keeps a guest's saves from one launch to the next", function()
    local folder <close> = shell.folder({
      ["guest.lua"] = COUNTER:gsub("print%(runs%)", 'require("tela").quit(runs)'),
      ["main.lua"] = [[local tela, seen = require("tela"), {}
        local function again(status)
          seen[#seen + 1] = status
          if #seen < 3 then tela.launch("guest.lua", { onExit = again }) else tela.quit() end
        end
        again()
        return seen]],
    })
    require("tela")
    local game = require("tela.test").load(folder.path)
    game:step(3)
    assert.same({ 1, 2, 3 }, game.exports)
  end)
end)

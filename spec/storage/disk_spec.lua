local restricted = require("spec.files.restricted")
local shell = require("spec.support.shell")

local SAVE = "data/tela/game/storage"
local PRELUDE = 'local tela = require("tela") local storage = tela.storage '
local FIXTURE = shell.read("spec/storage/version-1.save")

describe("a save on the disk", function()
  local folder, options
  before_each(function()
    folder = shell.folder()
    local env = { XDG_DATA_HOME = folder:file("data"), LUA_CPATH = shell.build .. "/?.so" }
    options = { cwd = folder.path, env = env }
  end)
  after_each(function()
    shell.run({ "chmod", "-R", "u+rwx", folder.path })
    folder:remove()
  end)

  local function run(source, restrict)
    folder:write("game.lua", PRELUDE .. source)
    local command = { shell.build .. "/tela", "--headless", "game.lua" }
    return shell.run(restrict and restrict(command) or command, options)
  end

  local function output(source, restrict)
    local result = run(source, restrict)
    assert.equal(0, result.status, result.err)
    return result.out, result.err
  end

  local function files()
    return shell.run("find data -type f | sort", options).out
  end

  it("outlasts the game, as do removing and clearing", function()
    output("storage.setItem('a', { 1.5 }) storage.setItem('b', 2) storage.removeItem('b')")
    assert.equal(
      "1.5\t1\n",
      output("print(storage.getItem('a')[1], #storage.keys()) storage.clear()")
    )
    assert.equal("0\n", output("print(#storage.keys())"))
  end)

  it("is not made by reading, by a spec or by a library user without an id", function()
    output("storage.getItem('a') storage.removeItem('a') storage.clear()")
    folder:write("game.lua", PRELUDE .. "storage.setItem('a', 1) assert(storage.getItem('a'))")
    assert.equal(0, shell.run({ "lua5.4", "game.lua" }, options).status)
    local spec = "require('tela') require('tela.test').load('game.lua')"
    assert.equal(0, shell.run({ "lua5.4", "-e", spec }, options).status)
    assert.equal("game.lua\n", shell.run("ls", options).out)
  end)

  it("opens from version 1", function()
    folder:write(SAVE, FIXTURE)
    local out = output([[
      local hero = storage.getItem("hero")
      print(storage.getItem("best"), storage.getItem("分数"), hero.name == "A\0\n", hero.alive)
      print(table.concat(hero.bag, " "), hero.bag[10], hero[0.5])
    ]])
    assert.equal("120\t-2.5\ttrue\ttrue\nkey 3 1.0\tfalse\thalf\n", out)
  end)

  it("has the same bytes whatever the order of writing", function()
    output([[
      storage.setItem("分数", -2.5)
      local bag = { [10] = false, [3] = 1.0, [2] = 3, [1] = "key" }
      storage.setItem("hero", { name = "A\0\n", bag = bag, [0.5] = "half", alive = true })
      storage.setItem("best", 120)
    ]])
    assert.equal(FIXTURE, folder:read(SAVE))
  end)

  it("has a place of its own for each id, inside tela's folder and named as text", function()
    folder:write(
      "ids.lua",
      [[for i, id in ipairs({ "a", "A", "a/b", "a_b", "a?b", "..", "../x", "\xFF", "\xFE", "飞机" }) do
        package.loaded.tela = nil
        local tela = require("tela")
        tela.createWindow({ id = id, width = 1, height = 1 })
        assert(not tela.storage.getItem("owner"), id)
        tela.storage.setItem("owner", i)
      end]]
    )
    assert.equal("", shell.run({ "lua5.4", "ids.lua" }, options).err)
    local places = {}
    for place in files():gmatch("data/tela/([^/\n]+)/storage\n") do
      assert.is_truthy(utf8.len(place))
      assert.is_nil(places[place:lower()])
      places[place:lower()], places[#places + 1] = true, place
    end
    assert.equal(10, #places)
  end)

  it("is in the folder that version 0.1 gave its name", function()
    local folders = {
      ["My Game!"] = "My_Game_+18badd00d57ec6e4ff0b8c68",
      ["飞机 ²Ⅷ٣ʰ"] = "飞机_²Ⅷ٣ʰ+b32e26fadc6dbab8ccdd9426",
      ["e\u{301}\u{1F600}\xE9\xA3"] = "e____+9172fc93d3485894fc51fa59",
      [("a"):rep(65)] = ("a"):rep(64) .. "+635361c48bb9eab14198e76e",
      [("星"):rep(40)] = ("星"):rep(22) .. "+5724a6cc578226838b75e172",
    }
    for name, expected in pairs(folders) do
      folder:write(name .. ".lua", PRELUDE .. "storage.setItem('a', 1)")
      shell.tela({ "--headless", name .. ".lua" }, options)
      assert.matches("i1", folder:read("data/tela/" .. expected .. "/storage"))
    end
  end)

  it("reads back when found cut short, and the damaged file is set aside", function()
    output("storage.setItem('best', 7)")
    local whole = folder:read(SAVE)
    for i, damaged in ipairs({ whole:sub(1, -3), "", whole:sub(1, 12), (whole:gsub("i7", "i8")) }) do
      folder:write(SAVE, damaged)
      local out, err = output("print(storage.getItem('best'))")
      assert.equal("7\n", out)
      assert.matches("warning: cannot use the save .*spare copy is used", err)
      assert.equal(damaged, folder:read(SAVE .. ".damaged-" .. i))
      assert.equal(whole, folder:read(SAVE))
    end
    assert.equal(whole:sub(1, -3), folder:read(SAVE .. ".damaged-1"))
  end)

  it("starts afresh when both copies are damaged, keeps both and runs neither", function()
    folder:write(SAVE, "os.exit(3)")
    folder:write(SAVE .. ".spare", "return {")
    local out, err = output("storage.setItem('a', 1) print(#storage.keys())")
    assert.equal("1\n", out)
    assert.matches("starts afresh", err)
    assert.equal("os.exit(3)", folder:read(SAVE .. ".damaged-1"))
    assert.equal("return {", folder:read(SAVE .. ".spare.damaged-1"))
  end)

  it("is left alone when a newer tela wrote it", function()
    folder:write(SAVE, "tela-save 2 anything")
    for _, call in ipairs({ "getItem('a')", "setItem('a', 1)", "clear()" }) do
      assert.matches("a newer tela wrote it", run("storage." .. call).err)
    end
    assert.equal("tela-save 2 anything", folder:read(SAVE))
    assert.equal(SAVE .. "\n", files())
  end)

  it("keeps the old value when the disk is full or the folder is read-only", function()
    local attempt =
      "print(pcall(storage.setItem, 'a', ('x'):rep(9000))) print(storage.getItem('a'))"
    output("storage.setItem('a', 'old')")
    local before = files()
    assert.matches("^false.*File too large\nold\n$", (output(attempt, restricted.fullDisk)))
    shell.run("chmod 555 data/tela/game", options)
    assert.matches("^false.*Permission denied\nold\n$", (output(attempt, restricted.ordinaryUser)))
    assert.equal(before, files())
  end)

  for name, case in pairs({
    ["read-only"] = { "mkdir -m 555 data", restricted.ordinaryUser },
    ["closed to the user"] = { "mkdir -m 0 data", restricted.ordinaryUser },
    ["impossible to make"] = { "touch data" },
    ["full"] = { "true", restricted.fullDisk },
  }) do
    it("leaves the best score in memory, with one warning, if the home is " .. name, function()
      shell.run(case[1], options)
      local source = [[local key = ("k"):rep(9000)
        print(storage.getItem(key), tela.saveBest(5, { key = key }))
        print(tela.saveBest(3, { key = key }))
        print(tela.saveBest(7, { key = key }))
        print(storage.getItem(key), #storage.keys(), (pcall(storage.setItem, key, 7)))]]
      local out, err = output(source, case[2])
      assert.equal("nil\t5\ttrue\n5\tfalse\n7\ttrue\n7\t1\tfalse\n", out)
      assert.matches("^game.lua:2: warning: cannot write [^\n]*until the game ends\n$", err)
    end)
  end

  it("leaves the best score in memory if a newer tela wrote it", function()
    folder:write(SAVE, "tela-save 2 anything")
    local out, err = output("tela.saveBest(5) print(tela.saveBest(3))")
    assert.equal("5\tfalse\n", out)
    assert.matches("^[^\n]*a newer tela wrote it[^\n]*\n$", err)
    assert.equal("tela-save 2 anything", folder:read(SAVE))
  end)

  it("gets the best score once it can be written again", function()
    folder:write("data", "")
    output("tela.saveBest(5) os.remove('data') storage.setItem('a', 1)")
    assert.equal("5\n", output("print(storage.getItem('best'))"))
  end)

  it("is not taken for empty when it cannot be read", function()
    folder:write(SAVE, FIXTURE)
    shell.run({ "chmod", "0", SAVE }, options)
    assert.matches("Permission denied", run("storage.setItem('a', 1)", restricted.ordinaryUser).err)
    assert.equal(SAVE .. "\n", files())
  end)

  it("loses nothing when three copies of the game write at once", function()
    folder:write("game.lua", PRELUDE .. "for i = 1, 40 do storage.setItem(... .. i, i) end")
    local copies = "for n in a b c; do %s/tela --headless game.lua -- $n & done; wait"
    assert.equal("", shell.run(copies:format(shell.quote(shell.build)), options).err)
    assert.equal("120\n", output("print(#storage.keys())"))
  end)

  it("shows a running game what another copy has written", function()
    local out = output(([[
      if ... then return storage.setItem("a", 2) end
      storage.setItem("a", 1)
      os.execute(%q)
      print(storage.getItem("a"))
    ]]):format(shell.quote(shell.build) .. "/tela --headless game.lua -- other"))
    assert.equal("2\n", out)
  end)

  it("loses no write that had returned, when killed 200 times while saving #soak", function()
    folder:write("game.lua", PRELUDE .. [[
      local saved = storage.getItem("state") or { count = 0, padding = ("0 "):rep(2000) }
      assert(saved.padding == (saved.count .. " "):rep(2000))
      io.stdout:setvbuf("line")
      print("found " .. saved.count)
      for count = saved.count + 1, math.huge do
        storage.setItem("state", { count = count, padding = (count .. " "):rep(2000) })
        print("saved " .. count)
      end
    ]])
    -- Each run is killed once it has started to save, after a delay that varies.
    folder:write(
      "kill.sh",
      [[mkfifo lines
      for round in $(seq 200); do
        "$1" --headless game.lua >lines 2>&1 &
        { read -r line; echo "$line"; sleep "0.00$((round % 4))$((round % 10))"; kill -9 $!; cat; } <lines
        wait $!
      done]]
    )
    local log = shell.run({ "sh", "kill.sh", shell.build .. "/tela" }, options).out
    local runs, returned = 0, 0
    for line in log:gmatch("[^\n]+") do
      local word, number = line:match("^(%a+) (%d+)$")
      local count = assert(tonumber(number), line)
      if word == "found" then
        runs = runs + 1
        assert(count == returned or count == returned + 1, line .. " after " .. returned)
      end
      returned = count
    end
    assert.equal(200, runs)
    assert.is_true(returned > 0)
    assert.is_nil(files():find("damaged"))
  end)
end)

describe("a relative XDG_DATA_HOME", function()
  it("is ignored, unless it has saves already", function()
    local folder <close> = shell.folder({
      ["g/main.lua"] = [[local storage = require("tela").storage
        storage.setItem("runs", (storage.getItem("runs") or 0) + 1) print(storage.getItem("runs"))]],
    })
    local function play(data)
      local env = { XDG_DATA_HOME = data, HOME = folder:file("home") }
      return shell.tela({ "--headless", "g" }, { cwd = folder.path, env = env }).out
    end
    assert.same({ "1\n", "2\n" }, { play("data"), play(false) })
    assert.same({ "1\n", "2\n" }, { play(folder:file("data")), play("data") })
  end)
end)

local shell = require("spec.support.shell")
require("tela")
local test = require("tela.test")

-- It leaves trails, so its picture shows every frame that it has run.
local SOURCE = [[
  local canvas = tela.createWindow({ id = "paused", width = 320, height = 180, pauseMenu = true })
  local ctx = canvas:getContext("2d")
  local seen = { frames = 0, ticks = 0, x = 0, canvas = canvas }
  tela.defineControl("jump", { "KeyZ", "GamepadX" })
  tela.defineControl("openMap", { "KeyM" })
  tela.setInterval(function() seen.ticks = seen.ticks + 1 end, 50)
  tela.tween(seen, { x = 300 }, { duration = 2000 })
  local function frame(time)
    seen.frames = seen.frames + 1
    ctx:fillRect(seen.x, time % 170, 2, 2 + seen.ticks)
    tela.requestAnimationFrame(frame)
  end
  tela.requestAnimationFrame(frame)
  return seen
]]

describe("the pause menu", function()
  local game, tela, log
  before_each(function()
    game, log = shell.load(SOURCE), {}
    tela = game.tela
  end)

  local function listen(types)
    for type in types:gmatch("%a+") do
      tela.addEventListener(type, function(event)
        log[#log + 1] = type .. (event.code and " " .. event.code or "")
      end)
    end
  end
  local function keys(codes)
    for code in codes:gmatch("%w+") do
      game:press(code)
    end
    game:step()
  end
  local function choose(text)
    game:clickText(text)
    game:step()
  end

  for _, way in ipairs({ { "press", "KeyP" }, { "press", "Escape" }, { "pressGamepad", "start" } }) do
    it("opens and closes with " .. way[2] .. ", unseen by the game", function()
      listen("keydown keyup gamepadbuttondown gamepadbuttonup control pause resume")
      for _, isPaused in ipairs({ true, false }) do
        game[way[1]](game, way[2])
        game:step()
        assert.same({ isPaused, isPaused }, { game:hasText("Paused"), tela.isPaused() })
      end
      assert.same({ "pause", "resume" }, log)
    end)
  end

  it("keeps the picture of a canvas that follows its window, until the game resumes", function()
    game = shell.load([[
      local canvas = tela.createWindow({ width = 320, height = 180, scaling = "follow", pauseMenu = true })
      canvas:getContext("2d"):fillRect(0, 0, 9, 9)
      return canvas]])
    tela = game.tela
    listen("resize resume")
    keys("KeyP")
    local paused = game:hash()
    game:resize(400, 300)
    game:step(2)
    assert.same({ paused, {} }, { game:hash(), log })
    keys("KeyP")
    assert.same(
      { 400, 300, { "resize", "resume" } },
      { game.exports.width, game.exports.height, log }
    )
  end)

  it("leaves no trace in the game's time or picture", function()
    local plain = shell.load(SOURCE)
    plain:step(41)
    game:step(20)
    keys("KeyP")
    local now = tela.now()
    game:step(100)
    assert.same({ 20, now }, { game.exports.frames, tela.now() })
    keys("KeyP")
    game:step(20)
    assert.same(
      { 41, plain.tela.now(), plain.exports.ticks, plain:hash() },
      { game.exports.frames, tela.now(), game.exports.ticks, game:hash() }
    )
  end)

  it("runs no frame twice when the game pauses itself", function()
    local times = {}
    local function frame(time)
      times[#times + 1] = math.floor(time)
      tela.requestAnimationFrame(frame)
      return #times == 1 and tela.pause()
    end
    tela.requestAnimationFrame(frame)
    game:step(5)
    keys("Enter")
    game:step(2)
    assert.same({ 16, 33, 50 }, times)
  end)

  it("silences the sound, which goes on where it was at the player's volume", function()
    local folder <close> = shell.folder({
      ["main.lua"] = [[
        local tela = require("tela")
        tela.createWindow({ pauseMenu = true })
        return tela.createSound(function() return 0.5 end, { duration = 2 }):play()]],
    })
    game = test.load(folder.path)
    game:step(6)
    keys("KeyP")
    local position = game.exports.currentTime
    game:step(30)
    assert.equal(position, game.exports.currentTime)

    -- Six frames, a pause of six in which Effects goes down to a half, and six more.
    local function press(usage, text)
      return string.pack("Bs1", 5, string.pack("BxBxxs1", 0, usage, text))
    end
    local pause, down, left = press(19, "p"), press(81, "ArrowDown"), press(80, "ArrowLeft")
    local frames = ("\4\0"):rep(6)
    local seed = "tela recording 1\n\9\8" .. ("\0"):rep(8)
    folder:write(
      "a.rec",
      seed .. frames .. pause .. down:rep(2) .. left:rep(5) .. frames .. pause .. frames
    )
    shell.tela({ "--headless", ".", "--replay", "a.rec", "--wav", "a.wav" }, { cwd = folder.path })
    local wav = folder:read("a.wav")
    local rate, size, first =
      string.unpack("<I4", wav, 25), string.unpack("<I2", wav, 33), wav:find("data") + 8
    local function level(frame)
      return (string.unpack(size == 8 and "<f" or "<i2", wav, first + frame * rate // 60 * size))
    end
    assert.equal(0, level(9))
    assert.near(0.5, level(16) / level(3), 0.01)
  end)

  it("keeps input from the game, and then tells it what was let go", function()
    game:keyDown("ArrowLeft")
    game:keyDown("KeyZ")
    game:setGamepad("y", 1)
    game:pointerDown(5, 5)
    game:step()
    listen(
      "keydown keyup mousedown mousemove mouseup click wheel gamepadbuttondown gamepadbuttonup control"
    )
    keys("KeyP KeyM")
    game:keyUp("ArrowLeft")
    game:setGamepad("y", 0)
    game:pointerUp(5, 5)
    game:click(5, 5)
    game:wheel(5, 5, 100)
    game:step()
    assert.same({}, log)
    keys("KeyP")
    assert.same({ "keyup ArrowLeft", "gamepadbuttonup", "mouseup" }, log)
    assert.same({ false, true, false, false }, {
      tela.isKeyDown("ArrowLeft"),
      tela.isControlDown("jump"),
      tela.wasControlPressed("openMap"),
      tela.wasPointerPressed(),
    })
  end)

  it("hides the press that resumes, however long it is held", function()
    listen("keydown keyup gamepadbuttonup control")
    keys("KeyP")
    game:keyDown("Enter")
    game:keyRepeat("Enter")
    game:keyUp("Enter")
    keys("KeyP")
    game:setGamepad("a", 1)
    game:step()
    local pad = tela.getGamepads()[1]
    assert.same({ false, false, false }, { tela.isPaused(), pad:isDown("a"), pad:wasPressed("a") })
    game:step(60)
    game:setGamepad("a", 0)
    game:step()
    assert.same({}, log)
  end)

  it("opens when the focus is lost, and stays open", function()
    listen("blur focus pause")
    game:blur()
    game:focus()
    game:step()
    assert.same({ true, { "blur", "pause", "focus" } }, { game:hasText("Paused"), log })
  end)

  it("has a button for touch, and only for touch", function()
    game:click(305, 15)
    game:tap(100, 100)
    game:step()
    assert.is_false(tela.isPaused())
    game:tap(305, 15)
    game:step()
    local resume = game:findText("Resume")
    game:tap(resume.x + 2, resume.y + 2)
    game:step()
    assert.is_false(tela.isPaused())
  end)

  it("lifts the pointer's lock and shows a cursor, until it closes", function()
    tela.window.cursor = "none"
    game.exports.canvas:requestPointerLock()
    game:step()
    keys("Escape")
    assert.same({ "default" }, { tela.window.cursor, tela.pointerLockElement })
    keys("Escape")
    assert.same({ "none", game.exports.canvas }, { tela.window.cursor, tela.pointerLockElement })
  end)

  it("keeps a cursor that the game sets meanwhile", function()
    tela.addEventListener("pause", function()
      tela.window.cursor = "crosshair"
    end)
    keys("Escape")
    keys("Escape")
    assert.equal("crosshair", tela.window.cursor)
  end)

  it("warns of a control on one of its keys, whichever comes first", function()
    local window = "tela.createWindow({ pauseMenu = true })\n"
    local control = 'tela.defineControl("punch", { "KeyO", "KeyP" })\n'
    for source, warns in pairs({
      [window .. control] = true,
      [control .. window] = true,
      [control] = false,
    }) do
      local result = shell.play('local tela = require("tela")\n' .. source, { "--frames", "1" })
      assert.equal(warns, result.err:find("takes KeyP, so it will not press 'punch'") ~= nil)
    end
  end)

  it("takes a key from a direction that the game has not asked about yet", function()
    keys("KeyP")
    choose("Controls")
    choose("Jump")
    keys("KeyA")
    assert.same({ "ArrowLeft", "GamepadLeft" }, tela.getControlInputs("left"))
  end)

  it("rebinds a control, swaps with one that had the key, and resets", function()
    keys("KeyP")
    choose("Controls")
    assert.same({ true, true }, { game:hasText("Open map"), game:hasText("Left") })
    choose("Jump")
    keys("KeyM")
    assert.same(
      { { "KeyM", "GamepadX" }, { "KeyZ" } },
      { tela.getControlInputs("jump"), tela.getControlInputs("openMap") }
    )
    game:pressGamepad("a")
    game:pressGamepad("y")
    keys("Enter Escape ArrowDown Enter")
    game:click(5, 5, 2)
    game:step()
    assert.same(
      { { "GamepadY", "KeyM" }, { "MouseRight" } },
      { tela.getControlInputs("jump"), tela.getControlInputs("openMap") }
    )
    keys("ArrowDown Enter") -- Reset all
    assert.equal("Z", tela.getControlName("jump"))
    keys("Escape")
    assert.is_true(game:hasText("Paused"))
  end)

  it("keeps its settings for the next run, apart from the game's items", function()
    keys("KeyP ArrowDown ArrowLeft ArrowLeft")
    choose("Full screen")
    tela.storage.clear()
    game = shell.load(SOURCE, { save = game:save() })
    keys("KeyP")
    assert.same(
      { true, true, {} },
      { game:hasText(80), game.tela.window.fullscreen, game.tela.storage.keys() }
    )
  end)

  it("quits with a pagehide", function()
    listen("pagehide")
    keys("KeyP")
    choose("Quit")
    assert.same({ 0, { "pagehide" } }, { game.exitStatus, log })
  end)

  it("leads back to a launcher, which does not pause for it", function()
    local folder <close> =
      shell.folder({ ["main.lua"] = 'local tela = require("tela") ' .. SOURCE })
    tela.launch(folder.path, { exitKey = "Escape" })
    keys("Escape")
    choose("Quit")
    game:step()
    assert.same({ false, 1 }, { tela.isPaused(), game.exports.frames })
  end)

  it("lets a text field have P, and widgets have Escape first", function()
    local field = tela.ui.textField()
    field:focus()
    keys("KeyP Escape")
    assert.is_false(tela.isPaused())
    local menu = tela.ui.menu({ items = { "One", "Two" } })
    keys("Escape ArrowDown")
    assert.same({ true, 1 }, { tela.isPaused(), menu.selectedIndex })
  end)

  it("leaves nothing held, and tells of each press's end, after any input", function()
    local KEYS = { "KeyP", "Escape", "Enter", "ArrowDown", "ArrowLeft", "KeyZ", "Tab", "Backspace" }
    local BUTTONS = { "start", "a", "b", "x", "down", "leftShoulder" }
    local ui, held = tela.ui, 0
    tela.quit = function() end
    ui.button({ control = "jump", y = -5 })
    local menu = ui.menu({ items = { "A", ui.textField(), ui.select({ options = { 1, 2 } }) } })
    for type, change in pairs({ down = 1, up = -1 }) do
      for _, device in ipairs({ "key", "pointer", "gamepadbutton" }) do
        tela.addEventListener(device .. type, function(event)
          held = held + (event.isRepeat and 0 or change)
        end)
      end
    end
    math.randomseed(3)
    local isDown = {}
    local function toggle(input, press, release)
      isDown[input] = not isDown[input] and release or nil
      return (isDown[input] and press or release)()
    end
    for _ = 1, 600 do
      local kind, x, y = math.random(4), math.random(320), math.random(180)
      local key, button = KEYS[math.random(#KEYS)], BUTTONS[math.random(#BUTTONS)]
      local function call(method, ...)
        local arguments = { ... }
        return function()
          game[method](game, table.unpack(arguments))
        end
      end
      toggle(table.unpack(({
        { key, call("keyDown", key), call("keyUp", key) },
        { button, call("setGamepad", button, 1), call("setGamepad", button, 0) },
        { "mouse", call("pointerDown", x, y), call("pointerUp", x, y) },
        { "finger", call("touchStart", x, y), call("touchEnd", x, y) },
      })[kind]))
      menu.visible = menu.visible ~= (math.random(20) == 1)
      game:step(math.random(0, 3) // 3)
    end
    for _, release in pairs(isDown) do
      release()
    end
    game:step()
    tela.resume()
    game:step(2)
    assert.same(
      { 0, false, false, 0, 0 },
      { held, tela.isControlDown("jump"), tela.isPointerDown(), tela.getDirection() }
    )
  end)

  it("has the game's own words, and English for the rest", function()
    tela.ui.setWords({
      paused = "Pause",
      controls = "Tasten",
      back = "Zurück",
      ok = "Einverstanden",
    })
    keys("KeyP")
    assert.same({ false, true }, { game:hasText("Paused"), game:hasText("Resume") })
    choose("Tasten")
    keys("ArrowUp")
    choose("Zurück")
    assert.is_true(game:hasText("Pause"))
    keys("KeyP")
    tela.ui.alert("Hallo")
    game:step()
    choose("Einverstanden")
    assert.is_false(game:hasText("Hallo"))
    assert.error_matches(function()
      tela.ui.setWords({ fullscreen = "Vollbild" })
    end, "did you mean.*fullScreen")
  end)

  it("is off unless the game asks for it", function()
    game = shell.load("tela.createWindow()")
    game:blur()
    keys("KeyP Escape")
    assert.is_false(game:hasText("Paused"))
  end)

  for _, size in ipairs({ { 160, 144 }, { 320, 180 }, { 300, 500 }, { 500, 1000 } }) do
    it(("fits %d x %d"):format(table.unpack(size)), function()
      game = shell.load((SOURCE:gsub("320, height = 180", table.concat(size, ", height = "))))
      keys("KeyP ArrowUp")
      assert.same({ true, true }, { game:hasText("Paused"), game:hasText("Quit") })
      for _, text in ipairs(game:texts()) do
        assert.is_true(
          text.x > 0 and text.x + text.width < size[1] and text.y + text.height < size[2]
        )
      end
    end)
  end
end)

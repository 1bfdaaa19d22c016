-- Through SDL's own events and virtual gamepads.
local window = require("spec.support.window")

-- On the pretend clock no frame is late, so input is read before each, however busy the machine is.
local function lines(source, env)
  env = env or {}
  env.DISPLAY_HZ = 60
  return (window.run(source, env))
end

local SMALL = "tela.createWindow({ width = 200, height = 100 }) wait() "

describe("the mouse", function()
  for _, density in ipairs({ 1, 2 }) do
    it("is in canvas pixels in a letterboxed window at density " .. density, function()
      local source = [[
        tela.createWindow({ width = 320, height = 180 }) wait()
        devices.resize(1000, 1000) wait()
        log("x y", "pointerdown")
        devices.button(true, 500, 500) devices.button(false, 500, 500) devices.button(true, 1000, 0) wait()
      ]]
      local got = lines(source, { DISPLAY_DENSITY = density })
      assert.near(160, tonumber(got[1]:match(" (%S+)")), 1e-9)
      assert.near(90, tonumber(got[1]:match("(%S+)$")), 0.2)
      assert.matches("^pointerdown 320 %-[67]", got[2])
    end)
  end

  it("is let go outside the window", function()
    assert.same(
      { "pointerdown 10 0", "pointermove -40 -1", "pointerup -40 0" },
      lines(SMALL .. [[
      log("x button", "pointerdown", "pointermove", "pointerup")
      devices.button(true, 10, 10) devices.move(-5, 10) devices.move(-40, 10) devices.button(false, -40, 10) wait()
    ]])
    )
  end)

  it("has the web's buttons, wheel and double click", function()
    assert.same(
      { "mousedown 2 nil", "wheel 0 100", "mousedown 0 nil", "dblclick 0 nil" },
      lines(SMALL .. [[
      log("button deltaY", "mousedown", "wheel", "dblclick")
      devices.button(true, 1, 1, 3) devices.wheel(0, -1) devices.button(true, 1, 1, 1, 2)
      devices.button(false, 1, 1, 1, 2) wait()
    ]])
    )
  end)
end)

describe("a touch screen", function()
  it("gives one pointerdown and one click for a tap", function()
    assert.same(
      { "pointerdown touch 50 50", "click touch 50 50" },
      lines(SMALL .. [[
      log("pointerType x y", "pointerdown", "click")
      devices.button(true, 50, 50, 1, 1, true) devices.finger("down", 901, 0.25, 0.5)
      devices.button(false, 50, 50, 1, 1, true) devices.finger("up", 901, 0.25, 0.5) wait()
    ]])
    )
  end)

  it("tells fingers apart", function()
    assert.same(
      { "pointerdown 2 true", "pointerdown 3 false", "pointerup 2 true", "pointermove 3 false" },
      lines(SMALL .. [[
      log("pointerId isPrimary", "pointerdown", "pointermove", "pointerup")
      devices.finger("down", 55, 0, 0) devices.finger("down", 9, 1, 1)
      devices.finger("up", 55, 0, 0) devices.finger("move", 9, 0, 1) wait()
    ]])
    )
  end)
end)

describe("the keyboard", function()
  it("names the place in `code` and the letter in `key` on AZERTY", function()
    assert.same(
      { "keydown KeyQ a 65", "keydown KeyQ A 65", "keydown Digit2 é 50" },
      lines(SMALL .. [[
      log("code key keyCode", "keydown")
      devices.key(true, "Q", 97) devices.key(true, "Q", 97, 0x2000) devices.key(true, "2", 0xe9) wait()
    ]])
    )
  end)

  it("gives one keyup when the focus goes", function()
    assert.same(
      { "keyup KeyD", "blur nil", "false" },
      lines(SMALL .. [[
      log("code", "keyup", "blur")
      devices.key(true, "D") wait()
      devices.key(false, "D") devices.focus(false) wait()
      print(tela.isKeyDown("KeyD"))
    ]])
    )
  end)

  it("gives both events of a press inside one frame, and typed text", function()
    assert.same(
      { "keydown €", "textinput €", "keyup e", "true" },
      lines(SMALL .. [[
      log("key", "keydown", "keyup") log("data", "textinput") wait()
      devices.key(true, "E") devices.text("€") devices.key(false, "E") wait()
      print(tela.wasKeyPressed("KeyE"))
    ]])
    )
  end)
end)

describe("a gamepad", function()
  local PLUGGED = SMALL
    .. [[
    log("", "gamepadconnected", "gamepaddisconnected") wait()
    local device = devices.plug("Pad One") wait(2)
    local pad = tela.getGamepads()[1]
  ]]

  it("has the standard mapping, and rumbles", function()
    assert.same(
      { "gamepadconnected", "Pad One\t0", "true\ttrue\tfalse", "1\t-1.0", "1.0\t0.0" },
      lines(PLUGGED .. [[
      print(pad.id, pad.index)
      devices.control(device, "a", 1) devices.control(device, "dpleft", 1)
      devices.control(device, "righttrigger", 32767) devices.control(device, "righty", -32768) wait()
      print(pad.buttons[1].pressed, pad.buttons[15].pressed, pad.buttons.b.pressed)
      print(pad.buttons.rightTrigger.value, pad.axes[4])
      pad:rumble(1000, 1, 0)
      print(devices.rumble())
    ]])
    )
  end)

  it("stops rumbling when asked to rumble for no time", function()
    local source = "pad:rumble(1000) pad:rumble(0) print(devices.rumble())"
    assert.same({ "gamepadconnected", "0.0\t0.0" }, lines(PLUGGED .. source))
  end)

  it("reads released once it is unplugged with a button held", function()
    assert.same(
      { "gamepadconnected", "true", "gamepaddisconnected", "false\tfalse\t0" },
      lines(PLUGGED .. [[
      devices.control(device, "x", 1) wait()
      print(pad:isDown("x"))
      devices.unplug(device) wait(3)
      print(pad:isDown("x"), pad.connected, #tela.getGamepads())
    ]])
    )
  end)
end)

describe("the window", function()
  it("opens no larger than the screen, in proportion", function()
    assert.same(
      { "1024\t768", "346\t691" },
      lines([[
      tela.createWindow({ width = 500, height = 1000 }) wait()
      print(tela.window.screenWidth, tela.window.screenHeight)
      print(table.unpack({ devices.window() }, 1, 2))
    ]])
    )
  end)

  it("takes its title, cursor, fullscreen and the canvas's new size", function()
    assert.same(
      { "300\t100\t分数\tfalse\tfalse", "true" },
      lines([[
      local canvas = tela.createWindow({ width = 200, height = 100, icon = tela.createCanvas(8, 8) }) wait()
      tela.window.title, tela.window.cursor, canvas.width = "分数", "none", 300 wait(5)
      print(devices.window())
      devices.key(true, "F11") wait(6)
      print((select(4, devices.window())))
    ]])
    )
  end)

  local PAINTED = [[
    local ctx = tela.createWindow({ width = 2, height = 1, scaling = %q }):getContext("2d")
    ctx.fillStyle = "red" ctx:fillRect(0, 0, 1, 1) wait()
    devices.resize(205, 300) wait(6)
    for _, point in ipairs({ { 0, 150 }, { 4, 150 }, { 100, 150 }, { 50, 20 } }) do
      print(("%%06x"):format(devices.shown(point[1], point[2])))
    end
  ]]

  it("scales smoothly to fit, between black bars", function()
    local got = lines(PAINTED:format("fit"))
    assert.same({ "ff0000", "ff0000", "000000" }, { got[1], got[2], got[4] })
    assert.matches("^ff7.7.$", got[3])
  end)

  it("scales by a whole number, with sharp pixels", function()
    assert.same({ "ff0000", "ff0000", "ff0000", "000000" }, lines(PAINTED:format("whole")))
  end)

  it("gives a canvas that follows it its size in points, at any density", function()
    local source = [[
      local canvas = tela.createWindow({ width = 200, height = 100, scaling = "follow", %s })
      print(tela.window.pixelRatio, canvas.width) wait()
      log("width", "resize") log("x", "pointerdown")
      devices.resize(300, 100) wait(5) devices.button(true, 150, 0) wait()
    ]]
    for _, option in ipairs({ "sharp = true", "highDensity = true", "" }) do
      assert.same(
        { "1\t200", "resize 300", "pointerdown 150" },
        lines(source:format(option), { DISPLAY_DENSITY = 2 })
      )
    end
  end)

  it("shows the overlay on F3, and keeps that key and picture from the game", function()
    assert.same(
      { "true", "false", "true" },
      lines([[
      tela.createWindow({ width = 400, height = 300 }) log("code", "keydown", "keyup")
      for _ = 1, 3 do
        wait(6)
        print(devices.shown(380, 140) == 0xffffff)
        devices.key(true, "F3") devices.key(false, "F3")
      end
    ]])
    )
  end)

  it("keeps its size while a launched game runs, and after", function()
    local folder <close> = require("spec.support.shell").folder({
      ["main.lua"] = [[
        local tela = require("tela")
        tela.createWindow({ width = 64, height = 48, sharp = true })
        tela.setTimeout(function() arg[1]() tela.quit() end, 50)]],
    })
    local source = SMALL
      .. [[
      local function size() local width, height = devices.window() print(width, height) end
      devices.resize(500, 300) wait(3)
      tela.launch(%q, { args = { size } }) wait(5) size()
    ]]
    assert.same({ "500\t300", "500\t300" }, lines(source:format(folder.path)))
  end)

  it("ends the game when it is closed", function()
    assert.same({}, lines(SMALL .. "devices.close() wait(2) print('still running')"))
  end)
end)

describe("a GPU that is taken away", function()
  local function play(source)
    local start = 'local ctx = tela.createWindow({}):getContext("2d") wait(10) '
    return window.run(start .. source, { SDL_RENDER_DRIVER = "software" })
  end

  it("leaves the game running, and gets the last frame when it is back", function()
    local sent = play([[
      local before = devices.gpu("lost")
      ctx:fillRect(0, 0, 9, 9) wait(10)
      devices.gpu("back") wait(10)
      print(devices.gpu() - before)]])
    assert.same({ "1" }, sent)
  end)

  it("gets a still picture again when it has been reset", function()
    local sent = play('local before = devices.gpu("reset") wait(10) print(devices.gpu() - before)')
    assert.same({ "1" }, sent)
  end)
end)

describe("a text field in a window", function()
  it("copies and cuts to the clipboard", function()
    local values = lines([[
      tela.createWindow({})
      local field, CTRL = tela.ui.textField({ value = "a分" }), 0x40
      field:focus() wait(2)
      for _, letters in ipairs({ "ACVV", "AX", "XV" }) do
        for letter in letters:gmatch(".") do
          devices.key(true, letter, 0, CTRL) devices.key(false, letter, 0, CTRL) wait(2)
        end
        print("=" .. field.value)
      end]])
    assert.same({ "=a分a分", "=", "=a分a分" }, values)
  end)
end)

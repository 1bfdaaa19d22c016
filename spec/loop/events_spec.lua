local shell = require("spec.support.shell")

describe("events", function()
  local game, tela, log
  local function listen(fields, ...)
    for _, type in ipairs({ ... }) do
      tela.addEventListener(type, function(event)
        local words = { type }
        for field in fields:gmatch("%S+") do
          words[#words + 1] = tostring(event[field])
        end
        log[#log + 1] = table.concat(words, " ")
      end)
    end
  end
  before_each(function()
    game, log =
      shell.load("return tela.createWindow({ width = 100, height = 100, scaling = 'follow' })"), {}
    tela = game.tela
  end)

  describe("listeners", function()
    it("are called once each, in order, and not after removal", function()
      local function second()
        log[#log + 1] = 2
      end
      local function third()
        log[#log + 1] = 3
      end
      tela.addEventListener("click", function()
        log[#log + 1] = 1
        tela.removeEventListener("click", third)
        tela.addEventListener("click", function()
          log[#log + 1] = 4
        end)
      end, { once = true })
      game.exports:addEventListener("click", second)
      tela.addEventListener("click", second)
      tela.addEventListener("click", third)
      game:click(1, 1)
      game:click(1, 1)
      game:step()
      assert.same({ 1, 2, 2, 4 }, log)
    end)

    it("take only the web's options", function()
      tela.addEventListener("click", print, { passive = true, capture = false })
      tela.removeEventListener("click", print, true)
      assert.error_matches(function()
        tela.addEventListener("click", print, { onse = true })
      end, "did you mean 'once'")
      assert.error_matches(function()
        tela.removeEventListener("click", print, "capture")
      end, "must be a table")
    end)

    it("are limited in number #soak", function()
      assert.error_matches(function()
        for i = 1, 10001 do
          tela.addEventListener("wheel", function()
            return i
          end)
        end
      end, "at most 10000 listeners")
    end)

    it("must name a known type", function()
      assert.error_matches(function()
        tela.addEventListener("keyDown", print)
      end, "did you mean 'keydown'")
      assert.error_matches(function()
        tela.addEventListener("load", print)
      end, "run that code at once")
      assert.error_matches(function()
        game.exports.onclick = print
      end, "use canvas:addEventListener")
      assert.error_matches(function()
        tela.createCanvas():addEventListener("click", print)
      end, "offscreen canvas gets no events")
    end)
  end)

  describe("of the keyboard", function()
    it("have the web's fields", function()
      listen("code key keyCode isRepeat shiftKey", "keydown", "keypress")
      game:keyDown("ArrowLeft")
      game:keyRepeat("ArrowLeft")
      game:keyDown("ShiftLeft")
      game:press("Digit1")
      game:step()
      assert.same({
        "keydown ArrowLeft ArrowLeft 37 false false",
        "keydown ArrowLeft ArrowLeft 37 true false",
        "keydown ShiftLeft Shift 16 false true",
        "keydown Digit1 ! 49 false true",
        "keypress Digit1 ! 33 false true",
      }, log)
    end)

    it("tell the side of a key, and the modifiers by name", function()
      listen("location repeat", "keydown")
      tela.addEventListener("keyup", function(event)
        log[#log + 1] = { event:getModifierState("Shift"), event:getModifierState("Alt") }
      end)
      game:keyDown("ShiftRight")
      game:press("Numpad1")
      game:step()
      assert.same({ "keydown 2 false", "keydown 3 false", { true, false } }, log)
    end)

    it("both arrive when a key goes down and up inside one frame", function()
      listen("code", "keydown", "keyup")
      game:press("Space")
      game:step()
      assert.same({ "keydown Space", "keyup Space" }, log)
      assert.same({ true, false }, { tela.wasKeyPressed("Space"), tela.isKeyDown("Space") })
      game:step()
      assert.is_false(tela.wasKeyPressed("Space"))
    end)

    it("release what is held when the focus goes, and do not click", function()
      listen("", "keyup", "pointerup", "click", "blur")
      game:keyDown("KeyW")
      game:pointerDown(5, 5)
      game:blur()
      game:keyUp("KeyW")
      game:step()
      assert.same({ "keyup", "pointerup", "blur" }, log)
      assert.same({ false, false }, { tela.isKeyDown("KeyW"), tela.window.hasFocus })
    end)

    it("suggest the code for a key's other names", function()
      for typed, code in pairs({
        a = "KeyA",
        left = "ArrowLeft",
        space = "Space",
        [" "] = "Space",
        ["1"] = "Digit1",
      }) do
        assert.error_matches(function()
          tela.isKeyDown(typed)
        end, "did you mean '" .. code .. "'")
      end
    end)

    it("keep F11 and Alt+Enter for fullscreen", function()
      listen("code", "keydown", "keyup")
      game:press("F11")
      game:step()
      assert.is_true(tela.window.fullscreen)
      game:keyDown("AltLeft")
      game:press("Enter")
      game:step()
      assert.is_false(tela.window.fullscreen)
      assert.same({ "keydown AltLeft" }, log)
    end)
  end)

  describe("of a press", function()
    local ALL =
      { "pointerdown", "pointerup", "mousedown", "mouseup", "touchstart", "touchend", "click" }

    it("come once each to a game that listens for both devices", function()
      listen("", table.unpack(ALL))
      game:click(3, 4)
      game:tap(3, 4)
      game:step()
      assert.equal(
        "pointerdown mousedown pointerup mouseup click pointerdown touchstart pointerup touchend click",
        table.concat(log, " ")
      )
    end)

    it("give a second button a pointermove, and each its own click", function()
      listen("button buttons which detail", "pointermove", "auxclick", table.unpack(ALL))
      game:pointerMove(1, 1)
      game:pointerDown(1, 1)
      game:pointerDown(1, 1, 2)
      game:pointerUp(1, 1)
      game:pointerUp(1, 1, 2)
      game:step()
      assert.same({
        "pointermove -1 0 0 0",
        "pointerdown 0 1 1 0",
        "mousedown 0 1 1 1",
        "pointermove 2 3 3 0",
        "mousedown 2 3 3 1",
        "pointermove 0 2 1 0",
        "mouseup 0 2 1 1",
        "click 0 2 1 1",
        "pointerup 2 0 3 0",
        "mouseup 2 0 3 1",
        "auxclick 2 0 3 1",
      }, log)
    end)

    it("work a widget while another button is down", function()
      listen("", "mousedown", "mouseup")
      local box = tela.ui
        .button({
          text = "Go",
          onClick = function()
            log[#log + 1] = "go"
          end,
        })
        :getBoundingClientRect()
      local x, y = box.x + 3, box.y + 3
      game:pointerDown(x, y)
      game:pointerDown(x, y, 2)
      game:pointerUp(x, y)
      game:step()
      assert.same({ "go" }, log)
      game:pointerUp(x, y, 2)
      game:step()
      assert.same({ "go" }, log)
    end)

    it("enter once for the mouse, and for each touch", function()
      listen("pointerType", "pointerenter", "pointerleave", "mouseover")
      game:click(1, 1)
      game:click(2, 2)
      game:tap(1, 1)
      game:step()
      assert.same(
        { "pointerenter mouse", "mouseover mouse", "pointerenter touch", "pointerleave touch" },
        log
      )
    end)

    it("let a finger stand in for the mouse", function()
      listen("clientX offsetY pointerType", "mousedown")
      game:touchStart(3, 4)
      game:touchStart(9, 9, 2)
      game:step()
      assert.same({ "mousedown 3 4 touch" }, log)
    end)

    it("let the mouse stand in for a finger, while its button is down", function()
      listen("x", "touchstart", "touchmove", "touchend")
      game:drag(10, 0, 30, 0, 2)
      game:pointerMove(50, 0)
      game:step()
      assert.same({ "touchstart 10", "touchmove 20", "touchmove 30", "touchend 30" }, log)
    end)

    it("list every finger", function()
      local last
      tela.addEventListener("touchend", function(event)
        last = event
      end)
      game:touchStart(1, 2, 1)
      game:touchStart(3, 4, 2)
      game:touchMove(5, 6, 2)
      game:touchEnd(1, 2, 1)
      game:step()
      assert.same({ 1, 2, 5, 6 }, {
        #last.touches,
        last.touches[1].identifier,
        last.touches[1].pageX,
        last.touches[1].clientY,
      })
      assert.same({ 1, 1 }, { #last.changedTouches, last.changedTouches[1].identifier })
    end)

    it("have no click for a swipe, a release outside or another button", function()
      listen("button buttons", "click", "contextmenu")
      game:drag(5, 5, -5, 5, 1)
      game:touchStart(0, 0)
      game:touchEnd(60, 0)
      game:click(1, 1, 2)
      game:step()
      assert.same({ "contextmenu 2 2" }, log)
    end)
  end)

  it("resize a canvas that follows its window, and no other", function()
    listen("width height", "resize")
    game:resize(300, 200)
    game:step()
    assert.same({ "resize 300 200", 300 }, { log[1], game.exports.width })
    local fixed = shell.load("return tela.createWindow({ width = 100 })")
    fixed:resize(300, 200)
    fixed:step()
    assert.equal(100, fixed.exports.width)
  end)

  it("give a stick a round dead zone", function()
    game:setGamepad("leftX", 0.15)
    game:step()
    local pad = tela.getGamepads()[1]
    assert.equal(0, pad.axes.leftX)
    game:setGamepad("leftX", 0.36)
    game:setGamepad("leftY", -0.48)
    game:pressGamepad("a")
    game:step()
    assert.near(0.3, pad.axes[1], 1e-9)
    assert.near(-0.4, pad.axes.leftY, 1e-9)
    assert.same({ true, false }, { pad:wasPressed("a"), pad:isDown("a") })
    game:step()
    assert.is_false(pad:wasPressed("a"))
    assert.error_matches(function()
      pad:isDown("A")
    end, 'must be one of "a"')
  end)
end)

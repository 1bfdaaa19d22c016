local shell = require("spec.support.shell")

describe("tela.ui", function()
  local game, ui, log
  local function note(value)
    log[#log + 1] = value
  end
  local function send(...)
    for _, code in ipairs({ ... }) do
      game:press(code)
    end
    game:step()
  end
  local function middle(widget)
    local box = widget:getBoundingClientRect()
    return box.x + box.width / 2, box.y + box.height / 2
  end
  before_each(function()
    game, log =
      shell.load("return tela.createWindow({ width = 400, height = 300, scaling = 'follow' })"), {}
    ui = game.tela.ui
    game.tela.addEventListener("click", function()
      note("game click")
    end)
    game.tela.addEventListener("keydown", function(event)
      note("game " .. event.code)
    end)
  end)

  it("shows a whole number without a fraction", function()
    ui.select({ options = { 10 / 2 } })
    local field = ui.textField({ value = 12 / 2 })
    game:step()
    assert.same({ "5", "6", "6" }, { game:texts()[1].text, game:texts()[2].text, field.value })
  end)

  it("shows over the game without touching its pixels, and can be removed", function()
    local blank, label = game:hash(), ui.label({ text = "Lives: 3" })
    game:step()
    assert.are_not.equal(blank, game:hash())
    assert.equal(
      ("\0"):rep(400 * 300 * 4),
      game.exports:getContext("2d"):getImageData(0, 0, 400, 300):getBytes()
    )
    label.text = "Lives: 2"
    game:step()
    assert.same({ false, true }, { game:hasText("3"), game:hasText("Lives: 2") })
    label:remove()
    game:step()
    assert.equal(blank, game:hash())
  end)

  it("stacks widgets, and keeps those placed from the far edges there", function()
    local first, second, corner = ui.button(), ui.button(), ui.button({ x = -10, y = -10 })
    assert.same({ 10, 50 }, { first:getBoundingClientRect().y, second:getBoundingClientRect().y })
    game:resize(600, 500)
    game:step()
    assert.same(
      { 590, 490 },
      { corner:getBoundingClientRect().right, corner:getBoundingClientRect().bottom }
    )
  end)

  describe("button", function()
    local button
    before_each(function()
      button = ui.button({
        text = "Go",
        onClick = function()
          note("go")
        end,
      })
    end)

    it("takes a click, a tap, Enter and a gamepad's A, and the game sees none", function()
      game:click(middle(button))
      game:tap(middle(button))
      send("Tab", "Enter")
      game:pressGamepad("a")
      game:step()
      assert.same({ "go", "go", "go", "go" }, log)
    end)

    it("does nothing when the press slides off, or when it is disabled", function()
      local x, y = middle(button)
      game:drag(x, y, 300, 200)
      game:step()
      button.disabled = true
      game:click(x, y)
      game:step()
      assert.same({}, log)
    end)

    it("leaves other clicks and all keys to the game until it has the focus", function()
      game:click(300, 200)
      game:click(middle(button))
      send("Space", "Tab", "KeyW", "Escape", "ArrowUp")
      assert.same({ "game click", "go", "game Space", "game KeyW", "game ArrowUp" }, log)
    end)
  end)

  describe("slider", function()
    it("follows a drag to both ends, on its steps, and shows its value", function()
      local slider = ui.slider({ min = 0, max = 20, value = 5, onChange = note })
      local x, y = middle(slider)
      game:drag(x, y, 399, 250, 1)
      game:step()
      assert.same({ "20", true }, { tostring(slider.value), game:hasText(20) })
      game:drag(x, y, 0, y, 1)
      assert.same({ 0, 0 }, { slider.value, log[#log] })
    end)

    it("steps with keys and a gamepad, without rounding noise", function()
      ui.slider({ min = 0, max = 1, step = 0.1, value = 0.1, onChange = note })
      game:pressGamepad("rightShoulder")
      game:pressGamepad("right")
      send("ArrowRight", "ArrowLeft")
      assert.same({ 0.2, 0.3, 0.2 }, log)
      assert.is_false(game.tela.wasKeyPressed("ArrowRight"))
    end)

    it("keeps a value that the game sets in range, and stays quiet", function()
      local slider = ui.slider({ min = 3, max = 5, onChange = note })
      slider.value = 99
      assert.same({ 5, {} }, { slider.value, log })
    end)
  end)

  describe("select", function()
    it("opens on a click and takes the option clicked", function()
      local select = ui.select({ options = { "idle", "run", "sit" }, onChange = note })
      game:click(middle(select))
      game:step()
      game:clickText("sit")
      game:step()
      assert.same({ "sit", { "sit" }, false }, { select.value, log, game:hasText("run") })
    end)

    it("closes on a click elsewhere, which the game does not see", function()
      local select = ui.select({ options = { "idle", "run" }, onChange = note })
      game:click(middle(select))
      game:click(390, 290)
      game:step()
      assert.same({ {}, false }, { log, game:hasText("run") })
    end)

    it("shows the option false", function()
      ui.select({ options = { true, false }, value = false })
      game:step()
      assert.is_true(game:hasText("false"))
    end)

    it("keeps its value when it is refused another", function()
      local select = ui.select({ options = { "idle", "run" }, value = "run" })
      assert.error_matches(function()
        select.value = "fly"
      end, "not one of its options")
      assert.equal("run", select.value)
    end)

    it("starts with a list of its own", function()
      table.insert(ui.select().options, "idle")
      assert.same({}, ui.select().options)
    end)

    it("shows a shorter list that it is given while open", function()
      local select = ui.select({ options = { 1, 2, 3, 4, 5, 6 }, value = 6, onChange = note })
      select:focus()
      send("Enter")
      select.options = { "idle", "run" }
      game:step()
      game:clickText("run")
      game:step()
      assert.same({ "run" }, log)
    end)

    it("scrolls a long list with the keys and the wheel", function()
      local options = {}
      for i = 1, 40 do
        options[i] = i
      end
      ui.select({ options = options, onChange = note }):focus()
      game:press("Enter")
      for _ = 1, 30 do
        game:wheel(0, 0, 100)
      end
      send("ArrowDown")
      assert.same({ true, false }, { game:hasText(32), game:hasText(2) })
      send("Enter", "ArrowLeft")
      assert.same({ 32, 31 }, log)
    end)
  end)

  describe("alert", function()
    it("lets the game run on, takes all input, and shows the next one when closed", function()
      ui.alert("First", function()
        note("closed")
      end)
      ui.alert("Second")
      game.tela.setTimeout(function()
        note("timer")
      end, 0)
      game:click(5, 5)
      game:keyRepeat("Space")
      send("KeyW")
      assert.same({ true, false }, { game:hasText("First"), game:hasText("Second") })
      game:clickText("OK")
      game:step()
      assert.is_true(game:hasText("Second"))
      send("Escape", "KeyW")
      assert.same({ "timer", "closed", "game KeyW" }, log)
    end)

    it("wraps long text, Chinese too, inside the window", function()
      ui.alert(("word "):rep(20) .. ("分数"):rep(30))
      game:step()
      assert.is_true(game:findText("word 分数").height >= 4 * 24 - 8)
      for _, entry in ipairs(game:texts()) do
        assert.is_true(entry.x > 12 and entry.x + entry.width < 388)
      end
    end)
  end)

  it("names what is wrong, at the game's line", function()
    assert.matches(
      "ui_spec.lua:%d+: TypeError: .*did you mean 'onClick'",
      select(
        2,
        pcall(function()
          ui.button({ onclick = print })
        end)
      )
    )
    assert.error_matches(function()
      ui.slider().value = "5"
    end, 'value must be a finite number, not "5"')
    assert.error_matches(function()
      ui.select({ options = { "a" }, value = "b" })
    end, "not one of its options")
    assert.error_matches(function()
      ui:label()
    end, "with a dot")
    assert.error_matches(function()
      shell.load("tela.ui.label()")
    end, "createWindow before")
  end)
end)

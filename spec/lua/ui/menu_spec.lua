local shell = require("spec.support.shell")

describe("tela.ui", function()
  local game, ui, log
  local function note(value)
    log[#log + 1] = value
  end
  local function keys(codes)
    for code in codes:gmatch("%w+") do
      game:press(code)
    end
    game:step()
  end
  local function buttons(names)
    for name in names:gmatch("%w+") do
      game:pressGamepad(name)
    end
    game:step()
  end
  local function showLongMenu()
    local items = {}
    for i = 1, 40 do
      items[i] = i
    end
    ui.menu({ items = items, onSelect = note })
  end
  before_each(function()
    game, log = shell.load("tela.createWindow({ width = 320, height = 180 })"), {}
    ui = game.tela.ui
    game.tela.addEventListener("keydown", function(event)
      note("game " .. event.code)
    end)
  end)

  describe("menu", function()
    it("is worked by keys, WASD, a gamepad, the mouse and touch", function()
      ui.menu({ items = { "One", "Two", "Three" }, onSelect = note })
      keys("Enter ArrowUp Space KeyW Enter KeyQ")
      game:setGamepad("leftY", 1)
      buttons("a")
      game:clickText("One")
      game:tap(game:findText("Two").x, game:findText("Two").y)
      game:step()
      assert.same({ "One", "Three", "Two", "game KeyQ", "Three", "One", "Two" }, log)
    end)

    it("holds other widgets, and skips those that cannot be used", function()
      local slider, box = ui.slider({ label = "Speed", value = 5 }), ui.checkbox({ label = "Hard" })
      local items = { ui.label({ text = "Hello" }), slider, ui.button({ disabled = true }), box }
      local menu = ui.menu({ items = items })
      keys("ArrowRight ArrowDown Enter")
      game:clickText("Speed")
      game:step()
      assert.same({ 6, true, 2 }, { slider.value, box.checked, menu.selectedIndex })
    end)

    it("tells of moves and of Escape, and gives the keys back as it goes", function()
      local under = ui.menu({ items = { "Under" }, onSelect = note })
      ui.menu({ items = { "A", "B" }, onChange = note, onCancel = under.remove })
      keys("ArrowDown Escape Enter Escape")
      under.visible = false
      keys("Enter")
      assert.same({ "B", "Under", "game Escape", "game Enter" }, log)
    end)

    it("scrolls to its selected row, by the wheel, and by a swipe that chooses nothing", function()
      showLongMenu()
      keys("ArrowUp")
      assert.same({ true, false }, { game:hasText(40), game:hasText(1) })
      game:wheel(160, 90, -10000)
      game:step()
      assert.is_true(game:hasText(1))
      game:drag(160, 160, 160, 20)
      game:step()
      assert.same({ false, true, {} }, { game:hasText(1), game:hasText(12), log })
    end)

    it("can be clicked by any text that shows, however far it has scrolled", function()
      showLongMenu()
      game:step()
      for _ = 1, 12 do
        game:wheel(160, 90, 11)
        game:step()
        local texts = game:texts()
        local row = texts[#texts].text
        game:clickText(row)
        game:step()
        assert.equal(row, tostring(table.remove(log)))
      end
    end)

    it("shows again a widget that it dropped, or that a removed menu had", function()
      local box = ui.checkbox({ label = "Hard" })
      local menu = ui.menu({ items = { box } })
      for _, items in ipairs({ { "Back" }, { box } }) do
        menu.items = items
        game:step()
        assert.equal(items[1] == box, game:hasText("Hard"))
      end
      menu:remove()
      ui.menu({ items = { box } })
      keys("Enter")
      assert.is_true(box.checked)
    end)

    it("takes new items, and keeps the old if they are wrong", function()
      local menu = ui.menu({ items = { "A", "B", "C" }, selectedIndex = 3, onSelect = note })
      menu.items = { "D" }
      for message, item in pairs({ ["a text or a widget"] = true, ["cannot be a row"] = menu }) do
        assert.error_matches(function()
          menu.items = { item }
        end, message)
      end
      assert.error_matches(function()
        menu.items = { "New", nil, "Quit" }
      end, "item 2 must be a text or a widget, not nil")
      keys("Enter")
      assert.same({ { "D" }, { "D" }, false }, { log, menu.items, game:hasText("A") })
    end)
  end)

  it("ticks a checkbox by a click, a key and a gamepad", function()
    ui.checkbox({ label = "Hard", onChange = note })
    game:step()
    game:clickText("Hard")
    keys("Tab Space")
    buttons("a")
    assert.same({ true, false, true }, log)
  end)

  describe("textField", function()
    it("edits whole characters at its caret, and keeps every key from the game", function()
      local field = ui.textField({ value = "ae\u{301}", onSubmit = note })
      field:focus()
      game:type("分数")
      keys("ArrowLeft Backspace Backspace KeyW Space")
      game:type("x\n")
      keys("Home Delete End Enter Escape KeyW")
      assert.same({ "x 数", "game KeyW" }, log)
    end)

    it("takes the focus from a click, with the caret there, up to its length", function()
      local field = ui.textField({ value = "WWWW", maxLength = 6 })
      game:type("no")
      game:step()
      local text = game:findText("WWWW")
      game:click(text.x + text.width / 4, text.y + 2)
      game:type("é12")
      game:step()
      assert.equal("Wé1WWW", field.value)
    end)

    it("replaces what Shift, Ctrl+A or a drag has selected, even when it is full", function()
      local field = ui.textField({ value = "a分cd", maxLength = 4, onChange = note })
      local function holding(modifier, codes)
        game:keyDown(modifier)
        keys(codes)
        game:keyUp(modifier)
      end
      field:focus()
      holding("ShiftLeft", "ArrowLeft ArrowLeft ArrowLeft ArrowRight")
      game:type("xyz")
      holding("ShiftLeft", "Home")
      keys("ArrowLeft Delete")
      holding("ShiftLeft", "End ArrowLeft")
      keys("Backspace")
      holding("ControlLeft", "KeyA")
      game:type("WWWW")
      game:step()
      local text = game:findText("WWWW")
      game:drag(text.x + text.width * 0.75, text.y + 2, text.x + text.width / 4, text.y + 2)
      keys("Delete")
      assert.equal("a分x a分xy 分xy y W WW WWW WWWW WW", table.concat(log, " "))
    end)

    it("is dialled with a gamepad", function()
      ui.textField({ onSubmit = note }):focus()
      buttons("a up up right right x right down a")
      assert.same({ "CAz" }, log)
    end)

    it("refuses a value that is not UTF-8", function()
      local field = ui.textField({ value = "kept" })
      assert.error_matches(function()
        field.value = "\xFF"
      end, "must be UTF%-8")
      assert.equal("kept", field.value)
    end)
  end)

  it("has text without antialiasing over pixel art, but only in the game's own font", function()
    local function shades(font)
      game = shell.load("tela.createWindow({ width = 320, height = 180, pixelArt = true })")
      game.tela.ui.setTheme({ font = font })
      game.tela.ui.menu({ title = "Soft" })
      game:step()
      local text, seen, count = game:findText("Soft"), {}, 0
      for x = text.x, text.x + text.width do
        local red = game:pixel(x, text.y + text.height / 2)
        count, seen[red] = count + (seen[red] and 0 or 1), true
      end
      return count
    end
    assert.equal(2, shades("9px serif"))
    assert.is_true(shades(nil) > 4)
  end)

  it("has a tick without antialiasing over pixel art", function()
    game = shell.load("tela.createWindow({ width = 320, height = 180, pixelArt = true })")
    game.tela.ui.setTheme({ font = "9px serif", radius = 0 })
    local box = game.tela.ui.checkbox({ checked = true }):getBoundingClientRect()
    game:step()
    local seen, count = {}, 0
    for x = box.left + 9, box.right - 10 do
      for y = box.top + 6, box.bottom - 7 do
        local red = game:pixel(x, y)
        count, seen[red] = count + (seen[red] and 0 or 1), true
      end
    end
    assert.equal(2, count)
  end)

  it("takes a theme long before the first widget", function()
    ui.setTheme({ accent = "rgb(200 0 50)", radius = 0 })
    game:step(2)
    local box = ui.button({ text = "Go" }):getBoundingClientRect()
    game:step()
    assert.same({ 200, 0, 50 }, { game:pixel(box.x + 2, box.y + 2) })
  end)

  it("fits a small canvas, and takes the game's font and colours", function()
    local button = ui.button({ text = "Go" })
    assert.equal(21, button:getBoundingClientRect().height)
    ui.setTheme({ font = "7px monospace", accent = "rgb(200 0 50)", radius = 0 })
    local box = button:getBoundingClientRect()
    game:step()
    assert.same({ 16, 200, 0, 50 }, { box.height, game:pixel(box.x + 1, box.y + 1) })
    for message, theme in pairs({
      ["a CSS colour"] = { color = "rde" },
      ["such as"] = { font = "serif" },
    }) do
      assert.error_matches(function()
        ui.setTheme(theme)
      end, message)
    end
  end)
end)

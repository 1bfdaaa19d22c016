local shell = require("spec.support.shell")
local support = require("spec.world.support")
local tela = require("tela")

describe("tela.loadSpriteSheet", function()
  local folder
  setup(function()
    folder = shell.folder()
    support.strip({ "red", "lime", "blue", "white" }):saveAs(folder:file("英雄 a.png"))
    support.strip({ "yellow" }):saveAs(folder:file("b.png"))
  end)
  teardown(function()
    folder:remove()
  end)

  local function frame(place, fields)
    fields = fields or {}
    fields.frame = fields.frame or { x = 10 * (place - 1), y = 0, w = 10, h = 10 }
    return fields
  end

  local function load(data, options)
    if type(data) == "table" then
      data.meta = data.meta or {}
      data.meta.image = data.meta.image or "英雄 a.png"
    end
    folder:write("a.json", type(data) == "table" and tela.JSON.stringify(data) or data)
    return tela.loadSpriteSheet(folder:file("a.json"), options)
  end

  local function played(sheet, animation, frames)
    local shown = ""
    for time = 0, frames - 1 do
      shown = shown .. sheet:cellAt(animation, time)
    end
    return shown
  end

  -- The first letter of the colour at each of some points; "." where it is clear.
  local function colors(draw, ...)
    local ctx, letters = tela.createCanvas(40, 40):getContext("2d"), ""
    draw(ctx)
    for _, at in ipairs({ ... }) do
      local data = ctx:getImageData(at[1], at[2], 1, 1).data
      local index = data[3] == 0 and 1
        or 1 + data[0] // 255 + data[1] // 255 * 2 + data[2] // 255 * 4
      letters = letters .. (".rgyb??w"):sub(index, index)
    end
    return letters
  end

  local function cellColors(sheet, cell, ...)
    return colors(function(ctx)
      sheet:draw(ctx, cell, 0, 0)
    end, ...)
  end

  local function tagged(tag, options)
    local frames = {}
    for i = 1, 4 do
      frames[i] = frame(i, { duration = i == 2 and 100 / 3 or 50 / 3 })
    end
    tag.name, tag.from, tag.to = "a", tag.from or 1, tag.to or 3
    return load({ frames = frames, meta = { frameTags = { tag } } }, options)
  end

  it("keeps the order of a hash, equal names too, however Windows saved it", function()
    local entries = {}
    for i, name in ipairs({ "z", "10", "z", "9" }) do
      entries[i] = ('"%s": %s'):format(name, tela.JSON.stringify(frame(i)))
    end
    local text = '\xEF\xBB\xBF{"frames": {%s},\r\n"meta": {"image": "C:\\\\Art\\\\英雄 a.png"}}'
    local sheet, shown = load(text:format(table.concat(entries, ",\r\n"))), ""
    for _, cell in ipairs({ 1, 2, 3, 4, "z", "10", "9" }) do
      shown = shown .. cellColors(sheet, cell, { 5, 5 })
    end
    assert.equal("rgbwrgw", shown)
  end)

  it("plays a tag in each direction, for its durations and repeats", function()
    for wanted, tag in pairs({
      ["223422342234"] = { direction = "forward" },
      ["432243224322"] = { direction = "reverse" },
      ["223432234322"] = { direction = "pingpong" },
      ["432234322343"] = { direction = "pingpong_reverse", ["repeat"] = "0" },
      ["223422344444"] = { ["repeat"] = "2" },
      ["223444444444"] = { direction = "pingpong", ["repeat"] = "1" },
      ["432234322222"] = { direction = "pingpong_reverse", ["repeat"] = 3 },
      ["111111111111"] = { direction = "pingpong", from = 0, to = 0, ["repeat"] = "4" },
    }) do
      assert.equal(wanted, played(tagged(tag), "a", 12))
    end
  end)

  -- Each name is for one frame. The sprite has a tag over frames 0 to 2, and two over 3 to 5.
  local function exported(names, extension)
    local frames, shown = {}, {}
    for name in names:gmatch("[^,]+") do
      frames[#frames + 1] = frame(1, { filename = name .. (extension or ".aseprite") })
    end
    local tags = {
      { name = "idle", from = 0, to = 2 },
      { name = "run", from = 3, to = 5 },
      { name = "hit", from = 4, to = 4 },
    }
    local sheet = load({ frames = frames, meta = { frameTags = tags } }, { pace = 1 })
    for i, tag in ipairs(tags) do
      local exists, cells = pcall(played, sheet, tag.name, 3)
      shown[i] = exists and cells or "-"
    end
    return table.concat(shown, " ")
  end

  it("finds the frames of tags when Aseprite has left some out or repeated them", function()
    assert.equal("123 456 555", exported("a 0,a 1,a 2,a 3,a 4,a 5"))
    assert.equal("121 343 -", exported("a 0,a 2,a 3,a 5"))
    assert.equal("- 123 -", exported("a #run 0,a #run 1,a #run 2"))
    assert.equal(
      "123 456 777",
      exported("a #idle 0,a #idle 1,a #idle 2,a #run 0,a #run 1,a #run 2,a #hit")
    )
  end)

  it("does so for the first of several layers, and for a sprite that was never saved", function()
    assert.equal("121 333 -", exported("a (x) 0,a (x) 2,a (x) 3,a (y) 0,a (y) 1,a (y) 4"))
    assert.equal(
      "121 555 -",
      exported("a (x) #idle 0,a (x) #idle 1,a (y) #idle 0,a (y) #idle 1,a (x) #run 0,a (y) #run 0")
    )
    assert.equal("121 343 -", exported("a 0,a 2,a 3,a 5", "."))
  end)

  it("goes by the order of the frames if their names are not Aseprite's own", function()
    assert.equal("123 456 555", exported("idle 0,idle 1,idle 2,run 0,hit 0,run 2"))
    assert.equal(
      "123 456 555",
      exported("a (idle) 0,a (idle) 1,a (idle) 2,a (run) 3,a (hit) 4,a (run) 5")
    )
    assert.equal(
      "123 456 555",
      exported("a #idle 0,a #idle 1,a #idle 2,a #run 3,a #hit 4,a #run 5")
    )
  end)

  it("takes a pace, and changes or adds animations", function()
    local sheet = tagged(
      {},
      { pace = 2, animations = { a = { ending = "hold" }, b = { cells = { 4, 1 } } } }
    )
    assert.same({ "22334444", "44114" }, { played(sheet, "a", 8), played(sheet, "b", 5) })
  end)

  it("times durations by the window's fps, and warns if that comes too late", function()
    tagged({})
    local loading = ("local sheet = tela.loadSpriteSheet(%q)\n"):format(folder:file("a.json"))
    local window = "tela.createWindow({ fps = 120 })\n"
    assert.equal(
      "222233442",
      played(shell.load(window .. loading .. "return sheet").exports, "a", 9)
    )
    local late =
      shell.play('local tela = require("tela")\n' .. loading .. window, { "--frames", "1" })
    assert.matches("load it after createWindow", late.err)
  end)

  it("puts trimmed, rotated and padded frames in their places", function()
    local place =
      { spriteSourceSize = { x = 3, y = 1, w = 4, h = 20 }, sourceSize = { w = 9, h = 30 } }
    place.frame, place.rotated = { x = 0, y = 0, w = 4, h = 20 }, true
    local padded = {
      frame = { x = 8, y = 0, w = 10, h = 10 },
      spriteSourceSize = { x = 0, y = 0, w = 6, h = 6 },
    }
    local sheet = load({ frames = { place, padded } })
    -- A quarter turn clockwise took its top to the right.
    assert.equal(".gr..", cellColors(sheet, 1, { 2, 5 }, { 3, 1 }, { 6, 20 }, { 7, 20 }, { 6, 21 }))
    assert.same({ 9, 30 }, { sheet:getCellSize(1) })
    assert.equal("gg.", cellColors(sheet, 2, { 0, 0 }, { 5, 5 }, { 6, 6 }))
  end)

  it("takes pivots from frames or from a slice", function()
    local slice = {
      name = "pivot",
      keys = { { frame = 0, bounds = { x = 2, y = 8, w = 2, h = 2 }, pivot = { x = -2, y = 2 } } },
    }
    for _, data in ipairs({
      { frames = { frame(1), frame(2, { pivot = { x = 0, y = 1 } }) } },
      { frames = { frame(1), frame(2, { anchor = { x = 0, y = 1 } }) } },
      { frames = { frame(1), frame(2) }, meta = { slices = { { name = "hit" }, slice } } },
    }) do
      local world = support.world()
      world:spawn({ sprite = load(data), cell = 2, x = 20, y = 20 })
      local function draw(ctx)
        world:draw(ctx)
      end
      assert.equal("gg..", colors(draw, { 20, 10 }, { 29, 19 }, { 19, 15 }, { 25, 20 }))
    end
  end)

  it("finds the keys of a slice by the sprite's frames, and ends it at an empty one", function()
    local function key(at, x, size)
      return { frame = at, bounds = { x = x, y = 4, w = size, h = size } }
    end
    local meta = {
      frameTags = { { name = "run", from = 2, to = 5 } },
      slices = { { name = "pivot", keys = { key(1, -1, 2), key(3, 9, 2), key(5, 0, 0) } } },
    }
    for _, names in ipairs({ { "a 2", "a 4", "a 5" }, { "a #run 0", "a #run 2", "a #run 3" } }) do
      local frames, shown = {}, {}
      for i, name in ipairs(names) do
        frames[i] = frame(1, { filename = name .. ".aseprite" })
      end
      for cell = 1, 3 do
        local world = support.world()
        world:spawn({ sprite = load({ frames = frames, meta = meta }), cell = cell, x = 20, y = 20 })
        shown[cell] = colors(function(ctx)
          world:draw(ctx)
        end, { 10, 20 }, { 15, 20 }, { 29, 20 })
      end
      assert.same({ "..r", "rr.", ".r." }, shown)
    end
  end)

  it("takes the squares of Aseprite's grid as whole pictures", function()
    local square = { spriteSourceSize = { x = 10, y = 20, w = 10, h = 10 } }
    square.sourceSize = { w = 10, h = 10 }
    assert.same({ 10, 10 }, { load({ frames = { frame(2, square) } }):getCellSize(1) })
  end)

  it("makes animations of lists, or else of numbered names", function()
    local frames = {}
    for i, name in ipairs({ "run_10.png", "run_9.png", "foe/fly (2).png", "foe/fly (1).png" }) do
      frames[i] = frame(i, { filename = name })
    end
    local sheet = load({ frames = frames }, { pace = 1 })
    assert.same({ "212", "434" }, { played(sheet, "run", 3), played(sheet, "foe/fly", 3) })
    sheet = load({ frames = frames, animations = { go = { "run_9.png", "foe/fly (2).png" } } })
    assert.equal("2222233", played(sheet, "go", 7))
  end)

  it("joins the images of a multipack", function()
    folder:write("b.json", tela.JSON.stringify({ frames = { b = frame(1) } }))
    for _, data in ipairs({
      { frames = { a = frame(1) }, meta = { related_multi_packs = { "b.json", "a.json" } } },
      {
        textures = {
          { image = "英雄 a.png", frames = { frame(1) } },
          { image = "b.png", frames = { frame(1) } },
        },
      },
    }) do
      local sheet = load(data)
      assert.same(
        { 2, "r", "y" },
        { sheet.columns, cellColors(sheet, 1, { 5, 5 }), cellColors(sheet, 2, { 5, 5 }) }
      )
    end
  end)

  it("notes both files, for --watch and tela pack", function()
    tagged({})
    local game = shell.load(("tela.loadSpriteSheet(%q)"):format(folder:file("a.json")))
    local read = table.concat(game.tela.getFilesRead(), "\n")
    assert.matches("/a.json\n[^\n]*/英雄 a.png$", read)
  end)

  for wanted, data in pairs({
    ["its JSON is wrong at line 2, column 3: it is cut short"] = '{"frames":\n  [',
    ["not an export of Aseprite or TexturePacker"] = "[1]",
    ["does not read .aseprite files"] = "\0\0\0\0\xE0\xA5",
    ["does not read XML"] = "<?xml?>",
    ["does not read polygon packing"] = { frames = { frame(1, { triangles = { { 0, 1, 2 } } }) } },
    ["it has no frames"] = { frames = {} },
    ['in the frame "a": "w" is missing'] = { frames = { a = { frame = { x = 0, y = 0 } } } },
    ['"frames" must hold objects, not 3'] = { frames = { a = frame(1), b = 3 } },
    ["which is 40 by 10"] = { frames = { frame(5) } },
    ['the tag "a" ends at frame 1, but the last is 0'] = {
      frames = { frame(1) },
      meta = { frameTags = { { name = "a", from = 0, to = 1 } } },
    },
    ['the direction "up"'] = {
      frames = { frame(1) },
      meta = { frameTags = { { name = "a", from = 0, to = 0, direction = "up" } } },
    },
    ['names "b", which is not a frame'] = {
      frames = { a = frame(1) },
      animations = { go = { "b" } },
    },
    ["missing.png"] = { frames = { frame(1) }, meta = { image = "missing.png" } },
  }) do
    it("says of a bad file: " .. wanted, function()
      local _, message = pcall(load, data)
      assert.matches(
        "atlas_spec.lua:%d+: %a+Error: cannot load the sprite sheet '[^']*/a.json': ",
        message
      )
      assert.matches(wanted, message, 1, true)
    end)
  end

  it("loads or names the file, whichever value is damaged", function()
    local place, key = { x = 0, y = 0, w = 5, h = 5 }, { frame = 0, pivot = { x = 1, y = 1 } }
    key.bounds = place
    local text = tela.JSON.stringify({
      frames = {
        frame(1, {
          filename = "a",
          duration = 9,
          spriteSourceSize = place,
          sourceSize = place,
          pivot = place,
        }),
      },
      animations = { b = { "a" } },
      meta = {
        image = "b.png",
        related_multi_packs = { "a.json" },
        frameTags = { { name = "a", from = 0, to = 0, direction = "reverse", ["repeat"] = "2" } },
        slices = { { name = "pivot", keys = { key } } },
      },
    })
    for at in text:gmatch("[:[]()") do
      local after = text:match("^%b{}()", at)
        or text:match("^%b[]()", at)
        or text:match("^[^],}]*()", at)
      for value in ('null true -1 0.5 1e999 32767 "" "\\u0000" [] [[]] [1] {"a":1}'):gmatch("%S+") do
        local damaged = text:sub(1, at - 1) .. value .. text:sub(after)
        local isLoaded, message = pcall(load, damaged)
        assert(
          isLoaded or message:find("cannot load the sprite sheet"),
          ("%s\n%s"):format(message, damaged)
        )
      end
    end
  end)
end)

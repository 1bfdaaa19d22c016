local picture = require("spec.support.picture")
local shell = require("spec.support.shell")
local support = require("spec.text.support")
local tela = require("tela")
local boxFont, load = support.boxFont, support.load

local function width(font, text)
  return support.width(text or "A", { font = font })
end

local function drawn(font)
  local ctx = support.context({ font = font }, 200, 200)
  ctx:fillText("A", 40, 140)
  return ctx
end

describe("tela.loadFont", function()
  it("reaches a context that already names the family, in any letter case", function()
    local ctx = support.context({ font = "20px late" })
    assert.is_true(ctx:measureText("A").width < 19)
    load(boxFont(), "Late")
    assert.equal(20, ctx:measureText("A").width)
  end)

  it("ignores the letter case of other alphabets too", function()
    load(boxFont(), "Шрифт é")
    assert.equal(20, width("20px шРИФТ É"))
  end)

  it("lets the latest of equal fonts win", function()
    for _, advance in ipairs({ 500, 1500, 500 }) do
      load(boxFont({ advance = advance }), "Twice")
      assert.equal(advance / 10, width("100px Twice"))
    end
  end)

  it("keeps an earlier equal font for the characters that only it has", function()
    load(boxFont({ advance = 500 }), "Subsets")
    load(boxFont({ without = "E" }), "Subsets")
    assert.same({ 20, 10 }, { width("20px Subsets", "A"), width("20px Subsets", "E") })
  end)

  it("frees a font that another replaces", function()
    local folder <close> = shell.folder({ ["a.ttf"] = boxFont({ padding = ("x"):rep(1 << 20) }) })
    local result = shell.play(
      ([[
      local ctx, path = tela.createCanvas():getContext("2d"), %q
      local function kilobytes()
        return tonumber(io.open("/proc/self/status"):read("a"):match("RssAnon:%%s*(%%d+)"))
      end
      local before
      for i = 1, 120 do
        local file = io.open(path, "r+b")
        file:seek("end", -4) file:write(("I4"):pack(i)) file:close()
        tela.loadFont(path, "Again")
        ctx.font = "bold 20px Again"
        ctx:fillText("A", 0, 20)
        collectgarbage()
        before = i == 20 and kilobytes() or before
      end
      print((kilobytes() - before) // 1024)]]):format(folder:file("a.ttf")),
      {},
      {
        env = { ASAN_OPTIONS = "quarantine_size_mb=1:" .. (os.getenv("ASAN_OPTIONS") or "") },
      }
    )
    assert.is_true(tonumber(result.out) < 20, result.out)
  end)

  it("chooses within a family by the descriptors, or else by the file", function()
    load(boxFont({ advance = 100 }), "Kin")
    load(boxFont({ advance = 200, weight = 700 }), "Kin")
    load(boxFont({ advance = 300 }), "Kin", { style = "italic" })
    load(boxFont({ advance = 400 }), "Kin", { stretch = "condensed" })
    load(boxFont({ advance = 500 }), "Kin", { weight = 100 })
    local widths = { normal = 1, [500] = 1, bold = 2, [900] = 2, italic = 3, condensed = 4 }
    widths[200] = 5
    for modifier, expected in pairs(widths) do
      assert.equal(expected, width(modifier .. " 10px Kin"), modifier)
    end
    assert.equal(4, support.width("A", { font = "10px Kin", fontStretch = "condensed" }))
  end)

  it("matches as CSS does: by width, then style, then weight", function()
    local function chosen(offered, wanted)
      local family = table.concat(offered, ",")
      for i, member in ipairs(offered) do
        local stretch, style, weight = member:match("(%S+) (%S+) (%d+)")
        local descriptors = { stretch = stretch, style = style, weight = tonumber(weight) }
        load(boxFont({ advance = 100 * i }), family, descriptors)
      end
      return offered[width(("%s 10px %q"):format(wanted, family))]
    end
    for _, case in ipairs({ -- what is wanted, the winner, and a loser
      { "400", "normal normal 500", "normal normal 390" },
      { "400", "normal normal 100", "normal normal 510" },
      { "500", "normal normal 100", "normal normal 510" },
      { "390", "normal normal 100", "normal normal 400" },
      { "510", "normal normal 900", "normal normal 500" },
      { "900", "normal normal 700", "normal normal 600" },
      { "italic", "normal oblique 900", "normal normal 400" },
      { "oblique", "normal italic 900", "normal normal 400" },
      { "normal", "normal oblique 900", "normal italic 400" },
      { "normal", "ultra-condensed italic 900", "semi-expanded normal 400" },
      { "semi-expanded", "ultra-expanded italic 900", "normal normal 400" },
    }) do
      assert.equal(case[2], chosen({ case[2], case[3] }, case[1]))
      assert.equal(case[2], chosen({ case[3], case[2] }, case[1]))
    end
  end)

  it("takes a face of a collection by its index or its name", function()
    local path = support.installed("WenQuanYi Micro Hei")
    tela.loadFont(path, "First")
    tela.loadFont(path, "Second", { index = 1 })
    tela.loadFont(path, "WenQuanYi Micro Hei Mono")
    assert.is_true(width("20px First", "i") < width("20px First", "W"))
    assert.equal(width("20px Second", "W"), width("20px Second", "i"))
    assert.equal(width("20px Second", "i"), width("20px WenQuanYi Micro Hei Mono", "i"))
  end)

  it("reads PostScript outlines, and unites them with TrueType ones", function()
    load(boxFont({ postscript = true }), "Curves")
    assert.same({ 40, 60, 140, 140 }, support.box(drawn("100px Curves")))
    assert.same({ 38, 58, 142, 142 }, support.box(drawn("bold 100px Curves")))
    local ctx = support.context({ font = "200px Curves", letterSpacing = "-200px" }, 200, 160)
    ctx:fillText("AW", 0, 160)
    assert.near(200 * 160, picture.ink(ctx), 1)
  end)

  it("keeps a font to the game that loaded it", function()
    local folder <close> = shell.folder({
      ["box.ttf"] = boxFont(),
      ["main.lua"] = [[
        local tela = require("tela")
        local ctx = tela.createCanvas():getContext("2d")
        ctx.font = "20px Mine"
        assert(ctx:measureText("A").width < 19, "it leaked")
        tela.loadFont("box.ttf", "Mine")
        assert(ctx:measureText("A").width == 20)]],
    })
    require("tela.test").load(folder.path)
    require("tela.test").load(folder.path)
    assert.is_true(width("20px Mine") < 19)
  end)

  it("names what is wrong", function()
    local font = boxFont()
    for pattern, arguments in pairs({
      ["SyntaxError.*not a TTF, OTF, TTC, WOFF or WOFF2 file"] = { "no font", "A" },
      ["not a TTF"] = { "", "A" },
      ["it is damaged"] = { font:sub(1, 40), "A" },
      ["no face 2, only 0 to 0"] = { font, "A", { index = 2 } },
      ["TypeError.*family"] = { font, "" },
      ["weight must be"] = { font, "A", { weight = "fat" } },
      ["did you mean 'style'"] = { font, "A", { styel = "italic" } },
    }) do
      assert.error_matches(function()
        load(table.unpack(arguments))
      end, pattern)
    end
    assert.error_matches(function()
      tela.loadFont("absent.ttf", "A")
    end, "NotFoundError.*absent.ttf")
  end)

  it("refuses an em that is out of range", function()
    for _, em in ipairs({ 0, 15, 16385 }) do
      assert.error_matches(function()
        load(boxFont({ em = em }), "Em")
      end, "it is damaged")
    end
  end)

  it("draws or refuses a font with damaged bytes", function()
    math.randomseed(7)
    local font, outcomes = boxFont({ color = true }), {}
    for i = 1, 150 do
      local bytes = { font:byte(1, -1) }
      for _ = 1, 6 do
        bytes[math.random(#bytes)] = math.random(0, 255)
      end
      local ok, problem = pcall(load, string.char(table.unpack(bytes)), "Hurt" .. i)
      assert(ok or tostring(problem):find("cannot load the font"), problem)
      outcomes[ok] = true
      local ctx = support.context({ font = "bold 20px Hurt" .. i })
      ctx:fillText("ACEI", 0, 50)
      ctx:strokeText("ACEI", 0, 50)
    end
    assert.same({ [true] = true, [false] = true }, outcomes)
  end)
end)

describe("a WOFF or WOFF2 font", function()
  local font = shell.read(support.installed("Liberation Serif:italic"))
  local box = boxFont({ color = true })

  for _, format in ipairs({ "woff", "woff2" }) do
    it("is shaped and drawn as the same TTF is, from #" .. format .. " #soak", function()
      load(font, "Plain")
      load(support[format](font), format)
      local text = "AVfi To q\u{301} é ж"
      assert.equal(width("99px Plain", text), width("99px " .. format, text))
      local expected = support.drawn(text, { font = "24px Plain" })
      assert(expected == support.drawn(text, { font = "24px " .. format }))
    end)

    it("is drawn or refused when damaged, from #" .. format, function()
      math.randomseed(7)
      local packed, refused = support[format](box), 0
      load(packed, "Packed")
      assert.equal(20, width("20px Packed"))
      for _ = 1, 100 do
        local at = math.random(#packed)
        local bytes = packed:sub(1, at - 1)
          .. string.char(math.random(0, 255))
          .. packed:sub(at + 1)
        local ok, problem = pcall(load, bytes, "Packed")
        assert(ok or tostring(problem):find("SyntaxError: cannot load the font"), problem)
        refused = refused + (ok and 0 or 1)
        support.drawn("ACE", { font = "20px Packed" })
      end
      assert.is_true(refused > 10)
      assert.error_matches(function()
        load(packed:sub(1, -9), "Short")
      end, "it is damaged")
      assert.error_matches(function()
        load(packed, "Second", { index = 1 })
      end, "no face 1, only 0 to 0")
    end)
  end

  it("is refused if it unpacks to too much", function()
    assert.error_matches(function()
      load(support.woff(box, 1 << 30), "Vast")
    end, "SyntaxError.*more than 64 MB")
  end)
end)

describe("a family list", function()
  setup(function()
    load(boxFont(), "Box")
  end)

  it("passes over absent families, and ends in sans-serif", function()
    assert.equal(20, width("20px Absent, Box"))
    assert.equal(width("20px sans-serif"), width("20px Absent"))
    assert.equal(20, width("20px 'monospace', Absent, Box", "I"))
  end)

  it("falls back for each character", function()
    local mono = width("20px DejaVu Sans Mono", "i")
    assert.is_true(mono > width("20px DejaVu Sans", "i"))
    assert.equal(40 + mono, width("20px Box, DejaVu Sans Mono", "Ai分"))
  end)

  it("knows the generic families, and a font's Chinese name", function()
    assert.equal(width("20px monospace", "W"), width("20px ui-monospace", "i"))
    assert.equal(width("20px WenQuanYi Micro Hei"), width("20px 文泉驿微米黑, Box"))
  end)

  it("uses an installed bold face", function()
    tela.loadFont(support.installed("DejaVu Sans:bold"), "Heavy")
    assert.equal(0, picture.difference(drawn("90px Heavy"), drawn("bold 90px DejaVu Sans")))
  end)

  it("fakes bold and italic only where they are missing", function()
    assert.same({ 40, 60, 140, 140 }, support.box(drawn("100px Box")))
    assert.same({ 38, 58, 142, 142 }, support.box(drawn("bold 100px Box")))
    assert.same({ 40, 60, 160, 140 }, support.box(drawn("italic 100px Box")))
    load(boxFont(), "Both", { weight = "bold", style = "italic" })
    assert.same({ 40, 60, 140, 140 }, support.box(drawn("bold italic 100px Both")))
  end)
end)

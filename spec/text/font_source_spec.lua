local shell = require("spec.support.shell")
local support = require("spec.text.support")
local boxFont = support.boxFont

local function play(source, env)
  local folder <close> = shell.folder({ ["box.ttf"] = boxFont() })
  local start = [[local ctx, box = tela.createCanvas(400, 40):getContext("2d"), %q
    local function width(font, text)
      ctx.font = font
      return ctx:measureText(text).width
    end ]]
  return shell.play(start:format(folder:file("box.ttf")) .. source, {}, { env = env })
end

-- Plays with these contents of fonts.conf.
local function playWithRules(rules, source, env)
  local settings = "<fontconfig><cachedir>/nonexistent</cachedir>" .. rules .. "</fontconfig>"
  local folder <close> = shell.folder({ ["fonts.conf"] = settings })
  env = env or {}
  env.FONTCONFIG_FILE = folder:file("fonts.conf")
  return play(source, env)
end

local function folderOf(family)
  return "<dir>" .. support.installed(family):match("(.*)/") .. "</dir>"
end

describe("the generic families", function()
  -- Liberation has the first word, DejaVu the second, and the Chinese font the third.
  local PRINT_PIXELS = [[
    for family in ("serif sans-serif monospace system-ui cursive fantasy math Absent"):gmatch("%S+") do
      for _, style in ipairs({ "", "bold", "italic", "bold italic condensed" }) do
        ctx:reset()
        ctx.font = style .. " 20px " .. family
        ctx.lang = os.getenv("CANVAS_LANG") or "inherit"
        ctx:fillText("Score ԱԲ★ 直骨の", 0, 30)
        io.write(ctx:getImageData(0, 0, 200, 40):getBytes())
      end
    end]]
  local usual
  setup(function()
    usual = play(PRINT_PIXELS).out
    assert.equal(32 * 200 * 40 * 4, #usual)
  end)

  it("have a browser's widths", function()
    for family, units in pairs({ -- of "Hi" in Arial, Times New Roman and Courier New
      ["sans-serif"] = 1479 + 455,
      ["system-ui"] = 1479 + 455,
      Absent = 1479 + 455,
      Helvetica = 1479 + 455,
      serif = 1479 + 569,
      Times = 1479 + 569,
      monospace = 2 * 1229,
      Courier = 2 * 1229,
    }) do
      assert.equal(units, support.width("Hi", { font = "2048px " .. family }), family)
    end
  end)

  it("go on to DejaVu, and then to the Chinese font", function()
    for _, case in ipairs({
      { "sans-serif", "Ա", "DejaVu Sans" },
      { "serif", "Ա", "DejaVu Serif" },
      { "monospace", "Ա", "DejaVu Sans Mono" },
      { "serif", "直", "WenQuanYi Micro Hei" },
    }) do
      local expected = support.drawn(case[2], { font = "30px " .. case[3] })
      assert(expected == support.drawn(case[2], { font = "30px " .. case[1] }), case[3])
    end
  end)

  it("do not follow the language", function()
    local japanese = "ja_JP.UTF-8"
    local env = { LANG = japanese, LC_ALL = japanese, FC_LANG = "ja", CANVAS_LANG = "ja" }
    assert(usual == play(PRINT_PIXELS, env).out)
  end)

  it("do not follow fontconfig's rules, or other installed fonts", function()
    local impostors <close> = shell.folder({ ["LiberationSans-Regular.ttf"] = boxFont() })
    local rules = ([[<dir>%s</dir>
      <match target="scan"><edit name="family"><string>Liberation Sans</string></edit></match>
      <alias><family>serif</family><prefer><family>Liberation Sans</family></prefer></alias>
      <match target="font"><edit name="embolden"><bool>true</bool></edit>
        <edit name="antialias"><bool>false</bool></edit></match>
      <selectfont><rejectfont><glob>/usr/*</glob></rejectfont></selectfont>]]):format(
      impostors.path
    )
    assert(usual == playWithRules(rules, PRINT_PIXELS).out)
  end)

  it("come from TELA_FONTS, if that is set", function()
    local fonts <close> = shell.folder({ ["LiberationSerif-Regular.ttf"] = boxFont() })
    local env = { TELA_FONTS = fonts.path }
    assert.equal("20\n", play('print(width("bold 20px serif", "A"))', env).out)
    local listed = shell.tela({ "--fonts" }, { env = env })
    assert.equal(fonts:file("LiberationSerif-Regular.ttf") .. "\n", listed.out)
    assert.matches("wqy%-microhei.ttc is not installed", listed.err)
    assert.matches("TELA_FONTS must be a folder", play("", { TELA_FONTS = "/nonexistent" }).err)
  end)

  it("stand in for Arial, Times and Courier where those are not installed", function()
    local result = playWithRules("", 'print(width("2048px Courier New, serif", "i"))')
    assert.equal("1229\n", result.out)
  end)
end)

describe("shaping", function()
  it("takes no language from the locale", function()
    local locales <close> = shell.folder()
    shell.run({ "cp", "-r", "/usr/lib/locale/C.utf8", locales:file("sr_RS.UTF-8") })
    local source = [[assert(os.setlocale(""))
      ctx.font, ctx.lang = "30px DejaVu Sans", os.getenv("CANVAS_LANG") or "inherit"
      ctx:fillText("б", 0, 30)
      io.write(ctx:getImageData(0, 0, 40, 40):getBytes())]]
    local plain = play(source, { LC_ALL = "C" }).out
    assert(plain ~= play(source, { LC_ALL = "C", CANVAS_LANG = "sr" }).out)
    assert(plain == play(source, { LC_ALL = "sr_RS.UTF-8", LOCPATH = locales.path }).out)
  end)
end)

describe("the system's fonts", function()
  it("are not read until one is needed", function()
    local result = playWithRules(
      "<broken",
      [[tela.loadFont(box, "Box")
        width("9px Box, serif", "AzԱ直")
        io.stderr:write("so far\n")
        width("9px Other", "A")]]
    )
    assert.matches("^so far\nFontconfig error", result.err)
  end)

  it("serve a family under its alias", function()
    local rules = folderOf("DejaVu Sans Mono")
      .. [[<alias binding="same"><family>Terminal</family>
          <accept><family>DejaVu Sans Mono</family></accept></alias>
        <alias><family>Liked</family><prefer><family>DejaVu Sans Mono</family></prefer></alias>]]
    local source = 'print(width("2048px Terminal", "i"), width("2048px Liked", "i"))'
    assert.equal("1233\t455\n", playWithRules(rules, source).out)
  end)

  it("serve a generic family whose files are not in the usual folders", function()
    local none <close> = shell.folder()
    local rules = folderOf("Liberation Mono")
    local source = 'print(width("2048px monospace", "i"), width("2048px serif", "i"))'
    assert.equal("1229\t569\n", playWithRules(rules, source, { TELA_FONTS = none.path }).out)
  end)

  it("are chosen alike in every language", function()
    local none <close> = shell.folder()
    local fonts <close> = shell.folder({
      ["a.ttf"] = boxFont({ advance = 500 }),
      ["b.ttf"] = boxFont({ weight = 700 }),
    })
    local rules = ([[<dir>%s</dir>
      <match target="scan"><test name="weight"><const>bold</const></test>
        <edit name="family"><string>Japanese</string></edit></match>
      <match><test name="lang" compare="contains"><string>ja</string></test>
        <edit name="family" mode="prepend" binding="strong"><string>Japanese</string></edit>
      </match>]]):format(fonts.path)
    local source = 'ctx.lang = "ja" print(width("20px serif", "A"), width("20px Other", "A"))'
    local env = { TELA_FONTS = none.path, FC_LANG = "ja", LANG = "ja_JP.UTF-8" }
    assert.equal("10\t10\n", playWithRules(rules, source, env).out)
  end)

  it("pass over a better match that is in another format", function()
    local fonts <close> = shell.folder({
      ["box.ttf"] = boxFont(),
      ["other.ttf"] = boxFont({ advance = 500, weight = 700 }),
    })
    local rules = ([[<dir>%s</dir>
      <match target="scan"><edit name="family"><string>Twin</string></edit></match>
      <match target="scan"><test name="weight"><const>regular</const></test>
        <edit name="fontformat"><string>Type 1</string></edit></match>]]):format(fonts.path)
    assert.equal("10\n", playWithRules(rules, 'print(width("20px Twin", "A"))').out)
  end)

  it("may be missing, which is an error only without a loaded one", function()
    local none <close> = shell.folder()
    local result = playWithRules(
      "",
      [[print(select(2, pcall(ctx.fillText, ctx, "A", 0, 9)))
        tela.loadFont(box, "Box")
        print(width("9px Box", "Az"))]],
      { TELA_FONTS = none.path }
    )
    assert.matches("no font is installed.*\n18\n$", result.out)
  end)
end)

local picture = require("spec.support.picture")
local shell = require("spec.support.shell")

-- Runs in a child, which keeps the warnings out of the report. Returns what each value left behind.
local function afterAssigning(name, start, values)
  local source = { 'local ctx = tela.createCanvas():getContext("2d")' }
  for _, value in ipairs(values) do
    table.insert(source, ("ctx.%s = %q; ctx.%s = %q"):format(name, start, name, value))
    table.insert(source, ("print(ctx.%s)"):format(name))
  end
  return shell.play(table.concat(source, "\n"))
end

local function ignores(name, start, values)
  local result = afterAssigning(name, start, values)
  assert.equal((start .. "\n"):rep(#values), result.out)
  assert.equal(#values, select(2, result.err:gsub("ctx%." .. name .. " ignores", "")))
end

describe("ctx.font", function()
  for _, case in ipairs({
    { "20PX   SERIF", "20px serif" },
    { "small-caps italic 400 12px/2 Odd Font, serif", 'italic small-caps 12px "Odd Font", serif' },
    { "normal normal normal normal 12px / normal a", "12px a" },
    { "condensed 700 oblique 10deg 12px a", "oblique bold condensed 12px a" },
    { "oblique 0deg 12px a", "12px a" },
    { "bolder 12px a", "bold 12px a" },
    { "lighter 12px a", "100 12px a" },
    { "550.5 13pt a", "550 17.3333px a" },
    { "2em a", "20px a" },
    { "250% a", "25px a" },
    { "larger a", "12px a" },
    { "x-large a", "24px a" },
    { "0 a", "0px a" },
    { "1e9px a", "10000px a" },
    { "12px 微软雅黑,'Arial' , \"serif\"", '12px 微软雅黑, Arial, "serif"' },
    { [[12px "a\"b\\", \41 rial, c\ d]], [[12px "a\"b\\", Arial, "c d"]] },
    { "12px /* why */ foo  inherit", '12px "foo inherit"' },
    { "12px '3d", '12px "3d"' },
    { "menu", "16px system-ui" },
  }) do
    it(("reads %s back as %s"):format(case[1], case[2]), function()
      local ctx = picture.context()
      ctx.font = case[1]
      assert.equal(case[2], ctx.font)
      ctx.font = case[2]
      assert.equal(case[2], ctx.font)
    end)
  end

  it("ignores what is not a font, and says so", function()
    ignores("font", "7px z", {
      "",
      "12px",
      "serif",
      12,
      "12 a",
      "-1px a",
      "12px a,",
      "12px 3d",
      "12px serif foo",
      "12px inherit",
      "12px a; color: red",
      "12px/ a",
      "12px/-1 a",
      "bold bold 12px a",
      "1001 12px a",
      "normal normal normal normal normal 12px a",
      "12px a\0",
      "12px " .. ("a,"):rep(128) .. "z",
      "12px " .. ("a"):rep(5000),
    })
  end)

  it("reads back the longest list whole", function()
    local ctx = picture.context()
    ctx.font = "1px " .. ("a,"):rep(127) .. "z"
    assert.equal("1px " .. ("a, "):rep(127) .. "z", ctx.font)
  end)

  it("counts an em as 16 px in the window and 10 px offscreen", function()
    local result = shell.play([[
      for _, canvas in ipairs({ tela.createWindow({}), tela.createCanvas() }) do
        local ctx = canvas:getContext("2d")
        ctx.font = "2em serif"
        print(ctx.font)
      end]])
    assert.equal("32px serif\n20px serif\n", result.out)
  end)

  it("sets fontStretch and fontVariantCaps, and leaves the rest", function()
    local ctx = picture.context()
    ctx.fontKerning, ctx.letterSpacing = "none", "1px"
    ctx.font = "small-caps expanded 9px a"
    assert.same({ "expanded", "small-caps" }, { ctx.fontStretch, ctx.fontVariantCaps })
    ctx.font = "9px a"
    assert.same(
      { "normal", "normal", "none", "1px" },
      { ctx.fontStretch, ctx.fontVariantCaps, ctx.fontKerning, ctx.letterSpacing }
    )
  end)
end)

for _, attribute in ipairs({
  { "font", "10px sans-serif", "bold 9px a" },
  { "textAlign", "start", "end", "left", "right", "center" },
  { "textBaseline", "alphabetic", "top", "hanging", "middle", "ideographic", "bottom" },
  { "direction", "inherit", "ltr", "rtl" },
  { "fontKerning", "auto", "normal", "none" },
  { "fontStretch", "normal", "ultra-condensed", "semi-expanded", "ultra-expanded" },
  { "fontVariantCaps", "normal", "small-caps", "all-petite-caps", "unicase", "titling-caps" },
  { "textRendering", "auto", "optimizeSpeed", "optimizeLegibility", "geometricPrecision" },
  { "letterSpacing", "0px", "-1.5px", "2em", "1rem" },
  { "wordSpacing", "0px", "3mm" },
  { "lang", "inherit", "zh-CN", "" },
}) do
  local name, default = attribute[1], attribute[2]
  describe("ctx." .. name, function()
    it("starts as " .. default .. ", and is saved, restored and reset", function()
      local ctx = picture.context()
      for i = 3, #attribute do
        assert.equal(default, ctx[name])
        ctx[name] = attribute[i]
        ctx:save()
        assert.equal(attribute[i], ctx[name])
        ctx[name] = default
        ctx:restore()
        assert.equal(attribute[i], ctx[name])
        ctx:reset()
      end
      assert.equal(default, ctx[name])
    end)

    it("ignores a wrong value", function()
      local wrong = name == "lang" and ("x"):rep(65) or default:upper() .. "!"
      ignores(name, attribute[3], { wrong, 5 })
    end)
  end)
end

describe("spacing", function()
  it("reads back in lower case", function()
    assert.equal("1.5em\n0px\n", afterAssigning("wordSpacing", "7px", { "1.50EM", "0" }).out)
  end)

  it("takes only lengths", function()
    ignores("letterSpacing", "7px", { "normal", "10%", "1deg", "2", "1px 1px", "" })
  end)
end)

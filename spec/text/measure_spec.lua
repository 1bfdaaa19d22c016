local support = require("spec.text.support")
local width = support.width

local SANS = "100px DejaVu Sans"

setup(function()
  support.load(support.boxFont(), "Box")
end)

describe("ctx:measureText", function()
  local function measure(text, attributes)
    attributes.font = "100px Box"
    return support.context(attributes):measureText(text)
  end

  it("gives every measure", function()
    local metrics = measure(" AI ", {})
    for name, expected in pairs({
      width = 400,
      actualBoundingBoxLeft = -100,
      actualBoundingBoxRight = 250,
      actualBoundingBoxAscent = 80,
      actualBoundingBoxDescent = 0,
      fontBoundingBoxAscent = 90,
      fontBoundingBoxDescent = 30,
      emHeightAscent = 80,
      emHeightDescent = 20,
      hangingBaseline = 72,
      alphabeticBaseline = 0,
      ideographicBaseline = -30,
    }) do
      assert.near(expected, metrics[name], 0.01, name)
    end
    assert.equal("integer", math.type(metrics.width))
  end)

  it("measures from the anchor", function()
    local metrics = measure("EE", { textAlign = "center", textBaseline = "top" })
    assert.near(100, metrics.actualBoundingBoxLeft, 0.01)
    assert.near(100, metrics.actualBoundingBoxDescent, 0.01)
    assert.near(10, metrics.fontBoundingBoxAscent, 0.01)
    assert.near(-80, metrics.alphabeticBaseline, 0.01)
    assert.near(200, measure("EE", { direction = "rtl" }).actualBoundingBoxLeft, 0.01)
  end)

  it("gives no width but the font's height for no text", function()
    local metrics = measure("", {})
    assert.same(
      { 0, 0, 90 },
      { metrics.width, metrics.actualBoundingBoxRight, metrics.fontBoundingBoxAscent }
    )
  end)

  it("takes no notice of the transform", function()
    local ctx = support.context({})
    ctx:scale(3, 0)
    assert.equal(40, ctx:measureText("AA").width)
  end)

  it("counts breaks as spaces, and other controls as nothing", function()
    assert.equal(140, width("A\t\n\v\f\rA", {}))
    assert.equal(40, width("A\0\1\127\u{200b}\u{ad}A", {}))
  end)

  it("needs its text, and gives read-only fields", function()
    local ctx = support.context({})
    assert.error_matches(function()
      ctx:measureText()
    end, "TypeError.*text")
    assert.error_matches(function()
      ctx:measureText("A").width = 1
    end, "read%-only")
  end)
end)

describe("shaping", function()
  it("adds letterSpacing after each letter, but not after its marks", function()
    assert.equal(69, width("A A", { letterSpacing = "3px" }))
    local plain = width("q\u{301}", { font = SANS })
    assert.equal(plain + 5, width("q\u{301}", { font = SANS, letterSpacing = "5px" }))
  end)

  it("adds wordSpacing to each space", function()
    assert.equal(90, width("A A A", { wordSpacing = "-5px" }))
  end)

  it("keeps a spacing in ems in step with the font", function()
    local ctx = support.context({ letterSpacing = "0.5em" })
    ctx.font = "100px Box"
    assert.equal(150, ctx:measureText("A").width)
  end)

  it("kerns unless told not to", function()
    local apart = width("A", { font = SANS }) + width("V", { font = SANS })
    assert.is_true(width("AV", { font = SANS }) < apart - 5)
    assert.equal(apart, width("AV", { font = SANS, fontKerning = "none" }))
    assert.equal(apart, width("AV", { font = SANS, textRendering = "optimizeSpeed" }))
  end)

  it("joins ligatures, except between spaced letters", function()
    assert.equal(support.drawn("\u{fb01}"), support.drawn("fi"))
    local spaced = { font = "16px DejaVu Sans", letterSpacing = "4px" }
    assert.equal(support.drawn("f\u{200c}i", spaced), support.drawn("fi", spaced))
  end)

  it("shrinks capitals where a font has no small ones", function()
    assert.equal(34, width("Aa", { font = "small-caps 20px Box" }))
    assert.equal(34, width("Aa", { fontVariantCaps = "petite-caps" }))
    assert.equal(28, width("Aa", { fontVariantCaps = "all-small-caps" }))
    assert.equal(14, width("A", { fontVariantCaps = "unicase" }))
    assert.equal(20, width("A", { fontVariantCaps = "titling-caps" }))
  end)

  it("takes letter forms from lang", function()
    local font = "40px DejaVu Sans"
    local serbian = support.drawn("б", { font = font, lang = "sr" })
    assert.is_true(support.drawn("б", { font = font, lang = "ru" }) ~= serbian)
  end)

  it("joins Arabic letters", function()
    assert.equal(support.drawn("\u{fe91}\u{fe90}"), support.drawn("بب"))
  end)

  it("orders mixed directions, and mirrors brackets", function()
    local function inOrder(text)
      return support.drawn("\u{202d}" .. text .. "\u{202c}")
    end
    assert.equal(inOrder("x 12 בא y"), support.drawn("x אב 12 y"))
    local rtl = { font = "16px DejaVu Sans", direction = "rtl", textAlign = "left" }
    assert.equal(inOrder("!x (בא)"), support.drawn("(אב) x!", rtl))
    assert.equal(inOrder("!x"), support.drawn("x!", rtl))
    assert.equal(inOrder("$1,5+2 בא"), support.drawn("אב $1,5+2"))
    assert.equal(inOrder("א(b)"), support.drawn("א(b)"))
    assert.equal(inOrder("(ב)א"), support.drawn("א(ב)"))
    assert.equal(inOrder("x !בא 3"), support.drawn("x \u{2068}אב!\u{2069} 3"))
    assert.equal(inOrder("x cba y"), support.drawn("x \u{202e}abc\u{202c} y"))
  end)

  it("keeps 64 marks on a letter, so that a flood of them stays quick", function()
    local mark = "\u{301}"
    assert.equal(support.drawn("q" .. mark:rep(64)), support.drawn("q" .. mark:rep(130000)))
  end)
end)

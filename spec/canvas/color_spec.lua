local picture = require("spec.support.picture")
local shell = require("spec.support.shell")

describe("a CSS colour", function()
  for _, row in ipairs({
    { "RebeccaPurple", "#663399" },
    { " red ", "#ff0000" },
    { "transparent", "rgba(0, 0, 0, 0)" },
    { "currentColor", "#000000" },
    { "#fA0", "#ffaa00" },
    { "#f008", "rgba(255, 0, 0, 0.533)" },
    { "#01020380", "rgba(1, 2, 3, 0.5)" },
    { "rgb(300, -5, 127.5)", "#ff0080" },
    { "rgb(100%, 20%, 0%)", "#ff3300" },
    { "rgba(1, 2, 3, .45)", "rgba(1, 2, 3, 0.45)" },
    { "rgb(1 20% none / 20%)", "rgba(1, 51, 0, 0.2)" },
    { "rgb(1e2, /* note */ 0, 0", "#640000" },
    { "hsl(120, 100%, 25%)", "#008000" },
    { "hsla(-120, 100%, 50%, 2)", "#0000ff" },
    { "hsl(0.5turn 50 50)", "#40bfbf" },
    { "hwb(0 20% 40%)", "#993333" },
    { "hwb(0 100% 100%)", "#808080" },
    -- These are the pixels that Chromium draws.
    { "oklch(70% 0.1 200)", "#40b1b7" },
    { "oklch(0.628 0.2577 29.23)", "#ff0000" },
    { "oklch(0.7 0.4 0.4turn)", "#00d100" },
    { "oklch(0.5 none none)", "#636363" },
    { "oklab(0.5 -25% 0.1)", "#3c740a" },
    { "lab(50 40 -30)", "#a55bab" },
    { "lab(5% 2 2)", "#15100d" },
    { "lab(150 0 0)", "#ffffff" },
    { "lch(60% 30% 120deg)", "#799b48" },
    { "color(srgb 1 50% 0.2 / 0.5)", "rgba(255, 128, 51, 0.5)" },
    { "color(srgb-linear 0.2 0.5 0.001)", "#7cbc03" },
    { "color(display-p3 0.8 0.4 0.2)", "#db5e1f" },
  }) do
    it(("%q reads back as %s"):format(row[1], row[2]), function()
      local ctx = picture.context(1, 1)
      ctx.fillStyle = "#123456"
      ctx.fillStyle = row[1]
      assert.equal(row[2], ctx.fillStyle)
    end)
  end

  it("that does not parse changes nothing", function()
    local result = shell.play([[
      local ctx = tela.createCanvas():getContext("2d")
      for _, text in ipairs({
        "", "#12", "#12345", "#ggg", "redd", "red blue", "red\0", "rgb(1, 2)", "rgb(1, 2 3)",
        "rgb(1%, 2, 3)", "rgb(1., 2, 3)", "rgb(1, 2, 3,)", "rgb(none, 2, 3)", "rgb (1, 2, 3)",
        "hsl(0, 1, 1)", "hsl(0% 1% 1%)", "hwb(0, 1%, 1%)", "oklch(1, 0, 0)", "oklch(1 0 5%)",
        "lab(1px 0 0)", "color(1 0 0)", "color(lab 1 0 0)", "color(rgb 1 0 0)", "srgb(1 0 0)",
      }) do
        ctx.fillStyle = "#123456"
        ctx.fillStyle = text
        assert(ctx.fillStyle == "#123456", text)
      end]])
    assert.equal(0, result.status, result.err)
  end)

  it("is not mistaken for an earlier string at the same address", function()
    local ctx = picture.context(1, 1)
    for i = 0, 9999 do
      ctx.fillStyle = ("rgb(0, %d, %d)"):format(i // 256, i % 256)
      if tonumber(ctx.fillStyle:sub(2), 16) ~= i then
        error("wrong colour for " .. i)
      end
    end
  end)
end)

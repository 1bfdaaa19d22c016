local shell = require("spec.support.shell")
local support = require("spec.text.support")

local function play(source)
  return shell.play('local ctx = tela.createCanvas(9, 9):getContext("2d") ' .. source)
end

describe("a long list", function()
  it("of filters is ignored past 32, with a warning", function()
    local result = play([[
      for _, filter in ipairs({ ("blur() "):rep(32), ("blur() "):rep(33), (" "):rep(16379) .. "blur()" }) do
        ctx.filter = filter
        print(#ctx.filter)
      end]])
    assert.equal(("224\n"):rep(3), result.out)
    assert.matches("at most 32 functions", result.err)
  end)

  it("of brackets is paired in right-to-left text, unless they nest deeper than 63", function()
    -- Paired, the last bracket stays with the Latin word. Unpaired, it goes to the left end.
    local function ending(before)
      local ctx = support.context({ font = "20px sans-serif", direction = "rtl" }, 60, 30)
      ctx.textAlign = "left"
      ctx:fillText(before .. "אאאאאאאאa(b)", 0, 20)
      return ctx:getImageData(0, 0, 60, 30):getBytes()
    end
    assert(ending("") == ending(("()"):rep(9000)))
    assert(ending("") == ending(("["):rep(62)))
    assert(ending("") ~= ending(("["):rep(63)))
  end)

  it("of language tags is ignored past 1,024", function()
    local result = play([[
      for i = 1, 1025 do ctx.lang = "x-" .. i end
      print(ctx.lang)
      ctx.lang = "x-1"
      print(ctx.lang)]])
    assert.equal("x-1024\nx-1\n", result.out)
    assert.matches("at most 1024 different tags", result.err)
  end)

  it("of loaded fonts is refused past 4,096", function()
    local folder <close> = shell.folder({ ["a.ttf"] = support.boxFont() })
    local source = "for i = 1, 5000 do tela.loadFont(%q, i .. 'a') print(i) end"
    local result = play(source:format(folder:file("a.ttf")))
    assert.matches("\n4096\n$", result.out)
    assert.matches("RangeError.*at most 4096 fonts", result.err)
  end)
end)

-- geometricPrecision takes no shortcut: it shapes each run whole, and fills the outlines.
local picture = require("spec.support.picture")
local shell = require("spec.support.shell")
local support = require("spec.text.support")

local FAMILIES = { "DejaVu Sans", "DejaVu Serif", "DejaVu Sans Mono", "WenQuanYi Micro Hei" }

local function pick(list)
  return list[math.random(#list)]
end

local function randomText(pieces, count)
  local parts = {}
  for i = 1, count do
    parts[i] = math.random(2) == 1 and math.random(0, 999) or pick(pieces)
  end
  return table.concat(parts)
end

local function bothWays(attributes, width, height, draw)
  local quick = support.context(attributes, width, height)
  local exact = support.context(attributes, width, height)
  exact.textRendering = "geometricPrecision"
  draw(quick)
  draw(exact)
  return quick, exact
end

describe("shaping in cached pieces", function()
  local pieces =
    { "AV", "To", "f", "fi", " ", ".", "-", "\u{301}", "\u{2044}", "\u{200d}", "分", "א" }
  table.move({ "بب", "\u{20e3}", "i", "\u{fe0f}", "б", "(" }, 1, 6, #pieces + 1, pieces)

  local function check(attributes, text)
    local quick, exact = bothWays(attributes, 300, 30, function(ctx)
      ctx:transform(1, 0.01, 0, 1, 0, 0) -- both come from outlines, so only shaping can differ
      ctx:fillText(text, 2, 18)
    end)
    assert.equal(exact:measureText(text).width, quick:measureText(text).width, text)
    assert(picture.bytes(exact) == picture.bytes(quick), text)
  end

  it("gives just what HarfBuzz gives for the whole", function()
    math.randomseed(1)
    for _ = 1, 600 do
      check({
        font = pick({ "", "bold ", "small-caps " }) .. "14px " .. pick(FAMILIES),
        direction = pick({ "ltr", "ltr", "rtl" }),
        textAlign = "left",
        letterSpacing = pick({ "0px", "0px", "1px" }),
        fontKerning = pick({ "auto", "none" }),
      }, randomText(pieces, math.random(8)))
    end
  end)

  it("does so in a font whose digits kern and join", function()
    support.load(support.boxFont({ busyDigits = true }), "Busy")
    assert.equal(15, support.width("11", { font = "10px Busy" }))
    assert.equal(10, support.width("232", { font = "10px Busy" }))
    math.randomseed(2)
    for _ = 1, 300 do
      local text = ("x"):rep(math.random(12)):gsub(".", function()
        return pick({ "1", "2", "3", "3", "4", "4", "A" })
      end)
      check({ font = "10px Busy" }, text)
    end
  end)
end)

describe("cached glyph masks", function()
  it("match the outlines, to an eighth of a pixel", function()
    math.randomseed(3)
    for _ = 1, 80 do
      local text = randomText({ "W", "g", "分", "数", "@", " " }, 3)
      local method = pick({ "fillText", "strokeText" })
      local across, down = pick({ 1, 1, 1.7, -1 }), pick({ 1, 1, 0.6, -1 })
      local x, maxWidth = 60 + math.random() * 4, pick({ 1000, 40 })
      local attributes = {
        font = ("%s %dpx %s"):format(
          pick({ "", "bold", "italic" }),
          pick({ 12, 30 }),
          pick(FAMILIES)
        ),
        lineWidth = pick({ 1, 2 }),
        lineJoin = pick({ "miter", "round" }),
        letterSpacing = "5px", -- overlapping masks blend, where outlines unite
        textAlign = "center",
      }
      local quick, exact = bothWays(attributes, 120, 64, function(ctx)
        ctx:setTransform(across, 0, 0, down, x, 32)
        ctx[method](ctx, text, 0, 0, maxWidth)
      end)
      local largest, mean = picture.difference(exact, quick)
      assert(largest <= 80 and mean < 2, ("%s: %d, %f"):format(text, largest // 1, mean))
      assert.near(picture.ink(exact), picture.ink(quick), 1 + picture.ink(exact) / 50)
    end
  end)

  it("stay within their memory, and draw the same after being dropped", function()
    local result = shell.play(
      [[
      local ctx = tela.createCanvas(400, 200):getContext("2d")
      local function sample()
        ctx:reset()
        ctx:fillText("Score 12", 3.3, 20)
        return ctx:getImageData(0, 0, 60, 30):getBytes()
      end
      local function megabytes()
        return io.open("/proc/self/status"):read("a"):match("VmRSS:%s*(%d+)") / 1024
      end
      local function churn(from)
        for i = from, from + 2500 do
          ctx.font = 150 + i / 1000 .. "px DejaVu Sans"
          ctx:fillText("HM" .. i, 0, 150)
        end
        return megabytes()
      end
      local before, first = sample(), churn(0)
      print(churn(3000) - first < 45, sample() == before)]],
      {},
      -- A sanitizer would otherwise hold on to what is freed.
      { env = { ASAN_OPTIONS = (os.getenv("ASAN_OPTIONS") or "") .. ":quarantine_size_mb=0" } }
    )
    assert.equal("true\ttrue\n", result.out)
  end)
end)

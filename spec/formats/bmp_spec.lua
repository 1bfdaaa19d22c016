-- The right values are Chromium's.
local picture = require("spec.support.picture")
local shell = require("spec.support.shell")
local tela = require("tela")

describe("a BMP", function()
  local folder = shell.sharedFolder(setup, teardown, {})
  local count = 0

  -- 2 x 2 pixels. The palette is red, then blue.
  local function load(bmp)
    local size = bmp.header or 40
    local header = size == 12 and string.pack("<I4I2I2I2I2", size, 2, 2, 1, bmp.bits)
      or string.pack("<I4i4i4I2I2I4c20", size, 2, bmp.height or 2, 1, bmp.bits, bmp.coding or 0, "")
    for _, mask in ipairs(bmp.masks or {}) do
      header = header .. string.pack("<I4", mask)
    end
    header = header .. ("\0"):rep(size - #header)
    for _, color in ipairs(bmp.bits <= 8 and { "\0\0\255", "\255\0\0" } or {}) do
      header = header .. color .. (size == 12 and "" or "\0")
    end
    count = count + 1
    local bytes = string.pack("<c2I8I4", "BM", 0, 14 + #header) .. header .. bmp.data
    local ctx = picture.context(2, 2)
    ctx:drawImage(tela.loadImage(folder:write(count .. ".bmp", bytes)), 0, 0)
    return ctx
  end

  local RED, BLUE, BLACK = "\255\0\0\255", "\0\0\255\255", "\0\0\0\255"

  for bits, row in pairs({ [1] = "\x40\0", [2] = "\x10\0", [4] = "\1\0", [8] = "\0\1" }) do
    it(("of %d bits takes its colours from the palette"):format(bits), function()
      local data = row .. "\0\0\0\0\0\0"
      for _, header in ipairs({ 12, 40, 64, 108, 124 }) do
        local ctx = load({ header = header, bits = bits, data = data })
        assert.equal(RED .. RED .. RED .. BLUE, picture.bytes(ctx))
      end
      local topDown = load({ bits = bits, height = -2, data = data })
      assert.equal(RED .. BLUE .. RED .. RED, picture.bytes(topDown))
    end)
  end

  -- stylua: ignore
  for _, case in ipairs({
    { "5-5-5 with no masks", 16, 0x7C10, { 255, 0, 132, 255 } },
    { "5-6-5", 16, 0x0400, { 0, 130, 0, 255 }, coding = 3, masks = { 0xF800, 0x7E0, 0x1F } },
    { "4-4-4-4", 16, 0x8F00, { 255, 0, 0, 136 }, header = 56, coding = 3, masks = { 0xF00, 0xF0, 0xF, 0xF000 } },
    { "a spare byte", 32, 0x80010203, { 1, 2, 3, 255 } },
    { "odd masks", 32, 0x01020030, { 1, 3, 2, 255 }, coding = 3, masks = { 0xFF000000, 0xFF0, 0xFF0000 } },
    { "10-10-10", 32, 0x200FFC00, { 128, 255, 0, 255 }, coding = 3, masks = { 0x3FF00000, 0xFFC00, 0x3FF } },
    { "an alpha mask", 32, 0x80FF0000, { 255, 0, 0, 128 }, header = 124, masks = { 0, 0, 0, 0xFF000000 } },
    { "four masks", 32, 0x0000FF40, { 0, 0, 255, 64 }, coding = 6, masks = { 0xFF000000, 0xFF0000, 0xFF00, 0xFF } },
  }) do
    it("reads " .. case[1], function()
      case.bits, case.data = case[2], string.pack("<I" .. case[2] // 8, case[3]):rep(4)
      picture.expect(case[4], load(case), 1, 1)
    end)
  end

  it("follows runs, jumps and literals, and cuts a run at the edge", function()
    local eight = load({ bits = 8, coding = 1, data = "\0\2\1\0\9\1\0\0\0\3\0\1\0\0\0\1" })
    assert.equal(RED .. BLUE .. BLACK .. BLUE, picture.bytes(eight))
    local four = load({ bits = 4, coding = 2, data = "\2\x10\0\1" })
    assert.equal(BLACK .. BLACK .. BLUE .. RED, picture.bytes(four))
  end)

  it("is refused with the cause", function()
    for cause, bmp in pairs({
      ["cut short"] = { bits = 8, coding = 1, data = "\2\1\0\0" },
      ["24 bits with compression 4"] = { bits = 24, coding = 4, data = "" },
      ["no pixels"] = { bits = 24, height = 0, data = "" },
    }) do
      assert.error_matches(function()
        load(bmp)
      end, cause)
    end
  end)
end)

-- Real pictures find what random scenes miss.
local shell = require("spec.support.shell")

describe("at every vector width", function()
  local function hashes(width, arguments)
    local result = shell.tela(
      { "--headless", "--hashes", "/dev/stdout", table.unpack(arguments) },
      { env = { TELA_SIMD = width } }
    )
    assert.same({ 0, "" }, { result.status, result.err })
    return result.out
  end

  for game in shell.run("ls -d scripts/*").out:gmatch("[^\n]+") do
    it(game .. " replays with the same frames", function()
      local folder <close> = shell.folder()
      local recorded = hashes("avx512", { game, "--frames", "12", "--record", folder:file("run") })
      assert.equal(12 * 17, #recorded)
      assert.equal(recorded, hashes("avx2", { game, "--replay", folder:file("run") }))
      assert.equal(recorded, hashes("baseline", { game, "--replay", folder:file("run") }))
    end)
  end

  it("an image at a fractional place leaves the pixels beside it alone", function()
    local source = [[
      local image, ctx = tela.createCanvas(9, 2):getContext("2d"), tela.createCanvas(12, 2):getContext("2d")
      for x = 0, 8 do
        image.fillStyle = x % 2 == 0 and "white" or "black"
        image:fillRect(x, 0, 1, 2)
      end
      ctx:drawImage(image.canvas, 0, 0, 1, 2, 2.4, 0, 1, 2)
      print(ctx:getImageData(3, 0, 9, 2):getBytes() == ("\0"):rep(72))
    ]]
    for _, width in ipairs({ "baseline", "avx2", "avx512" }) do
      assert.equal("true\n", shell.play(source, {}, { env = { TELA_SIMD = width } }).out)
    end
  end)
end)

local picture = require("spec.support.picture")
local restricted = require("spec.files.restricted")
local shell = require("spec.support.shell")
local tela = require("tela")

local WIDTH, HEIGHT = 48, 32

describe("image files", function()
  local folder

  local function convert(arguments)
    local result = shell.run("/usr/bin/convert " .. arguments, { cwd = folder.path })
    assert(result.status == 0, result.err)
  end

  local function drawn(name)
    local image = tela.loadImage(folder:file(name))
    local ctx = picture.context(image.width, image.height)
    ctx:drawImage(image, 0, 0)
    return ctx
  end

  local function expectTwin(name, twin, slack)
    local largest = picture.difference(drawn(twin), drawn(name))
    assert(largest <= (slack or 0), name .. " differs by " .. largest)
  end

  local count = 0
  local function refused(bytes, extension, cause)
    count = count + 1
    local path = folder:write(count .. "." .. extension, bytes)
    assert.error_matches(function()
      tela.loadImage(path)
    end, "cannot load the image .*" .. cause)
  end

  setup(function()
    folder = shell.folder()
    -- Flat cells as large as JPEG's blocks, unlike under any turn or flip.
    local function cells(name, colors)
      local ctx = picture.context(WIDTH, HEIGHT)
      for i, color in ipairs(colors) do
        ctx.fillStyle = color
        ctx:fillRect((i - 1) % 3 * 16, (i - 1) // 3 * 16, 16, 16)
      end
      ctx.canvas:saveAs(folder:file(name .. ".png"))
    end
    cells("color", { "red", "lime", "blue", "#fc3", "#333", "white" })
    cells("holes", { "red", "#0000", "blue", "#fc3", "#333" })
    cells("glass", { "#f008", "#0f04", "blue", "#fc3c" })
    cells("bits", { "black", "white", "white", "black", "black", "white" })
    cells("grey", { "black", "#333", "#777", "#aaa", "#eee", "white" })
    cells("greyHoles", { "#111", "#0000", "#777", "white" })
    cells("greyGlass", { "#fff8", "#0004", "#777" })
  end)
  teardown(function()
    folder:remove()
  end)

  -- The source, then the PNG's colour type and depth.
  for _, case in ipairs({
    { "bits", 0, 1 },
    { "grey", 0, 4 },
    { "grey", 0, 8 },
    { "grey", 0, 16 },
    { "greyGlass", 4, 8 },
    { "greyGlass", 4, 16 },
    { "greyHoles", 0, 8, tRNS = true },
    { "holes", 3, 8, tRNS = true },
    { "holes", 2, 16, tRNS = true },
    { "color", 2, 16 },
    { "glass", 6, 8, interlaced = true },
  }) do
    local source, kind, depth = table.unpack(case)
    it(("PNG of type %d at %d bits equals its twin, %s"):format(kind, depth, source), function()
      local name = table.concat(case, "-") .. ".png"
      local options = kind == 3 and "PNG8:"
        or ("-define png:color-type=%d -define png:bit-depth=%d "):format(kind, depth)
      local interlace = case.interlaced and "PNG" or "none"
      convert(("%s.png -strip -interlace %s %s%s"):format(source, interlace, options, name))
      local bytes = folder:read(name)
      assert.same({ depth, kind, 0, 0, case.interlaced and 1 or 0 }, { bytes:byte(25, 29) })
      assert.equal(case.tRNS, bytes:find("tRNS") and true)
      expectTwin(name, source .. ".png")
    end)
  end

  local JPEG = "color.png -quality 100 -sampling-factor 1x1 "
  for _, case in ipairs({
    { "plain.jpg", JPEG, 2 },
    { "progressive.JPEG", JPEG .. "-interlace JPEG ", 2 },
    { "inks.jpg", JPEG .. "-colorspace CMYK ", 3 },
    { "grey.jpg", "grey.png -quality 100 ", 1 },
    { "really-png.jpg", "glass.png PNG:" },
    { "really-bmp.tga", "color.png BMP3:" },
    { "我的 图片.PNG", "glass.png " },
    { "holes.gif", "holes.png " },
    { "interlaced.GIF", "color.png -interlace GIF " },
    { "animated.gif", "color.png grey.png " },
    { "glass.bmp", "glass.png " },
    { "old.bmp", "color.png BMP2:" },
    { "runs.bmp", "color.png -type Palette -compress RLE BMP3:" },
    { "bits.BMP", "bits.png -type Bilevel BMP3:" },
    { "glass.webp", "glass.png -define webp:lossless=true " },
    { "lossy.webp", "grey.png -quality 99 ", 3 },
    { "animated.webp", "color.png grey.png -define webp:lossless=true " },
    { "glass.tga", "glass.png -orient TopLeft " },
    { "runs.TGA", "color.png -flip -orient BottomLeft -compress RLE " },
    { "grey.tga", "grey.png -orient TopLeft -type Grayscale " },
  }) do
    local name, arguments, slack = table.unpack(case)
    it(name .. " loads rightly, and is refused when cut short", function()
      convert(arguments .. shell.quote(name))
      expectTwin(name, arguments:match("%S+"), slack)
      local bytes = folder:read(name)
      local picturesEnd = name == "animated.gif" and 110
        or bytes:find("^RIFF") and string.unpack("<I4", bytes, 5)
        or bytes:find("IDAT") and bytes:find("IDAT") + 20
        or #bytes
      for _, length in ipairs({ 16, picturesEnd * 2 // 3, picturesEnd - 8 }) do
        refused(bytes:sub(1, length), name:match("%w+$"), "cut short")
      end
    end)
  end

  it("puts a GIF's picture in its place on its screen", function()
    convert("color.png -crop 16x16+16+16 part.gif")
    local ctx = drawn("part.gif")
    assert.equal(256, picture.ink(ctx))
    picture.expect({ 0x33, 0x33, 0x33, 255 }, ctx, 16, 16)
  end)

  it("stands a JPEG upright from each EXIF orientation", function()
    -- stylua: ignore
    local turns = {
      "", "-flop", "-rotate 180", "-flip", "-transpose", "-rotate 270", "-transverse", "-rotate 90",
    }
    for orientation, turn in ipairs(turns) do
      convert(JPEG .. turn .. " turned.jpg")
      local order = orientation % 2 == 0 and "<" or ">"
      local exif = "Exif\0\0"
        .. (order == "<" and "II" or "MM")
        .. string.pack(order .. "I2I4 I2 I2I2I4I2xx I4", 42, 8, 1, 0x112, 3, 1, orientation, 0)
      local segment = "\xFF\xE1" .. string.pack(">I2", #exif + 2) .. exif
      local name = "orientation" .. orientation .. ".jpg"
      folder:write(name, "\xFF\xD8" .. segment .. folder:read("turned.jpg"):sub(3))
      assert.equal(WIDTH, drawn(name).canvas.width)
      expectTwin(name, "color.png", 2)
    end
  end)

  it("forgives stray bytes in a JPEG, but still notices that it is cut short", function()
    convert(JPEG .. "tidy.jpg")
    local bytes = folder:read("tidy.jpg"):gsub("\xFF\xDB", "\0\0%0", 1)
    folder:write("stray.jpg", bytes .. "trailer")
    expectTwin("stray.jpg", "tidy.jpg")
    refused(bytes:sub(1, -12), "jpg", "cut short")
  end)

  it("loads a TIFF in either byte order, and checks its size first", function()
    for endian, order in pairs({ lsb = "<", msb = ">" }) do
      local name = endian .. ".tif"
      convert(("color.png -define tiff:endian=%s %s"):format(endian, name))
      expectTwin(name, "color.png")
      local bytes = folder:read(name)
      refused(bytes:sub(1, #bytes // 2), "tif", "cut short")
      local first, last = bytes:find(string.pack(order .. "I2I2I4I2", 256, 3, 1, WIDTH), 1, true)
      local wide = string.pack(order .. "I2I2I4I4", 256, 4, 1, 1 << 30)
      refused(bytes:sub(1, first - 1) .. wide .. bytes:sub(last + 3), "tif", "too large")
    end
  end)

  for i, arguments in ipairs({
    "glass.png ",
    "glass.png -depth 16 -compress LZW ",
    "glass.png -define tiff:alpha=associated ",
    "glass.png -interlace Plane ",
    "glass.png -define tiff:tile-geometry=16x16 TIFF64:",
    "greyGlass.png -depth 8 -type GrayscaleAlpha ",
  }) do
    it("keeps the colours of a translucent TIFF: " .. arguments, function()
      convert(arguments .. i .. "glass.tif")
      expectTwin(i .. "glass.tif", arguments:match("%S+"), 1)
    end)
  end

  it("refuses a TIFF whose pixels are damaged, with nothing on stderr", function()
    convert("color.png -compress Zip packed.tif")
    local bytes = folder:read("packed.tif")
    folder:write("packed.tif", bytes:sub(1, 8) .. "????" .. bytes:sub(13))
    local script = folder:write("tiff.lua", 'print(pcall(require("tela").loadImage, "packed.tif"))')
    local result = shell.tela({ "--headless", script })
    assert.matches("^false.*EncodingError.*Decoding error", result.out)
    assert.equal("", result.err)
  end)

  it("keeps the alpha of each colour in a TGA's palette", function()
    local header = string.pack("<BBBI2I2BI4I2I2BB", 0, 1, 1, 0, 3, 32, 0, 3, 1, 8, 0x28)
    for alphas, palette in pairs({
      [{ 0, 64, 200 }] = "\0\0\255\0\0\0\255\64\0\0\255\200",
      [{ 255, 255, 255 }] = ("\0\0\255\0"):rep(3),
    }) do
      folder:write(alphas[1] .. "palette.tga", header .. palette .. "\0\1\2")
      local bytes = picture.bytes(drawn(alphas[1] .. "palette.tga"))
      assert.same(alphas, { bytes:byte(4), bytes:byte(8), bytes:byte(12) })
    end
  end)

  it("reads a TGA's 16-bit alpha, and rows that run right to left", function()
    local header = string.pack("<BBBI2I2BI4I2I2BB", 0, 0, 2, 0, 0, 0, 0, 2, 1, 16, 0x31)
    folder:write("mirrored.tga", header .. string.pack("<I2I2", 0xFC00, 0x001F))
    assert.equal("\0\0\0\0\255\0\0\255", picture.bytes(drawn("mirrored.tga")))
  end)

  it("stands a TIFF upright", function()
    convert("color.png -rotate 270 -orient RightTop turned.tif")
    expectTwin("turned.tif", "color.png")
  end)

  it("puts the first frame of a WebP in its place", function()
    convert("-size 4x2 xc:red -define webp:lossless=true frame.webp")
    local function chunk(name, contents)
      return name .. string.pack("<s4", contents)
    end
    local screen = chunk("VP8X", string.pack("<I4I3I3", 0x12, 9, 9)) .. chunk("ANIM", ("\0"):rep(6))
    local place = string.pack("<I3I3I3I3I4", 1, 3, 3, 1, 100)
    local frame = chunk("ANMF", place .. folder:read("frame.webp"):sub(13))
    folder:write("placed.webp", chunk("RIFF", "WEBP" .. screen .. frame))
    assert.equal(8, picture.ink(drawn("placed.webp")))
    picture.expect({ 255, 0, 0, 255 }, drawn("placed.webp"), 2, 6)
  end)

  it("refuses a JPEG whose scan is damaged, even after a harmless mistake", function()
    convert(JPEG .. "scan.jpg")
    local bytes = folder:read("scan.jpg"):gsub("\xFF\xDB", "\0\0%0", 1)
    refused(bytes:sub(1, -20) .. "\xFF\xD9", "jpg", "premature end")
  end)

  it("loads a QOI, and checks its size first", function()
    local function qoi(side)
      return string.pack(">c4I4I4BB", "qoif", side, side, 4, 0) .. "\xFE\1\2\3\xC2\0\0\0\0\0\0\0\1"
    end
    folder:write("a.qoi", qoi(2))
    picture.expect({ 1, 2, 3, 255 }, drawn("a.qoi"), 1, 1)
    refused(qoi(2):sub(1, -2), "qoi", "cut short")
    refused(qoi(1 << 20), "qoi", "too large")
  end)

  it("says what is wrong with other files", function()
    refused("", "png", "empty")
    refused("\0\0\0\28ftypavif", "png", "does not read AVIF; convert it to PNG")
    refused("<!doctype html>", "png", "not a PNG, JPEG")
    local bytes = folder:read("color.png")
    refused(bytes:sub(1, -14) .. "??" .. bytes:sub(-11), "png", "CRC error")
  end)

  it("checks a size before it decodes", function()
    local large = "20000 x 20000 is too large"
    local ihdr = "IHDR" .. string.pack(">I4I4", 20000, 20000) .. "\8\6\0\0\0"
    local crc = 0xFFFFFFFF
    for i = 0, #ihdr * 8 - 1 do
      crc = crc >> 1 ~ ((crc ~ ihdr:byte(i // 8 + 1) >> i % 8) & 1) * 0xEDB88320
    end
    local png = folder:read("color.png")
    refused(
      png:sub(1, 12) .. ihdr .. string.pack(">I4", ~crc & 0xFFFFFFFF) .. png:sub(34),
      "png",
      large
    )

    for extension, format in pairs({ jpg = ">I2I2", gif = "<I2I2", bmp = "<I4I4", tga = "<I2I2" }) do
      convert("color.png sized." .. extension)
      local bytes = folder:read("sized." .. extension)
      local size = extension == "jpg" and format:pack(HEIGHT, WIDTH) or format:pack(WIDTH, HEIGHT)
      local first, last = bytes:find(size, 1, true)
      refused(
        bytes:sub(1, first - 1) .. format:pack(20000, 20000) .. bytes:sub(last + 1),
        extension,
        large
      )
    end
    local side = string.pack("<I3", 19999)
    refused(
      string.pack("<c4I4c8I4I4", "RIFF", 22, "WEBPVP8X", 10, 2) .. side .. side,
      "webp",
      large
    )
  end)

  it("saves a PNG that another reader sees the same", function()
    for _, name in ipairs({ "color.png", "holes.png" }) do
      convert(name .. " -depth 8 RGBA:raw")
      assert.is_true(picture.bytes(drawn(name)) == folder:read("raw"))
    end
    picture.expect({ 255, 0xCC, 0x33, 255 }, drawn("color.png"), 0, 16)
  end)

  it("leaves an earlier file whole when the disk is full or the folder is read-only", function()
    local scratch <close> = shell.folder({
      ["out/a.png"] = "earlier",
      ["main.lua"] = [[
        local ctx = require("tela").createCanvas(64, 64):getContext("2d")
        for i = 0, 4095 do
          ctx.fillStyle = ("#%06x"):format(math.random(0xFFFFFF))
          ctx:fillRect(i % 64, i // 64, 1, 1)
        end
        ctx.canvas:saveAs("out/a.png")
      ]],
    })
    local command = { shell.build .. "/tela", "--headless", "main.lua" }
    local options = { cwd = scratch.path }
    local full = shell.run(restricted.fullDisk(command), options)
    shell.run("chmod 555 out", options)
    local locked = shell.run(restricted.ordinaryUser(command), options)
    shell.run("chmod 755 out", options)
    assert.matches("cannot write 'out/a.png': File too large", full.err)
    assert.matches("cannot write 'out/a.png': Permission denied", locked.err)
    assert.equal("earlier", scratch:read("out/a.png"))
    assert.equal("a.png\n", shell.run("ls -A out", options).out)
  end)
end)

local listen = require("spec.audio.listen")
local shell = require("spec.support.shell")
local tela = require("tela")

local CRC_TABLE = {}
for byte = 0, 255 do
  local crc = byte << 24
  for _ = 1, 8 do
    crc = (crc << 1 ~ (crc >> 31) * 0x04C11DB7) & 0xFFFFFFFF
  end
  CRC_TABLE[byte] = crc
end

local PAGE = "<c5Bi8I4I4I4s1"

local function split(bytes)
  local pages, at = {}, 1
  while at <= #bytes do
    local _, flags, granule, serial, number, _, sizes, body = PAGE:unpack(bytes, at)
    at = body
    for i = 1, #sizes do
      at = at + sizes:byte(i)
    end
    pages[#pages + 1] = {
      flags = flags,
      granule = granule,
      serial = serial,
      number = number,
      sizes = sizes,
      body = bytes:sub(body, at - 1),
    }
  end
  return pages
end

local function join(pages)
  local parts = {}
  for i, page in ipairs(pages) do
    local function pack(crc)
      return PAGE:pack("OggS", page.flags, page.granule, page.serial, page.number, crc, page.sizes)
        .. page.body
    end
    local bytes, crc = pack(0), 0
    for at = 1, #bytes do
      crc = (crc << 8 & 0xFFFFFFFF) ~ CRC_TABLE[crc >> 24 ~ bytes:byte(at)]
    end
    parts[i] = pack(crc)
  end
  return table.concat(parts)
end

local function other_stream(flags, number, body)
  return {
    flags = flags,
    granule = 0,
    serial = 7,
    number = number,
    sizes = string.char(#body),
    body = body,
  }
end

local function renumber(pages, first, by)
  for i = first, #pages do
    pages[i].number = pages[i].number + by
  end
end

-- Each rearranges a file whose third page is its first of samples, and gives how many times it plays.
local LAYOUTS = {
  ["as its encoder wrote it"] = function() end,
  ["with a header that shares a page with samples"] = function(pages)
    local header = table.remove(pages, 2)
    pages[2].sizes, pages[2].body = header.sizes .. pages[2].sizes, header.body .. pages[2].body
    renumber(pages, 2, -1)
  end,
  ["with a skeleton"] = function(pages)
    table.insert(pages, 1, other_stream(2, 0, ("c64"):pack("fishead\0\3")))
    table.insert(pages, 3, other_stream(0, 1, ("c64"):pack("fisbone")))
    table.insert(pages, 5, other_stream(4, 2, ""))
  end,
  ["recorded from the middle of a broadcast"] = function(pages)
    renumber(pages, 3, 500)
    pages[#pages].flags = 0
  end,
  ["chained to a copy with the same serial number"] = function(pages)
    table.move(pages, 1, #pages, #pages + 1)
    return 2
  end,
}

describe("an Ogg file", function()
  local folder = shell.sharedFolder(setup, teardown)
  setup(function()
    listen.sox(folder, "-r 48000 -n -b 16 a.wav synth 1.2 sine 440 vol 0.5")
    listen.sox(folder, "a.wav a.vorbis.ogg")
    local line =
      "opusenc --quiet --bitrate 40 --max-delay 300 a.wav a.opus.ogg; flac -s --ogg a.wav -o a.flac.ogg"
    assert.equal(0, shell.run(line, { cwd = folder.path }).status)
  end)

  local function check(path, seconds)
    assert.near(seconds, tela.loadSound(path).duration, 1e-6)
    assert.near(seconds, tela.loadMusic(path).duration, 1e-6)
    local source = [[tela.loadSound(%q):play({ pan = -1, playbackRate = 8 })
      tela.loadMusic(%q):play({ pan = 1, playbackRate = 8, loop = true })]]
    local lap = math.floor(seconds / 8 * listen.RATE + 0.5)
    local left, right = listen.wav(folder, source:format(path, path), lap // listen.FRAME + 3)
    for first = 100, lap - 500, 441 do
      assert.near(0.5, listen.level(left, 8 * 440, first, 441), 0.05)
      assert.near(left[first], right[first], 1e-4)
    end
    assert.near(0.5, listen.level(right, 8 * 440, lap + 100, 441), 0.05)
  end

  for _, coding in ipairs({ "vorbis", "opus" }) do
    for layout, rearrange in pairs(LAYOUTS) do
      it(("of %s plays whole %s"):format(coding, layout), function()
        local pages = split(folder:read("a." .. coding .. ".ogg"))
        local times = rearrange(pages) or 1
        check(folder:write(coding .. layout, join(pages)), 1.2 * times)
      end)
    end
  end

  it("of FLAC plays whole", function()
    check(folder:file("a.flac.ogg"), 1.2)
  end)

  it("is refused with the cause", function()
    local vorbis, opus = folder:read("a.vorbis.ogg"), folder:read("a.opus.ogg")
    for cause, bytes in pairs({
      ["not all Vorbis or all Opus"] = vorbis .. opus,
      ["more than 1000 parts"] = join({ split(vorbis)[1], other_stream(0, 1, "") }):rep(1001),
      ["damaged"] = vorbis .. ("OggS"):rep(5000) .. vorbis,
      ["cut short"] = opus:sub(1, -9),
      ["Ogg without Vorbis, Opus or FLAC sound"] = join({ other_stream(6, 0, "\128theora video") }),
    }) do
      assert.error_matches(function()
        tela.loadMusic(folder:write(cause:sub(1, 3), bytes))
      end, "': .*" .. cause)
    end
  end)
end)

local listen = require("spec.audio.listen")
local shell = require("spec.support.shell")
local tela = require("tela")

describe("a sound file", function()
  local folder = shell.sharedFolder(setup, teardown)

  -- Both loaders must give half a second of 440 Hz. An MP3's encoder may add `padding`.
  local function check(name, padding)
    local source = [[tela.loadSound(%q):play({ pan = -1 }) tela.loadMusic(%q):play({ pan = 1 })]]
    local left, right = listen.wav(folder, source:format(name, name), 18)
    assert.near(0.5, listen.level(left, 440, 4411, 4410), 0.03)
    assert.near(0.5, listen.level(right, 440, 4411, 4410), 0.03)
    local duration = tela.loadSound(folder:file(name)).duration
    assert.near(0.5, duration, padding or 1e-4)
    assert.equal(duration, tela.loadMusic(folder:file(name)).duration)
  end

  local function make(options, name, seconds)
    listen.sox(
      folder,
      ("-n %s '%s' synth %s sine 440 vol 0.5"):format(options, name, seconds or 0.5)
    )
    return folder:read(name)
  end

  for _, kind in ipairs({
    { "-b 8 -r 8000", "8.wav" },
    { "-b 16 -r 11025", "16.wav" },
    { "-b 24 -r 96000 -c 2", "24.wav" },
    { "-b 32 -r 12346", "32.wav" },
    { "-e float -b 32 -c 2", "float.wav" },
    { "-e float -b 32 -r 384000", "fast.wav" },
    { "-e ima-adpcm -r 44100", "adpcm.wav" },
    { "-e float -b 64", "double.wav" },
    { "-b 16 -B", "big-endian.wav" },
    { "-b 16", "a.aiff" },
    { "-b 24", "24.aiff" },
    { "-b 24 -c 2", "a.flac" },
    { "-r 44100 -b 16", "streamed.flac" },
    { "-c 2", "a.ogg" },
    { "-r 22050 -C -4.2", "resampled.mp3", 0.12 },
    { "-r 44100 -C 128", "constant.mp3", 0.07 },
    { "-r 44100 -c 2 -C -4.2", "variable.mp3", 0.07 },
    { "-b 16 -t wav", "音 效.MP3" },
  }) do
    it("loads as " .. kind[2], function()
      make(kind[1], kind[2])
      check(kind[2], kind[3])
    end)
  end

  it("loads as an MP3 with tags at both ends", function()
    local picture = "APIC"
      .. string.pack(">I4I2", 16374, 0)
      .. ("\0image/png\0\3\0"):rep(1259)
      .. "1234567"
    local before, after = "ID3\3\0\0\0\1\0\0" .. picture, "TAG" .. (" "):rep(125)
    for _, quality in ipairs({ "128", "-4.2" }) do
      local name = "tagged" .. quality .. ".mp3"
      folder:write(name, before .. make("-r 44100 -C " .. quality, "plain.mp3") .. after)
      check(name, 0.07)
    end
  end)

  it("loads after any tags and padding, as an MP3 or a FLAC", function()
    local tag = "ID3\4\0\0\0\0\0\9" .. ("\0"):rep(9)
    local footed = "ID3\4\0\16\0\0\0\0" .. "3DI\4\0\16\0\0\0\0"
    for name, options in pairs({ ["t.mp3"] = "-C -4.2", ["t.flac"] = "-b 16" }) do
      local bytes = make("-r 44100 " .. options, name)
      for i, start in ipairs({ tag, tag .. footed, tag .. "\0\0\0", "\0\0\0" }) do
        folder:write(i .. name, start .. bytes)
        check(i .. name)
      end
    end
  end)

  it("is refused as a chain of Ogg files at two rates", function()
    local link = "sox -n -r %d -t ogg - synth 0.25 sine 440"
    local line = ("(%s; %s) > rates.ogg"):format(link:format(44100), link:format(22050))
    shell.run(line, { cwd = folder.path })
    assert.error_matches(function()
      tela.loadSound(folder:file("rates.ogg"))
    end, "EncodingError.*its parts differ in sample rate")
  end)

  local MP3 = "tone -r 44100 -C -4.2 b.mp3; "
  for name, line in pairs({
    ["an 8-bit FLAC"] = "tone -r 44100 -b 8 -t flac a",
    ["a FLAC of 3 channels"] = "tone -r 44100 -b 16 -c 3 -t flac a",
    ["an Ogg at 192,000 Hz"] = "tone -r 192000 -c 2 -t ogg a",
    ["a chain of mono and stereo"] = "tone 1.ogg; tone -c 2 2.ogg; cat 1.ogg 2.ogg > a",
    ["an MP3 with an empty comment"] = MP3
      .. [[printf 'ID3\3\0\0\0\0\0\17COMM\0\0\0\5\0\0\0eng\0' | cat - b.mp3 > a]],
    ["an MP3 with junk at its end"] = MP3 .. "seq 999 | cat b.mp3 - > a",
    ["two MP3s in one"] = MP3 .. "cat b.mp3 b.mp3 > a",
  }) do
    it("loops as music, as " .. name, function()
      local tone = 'tone() { sox -n "$@" synth 0.25 sine 200 vol 0.5; }; '
      assert.equal(0, shell.run(tone .. line, { cwd = folder.path }).status)
      local left = listen.wav(folder, 'tela.loadMusic("a"):play({ loop = true })', 36)
      assert.near(0.5, listen.level(left, 200, 1, 4410), 0.02)
      assert.near(0.5, select(2, listen.range(left, 1, #left)), 0.1)
    end)
  end

  -- In the order of each format's standard: Left, Right, or Centre and bass.
  for name, sides in pairs({
    ["3.ogg"] = "LCR",
    ["4.ogg"] = "LRLR",
    ["6.ogg"] = "LCRLRC",
    ["7.ogg"] = "LCRLRCC",
    ["3.flac"] = "LRC",
    ["5.flac"] = "LRCLR",
    ["7.flac"] = "LRCCCLR",
    ["6.wav"] = "LRCCLR",
    ["8.wav"] = "LRCCLRLR",
    ["masked.wav"] = "LRCC",
  }) do
    it("has each channel of " .. name .. " on its own side", function()
      local tones = sides:gsub("().", function(i)
        return " sine " .. 50 * (#sides + 1 - i) -- the bass, which Vorbis has last, keeps only low notes
      end)
      listen.sox(
        folder,
        ("-r 44100 -c %d -n -b 16 %s synth 0.2 %s vol 0.5"):format(#sides, name, tones)
      )
      if name == "masked.wav" then -- front left, right and centre, and rear centre
        local bytes = folder:read(name)
        folder:write(name, bytes:sub(1, 40) .. string.pack("<I4", 0x107) .. bytes:sub(45))
      end
      local left, right = listen.wav(folder, ("tela.loadSound(%q):play()"):format(name), 9)
      local found = sides:gsub("().", function(i)
        local hertz = 50 * (#sides + 1 - i)
        local l, r = listen.level(left, hertz, 1, 4410), listen.level(right, hertz, 1, 4410)
        return l > 0.04 and (r < 0.01 and "L" or math.abs(l - r) < 0.01 and "C")
          or r > 0.04 and l < 0.01 and "R"
          or "?"
      end)
      assert.equal(sides, found)
    end)
  end

  it("loads whole as an MP3 of varying bitrate that does not state its length", function()
    listen.sox(folder, "-r 44100 -n -C -0.2 stated.mp3 synth 0.2 noise vol 0.5 pad 0 2.8")
    local bytes = folder:read("stated.mp3")
    local second_frame = bytes:find("\xff\xfb", bytes:find("Xing", 1, true), true)
    local path = folder:write("unstated.mp3", bytes:sub(second_frame))
    assert.near(3, tela.loadSound(path).duration, 0.07)
    assert.near(3, tela.loadMusic(path).duration, 0.07)
  end)

  it("streams the same samples as it decodes, after any seek", function()
    listen.sox(folder, "-r 44100 -n -c 2 seek.ogg synth 12 pinknoise vol 0.5")
    local times = {} -- just past the end of each Ogg page, where a decoder lacks what came before
    for granule in folder:read("seek.ogg"):gmatch("OggS..(........)") do
      table.insert(times, 1, (string.unpack("<i8", granule) + 9) / 44100 % 11.9)
    end
    for _, name in ipairs({ "seek.ogg", "seek.mp3", "seek.flac", "seek.wav" }) do
      if name ~= "seek.ogg" then
        listen.sox(folder, "seek.ogg " .. name)
      end
      local source = [[local voice = tela.loadSound(%q):play()
        local music = tela.loadMusic(%q)
        for i, time in ipairs({ %s }) do
          at(i, function() voice.currentTime, music.currentTime = time, time end)
        end]]
      source = source:format(name, name, table.concat(times, ","))
      local decoded = listen.wav(folder, source, #times + 1)
      local streamed = listen.wav(folder, source .. " voice:stop() music:play()", #times + 1)
      local worst = 0
      for i = 1, #decoded do
        worst = math.max(worst, math.abs(decoded[i] - streamed[i]))
      end
      assert.near(0, worst, 1e-3, name)
      assert.is_true(select(2, listen.range(streamed, 1, #streamed)) > 0.05)
    end
  end)

  it("loads whole as a chain of two Ogg files", function()
    -- Without -R, each gets a serial number of its own.
    local link = "sox -n -t ogg - synth 0.25 sine 440 vol 0.5"
    shell.run(("(%s; %s) > chain.ogg"):format(link, link), { cwd = folder.path })
    check("chain.ogg")
  end)

  it("loads as a WAV that was written to a pipe", function()
    listen.sox(folder, "-n -b 16 -t wav - synth 0.5 sine 440 vol 0.5 | cat > piped.wav")
    check("piped.wav")
  end)

  it("cannot poison the mix with a NaN", function()
    local bytes = make("-e float -b 32 -r 44100", "nan.wav")
    local at = bytes:find("data", 1, true) + 8
    folder:write(
      "nan.wav",
      bytes:sub(1, at - 1) .. string.pack("<ff", 0 / 0, 0.25) .. bytes:sub(at + 8)
    )
    local left = listen.wav(folder, 'tela.loadSound("nan.wav"):play()', 1)
    assert.same({ 0, 0.25 }, { left[1], left[2] })
  end)

  local function refused(name, bytes, cause)
    local path = folder:write(name, bytes)
    for _, load in ipairs({ tela.loadSound, tela.loadMusic }) do
      assert.error_matches(function()
        load(path)
      end, "EncodingError: cannot load the %a+ '.*" .. name .. "': .*" .. cause)
    end
  end

  for _, name in ipairs({ "cut.wav", "cut.ogg", "cut.flac", "cut.aiff" }) do
    it("is refused as " .. name, function()
      local bytes = make("-b 16", name, 5)
      refused(name, bytes:sub(1, #bytes * 9 // 10), "cut short")
    end)
  end

  it("is refused as an MP3 that is shorter than it states", function()
    local bytes = make("-C -4.2", "cut.mp3", 5)
    refused("cut.mp3", bytes:sub(1, #bytes * 9 // 10), "cut short")
  end)

  it("is refused with the cause", function()
    refused("empty.wav", "", "empty")
    refused(
      "page.ogg",
      ("<html>not found</html>"):rep(9),
      "not a WAV, Ogg, MP3, FLAC, AIFF or tracker file"
    )
    refused("head.wav", make("-b 16", "whole.wav"):sub(1, 30), "damaged")
    refused("nine.wav", make("-b 16 -c 9", "nine.wav"), "more than 8 channels")
    refused("slow.aiff", make("-b 16 -r 900", "slow.aiff"), "sample rate, 900")
    refused("slow.wav", make("-b 16 -r 900", "slow.wav"), "sample rate, 900")
  end)

  it("is refused by the name of a format that tela does not play", function()
    for name, start in pairs({
      AAC = "ID3\4\0\0\0\0\0\0\xFF\xF1\x50\x80",
      M4A = "\0\0\0\28ftypM4A ",
      WebM = "\x1A\x45\xDF\xA3",
      MIDI = "MThd\0\0\0\6",
    }) do
      refused(
        name:lower(),
        start .. ("\1"):rep(99),
        "it is " .. name .. ".*convert it to Ogg Vorbis"
      )
    end
  end)

  it("has no noise at its end as a GSM WAV, and seeks in it", function()
    make("-r 8000 -e gsm-full-rate", "gsm.wav", 1) -- an odd number of bytes
    assert.equal(1, tela.loadSound(folder:file("gsm.wav")).duration)
    local left =
      listen.wav(folder, 'local m = tela.loadMusic("gsm.wav") m.currentTime = 0.8 m:play()', 18)
    assert.near(0.5, listen.level(left, 440, 2206, 4410), 0.05)
    assert.near(0.5, select(2, listen.range(left, 1, #left)), 0.1)
  end)

  it("loads as a FLAC that does not state its length", function()
    local bytes = make("-r 44100 -b 16", "stated.flac")
    folder:write("unstated.flac", bytes:sub(1, 22) .. "\0\0\0\0" .. bytes:sub(27))
    check("unstated.flac")
  end)

  it("writes nothing to stderr as a damaged MP3, bare or in a WAV", function()
    local bytes = make("-r 44100 -C 128", "whole.mp3", 2)
    bytes = bytes:sub(1, 5000) .. ("\xFFjunk"):rep(300) .. bytes:sub(6501)
    folder:write("bad.mp3", bytes)
    local format = string.pack("<I2I2I4I4I2I2s2", 0x55, 1, 44100, 16000, 1, 0, ("\0"):rep(12))
    folder:write(
      "bad.wav",
      string.pack("<c4s4", "RIFF", string.pack("<c8s4c4s4", "WAVEfmt ", format, "data", bytes))
    )
    for _, name in ipairs({ "bad.mp3", "bad.wav" }) do
      local left =
        listen.wav(folder, ("tela.loadMusic(%q):play({ playbackRate = 4 })"):format(name), 20)
      assert.near(0.5, listen.level(left, 4 * 440, 10000, 4410), 0.05)
    end
  end)

  it("loads as an MP3 of any rate and length", function()
    for rate, seconds in pairs({ [8000] = 20, [22050] = 1.37, [48000] = 1.37 }) do
      make("-C -4.2 -r " .. rate, rate .. ".mp3", seconds)
      assert.near(seconds, tela.loadSound(folder:file(rate .. ".mp3")).duration, 1e-4)
    end
  end)

  for _, rate in ipairs({ 22050, 48000 }) do
    it("keeps its last samples as an MP3 at " .. rate .. " Hz", function()
      make("-C -4.2 -r " .. rate, "end.mp3")
      local left = listen.wav(folder, 'tela.loadSound("end.mp3"):play({ loop = true })', 36)
      assert.near(0.5, listen.level(left, 440, 22050 - 401, 401), 0.03)
    end)
  end

  it("is refused as a FLAC that misstates its channels", function()
    local bytes = make("-r 44100 -b 16", "mono.flac")
    refused(
      "odd.flac",
      bytes:sub(1, 20) .. string.char(bytes:byte(21) | 2) .. bytes:sub(22),
      "damaged"
    )
  end)

  it("is refused as a FLAC that states over 2^28 samples", function()
    local bytes = make("-r 44100 -b 16", "short.flac")
    local long = bytes:sub(1, 22) .. string.pack(">I4", 1 << 28 | 1) .. bytes:sub(27)
    refused("long.flac", long, "longer than 6086 seconds")
  end)

  it("is mixed down from six channels", function()
    make("-b 16 -c 6", "six.wav")
    local left = listen.wav(folder, 'tela.loadSound("six.wav"):play()', 12)
    assert.near(0.5, listen.level(left, 440, 1, 4410), 0.03)
  end)

  local function make_with_hole(name)
    listen.sox(folder, ("-r 22050 -n -b 16 %s synth 9 whitenoise vol 0.5"):format(name))
    local bytes = folder:read(name)
    local middle = #bytes * 2 // 3
    return folder:write(name, bytes:sub(1, middle) .. ("\0"):rep(99) .. bytes:sub(middle + 100))
  end

  for _, name in ipairs({ "hole.ogg", "hole.flac" }) do
    it("is refused as a sound if the middle of " .. name .. " is damaged", function()
      assert.error_matches(function()
        tela.loadSound(make_with_hole(name))
      end, "damaged")
    end)
  end

  it("loads as a FLAC with an MP3's tag at its end", function()
    folder:write("tagged.flac", make("-b 16", "plain.flac") .. "TAG" .. (" "):rep(125))
    check("tagged.flac")
  end)

  for _, name in ipairs({ "hole.ogg", "hole.flac" }) do
    it("streams on past damage in " .. name, function()
      local source = "local m = tela.loadMusic(%q) m.currentTime = 4 m:play({ playbackRate = 8 })"
      local left = listen.wav(folder, source:format(make_with_hole(name)), 24)
      assert.is_true(select(2, listen.range(left, 23 * listen.FRAME, #left)) > 0.05)
    end)
  end

  it("loads or is refused, whatever bytes are changed", function()
    local names = { "f.wav", "f.ogg", "f.flac", "f.mp3" }
    for _, name in ipairs(names) do
      make("-r 22050", name, 0.3)
    end
    shell.run("opusenc --quiet f.flac f.opus", { cwd = folder.path })
    names[#names + 1] = "f.opus"
    local source = [[
      local loaded = 0
      for _, name in ipairs(arg) do
        local bytes = tela.readFile(name)
        for i = 1, 40 do
          local at = math.random(i % 2 == 0 and 64 or #bytes)
          local file = io.open(i .. name, "wb")
          file:write(bytes:sub(1, at - 1), string.char(math.random(0, 255)), bytes:sub(at + 1))
          file:close()
          local ok, result = pcall(i % 4 < 2 and tela.loadSound or tela.loadMusic, i .. name)
          if ok then result:play({ loop = true }) loaded = loaded + 1
          else assert(result:find("EncodingError"), result) end
        end
      end
      print(loaded)]]
    local arguments =
      { "--headless", "--seed=1", "--frames=25", "--wav=f", "--", table.unpack(names) }
    local result = listen.run(folder, source, arguments, { LSAN_OPTIONS = shell.WHOLE_LEAK_STACKS })
    assert.equal(0, result.status, result.err)
    assert.is_true(tonumber(result.out) > 40 and tonumber(result.out) < 200)
  end)

  it("is written by saveAs, clipped to 16 bits", function()
    local path = folder:file("saved.wav")
    tela.createSound({ 0.5, -1, 2, -2 }, { sampleRate = 8000, channels = 2 }):saveAs(path)
    local bytes = shell.read(path)
    assert.same({ 2, 8000, 29 }, { string.unpack("<I2I4", bytes, 23) })
    assert.equal(string.pack("<i2i2i2i2", 16384, -32768, 32767, -32768), bytes:sub(45))
    assert.error_matches(function()
      tela.loadSound(path):saveAs(folder:file("a.ogg"))
    end, "must end in .wav")
  end)
end)

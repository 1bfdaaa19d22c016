local shell = require("spec.support.shell")
local support = require("spec.replay.support")
local START, headless, play = support.START, support.headless, support.play

-- The delay and the box of each picture.
local function picturesOf(gif)
  local pictures, at, delay = {}, 14, nil
  while gif:sub(at, at) ~= ";" do
    if gif:sub(at, at) == "!" then
      delay = gif:byte(at + 1) == 0xF9 and string.unpack("<I2", gif, at + 4) or delay
      at = at + 2
    else
      local x, y, width, height, flags = string.unpack("<I2I2I2I2B", gif, at + 1)
      pictures[#pictures + 1] = { delay, x, y, width, height }
      at = at + 11 + 3 * (2 << (flags & 7))
    end
    repeat
      local size = gif:byte(at)
      at = at + 1 + size
    until size == 0
  end
  return pictures
end

describe("--gif", function()
  local function record(source, frames)
    local folder = shell.folder({ ["main.lua"] = source })
    finally(function()
      folder:remove()
    end)
    play(folder, ". --gif a.gif --screenshot a.png --frames " .. frames)
    return picturesOf(folder:read("a.gif")), folder
  end

  it("lasts as long as the game did, with no delay that viewers would stretch", function()
    for _, fps in ipairs({ 7, 30, 50, 60, 144 }) do
      local source = START:gsub("width", "fps = " .. fps .. ", width")
        .. "everyFrame(function(n) ctx:fillRect(n % 64, n // 64, 1, 1) end)"
      local total = 0
      for _, picture in ipairs((record(source, 2 * fps))) do
        assert.is_true(picture[1] >= 2)
        total = total + picture[1]
      end
      assert.equal(200, total)
    end
  end)

  it("holds only what changed, up to the last frame", function()
    local pictures = record(START .. [[everyFrame(function(n)
      if n == 31 then ctx:fillRect(5, 6, 7, 8) elseif n == 60 then ctx:fillRect(1, 2, 3, 4) end
    end)]], 60)
    assert.same({ { 50, 0, 0, 64, 48 }, { 48, 5, 6, 7, 8 }, { 2, 1, 2, 3, 4 } }, pictures)
  end)

  it("fits a canvas that changes size into the first one's", function()
    local pictures = record(START .. [[tela.setTimeout(function()
      canvas.width, canvas.height = 200, 200 ctx:fillRect(0, 0, 200, 200)
    end, 510)]], 60)
    assert.same({ { 50, 0, 0, 64, 48 }, { 50, 0, 0, 64, 48 } }, pictures)
  end)

  local function meanError(colorAt)
    local _, folder = record(START .. ([[for x = 0, 63 do for y = 0, 47 do
      ctx.fillStyle = ("rgb(%%d %%d %%d)"):format(%s) ctx:fillRect(x, y, 1, 1)
    end end]]):format(colorAt), 1)
    local tela, data, sum = require("tela"), {}, 0
    for i, name in ipairs({ "a.gif", "a.png" }) do
      local ctx = tela.createCanvas(64, 48):getContext("2d")
      ctx:drawImage(tela.loadImage(folder:file(name)), 0, 0)
      data[i] = ctx:getImageData(0, 0, 64, 48).data
    end
    for i = 0, #data[1] - 1 do
      sum = sum + math.abs(data[1][i] - data[2][i])
    end
    return sum / (64 * 48 * 3)
  end

  it("keeps up to 255 colours exactly, and comes close with more", function()
    assert.equal(0, meanError("(x + y * 64) % 255, 7, 9"))
    assert.is_true(meanError("x * 4, y * 5, 128") < 3)
  end)
end)

describe("a game that calls os.exit", function()
  it("still leaves its files", function()
    local folder <close> = shell.folder({
      ["main.lua"] = START .. "everyFrame(function(n) if n == 7 then os.exit(3) end end)",
      run = "earlier",
    })
    assert.equal(3, headless(folder, ". --hashes hashes --gif gif --record run --wav wav").status)
    assert.equal("gif\nhashes\nmain.lua\nrun\nwav\n", support.sh(folder, "ls").out)
    assert.near(7 / 60, tonumber(support.sh(folder, "soxi -D wav").out), 1e-4)
    assert.equal(6 * 17, #folder:read("hashes"))
    assert.same({ { 10, 0, 0, 64, 48 } }, picturesOf(folder:read("gif")))
    assert.equal(3, headless(folder, ". --replay run").status)
  end)
end)

describe("a file that cannot be written", function()
  local NOISE = START
    .. [[print("ran") everyFrame(function()
      ctx.fillStyle = ("#%06x"):format(math.random(0xffffff))
      ctx:fillRect(math.random() * 64, math.random() * 48, 5, 5)
    end)]]

  for _, option in ipairs({ "--hashes", "--gif", "--record", "--screenshot" }) do
    it("is refused by " .. option .. " before the game runs", function()
      local folder <close> = shell.folder({ ["main.lua"] = NOISE })
      for _, path in ipairs({ "missing/file", "main.lua/file", "." }) do
        local result = headless(folder, (". --frames 1 %s %s"):format(option, path))
        assert.same({ 2, "" }, { result.status, result.out })
        assert.matches("cannot write '" .. path .. "'", result.err, 1, true)
      end
    end)

    it("leaves the earlier one whole when " .. option .. " runs out of room", function()
      local folder <close> = shell.folder({ ["main.lua"] = NOISE, out = "earlier" })
      local line = 'trap "" XFSZ; ulimit -f 1; "$TELA" --headless . --frames 400 %s out'
      local result = support.sh(folder, line:format(option))
      assert.equal(1, result.status)
      assert.matches("cannot write 'out': File too large", result.err)
      assert.equal("earlier", folder:read("out"))
      assert.equal("main.lua\nout\n", support.sh(folder, "ls").out)
    end)
  end
end)

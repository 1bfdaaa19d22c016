local packing = require("spec.support.packing")
local late, project = packing.late, packing.project

-- Two translucent pixels, from the top left.
local TGA = ("<BBBxxxxxxxxxI2I2BB"):pack(0, 0, 2, 2, 1, 32, 0x28) .. "\10\200\33\3\255\7\99\131"
local SVG = [[<svg xmlns="http://www.w3.org/2000/svg" width="64" height="4">
  <linearGradient id="a"><stop stop-color="#f73" stop-opacity="0"/><stop offset="1" stop-color="#29d"/>
  </linearGradient><rect width="64" height="3.5" fill="url(#a)"/></svg>]]

describe("a format that the player lacks", function()
  it("becomes PNG under its old name, with the same pixels", function()
    local game <close> = project({
      ["g/main.lua"] = late(
        [[for _, name in ipairs({ "a.TGA", "b.svg", "c.jpg" }) do
          local ctx = tela.createCanvas(64, 4):getContext("2d")
          ctx:drawImage(tela.loadImage(name), 0, 0)
          print(ctx:getImageData(0, 0, 64, 4):getBytes():byte(1, -1))
        end
        print(#tela.readFile("a.TGA"), tela.readFile("notes"), (pcall(tela.loadImage, "bad.gif")))]]
      ),
      ["g/a.TGA"] = TGA,
      ["g/b.svg"] = SVG,
      ["g/notes"] = "BMX",
      ["g/bad.gif"] = "GIF89a",
    })
    local canvas = require("tela").createCanvas(9, 3)
    canvas
      :getContext("2d")
      :drawImage(require("tela").loadImage(game.folder:file("in/g/b.svg")), -40, 0)
    canvas:saveAs(game.folder:file("in/g/c.jpg"))
    local result, out = game:assertSame()
    assert.matches("converted: g/a.TGA %(26 bytes%) to PNG", result.out)
    assert.matches("\n26\tBMX\tfalse\n", out)
    for _, name in ipairs({ "a.TGA", "b.svg", "c.jpg" }) do
      assert.matches("^\x89PNG", game:sh("unzip -p out g/" .. name).out)
    end

    game.folder:write("players/linux/formats.txt", "jpeg\r\nsvg\n")
    assert.equal(1, select(2, game:pack().out:gsub("converted", "")))
  end)

  it("becomes WAV under its old name, with the same samples", function()
    local game <close> = project({
      ["g/main.lua"] = [[tela.createWindow({ width = 1, height = 1 })
        for _, name in ipairs({ "a.mp3", "b.flac", "c.wav", "d.wav", "e.ogg" }) do
          print(tela.loadSound(name).duration)
          tela.loadMusic(name):play({ volume = 0.2 })
        end]],
    })
    game:sh([[cd in/g; for made in "-r 44100 a.mp3" "-c 2 -b 24 b.flac" "-c 6 -e float c.wav" \
      "-b 16 d.wav" e.ogg; do sox -n $made synth 0.3 sine 440 sine 600 vol 0.5; done]])
    local converted = {}
    for name in game:assertSame().out:gmatch("converted: g/(%S+)") do
      table.insert(converted, name)
      assert.matches("^RIFF....WAVEfmt \16\0\0\0\1\0", game:sh("unzip -p out g/" .. name).out)
    end
    assert.same({ "a.mp3", "b.flac", "c.wav" }, converted)
  end)

  it("gets a warning if converting it makes the game large #soak", function()
    local game <close> = project({ ["g/main.lua"] = "" })
    game:sh("sox -n -r 48000 -c 2 -b 16 in/g/long.flac trim 0 30")
    assert.matches("made the game 5.%d MB larger, most of all 'g/long.flac'", game:pack().err)
  end)
end)

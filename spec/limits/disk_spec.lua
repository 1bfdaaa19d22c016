local restricted = require("spec.files.restricted")
local shell = require("spec.support.shell")

describe("a read-only folder", function()
  it("as the home sends the recording of an error to a temporary one", function()
    local folder <close> = shell.folder({ ["main.lua"] = "error('oh')" })
    shell.run("mkdir -m 555 home", { cwd = folder.path })
    local command = {
      "env",
      "XDG_STATE_HOME=" .. folder:file("home/state"),
      "TMPDIR=" .. folder.path,
      shell.build .. "/tela",
      "--headless",
      ".",
    }
    local path = shell
      .run(restricted.ordinaryUser(command), { cwd = folder.path }).err
      :match("%-%-replay (%S+)")
    assert.matches(folder:file("tela-"), path, 1, true)
    assert.matches(
      "main.lua:1: oh",
      shell.tela({ "--headless", folder.path, "--replay", path }).err
    )
  end)

  local function play(option)
    return { "--headless", "--frames", "2", "game", option }
  end

  for _, call in ipairs({
    play("--screenshot"),
    play("--record"),
    play("--gif"),
    play("--wav"),
    play("--hashes"),
    { "pack", "game", "-o" },
  }) do
    it("is an error for " .. call[#call] .. ", which leaves the earlier file whole", function()
      local folder <close> = shell.folder({
        ["game/main.lua"] = 'require("tela").createWindow()',
        ["out/a"] = "earlier",
      })
      local command = { shell.build .. "/tela", table.unpack(call) }
      table.insert(command, "out/a")
      shell.run({ "chmod", "a-w", folder:file("out") })
      local result = shell.run(restricted.ordinaryUser(command), { cwd = folder.path })
      shell.run({ "chmod", "u+w", folder:file("out") })
      assert.matches("cannot write 'out/a': Permission denied", result.err)
      assert.not_equal(0, result.status)
      assert.equal("earlier", folder:read("out/a"))
    end)
  end
end)

-- Runs the Windows player under wine.
local shell = require("spec.support.shell")

local WINE = {
  WINEPREFIX = os.getenv("TELA_TOOLS") .. "/wine",
  WINEDEBUG = "-all",
  WINEDLLOVERRIDES = "mscoree,mshtml=", -- or it offers to download them
}

local runner = { option = "--windows", output = "game.exe" }

function runner.replay(pack, recording, hashes)
  if not io.open(WINE.WINEPREFIX .. "/system.reg") then
    shell.run({ "wineboot", "--init" }, { env = WINE, timeout = 300 })
  end
  return shell.run(
    { "wine", pack, "--headless", "--replay", "Z:" .. recording, "--hashes", "Z:" .. hashes },
    { env = WINE, timeout = 300 }
  )
end

return runner

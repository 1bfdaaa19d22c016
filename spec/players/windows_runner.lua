-- Runs the Windows player under wine, as a user whose name has Chinese and a space.
local shell = require("spec.support.shell")

local USER = "玩家 一"
local WINE = {
  USER = USER,
  LC_ALL = "C.UTF-8", -- for the names of files
  WINEPREFIX = os.getenv("TELA_TOOLS") .. "/wine",
  WINEDEBUG = "-all",
  WINEDLLOVERRIDES = "mscoree,mshtml=", -- or it offers to download them
}

-- Unless they still run, starts wine's services, which would write to the first program's stderr.
local START = [[mkdir -p "$WINEPREFIX" && exec >/dev/null 2>&1 && wineserver -p20 && wineboot]]

local runner = { option = "--windows", output = "game.exe" }

runner.home = WINE.WINEPREFIX .. "/drive_c/users/" .. USER

-- Takes the options of shell.run.
function runner.run(words, options)
  shell.run(START, { env = WINE, timeout = 300 })
  options = options or {}
  local env = options.env or {}
  for name, value in pairs(WINE) do
    env[name] = value
  end
  return shell.run({ "wine", table.unpack(words) }, { env = env, cwd = options.cwd, timeout = 300 })
end

-- wine keeps the display that it started with, so it is stopped before and after.
function runner.runWithDisplay(words)
  local stop = "wineserver -k; wineserver -w"
  local script = ('%s; (%s); wine "$@"; %s'):format(stop, START, stop)
  return shell.run(
    { "xvfb-run", "-a", "sh", "-c", script, "sh", table.unpack(words) },
    { env = WINE, timeout = 300 }
  )
end

function runner.replay(pack, recording, hashes)
  return runner.run({
    pack,
    "--headless",
    "--replay",
    "Z:" .. recording,
    "--hashes",
    "Z:" .. hashes,
  })
end

return runner

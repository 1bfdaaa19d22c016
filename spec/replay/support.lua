local shell = require("spec.support.shell")

local support = { BOXES = shell.root .. "/spec/replay/boxes.lua" }

support.START = [[
local tela = require("tela")
local canvas = tela.createWindow({ width = 64, height = 48 })
local ctx = canvas:getContext("2d")
local function everyFrame(draw)
  local frame = 0
  local function step() frame = frame + 1 draw(frame) tela.requestAnimationFrame(step) end
  tela.requestAnimationFrame(step)
end
]]

local function options(folder, env)
  env = env or {}
  env.XDG_DATA_HOME, env.XDG_STATE_HOME = folder:file("data"), folder:file("state")
  env.TELA, env.BOXES = shell.build .. "/tela", support.BOXES
  return { cwd = folder.path, env = env, timeout = 40 }
end

-- Runs a line of shell in the folder, which also has the saves and the crash recordings.
function support.sh(folder, line, env)
  return shell.run(line, options(folder, env))
end

function support.headless(folder, words, env)
  return support.sh(folder, '"$TELA" --headless ' .. words, env)
end

-- Likewise, where it must succeed. Returns what it printed.
function support.play(folder, words, env)
  local result = support.headless(folder, words, env)
  assert(result.status == 0, result.err)
  return result.out
end

-- Runs a script with a display of its own. `start ARGS` runs tela in the background, into `log`,
-- and `await TEXT` waits for that to show there.
function support.windowed(folder, script)
  folder:write("script.sh", [[
    set -e
    Xvfb -displayfd 3 -noreset -nolisten tcp -screen 0 1024x768x24 3>display 2>/dev/null &
    server=$!
    trap 'set +e; kill $game 2>/dev/null && wait $game; kill $server' EXIT
    until [ -s display ]; do sleep 0.02; done
    export DISPLAY=":$(cat display)"
    start() { : >log; "$TELA" "$@" >>log 2>&1 & game=$!; }
    await() {
      for _ in $(seq 750); do grep -q -- "$1" log && return; sleep 0.02; done
      echo "never saw '$1' in: $(cat log)" >&2; exit 1
    }
    window() { xdotool search --sync --onlyvisible --name "$1"; }
  ]] .. script)
  local env = { SDL_VIDEODRIVER = "x11", SDL_AUDIODRIVER = "dummy" }
  local result = support.sh(folder, "sh script.sh", env)
  assert(result.status == 0, result.err)
  return result.out
end

return support

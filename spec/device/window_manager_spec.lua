local shell = require("spec.support.shell")

local GAME = [[
  local tela = require("tela")
  tela.createWindow({ title = "Managed", width = 200, height = 100, scaling = "follow" })
  io.stdout:setvbuf("line")
  tela.addEventListener("resize", function(event) print(event.width, tela.window.fullscreen) end)
]]

local SCRIPT = [[
  eventually() {
    for _ in $(seq 200); do eval "$1" && return; sleep 0.05; done
    echo "never: $1"; kill $game $manager; exit 1
  }
  step() { width=$1; shift; "$@"; eventually "tail -n 1 out | grep ^$width"; }
  openbox > /dev/null 2>&1 & manager=$!
  eventually 'wmctrl -m > /dev/null 2>&1'
  "$TELA" main.lua > out & game=$!
  eventually 'window=$(xdotool search --onlyvisible --name Managed)'
  xdotool windowactivate --sync "$window"
  step 1280 wmctrl -i -r "$window" -b add,fullscreen
  step 200 xdotool key F11
  step 1280 xdotool key F11
  step 200 wmctrl -i -r "$window" -b remove,fullscreen
  step 1280 xdotool key F11
  step 200 xdotool key F11
  kill $game $manager
]]

describe("under a window manager", function()
  it("F11 undoes the manager's own switch to fullscreen or back", function()
    local folder <close> = shell.folder({ ["main.lua"] = GAME, ["play.sh"] = SCRIPT })
    local result = shell.run(
      { "xvfb-run", "-a", "-s", "-screen 0 1280x800x24 -noreset", "bash", "play.sh" },
      { cwd = folder.path, env = { TELA = shell.build .. "/tela", XDG_CACHE_HOME = folder.path } }
    )
    assert.equal(
      "1280\tfalse\n200\tfalse\n1280\ttrue\n200\ttrue\n1280\ttrue\n200\tfalse\n",
      result.out
    )
  end)
end)

-- Real keys, pressed by key code, under X11 and under a Wayland compositor. The expected values are
-- what Chromium reports for the same presses.
local shell = require("spec.support.shell")

local GAME = [[
  local tela = require("tela")
  io.stdout:setvbuf("line")
  tela.createWindow({ title = "Desktop", width = 200, height = 100 })
  tela.addEventListener("keydown", function(event)
    print(("%s %s %d%s"):format(event.code, event.key, event.keyCode, event.altKey and " alt" or ""))
  end)
]]

-- `script` is shell, in which `play` starts the game with its output in the file `out`.
local function run(source, script)
  local folder <close> = shell.folder({
    ["main.lua"] = source,
    ["play.sh"] = [[
      trap 'kill $game $compositor' EXIT
      eventually() {
        for _ in $(seq 400); do eval "$1" && return; sleep 0.05; done
        echo "never: $1"; cat out; exit 1
      }
      play() { "$TELA" main.lua "${options[@]}" > out & game=$!; }
      x11() {
        play
        eventually 'window=$(xdotool search --onlyvisible --name Desktop)'
        xdotool windowfocus --sync "$window"
      }
      wayland() {
        export XDG_RUNTIME_DIR=$PWD WAYLAND_DISPLAY=socket
        weston -B x11-backend.so --use-pixman --no-config -S socket > /dev/null 2>&1 & compositor=$!
        eventually 'window=$(xdotool search --onlyvisible --class weston) && [ -e socket ]'
        xdotool windowfocus --sync "$window"
        SDL_VIDEODRIVER=wayland play
        eventually 'xdotool key 68; grep -q F2 out'
      }
      held() { xdotool keydown "$1" key "$2" keyup "$1"; }
      finish() { sleep 0.1; xdotool key 70; eventually 'grep -q F4 out'; grep -v '^F[24]' out; }
    ]] .. script,
  })
  return shell.run(
    { "xvfb-run", "-a", "-s", "-screen 0 1280x800x24 -noreset", "bash", "play.sh" },
    { cwd = folder.path, env = { TELA = shell.build .. "/tela", LC_ALL = "C.UTF-8" } }
  ).out
end

local function lines(...)
  return table.concat({ ... }, "\n") .. "\n"
end

local GERMAN_PRESSES = [[
  held 50 11; held 108 24; xdotool key 29 21 sleep 0.1 key 26 sleep 0.1 key 66 09 47 09 87 77 87
  finish
]]
local GERMAN = lines(
  "ShiftLeft Shift 16",
  'Digit2 " 50',
  "AltRight AltGraph 225",
  "KeyQ @ 81",
  "KeyY z 90",
  "Equal Dead 187",
  "KeyE e 69",
  "CapsLock Escape 27",
  "Escape CapsLock 20",
  "Semicolon Ö 192",
  "Escape CapsLock 20",
  "Numpad1 End 35",
  "NumLock NumLock 144",
  "Numpad1 1 97"
)
local SWAPPED = "setxkbmap de -option caps:swapescape\n"

describe("keys under X11", function()
  it("follow a German layout, with Caps Lock and Escape swapped", function()
    assert.equal(GERMAN, run(GAME, SWAPPED .. "x11;" .. GERMAN_PRESSES))
  end)

  it("are the same for a game that listens to text", function()
    local source = GAME .. 'tela.addEventListener("textinput", function() end)'
    assert.equal(GERMAN, run(source, SWAPPED .. "x11;" .. GERMAN_PRESSES))
  end)

  it("follow a change of layout", function()
    local out = run(
      GAME,
      [[x11
      layout() { sleep 0.1; setxkbmap "$1"; xdotool key 68 sleep 0.1; }
      layout gb; held 50 12; layout br; xdotool key 97; layout fr; xdotool key 24 11 58
      layout ru; held 37 38; finish]]
    )
    assert.equal(
      lines("ShiftLeft Shift 16", "Digit3 £ 51", "IntlRo / 191", "KeyQ a 65", "Digit2 é 50")
        .. lines("KeyM , 188", "ControlLeft Control 17", "KeyA ф 65"),
      out
    )
  end)

  it("give keypress the accented letter, and release each of two Control keys", function()
    local source = GAME
      .. [[
      tela.addEventListener("keypress", function(event) print("typed " .. event.key) end)
      tela.addEventListener("keyup", function(event)
        if event.code == "CapsLock" then print("released " .. event.key) end
      end)]]
    local out =
      run(source, "setxkbmap de -option ctrl:nocaps; x11; xdotool key 21 26; held 66 37; finish")
    assert.matches("KeyE e 69\ntyped é\n.*released Control", out)
  end)
end)

describe("a recording", function()
  it("keeps what a dead key composed", function()
    local source = GAME
      .. [[
      tela.addEventListener("keypress", function(event) print(event.key) tela.quit() end)]]
    local out = run(
      source,
      [[setxkbmap de; options=(--record keys.rec); x11; xdotool key 21 26
      wait $game; "$TELA" main.lua --headless --replay keys.rec]]
    )
    assert.equal(lines("Equal Dead 187", "KeyE e 69", "é"), out)
  end)
end)

describe("under Wayland #soak", function()
  it("keys follow the layout", function()
    assert.equal(GERMAN, run(GAME, SWAPPED .. "wayland;" .. GERMAN_PRESSES))
  end)

  for name, draws in pairs({ draws = true, ["draws nothing"] = false }) do
    it("a minimised game that " .. name .. " stands still until it shows again", function()
      local source = GAME
        .. ([[
        local devices = package.loadlib(%q, "luaopen_devices")()
        local ctx
        tela.addEventListener("keyup", function(event)
          if event.code ~= "KeyM" then return end
          ctx = event.target:getContext("2d")
          print("tick")
          devices.minimize()
          tela.setInterval(function()
            print("tick")
            if %s then ctx:fillRect(0, 0, 1, 1) end
          end, 16)
        end)]]):format(shell.build .. "/spec/support/devices.so", draws)
      local out = run(
        source,
        [[wayland; xdotool key m; eventually 'grep -q tick out'; sleep 1.5
        before=$(grep -c tick out); sleep 1; echo $(($(grep -c tick out) - before))
        xdotool key super+Tab; eventually '[ $(grep -c tick out) -gt $((before + 30)) ]'; echo runs]]
      )
      assert.equal("0\nruns\n", out)
    end)
  end
end)

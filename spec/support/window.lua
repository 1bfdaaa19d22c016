-- Runs a game in a window that nobody sees, with spec/support/devices.c to play the devices.
local shell = require("spec.support.shell")
local window = {}

local MODULE = shell.build .. "/spec/support/devices.so"

-- `source` sees `tela`, `devices`, `wait(frames)` and `log(...types)`, and the game quits when it ends.
local PRELUDE = ([[
  local tela, devices = require("tela"), package.loadlib(%q, "luaopen_devices")()
  local function wait(frames) for _ = 1, frames or 1 do coroutine.yield() end end
  local function log(fields, ...)
    for _, type in ipairs({ ... }) do
      tela.addEventListener(type, function(event)
        local words = { type }
        for field in fields:gmatch("%%S+") do words[#words + 1] = tostring(event[field]) end
        print(table.concat(words, " "))
      end)
    end
  end
]]):format(MODULE):gsub("\n", " ")

local POSTLUDE = [[
  local function frame() tela.requestAnimationFrame(frame) script() end
  script()
  tela.requestAnimationFrame(frame)
]]

-- Returns the lines that it printed, and the result of shell.run.
function window.run(source, env)
  local folder <close> = shell.folder({
    ["main.lua"] = ("%s local script = coroutine.wrap(function() %s\n tela.quit() end) %s"):format(
      PRELUDE,
      source,
      POSTLUDE
    ),
  })
  env = env or {}
  env.SDL_VIDEODRIVER = "dummy"
  local preload = ("LD_PRELOAD=%s %s"):format(os.getenv("LD_PRELOAD") or "", MODULE)
  local result = shell.run(
    { "env", preload, shell.build .. "/tela", folder.path, "--frames", "100000" },
    { env = env }
  )
  assert(result.status == 0, result.err)
  local lines = {}
  for line in result.out:gmatch("[^\n]+") do
    lines[#lines + 1] = line
  end
  return lines, result
end

return window

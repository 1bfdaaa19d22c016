-- Runs a script with its address space capped, and returns what it printed.
local shell = require("spec.support.shell")

-- `try` prints "ok", or the error.
local PRELUDE = [[
  local tela = require("tela")
  local ctx = tela.createCanvas(100, 100):getContext("2d")
  local function try(...)
    local succeeded, message = pcall(...)
    print(succeeded and "ok" or tostring(message):sub(1, 300))
  end
]]

return function(source, megabytes)
  local folder <close> = shell.folder({ ["main.lua"] = PRELUDE .. source })
  local line = ('ulimit -v %d; "$TELA" --headless --threads 2 --frames 2 main.lua'):format(
    (megabytes or 2048) * 1024
  )
  local env = { TELA = shell.build .. "/tela", XDG_DATA_HOME = folder.path }
  local result = shell.run(line, { cwd = folder.path, env = env })
  assert(result.status == 0, ("status %d: %s"):format(result.status, result.err:sub(1, 500)))
  return result.out
end

-- Runs the portable player on glibc 2.17: its loader, and its libraries.
local shell = require("spec.support.shell")

local OLD = os.getenv("TELA_TOOLS") .. "/glibc/x86_64-conda-linux-gnu/sysroot/lib64"
local LOADER = "/lib64/ld-linux-x86-64.so.2"

local runner = { option = "--portable", output = "game" }

-- As an argument of the loader, the pack could not find its own file. So a copy of it names the
-- old loader, by a relative path of the same length.
function runner.replay(pack, recording, hashes)
  local bytes = shell.read(pack)
  local at = assert(bytes:find(LOADER, 1, true))
  local folder <close> = shell.folder({ game = bytes:sub(1, at - 1) .. "_" .. bytes:sub(at + 1) })
  local script = [[ln -s "$0" _lib64 && chmod +x game && LD_LIBRARY_PATH=$0 exec ./game "$@"]]
  return shell.run(
    { "sh", "-c", script, OLD, "--headless", "--replay", recording, "--hashes", hashes },
    { cwd = folder.path, timeout = 300 }
  )
end

return runner

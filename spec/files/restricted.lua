-- Commands that meet a full disk or a read-only folder.
local shell = require("spec.support.shell")

local restricted = {}

-- No file may grow past 4 KB.
function restricted.fullDisk(command)
  return { "sh", "-c", [[trap "" XFSZ; ulimit -f 8; exec "$@"]], "sh", table.unpack(command) }
end

-- Permissions hold even if the specs run as root.
function restricted.ordinaryUser(command)
  if shell.run({ "id", "-u" }).out ~= "0\n" then
    return command
  end
  local drop = "-dac_override,-dac_read_search"
  return { "setpriv", "--bounding-set", drop, "--inh-caps", drop, table.unpack(command) }
end

return restricted

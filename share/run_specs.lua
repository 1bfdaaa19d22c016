-- `tela test` runs this under lua5.4, with the path of tela's module before the user's arguments.
local module = table.remove(arg, 1)

local found, runBusted = pcall(require, "busted.runner")
if not found then
  io.stderr:write(
    "tela test: specs need busted, and Lua 5.4 cannot load it (on Debian: apt install lua-busted;",
    " elsewhere: luarocks --lua-version 5.4 install busted)\n",
    tostring(runBusted):match("[^\n]*[^:\n]"),
    "\n"
  )
  os.exit(2)
end

-- Not through package.cpath, in which a path cannot hold ";" or "?".
package.preload.tela = assert(package.loadlib(module, "luaopen_tela"))
require("tela") -- from here on, a spec may require tela.test alone
package.loaded.tela = nil

arg[0] = "tela test" -- luacheck: ignore
runBusted({ standalone = false })

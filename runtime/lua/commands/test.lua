-- tela test: runs busted in the executable's own Lua, so that `^` gives what it gives a player.

---@type tela.System, string[]
local system, words = ...

if system.isWindows then
  system.refuse(
    "specs need busted and its C modules, which tela.exe cannot load. Run `tela test` with "
      .. "tela for Linux, such as in WSL, after: apt install lua-busted"
  )
end

_G.math, package.loaded.math = math, math
words[0] = "tela test"
_G.arg = words

local found, runBusted = pcall(require, "busted.runner")
if not found then
  system.refuse(
    "specs need busted, and Lua 5.4 cannot load it (on Debian: apt install lua-busted; "
      .. "elsewhere: luarocks --lua-version 5.4 install busted)\n%s",
    tostring(runBusted):match("[^\n]*[^:\n]")
  )
end

package.preload.tela = system.openTela
require("tela") -- from here on, a spec may require tela.test alone
package.loaded.tela = nil

runBusted({ standalone = false })

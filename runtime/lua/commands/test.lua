-- tela test: hands over to share/run_specs.lua, under the system's Lua 5.4.

---@type tela.System, string[]
local system, words = ...

local runner, module = system.ownFile("share/run_specs.lua"), system.ownFile("tela.so")
for _, lua in ipairs({ "lua5.4", "lua-5.4", "lua54", "lua" }) do
  if select(2, system.capture({ lua, "-v" }, 10)):find("^Lua 5%.4") then
    system.become({ lua, runner, module, table.unpack(words) })
  end
end
system.refuse(
  "specs need Lua 5.4, and there is no lua5.4 on the PATH, nor a lua of that version "
    .. "(on Debian: apt install lua5.4 lua-busted)"
)

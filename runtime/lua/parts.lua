-- Adds the parts of `tela` that are written in Lua.

---@type table, tela.Support
local tela, support = ...

for _, part in ipairs({ "gamepads", "controls", "shortcuts", "tween", "ui/ui" }) do
  support.run(part, tela, support)
end
support.run("checks", support).guardFunctions(tela)

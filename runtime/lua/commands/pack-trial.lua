-- `tela pack` runs this in a process of its own, since a game may hang or exit. It plays the game's
-- first second, and writes what it learns as a Lua table.

---@class (private) tela.Trial
---@field title string
---@field id string? What the game gave tela.createWindow.
---@field width integer? Of its window, in points; nil if it opened none.
---@field height integer?
---@field background integer? 0xAARRGGBB.
---@field icon string? A square PNG.
---@field iconSide integer?
---@field read string[] The files that it read.

---@type tela.System, string[]
local system, words = ...
local folder, reportPath = words[1], words[2]

---@param value any
---@return string
local function serialise(value)
  if type(value) ~= "table" then
    return ("%q"):format(value)
  end
  local fields = {}
  for key, field in pairs(value) do
    table.insert(fields, ("[%q] = %s"):format(key, serialise(field)))
  end
  return "{" .. table.concat(fields, ",") .. "}"
end

package.preload.tela = system.openTela
require("tela")
local game = require("tela.test").load(folder)
local ran, problem = pcall(game.step, game, 60)
local report = system.describe(game.handle)
report.read = game.tela.getFilesRead()
system.write(reportPath, "return " .. serialise(report))
assert(ran, problem)

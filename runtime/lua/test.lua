-- tela.test: plays a game from a spec, with no display. Input waits in the game's queue, as a
-- device's would, and reaches the game at the start of the next step.

---@type table<string, function>
local native = ...

---@class tela.test
local test = {}

---@class tela.test.Game
---@field tela tela The game's own `tela` table.
---@field exports any What the game's script returned.
---@field frame integer The number of frames run.
---@field exitStatus integer? Set once the game has quit.
---@field package handle userdata
local Game = {}
Game.__index = Game

---@class tela.test.Options
---@field seed integer? 1 by default.
---@field args string[]? What the game gets as `arg` and `...`.

---Runs a game's script, as a fresh game that shares nothing with any other.
---@param path string A `.lua` file, or a folder with `main.lua`.
---@param options tela.test.Options?
---@return tela.test.Game
function test.load(path, options)
  if path == test then
    error("TypeError: load is a plain function: call it with a dot, as in test.load(...)", 2)
  end
  options = options or {}
  for key in pairs(options) do
    if key ~= "seed" and key ~= "args" then
      error(("TypeError: load has no option %q; it takes seed and args"):format(key), 2)
    end
  end
  local handle, tela, exports =
    native.load(path, options.seed or 1, table.unpack(options.args or {}))
  local game = setmetatable({ handle = handle, tela = tela, exports = exports }, Game)
  game:step(0)
  return game
end

---Runs frames. An error in the game is raised here.
---@param frames integer? 1 by default.
function Game:step(frames)
  for _ = 1, frames or 1 do
    native.step(self.handle)
  end
  self.frame, self.exitStatus = native.progress(self.handle)
end

---@param code string Such as "ArrowLeft", "KeyA" or "Space".
function Game:keyDown(code)
  native.key(self.handle, code, true)
end

---Repeats a key that is held, as the keyboard does.
---@param code string
function Game:keyRepeat(code)
  native.key(self.handle, code, true, true)
end

---@param code string
function Game:keyUp(code)
  native.key(self.handle, code, false)
end

---Presses a key and lets it go.
---@param code string
function Game:press(code)
  self:keyDown(code)
  self:keyUp(code)
end

---@param x number
---@param y number
function Game:pointerMove(x, y)
  native.pointer(self.handle, x, y, "move", 0)
end

---@param x number
---@param y number
---@param button integer? 0, the main one, by default.
function Game:pointerDown(x, y, button)
  native.pointer(self.handle, x, y, "down", button or 0)
end

---@param x number
---@param y number
---@param button integer?
function Game:pointerUp(x, y, button)
  native.pointer(self.handle, x, y, "up", button or 0)
end

---Moves the mouse there, presses and lets go.
---@param x number
---@param y number
---@param button integer?
function Game:click(x, y, button)
  self:pointerMove(x, y)
  self:pointerDown(x, y, button)
  self:pointerUp(x, y, button)
end

---Resizes the window. Only a canvas that follows its window changes.
---@param width integer
---@param height integer
function Game:resize(width, height)
  native.resize(self.handle, width, height)
end

function Game:focus()
  native.focus(self.handle, true)
end

function Game:blur()
  native.focus(self.handle, false)
end

---The colour that the player sees at a point.
---@param x number
---@param y number
---@return integer red
---@return integer green
---@return integer blue
function Game:pixel(x, y)
  return native.pixel(self.handle, x, y)
end

---A hash of what the player sees, as `--hashes` writes it.
---@return string
function Game:hash()
  return native.hash(self.handle)
end

---Saves what the player sees.
---@param path string
function Game:screenshot(path)
  native.screenshot(self.handle, path)
end

return test

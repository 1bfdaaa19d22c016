---@meta tela.test
-- Made by ./dev docs from runtime/lua/test/*.lua.

---@class tela.test
local test = {}

---Runs a game's script, as a fresh game that shares nothing with any other.
---@param path string A `.lua` file, or a folder with `main.lua`.
---@param options tela.test.Options?
---@return tela.test.Game
function test.load(path, options) end

---Raises unless a canvas holds what the PNG at `path` does.
---@param canvas tela.Canvas
---@param path string
---@param options tela.test.PictureOptions?
function test.assertPicture(canvas, path, options) end

---A game that a spec is playing.
---@class tela.test.Game
---@field tela tela The game's own `tela` table.
---@field exports any What the game's script returned.
---@field frame integer The number of frames run.
---@field exitStatus integer? Set once the game has quit.
---@field name string The name of the game on screen: this one's, or that of one that it launched.
local Game = {}

---Runs frames. An error in the game is raised here.
---@param frames integer? 1 by default.
function Game:step(frames) end

---Steps until `condition` gives a true value, and returns that. Raises if it never does.
---@generic T
---@param condition fun(): T?
---@param mostFrames integer? 3600 by default.
---@return T
function Game:stepUntil(condition, mostFrames) end

---The colour that the player sees at a point.
---@param x number
---@param y number
---@return integer red
---@return integer green
---@return integer blue
function Game:pixel(x, y) end

---A copy of all that the player sees.
---@return tela.ImageData
function Game:pixels() end

---A hash of what the player sees, as `--hashes` writes it.
---@return string
function Game:hash() end

---Saves what the player sees.
---@param path string
function Game:screenshot(path) end

---Raises unless the player sees what the PNG at `path` holds.
---@param path string
---@param options tela.test.PictureOptions?
function Game:assertPicture(path, options) end

---The texts on the window's canvas, and then the widgets'.
---@return tela.test.Text[]
function Game:texts() end

---The last text on screen that holds `wanted`, but not as part of a longer word or number.
---@param wanted string|number
---@return tela.test.Text?
function Game:findText(wanted) end

---Whether `findText` finds it: "0" is in "Score: 0", and not in "Score: 10".
---@param wanted string|number
---@return boolean
function Game:hasText(wanted) end

---Clicks the middle of a text, such as a button's. An exact match wins. Raises if it is not on screen.
---@param wanted string|number
function Game:clickText(wanted) end

---Every sound and piece of music that the game has started, in order. A computed sound's path is "".
---@return { path: string, frame: integer }[]
function Game:sounds() end

---How many times the game has started the sound that it loaded as `path`.
---@param path string
---@return integer
function Game:timesPlayed(path) end

---The game's storage as it is now, for the `save` option of a later load.
---@return string
function Game:save() end

---Presses a key and keeps it down.
---@param code string Such as "ArrowLeft", "KeyA" or "Space".
function Game:keyDown(code) end

---Repeats a key that is down, as the keyboard does.
---@param code string
function Game:keyRepeat(code) end

---Lets a key go.
---@param code string
function Game:keyUp(code) end

---Presses a key and lets it go.
---@param code string
function Game:press(code) end

---Keeps a key down for some frames, and runs them.
---@param code string
---@param frames integer
function Game:hold(code, frames) end

---Sends a `textinput` event for each character.
---@param text string
function Game:type(text) end

---Moves the mouse.
---@param x number
---@param y number
function Game:pointerMove(x, y) end

---Presses a mouse button.
---@param x number
---@param y number
---@param button integer? 0, the main one, by default.
function Game:pointerDown(x, y, button) end

---Lets a mouse button go.
---@param x number
---@param y number
---@param button integer?
function Game:pointerUp(x, y, button) end

---Moves the mouse there, presses and lets go.
---@param x number
---@param y number
---@param button integer?
function Game:click(x, y, button) end

---Presses the mouse, moves it in a straight line over some frames, and lets go. Runs those frames.
---@param fromX number
---@param fromY number
---@param toX number
---@param toY number
---@param frames integer? 10 by default.
function Game:drag(fromX, fromY, toX, toY, frames) end

---Turns the wheel, with the mouse at x, y. A notch down is a `deltaY` of 100.
---@param x number
---@param y number
---@param deltaY number
---@param deltaX number?
function Game:wheel(x, y, deltaY, deltaX) end

---Puts a finger on the screen.
---@param x number
---@param y number
---@param finger integer? From 1, the default, to 16.
function Game:touchStart(x, y, finger) end

---Moves a finger that is down.
---@param x number
---@param y number
---@param finger integer?
function Game:touchMove(x, y, finger) end

---Lifts a finger.
---@param x number
---@param y number
---@param finger integer?
function Game:touchEnd(x, y, finger) end

---Touches the screen and lets go.
---@param x number
---@param y number
function Game:tap(x, y) end

---Plugs in a gamepad.
---@param index integer? From 0, the default, to 15.
function Game:connectGamepad(index) end

---Unplugs a gamepad.
---@param index integer?
function Game:disconnectGamepad(index) end

---Sets a button, from 0 to 1, or an axis, from -1 to 1. Plugs the gamepad in if need be.
---@param control tela.GamepadButton|tela.GamepadAxis
---@param value number
---@param index integer?
function Game:setGamepad(control, value, index) end

---Presses a gamepad's button and lets it go.
---@param button tela.GamepadButton
---@param index integer?
function Game:pressGamepad(button, index) end

---Resizes the window. Only a canvas that follows its window changes.
---@param width integer
---@param height integer
function Game:resize(width, height) end

---Closes the window, at once. The game gets `pagehide`, and has then quit.
function Game:close() end

---Gives the window the focus back.
function Game:focus() end

---Takes the focus from the window.
function Game:blur() end

---A text on the screen, and the box around it.
---@class tela.test.Text
---@field text string What it says.
---@field x number The left of its box.
---@field y number The top of its box.
---@field width number Of its box.
---@field height number Of its box.

---@class tela.test.Options
---@field seed integer? 1 by default.
---@field args string[]? What the game gets as `arg` and `...`.
---@field save string? The storage to start with, from `game:save()`. Empty by default.

---@class tela.test.PictureOptions
---@field tolerance number? By how much, of 255, a channel may differ. 0 by default.
---@field maxPixels integer? How many pixels may differ by more. 0 by default.

return test

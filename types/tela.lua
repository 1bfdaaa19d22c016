---@meta tela

---The runtime. Its functions take a dot; the methods of its objects take a colon.
---@class tela
---@field version string The version of tela, such as "0.2.0".
local tela = {}

---@class tela.RunOptions
---@field frames integer? Stops after this many frames.
---@field headless boolean? Runs with no window, as fast as it can.

---Runs the loop, in a stock Lua interpreter. Under the executable and in a spec it does nothing.
---@param options tela.RunOptions?
---@return integer? status What the game gave to `tela.quit`.
function tela.run(options) end

---Ends the game once the running callback returns.
---@param status integer? The exit status, 0 by default.
function tela.quit(status) end

---@class tela.LaunchOptions
---@field args string[]? What the other game gets as `arg` and `...`.
---@field exitKey string? The code of a key that makes it quit, as a gamepad's "back" then does too.
---@field onExit fun(status: integer)? Called when it has quit.

---Runs another game in this window, from the next frame on. This one stands still until that one quits.
---@param path string
---@param options tela.LaunchOptions?
function tela.launch(path, options) end

---Calls `callback` once, in the next frame, with that frame's game time.
---@param callback fun(time: number)
---@return integer id
function tela.requestAnimationFrame(callback) end

---Takes back a request for a frame.
---@param id integer?
function tela.cancelAnimationFrame(id) end

---Calls `callback` once, after `delay` milliseconds of game time.
---@param callback function
---@param delay number?
---@param ... any Arguments for the callback.
---@return integer id
function tela.setTimeout(callback, delay, ...) end

---Calls `callback` every `period` milliseconds of game time, without drift.
---@param callback function
---@param period number?
---@param ... any Arguments for the callback.
---@return integer id
function tela.setInterval(callback, period, ...) end

---Stops a timeout.
---@param id integer?
function tela.clearTimeout(id) end

---Stops an interval.
---@param id integer?
function tela.clearInterval(id) end

---Game time in milliseconds. It moves in whole frames.
---@return number
function tela.now() end

---Real time in seconds, for profiling only.
---@return number
function tela.clock() end

---The real milliseconds that the last frame took, with its drawing. 0 under `tela.test`.
---@return number
function tela.frameTime() end

return tela

-- tela.test: plays a game from a spec, with no display.

---@type table<string, function>
local native = ...
---@type tela.Checks
local checks = native.run("checks", native)

---@class tela.test
local test = {}

---A game that a spec is playing.
---@class tela.test.Game
---@field tela tela The game's own `tela` table.
---@field exports any What the game's script returned.
---@field frame integer The number of frames run.
---@field exitStatus integer? Set once the game has quit.
---@field name string The name of the game on screen: this one's, or that of one that it launched.
---@field handle userdata Internal.
---@field drawnTexts tela.test.Text[] Internal.
local Game = {}
Game.__index = Game
local games = setmetatable({}, { __mode = "k" })
native.run("test/input", native, Game, checks)

---@type fun(tela: tela, pixels: tela.ImageData, path: string, options: tela.test.PictureOptions?)
local comparePicture = native.run("test/picture", checks)
---@type fun(text: string, wanted: string): boolean
local holdsWords = native.run("test/words")

---A text on the screen, and the box around it.
---@class tela.test.Text
---@field text string What it says.
---@field x number The left of its box.
---@field y number The top of its box.
---@field width number Of its box.
---@field height number Of its box.
---@field hash integer? Internal.

---A canvas keeps its pixels, so an earlier text stays on screen for as long as those in its box do.
---@param game tela.test.Game
local function followTexts(game)
  local texts, places = {}, {}
  for _, list in ipairs({ game.drawnTexts, native.takeTexts(game.handle) }) do
    for _, entry in ipairs(list) do
      local hash = native.hashArea(game.handle, entry.x, entry.y, entry.width, entry.height)
      local key = ("%s %s %s"):format(entry.x, entry.y, entry.text)
      if (entry.hash or hash) == hash then
        places[key] = places[key] or #texts + 1
        entry.hash, texts[places[key]] = hash, entry
      end
    end
  end
  game.drawnTexts = texts
end

---@class tela.test.Options
---@field seed integer? 1 by default.
---@field args string[]? What the game gets as `arg` and `...`.
---@field save string? The storage to start with, from `game:save()`. Empty by default.

---Runs a game's script, as a fresh game that shares nothing with any other.
---@param path string A `.lua` file, or a folder with `main.lua`.
---@param options tela.test.Options?
---@return tela.test.Game
function test.load(path, options)
  options = checks.options("test.load", { seed = "number", args = "list", save = "text" }, options)
  for _, argument in pairs(options.args or {}) do
    checks.value("test.load: an argument", argument, "text")
  end
  local handle, tela, exports =
    native.load(path, options.seed or 1, options.save, table.unpack(options.args or {}))
  local game = setmetatable(
    { handle = handle, tela = tela, exports = exports, frame = 0, drawnTexts = {} },
    Game
  )
  games[game] = true
  followTexts(game)
  game:step(0)
  return game
end

---Runs frames. An error in the game is raised here.
---@param frames integer? 1 by default.
function Game:step(frames)
  frames = frames or 1
  checks.value("step: the frames", frames, "size")
  for _ = 1, frames do
    if not native.step(self.handle) then
      break
    end
    self.frame = self.frame + 1
    followTexts(self)
  end
  self.name, self.exitStatus = native.progress(self.handle)
end

---Steps until `condition` gives a true value, and returns that. Raises if it never does.
---@generic T
---@param condition fun(): T?
---@param mostFrames integer? 3600 by default.
---@return T
function Game:stepUntil(condition, mostFrames)
  mostFrames = mostFrames or 3600
  checks.value("stepUntil: the condition", condition, "function")
  checks.value("stepUntil: the most frames", mostFrames, "size")
  for frames = 0, mostFrames do
    self:step(math.min(frames, 1))
    local result = condition()
    if result then
      return result
    end
  end
  error(("the condition did not come true in %s frames"):format(mostFrames), 2)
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

---A copy of all that the player sees.
---@return tela.ImageData
function Game:pixels()
  return native.pixels(self.handle)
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

---Raises unless the player sees what the PNG at `path` holds.
---@param path string
---@param options tela.test.PictureOptions?
function Game:assertPicture(path, options)
  comparePicture(native.newTela(), self:pixels(), path, options)
end

---The texts on the window's canvas, and then the widgets'.
---@return tela.test.Text[]
function Game:texts()
  local texts = native.widgetTexts(self.handle)
  table.move(texts, 1, #texts, #self.drawnTexts + 1)
  return table.move(self.drawnTexts, 1, #self.drawnTexts, 1, texts)
end

---@param game tela.test.Game
---@param wanted string|number
---@param matches fun(text: string, wanted: string): boolean
---@return tela.test.Text?
local function lastText(game, wanted, matches)
  checks.value("the text to find", wanted, "text")
  local spellings = { tostring(wanted) }
  if type(wanted) == "number" then -- fillText writes 10 / 2 as "5", and `..` as "5.0"
    spellings[2], spellings[3] = native.formatNumber(wanted), tostring(wanted + 0.0)
  end
  local texts = game:texts()
  for i = #texts, 1, -1 do
    for _, spelling in ipairs(spellings) do
      if matches(texts[i].text, spelling) then
        return texts[i]
      end
    end
  end
end

---The last text on screen that holds `wanted`, but not as part of a longer word or number.
---@param wanted string|number
---@return tela.test.Text?
function Game:findText(wanted)
  return lastText(self, wanted, holdsWords)
end

---Whether `findText` finds it: "0" is in "Score: 0", and not in "Score: 10".
---@param wanted string|number
---@return boolean
function Game:hasText(wanted)
  return self:findText(wanted) ~= nil
end

---Clicks the middle of a text, such as a button's. An exact match wins. Raises if it is not on screen.
---@param wanted string|number
function Game:clickText(wanted)
  local entry = lastText(self, wanted, rawequal)
    or self:findText(wanted)
    or error(("the text %q is not on screen"):format(tostring(wanted)), 2)
  self:click(entry.x + entry.width / 2, entry.y + entry.height / 2)
end

---Every sound and piece of music that the game has started, in order. A computed sound's path is "".
---@return { path: string, frame: integer }[]
function Game:sounds()
  return native.sounds(self.handle)
end

---How many times the game has started the sound that it loaded as `path`.
---@param path string
---@return integer
function Game:timesPlayed(path)
  if type(path) ~= "string" then
    error(
      "TypeError: timesPlayed takes the path that the sound was loaded by, not a " .. type(path),
      2
    )
  end
  local count = 0
  for _, sound in ipairs(self:sounds()) do
    count = count + (sound.path == path and 1 or 0)
  end
  return count
end

---The game's storage as it is now, for the `save` option of a later load.
---@return string
function Game:save()
  return native.save(self.handle)
end

---Raises unless a canvas holds what the PNG at `path` does.
---@param canvas tela.Canvas
---@param path string
---@param options tela.test.PictureOptions?
function test.assertPicture(canvas, path, options)
  checks.object("test.assertPicture: the canvas", canvas, "Canvas")
  local pixels = canvas:getContext("2d"):getImageData(0, 0, canvas.width, canvas.height)
  comparePicture(native.newTela(), pixels, path, options)
end

checks.guardFunctions(test)
checks.guardFunctions(Game)
for name, method in pairs(Game) do
  if name ~= "__index" then
    Game[name] = function(self, ...)
      checks.colon(name, self, games)
      return method(self, ...)
    end
  end
end
return test

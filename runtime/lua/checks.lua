-- Checks the options and fields of the parts of tela that are written in Lua.

---What C calls in the parts written in Lua, which fill it in.
---@class (private) tela.Hooks
---@field controlPressed fun(event: table, isGames: boolean) After the press of each key and button.
---@field controlsChanged fun(index: integer) After each change to a gamepad.
---@field controlsRepeat fun() After each frame's events.
---@field gamepadConnected fun(index: integer, name: string): string?, tela.Gamepad? Gives the event that follows.
---@field gamepadDisconnected fun(index: integer): string?, tela.Gamepad? Likewise.
---@field gamepadChanged fun(index: integer, control: integer, value: number): string?, tela.Gamepad?, string? Likewise.
---@field clockCleared fun(clock: tela.Clock)
---@field widgetInput? fun(event: table): boolean True if a widget keeps the event.
---@field sheetFps? number The rate at which a sheet's milliseconds have become frames.
---@field widgetDraw? fun() After each frame.
---@field addPauseMenu fun()
---@field focusLost? fun() After a `blur` that the player caused.
---@field withhold? fun(event: table): boolean In a pause: true if the game is not to hear it now.

---@class (private) tela.BasicSupport
---@field run fun(chunk: string, ...: any): any Runs another of tela's chunks.
---@field fail fun(message: string) Raises at the game's own file and line.
---@field position fun(): string That "file:line: ", or "".
---@field formatNumber fun(value: number): string As JavaScript and fillText do.
---@field describe fun(value: any): string
---@field suggest fun(typed: any, names: table): string "; did you mean ...?", or "".

---@class (private) tela.Support: tela.BasicSupport
---@field hooks tela.Hooks
---@field widgetLayer fun(): tela.Canvas, tela.Canvas The widgets' canvas, and the window's.
---@field buttons string[] A gamepad's, in the order of the web's standard mapping.
---@field axes string[]
---@field gamepads table<integer, tela.Gamepad> Those that are connected, by index.
---@field fps fun(): number
---@field warn fun(message: string) Once for each line of the game.
---@field keepButton fun(pad: tela.Gamepad, button: string) Hides a press from the game, up to its release.
---@field keptButtons fun(pad: tela.Gamepad): table<string, true>
---@field controls tela.Controls
---@field controlSetup tela.ControlSetup Once its part is loaded.
---@field settings tela.Settings
---@field getSettings fun(): any
---@field setSettings fun(settings: table)
---@field widgets tela.ui.Scene? The game's.
---@field styleWidgets fun(hasOwnFont: boolean, hasText: boolean) See loop/screen.h.
---@field setCaret fun(x: number?, y: number?, height: number?) Turns typing on there, or off.
---@field copy fun(text: string) To the clipboard, if there is a window.
---@field isPaused boolean?
---@field setPaused fun(isPaused: boolean)
---@field openPauseMenuOnInput fun() Once ui/pause is loaded.
---@field checkAgainstPause? fun(control: tela.ControlState) In a game with a pause menu.
---@field setPlayerVolume fun(bus: tela.Bus, volume: number)
---@field isLaunched fun(): boolean
---@field load fun(part: string): any Runs a part, the first time. Gives what it returned.
---@field send fun(type: string, fields: table)
---@field replaysVersion fun(version: string): boolean Whether that tela made the recording that plays.
---@field listens fun(type: string): boolean
---@field uptime fun(): number Game time, with that of its pauses.
---@field json fun(): tela.JSONModule
---@field levelNatives fun(): tela.LevelNatives
---@field now fun(): number Game time, without the rounding of tela.now.
---@field jobs tela.Jobs
---@field addTraceback fun(problem: any): string A message handler for xpcall.
---@field windowCanvas fun(): tela.Canvas?, boolean And whether it is sharp.
---@field findBoundaries fun(paragraph: string): string See text/line_breaks.h.
---@field fontsVersion fun(ctx: tela.Context): integer Changes when a font is loaded.
---@field countTexts fun(ctx: tela.Context): integer How many it has drawn, under tela.test.
---@field joinTexts fun(ctx: tela.Context, since: integer, text: string) Makes those since that count one text.
---@field setOutline fun(ctx: tela.Context, color: any, fontSize: number) Sets the pen for outlined text.
---@field gameMath fun(): mathlib? The `math` of the game's script.
---@field getBest fun(key: string): any As tela.storage.getItem, but a failure only warns.
---@field setBest fun(key: string, score: number) Likewise, and keeps the score in memory.
---@field wantGamepads fun()
---@field rumble fun(index: integer, strong: number, weak: number, milliseconds: number)

---@type tela.BasicSupport
local support = ...

---@alias tela.Kind "number"|"size"|"boolean"|"text"|"function"|"list"|"any"|string[]

---@class (private) tela.Checks
local checks = {}

---@param value any
---@return boolean
local function isFinite(value)
  return type(value) == "number" and math.abs(value) < math.huge
end

---@param value any
---@return boolean
local function isCallable(value)
  local metatable = getmetatable(value)
  return type(value) == "function" or type(metatable) == "table" and metatable.__call ~= nil
end

---What the value should have been, if it is not of the kind.
---@param value any
---@param kind tela.Kind
---@return string|false
local function complaint(value, kind)
  if type(kind) == "table" then
    for _, choice in ipairs(kind) do
      if value == choice then
        return false
      end
    end
    return 'one of "' .. table.concat(kind, '", "') .. '"'
  end
  return kind == "number" and not isFinite(value) and "a finite number"
    or kind == "size" and not (isFinite(value) and value >= 0) and "a finite number, 0 or more"
    or kind == "boolean" and type(value) ~= "boolean" and "true or false"
    or kind == "text" and type(value) ~= "string" and type(value) ~= "number" and "a string or a number"
    or kind == "function" and not isCallable(value) and "a function"
    or kind == "list" and type(value) ~= "table" and "a table"
end

---@param what string Such as "tela.tween: the target".
---@param value any
---@param kind tela.Kind
function checks.value(what, value, kind)
  local wanted = complaint(value, kind)
  if wanted then
    support.fail(("TypeError: %s must be %s, not %s"):format(what, wanted, support.describe(value)))
  end
end

---As `tostring`, but a whole number has no ".0".
---@param value any
---@return string
function checks.toText(value)
  return tostring(type(value) == "number" and math.tointeger(value) or value)
end

---@param value any
---@return string? name Such as "Clock", for an object that is written in C.
function checks.classOf(value)
  local metatable = type(value) == "userdata" and debug.getmetatable(value)
  return metatable and metatable.__name or nil
end

---@param what string
---@param value any
---@param class string
function checks.object(what, value, class)
  if checks.classOf(value) ~= class then
    support.fail(
      ("TypeError: %s must be a %s, not %s"):format(what, class, support.describe(value))
    )
  end
end

---Any field may be nil.
---@param owner string
---@param kinds table<string, tela.Kind>
---@param key any
---@param value any
function checks.field(owner, kinds, key, value)
  if not kinds[key] then
    support.fail(
      ("TypeError: %s has no field %s%s"):format(
        owner,
        support.describe(key),
        support.suggest(key, kinds)
      )
    )
  elseif value ~= nil then
    checks.value(owner .. ": " .. key, value, kinds[key])
  end
end

---@param owner string
---@param kinds table<string, tela.Kind>
---@param options any
---@return table
function checks.options(owner, kinds, options)
  options = options or {}
  checks.value(owner .. ": the options", options, "list")
  for key, value in pairs(options) do
    checks.field(owner, kinds, key, value)
  end
  return options
end

---@param count integer How many there would be.
---@param most integer
---@param what string Such as "widgets".
function checks.limit(count, most, what)
  if count > most then
    support.fail(("RangeError: there can be at most %d %s"):format(most, what))
  end
end

---For the first argument of a method: returns what `instances` holds for it.
---@generic T
---@param name string
---@param self any
---@param instances table<any, T>
---@return T
function checks.colon(name, self, instances)
  return instances[self]
    or support.fail(
      ("TypeError: %s is a method: call it with a colon, as in :%s(...)"):format(name, name)
    )
end

---Makes each Lua function in a table refuse more arguments than it has parameters, and refuse the
---table itself, which a call with a colon passes.
---@param functions table
function checks.guardFunctions(functions)
  for name, original in pairs(functions) do
    local info = type(original) == "function" and debug.getinfo(original, "u")
    if info and not info.isvararg then
      local firstSurplus, select = info.nparams + 1, select
      functions[name] = function(...)
        if ... == functions then
          local message = "TypeError: %s is a plain function: call it with a dot, as in .%s(...)"
          support.fail(message:format(name, name))
        elseif select(firstSurplus, ...) ~= nil then
          local message = "TypeError: too many arguments for %s: the last is %s"
          support.fail(message:format(name, support.describe((select(-1, ...)))))
        end
        return original(...)
      end
    end
  end
end

return checks

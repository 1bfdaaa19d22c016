-- The values that are the same in every lane: constants, what the function reads from outside, and
-- whatever follows from those. Plain Lua works them out before each run, in a list of steps. A step
-- also tests what the program has assumed, such as a type; if that fails, another program is needed.

---@type tela.Compilation
local job = ...
local support, memory = job.support, job.memory

local MOST_LOCALS = 150 -- of a recipe: Lua allows a function 200

---@class (private) tela.Known
---@field value any As it is while the function is being compiled.
---@field id integer The same in each compilation of the function.
---@field name string? For messages.
---@field isConstant boolean?
---@field isRows boolean? It is a copy of a list, of which each lane holds one row: see lists.lua.
---@field closure tela.Closure? For a function made inside a compiled one.
---@field apply function? Works it out from its inputs.
---@field inputs tela.Known[]?
---@field test function? The program holds only while this gives `expected` for the value.
---@field expected any

---@class (private) tela.Captured
local captured = {
  ---@type tela.Known[] Those whose tests must hold.
  assumed = {},
  ---A bit for each kind of value, as in bindings/compiler/program.c. Integers come in three sizes.
  KINDS = { NIL = 1, FALSE = 2, TRUE = 4, TABLE = 8, OTHER = 16, FLOAT = 32, NUMBERS = ~31 },
  SIZES = { [64] = 2.0 ^ 12, [128] = 2.0 ^ 24, [256] = 2.0 ^ 64 },
}

---@type table<string, tela.Known>
local byKey = {}

---@param key string
---@param known table
---@return tela.Known
local function intern(key, known)
  if not memory.ids[key] then
    memory.idCount = memory.idCount + 1
    memory.ids[key] = memory.idCount
  end
  known.id, byKey[key] = memory.ids[key], known
  return known
end

---A text that is the same for the same value in every compilation. The compiler's own functions are
---made anew each time, so they go by the line that defines them.
---@param value any
---@return string
local function keyOf(value)
  local kind = math.type(value) or type(value)
  if kind == "function" then
    local info = debug.getinfo(value, "S")
    return info.what == "C" and ("%p"):format(value) or info.source .. info.linedefined
  end
  return kind .. (kind == "float" and string.pack("n", value) or tostring(value))
end

---@param value nil|boolean|number|string
---@return tela.Known
function captured.constant(value)
  local key = keyOf(value)
  return byKey[key] or intern(key, { value = value, isConstant = true })
end

captured.NIL, captured.TRUE, captured.FALSE =
  captured.constant(nil), captured.constant(true), captured.constant(false)
captured.root = intern("the function", { value = job.callback })

---A step of the recipe, which calls `apply` with up to three values. It is taken now too, and gives
---nil and the message if it raises. `apply` outlives this compilation, so must hold nothing of it.
---@param apply function
---@param ... tela.Known
---@return tela.Known?, string?
function captured.try(apply, ...)
  local inputs, key, values, isConstant = { ... }, keyOf(apply), {}, true
  for i, input in ipairs(inputs) do
    key, values[i] = key .. " " .. input.id, input.value
    isConstant = isConstant and input.isConstant == true
  end
  if byKey[key] then
    return byKey[key]
  end
  local isDone, value = pcall(apply, table.unpack(values, 1, #inputs))
  if not isDone then
    return nil, (tostring(value):gsub("^.-:%d+: ", ""):gsub("^%a+Error: ", ""))
  end
  return isConstant and captured.constant(value)
    or intern(key, { value = value, apply = apply, inputs = inputs })
end

---@param apply function
---@param ... tela.Known
---@return tela.Known
function captured.apply(apply, ...)
  local known, problem = captured.try(apply, ...)
  return known or job.trace.mistake(problem or "")
end

---@param known tela.Known
---@param test function
---@return tela.Known
local function assume(known, test)
  if not known.isConstant then
    known.test, known.expected = test, test(known.value)
    table.insert(captured.assumed, known)
  end
  return known
end

---Assumes that a value keeps its type, and that a function keeps its code.
---@param known tela.Known
---@param name string?
---@return tela.Known
function captured.assumeType(known, name)
  known.name = not known.isConstant and name or nil
  return assume(known, job.typeOf)
end

---@param value any
local function itself(value)
  return value
end

---Assumes that it keeps its value. A step has one test, so one that has another gets a second step.
---@param known tela.Known
function captured.assumeValue(known)
  assume(known.test and known.test ~= itself and captured.apply(itself, known) or known, itself)
end

---@param allowed integer
local function testForKinds(allowed)
  return function(kinds)
    return kinds & ~allowed == 0
  end
end

---Assumes that only those kinds occur that have been seen here, now or in an earlier compilation. So
---a value that goes back and forth between integer and float soon has one program for both.
---@param kinds tela.Known A bit for each.
---@return integer
function captured.assumeKinds(kinds)
  local seen = kinds.value | (memory.kinds[kinds.id] or 0)
  memory.kinds[kinds.id] = seen
  assume(kinds, testForKinds(seen))
  return seen
end

---@type tela.Known?, table<tela.Known, boolean>
local watched, isWatched = nil, {}

---Tells the caller in C of an entity or a typed array that the recipe reads and the run may change.
---@param owner tela.Known The object, or rows that may hold some.
function captured.watch(owner)
  if not isWatched[owner] then
    watched = captured.apply(job.rows.withObjects, watched or captured.NIL, owner)
    isWatched[owner] = true
  end
end

---@param object any
---@param key any
function captured.index(object, key)
  return object[key]
end

---@param known tela.Known
---@return string
function captured.describe(known)
  local description = support.describe(known.value)
  return known.name and ("%s, which is %s"):format(known.name, description) or description
end

---Gives the program's arguments for a closure, or nil if they break what the program has assumed.
---Their field `watched` is the list that captured.watch has made.
---@alias tela.Recipe fun(callback: function): table?

---Writes out as Lua the steps that the outputs and the tests need, each after its inputs. Every value
---goes into that code by its place in a list, and never as text.
---@param outputs tela.Known[]
---@return tela.Recipe
function captured.recipe(outputs)
  local lines, given, givenCount, stepCount, nameOf = {}, {}, 0, 0, { [captured.root] = "callback" }

  ---@param value any
  local function give(value)
    givenCount = givenCount + 1
    given[givenCount] = value
    return ("given[%d]"):format(givenCount)
  end

  ---@param known tela.Known
  ---@return string
  local function name(known)
    if not (nameOf[known] or known.apply) then
      nameOf[known] = give(known.value)
    elseif not nameOf[known] then
      local inputs = {}
      for i, input in ipairs(known.inputs) do
        inputs[i] = name(input)
      end
      stepCount = stepCount + 1
      local isLocal = stepCount <= MOST_LOCALS
      local own = (isLocal and "v%d" or "more[%d]"):format(stepCount)
      local call = ("%s(%s)"):format(give(known.apply), table.concat(inputs, ","))
      table.insert(lines, ("%s%s = %s;"):format(isLocal and "local " or "", own, call))
      if known.test then
        local test = "if %s(%s) ~= %s then return end"
        table.insert(lines, test:format(give(known.test), own, give(known.expected)))
      end
      nameOf[known] = own
    end
    return nameOf[known]
  end

  for _, known in ipairs(captured.assumed) do
    name(known)
  end
  local results = {}
  for i, known in ipairs(outputs) do
    results[i] = name(known)
  end
  results[#results + 1] = watched and "watched = " .. name(watched)
  local code =
    "local all = ... return function(callback) local given, more = all, %s %s return {%s} end"
  local more = stepCount > MOST_LOCALS and "{}" or "nil"
  code = code:format(more, table.concat(lines, " "), table.concat(results, ","))
  return assert(load(code, "=tela/compiler/recipe", "t", {}))(given)
end

return captured

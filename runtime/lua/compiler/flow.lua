-- Branches and loops, by if-conversion. Each path through the function has a mask of the lanes that
-- take it, and where paths meet, their registers are selected by mask. A loop runs until no lane is
-- left in it, and each way out keeps the registers of the lanes that leave there.
--
-- A register that changes from turn to turn is held in variables. Its "model" is a value that has
-- every case which the register can have, and so says which variables it needs.

---@type tela.Compilation
local job = ...
local captured, graph, numbers, values = job.captured, job.graph, job.numbers, job.values
local ALL, NONE, NIL = graph.ALL, graph.NONE, captured.NIL

local MOST_PASSES, MOST_COUNTED_TURNS = 10, 10000

---@class (private) tela.Path
---@field mask tela.Node
---@field block tela.Block
---@field mayRun tela.Known False if, for the captured values, no lane can come here.
---@field registers table<integer|string, tela.Value> Lua's, of all the calls in progress. A missing one is nil.
---@field top integer The register after the last result of a call.
---@field target integer? Where it has jumped to.

---@class (private) tela.Loop
---@field first integer
---@field last integer
---@field entry tela.Path
---@field start tela.Node

---@class (private) tela.Flow
local flow = {}

---@param path tela.Path
---@param mask tela.Node
---@param parent tela.Block
---@return tela.Path
local function derive(path, mask, parent)
  local registers = {}
  for key, value in pairs(path.registers) do
    registers[key] = value
  end
  local block = { mask = mask, parent = parent, depth = parent.depth + 1 }
  return { mask = mask, block = block, mayRun = path.mayRun, registers = registers, top = path.top }
end

---@param a boolean
---@param b boolean
local function bothHold(a, b)
  return a and b
end

---@param a boolean
---@param b boolean
local function eitherHolds(a, b)
  return a or b
end

---The part of the present path where a boolean is true, if there can be any.
---@param condition tela.Value
---@return tela.Path?
function flow.where(condition)
  local path = job.state
  local mask = graph.both(path.mask, values.mask(condition))
  if mask == NONE or mask == path.mask then
    return mask ~= NONE and path or nil
  end
  local side = derive(path, mask, path.block)
  if not condition.cases then
    side.mayRun = captured.apply(bothHold, path.mayRun, condition --[[@as tela.Known]])
  end
  return side
end

---A new path, for those lanes of another that are in the mask.
---@param path tela.Path
---@param mask tela.Node
---@return tela.Path
function flow.branchOff(path, mask)
  job.state = path
  return derive(path, graph.both(path.mask, mask), path.block)
end

---@param a tela.Path
---@param b tela.Path
---@return tela.Path
local function merge(a, b)
  job.state = derive(b, NONE, graph.commonBlock(a.block, b.block))
  local path = job.state
  path.mask = graph.either(a.mask, b.mask)
  path.block.mask, path.top = path.mask, math.max(a.top, b.top)
  path.mayRun = a.mayRun == b.mayRun and a.mayRun or captured.apply(eitherHolds, a.mayRun, b.mayRun)
  for key in pairs(a.registers) do
    path.registers[key] = b.registers[key] or NIL
  end
  for key, value in pairs(path.registers) do
    path.registers[key] = values.select(a.mask, a.registers[key] or NIL, value)
  end
  return path
end

---Joins the paths that have jumped to an instruction, and the one that runs on into it.
---@param frame tela.Frame
---@param target integer
---@param path tela.Path?
---@return tela.Path?
function flow.arrive(frame, target, path)
  for i = #frame.jumps, 1, -1 do
    if frame.jumps[i].target == target then
      local other = table.remove(frame.jumps, i)
      path = path and merge(other, path) or other
    end
  end
  return path
end

---Forgets the registers that hold nothing at the start of a statement.
---@param frame tela.Frame
---@param path tela.Path
---@param pc integer
local function dropTemporaries(frame, path, pc)
  local top = pc > #frame.prototype.code and path.top or frame.base + frame.prototype.localsAt(pc)
  for key in pairs(path.registers) do
    if type(key) == "number" and key >= top then
      path.registers[key] = nil
    end
  end
end

---A value like this one, with a variable for each part of it that can change.
---@param model tela.Value
---@param start tela.Node
---@return tela.Value
local function variablesLike(model, start)
  ---@param node tela.Node
  local function like(node)
    return (node == ALL or node == NONE) and node or graph.variable(node.type, start)
  end
  local cases = {}
  for i, case in ipairs(values.cases(model)) do
    local number = case.number
    cases[i] = { key = case.key, when = like(case.when) }
    cases[i].number = number
      and {
        real = like(number.real),
        isInteger = like(number.isInteger),
        integer = like(number.integer),
        limit = number.limit,
        growth = number.growth,
      }
  end
  return { cases = cases }
end

---Calls `visit` with each variable of `target`, and the part of `source` that belongs in it.
---@param target tela.Value
---@param source tela.Value
---@param visit fun(variable: tela.Node, node: tela.Node)
local function pairUp(target, source, visit)
  local cases = values.cases(source)
  for _, case in ipairs(target.cases) do
    local other = values.find(cases, case.key) or { when = NONE }
    local parts = { case.when, other.when }
    if other.number then
      local to, from = assert(case.number), assert(other.number)
      parts = { case.when, other.when, to.real, from.real, to.isInteger, from.isInteger }
      table.move({ to.integer, from.integer }, 1, 2, 7, parts)
    end
    for i = 1, #parts, 2 do
      if parts[i].op == "variable" and parts[i] ~= parts[i + 1] then
        visit(parts[i], parts[i + 1])
      end
    end
  end
end

---The path on the outside of a way out of the loop. It gathers the lanes that leave there in any
---turn, and each lane's registers as they were then.
---@param loop tela.Loop
---@param path tela.Path
---@return tela.Path
local function leave(loop, path)
  local left = graph.variable("mask", loop.start)
  left.startsEmpty = true
  local outside = derive(path, left, loop.entry.block)
  job.state = path
  graph.move(left, graph.either(left, path.mask))
  for key, value in pairs(path.registers) do
    if value.cases and value ~= loop.entry.registers[key] then
      outside.registers[key] = variablesLike(value, loop.start)
      pairUp(outside.registers[key], value, function(variable, node)
        graph.move(variable, graph.select(path.mask, node, variable))
      end)
    end
  end
  return outside
end

---@param frame tela.Frame
---@param path tela.Path?
---@param target integer One past the last instruction, for a return.
function flow.jump(frame, path, target)
  if not path then
    return
  end
  for _, loop in ipairs(frame.loops) do
    if target < loop.first or target > loop.last then
      dropTemporaries(frame, path, target)
      path = leave(loop, path)
      break
    end
  end
  path.target = target
  table.insert(frame.jumps, path)
end

---Whether variables made like `model` can hold the value.
---@param model tela.Value
---@param value tela.Value
local function canHold(model, value)
  for _, case in ipairs(values.cases(value)) do
    local room = values.find(values.cases(model), case.key)
    local number, within = case.number, room and room.number
    if not room then
      return false
    elseif number and within then
      local isFixed = within.isInteger == ALL or within.isInteger == NONE
      local isTooLarge = number.limit > within.limit + (within.growth or 0)
      if isTooLarge or isFixed and number.isInteger ~= within.isInteger then
        return false
      end
    end
  end
  return true
end

---A model that can hold the value as well (widening, as in abstract interpretation). An integer that
---grows is first taken for a counter, which gains the same in each turn; if it gains more, it may be
---of any size.
---@param model tela.Value
---@param value tela.Value
---@return tela.Value
local function widen(model, value)
  local anywhere = graph.inUse()
  local wider = variablesLike(values.select(anywhere, model, value), anywhere)
  for _, case in ipairs(wider.cases) do
    local before = case.number and values.find(values.cases(model), case.key)
    local number, old = case.number, before and before.number
    if number and old and number.limit > old.limit + (old.growth or 0) then
      number.growth = not old.growth and number.limit - old.limit or 0
      number.limit = old.growth and numbers.HUGE
        or math.min(old.limit + number.growth * job.mostTurns, numbers.HUGE)
    elseif number and old then
      number.limit, number.growth = old.limit, old.growth
    end
  end
  return wider
end

---Traces one turn, in which the registers that have a model are variables.
---@param frame tela.Frame
---@param loop tela.Loop
---@param models table<integer|string, tela.Value>
---@param traceBody fun(path: tela.Path)
---@return boolean fits False if the models have had to grow.
local function traceTurn(frame, loop, models, traceBody)
  local entry = loop.entry
  job.state = entry
  loop.start = { op = "loop", cleared = {} }
  local head, carried = derive(entry, graph.variable("mask", loop.start), entry.block), {}
  local mask = head.mask
  graph.move(mask, graph.both(entry.mask, graph.inUse()))
  for key, model in pairs(models) do
    carried[key] = variablesLike(model, loop.start)
    head.registers[key] = carried[key]
    pairUp(carried[key], entry.registers[key] or NIL, graph.move)
  end
  graph.add(loop.start)
  local headBlock = head.block
  headBlock.isHead = true
  traceBody(head)

  local back, fits = flow.arrive(frame, loop.first, nil), true
  job.state = back or derive(entry, NONE, headBlock)
  dropTemporaries(frame, job.state, loop.first)
  for key, value in pairs(back and back.registers or {}) do
    local before = entry.registers[key] or NIL
    if
      carried[key] and not canHold(carried[key], value) or not carried[key] and value ~= before
    then
      models[key], fits = widen(models[key] or before, value), false
    end
  end
  if not fits then
    return false
  end

  local moves = {}
  for key, variables in pairs(back and carried or {}) do
    pairUp(variables, job.state.registers[key] or NIL, function(variable, node)
      -- All are assigned at once, so one variable's old value must be set aside for another.
      table.insert(moves, { variable, node.op == "variable" and graph.copy(node) or node })
    end)
  end
  for _, move in ipairs(moves) do
    graph.move(move[1], move[2])
  end
  graph.move(mask, job.state.mask)
  graph.add({ op = "repeat", detail = loop.start, place = job.trace.place(loop.first), mask })
  return true
end

---@param list any[]
---@param length integer
local function truncate(list, length)
  for i = #list, length + 1, -1 do
    list[i] = nil
  end
end

---A step of the recipe: a limit half a step past the last value that Lua's own loop reaches.
---@param first number
---@param limit number
---@param step number
local function clearLimit(first, limit, step)
  local count = first + 0.0
  for _ = 1, math.min((limit - first) / step + 2, MOST_COUNTED_TURNS) do
    if step > 0 and count > limit or step < 0 and count < limit then
      return count - step / 2
    end
    count = count + step
  end
  return limit
end

---In single precision, `for t = 0, 1, 0.1` would make one turn fewer than it does in Lua.
---@param registers table<integer|string, tela.Value>
---@param at integer The loop's counter. Its limit and its step follow.
local function keepTurnCount(registers, at)
  local first, limit, step =
    registers[at] or NIL, registers[at + 1] or NIL, registers[at + 2] or NIL
  local isKnown = not step.cases and type(step.value) == "number"
  if
    not job.isExact
    and isKnown
    and numbers.known(step --[[@as tela.Known]]).isInteger ~= ALL
  then
    registers[at + 1] = values.fold(clearLimit, first, limit, step) or limit
  end
end

---Leaves it to Lua if the counter might wrap round, or a bound is NaN, for which Lua may make turns.
---@param registers table<integer|string, tela.Value>
---@param at integer As above.
local function checkBounds(registers, at)
  for i, most in ipairs({ 2.0 ^ 62, math.huge, 2.0 ^ 61 / job.mostTurns }) do
    for _, case in ipairs(values.cases(registers[at + i - 1] or NIL)) do
      local bound = case.number -- FORPREP deals with any other type
      if bound and (bound.isInteger ~= ALL or bound.limit > most) then
        graph.require(graph.test("within", bound.real, numbers.real(most)))
      end
    end
  end
end

---Finds out what changes from turn to turn by tracing the loop again until nothing more does.
---@param frame tela.Frame
---@param entry tela.Path
---@param first integer
---@param traceBody fun(path: tela.Path)
function flow.loop(frame, entry, first, traceBody)
  local loop = { first = first, last = frame.prototype.loopEnds[first], entry = entry }
  local opener = frame.prototype.code[first]
  if opener.op == "FORPREP" and job.isExact then
    job.state = entry
    checkBounds(entry.registers, frame.base + opener.a)
  end
  local codeLength, jumps, assumed, models = #graph.code, #frame.jumps, #captured.assumed, {}
  dropTemporaries(frame, entry, first)
  if opener.op == "FORPREP" then
    keepTurnCount(entry.registers, frame.base + opener.a)
  end
  if opener.op == "FORPREP" or opener.op == "TFORPREP" then -- its counter is sure to change
    local key = frame.base + opener.a + (opener.op == "FORPREP" and 0 or 2)
    models[key] = entry.registers[key]
  end
  table.insert(frame.loops, loop)
  for _ = 1, MOST_PASSES do
    if traceTurn(frame, loop, models, traceBody) then
      table.remove(frame.loops)
      return
    end
    graph.truncate(codeLength)
    truncate(frame.jumps, jumps)
    truncate(captured.assumed, assumed)
  end
  frame.pc = first
  job.trace.refuse(
    "go from one table or function to the next in a loop",
    "use a list, and an index"
  )
end

return flow

-- What each of Lua's opcodes does to the registers of the present path. One that ends the path
-- leaves job.state nil.

---@type tela.Compilation
local job = ...
local captured, graph, numbers, values = job.captured, job.graph, job.numbers, job.values
local flow, trace, lists, library = job.flow, job.trace, job.lists, job.library
local constant, NIL = captured.constant, captured.NIL

local SIGNED = 127 -- what a small signed operand is stored plus

---@type table<string, fun(instruction: tela.Bytecode): any>
local run = {}

---@param register integer
---@return tela.Value
local function get(register)
  return job.state.registers[job.frame.base + register] or NIL
end

---@param register integer
---@param value tela.Value
---@param path tela.Path?
local function set(register, value, path)
  (path or job.state).registers[job.frame.base + register] = value
end

---@param index integer
local function constantAt(index)
  return constant(job.frame.prototype.constants[index])
end

---@param first integer
---@param count integer -1 for all, up to the last result of a call.
---@return tela.Value[]
local function getList(first, count)
  local list = {}
  for i = 1, count >= 0 and count or job.state.top - job.frame.base - first do
    list[i] = get(first + i - 1)
  end
  return list
end

---@param first integer
---@param count integer -1 for all.
---@param list tela.Value[]
local function setList(first, count, list)
  for i = 1, count >= 0 and count or #list do
    set(first + i - 1, list[i] or NIL)
  end
  job.state.top = job.frame.base + first + #list
end

---@param target integer
---@param path tela.Path?
local function jump(target, path)
  flow.jump(job.frame, path or job.state, target)
  job.state = nil
end

---@param index integer
---@return tela.Value
local function upvalue(index)
  local place = job.frame.upvalues[index]
  return type(place) == "function" and place() or job.state.registers[place] or NIL
end

-- Opcodes that just set register A

-- stylua: ignore
---@type table<string, fun(instruction: tela.Bytecode): tela.Value>
local RESULTS = {
  MOVE = function(i) return get(i.b) end,
  LOADI = function(i) return constant(i.bx - 0xffff) end,
  LOADF = function(i) return constant(i.bx - 0xffff + 0.0) end,
  LOADK = function(i) return constantAt(i.bx) end,
  LOADFALSE = function() return captured.FALSE end,
  LOADTRUE = function() return captured.TRUE end,
  GETUPVAL = function(i) return upvalue(i.b) end,
  GETTABUP = function(i) return lists.index(upvalue(i.b), constantAt(i.c)) end,
  GETTABLE = function(i) return lists.index(get(i.b), get(i.c)) end,
  GETI = function(i) return lists.index(get(i.b), constant(i.c)) end,
  GETFIELD = function(i) return lists.index(get(i.b), constantAt(i.c)) end,
  ADDI = function(i) return values.arithmetic("ADD", get(i.b), constant(i.c - SIGNED)) end,
  SHRI = function(i) return values.arithmetic("SHR", get(i.b), constant(i.c - SIGNED)) end,
  SHLI = function(i) return values.arithmetic("SHL", constant(i.c - SIGNED), get(i.b)) end,
  UNM = function(i) return values.arithmetic("UNM", get(i.b), get(i.b)) end,
  BNOT = function(i) return values.arithmetic("BNOT", get(i.b), get(i.b)) end,
  NOT = function(i) return values.negate(get(i.b)) end,
  LEN = function(i) return lists.length(get(i.b)) end,
}

for name in ("ADD SUB MUL MOD POW DIV IDIV BAND BOR BXOR SHL SHR"):gmatch("%S+") do
  RESULTS[name] = function(i)
    return values.arithmetic(name, get(i.b), get(i.c))
  end
  RESULTS[name .. "K"] = function(i)
    return values.arithmetic(name, get(i.b), constantAt(i.c))
  end
end

-- A loop is traced more than once, and must find the same function each time.
function RESULTS.CLOSURE(i)
  local frame, upvalues = job.frame, {}
  local prototype = frame.prototype.inner[i.bx]
  for index, outer in pairs(prototype.upvalues) do
    upvalues[index] = outer.isLocal and frame.base + outer.index or frame.upvalues[outer.index]
  end
  local closure = { prototype = prototype, upvalues = upvalues }
  frame.closures[i.bx] = frame.closures[i.bx] or { value = print, closure = closure } -- any function will do
  return frame.closures[i.bx]
end

for name, result in pairs(RESULTS) do
  run[name] = function(i)
    set(i.a, result(i))
  end
end

function run.LOADNIL(i)
  setList(i.a, i.b + 1, {})
end

function run.VARARG(i)
  setList(i.a, i.c - 1, job.frame.extra)
end

function run.SELF(i)
  local object = get(i.b)
  set(i.a, lists.index(object, i.k and constantAt(i.c) or get(i.c)))
  set(i.a + 1, object)
end

-- Metamethods are not followed, and TFORPREP does the work of TFORCALL.
for name in ("MMBIN MMBINI MMBINK VARARGPREP TFORCALL"):gmatch("%S+") do
  run[name] = function() end
end

-- Assignments

local function refuseOutside()
  trace.refuse("assign to anything outside itself", job.assignmentAdvice)
end

function run.SETUPVAL(i)
  local place = job.frame.upvalues[i.b]
  job.state.registers[type(place) == "number" and place or refuseOutside()] = get(i.a)
end

---@param object tela.Value
---@param key tela.Value
---@param i tela.Bytecode
local function assign(object, key, i)
  if not job.rule or object ~= job.rule.ENTITY then
    refuseOutside()
  end
  job.rule.assign(key, i.k and constantAt(i.c) or get(i.c))
end

function run.SETFIELD(i)
  assign(get(i.a), constantAt(i.b), i)
end

function run.SETTABLE(i)
  assign(get(i.a), get(i.b), i)
end

function run.SETTABUP(i)
  assign(upvalue(i.a), constantAt(i.b), i)
end

run.SETI = refuseOutside

for name, refusal in pairs({
  NEWTABLE = { "make a table", "use a local for each value, or make the table outside" },
  CONCAT = { "join strings", "use numbers, or join them outside" },
  TBC = { "have a variable to be closed", "use a plain local" },
  LOADKX = { "be this large", "move its constants into a typed array" },
}) do
  run[name] = function()
    trace.refuse(refusal[1], refusal[2])
  end
end

-- Branches

function run.JMP(i)
  jump(i.target)
end

function run.LFALSESKIP(i)
  set(i.a, captured.FALSE)
  jump(job.frame.pc + 2)
end

---Splits the path: the lanes in which the boolean is `wanted` go on, and the rest jump.
---@param boolean tela.Value
---@param wanted boolean
---@param target integer
---@param tested integer? A register whose truth that is.
---@return tela.Path? going
local function branch(boolean, wanted, target, tested)
  local opposite = values.negate(boolean)
  local going, jumping =
    flow.where(wanted and boolean or opposite), flow.where(wanted and opposite or boolean)
  if tested and going and jumping then
    set(tested, values.narrow(get(tested), wanted), going)
    set(tested, values.narrow(get(tested), not wanted), jumping)
  end
  flow.jump(job.frame, jumping, target)
  job.state = going --[[@as tela.Path]]
  return going
end

-- stylua: ignore
---@type table<string, fun(a: tela.Value, instruction: tela.Bytecode): tela.Value>
local CONDITIONS = {
  EQ = function(a, i) return values.equal(a, get(i.b)) end,
  EQK = function(a, i) return values.equal(a, constantAt(i.b)) end,
  EQI = function(a, i) return values.equal(a, constant(i.b - SIGNED)) end,
  LT = function(a, i) return values.compare("less", a, get(i.b)) end,
  LE = function(a, i) return values.compare("at_most", a, get(i.b)) end,
  LTI = function(a, i) return values.compare("less", a, constant(i.b - SIGNED)) end,
  LEI = function(a, i) return values.compare("at_most", a, constant(i.b - SIGNED)) end,
  GTI = function(a, i) return values.compare("less", constant(i.b - SIGNED), a) end,
  GEI = function(a, i) return values.compare("at_most", constant(i.b - SIGNED), a) end,
}

-- A test is followed by a jump, which it may skip.
for name, condition in pairs(CONDITIONS) do
  run[name] = function(i)
    branch(condition(get(i.a), i), i.k, job.frame.pc + 2)
  end
end

function run.TEST(i)
  branch(values.truth(get(i.a)), i.k, job.frame.pc + 2, i.a)
end

function run.TESTSET(i)
  local value = get(i.b)
  if branch(values.truth(value), i.k, job.frame.pc + 2) then
    set(i.a, values.narrow(value, i.k))
  end
end

-- `for` loops. Lua tests at the end of each turn. Here every turn goes back to the PREP instruction,
-- which makes the test, so that all loops have the shape of a `while`.

---@param register integer
local function loopNumber(register)
  return values.number(get(register), "a for loop")
end

---@param opener tela.Bytecode
---@return tela.Number
local function nextCount(opener)
  local isNumeric = opener.op == "FORPREP"
  local step = isNumeric and loopNumber(opener.a + 2) or numbers.constant(1)
  return numbers.operators.ADD(loopNumber(opener.a + (isNumeric and 0 or 2)), step)
end

function run.FORPREP(i)
  local count, limit, step = loopNumber(i.a), loopNumber(i.a + 1), loopNumber(i.a + 2)
  local zero, compare = numbers.constant(0), numbers.compare
  local rises = values.mask(values.compare("less", constant(0), get(i.a + 2)))
  graph.giveUp(step.constant and step.constant ~= 0 and graph.NONE or compare("equal", step, zero))
  count = numbers.select(step.isInteger, count, numbers.float(count.real))
  local goesOn =
    graph.select(rises, compare("at_most", count, limit), compare("at_most", limit, count))
  if branch(values.ofMask(goesOn), true, i.target) then
    set(i.a + 3, values.ofNumber(count))
  end
end

---Lua counts a loop's turns beforehand, so its counter never wraps round. Only a shader has to
---watch for that: see checkBounds in flow.lua.
---@param opener tela.Bytecode
---@param count tela.Number The next.
---@return tela.Node
local function hasWrapped(opener, count)
  if job.isExact or count.limit < math.maxinteger then
    return graph.NONE
  end
  local rises = values.mask(values.compare("less", constant(0), get(opener.a + 2)))
  local isLess = graph.test("less", count.integer, loopNumber(opener.a).integer)
  return graph.both(count.isInteger, graph.select(rises, isLess, graph.without(graph.ALL, isLess)))
end

function run.FORLOOP(i)
  local opener = job.frame.prototype.code[i.target]
  local count = nextCount(opener)
  local wrapped = hasWrapped(opener, count)
  if wrapped == graph.NONE or branch(values.ofMask(wrapped), false, opener.target) then
    set(i.a, values.ofNumber(count))
    jump(i.target)
  end
end

function run.TFORPREP(i)
  if get(i.a) ~= library.IPAIRS then
    trace.refuse("loop with an iterator", "use ipairs, or write for i = 1, #list")
  end
  local index = values.ofNumber(nextCount(i))
  local item = lists.index(get(i.a + 1), index)
  if branch(values.equal(item, NIL), false, i.target) then
    local kept = {}
    for _, case in ipairs(values.cases(item)) do
      kept[#kept + 1] = case.key ~= NIL and case or nil
    end
    set(i.a + 2, index)
    setList(i.a + 4, job.frame.prototype.code[i.target - 2].c, { index, values.ofCases(kept) })
  end
end

run.TFORLOOP = run.JMP

-- Calls

---A function that is made inside a compiled one reads its upvalues straight from the registers, so
---it must not outlast them.
---@param list table<any, tela.Value>
---@param level integer The first of the registers that are ending.
local function refuseEscapes(list, level)
  for key, value in pairs(list) do
    for _, case in ipairs(value.cases or { { key = value } }) do
      local closure = (type(key) ~= "number" or key < level) and case.key.closure
      for _, place in pairs(closure and closure.upvalues or {}) do
        if type(place) == "number" and place >= level then
          trace.refuse("keep a function after its variables have ended", "pass it arguments")
        end
      end
    end
  end
end

function run.CLOSE(i)
  refuseEscapes(job.state.registers, job.frame.base + i.a)
end

---For a register that holds different things in different lanes: makes the call once for each of
---them that is of the class, as if in the branches of an `if`.
---@param i tela.Bytecode
---@param register integer
---@param class "function"|"picture"
---@return boolean hasCalled
local function callForEach(i, register, class)
  local before, cases, covered = job.state, {}, graph.NONE
  for _, case in ipairs(get(register).cases or {}) do
    if job.support.classOf(case.key.value) == class then
      cases[#cases + 1], covered = case, graph.either(covered, case.when)
    end
  end
  if not cases[1] then
    return false
  end
  graph.require(covered)
  for _, case in ipairs(cases) do
    job.state = flow.branchOff(before, case.when)
    set(register, case.key)
    flow.jump(job.frame, trace.step(run.CALL, i), job.frame.pc + 1)
  end
  job.state = nil
  return true
end

function run.CALL(i)
  local callee, arguments = get(i.a), getList(i.a + 1, i.b - 1)
  if callee.cases then
    return callForEach(i, i.a, "function")
      or trace.mistake("attempt to call " .. values.describe(callee))
  end
  ---@cast callee tela.Known
  local closure = callee.closure or library.closureOf(callee)
  if not closure and arguments[1] and callForEach(i, i.a + 1, "picture") then
    return
  end
  if closure then
    trace.call(closure, job.frame.base + i.a + 1, arguments)
  end
  local results = closure and getList(i.a, -1) or library.call(callee, arguments)
  setList(i.a, i.op == "CALL" and i.c - 1 or -1, results)
end

run.TAILCALL = run.CALL -- a RETURN of all its results follows

function run.RETURN(i)
  local results = getList(i.a, i.op == "RETURN0" and 0 or i.op == "RETURN1" and 1 or i.b - 1)
  local frame, registers = job.frame, job.state.registers
  for key in pairs(registers) do
    if type(key) == "number" and key >= frame.base - 1 then
      registers[key] = nil
    end
  end
  refuseEscapes(registers, frame.base)
  for _, result in ipairs(results) do
    refuseEscapes({ result = result }, frame.base)
  end
  setList(-1, -1, results)
  jump(#frame.prototype.code + 1)
end

run.RETURN0, run.RETURN1 = run.RETURN, run.RETURN

return run

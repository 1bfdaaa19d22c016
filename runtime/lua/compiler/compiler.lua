-- Compiles a Lua function for compiler/executor/, by partial evaluation of its bytecode. Returns a
-- function that gives the program and the values that it captures; bindings/compiler/ calls that.
-- docs/architecture.md has the outline. The words that this folder uses:
--
--   lane     One pixel, entity or item. A strip is the 256 lanes that run together.
--   mask     A bit for each lane.
--   known    A value that is the same in every lane, such as an upvalue. Any other is varying.
--   recipe   The steps by which plain Lua works out the known values, before each run.
--   trace    To go through the bytecode, and note what it does in place of doing it.
--   path     A way through the function's branches, with the mask of the lanes that take it.
--   node     An operation on all the lanes. The nodes become the program's instructions.
--   give up  To have plain Lua run a strip, where the lanes would not give its result.

---@class (private) tela.CompilerSupport: tela.BasicSupport
---@field kindOf fun(value: any): integer
---@field addressOf fun(value: any): integer
---@field classOf fun(value: any): string
---@field columns fun(list: table, count: integer): integer, userdata, userdata, userdata
---@field operations string
---@field mostRegisterBytes integer

---@class (private) tela.Program
---@field recipe tela.Recipe
---@field setup string
---@field body string
---@field registerBytes integer
---@field mostTurns integer

---What is kept for one function. It has a program for each set of types that it has captured.
---@class (private) tela.Memory
---@field programs tela.Program[] The last used is first.
---@field ids table<string, integer> A number for each known value, by how it is worked out.
---@field idCount integer
---@field kinds table<integer, integer> By those numbers: the kinds of value seen there so far.

---One compilation. Each of PARTS is run anew for it, and what that returns is kept here.
---@class (private) tela.Compilation
---@field support tela.CompilerSupport
---@field callback function
---@field memory tela.Memory
---@field operations table<string, integer>
---@field stockMath table
---@field typeOf fun(value: any): any
---@field rows tela.RowSteps
---@field isExact boolean It must give Lua's very bits, as all but a shader must.
---@field subject string What errors call the function.
---@field assignmentAdvice string
---@field mostTurns integer
---@field state tela.Path The path being traced.
---@field frame tela.Frame The call being traced.
---@field captured tela.Captured
---@field graph tela.Graph
---@field grid tela.Grid
---@field numbers tela.Numbers
---@field values tela.Values
---@field flow tela.Flow
---@field trace tela.Trace
---@field lists tela.Lists
---@field library tela.Library
---@field instructions table<string, function>
---@field rule tela.Rule?

---@type tela.CompilerSupport
local support = ...
local typeOf, rows = support.run("compiler/types", support), support.run("compiler/rows", support)

local MOST_PROGRAMS = 16 -- for one function
local PARTS = {
  "captured",
  "graph",
  "grid",
  "numbers",
  "values",
  "flow",
  "trace",
  "lists",
  "library",
  "instructions",
}

local operations, operationCount = {}, 0
for name in support.operations:gmatch("%S+") do
  operations[name], operationCount = operationCount, operationCount + 1
end

---@param callback function
---@param kind string
---@param memory tela.Memory
---@return tela.Program
local function compile(callback, kind, memory)
  local isShader = kind == "shader"
  ---@type tela.Compilation
  local job = { ---@diagnostic disable-line: missing-fields
    support = support,
    callback = callback,
    memory = memory,
    operations = operations,
    stockMath = _G.math,
    typeOf = typeOf,
    rows = rows,
    isExact = not isShader,
    subject = isShader and "a shader" or kind == "rule" and "a rule" or "compute's function",
    assignmentAdvice = kind == "rule" and "assign only to locals and to its entity"
      or "assign only to locals, and return the result",
    mostTurns = isShader and 100000 or 1000000,
  }
  for _, part in ipairs(PARTS) do
    job[part] = support.run("compiler/" .. part, job)
  end
  local captured, all = job.captured, job.graph.ALL
  job.state = {
    mask = all,
    block = { mask = all, depth = 0 },
    mayRun = captured.TRUE,
    registers = {},
    top = 0,
  }
  support.run("compiler/targets", job)(kind)
  return support.run("compiler/emit", job)()
end

---@param callback function
---@param kind string "shader", "rule", or the classes of the typed arrays to set.
return function(callback, kind)
  local prototype = typeOf(callback)
  if type(prototype) ~= "table" then
    support.fail(
      "TypeError: only a game's own Lua function can be compiled: call this one inside one"
    )
  end
  ---@type tela.Memory
  local memory = prototype[kind] or { programs = {}, ids = {}, idCount = 0, kinds = {} }
  prototype[kind] = memory
  local programs = memory.programs
  -- Each that is kept, and then a new one. That fails once if types.lua has just forgotten its types.
  for i = 1, #programs + 2 do
    local isNew = not programs[i]
    local program = programs[i] or compile(callback, kind, memory)
    local isDone, values = pcall(program.recipe, callback)
    if isDone and values then
      if i > 1 or isNew then -- move it to the front
        table.move(programs, 1, math.min(i, MOST_PROGRAMS) - 1, 2)[1] = program
      end
      return values, program.setup, program.body, program.registerBytes, program.mostTurns
    end
  end
  support.fail("TypeError: a value that the function reads changes its type each time it is read")
end

-- Lua's arithmetic in lanes. A number may be an integer in some lanes and a float in others, so each
-- operator makes nodes for both forms, and emit.lua drops those that nothing uses. A "real" is a float
-- in a shader and a double elsewhere; a "long" is a 64-bit integer. Longs are slow, so each number
-- carries a limit on its size: while that is SMALL, its real form is exact and serves for both.

---@type tela.Compilation
local job = ...
local captured, graph, grid = job.captured, job.graph, job.grid
local op, test, select, both, without =
  graph.op, graph.test, graph.select, graph.both, graph.without
local ALL, NONE, REAL = graph.ALL, graph.NONE, job.isExact and "double" or "float"
local SMALL, HUGE = job.isExact and 2.0 ^ 51 or 2.0 ^ 23, 2.0 ^ 64

---@class (private) tela.Number
---@field real tela.Node
---@field isInteger tela.Node A mask.
---@field integer tela.Node Good only where `isInteger` holds.
---@field limit number No integer among its values is further from zero.
---@field isNatural boolean? It is an integer, and is not negative.
---@field constant number?
---@field growth number? For one that a loop carries: by how much a turn may add to its limit.

---@class (private) tela.Numbers
local numbers = { REAL = REAL, HUGE = HUGE }

---@param value number
---@return tela.Node
local function real(value)
  return graph.constant(REAL, value)
end

---@param value integer
---@return tela.Node
local function long(value)
  return graph.constant("long", value)
end

numbers.real, numbers.long = real, long

---@param node tela.Node
---@return tela.Number
function numbers.float(node)
  return { real = node, isInteger = NONE, integer = long(0), limit = 0 }
end

---@param node tela.Node A long, or a real that is whole.
---@param limit number
---@return tela.Number
function numbers.whole(node, limit)
  local isLong = node.type == "long"
  local other = graph.convert(node, isLong and REAL or "long")
  return {
    real = isLong and other or node,
    isInteger = ALL,
    integer = isLong and node or other,
    limit = limit,
  }
end

---@param kinds integer See captured.lua.
---@param realForm tela.Node
---@param integerForm tela.Node
---@param isInteger fun(): tela.Node Asked only if it may be either.
---@return tela.Number
function numbers.ofKinds(kinds, realForm, integerForm, isInteger)
  local limit = 0
  for kind, size in pairs(captured.SIZES) do
    limit = kinds & kind ~= 0 and math.max(limit, size) or limit
  end
  local where = limit == 0 and NONE or kinds & captured.KINDS.FLOAT == 0 and ALL or isInteger()
  return { real = realForm, isInteger = where, integer = integerForm, limit = limit }
end

---@param value number
local function isInteger(value)
  return math.type(value) == "integer"
end

---@param known tela.Known
---@return tela.Number
function numbers.known(known)
  local kinds = captured.assumeKinds(captured.apply(job.support.kindOf, known))
  local number = numbers.ofKinds(
    kinds,
    graph.argument(REAL, known),
    graph.argument("long", known),
    function()
      return graph.argument("mask", captured.apply(isInteger, known))
    end
  )
  if known.isConstant then
    number.constant, number.limit =
      known.value, isInteger(known.value) and math.abs(known.value + 0.0) or 0
    number.isNatural = isInteger(known.value) and known.value >= 0
  end
  return number
end

---@param value number
---@return tela.Number
function numbers.constant(value)
  return numbers.known(captured.constant(value))
end

---@param mask tela.Node
---@param a tela.Number
---@param b tela.Number
---@return tela.Number
function numbers.select(mask, a, b)
  return a == b and a
    or {
      real = select(mask, a.real, b.real),
      isInteger = select(mask, a.isInteger, b.isInteger),
      integer = select(
        a.isInteger == NONE and NONE or b.isInteger == NONE and ALL or mask,
        a.integer,
        b.integer
      ),
      limit = math.max(a.limit, b.limit),
    }
end

---Whether the real form will do for integers of this size. A double is no quicker than a long.
---@param where tela.Node
---@param limit number
local function canUseReal(where, limit)
  return limit <= SMALL and not (job.isExact and where == ALL)
end

---The result of an operator that gives an integer for two integers, and otherwise a float.
---@param a tela.Number
---@param b tela.Number
---@param asReal tela.Node
---@param asLong tela.Node
---@param limit number
---@param mayBeMinusZero boolean? `asReal` may be -0, which an integer never is. Adding 0 mends that.
---@return tela.Number
local function result(a, b, asReal, asLong, limit, mayBeMinusZero)
  local where = both(a.isInteger, b.isInteger)
  if where == NONE then
    return numbers.float(asReal)
  elseif not canUseReal(where, math.max(a.limit, b.limit, limit)) then
    asReal = select(where, graph.convert(asLong, REAL), asReal)
  elseif mayBeMinusZero then
    asReal = select(where, op("add", asReal, real(0)), asReal)
  end
  return { real = asReal, isInteger = where, integer = asLong, limit = math.min(limit, HUGE) }
end

---@param number tela.Number
---@return tela.Node integer, tela.Node isWhole
function numbers.toInteger(number)
  local converted = graph.convert(number.real, "long")
  local isWhole = test("equal", graph.convert(converted, REAL), number.real)
  return select(number.isInteger, number.integer, converted),
    graph.either(number.isInteger, isWhole)
end

---@param name "less"|"at_most"|"equal"
---@param a tela.Number
---@param b tela.Number
---@return tela.Node
function numbers.compare(name, a, b)
  local where, limit = both(a.isInteger, b.isInteger), math.max(a.limit, b.limit)
  local asReals = test(name, a.real, b.real)
  local isNear = math.abs((a.constant or b.constant or HUGE) + 0.0) < SMALL
  if canUseReal(where, isNear and where ~= ALL and 0 or limit) then
    return asReals
  elseif job.isExact then -- Lua compares a huge integer with a float exactly
    local isHuge = without(ALL, test("within", a.real, real(SMALL)))
    local isMixed = without(graph.either(a.isInteger, b.isInteger), where)
    graph.giveUp(both(isMixed, both(isHuge, test("equal", a.real, b.real))))
  end
  return grid.compare(name, a, b) or select(where, test(name, a.integer, b.integer), asReals)
end

---Calls the very function of C that plain Lua would, in just the lanes of the present path.
---@param name string
---@param isStock boolean? The interpreter's own function, in place of that of base/maths.h.
---@param a tela.Node
---@param b tela.Node?
---@return tela.Node
function numbers.call(name, isStock, a, b)
  local node = { op = name .. "_double", type = "double", a, b or a, job.state.mask }
  node.detail, node.scalarInputs = isStock and 1 or 0, 2
  return graph.node(node)
end

---@param number tela.Number
---@return integer?
local function powerOfTwo(number)
  local value = math.tointeger(number.constant or 0)
  return value and value > 0 and value & value - 1 == 0 and value or nil
end

---@type table<string, fun(a: tela.Number, b: tela.Number): tela.Number>
local operators = {}
numbers.operators = operators

---@param name "add"|"subtract"
---@param a tela.Number
---@param b tela.Number
---@return tela.Number
local function sum(name, a, b)
  local asLong = op(name, a.integer, b.integer)
  grid.noteSum(asLong, a, b)
  return result(a, b, op(name, a.real, b.real), asLong, a.limit + b.limit)
end

function operators.ADD(a, b)
  local number = sum("add", a, b)
  number.isNatural = a.isNatural and b.isNatural and number.limit <= SMALL
  return number
end

function operators.SUB(a, b)
  return sum("subtract", a, b)
end

function operators.MUL(a, b)
  local asReal, asLong = op("multiply", a.real, b.real), op("multiply", a.integer, b.integer)
  local keepsSign = a == b or (a.constant or b.constant or 0) > 0
  local number = result(a, b, asReal, asLong, a.limit * b.limit, job.isExact and not keepsSign)
  number.isNatural = a.isNatural and b.isNatural and number.limit <= SMALL
  return number
end

function operators.DIV(a, b)
  local power = powerOfTwo(b)
  return numbers.float(
    power and op("multiply", a.real, real(1 / power)) or op("divide", a.real, b.real)
  )
end

---@param a tela.Number
---@param b tela.Number
---@return tela.Node
local function quotient(a, b)
  if (b.constant or 0) == 0 then
    graph.giveUp(both(both(a.isInteger, b.isInteger), test("equal", b.real, real(0))))
  end
  return op("divide", a.integer, b.integer)
end

function operators.IDIV(a, b)
  local asLong = grid.place("row", a, b) or quotient(a, b)
  return result(a, b, op("floor", operators.DIV(a, b).real), asLong, a.limit, job.isExact)
end

function operators.MOD(a, b)
  local power = powerOfTwo(b)
  local asLong = grid.place("column", a, b)
    or power and op("and", a.integer, long(power - 1))
    or op("subtract", a.integer, op("multiply", quotient(a, b), b.integer))
  return result(a, b, op("modulo", a.real, b.real), asLong, b.limit, job.isExact)
end

function operators.POW(a, b)
  local x, exponent = a.real, b.constant
  if exponent == 2 then
    return numbers.float(op("multiply", x, x))
  elseif job.isExact then
    return numbers.float(numbers.call("pow", true, x, b.real))
  elseif exponent == 3 or exponent == 4 then
    local square = op("multiply", x, x)
    return numbers.float(op("multiply", square, exponent == 3 and x or square))
  end
  return numbers.float(exponent == 0.5 and op("sqrt", x) or op("pow", x, b.real))
end

function operators.UNM(a)
  return result(a, a, op("negate", a.real), op("subtract", long(0), a.integer), a.limit, true)
end

---@param number tela.Number
---@return tela.Node
function numbers.bits(number)
  local integer, isWhole = numbers.toInteger(number)
  graph.require(isWhole)
  return integer
end

for name, operation in pairs({ BAND = "and", BOR = "or", BXOR = "xor", SHL = "shift" }) do
  operators[name] = function(a, b)
    local mask = name == "BAND" and (a.constant or b.constant) or -1
    return numbers.whole(
      op(operation, numbers.bits(a), numbers.bits(b)),
      mask >= 0 and mask + 0.0 or HUGE
    )
  end
end

function operators.SHR(a, b)
  local asLong = op("shift", numbers.bits(a), op("subtract", long(0), numbers.bits(b)))
  if not (a.isNatural and b.isNatural and b.constant) then
    return numbers.whole(asLong, HUGE)
  end
  -- As when colours are mixed: the shift is a division, which a real can do.
  local share = 2.0 ^ -b.constant
  local number =
    result(a, b, op("floor", op("multiply", a.real, real(share))), asLong, a.limit * share)
  number.isNatural = true
  return number
end

function operators.BNOT(a)
  return operators.BXOR(a, numbers.constant(-1))
end

---@param a tela.Number
---@return tela.Number
function numbers.abs(a)
  local isNegative = test("less", a.integer, long(0))
  local asLong = select(isNegative, op("subtract", long(0), a.integer), a.integer)
  return result(a, a, op("abs", a.real), asLong, a.limit)
end

---Rounds towards zero.
---@param x tela.Node
---@return tela.Node
function numbers.truncate(x)
  local down = op("floor", op("abs", x))
  return select(test("less", x, real(0)), op("subtract", real(0), down), down)
end

---The integer that a float has been rounded to; an integer stays as it is.
---@param a tela.Number
---@param rounded tela.Node
---@return tela.Number
function numbers.rounded(a, rounded)
  if a.isInteger == ALL then
    return a
  end
  local integer = select(a.isInteger, a.integer, graph.convert(rounded, "long"))
  if job.isExact then
    graph.require(test("within", rounded, real(2.0 ^ 62)))
    local asReal = select(a.isInteger, a.real, op("add", rounded, real(0))) -- and so never -0
    return { real = asReal, isInteger = ALL, integer = integer, limit = HUGE }
  end
  -- The limit is a guess, since a shader's floats have none: about the size of a coordinate. So sums
  -- of rounded numbers stay in floats, and the large products of a hash go to exact integers.
  return { real = rounded, isInteger = ALL, integer = integer, limit = math.max(a.limit, 2.0 ^ 15) }
end

return numbers

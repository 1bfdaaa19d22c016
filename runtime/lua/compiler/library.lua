-- The functions that are not inlined: `math`, `ipairs`, tela.clamp, getPixel and sample.

---@type tela.Compilation
local job = ...
local captured, graph, numbers, values = job.captured, job.graph, job.numbers, job.values
local trace, operators, constant = job.trace, numbers.operators, captured.constant
local op, real, float = graph.op, numbers.real, numbers.float

---@class (private) tela.Library
local library = {
  ---@type tela.Known Stands for the iterator of `ipairs`.
  IPAIRS = { value = ipairs } --[[@as any]],
}

---@param x tela.Node
---@param factor number
local function times(x, factor)
  return op("multiply", x, real(factor))
end

---@param x tela.Node
local function exp(x)
  return op("exp2", times(x, 1 / math.log(2)))
end

---sqrt(1 - x^2), in a form that stays precise near 1.
---@param x tela.Node
local function otherLeg(x)
  return op("sqrt", op("multiply", op("subtract", real(1), x), op("add", real(1), x)))
end

-- The inexact functions, as a shader computes them. The executor has only a few of its own.
-- stylua: ignore
---@type table<string, fun(x: tela.Node, y: tela.Node): tela.Node>
local SINGLE = {
  sin = function(x) return op("sin", x) end,
  cos = function(x) return op("cos", x) end,
  tan = function(x) return op("divide", op("sin", x), op("cos", x)) end,
  asin = function(x) return op("atan2", x, otherLeg(x)) end,
  acos = function(x) return op("atan2", otherLeg(x), x) end,
  atan2 = function(y, x) return op("atan2", y, x) end,
  exp = exp,
  pow = function(x, y) return op("pow", x, y) end,
  log = function(x) return times(op("log2", x), math.log(2)) end,
  log2 = function(x) return op("log2", x) end,
  log10 = function(x) return times(op("log2", x), math.log(2, 10)) end,
  log_base = function(x, base) return op("divide", op("log2", x), op("log2", base)) end,
  sinh = function(x) return times(op("subtract", exp(x), exp(op("negate", x))), 0.5) end,
  cosh = function(x) return times(op("add", exp(x), exp(op("negate", x))), 0.5) end,
  tanh = function(x) return op("add", op("divide", real(-2), op("add", exp(times(x, 2)), real(1))), real(1)) end,
}

local isStock = false -- whether the function being called is from Lua's own `math`, not tela's

---@param name string
---@param x tela.Number
---@param y tela.Number?
---@return tela.Number
local function inexact(name, x, y)
  return float(
    job.isExact and numbers.call(name, isStock, x.real, y and y.real)
      or SINGLE[name](x.real, (y or x).real)
  )
end

---The functions of `math`, for lanes. callMath gives each as many numbers as it has parameters.
---@type table<string, fun(x: tela.Number, y: any): any, tela.Number?>
local MATH = { abs = numbers.abs }
local OPTIONAL = { atan = true, atan2 = true, log = true } -- their second argument is

for name in ("sin cos tan asin acos exp log10 sinh cosh tanh"):gmatch("%S+") do
  MATH[name] = function(x)
    return inexact(name, x)
  end
end

function MATH.pow(x, y)
  return inexact("pow", x, y)
end

---The sign of a zero chooses between pi and -pi. A shader's integer may be held as -0, and has none.
---@param x tela.Number
---@return tela.Number
local function withTrueSign(x)
  return float(graph.select(x.isInteger, op("add", x.real, real(0)), x.real))
end

function MATH.atan(y, x)
  return inexact("atan2", withTrueSign(y), withTrueSign(x or numbers.constant(1)))
end

MATH.atan2 = MATH.atan

function MATH.log(x, base)
  if not base then
    return inexact("log", x)
  end
  local result = inexact("log_base", x, base)
  for _, usual in ipairs({ 2, 10 }) do
    local isUsual = base.constant and (base.constant == usual and graph.ALL or graph.NONE)
      or numbers.compare("equal", base, numbers.constant(usual))
    result = numbers.select(isUsual, inexact("log" .. usual, x), result)
  end
  return result
end

function MATH.sqrt(x)
  return float(op("sqrt", x.real))
end

function MATH.deg(x)
  return float(times(x.real, 180 / math.pi))
end

function MATH.rad(x)
  return float(times(x.real, math.pi / 180))
end

function MATH.floor(x)
  return numbers.rounded(x, op("floor", x.real))
end

function MATH.ceil(x)
  return numbers.rounded(x, op("subtract", real(0), op("floor", op("negate", x.real))))
end

function MATH.modf(x)
  local whole = numbers.truncate(x.real)
  return numbers.rounded(x, whole), float(op("add", op("subtract", x.real, whole), real(0)))
end

---Unlike %, it keeps the sign of `x`.
function MATH.fmod(x, y)
  local isNegative = graph.either(
    numbers.compare("less", x, numbers.constant(0)),
    graph.test("less", op("divide", real(1), x.real), real(0))
  )
  local rest = operators.MOD(numbers.abs(x), numbers.abs(y))
  for _, number in ipairs({ x, y }) do -- the least integer has no opposite
    graph.giveUp(
      graph.both(
        number.isInteger,
        graph.test("equal", number.integer, numbers.long(math.mininteger))
      )
    )
  end
  return numbers.select(isNegative, operators.UNM(rest, rest), rest)
end

---@param name "min"|"max"
---@param x tela.Number
---@param y tela.Number
---@param takesY tela.Node
local function extreme(name, x, y, takesY)
  local taken = numbers.select(takesY, y, x)
  local asReal = op(name, x.real, y.real) -- one instruction, where selecting takes two
  return { real = asReal, isInteger = taken.isInteger, integer = taken.integer, limit = taken.limit }
end

function MATH.min(x, y)
  return extreme("min", x, y, numbers.compare("less", y, x))
end

function MATH.max(x, y)
  return extreme("max", x, y, numbers.compare("less", x, y))
end

function MATH.tointeger(x)
  local integer, isWhole = numbers.toInteger(x)
  return values.select(isWhole, values.ofNumber(numbers.whole(integer, numbers.HUGE)), captured.NIL)
end

function MATH.type(x)
  return values.select(x.isInteger, constant("integer"), constant("float"))
end

function MATH.ult(x, y)
  return values.ofMask(graph.test("below", numbers.bits(x), numbers.bits(y)))
end

---@param name string
---@param plain function
---@param arguments tela.Value[]
---@return tela.Value[]
local function callMath(name, plain, arguments)
  while (name == "min" or name == "max") and #arguments > 2 do
    local last = table.remove(arguments)
    arguments = { callMath(name, plain, arguments)[1], last }
  end
  local x, y = arguments[1] or captured.NIL, arguments[2] or captured.NIL
  if name == "min" or name == "max" then
    y = arguments[2] or x
  end
  local takesTwo = debug.getinfo(MATH[name], "u").nparams == 2
    and not (OPTIONAL[name] and values.isNil(y))
  local known = name ~= "modf" and values.fold(plain, x, takesTwo and y or nil)
  if known then
    return { captured.assumeType(known) }
  end
  local user = "math." .. name
  isStock = plain ~= math[name]
  local results = { MATH[name](values.number(x, user), takesTwo and values.number(y, user) or nil) }
  for i, result in ipairs(results) do
    results[i] = result.real and values.ofNumber(result) or result
  end
  return results
end

---@param arguments tela.Value[]
---@return tela.Value[]
local function clamp(arguments)
  local value, low, high =
    arguments[1] or captured.NIL, arguments[2] or captured.NIL, arguments[3] or captured.NIL
  graph.require(values.mask(values.compare("at_most", low, high)))
  return callMath("min", math.min, { callMath("max", math.max, { value, low })[1], high })
end

---@param name "getPixel"|"sample"
---@param arguments tela.Value[]
---@return tela.Value[]
local function readPicture(name, arguments)
  local picture, channels = arguments[1], {}
  if #arguments > 3 then
    trace.mistake(("too many arguments for %s(x, y)"):format(name))
  end
  local color = graph.node({
    op = (name == "sample" and "sample_" or "get_pixel_") .. numbers.REAL,
    type = numbers.REAL,
    detail = picture,
    parts = {},
    values.number(arguments[2] or captured.NIL, name).real,
    values.number(arguments[3] or captured.NIL, name).real,
  })
  for i = 1, 4 do
    color.parts[i] = graph.node({ op = "part", type = numbers.REAL, detail = i, color })
    local channel = name == "sample" and float(color.parts[i]) or numbers.whole(color.parts[i], 255)
    channel.isNatural = name ~= "sample"
    channels[i] = values.ofNumber(channel)
  end
  return channels
end

---@param callee tela.Known
---@return tela.Closure? closure For a game's own Lua function.
function library.closureOf(callee)
  local prototype = job.typeOf(callee.value)
  return type(prototype) == "table" and trace.closureOf(callee, prototype) or nil
end

local ADVICE = {
  random = "fill a typed array with random numbers outside, or hash the position",
  pairs = "use ipairs, or write for i = 1, #list",
  unpack = "name the items, as in color[1], color[2], color[3]",
  print = "call the function yourself, as plain Lua, to see what it does",
  select = "name the values, as in local _, _, _, alpha = image:getPixel(x, y)",
  type = "compare the value with nil, or use math.type",
  assert = "check it outside, or use an if",
  error = "check it outside, or return a value that stands out",
  getPixel = "call it with a colon, on an image or a canvas; of an ImageData, read `data`",
  sample = "call it with a colon, on an image or a canvas",
}

---@param callee tela.Known
---@param arguments tela.Value[]
---@return tela.Value[]
function library.call(callee, arguments)
  local plain, shortName = callee.value, (callee.name or ""):match("[%w_]*$")
  if type(plain) == "table" and getmetatable(plain) then
    trace.refuse("call " .. captured.describe(callee), "call a plain function")
  elseif type(plain) ~= "function" then
    trace.mistake("attempt to call " .. captured.describe(callee), plain == nil)
  end
  for name in pairs(MATH) do
    if plain == math[name] or plain == job.stockMath[name] then
      return callMath(name, plain, arguments)
    end
  end
  ---@type any
  local picture = arguments[1] and not arguments[1].cases and arguments[1].value
  for _, name in ipairs({ "getPixel", "sample" }) do
    if job.support.classOf(picture) == "picture" and plain == picture[name] then
      return readPicture(name, arguments)
    end
  end
  if plain == ipairs then
    return { library.IPAIRS, arguments[1] or captured.NIL, constant(0) }
  end
  return job.typeOf(plain) == "tela.clamp" and clamp(arguments)
    or trace.refuse(
      "call " .. (callee.name or "that function"),
      ADVICE[shortName] or "call it outside, and keep the result in a variable"
    )
end

return library

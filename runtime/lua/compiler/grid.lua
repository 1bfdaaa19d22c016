-- Shortcuts for `compute`, whose lanes hold consecutive indexes. Here a "place" is `i + known`, the row
-- `i // width` or the column `i % width`. Reading an array at `i + known` is then one plain load, and
-- comparing a place with a known number gives a run of lanes, whose mask needs no work in each lane.

---@type tela.Compilation
local job = ...
local captured, graph = job.captured, job.graph
local apply, constant = captured.apply, captured.constant

local LARGEST_STEP, FAR = 2.0 ^ 24, 1 << 60

---@class (private) tela.Grid
local grid = {}

-- Steps of the recipe

---@param a integer
---@param b integer
local function plus(a, b)
  return a + b
end

---@param a integer
---@param b integer
local function minus(a, b)
  return a - b
end

---@param row integer
---@param width integer
local function startOfRow(row, width)
  return math.max(-1, math.min(row, 1 << 30)) * width
end

---The executor counts on at most one row's end among 32 lanes.
---@param width integer
local function isWideEnough(width)
  return width >= 32
end

---@param number tela.Number
---@return tela.Known? value If it is an integer that is known, and is not huge.
local function knownStep(number)
  local isKnown = number.isInteger == graph.ALL and number.integer.isArgument
  return isKnown and number.limit <= LARGEST_STEP and number.integer.detail or nil
end

---@return tela.Node
function grid.index()
  return graph.node({ op = "index_long", type = "long", isVarying = true, shift = constant(0) })
end

---Notes on the node of a sum or a difference whether it is the index plus a known number.
---@param node tela.Node
---@param a tela.Number
---@param b tela.Number
function grid.noteSum(node, a, b)
  local shift, step = a.integer.shift, knownStep(b)
  if shift and step then
    local isSum = node.op == "add_long"
    node.shift = isSum and shift == constant(0) and step
      or apply(isSum and plus or minus, shift, step)
  end
end

---For `a // b` and `a % b`.
---@param name "row"|"column"
---@param a tela.Number
---@param b tela.Number
---@return tela.Node?
function grid.place(name, a, b)
  local width = a.integer.op == "index_long" and knownStep(b)
  local fits = width and apply(isWideEnough, width) or captured.FALSE
  captured.assumeValue(fits)
  return fits.value
      and graph.node({ op = name .. "_long", type = "long", detail = width, isVarying = true })
    or nil
end

---The lanes in which first <= place < stop. Nil if the node is no place.
---@param node tela.Node
---@param first tela.Known
---@param stop tela.Known
---@return tela.Node?
function grid.between(node, first, stop)
  local test = { op = "index_between", type = "mask", isVarying = true }
  if node.op == "row_long" then
    first, stop = apply(startOfRow, first, node.detail), apply(startOfRow, stop, node.detail)
  elseif node.op == "column_long" then
    test.op, test.detail = "column_between", node.detail
  elseif not node.shift then
    return nil
  end
  test[1], test[2] = graph.argument("long", first), graph.argument("long", stop)
  test[3] = graph.argument("long", node.shift or constant(0))
  return graph.node(test)
end

---@param name "less"|"at_most"|"equal"
---@param a tela.Number
---@param b tela.Number
---@return tela.Node?
function grid.compare(name, a, b)
  local isBelow = knownStep(b) ~= nil
  local place, bound = isBelow and a or b, knownStep(isBelow and b or a)
  if not bound or place.isInteger ~= graph.ALL then
    return nil
  end
  local after = apply(plus, bound, constant(1))
  if name == "equal" then
    return grid.between(place.integer, bound, after)
  elseif isBelow then
    return grid.between(place.integer, constant(-FAR), name == "less" and bound or after)
  end
  return grid.between(place.integer, name == "less" and after or bound, constant(FAR))
end

return grid

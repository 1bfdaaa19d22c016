-- What runs in the lanes, in static single assignment form. compiler/executor/ has the operations.
-- The same operation on the same inputs is made only once (value numbering), and emit.lua drops the
-- nodes that nothing needs.

---@type tela.Compilation
local job = ...
local captured = job.captured

---@alias tela.NodeType "float"|"double"|"long"|"mask"

---Its inputs are its items.
---@class (private) tela.Node
---@field op string
---@field type tela.NodeType? None if it is there for its effect.
---@field detail any What the operation takes besides its inputs: a captured value, an axis, a field.
---@field block tela.Block?
---@field isVarying boolean? It differs between lanes, even if its inputs do not.
---@field axes integer? What it varies with: see varying.lua.
---@field shift tela.Known? It is the index of the item being computed, plus this.
---@field [integer] tela.Node
---@field [string] any

---Code that runs only if some lane is in its mask. Its parent's lanes include its own.
---@class (private) tela.Block
---@field mask tela.Node
---@field parent tela.Block?
---@field depth integer
---@field isHead boolean? It starts a loop, and so is never worth skipping.
---@field isUsed boolean?

---@class (private) tela.Graph
local graph = {
  ---@type tela.Node[]
  code = {},
  AXES = { X = 1, Y = 2, BOTH = 3 },
}

local lastId = 0
---@type table<string, tela.Node>
local byKey = {}

---@param node table
---@return tela.Node
local function numbered(node)
  lastId = lastId + 1
  node.id = lastId
  return node
end

---@param node table
---@return tela.Node
function graph.add(node)
  node.block = job.state.block
  table.insert(graph.code, numbered(node))
  return node
end

---The nearest block whose lanes include those of both.
---@param a tela.Block
---@param b tela.Block
---@return tela.Block
function graph.commonBlock(a, b)
  while a ~= b do
    if a.depth < b.depth then
      a, b = b, a
    end
    a = assert(a.parent)
  end
  return a
end

---Logic on masks is never skipped: later code must find such a path's mask empty, not stale.
---@param node tela.Node
---@return boolean
function graph.isLogic(node)
  return node.type == "mask" and (not node[1] or node[1].type == "mask")
end

---Whether its block has all the lanes of the present path.
---@param node tela.Node
local function hasRun(node)
  return graph.commonBlock(assert(node.block), job.state.block) == node.block
end

---Such a node may have been computed straight into a variable, which ends with its loop.
---@param node tela.Node
local function isInEndedLoop(node)
  local block = assert(node.block)
  local common = graph.commonBlock(block, job.state.block)
  while block ~= common and not block.isHead do
    block = assert(block.parent)
  end
  return block ~= common
end

---Adds the node, or gives an earlier one like it that is sure to have run for this path's lanes.
---@param node table
---@return tela.Node
function graph.node(node)
  local key = node.op
    .. " "
    .. (type(node.detail) == "table" and node.detail.id or node.detail or "")
  for _, input in ipairs(node) do
    key = key .. " " .. input.id
  end
  local old = byKey[key]
  if not (old and (hasRun(old) or graph.isLogic(old) and not isInEndedLoop(old))) then
    node.key, byKey[key] = key, graph.add(node)
  end
  return byKey[key]
end

---Takes back all but the first nodes.
---@param length integer
function graph.truncate(length)
  for i = #graph.code, length + 1, -1 do
    byKey[graph.code[i].key or ""], graph.code[i] = nil, nil
  end
end

---An operation whose name ends with the type of its first input, such as add_float.
---@param op string
---@param a tela.Node
---@param b tela.Node?
---@return tela.Node
function graph.op(op, a, b)
  return graph.node({ op = op .. "_" .. a.type, type = a.type, a, b })
end

---Likewise, for one that gives a mask.
---@param op string
---@param a tela.Node
---@param b tela.Node
---@return tela.Node
function graph.test(op, a, b)
  return graph.node({ op = op .. "_" .. a.type, type = "mask", a, b })
end

---@param node tela.Node
---@param type tela.NodeType
---@return tela.Node
function graph.convert(node, type)
  return graph.node({ op = node.type .. "_to_" .. type, type = type, node })
end

---A captured value, in every lane.
---@param type tela.NodeType
---@param known tela.Known
---@return tela.Node
function graph.argument(type, known)
  local key = type .. known.id
  byKey[key] = byKey[key] or numbered({ op = "argument_" .. type, type = type, detail = known })
  byKey[key].isArgument = true
  return byKey[key]
end

---@param type tela.NodeType
---@param value number|boolean
---@return tela.Node
function graph.constant(type, value)
  return graph.argument(type, captured.constant(value))
end

---What carries a value round a loop or out of it: the only node that is assigned again.
---@param type tela.NodeType
---@param loop tela.Node
---@return tela.Node
function graph.variable(type, loop)
  return numbered({ op = "variable", type = type, loop = loop, moves = {} })
end

---@param variable tela.Node
---@param source tela.Node
---@return tela.Node
function graph.move(variable, source)
  return graph.add({ op = "move", type = variable.type, target = variable, source })
end

-- Masks

local ALL, NONE = graph.constant("mask", true), graph.constant("mask", false)
graph.ALL, graph.NONE = ALL, NONE
local MOST_NARROWINGS = 16 -- to look back through, which keeps a long `elseif` linear

---The mask of which this is the opposite, if it was made as one.
---@param mask tela.Node
---@return tela.Node?
local function negated(mask)
  return mask.op == "and_not_mask" and mask[1] == ALL and mask[2] or nil
end

---Whether `part` was made by narrowing `whole`, and so has no other lanes.
---@param part tela.Node
---@param whole tela.Node
local function isWithin(part, whole)
  for _ = 1, MOST_NARROWINGS do
    if part == whole or part.op ~= "and_mask" and part.op ~= "and_not_mask" then
      break
    end
    part = part.op == "and_mask" and part[2] == whole and whole or part[1]
  end
  return part == whole or part == NONE or whole == ALL
end

---@param a tela.Node
---@param b tela.Node
---@return tela.Node
function graph.both(a, b)
  if isWithin(a, b) then
    return a
  elseif isWithin(b, a) then
    return b
  end
  return negated(b) and graph.without(a, b[2]) or graph.op("and", a, b)
end

---@param a tela.Node
---@param b tela.Node
---@return tela.Node
function graph.without(a, b)
  if isWithin(a, b) then
    return NONE
  end
  return b == NONE and a or negated(b) and graph.both(a, b[2]) or graph.op("and_not", a, b)
end

---The lanes that went one way at a branch, with those that come from its other side, if `a` and `b`
---are such. So the ways out of `p and q and r` make one mask.
---@param a tela.Node
---@param b tela.Node
---@return tela.Node?
local function rejoined(a, b)
  if a.op ~= "and_not_mask" then
    return nil
  end
  local before, condition = a[1], a[2]

  ---@param mask tela.Node
  local function isOtherSide(mask)
    return mask == condition and isWithin(mask, before)
      or mask.op == "and_mask" and mask[1] == before and mask[2] == condition
  end

  if isOtherSide(b) then
    return before
  end
  local goesOn = b.op == "and_not_mask" and isOtherSide(b[1])
  return goesOn and graph.without(before, graph.both(b[1], b[2])) or nil
end

---@param a tela.Node
---@param b tela.Node
---@return tela.Node
function graph.either(a, b)
  if isWithin(b, a) then
    return a
  elseif isWithin(a, b) then
    return b
  end
  return rejoined(a, b) or rejoined(b, a) or graph.op("or", a, b)
end

---@param type tela.NodeType?
---@return string
function graph.widthOf(type)
  return type == "mask" and "mask" or type == "float" and "narrow" or "wide"
end

---Whether this is `array[i] or 0`, which is what reading an item gives anyway.
---@param mask tela.Node
---@param item tela.Node
---@param fallback tela.Node
local function isItemOrZero(mask, item, fallback)
  local zero = fallback.isArgument and fallback.detail
  return item.exists
    and (zero and zero.isConstant and zero.value == 0 and 1 / zero.value > 0)
    and hasRun(item)
    and mask == graph.both(job.state.mask, item.exists)
end

---`yes` in the lanes of the mask, and `no` in the rest.
---@param mask tela.Node
---@param yes tela.Node
---@param no tela.Node
---@return tela.Node
function graph.select(mask, yes, no)
  if yes == no or mask == ALL or mask == NONE then
    return mask == NONE and no or yes
  elseif yes.type == "mask" then
    return yes == ALL and graph.either(mask, no)
      or graph.either(graph.both(mask, yes), graph.without(no, mask))
  elseif isItemOrZero(mask, yes, no) then
    return yes
  end
  return graph.node({ op = "select_" .. graph.widthOf(yes.type), type = yes.type, mask, yes, no })
end

---@param node tela.Node
---@return tela.Node
function graph.copy(node)
  return graph.add({ op = "copy_" .. graph.widthOf(node.type), type = node.type, node })
end

---The lanes that a strip has items for.
---@return tela.Node
function graph.inUse()
  return graph.node({ op = "in_use_mask", type = "mask", isVarying = true })
end

---Where Lua would raise an error, or the lanes cannot give Lua's result, Lua must run the function
---itself. A shader never does, and goes on with whatever value it has.
---@param mask tela.Node The lanes in which all is well.
function graph.require(mask)
  if job.isExact and mask ~= ALL and mask ~= job.state.mask then
    graph.node({ op = "require", job.state.mask, mask })
  end
end

---@param mask tela.Node The lanes that need plain Lua.
function graph.giveUp(mask)
  graph.require(graph.without(ALL, mask))
end

return graph

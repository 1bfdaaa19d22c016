-- Joins nodes into single instructions, which spares registers and their loads and stores. Returns a
-- function that does so to the live code, and marks as `isFused` the nodes that others have taken in.

---@type tela.Compilation
local job = ...

-- As compiler/executor/chain.h has them: the step for a value on the operator's left, and on its right.
local TAKE, MOST_STEPS = 0, 8
local STEPS = {
  add_double = { 1, 1 },
  subtract_double = { 2, 7 },
  multiply_double = { 3, 3 },
  divide_double = { 4, 8 },
  min_double = { 5 },
  max_double = { 6 },
}

---@param node tela.Node
local function dropUse(node)
  node.uses = node.uses - 1
  node.isFused = node.uses == 0
end

---Whether `node` may compute its input itself.
---@param node tela.Node
---@param input tela.Node
local function canTakeIn(node, input)
  return input.uses == 1 and input.block == node.block and input.isVarying
end

---@param node tela.Node
local function fuseMultiplication(node)
  for i = 1, 2 do
    local product, other = node[3 - i], node[i]
    if product.op == "multiply_float" and canTakeIn(node, product) then
      node.op, node[1], node[2], node[3] = "multiply_add_float", product[1], product[2], other
      return dropUse(product)
    end
  end
end

---@param node tela.Node A `require` of a run of indexes, as before each `array[i + 1]`.
local function fuseRange(node)
  local range = node[2]
  node.op = "require_between"
  table.move(range, 1, #range, 2, node)
  dropUse(range)
end

---A step has one input: its terms, or for `array[i + shift]`, the shift.
---@param kind integer
---@param term tela.Node
local function stepWith(kind, term)
  local isItem = term.op == "shifted_double"
  return { kind = kind, detail = isItem and term.detail or -1, isItem and term[1] or term }
end

---Gives the node its `steps`, which go on from those of an input if they can.
---@param node tela.Node
local function extendChain(node)
  local side, steps = 1, nil
  for i = 1, #STEPS[node.op] do
    local before = canTakeIn(node, node[i]) and node[i].steps
    if before and #before < MOST_STEPS and #before > #(steps or {}) then
      side, steps = i, before
    end
  end
  for i = 1, 2 do
    if node[i].op == "shifted_double" or steps and i == side then
      dropUse(node[i])
    end
  end
  node.steps = steps or { stepWith(TAKE, node[1]) }
  table.insert(node.steps, stepWith(STEPS[node.op][side], node[3 - side]))
end

---One operation on two registers is quicker as it is, unless it can pass over chunks.
---@param node tela.Node
local function finishChain(node)
  local steps, mask = node.steps or { stepWith(TAKE, node) }, node.block.mask
  local isPlain = #steps == 2 and steps[1].detail == -1 and steps[2].detail == -1
  if isPlain and mask == job.graph.ALL then
    node.steps = nil
    return
  end
  node.op, node.steps, node.detail, node[1] = "chain_double", steps, #steps, mask
  for i, step in ipairs(steps) do
    node[i + 1] = step[1]
  end
end

---@param code tela.Node[]
return function(code)
  for _, node in ipairs(code) do
    if node.op == "add_float" then
      fuseMultiplication(node)
    elseif node.op == "require" and node[2].op == "index_between" then
      fuseRange(node)
    elseif STEPS[node.op] and node.isVarying then
      extendChain(node)
    end
  end
  for _, node in ipairs(code) do
    if not node.isFused and (node.steps or node.op == "shifted_double") then
      finishChain(node)
    end
  end
end

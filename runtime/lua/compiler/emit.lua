-- Turns the graph into instructions, as compiler/program.h lays them out: drops what nothing needs,
-- goes through varying.lua and fuse.lua, and allocates registers by linear scan.

---@type tela.Compilation
local job = ...
local graph = job.graph

local CHUNK_BYTES = { narrow = 128, wide = 256, mask = 4 }
local STRIP_CHUNKS, CACHE_LINE, MOST_OPERANDS = 8, 64, 6
local IS_SCALAR = 1 << 16 -- sets Operand.is_scalar, which shares a word with the step
local INSTRUCTION_SIZE = 8 + 8 * MOST_OPERANDS
-- A skip must save this much, where a CHEAP operation counts 1. They go by their first word.
local WORTH_SKIPPING = 3
local CHEAP = {
  add = true,
  subtract = true,
  multiply = true,
  less = true,
  at = true,
  equal = true,
  row = true,
  column = true,
  index = true,
}

---Keeps the nodes that have an effect, and those that they need (mark and sweep).
---@return tela.Node[] code, tela.Node[] arguments
local function liveCode()
  local pending, code, arguments = {}, {}, {}

  ---@param node tela.Node
  local function need(node)
    node.uses = (node.uses or 0) + 1
    pending[#pending + 1] = node.uses == 1 and node or nil
  end

  for _, node in ipairs(graph.code) do
    if node.target then
      local variable = node.target
      table.insert(variable.moves, node)
      if variable.startsEmpty then
        table.insert(variable.loop.cleared, variable)
      end
    elseif not node.type then
      need(node)
    end
  end
  while pending[1] do
    local node = table.remove(pending)
    arguments[#arguments + 1] = node.isArgument and node or nil
    for _, input in ipairs(node.moves or node) do
      need(input)
    end
    if node.block and node.type ~= "mask" and not node.block.isUsed then
      node.block.isUsed = true
      need(node.block.mask)
    end
  end
  for _, node in ipairs(graph.code) do
    for _, variable in ipairs(node.cleared or {}) do
      code[#code + 1] = variable.uses
          and { op = "move", type = "mask", target = variable, graph.NONE }
        or nil
    end
    code[#code + 1] = node.uses and node or nil
  end
  arguments[#arguments + 1] = not graph.NONE.uses and graph.NONE or nil
  arguments[#arguments + 1] = not graph.ALL.uses and graph.ALL or nil
  return code, arguments
end

---Puts a skip before each stretch of one block's nodes, which jumps over them if it has no lanes.
---@param code tela.Node[]
---@return tela.Node[]
local function addSkips(code)
  local kept, result, skip = {}, {}, nil
  for _, node in ipairs(code) do
    local mask = (node.type and not graph.isLogic(node) or node.op:find("^require"))
      and node.block.mask
    if not (node.isFused or node.op == "part") then
      if not mask or (mask.uses or 0) == 0 or mask == graph.ALL or node.block.isHead then
        skip = nil
      elseif not skip or skip[1] ~= mask then
        skip = { op = "skip", cost = 0, mask }
        table.insert(kept, skip)
      end
      if skip then
        local cost = not (node.target or node).isVarying and 0
          or CHEAP[node.op:match("^%a+")] and 1
          or WORTH_SKIPPING
        skip.through, skip.cost = node, skip.cost + cost
      end
      table.insert(kept, node)
    end
  end
  for _, node in ipairs(kept) do
    result[#result + 1] = (node.cost or WORTH_SKIPPING) >= WORTH_SKIPPING and node or nil
  end
  return result
end

---Notes when each value is first made and last used. What a loop reads lasts to the loop's end.
---@param code tela.Node[]
local function findLifetimes(code)
  for position, node in ipairs(code) do
    node.first, node.last = position, position
    for _, part in pairs(node.parts or {}) do
      part.first = position
    end
    if node.op == "repeat" then
      node.detail.finish = position
    end
  end
  local loops = {}
  for position, node in ipairs(code) do
    loops[#loops + 1] = node.op == "loop" and node or nil
    local variable = node.target
    if variable then
      variable.first = variable.first or math.min(position, variable.loop.first)
      variable.last = math.max(variable.last or 0, variable.loop.finish)
      -- The move is spared if its source can be computed straight into the variable, its "home".
      local source = node[1]
      local isFree = not source.moves and not source.home and source.op ~= "part" and source.first
      if
        isFree
        and source.first > variable.loop.first
        and source.first >= (variable.lastRead or 0)
      then
        source.home = source.axes == variable.axes and variable or nil
      end
    end
    for _, input in ipairs(node) do
      local last = position
      for _, loop in ipairs(loops) do
        last = loop.first > (input.first or 0) and math.max(last, loop.finish) or last
      end
      input.last, input.lastRead = math.max(input.last or 0, last), position
    end
    if node.op == "repeat" then
      table.remove(loops)
    end
  end
end

---The bytes from one chunk of its register to the next.
---@param node tela.Node
---@param isUpright boolean?
---@return integer
local function stepOf(node, isUpright)
  local hasRows = node.isVarying and (not isUpright or node.axes == graph.AXES.BOTH)
  return hasRows and CHUNK_BYTES[graph.widthOf(node.type)] or 0
end

---Gives each value an offset among the registers. One whose life has ended leaves its room to another,
---even to the result of its last use, so every operation must be able to work in place.
---@param code tela.Node[]
---@param arguments tela.Node[]
---@return integer bytes
local function allocate(code, arguments)
  local bytes, spare, starts, ends = 0, {}, {}, {}

  ---@param node tela.Node
  local function take(node)
    local size = CHUNK_BYTES[graph.widthOf(node.type)]
      * ((node.isVarying or node.type == "mask") and STRIP_CHUNKS or 1)
    size = (size // CACHE_LINE + 1) * CACHE_LINE -- an odd number of lines spreads them over the cache
    node.layout = size + (node.axes or 0) -- in place is safe only between values of the same step
    spare[node.layout] = spare[node.layout] or {}
    node.offset = table.remove(spare[node.layout]) or bytes
    bytes = math.max(bytes, node.offset + size)
  end

  ---@param ending table? A linked list.
  ---@param position integer
  ---@param isInput boolean Whether to free those made earlier, or those made here.
  local function release(ending, position, isInput)
    while ending do
      local value = ending[1]
      if value.first < position == isInput then
        table.insert(spare[value.layout], value.offset)
      end
      ending = ending.next
    end
  end

  for _, argument in ipairs(arguments) do
    take(argument)
  end
  for _, node in ipairs(code) do
    for _, value in
      pairs(node.parts or { node.target or node.type and not node.home and node or nil })
    do
      if value.last and not value.isListed then
        value.isListed, starts[value.first] = true, { value, next = starts[value.first] }
        ends[value.last] = { value, next = ends[value.last] }
      end
    end
  end
  for position = 1, #code do
    local starting, ending = starts[position], ends[position]
    release(ending, position, true)
    while starting do
      take(starting[1])
      starting = starting.next
    end
    release(ending, position, false)
  end
  return bytes
end

---@return tela.Program
return function()
  local code, arguments = liveCode()
  code = job.support.run("compiler/varying", job)(code)
  job.support.run("compiler/fuse", job)(code)
  code = addSkips(code)
  findLifetimes(code)
  local registerBytes = allocate(code, arguments)
  if registerBytes > job.support.mostRegisterBytes then
    job.trace.refuse("hold this many values at once", "keep them in a typed array")
  end

  local kept, mayFail = {}, false
  for _, node in ipairs(code) do
    node.index = #kept
    local isSpared = node.op == "loop" or node.target and node[1].home == node.target
    kept[#kept + 1] = not isSpared and node or nil
    for _, step in ipairs(node.steps or {}) do
      table.insert(kept, step)
    end
    node.after, mayFail =
      #kept, mayFail or node.op == "loop" or node.op == "require" and node.detail ~= nil
  end
  table.insert(kept, { op = "stop" })
  table.insert(arguments, { op = "stop" })

  -- A shader has its instructions twice: as they are, and for when it is upright.
  local outputs, outputIndex, strings = {}, {}, ""
  local count = job.isExact and #kept or 2 * #kept + 1

  ---Adds a string after the instructions, and gives its offset.
  ---@param text string
  local function stringAt(text)
    strings = strings .. text .. "\0"
    return count * INSTRUCTION_SIZE + #strings - #text - 1
  end

  ---@param node tela.Node
  ---@param isUpright boolean?
  ---@return string
  local function encode(node, isUpright)
    local detail, name = node.detail or 0, node.op
    if name == "skip" or name == "repeat" then
      detail = (name == "skip" and node.through.after or detail.index) - node.index
    elseif type(detail) == "table" then
      outputs[#outputs + 1] = not outputIndex[detail] and detail or nil
      outputIndex[detail] = outputIndex[detail] or #outputs - 1
      detail = outputIndex[detail]
    end
    local operation = node.kind
      or job.operations[name == "move" and "copy_" .. graph.widthOf(node.type) or name]
    local words = { operation, type(detail) == "string" and stringAt(detail) or detail }
    local operands = { table.unpack(node.parts or { node.target or node.type and node }) }
    table.move(node, 1, node.steps and 1 or #node, #operands + 1, operands)
    for _, operand in ipairs(operands) do
      table.insert(words, (operand.home or operand).offset or -1)
      table.insert(words, stepOf(operand, isUpright) | (operand.isVarying and 0 or IS_SCALAR))
    end
    if name == "repeat" then
      table.insert(
        words,
        stringAt(("the loop at %s has not ended after %d turns"):format(node.place, job.mostTurns))
      )
    end
    local packed = string.pack(("i4"):rep(#words), table.unpack(words))
    return packed .. ("\0"):rep(INSTRUCTION_SIZE - #packed)
  end

  ---@param nodes tela.Node[]
  ---@param isUpright boolean?
  local function encodeAll(nodes, isUpright)
    local parts = {}
    for i, node in ipairs(nodes) do
      parts[i] = encode(node, isUpright)
    end
    return table.concat(parts)
  end

  local setup, body = encodeAll(arguments), encodeAll(kept)
  if not job.isExact then
    body = encode({ op = "jump_if_upright", detail = #kept + 1 }) .. body .. encodeAll(kept, true)
  end
  return {
    recipe = job.captured.recipe(outputs),
    setup = setup,
    body = body .. strings,
    registerBytes = registerBytes,
    mostTurns = mayFail and job.mostTurns or 0,
  }
end

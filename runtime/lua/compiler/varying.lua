-- Finds what each value varies with, so that it is computed no more often than that. Returns a function
-- that does so for the live code, and gives the code to go on with.
--
-- A scalar is computed once for a strip. A shader's strip is a tile, whose chunks are its rows. Unless
-- the shader is turned or skewed, a value that follows from x alone is the same in each row, and needs
-- one chunk. So does one that follows from y alone, with a lane for each row; a `spread` then gives it
-- to whatever needs whole rows.

---@type tela.Compilation
local job = ...
local graph = job.graph
local X, Y, BOTH = graph.AXES.X, graph.AXES.Y, graph.AXES.BOTH

---Gives each node `axes`: a bit for each that it varies with.
---@param code tela.Node[]
local function findAxes(code)
  repeat
    local hasChanged = false
    for _, node in ipairs(code) do
      local result = node.target or node
      local axes = result.axes
        or node.op == "position_float" and (node.detail == 0 and X or Y)
        or result.isVarying and BOTH
        or 0
      for i = 1, node.scalarInputs or #node do
        axes = axes | (node[i].axes or node[i].isVarying and BOTH or 0)
      end
      local needsRows = not result.type and not node.parts or result.type == "mask"
      axes = (needsRows and axes > 0 or node.target and axes == Y) and BOTH or axes
      hasChanged = hasChanged or node.target ~= nil and axes ~= (result.axes or 0)
      result.axes, result.isVarying = axes, axes > 0
    end
  until not hasChanged
end

---@param code tela.Node[]
---@return tela.Node[]
return function(code)
  findAxes(code)
  local spreads, result = {}, {}
  for _, node in ipairs(code) do
    for i, input in ipairs(node) do
      if input.axes == Y and (node.target or node).axes ~= Y then
        local op = "spread_" .. graph.widthOf(input.type)
        spreads[input] = spreads[input]
          or {
            op = op,
            type = input.type,
            block = input.block,
            isVarying = true,
            axes = BOTH,
            input,
          }
        node[i] = spreads[input]
      end
    end
  end
  for _, node in ipairs(code) do
    table.insert(result, node)
    result[#result + 1] = spreads[node]
  end
  return result
end

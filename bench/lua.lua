-- What tela's allocator, `pairs`, `next` and `table.sort` cost. Run it both ways and compare:
--
--   lua5.4 bench/lua.lua
--   build/tela --headless bench/lua.lua

-- With `-- stock`, the executable uses Lua's own three functions, on the same library and allocator.
local stock = ... == "stock" and debug.getregistry()._LOADED._G or _G
local pairs, next, sort = stock.pairs, stock.next, stock.table.sort

local ROUNDS, STEPS = 9, 50000

---Prints the least processor time that a step took.
---@param name string
---@param size integer How many steps one call of `work` takes.
---@param work function
local function measure(name, size, work)
  local best, calls = math.huge, math.max(1, STEPS // size)
  for _ = 1, ROUNDS do
    local start = os.clock()
    for _ = 1, calls do
      work()
    end
    best = math.min(best, os.clock() - start)
  end
  print(("%-44s %7.1f ns"):format(name, best / calls / size * 1e9))
end

---@param size integer
---@param make fun(i: integer): any, any A key and its value.
---@return table
local function filled(size, make)
  local result = {}
  for i = 1, size do
    local key, value = make(i)
    result[key] = value
  end
  return result
end

measure("a table of two fields", 1000, function()
  local last
  for i = 1, 1000 do
    last = { x = i, y = i }
  end
  return last
end)

measure("a closure", 1000, function()
  local last
  for i = 1, 1000 do
    last = function()
      return i
    end
  end
  return last
end)

for _, kind in ipairs({ "sequence", "strings", "tables" }) do
  for _, size in ipairs({ 8, 1000 }) do
    local set = filled(size, function(i)
      return kind == "sequence" and i or kind == "strings" and "key" .. i or {}, i
    end)
    for _, walk in ipairs({ "pairs", "next" }) do
      measure(("%s, %s of %d, a key"):format(walk, kind, size), size, function()
        local step, sum = walk == "pairs" and pairs(set) or next, 0
        for _, value in step, set do
          sum = sum + value
        end
        return sum
      end)
    end
  end
end

math.randomseed(1)
local numbers = filled(1000, function(i)
  return i, math.random()
end)
local records = filled(1000, function(i)
  return i, { y = numbers[i] }
end)

local function isHigher(a, b)
  return a.y < b.y
end

measure("sort 1000 numbers, an item", 1000, function()
  sort(table.move(numbers, 1, 1000, 1, {}))
end)
measure("sort 1000 records, an item", 1000, function()
  sort(table.move(records, 1, 1000, 1, {}), isHigher)
end)
measure("sort 1000 sorted records, an item", 1000, function()
  sort(records, isHigher)
end)

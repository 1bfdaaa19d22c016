-- What tela's `pairs`, `next`, `table.sort` and maths cost, beside Lua's own on the same allocator:
--
--   build/tela --headless bench/lua.lua

-- The globals as they were before the game ran.
local stock = debug.getregistry()["tela.globals"]._G

local ROUNDS, STEPS = 9, 50000

---Prints the least processor time that a step took, with Lua's own functions and with tela's.
---@param name string
---@param size integer How many steps one call of `work` takes.
---@param work fun(globals: table): any
local function measure(name, size, work)
  local best, calls = { math.huge, math.huge }, math.max(1, STEPS // size)
  for _ = 1, ROUNDS do
    for i, globals in ipairs({ stock, _G }) do
      local start = os.clock()
      for _ = 1, calls do
        work(globals)
      end
      best[i] = math.min(best[i], (os.clock() - start) / calls / size * 1e9)
    end
  end
  print(("%-44s %7.1f ns %7.1f ns %5.2f"):format(name, best[1], best[2], best[2] / best[1]))
end

local made = 0
local KEYS = {
  sequence = function(i)
    return i
  end,
  fields = function(i)
    return "key" .. i
  end,
  strings = function()
    made = made + 1
    return "key" .. made
  end,
  tables = function()
    return {}
  end,
}

---@param size integer
---@param key fun(i: integer): any
---@return table
local function filled(size, key)
  local set = {}
  for i = 1, size do
    set[key(i)] = i
  end
  return set
end

local function total(pairs, set)
  local sum = 0
  for _, value in pairs(set) do
    sum = sum + value
  end
  return sum
end

print(("%-44s %10s %10s"):format("", "Lua's own", "tela's"))

-- Tables of fields all have the same keys. The others share none.
for kind, key in pairs(KEYS) do
  for _, size in ipairs({ 4, 12, 40, 2000 }) do
    local sets = {}
    for i = 1, 2000 // size do
      sets[i] = filled(size, key)
    end
    measure(("pairs, %s of %d, a key"):format(kind, size), #sets * size, function(globals)
      for i = 1, #sets do
        total(globals.pairs, sets[i])
      end
    end)
  end
end

for _, kind in ipairs({ "strings", "tables" }) do
  local key, members, oldest = KEYS[kind], {}, 0
  local set = filled(1000, function(i)
    members[i] = key()
    return members[i]
  end)
  measure(("pairs, %s of 1000, ten of them new"):format(kind), 1000, function(globals)
    for _ = 1, 10 do
      oldest = oldest % 1000 + 1
      set[members[oldest]], members[oldest] = nil, key()
      set[members[oldest]] = 1
    end
    total(globals.pairs, set)
  end)
  measure(("fill %s of 1000, and walk it once"):format(kind), 1000, function(globals)
    total(
      globals.pairs,
      filled(1000, function(i)
        return members[i]
      end)
    )
  end)
  measure(("next(t), %s of 1000"):format(kind), 1, function(globals)
    return globals.next(set)
  end)
end

math.randomseed(1)
local numbers, records = {}, {}
for i = 1, 1000 do
  numbers[i] = math.random()
  records[i] = { y = numbers[i] }
end

local function isHigher(a, b)
  return a.y < b.y
end

measure("sort 1000 numbers, an item", 1000, function(globals)
  globals.table.sort(table.move(numbers, 1, 1000, 1, {}))
end)
measure("sort 1000 records, an item", 1000, function(globals)
  globals.table.sort(table.move(records, 1, 1000, 1, {}), isHigher)
end)
measure("sort 1000 sorted records, an item", 1000, function(globals)
  globals.table.sort(records, isHigher)
end)

for _, name in ipairs({ "sin", "atan", "exp", "log" }) do
  measure("math." .. name, 1000, function(globals)
    local f = globals.math[name]
    for i = 1, 1000 do
      f(numbers[i] * 20)
    end
  end)
end

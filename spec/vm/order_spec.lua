local shell = require("spec.support.shell")

local HELPERS = [[
local function keysOf(...)
  local keys = {}
  for key in ... do keys[#keys + 1] = key end
  return keys
end
local function check(set, wanted)
  for _, keys in ipairs({ keysOf(pairs(set)), keysOf(next, set) }) do
    assert(#keys == #wanted, #keys .. " keys")
    for i, key in ipairs(wanted) do assert(keys[i] == key, i .. " is " .. tostring(keys[i])) end
  end
end
math.randomseed(1)
]]

-- Each runs as a game, in the executable and under tela.test.
local function holds(name, source)
  it(name, function()
    local result = shell.play(HELPERS .. source)
    assert.same({ 0, "" }, { result.status, result.err })
    shell.load(HELPERS .. source)
  end)
end

describe("pairs and next", function()
  holds(
    "give any set of keys in one order, however the table was built",
    [[
    local all = { 1, 2, 3, 4, 5, 6, 9, 10, 11, 1 << 40, math.maxinteger, -math.huge,
      math.mininteger, math.mininteger + 1, -2, -0.5, 0, 1.5, 1e100,
      "", "\0", "B", "a", "long name 1", "long name 10", "long name 2", "é", false, true }
    for _ = 1, 4 do
      local n = #all
      all[n + 1] = {}
      all[n + 2] = function() return n end
      all[n + 3] = tela.createCanvas(1, 1)
      all[n + 4] = coroutine.create(print)
      all[n + 5] = ("a"):gmatch("a")
      collectgarbage()
    end
    for _ = 1, 300 do
      local wanted, shuffled, set, share = {}, {}, {}, math.random()
      for i = 1, math.random(#all) do
        if math.random() < share then
          wanted[#wanted + 1] = all[i]
          table.insert(shuffled, math.random(#shuffled + 1), all[i])
        end
      end
      for _, key in ipairs(shuffled) do set[key] = false end
      check(set, wanted)
    end]]
  )

  holds(
    "let a loop clear keys, change values, nest and peek",
    [[
    for _, walk in ipairs({ pairs, function(t) return next, t end }) do
      local set, seen = { 1, 2, a = 1, b = 2, c = 3, d = 4 }, ""
      for key, value in walk(set) do
        seen = seen .. key .. value .. #keysOf(walk(set)) .. (next(set, key) or "-") .. " "
        set[key], set.b, set.d = nil, nil, key ~= "d" and 9 or nil
        collectgarbage()
      end
      assert(seen == "1162 224a a13c c32d d91- ", seen)
      assert(next(set) == nil)
    end]]
  )

  holds(
    "see keys that came after a loop was left",
    [[
    local set = { 1, a = 1, c = 1 }
    assert(next(set, next(set, next(set))) == "c")
    set.b = 1
    check(set, { 1, "a", "b", "c" })]]
  )

  holds(
    "honour __pairs, keep weak keys weak, and refuse what is no table",
    [[
    check(setmetatable({ 7 }, { __pairs = function() return ipairs({ 5 }) end }), { 1 })
    local weak, held = setmetatable({}, { __mode = "k" }), { {}, {}, {} }
    for _, key in ipairs(held) do weak[key] = true end
    assert(next(weak, next(weak)) == held[2])
    held = nil
    collectgarbage()
    assert(next(weak) == nil)
    assert(select(2, pcall(pairs, nil)):find("table expected, got nil"))]]
  )
end)

describe("table.sort", function()
  holds(
    "keeps ties in order",
    [[
    for _, count in ipairs({ 0, 1, 2, 3, 7, 8, 9, 100, 1000 }) do
      local items, seen = {}, {}
      for i = 1, count do items[i] = { rank = math.random(5), id = i } end
      table.sort(items, function(a, b) return a.rank > b.rank end)
      for i, b in ipairs(items) do
        local a = items[i - 1]
        assert(not a or a.rank > b.rank or a.rank == b.rank and a.id < b.id)
        seen[b.id] = true
      end
      assert(#keysOf(pairs(seen)) == count)
    end]]
  )

  holds(
    "orders numbers and strings by <",
    [[
    local function sorted(list) table.sort(list) return table.concat(list, " ") end
    assert(sorted({ 2, 1.0, -3, 1, 0.5 }) == "-3 0.5 1.0 1 2")
    assert(sorted({ (1 << 53) + 1, 1 << 53 }) == "9007199254740992 9007199254740993")
    assert(sorted({ "9", "10", "a" }) == "10 9 a")]]
  )

  holds(
    "loses nothing to a comparison that fails or makes no sense",
    [[
    local list = { 3, 1, "x", 2 }
    assert(select(2, pcall(table.sort, list)):find("attempt to compare"))
    assert(table.concat(list) == "31x2")
    table.sort(list, function() return true end)
    assert(table.concat(list) == "2x13")]]
  )
end)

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
    assert(select(2, pcall(keysOf, pairs(nil))):find("table expected, got nil"))
    assert(select(2, pcall(next, { 10, 20 }, 3)) == "invalid key to 'next'")]]
  )

  holds(
    "are one function, which works on any table",
    [[
    local iterate = pairs({ a = 0 })
    assert(iterate == next)
    for _ = 1, 3 do assert(table.concat(keysOf(iterate, { y = 1, x = 2 })) == "xy") end]]
  )

  holds(
    "order built-in functions by name, and closures of any size by age",
    [[
    local wanted = { assert, print, math.abs, math.cos, math.floor, table.unpack }
    for count = 1, 60, 7 do
      local names = ("v,"):rep(count):gsub("()v", "v%1") .. "last"
      wanted[#wanted + 1] = load(("local %s return function() return %s end"):format(names, names))()
      wanted[#wanted + 1] = tela.createCanvas(1, 1):getContext("2d")
    end
    local set = {}
    for i = #wanted, 1, -1 do set[wanted[i] ] = true end
    check(set, wanted)]]
  )

  holds(
    "find the keys after a sequence, wherever Lua keeps that",
    [[
    for size = 1, 40 do
      local grown, hashed, wanted = {}, {}, {}
      for i = 1, 64 do hashed[-i] = true end
      for i = 1, 64 do hashed[-i] = nil end
      for i = 1, size do grown[i], wanted[i] = true, i end
      for i = size, 1, -1 do hashed[i] = true end
      for _, key in ipairs({ size + 2, 0, "a" }) do
        grown[key], hashed[key], wanted[#wanted + 1] = true, true, key
        check(grown, wanted)
        check(hashed, wanted)
      end
    end]]
  )

  holds(
    "walk a set that only a finaliser still holds",
    [[
    for _, size in ipairs({ 3, 50 }) do
      local count
      local function drop()
        local set = setmetatable({}, { __gc = function(set) count = #keysOf(pairs(set)) end })
        for _ = 1, size do set[{}] = true end
        keysOf(pairs(set))
      end
      drop()
      collectgarbage()
      assert(count == size)
    end]]
  )

  -- Random changes, questions and walks of every style, against a plain list of the keys.
  local HISTORY = [[
    local all, trace = {}, 0
    for i = 1, 40 do all[i] = i end
    for i = 10, 49 do all[#all + 1] = "key" .. i end
    for _ = 1, 40 do all[#all + 1] = {} end
    local function churn(set, low, high, times)
      for _ = 1, times do
        local i = math.random(low, high)
        set[all[i] ] = math.random() < 0.6 and i or nil
      end
    end
    local function present(set)
      local keys = {}
      for _, key in ipairs(all) do keys[#keys + 1] = set[key] and key end
      return keys
    end
    local function meddle(set, key, style)
      if style == 1 then next(set)
      elseif style == 2 then check(set, present(set))
      elseif style == 3 then for other in pairs(set) do if other == key then break end end
      elseif style == 4 then keysOf(next, set, key)
      elseif style == 5 then for _ = 1, 9 do next({ a = 1 }) end
      elseif style == 6 then set[key] = nil next(set)
      elseif style == 7 then set[key] = nil check(set, present(set))
      elseif style == 8 then next(set, key)
      elseif style == 9 then local other = next(set) while other do other = next(set, other) end
      end
    end
    for _ = 1, ROUNDS do
      local set, low = {}, ({ 1, 2, 41, 81 })[math.random(4)]
      local high = math.min(low + math.random(100), #all)
      for _ = 1, 12 do
        for _ = 1, math.random(0, 6) do
          churn(set, low, high, math.random(0, 12))
          local key, value = next(set)
          assert(set[key] == value and (key or #present(set) == 0))
          trace = trace * 31 + (value or 0)
        end
        local wanted, seen, count, style = present(set), {}, 0, math.random(12)
        local isFor, stop = math.random(2) == 1, math.random(3) == 1 and math.random(20)
        local function visit(key)
          count, trace = count + 1, trace * 31 + set[key]
          assert(not seen[key], "twice, in style " .. style)
          assert(not isFor or key == wanted[count], "out of order, in style " .. style)
          seen[key] = true
          meddle(set, key, style)
          return count == stop
        end
        if isFor then
          for key in pairs(set) do if visit(key) then break end end
        else
          local key = next(set)
          while key and not visit(key) do key = next(set, key) end
        end
        assert(count == #wanted or count == stop, "missed, in style " .. style)
      end
      -- Lua leaves this undefined, but games do it, and must replay.
      for key, value in pairs(set) do
        trace = trace * 31 + value
        churn(set, low, high, 2)
        meddle(set, key, math.random(6))
      end
    end
  ]]

  holds("give each key once, whatever else a loop asks", "local ROUNDS = 40 " .. HISTORY)

  it("depend on the game's history, not on addresses or the collector", function()
    local source = HELPERS .. "local ROUNDS = 20 " .. HISTORY
    local here = shell.load(source .. "return trace").exports
    for _, mode in ipairs({ '"stop"', '"generational"', '"incremental", 110, 200' }) do
      local result = shell.play(("collectgarbage(%s) %s print(trace)"):format(mode, source))
      assert.equal(here .. "\n", result.out, result.err)
    end
  end)

  -- Each would take minutes if a question looked at every key.
  it("say at once whether a set is empty, as it fills and drains", function()
    local result = shell.play(
      [[
      for _, make in ipairs({ tostring, function(i) return 2 * i end, function() return {} end }) do
        local set = {}
        for i = 1, 100000 do set[make(i)] = true assert(next(set)) end
        for key in pairs(set) do assert(next(set)) end
        for i = 1, 50000 do set[next(set)], set[make(-i)] = nil, true end
        while next(set) do set[next(set)] = nil end
      end]],
      {},
      { timeout = 30 }
    )
    assert.same({ 0, "" }, { result.status, result.err })
  end)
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
    local _, problem = pcall(table.sort, list, function() return true end)
    assert(problem == "invalid order function for sorting" and table.concat(list) == "31x2")
    assert(select(2, pcall(table.sort, io.stdout)):find("table expected, got FILE"))]]
  )
end)

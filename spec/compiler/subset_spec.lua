local support = require("spec.compiler.support")
local tela = require("tela")

-- The body is on line 3 of a chunk named "game".
local function define(body)
  local source = "local tela, list, outside = ..., { 1, 2, 3 }, 0\nreturn function(i)\n%s\nend"
  return assert(load(source:format(body), "=game"))(tela)
end

local function computed(callback, length)
  local array = tela.Float64Array(length or 3)
  local calls, isDone, problem = support.callsOf(callback, function()
    array:compute(callback)
  end)
  assert(isDone, problem)
  assert.equal(0, calls)
  return support.items(array)
end

describe("a compiled function", function()
  for body, message in pairs({
    ["return ({ i })[1]"] = "cannot make a table: use a local",
    ["return #('a' .. i)"] = "cannot join strings",
    ["return math.random()"] = "cannot call math.random: fill a typed array",
    ["print(i) return 0"] = "cannot call print",
    ["return tela.now()"] = "cannot call tela.now: call it outside",
    ["outside = i return 0"] = "cannot assign to anything outside itself",
    ["list[1] = i return 0"] = "cannot assign to anything outside itself",
    ["leak = i return 0"] = "cannot assign to anything outside itself",
    ["for _ in pairs(list) do end"] = "cannot call pairs: use ipairs",
    ["local function f(n) return n < 1 and 0 or f(n - 1) end return f(i)"] = "cannot use recursion",
    ["return (select(2, i, i))"] = "cannot call select: name the values",
    ["return list(i)"] = "attempt to call list, which is a table",
    ["local f do local k = i f = function() return k end end return f()"] = "cannot keep a function",
    ["return package.loaded.luassert(i)"] = "which is a table: call a plain function",
    ["return ('x'):byte()"] = "cannot work on strings",
    ["return (i > 1) + 1"] = "arithmetic needs a number, not a boolean",
  }) do
    it("may not " .. body, function()
      local array = tela.Float64Array(3)
      local _, problem = pcall(array.compute, array, define(body))
      assert.matches("^game:3: TypeError: ", problem)
      assert.matches(message, problem, 1, true)
    end)
  end

  it("may have a loop to nil that no item reaches", function()
    local body = "if i > 5 then for k = 1, list.size do i = i + k end end return i"
    assert.same({ 0, 1, 2 }, computed(define(body)))
  end)

  it("makes Lua's own turns of a loop from or to NaN", function()
    local array, bounds = tela.Float64Array(4), { 0 / 0, 1, 1.0, 0 / 0, 1, 0 / 0, 1, 2 }
    array:compute(function(i)
      local turns = 0
      for _ = bounds[2 * i + 1], bounds[2 * i + 2] do
        turns = turns + 1
      end
      return turns
    end)
    assert.same({ 1, 1, 0, 2 }, support.items(array))
  end)

  it("compiles while the thousands before it are being forgotten", function()
    local source = [[
      local function half(x) return x / 2 + N end
      local function twice(x) return 2 * x - N end
      return function(i) return half(twice(i)) + N end]]
    local array = tela.Float64Array(1)
    for n = 1, 1400 do
      array:compute(assert(load((source:gsub("N", n))))())
      assert.equal(1.5 * n, array[0])
    end
  end)

  it("gets Lua's own error for a nil, and only where an item meets it", function()
    for _, mistake in ipairs({ "missing.x", "list.size * i", "math.sine(i)" }) do
      local callback = define(("if i > 2 then return %s end return i"):format(mistake))
      assert.same({ 0, 1, 2 }, computed(callback))
      assert.error_matches(function()
        computed(callback, 4)
      end, "game:3: attempt to .* a nil value")
    end
  end)

  for name, case in pairs({
    ["use a variable that an earlier turn has set"] = [[
      return function(i)
        local sum, last = 0, nil
        for k = 1, 4 do
          if k > 1 then sum = sum + last end
          last = k * i
        end
        return sum
      end]],
    ["call the methods of a list's objects"] = [[
      local Disc, Wall = {}, {}
      function Disc:distance(x) return math.abs(x - self.at) - 2 end
      function Wall:distance(x) return self.at - x end
      local shapes = {}
      for k = 1, 100 do
        shapes[k] = setmetatable({ at = 3 * k }, { __index = k % 9 > 0 and Disc or Wall })
      end
      return function(i)
        local least = math.huge
        for _, shape in ipairs(shapes) do least = math.min(least, math.abs(shape:distance(i))) end
        return least
      end]],
    ["choose a function"] = [[
      local waves = { math.sin, function(x) return x / 2, 3 end }
      return function(i)
        local a, b = (waves[i % 3] or math.abs)(i)
        return a + (b or 0)
      end]],
    ["compare the strings of a list, and look them up"] = [[
      local map, cost = { { "#", ".", "~" }, { ".", "#" } }, { ["#"] = 9, ["."] = 1 }
      return function(i)
        local tile = map[i % 2 + 1][i % 5]
        return tile == "~" and 50 or cost[tile] or 0
      end]],
    ["compare the tables of a list"] = [[
      local first = { x = 1 }
      local all = { first, { x = 20 }, first }
      return function(i)
        return (all[i % 4] == first and 10 or 0) + (all[i % 5] ~= all[i % 3] and 1 or 0)
      end]],
    ["look up keys that are far apart"] = [[
      local swap = {}
      for k = 1, 11 do swap[(3 * k - 9) << 20] = k end
      return function(i) return swap[(i - 9) << 20] or -1 end]],
    ["read a list of typed arrays"] = [[
      local rows = { tela.Float32Array({ 1.5, 2 }), tela.Uint8Array({ 3, 4, 5 }) }
      return function(i) return rows[i % 2 + 1][i % 3] or rows[i % 2 + 1].length end]],
    ["read a list of pictures"] = [[
      local layers = { tela.createCanvas(2, 1), tela.createCanvas(2, 1) }
      layers[2]:getContext("2d"):fillRect(1, 0, 1, 1)
      return function(i)
        local _, _, _, alpha = layers[i % 2 + 1]:getPixel(i % 3, 0)
        return alpha
      end]],
    ["test after a loop what the loop has tested"] = [[
      return function(i)
        local a, b, last, sum = i * 7 % 3 == 0, i * 3 % 5 == 0, false, 0
        repeat sum, last = sum + (last and 3 or 1), a == b until sum > 2
        local c, d, e, f = i * 5 % 7 < 3, i * 5 % 11 > 4, i * 3 % 13 > 6, i * 2 % 9 > 4
        return a == b == c == d == e == f and sum or -sum
      end]],
    ["read neighbours of any type of fraction, past either end"] = [[
      local narrow, wide = tela.Float32Array(37), tela.Float64Array(33)
      for k = 0, 32 do narrow[k], wide[k] = k / 7, 1 / (k + 3) end
      return function(i)
        local a, b, c = narrow[i - 2] or 0, wide[i + 5] or 0, wide[i - 99] or 0
        return math.min(9 / (2 - (a + b - c) * a), 4) + a + a + b + a + b + a + b + a + c
      end]],
    ["fall back on a number that is all but 0"] = [[
      local short = tela.Float64Array(2)
      return function(i) return short[i] or 1e-310 end]],
    ["make a function in a loop"] = [[
      return function(i)
        local sum = 0
        for k = 1, 3 do
          local function term() return k * i end
          sum = sum + term()
        end
        return sum
      end]],
  }) do
    it("may " .. name, function()
      local chunk = assert(load("local tela = ... " .. case))
      for _, make in ipairs({ chunk, load(string.dump(chunk, true)) }) do
        local callback, expected = make(tela), {}
        for i = 0, 39 do
          expected[i + 1] = callback(i)
        end
        assert.same(expected, computed(callback, 40))
      end
    end)
  end

  it("refuses a table that a copy of its items would get wrong", function()
    for message, list in pairs({
      ["must hold its items itself"] = setmetatable({ 1 }, { __index = { 7, 8 } }),
      ["must have whole numbers as keys"] = { [0.5] = 1 },
    }) do
      assert.error_matches(function()
        computed(function(i)
          return list[i / 2] or 0
        end)
      end, message)
    end
  end)

  it("that never returns is refused", function()
    assert.error_matches(function()
      tela.Float64Array(3):compute(define("while true do i = i + 1 end"))
    end, "never returns")
  end)

  it("may call methods, and pass on any number of values", function()
    local Ramp = { offset = 100 }
    Ramp.__index = Ramp
    function Ramp:at(...)
      return self.offset + self.slope * math.max(...)
    end
    local ramp = setmetatable({ slope = 2 }, Ramp)
    assert.same(
      { 102, 102, 104 },
      computed(function(i)
        return ramp:at(i, 1, -5)
      end)
    )
  end)

  it("may read lists that start anywhere, have holes, or hold entities", function()
    local world = tela.createWorld({ width = 9, height = 9 })
    local kernel, all =
      { [-1] = 10, [1] = 30 }, { world:spawn({ x = 1 }), world:spawn({ x = 2.5 }) }
    assert.same(
      { 11, 2.5, 31 },
      computed(function(i)
        return (kernel[i - 1] or 0) + all[i % 2 + 1].x
      end)
    )
  end)

  it("may choose between tables", function()
    local warm, cold = { 1, 2 }, { 30, 40 }
    assert.same(
      { 1, 40, 30 },
      computed(function(i)
        return (i < 1 and warm or cold)[i % 2 + 1]
      end)
    )
  end)

  it("follows a list as it fills and empties", function()
    local lights = {}
    local function sum(i)
      for k = 1, #lights do
        i = i + lights[k].power
      end
      return i
    end
    assert.same({ 0, 1, 2 }, computed(sum))
    lights = { { power = 10 }, { power = 0.5 } }
    assert.same({ 10.5, 11.5, 12.5 }, computed(sum))
    lights = {}
    assert.same({ 0, 1, 2 }, computed(sum))
  end)

  it("may call and look up the items of a list that is empty for now", function()
    local bonus, shapes = { disc = 100 }, {}
    local function sum(i)
      for k = 1, #shapes do
        i = i + shapes[k]:area() + bonus[shapes[k].kind]
      end
      return i
    end
    for _ = 1, 2 do
      shapes = {}
      assert.same({ 0, 1, 2 }, computed(sum))
      shapes[1] = {
        kind = "disc",
        area = function()
          return 10
        end,
      }
      assert.same({ 110, 111, 112 }, computed(sum))
    end
  end)

  it("may hold a mistake on a side that the captured values rule out", function()
    local isLit, lamp = false, nil
    local function lit(i)
      return isLit and lamp.power * i or -1
    end
    assert.same({ -1, -1, -1 }, computed(lit))
    isLit = true
    assert.error_matches(function()
      computed(lit)
    end, "attempt to index a nil value %(upvalue 'lamp'%)")
    lamp = { power = 2 }
    assert.same({ 0, 2, 4 }, computed(lit))
  end)

  it("follows a helper that is replaced", function()
    local helper = math.sqrt
    local function apply(i)
      return helper(i * i)
    end
    assert.same({ 0, 1, 2 }, computed(apply))
    helper = function(value)
      return -value
    end
    assert.same({ 0, -1, -4 }, computed(apply))
  end)

  it("is not compiled again for a new closure, or for values that change", function()
    local array, world = tela.Float64Array(3), tela.createWorld({ width = 9, height = 9 })
    local sun = world:spawn({})
    local function run(frame)
      local function scaled(value)
        return value * frame
      end
      sun.x = frame / 2 -- whole in every other frame
      array:compute(function(i)
        return frame % 3 == 0 and scaled(i) or i + sun.x
      end)
      assert.equal(frame % 3 == 0 and 2 * frame or 2 + frame / 2, array[2])
    end
    assert.equal(
      2,
      support.compilations(function()
        for frame = 1, 50 do
          run(frame)
        end
      end)
    )
  end)
end)

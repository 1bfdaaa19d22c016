-- Random functions give what plain Lua gives. TELA_FUNCTIONS asks for more of them.
local generator = require("spec.compiler.generator")
local support = require("spec.compiler.support")
local tela = require("tela")

local FIRST = tonumber(os.getenv("TELA_FIRST_FUNCTION")) or 1
local LAST = FIRST - 1 + (tonumber(os.getenv("TELA_FUNCTIONS")) or 20)

local function define(parameters, body)
  local source = ("return function(%s)\n%s\nend, vary"):format(parameters, body)
  local callback, vary = assert(load(generator.SURROUNDINGS .. source, "=random"))(tela, math)
  return callback, vary, source
end

local function bits(value)
  return value ~= value and "NaN" or ("%a"):format(value)
end

describe("a random function", function()
  it("fills a typed array with the very bits that Lua gives", function()
    local inLanes = 0
    for seed = FIRST, LAST do
      local write = generator.new(seed, { "i", "(i / 8 - 9)" }, { "i", "(i - 70)" })
      local callback, vary, source =
        define("i", write({ "if B then return N end" }, "return p and a + j or b * k + c"))
      local class = seed % 4 > 0 and "Float64Array"
        or ({ "Float32Array", "Int32Array", "Uint8Array", "Uint8ClampedArray" })[seed // 4 % 4 + 1]
      local expected, actual = tela[class](270), tela[class](270)
      for run = 1, 3 do
        vary(run)
        local isDone = pcall(function()
          for i = 0, #expected - 1 do
            expected[i] = callback(i)
          end
        end)
        local calls, wasComputed, problem = support.callsOf(callback, function()
          actual:compute(callback)
        end)
        if isDone ~= wasComputed then
          error(("seed %d, run %d: %s\n%s"):format(seed, run, problem, source))
        end
        for i = 0, isDone and #expected - 1 or -1 do
          if bits(expected[i]) ~= bits(actual[i]) then
            error(
              ("seed %d, run %d, item %d: %s, not %s\n%s"):format(
                seed,
                run,
                i,
                actual[i],
                expected[i],
                source
              )
            )
          end
        end
        inLanes = inLanes + (isDone and calls < 200 and 1 or 0)
      end
    end
    assert.is_true(inLanes > 1.5 * (LAST - FIRST)) -- of three runs each; Lua itself does the rest
  end)

  it("changes entities as a Lua loop does", function()
    local FIELDS = { "x", "y", "vx", "vy", "angle", "ay", "opacity", "width", "lifetime" }
    local function populate()
      local world, all = tela.createWorld({ width = 50, height = 40 }), {}
      for i = 1, 300 do
        all[i] = world:spawn({
          group = i % 7 > 0 and "dust" or "other",
          x = i % 50,
          y = i / 8,
          vx = i % 5 - 2,
          vy = (i % 3 - 1) / 2,
          width = 4,
          height = 2,
          lifetime = i % 2 == 0 and i or nil,
          edges = i > 298 and "clamp" or nil,
          facing = i == 298 and "left" or nil,
        })
      end
      all[20]:destroy()
      return world, all
    end

    local inLanes = 0
    for seed = FIRST, LAST do
      local inputs = { "e.x", "e.y", "e.vx", "e.vy", "e.left", "e.angle", "(e.lifetime or 2)" }
      local write = generator.new(seed, inputs, { "math.floor(e.y)", "e.layer" })
      local assignments = {}
      for i, name in ipairs({ "x", "y", "vx", "vy", "bottom", "angle", "ay", "opacity" }) do
        assignments[i] = ("do local v = N if v > -1e6 and v < 1e6 then e.%s = v end end"):format(
          name
        )
      end
      table.insert(assignments, "if B then return end")
      local last = "e.vx = p and j or k\nif a > -1e6 and a < 1e6 then e.vy = a end"
      local callback, vary, source = define("e", write(assignments, last))
      local plainWorld, expected = populate()
      local world, actual = populate()
      for run = 1, 3 do
        vary(run)
        local isDone = pcall(function()
          for entity in plainWorld:each("dust") do
            callback(entity)
          end
        end)
        local calls, wasUpdated, problem = support.callsOf(callback, function()
          world:update("dust", callback)
        end)
        if isDone ~= wasUpdated then
          error(("seed %d, run %d: %s\n%s"):format(seed, run, problem, source))
        end
        for i, entity in ipairs(expected) do
          for _, name in ipairs(FIELDS) do
            if entity[name] ~= actual[i][name] or entity.flipX ~= actual[i].flipX then
              local message = "seed %d, run %d, entity %d: %s is %s, not %s\n%s"
              error(message:format(seed, run, i, name, actual[i][name], entity[name], source))
            end
          end
        end
        inLanes = inLanes + (isDone and calls < 200 and 1 or 0)
      end
    end
    assert.is_true(inLanes > 1.5 * (LAST - FIRST)) -- of three runs each; Lua itself does the rest
  end)

  it("shades within rounding of Lua", function()
    local ctx = tela.createCanvas(37, 11):getContext("2d")
    for seed = FIRST, LAST do
      local write = generator.new(seed, { "x", "y" }, { "math.floor(x)", "math.floor(y)" }, true)
      local last = "return 128 + 9 * a, 128 + b + c, p and j or k % 256"
      local callback, vary, source =
        define("x, y", write({ "if B then return 128 + N, 7, 9 end" }, last))
      ctx.fillStyle = tela.createShader(callback)
      for run = 1, 3 do
        vary(run)
        local isTurned = run == seed % 3 + 1 -- which takes other instructions
        local along, across = isTurned and 0 or 1, isTurned and 1 or 0
        ctx:setTransform(along, across, across, along, 0, 0)
        ctx:fillRect(0, 0, 37, 37)
        local data = ctx:getImageData(0, 0, 37, 11).data
        for i = 0, 37 * 11 - 1 do
          local x, y = i % 37 + 0.5, i // 37 + 0.5
          for channel, value in ipairs({ callback(isTurned and y or x, isTurned and x or y) }) do
            local actual = data[4 * i + channel - 1]
            if math.abs(actual - math.max(0, math.min(value, 255))) > 0.6 then
              error(
                ("seed %d, run %d, pixel %d: %s, not %s\n%s"):format(
                  seed,
                  run,
                  i,
                  actual,
                  value,
                  source
                )
              )
            end
          end
        end
      end
    end
  end)
end)

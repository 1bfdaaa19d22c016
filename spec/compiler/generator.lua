-- Writes random functions in the subset that tela compiles.
local generator = {}

-- `inputs` are the expressions that vary. A tame function has no jump that rounding could move, so
-- that single precision gives nearly the same result: it branches only on whole numbers.
function generator.new(seed, inputs, wholeInputs, isTame)
  local state = seed * 2654435761 + 12345
  local function random(count)
    state = state * 6364136223846793005 + 1442695040888963407
    return (state >> 33) % count + 1
  end
  local function pick(list)
    return list[random(#list)]
  end

  local forms = {
    -- N is any number, W a whole one, and B a condition.
    N = {
      "(N + N)",
      "(N - N)",
      "(N * 0.37)",
      "(-N)",
      "math.abs(N)",
      "math.min(N, N)",
      "math.max(N, N, N)",
      "math.sin(N)",
      "math.cos(N)",
      "(B and N or N)",
      "math.sqrt(1 + math.abs(N))",
      "(N / 3)",
      "(W % 17)",
      "reals[W % 40]",
      "(list[W % 12] or N)",
      "rows[W % 3 + 1].size",
      "blend(N, N)",
      "(N * math.sin(N))",
      "(reals[I - 20] or N)",
      "(reals[I + count] or 0.5)",
      "(reals[I - count] or 0)",
      "tela.clamp(N, -2, 7.5)",
      "math.atan(N)",
      "math.exp(math.sin(N))",
      "math.log(2 + math.abs(N))",
      "((1 + math.abs(N)) ^ 0.7)",
      "math.tanh(N)",
      "math.tan(math.sin(N))",
      "math.asin(math.sin(N) / 2)",
      "math.acos(math.sin(N) / 2)",
      "math.atan(N, 2 + math.abs(N))",
    },
    W = {
      "(W + W)",
      "(W - W)",
      "(W * W % 1000)",
      "(W // 7)",
      "(W % 5)",
      "(W % -8)",
      "(W & W)",
      "(W | W)",
      "(W ~ W)",
      "(~W)",
      "((W * 374761393 + 668265263) * 1274126177 >> 50)",
      "((W << 3) & 255)",
      "((255 >> W % 9) + (1 << W % 5))",
      "math.min(W, W)",
      "math.abs(W)",
      "(B and W or W)",
      "(-W)",
      "bytes[W % 40]",
      "grid[W % 3 + 1][W % 2 + 1]",
      "#grid[W % 3 + 1]",
      "math.fmod(W, 6)",
      "(wholes[W % 50] or 3)",
      "(I % 37)",
      "(I // 37)",
      "(I % (30 + count))",
      "math.floor(W / 4)",
      "math.ceil(W / 4)",
    },
    B = {
      "(W < W)",
      "(I % 37 > count)",
      "(I // 33 <= count)",
      "(40 <= I - 3)",
      "(I % 100 == 31)",
      "(W >= W)",
      "(W % 3 == 0)",
      "(W ~= W)",
      "(not B)",
      "(B and B)",
      "(B or B)",
      "(B and B and B or B)",
      "(B == B)",
      "(rows[W % 3 + 1].isOn == true)",
      "(list[W % 12] == nil)",
    },
  }
  local leaves = {
    N = { "0.5", "-1.25", "3", "0", "wavering", "config.gain", "list[2]", table.unpack(inputs) },
    W = { "1", "2", "-3", "11", "count", "#list", table.unpack(wholeInputs) },
    B = { "flag", "(not flag)", "(mode == 'night')", "(count > 2)" },
  }
  if not isTame then
    for kind, more in pairs({
      N = {
        "(N * N)",
        "(N * N)",
        "(N / N)",
        "(N % N)",
        "(N // N)",
        "(N % 2.5)",
        "(N ^ 2)",
        "(N ^ N)",
        "W",
        "math.floor(N)",
        "math.ceil(N)",
        "math.fmod(N, N)",
        "(math.modf(N))",
        "fraction(N)",
        "(1 / (N * 0))",
        "math.atan(-N, -1)",
        "math.log(N, N)",
        "(W * 4611686018427387905)",
        "math.deg(N)",
        "math.sqrt(N)",
        "(math.tointeger(N) or N)",
        "(list[N] or 4)",
        "(picture:sample(N, N))",
        "(picture:getPixel(N, N))",
      },
      W = { "(W * W)", "(W << W)", "(W >> W)", "(W // (W | 1))", "(W % (W | 1))" },
      B = {
        "(N < N)",
        "(N <= N)",
        "(N == N)",
        "(N > 0)",
        "(math.type(N) == 'integer')",
        "math.ult(W, W)",
      },
    }) do
      table.move(more, 1, #more, #forms[kind] + 1, forms[kind])
    end
  end

  local variables = { N = { "a", "b", "c" }, W = { "j", "k" }, B = { "p" } }
  local function expression(kind, depth)
    if depth == 0 or random(6) == 1 then
      return "(" .. pick(random(2) == 1 and variables[kind] or leaves[kind]) .. ")"
    end
    return (
      pick(forms[kind]):gsub("I", wholeInputs[1]):gsub("%f[%w][NWB]%f[%W]", function(inner)
        return expression(inner, depth - 1)
      end)
    )
  end

  local labels = 0
  local function statements(depth, extra, isInLoop)
    local lines = {}
    for i = 1, random(3) do
      local choices = {
        "a = N",
        "b = N",
        "c = N",
        "j = W % 100",
        "k = W % 1000",
        "p = B",
        "a, b, j, k = b, a, k, j",
        "a, j = pair(N, W % 100)",
        "do local function add(v) c = c + v / 2 end add(N) end",
        table.unpack(extra),
      }
      if isInLoop then
        table.insert(choices, "if B then break end")
      end
      local form = depth > 0
          and random(2) == 1
          and pick({
            "if B then S end",
            "if B then S else S end",
            "if B then S elseif B then S else S end",
            "for n = 1, W % 4 do k = k + n L end",
            "for n = W % 5, 0, -2 do L j = n end",
            "for n = 0, 1, 0.5 do a = a + n L end",
            "for _, row in ipairs(rows) do b = b + row.size L end",
            "do local n = W % 4 while n > 0 do n = n - 1 L end end",
            "do local n = 0 repeat n = n + 1 L until n > 2 or B end",
            "for n = 1, 3 do if B then goto next# end L ::next#:: end",
            "for n = 1, 2 do for m = n, W % 4 do if B then goto out# end L end end ::out#:: k = k + 1",
          })
        or pick(choices)
      labels = labels + 1
      lines[i] = form:gsub("#", labels):gsub("%f[%w][NWBSL]%f[%W]", function(kind)
        return forms[kind] and expression(kind, random(3))
          or statements(depth - 1, extra, isInLoop or kind == "L")
      end)
    end
    return table.concat(lines, ";\n") .. ";\n"
  end

  -- `extra` are more forms of statement, and `last` ends the function.
  return function(extra, last)
    local start = "local a, b, c, j, k, p = 0, 1.5, -2, 0, 1, false\n"
    return start .. statements(2, extra) .. statements(2, extra) .. last
  end
end

-- What the functions may read, and `vary(run)`, which changes that between runs.
generator.SURROUNDINGS = [[
local tela, math = ...
local wavering, count, flag, mode, config = 0, 3, true, "day", { gain = 0.75 }
local list, grid = { 4, 2.5, -1, 0, 9, 0.125, 7, 3 }, { { 1, 2 }, { 30, 40, 50 }, { -6, 7 } }
local rows = { { size = 2, isOn = true }, { size = 0.5 }, { size = -3, isOn = false } }
local reals, bytes, wholes = tela.Float32Array(40), tela.Uint8Array(40), tela.Int32Array(40)
for i = 0, 39 do reals[i], bytes[i], wholes[i] = i / 7 - 2, i * 37, i * i - 300 end
local picture = tela.createCanvas(5, 4)
for i = 0, 19 do
  picture:getContext("2d").fillStyle = ("rgb(%d 9 0 / %f)"):format(i * 13, (i + 1) / 20)
  picture:getContext("2d"):fillRect(i % 5, i // 5, 1, 1)
end
local function blend(u, v) if count > 3 then return u end return (u + v) / 2 end
local function pair(u, v) if v % 2 == 0 then return u, v end return -u, v + 1 end
local function fraction(u) local _, rest = math.modf(u) return rest end
local function vary(run)
  wavering, count, flag, mode = run == 2 and 0.5 or run, 2 + run, run % 2 == 0, run == 2 and "night" or "day"
  list[2], config.gain = run * 1.5, run
end
]]

return generator

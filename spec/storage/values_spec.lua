local shell = require("spec.support.shell")

-- Stricter than assert.same: 1 is not 1.0, 0.0 is not -0.0, and NaN is NaN.
local function identical(a, b)
  if type(a) == "table" and type(b) == "table" then
    for key, value in pairs(a) do
      if not identical(value, b[key]) then
        return false
      end
    end
    for key in pairs(b) do
      if a[key] == nil then
        return false
      end
    end
    return true
  elseif math.type(a) == "float" and math.type(b) == "float" then
    return string.pack("d", a) == string.pack("d", b)
  end
  return a == b and math.type(a) == math.type(b)
end

local function nested(depth)
  local value = {}
  for _ = 2, depth do
    value = { value }
  end
  return value
end

describe("tela.storage", function()
  local storage
  before_each(function()
    storage = shell.load("").tela.storage
  end)

  local function refuses(value, message)
    storage.setItem("slot", "old")
    assert.error_matches(function()
      storage.setItem("slot", value)
    end, message, 1, true)
    assert.equal("old", storage.getItem("slot"))
  end

  it("sets, lists, removes and clears", function()
    assert.is_nil(storage.getItem("b"))
    for _, key in ipairs({ "b", "", "分", "a\0\n", "a", "gone", "nil" }) do
      storage.setItem(key, key)
    end
    storage.removeItem("gone")
    storage.removeItem("never there")
    storage.setItem("nil", nil)
    assert.same({ "", "a", "a\0\n", "b", "分" }, storage.keys())
    assert.equal("a\0\n", storage.getItem("a\0\n"))
    storage.clear()
    assert.same({}, storage.keys())
  end)

  it("agrees with a plain table over random changes of random data", function()
    math.randomseed(5)
    -- stylua: ignore
    local scalars = {
      true, false, 0, -1, 1, 2, 3, math.maxinteger, math.mininteger, 0.1, 5e-324, math.huge,
      "", "\0\xFF\n } ", "s3:", ("long"):rep(30), 1.0, -0.0, 0 / 0,
    }
    local function random(depth)
      if depth == 0 or math.random(3) == 1 then
        return scalars[math.random(#scalars)]
      end
      local value = {}
      for _ = 1, math.random(0, 6) do
        value[math.random(2) == 1 and #value + 1 or scalars[math.random(#scalars - 1)]] =
          random(depth - 1)
      end
      return value
    end
    local model = {}
    for _ = 1, 1500 do
      local key, other = tostring(math.random(30)), tostring(math.random(30))
      model[key] = ({ random(4), random(1) })[math.random(3)]
      storage.setItem(key, model[key])
      assert(identical(model[key], storage.getItem(key)))
      assert(identical(model[other], storage.getItem(other)))
    end
  end)

  it("keeps a copy, without metatables", function()
    local shared = setmetatable({ 1 }, { __index = error, __pairs = error, __len = error })
    storage.setItem("pair", { shared, shared })
    shared[1] = 2
    storage.getItem("pair")[1][1] = 3
    assert.same({ { 1 }, { 1 } }, storage.getItem("pair"))
  end)

  it("refuses what is not plain data, says where, and keeps the old value", function()
    refuses(print, "DataCloneError: value is a function")
    refuses({ foes = { {}, { onHit = print } } }, "value.foes[2].onHit is a function")
    refuses({ [true] = io.stdout }, "value[true] is a userdata")
    refuses({ seen = { [{}] = 1 } }, "value.seen has a key that is a table")
    local loop = { child = {} }
    loop.child.parent = loop
    refuses(loop, "value.child.parent leads back to a table that holds it")
  end)

  it("limits nesting", function()
    storage.setItem("deep", nested(200))
    assert.is_true(identical(nested(200), storage.getItem("deep")))
    refuses(nested(201), "at most 200 deep")
  end)

  it("limits the size of all items together, even when tables are shared", function()
    local big = ("x"):rep(17 << 20)
    storage.setItem("big", big)
    refuses(big, "QuotaExceededError")
    local doubled = { ("x"):rep(1000) }
    for _ = 1, 60 do
      doubled = { doubled, doubled }
    end
    refuses(doubled, "at most 32 MB")
  end)

  it("explains wrong calls", function()
    for message, call in pairs({
      ["with a dot"] = function()
        storage:getItem("a")
      end,
      ["(key) must be a string"] = function()
        storage.setItem(nil, 1)
      end,
      ["(value) is missing"] = function()
        storage.setItem("a")
      end,
      ['setItem("best", value)'] = function()
        storage.best = 3
      end,
      ["getItem"] = function()
        storage.getitem("a")
      end,
    }) do
      assert.error_matches(call, message, 1, true)
    end
  end)

  it("belongs to one game", function()
    storage.setItem("best", 1)
    assert.is_nil(shell.load("").tela.storage.getItem("best"))
  end)

  it("refuses an id that comes after its first use", function()
    assert.error_matches(function()
      shell.load([[tela.storage.getItem("a") tela.createWindow({ id = "b" }) tela.storage.keys()]])
    end, "call createWindow first")
  end)
end)

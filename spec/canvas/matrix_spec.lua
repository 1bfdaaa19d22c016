local tela = require("tela")

local function expect(expected, m)
  for i, value in ipairs({ m.a, m.b, m.c, m.d, m.e, m.f }) do
    assert.near(expected[i], value, 1e-12)
  end
end

describe("DOMMatrix", function()
  local m
  before_each(function()
    m = tela.DOMMatrix({ 1, 2, 3, 4, 5, 6 })
  end)

  it("is made from nothing, a list, a table, a matrix or CSS", function()
    assert.is_true(tela.DOMMatrix().isIdentity)
    expect({ 1, 2, 3, 4, 5, 6 }, tela.DOMMatrix({ 1, 2, 0, 0, 3, 4, 0, 0, 0, 0, 1, 0, 5, 6, 0, 1 }))
    expect({ 1, 2, 0, 1, 5, 0 }, tela.DOMMatrix({ b = 2, m41 = 5 }))
    expect({ 1, 2, 3, 4, 5, 6 }, tela.DOMMatrix(m))
    expect({ 0, 2, -2, 0, 10, 96 }, tela.DOMMatrix("translate(10px, 1in) rotate(90deg) scale(2)"))
    expect({ 1, 0, 1, 1, 0, 0 }, m:setMatrixValue("skewX(45deg)"))
  end)

  it("has two names for each element", function()
    m.m11, m.f = 7, 8
    assert.same(
      { 7, 2, 3, 4, 5, 8, 1, 0 },
      { m.a, m.m12, m.m21, m.m22, m.m41, m.m42, m.m33, m.m43 }
    )
    assert.same({ true, false }, { m.is2D, m.isIdentity })
  end)

  for _, row in ipairs({
    { "multiply", { { a = 2, f = 1 } }, { 2, 4, 3, 4, 8, 10 } },
    { "translate", { 1, 2 }, { 1, 2, 3, 4, 12, 16 } },
    { "scale", { 2 }, { 2, 4, 6, 8, 5, 6 } },
    { "scale", { 2, 3, 1, 1, 1 }, { 2, 4, 9, 12, -2, -4 } },
    { "rotate", { 90 }, { 3, 4, -1, -2, 5, 6 } },
    { "rotate", { 0, 0, 180 }, { -1, -2, -3, -4, 5, 6 } },
    { "rotateFromVector", { 0, 5 }, { 3, 4, -1, -2, 5, 6 } },
    { "rotateFromVector", { -0.0, 0 }, { 1, 2, 3, 4, 5, 6 } },
    { "skewX", { 45 }, { 1, 2, 4, 6, 5, 6 } },
    { "skewY", { 45 }, { 4, 6, 3, 4, 5, 6 } },
    { "inverse", {}, { -2, 1, 1.5, -0.5, 1, -2 }, "invertSelf" },
  }) do
    local name, arguments, expected, in_place = table.unpack(row)
    it(("gives %s with %d arguments, as a copy or in place"):format(name, #arguments), function()
      expect(expected, m[name](m, table.unpack(arguments)))
      assert.equal(m, m[in_place or name .. "Self"](m, table.unpack(arguments)))
      expect(expected, m)
    end)
  end

  it("flips, and multiplies from the left", function()
    expect({ -1, -2, 3, 4, 5, 6 }, m:flipX())
    expect({ 1, 2, -3, -4, 5, 6 }, m:flipY())
    expect({ 2, 2, 6, 4, 10, 7 }, m:preMultiplySelf({ a = 2, f = 1 }))
  end)

  it("gives NaN where there is no inverse", function()
    local a = m:scale(0):inverse().a
    assert.is_true(a ~= a)
  end)

  it("transforms a point", function()
    assert.same({ x = 12, y = 16, z = 0, w = 1 }, m:transformPoint({ x = 1, y = 2 }))
  end)

  it("prints as CSS", function()
    m.a = 0.5
    assert.equal("matrix(0.5, 2, 3, 4, 5, 6)", tostring(m))
    assert.equal(tostring(m), m:toString())
  end)
end)

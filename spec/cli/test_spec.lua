local shell = require("spec.support.shell")

describe("tela test", function()
  local folder
  setup(function()
    folder = shell.folder()
    shell.tela({ "new", folder.path })
  end)
  teardown(function()
    folder:remove()
  end)

  local function run(words, env)
    env = env or {}
    env.LUA_CPATH = false
    return shell.tela({ "test", table.unpack(words) }, { cwd = folder.path, env = env })
  end

  it("passes in a new game", function()
    local result = run({})
    assert.matches("1 success / 0 failures / 0 errors", (result.out:gsub("\27%[%d*m", "")))
    assert.equal(0, result.status)
  end)

  it("hands busted its arguments whole, and gives its status", function()
    folder:write("more/a b_spec.lua", [[it("it's one", function() end) it("two", error)]])
    assert.equal(0, run({ "more/a b_spec.lua", "--filter", "it's one" }).status)
    assert.equal(1, run({ "more/a b_spec.lua" }).status)
  end)

  it("needs no Lua on the PATH", function()
    local command = { "env", "PATH=" .. folder.path, shell.build .. "/tela", "test" }
    assert.matches("1.* success", shell.run(command, { cwd = folder.path }).out)
  end)

  it("says so when busted is missing", function()
    local result = run({}, { LUA_PATH_5_4 = "./?.lua" })
    assert.equal(2, result.status)
    assert.matches("specs need busted", result.err)
  end)
end)

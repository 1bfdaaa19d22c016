-- The rules of docs/architecture.md for what may include what.
local shell = require("spec.support.shell")

describe("the runtime's includes", function()
  local rank, includes = {}, {}

  setup(function()
    local position = 0
    for folder in shell.read("meson.build"):match("\nfolders = (%b[])"):gmatch("'(%a+)") do
      position = position + 1
      rank[folder] = position
    end
    -- A source and its header count as one file.
    for path in shell.run("find runtime -name '*.[ch]'").out:gmatch("[^\n]+") do
      local name = path:match("^runtime/(.*)%.")
      includes[name] = includes[name] or {}
      for header in shell.read(path):gmatch('#include "(%a+/[^"]*)%.h"') do
        includes[name][header] = header ~= name or nil
      end
    end
    assert.truthy(includes["canvas/draw"]["canvas/canvas"])
  end)

  it("point only to earlier folders", function()
    local wrong = {}
    for name, headers in pairs(includes) do
      for header in pairs(headers) do
        if rank[header:match("%a+")] > rank[name:match("%a+")] then
          table.insert(wrong, name .. " includes " .. header)
        end
      end
    end
    assert.same({}, wrong)
  end)

  it("make no circle", function()
    local circles, finished, trail = {}, {}, {}
    local function visit(name)
      if trail[name] then
        table.insert(circles, table.concat(trail, " > ", trail[name]) .. " > " .. name)
      elseif not finished[name] then
        table.insert(trail, name)
        trail[name] = #trail
        for header in pairs(includes[name] or {}) do -- a generated header has no entry
          visit(header)
        end
        finished[name], trail[name], trail[#trail] = true, nil, nil
      end
    end
    for name in pairs(includes) do
      visit(name)
    end
    assert.same({}, circles)
  end)

  it("name Lua only in vm/, bindings/ and cli/", function()
    local users =
      shell.run("grep -rlE '#include <(lua|lauxlib|lualib)\\.h>' runtime | cut -d/ -f2 | sort -u")
    assert.equal("bindings\nvm\n", (users.out:gsub("cli\n", "")))
  end)
end)

-- Runs every Lua example of the README and the manual.
local shell = require("spec.support.shell")

local function examplesIn(page)
  local examples = {}
  for code in shell.read(page):gmatch("\n```lua\n(.-\n)```") do
    examples[#examples + 1] = { code = code, file = code:match("^%-%- (%S+%.lua)\n") }
  end
  return examples
end

describe("the manual", function()
  for page in shell.run("ls README.md docs/*.md").out:gmatch("[^\n]+") do
    for number, example in ipairs(examplesIn(page)) do
      if not example.file then
        it(("has a working example %d in %s"):format(number, page), function()
          local folder <close> = shell.folder({ ["main.lua"] = example.code })
          shell.run({ "ln", "-s", shell.root .. "/scripts", shell.root .. "/assets", folder.path })
          local result = shell.tela(
            { "--headless", "--frames", "120", "." },
            { cwd = folder.path, env = { XDG_DATA_HOME = folder.path } }
          )
          assert.same({ 0, "" }, { result.status, result.err })
        end)
      end
    end

    it("has no broken link in " .. page, function()
      for path, anchor in shell.read(page):gmatch("%]%(([^):#]*)#?([^):]*)%)") do
        local target = shell.read(path == "" and page or page:gsub("[^/]*$", "", 1) .. path)
        local headings = {}
        for heading in ("\n" .. target):gmatch("\n#+ ([^\n]*)") do
          headings[heading:lower():gsub("[^%w -]", ""):gsub(" ", "-")] = true
        end
        assert.is_true(anchor == "" or headings[anchor], path .. "#" .. anchor)
      end
    end)
  end

  it("leads from a new folder to a tested and packed game", function()
    local folder <close> = shell.folder()
    local options = { cwd = folder.path, env = { XDG_DATA_HOME = folder.path } }
    assert.equal(0, shell.tela({ "new", "." }, options).status)
    for _, example in ipairs(examplesIn("docs/first-game.md")) do
      folder:write(example.file, example.code)
    end
    assert.matches("2 successes / 0 failures / 0 errors", shell.tela({ "test" }, options).out)
    assert.equal(0, shell.tela({ "pack", ".", "-o", "lander" }, options).status)
    assert.equal(0, shell.run({ "./lander", "--headless", "--frames", "200" }, options).status)
  end)
end)

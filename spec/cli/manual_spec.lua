local shell = require("spec.support.shell")

describe("the man page", function()
  it("has every option and variable that --help names", function()
    local page, help = shell.read("docs/tela.1"):gsub("\\%-", "-"), shell.tela({ "--help" }).out
    assert.matches("--headless", help, 1, true)
    for _, pattern in ipairs({ "%-%-%l[%l-]*", "TELA_[%u_]+" }) do
      for name in help:gmatch(pattern) do
        assert(page:find(name, 1, true), "docs/tela.1 lacks " .. name)
      end
    end
  end)
end)

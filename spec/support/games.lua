-- What the games' specs share.
local shell = require("spec.support.shell")
require("tela")
local test = require("tela.test")
local games = {}

function games.load(name, options)
  return test.load("scripts/" .. name, options)
end

-- Plays 10,000 frames of random input in a process of its own, and checks that nothing went wrong.
function games.soak(name)
  local result = shell.tela(
    { "--headless", "spec/support/soak.lua", "--", "scripts/" .. name },
    { timeout = 600 }
  )
  assert(result.status == 0 and result.err == "", result.err)
end

return games

-- Runs one game in each of the forms that it can take.
local shell = require("spec.support.shell")

local FORMS = {
  { name = "loose", path = "game" },
  { name = "zipped", path = "game.zip", make = "cd game && zip -qr ../game.zip ." },
  {
    name = "zipped in its folder",
    path = "My Game.ZIP",
    make = "mkdir -p __MACOSX/game && touch __MACOSX/game/x && zip -qrD 'My Game.ZIP' game __MACOSX",
  },
  {
    name = "appended to an executable",
    path = "game",
    make = "(cd game && zip -qr ../z.zip .) && rm -r game && cat /bin/sh z.zip >game",
  },
}

-- Calls `define` inside a `describe` for each form, with a function that takes the game's files and
-- returns how its run went.
return function(describe, define)
  for _, form in ipairs(FORMS) do
    describe(form.name, function()
      define(function(files, env)
        local folder <close> = shell.folder()
        for name, bytes in pairs(files) do
          folder:write("game/" .. name, bytes)
        end
        if form.make then
          local line = ("(%s) && { test -f game || rm -r game; }"):format(form.make)
          assert(shell.run(line, { cwd = folder.path }).status == 0)
        end
        env = env or {}
        env.XDG_DATA_HOME = folder:file("data")
        local result = shell.tela({ "--headless", form.path }, { cwd = folder.path, env = env })
        result.saves = shell.run({ "ls", folder:file("data/tela") }).out
        return result
      end)
    end)
  end
end

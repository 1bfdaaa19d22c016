local shell = require("spec.support.shell")

describe("going past a limit on the command line #memory", function()
  local GAME = 'require("tela").createWindow({ id = "held", width = 1, height = 1, fps = 1 })'
  local VAST = "truncate -s 2G game/vast"

  -- stylua: ignore
  for _, case in ipairs({
    { "a recording", VAST, "--headless game --replay game/vast", "over 2 GB" },
    { "a packed game's size", VAST, "pack game -o out", "over 2 GB" },
    { "a packed game's files #soak", "seq -f game/%g 100000 | xargs touch", "pack game -o out", "100,000 files" },
    { "the paths that are watched #soak",
      [[echo ' for i = 1, 20001 do loadfile("no/" .. i) end error()' >> game/main.lua]],
      "--headless game --frames 1 --watch", "only the first 20000 paths" },
    { "the archives that are opened #soak",
      [[touch main.lua; zip -q 0 main.lua; for i in $(seq 1024); do ln 0.zip $i.zip; done
        echo ' for i = 0, 1024 do require("tela.test").load(i .. ".zip") end' >> game/main.lua]],
      "--headless game --frames 1", "at most 1024 archives" },
    { "a packed name", "touch game/a:b", "pack game -o out", "rename '.*/a:b'" },
    { "--wav #soak", "true", "--headless game --frames 6200 --wav /dev/null", "larger than 1 GB" },
    { "the wait for another copy's save #soak",
      [[echo ' require("tela").storage.setItem("a", 1)' >> game/main.lua
        mkdir -p tela/held; exec 9> tela/held/storage.lock; flock 9]],
      "--headless game --frames 1", "held it for 10 seconds" },
  }) do
    it("is an error for " .. case[1], function()
      local folder <close> = shell.folder({ ["game/main.lua"] = GAME })
      local line = ('%s; ulimit -v 2097152; "$TELA" %s'):format(case[2], case[3])
      local env = { TELA = shell.build .. "/tela", XDG_DATA_HOME = folder.path, TELA_THREADS = "2" }
      local result = shell.run(line, { cwd = folder.path, env = env })
      assert.matches(case[4], result.err)
      assert.not_equal(0, result.status)
    end)
  end
end)

-- What the players are made of.
local packs = require("spec.players.packs")
local shell = require("spec.support.shell")

local PLAYERS = shell.build .. "/players/out/"

for target, runner in packs.targets() do
  describe("the " .. target .. " player", function()
    it("has the notices of what it carries, and only those", function()
      local notices = shell.read(PLAYERS .. target .. "/NOTICES.txt")
      for _, holder in ipairs({ "PUC-Rio", "David Turner", "Behdad Esfahbod", "Mark Adler", "Xiph" }) do
        assert.truthy(notices:find(holder, 1, true), holder)
      end
      local hasJpeg = shell.read(PLAYERS .. target .. "/formats.txt"):find("jpeg") ~= nil
      assert.equal(hasJpeg, notices:find("Guido Vollbeding") ~= nil)
      assert.no_match("Sam Leffler", notices) -- only the archives' tela reads TIFF
    end)

    if target == "linux" then
      it("needs only glibc 2.17", function()
        local headers = shell.run({ "objdump", "-p", PLAYERS .. "linux/player" }).out
        local needed, newest = {}, 0
        for name in headers:gmatch("NEEDED%s+(%S+)") do
          table.insert(needed, name)
        end
        table.sort(needed)
        assert.same({ "libc.so.6", "libdl.so.2", "libm.so.6", "libpthread.so.0" }, needed)
        for minor in headers:gmatch("GLIBC_2%.(%d+)") do
          newest = math.max(newest, tonumber(minor))
        end
        assert.equal(17, newest)
      end)

      it("packs a new game in 5 MB", function()
        local folder <close> = shell.folder()
        assert.equal(0, shell.tela({ "new", folder:file("stars") }).status)
        local pack <close> = packs.make(runner, folder:file("stars"))
        local size = #pack:read(runner.output)
        assert(size <= 5e6, size)
      end)
    end
  end)
end

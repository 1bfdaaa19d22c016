-- What only Windows needs, under wine. frames_check.lua compares its frames.
local packs = require("spec.players.packs")
local shell = require("spec.support.shell")

local runner
for target, found in packs.targets() do
  runner = target == "windows" and found or runner
end
if not runner then
  return
end

local TITLE = "星 & 🌟 Stars"
local GAME = ([[
local tela = require("tela")
local icon = tela.createCanvas(64, 64)
local ctx = icon:getContext("2d")
ctx.fillStyle = "#ff8000"
ctx:fillRect(0, 0, 64, 64)
tela.createWindow({ id = arg[1] or "stars", title = "%s", icon = icon, width = 64, height = 64 })
local env = setmetatable({ tela = tela }, { __index = _G })
if assert(load(arg[2] or "", "=code", "t", env))() ~= "goes on" then
  tela.quit()
end
]]):format(TITLE)

describe("a pack for Windows", function()
  local folder = shell.sharedFolder(setup, teardown, {
    ["我的 游戏/main.lua"] = GAME,
    ["我的 游戏/关 卡/一.txt"] = "a\r\n\26b",
  })
  local exe

  setup(function()
    local pack <close> = packs.make(runner, folder:file("我的 游戏"))
    exe = folder:write("下 载/星 星.exe", pack:read(runner.output))
  end)

  -- Runs `code` in the game, whose id is `id`, and returns what it prints.
  local function play(code, id, program, ...)
    local result = runner.run(
      { program or exe, "--headless", "--", id or "stars", code, ... },
      { cwd = folder.path, env = { GREETING = "你 好" } }
    )
    assert.same({ 0, "" }, { result.status, result.err })
    return result.out
  end

  it("is at most 5 MB for a new game, opens no console, and needs only Windows' DLLs", function()
    assert.equal(0, shell.tela({ "new", folder:file("new") }).status)
    local pack <close> = packs.make(runner, folder:file("new"))
    assert.is_true(#pack:read(runner.output) <= 5e6)
    local headers = shell.run({ "x86_64-w64-mingw32-objdump", "-p", pack:file(runner.output) }).out
    assert.matches("Subsystem%s+00000002", headers)
    local known = " advapi32 gdi32 imm32 kernel32 msvcrt ole32 oleaut32 setupapi shell32 user32 "
      .. "version winmm "
    assert.matches("DLL Name: KERNEL32.dll", headers)
    for name in headers:lower():gmatch("dll name: (%S+)%.dll") do
      assert.matches(" " .. name .. " ", known, 1, true)
    end
  end)

  it("has the title, the icon and a manifest, as other tools read them", function()
    local script = [[set -e
      x86_64-w64-mingw32-windres -J coff -O rc -i "$0"
      wrestool --extract --type=group_icon "$0" >icon.ico
      icotool --extract icon.ico
      identify -format '%w %[hex:p{8,8}];' icon_*.png]]
    local result = shell.run({ "sh", "-c", script, exe }, { cwd = folder.path })
    assert.equal(0, result.status, result.err)
    local title = [[L"\x661f & \xd83c\xdf1f Stars"]]
    assert.matches('VALUE "FileDescription", ' .. title, result.out, 1, true)
    assert.matches("<assemblyIdentity .*<supportedOS .*PerMonitorV2", result.out)
    assert.matches("16 FF8000FF;24 FF8000FF;.*256 FF8000FF;$", result.out)
  end)

  it("prints an error and gives its status", function()
    local result = runner.run({ exe, "--headless", "--", "stars", "error('坏了')" })
    assert.equal(1, result.status)
    assert.matches("^tela: code:1: 坏了\n", result.err)
    assert.matches("--replay C:/users/玩家 一/AppData/Local/tela-crashes/", result.err, 1, true)
    assert.equal(2, runner.run({ exe, "--headless", "--nonsense" }).status)
  end)

  it("takes Chinese in files, arguments, variables and Lua's own functions", function()
    local code = [[
      print(("%q"):format(tela.readFile("关 卡/一.txt")), io.open("关 卡\\一.txt"):read("a") == "a\r\n\26b")
      print(os.getenv("GREETING"), table.unpack(arg, 3))
      assert(io.open("写 入.lua", "w")):write("return '字'"):close()
      assert(os.rename("写 入.lua", "改 名.lua"))
      print(dofile("改 名.lua"), os.execute('copy "改 名.lua" "副 本.lua" >NUL'))]]
    assert.equal(
      '"a\\13\\\n\\26b"\ttrue\n你 好\t参 "数"\ta\\b\\\t*\n字\ttrue\texit\t0\n',
      play(code, nil, nil, '参 "数"', "a\\b\\", "*")
    )
    assert.equal("return '字'", folder:read("副 本.lua"))
  end)

  it("reads and writes past 260 characters, and takes backslashes", function()
    local deep = ("长 " .. ("x"):rep(70) .. "/"):rep(5)
    folder:write(deep .. "main.lua", "print(require('tela').readFile('文.txt'))")
    folder:write(deep .. "文.txt", "far")
    local player = shell.build .. "/players/out/windows/player.exe"
    local path = ("Z:" .. folder:file(deep)):gsub("/", "\\")
    local result = runner.run({ player, "--headless", path, "--record", path .. "录.rec" })
    assert.same({ 0, "far\n", "" }, { result.status, result.out, result.err })
    assert.is_true(#folder:read(deep .. "录.rec") > 0)
  end)

  for id, kept in pairs({ ["星 星"] = "星_星+*", con = "con+*", lpt1 = "lpt1+*", cone = "cone" }) do
    it(("keeps the saves of '%s' in the user's folder"):format(id), function()
      local saves = shell.quote(runner.home .. "/AppData/Roaming/tela/") .. kept
      shell.run("rm -rf " .. saves)
      local code = "local runs = (tela.storage.getItem('runs') or 0) + 1 "
        .. "tela.storage.setItem('runs', runs) print(runs)"
      assert.same({ "1\n", "2\n" }, { play(code, id), play(code, id) })
      assert.equal(0, shell.run("ls " .. saves .. "/owner").status)
    end)
  end

  it("waits to write a file that another program has mapped", function()
    local source = folder:write(
      "hold.c",
      [[#include <stdio.h>
      #include <windows.h>
      int main(void) {
        HANDLE file = CreateFileA("held", GENERIC_READ, 7, NULL, OPEN_EXISTING, 0, NULL);
        MapViewOfFile(CreateFileMappingA(file, NULL, PAGE_READONLY, 0, 0, NULL), FILE_MAP_READ, 0, 0, 0);
        puts("held"), fflush(stdout), Sleep(100);
      }]]
    )
    local compiler = { "x86_64-w64-mingw32-gcc-win32", source, "-o", folder:file("hold.exe") }
    assert.equal(0, shell.run(compiler).status)
    local code = [[
      assert(io.open("held", "w")):write("the first"):close()
      local holder = io.popen("hold.exe")
      holder:read()
      assert(io.open("held", "w")):write("second"):close()
      print(io.open("held"):read("a"))]]
    assert.equal("second\n", play(code))
  end)

  it("gets pagehide when the user signs out", function()
    local code = [[
      tela.addEventListener("pagehide", function() print("pagehide") end)
      tela.setTimeout(function() os.execute("start wineboot --end-session") end, 100)
      tela.setTimeout(os.exit, 30000)
      return "goes on"]]
    local result = runner.runWithDisplay({ exe, "--", "stars", code })
    assert.equal("pagehide\n", result.out)
  end)

  it("has the numbers, dates and files of Lua on Linux", function()
    local pack <close> = packs.make(runner, "spec/players/plain_lua")
    local expected = shell.tela({ "--headless", "spec/players/plain_lua" })
    assert.matches("no carriage return\n$", expected.out)
    assert.same(expected, runner.run({ pack:file(runner.output), "--headless" }))
  end)
end)

local shell = require("spec.support.shell")

describe("a file that tela writes", function()
  local folder, canvas
  before_each(function()
    folder, canvas = shell.folder({ ["a.png"] = "earlier" }), require("tela").createCanvas(1, 1)
  end)
  after_each(function()
    folder:remove()
  end)

  local function run(line)
    return shell.run(line, { cwd = folder.path }).out
  end

  it("keeps the earlier one's permissions, and a link to it", function()
    run("chmod 640 a.png; ln -s a.png link.png")
    canvas:saveAs(folder:file("link.png"))
    assert.matches("^\x89PNG", folder:read("a.png"))
    assert.equal("-rw-r----- a.png\nlrwxrwxrwx link.png\n", run("stat -c '%A %n' *"))
  end)

  it("goes where a link to no file leads", function()
    run("mkdir sub; ln -s sub/new.png link.png; ln -s gone/new.png lost.png")
    canvas:saveAs(folder:file("link.png"))
    assert.error_matches(function()
      canvas:saveAs(folder:file("lost.png"))
    end, "No such file")
    assert.matches("^\x89PNG", folder:read("sub/new.png"))
    assert.equal("sub/new.png\ngone/new.png\nnew.png\n", run("readlink link.png lost.png; ls sub"))
  end)

  it("may have the longest name that the disk allows", function()
    for _, name in ipairs({ ("a"):rep(251) .. ".png", ("星"):rep(83) .. "a.png" }) do
      canvas:saveAs(folder:file(name))
      canvas:saveAs(folder:file(name))
      assert.matches("^\x89PNG", folder:read(name))
    end
    assert.equal("3\n", run("ls | wc -l"))
  end)

  it("leaves alone files with the names that it uses on the way", function()
    folder:write("main.lua", "")
    folder:write("a.png.part", "mine")
    folder:write("a.png.earlier", "also mine")
    canvas:saveAs(folder:file("a.png"))
    assert.equal(
      0,
      shell.tela({ "--headless", ".", "--record", "a.png" }, { cwd = folder.path }).status
    )
    assert.equal(
      "a.png\na.png.earlier\na.png.part\nmain.lua\nminealso mine",
      run("ls; cat *.part *.earlier")
    )
  end)
end)

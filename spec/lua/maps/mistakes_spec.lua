local shell = require("spec.support.shell")
local support = require("spec.lua.maps.support")
local tela = require("tela")

local tmx, csvLayer, project, layer =
  support.tmx, support.csvLayer, support.ldtkProject, support.ldtkLayer

local function base64Layer(compression, text)
  local template =
    '<layer width="4" height="2"><data encoding="base64" compression="%s">%s</data></layer>'
  return tmx(template:format(compression, text))
end

local function entityBomb()
  local text = '<!DOCTYPE map [<!ENTITY e0 "' .. ("a"):rep(100) .. '">'
  for i = 1, 9 do
    text = text .. ('<!ENTITY e%d "%s">'):format(i, ("&e%d;"):format(i - 1):rep(10))
  end
  return text .. "]><map>&e9;</map>"
end

describe("tela.loadMap", function()
  local zeros = shell.run("head -c 9000000 /dev/zero | zstd | base64").out
  for _, case in ipairs({
    { "the file is empty", "" },
    { "it is an image: name a file that Tiled", "\x89PNG\r\n" },
    { "it is an image", "\xFF\xD8\xFF\xE0" },
    { "its JSON is wrong at line 1", "{" },
    { "the file is cut short", tmx(""):sub(1, -9) },
    { "neither a Tiled map nor an LDtk project", "{}" },
    { "it is a tileset, not a map", "<tileset/>" },
    { 'does not read the orientation "hexagonal"', tmx("", 'orientation="hexagonal"') },
    { 'does not read the compression "lzma"', base64Layer("lzma", "") },
    {
      "does not read images that are embedded",
      tmx("<imagelayer><image><data/></image></imagelayer>"),
    },
    { 'in the layer "ground": there is less data', tmx(csvLayer("1,2")) },
    { "item 2 of its data is not a tile", tmx(csvLayer("1,x")) },
    { "tile 5 is in no tileset", tmx(csvLayer("5,0,0,0,0,0,0,0")) },
    { "its Base64 is damaged", base64Layer("", "!") },
    { "its compressed data is damaged", base64Layer("zlib", "AAAA") },
    { "there is more data than its size says", base64Layer("zstd", zeros) },
    { '"opacity" must be a number from 0 to 1e9, not "x"', tmx(csvLayer("", 'opacity="x"')) },
    {
      "in 'a.tsx': its XML is wrong",
      { map = tmx('<tileset firstgid="9" source="a.tsx"/>'), ["a.tsx"] = "<a></b>" },
    },
    { "cannot find 'b.png'", tmx('<imagelayer><image source="b.png"/></imagelayer>') },
    { "cannot load the image", { map = tmx(""), ["tiles.png"] = "?" } },
    {
      "a layer has at most 16777216 tiles",
      tmx('<layer width="5000" height="5000"><data/></layer>'),
    },
    {
      "at most 1048576 tiles in its tilesets",
      (tmx(""):gsub('firstgid="1"', 'firstgid="99999999"')),
    },
    { "amplification", entityBomb() },
    { "only an LDtk project has levels", tmx(""), "Cave" },
    { "load its .ldtk project", '{ "layerInstances": [] }' },
    {
      'tiles from "Icons", which has no image',
      project(layer("Tiles", { __tilesetDefUid = 3, gridTiles = { {} } })),
    },
    { 'does not read the __type "Voxels"', project(layer("Voxels", {})) },
    {
      'tile\'s "t" is missing',
      project(layer("Tiles", { __tilesetDefUid = 2, gridTiles = { { px = { 0, 0 } } } })),
    },
  }) do
    it("says: " .. case[1], function()
      local _, message = pcall(support.load, case[2], case[3])
      assert.matches("support.lua:%d+: %a+Error: cannot load the map 'map': ", message)
      assert.matches(case[1], message, 1, true)
    end)
  end

  it("names the file, whichever attributes of a TMX map are wrong", function()
    local good = shell.read("spec/players/features/maps/level.tmx")
    local folder <close> = shell.folder({ ["tiles.png"] = support.TILES })
    local wrong, ctx =
      { "", "x", "0", "-1", "0.5", "1e9", "1e300", "0,0 0,0" }, support.context(9, 9)
    math.randomseed(1)
    for _ = 1, 300 do
      local text = good:gsub('"[^"]*"', function()
        return math.random(25) == 1 and '"' .. wrong[math.random(#wrong)] .. '"'
      end)
      local isLoaded, result = pcall(tela.loadMap, folder:write("map", text))
      if isLoaded then
        result:draw(ctx)
      else
        assert.matches("Error: cannot load the map '[^']*/map': ", result)
        assert(not (result:find("attempt to") or result:find("bad argument")), result)
      end
    end
  end)

  -- Each value of a good file, in turn, is taken out or replaced.
  local function damageEach(root, folder, value)
    local wrong = { "x", -1, 0.5, 1e300, true, {}, { 0 }, { {} } }
    for key, good in pairs(value) do
      for i = 0, #wrong do
        value[key] = wrong[i]
        local isLoaded, result = pcall(tela.loadMap, folder:write("map", tela.JSON.stringify(root)))
        local isDrawn, message = pcall(isLoaded and support.drawn or error, result, 0)
        if not isDrawn then
          local isClear = not isLoaded
            and not message:find("tela/[%a_/]+:%d")
            and not message:find("bad argument")
          assert(isClear, ("%s = %s: %s"):format(key, tela.JSON.stringify(wrong[i]), message))
        end
      end
      value[key] = good
      if type(good) == "table" then
        damageEach(root, folder, good)
      end
    end
  end

  for _, name in ipairs({ "level.tmj", "level.ldtk" }) do
    it("names the cause, whichever value of " .. name .. " is wrong #soak", function()
      local folder <close> = shell.folder({ ["tiles.png"] = support.TILES })
      local root = tela.JSON.parse(shell.read("spec/players/features/maps/" .. name))
      damageEach(root, folder, root)
    end)
  end
end)

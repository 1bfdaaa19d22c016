local shell = require("spec.support.shell")
local support = require("spec.lua.maps.support")
local tela = require("tela")

local load, tmx, csvLayer, pixel = support.load, support.tmx, support.csvLayer, support.pixel
local RED, GREEN, BLUE, CLEAR = "ff0000ff", "00ff00ff", "0000ffff", "00000000"
local CSV, NUMBERS = "1,2,3,4,\n0,0,2147483649,1\n", { 1, 2, 3, 4, 0, 0, 1, 1 }

local function loadObjects(objects, attributes, tiles)
  return load(tmx("<objectgroup>" .. objects .. "</objectgroup>", attributes, tiles)).layers[1].objects
end

local function solidWorld(layer)
  local world = tela.createWorld({ width = 100, height = 100 })
  world:spawn({ group = "ground", tiles = layer.tiles, left = layer.left, top = layer.top })
  return function(x, y)
    return #world:query({ x = x, y = y }) > 0
  end, world
end

describe("a Tiled map's tiles", function()
  it("are the same in every encoding", function()
    local packed = ("<I4"):rep(8):pack(1, 2, 3, 4, 0, 0, 0x80000001, 1)
    local folder <close> = shell.folder({ packed = packed })
    local function base64(command)
      return shell.run(command .. " < packed | base64", { cwd = folder.path }).out
    end
    local gzip = shell.run("gzip -n < packed", { cwd = folder.path }).out
    local low, high = 1, 0 -- Adler-32
    for i = 1, #packed do
      low = low + packed:byte(i)
      high = high + low
    end
    folder:write("zlib", "\x78\x9c" .. gzip:sub(11, -9) .. (">I2I2"):pack(high, low))
    for _, data in ipairs({
      '<data encoding="csv">' .. CSV,
      "<data>" .. CSV:gsub("(%d+),?", '<tile gid="%1"/>'):gsub(' gid="0"', ""),
      '<data encoding="base64">' .. base64("cat"),
      '<data encoding="base64" compression="zlib">' .. base64("cat zlib"),
      '<data encoding="base64" compression="gzip">' .. base64("gzip"),
      '<data encoding="base64" compression="zstd">' .. base64("zstd"),
    }) do
      local tiles =
        load(tmx('<layer width="4" height="2">' .. data .. "</data></layer>")).layers[1].tiles
      assert.same(NUMBERS, support.numbers(tiles))
      assert.same({ x = true, y = false, diagonal = false }, tiles:getFlips(3, 2))
    end
  end)

  it("are the same however Windows saved the files", function()
    local map = tmx(csvLayer(CSV)):gsub(
      "<tileset.-</tileset>",
      '<tileset firstgid="1" source="集 a\\set.tsx"/>'
    )
    local set = '<tileset tilewidth="8" tileheight="8"><image source="..\\tiles.png"/></tileset>'
    local json =
      [[{ "type": "map", "orientation": "orthogonal", "width": 4, "height": 2, "tilewidth": 8,
      "tileheight": 8, "tilesets": [{ "firstgid": 1, "source": "集 a\\set.tsx" }],
      "layers": [{ "type": "tilelayer", "width": 4, "height": 2, "data": [1, 2, 3, 4, 0, 0, 1, 1] }] }]]
    for _, unit in ipairs({ "", "<I2", ">I2" }) do
      local function save(text)
        return ("\u{feff}" .. text:gsub("\n", "\r\n")):gsub(utf8.charpattern, function(character)
          return unit ~= "" and unit:pack(utf8.codepoint(character))
        end)
      end
      for _, text in ipairs({ map, json }) do
        local level, game = load({ map = save(text), ["集 a/set.tsx"] = save(set) })
        assert.same(NUMBERS, support.numbers(level.layers[1].tiles))
        assert.equal(GREEN, pixel(support.drawn(level), 12, 4))
        assert.matches("map .*/set.tsx .*/tiles.png$", table.concat(game.tela.getFilesRead(), " "))
      end
    end
  end)

  it("start at the top left chunk of an infinite map, and so do its objects", function()
    local layers =
      [[<layer><data encoding="csv"><chunk x="-16" y="16" width="2" height="1">0,2</chunk></data></layer>
      <objectgroup><object x="-120" y="128"><point/></object></objectgroup>]]
    local level = load(tmx(layers, 'orientation="orthogonal" infinite="1"'))
    local object = level.layers[2].objects[1]
    assert.same({ 128, 128, 8, 0 }, { level.width, level.height, object.x, object.y })
    assert.equal(GREEN, pixel(support.drawn(level), 8, 0))

    level = load(tmx(layers, 'orientation="isometric" infinite="1"'))
    object = level.layers[2].objects[1]
    assert.same({ 128, 128, 68, 4 }, { level.width, level.height, object.x, object.y })
    local ctx = support.drawn(level)
    assert.same(
      { CLEAR, GREEN, GREEN },
      { pixel(ctx, 63, 4), pixel(ctx, 64, 4), pixel(ctx, 71, 11) }
    )
  end)

  it("play their animations on game time, upright or turned", function()
    local frames =
      '<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/>'
    local layers = csvLayer(CSV) .. '<objectgroup><object gid="1" x="0" y="16"/></objectgroup>'
    local level, game = load(tmx(layers, nil, frames .. "</animation></tile>"))
    for frame = 0, 19 do
      local turned = support.context(32, 16)
      turned:rotate(0.01)
      level:draw(turned)
      local ctx, color = support.drawn(level), frame % 9 < 6 and GREEN or BLUE
      assert.same(
        { color, color, color },
        { pixel(ctx, 4, 4), pixel(ctx, 4, 12), pixel(turned, 4, 4) },
        frame
      )
      game:step()
    end
  end)

  it("can be fitted to the grid, and cut from part of an image", function()
    local set = [[<tileset firstgid="1" tilerendersize="grid" fillmode="preserve-aspect-fit">
      <tile id="0" x="8" width="16" height="8"><image source="tiles.png"/></tile></tileset>]]
    local ctx =
      support.drawn(load((tmx(csvLayer("1,0,0,0,0,0,0,0")):gsub("<tileset.-</tileset>", set))))
    assert.same(
      { CLEAR, GREEN, BLUE, CLEAR },
      { pixel(ctx, 1, 1), pixel(ctx, 1, 2), pixel(ctx, 6, 5), pixel(ctx, 6, 6) }
    )
  end)

  it("leave no seams when they are irregular and turned, and show a change", function()
    local level = load(tmx(csvLayer("2,2,2,2,2,2,2,2"), nil, '<tileoffset x="1" y="0"/>'))
    for _, color in ipairs({ GREEN, BLUE }) do
      local ctx = support.context(8, 8)
      ctx:rotate(0.3)
      ctx:translate(-12, -3.5)
      level:draw(ctx)
      for i = 0, 63 do
        assert.equal(color, pixel(ctx, i % 8, i // 8))
      end
      for i = 0, 7 do
        level.layers[1].tiles:set(i % 4 + 1, i // 4 + 1, 3)
      end
    end
  end)

  it("are solid with their collision shapes, which flip with them", function()
    local shapes =
      [[<tile id="0"><objectgroup><object x="0" y="8"><polygon points="0,0 8,-8 8,0"/></object>
      </objectgroup></tile><tile id="1"><objectgroup><object width="2" height="2"/><object x="4" y="4" width="4"
      height="4"><ellipse/></object></objectgroup></tile><tile id="2"><objectgroup><object><polyline points="0,4 8,4"/>
      </object></objectgroup></tile>]]
    local level = load(tmx(csvLayer(CSV):rep(2), nil, shapes))
    local isSolid = solidWorld(level.layers[2])
    assert.same(
      { false, true, true, false },
      { isSolid(2, 2), isSolid(6, 6), isSolid(18, 14), isSolid(22, 10) }
    )
    assert.same({ true, true, false }, { isSolid(9, 1), isSolid(14, 6), isSolid(12.2, 4.2) })
    assert.same({ true, false, true }, { isSolid(20, 4.5), isSolid(20, 2), isSolid(28, 1) })
  end)

  it("have shapes that follow a large picture", function()
    local set = [[<tileset firstgid="1"><tile id="0"><image source="tiles.png"/>
      <objectgroup><object x="24" width="8" height="8"/></objectgroup></tile></tileset>]]
    local map = tmx(csvLayer("0,0,0,0,1,0,0,0")):gsub("<tileset.-</tileset>", set)
    local layer = load(map).layers[1]
    local isSolid = solidWorld(layer)
    assert.same({ false, true }, { isSolid(4, 12), isSolid(28, 12) })
    layer.tiles:set(1, 2, 1, { diagonal = true, y = true })
    assert.same({ false, true }, { isSolid(4, 12), isSolid(4, -12) })
  end)

  it("are refused as an entity's if they are isometric", function()
    assert.error_matches(function()
      solidWorld(load(tmx(csvLayer(CSV), 'orientation="isometric"')).layers[1])
    end, "an isometric map is only drawn")
  end)
end)

describe("the manual's level", function()
  it("has a hero who lands on the ground", function()
    local code = shell.read("docs/maps.md"):match("```lua\n(%-%- main.lua\n.-)```")
    local folder <close> = shell.folder({
      ["main.lua"] = code .. "return hero",
      ["level.tmj"] = shell.read("spec/players/features/maps/level.tmj"),
      ["tiles.png"] = support.TILES,
    })
    local game = require("tela.test").load(folder.path)
    game:step(30)
    assert.is_true(game.exports.onGround)
    assert.near(24, game.exports.bottom, 0.01)
  end)
end)

describe("a Tiled map's layers", function()
  it("take after their groups", function()
    local level = load(
      tmx(
        ([[<group offsetx="2" opacity="0.5" parallaxx="0.5" visible="0">
      <properties><property name="a" value="group"/></properties>%s</group><imagelayer name="sky"/>]]):format(
          csvLayer(CSV, 'offsetx="1" opacity="0.5" parallaxx="0.5"')
        )
      )
    )
    local layer = level:getLayer("ground")
    assert.same({ 2, "tiles", "image" }, { #level.layers, layer.type, level.layers[2].type })
    assert.same(
      { 3, 0.25, 0.25, { a = "group" } },
      { layer.left, layer.opacity, layer.parallaxX, layer.properties }
    )
    assert.equal(CLEAR, pixel(support.drawn(level), 4, 4))
    layer.visible, layer.opacity = true, 1
    assert.equal(RED, pixel(support.drawn(level), 4, 4))
    assert.error_matches(function()
      level:getLayer("grond")
    end, "did you mean 'ground'")
  end)

  it("scroll from the middle of the view, but lie in place in an overview", function()
    local level =
      load(tmx(csvLayer(CSV, 'parallaxx="0.5"'), 'orientation="orthogonal" parallaxoriginx="2"'))
    local function firstGreen(width, scroll)
      local ctx = support.context(width, 16)
      ctx:translate(-scroll, 0)
      level:draw(ctx)
      for x = 0, width do
        if pixel(ctx, x, 4) == GREEN then
          return x
        end
      end
    end
    assert.same({ 11, 7 }, { firstGreen(16, 0), firstGreen(16, 8) })
    assert.same({ 8, 4, 12 }, { firstGreen(32, 0), firstGreen(32, 8), firstGreen(64, -4) })
  end)

  it("leave the context as it was", function()
    local ctx = support.context(8, 8)
    load(tmx(csvLayer(CSV, 'opacity="0.5" offsetx="1" mode="add"'))):draw(ctx)
    assert.same(
      { 1, 0, "source-over" },
      { ctx.globalAlpha, ctx:getTransform().e, ctx.globalCompositeOperation }
    )
  end)
end)

describe("a Tiled map's properties", function()
  local expected = {
    text = "two\nlines",
    digits = "12",
    int = -3,
    float = 0.5,
    bool = false,
    color = "#10203080",
    file = "b.png",
    object = 7,
    class = { speed = 2, inner = { color = "#102030" } },
    list = { 1, "a" },
  }

  it("have their types in XML", function()
    assert.same(
      expected,
      load(
        tmx(
          [[<properties><property name="text">two
lines</property><property name="digits" value="12"/><property name="int" type="int" value="-3"/>
      <property name="float" type="float" value="0.5"/><property name="bool" type="bool" value="false"/>
      <property name="color" type="color" value="#80102030"/><property name="unset" type="color" value=""/>
      <property name="file" type="file" value="a/../b.png"/><property name="object" type="object" value="7"/>
      <property name="class" type="class"><properties><property name="speed" type="int" value="2"/>
        <property name="inner" type="class"><properties><property name="color" type="color" value="#ff102030"/>
      </properties></property></properties></property>
      <property name="list" type="list"><item type="int" value="1"/><item value="a"/></property></properties>]]
        )
      ).properties
    )
  end)

  it("are 0 or false if XML gives no value", function()
    local text =
      '<properties><property name="a" type="int"/><property name="b" type="bool"/></properties>'
    assert.same({ a = 0, b = false }, load(tmx(text)).properties)
  end)

  it("can be lists inside a class", function()
    local level =
      support.load(support.tmx([[<properties><property name="loot" type="class"><properties>
      <property name="odds" type="list"><item type="int" value="4"/><item value="none"/></property>
      </properties></property></properties>]]))
    assert.same({ loot = { odds = { 4, "none" } } }, level.properties)
  end)

  it("are the same in JSON, old or new", function()
    local map =
      [[{ "orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, %s }]]
    assert.same(
      expected,
      load(
        map:format(
          [["properties": [{ "name": "text", "value": "two\nlines" },
      { "name": "digits", "type": "string", "value": "12" }, { "name": "int", "type": "int", "value": -3 },
      { "name": "float", "type": "float", "value": 0.5 }, { "name": "bool", "type": "bool", "value": false },
      { "name": "color", "type": "color", "value": "#80102030" }, { "name": "file", "type": "file", "value": "b.png" },
      { "name": "object", "type": "object", "value": 7 },
      { "name": "class", "type": "class", "value": { "speed": 2, "inner": { "color": "#ff102030" } } },
      { "name": "list", "type": "list", "value": [{ "type": "int", "value": 1 }, { "value": "a" }] }] ]]
        )
      ).properties
    )
    local old =
      map:format('"properties": { "a": "#ff102030", "b": 1 }, "propertytypes": { "a": "color" }')
    assert.same({ a = "#102030", b = 1 }, load(old).properties)
  end)
end)

describe("a Tiled map's objects", function()
  local ALL = [[<object id="1" name="door" type="exit" x="10" y="20" width="4" height="6"/>
    <object id="2" x="10" y="20" width="4" height="6" rotation="90"/>
    <object id="3" x="10" y="20" width="4" height="4"><ellipse/></object>
    <object id="4" x="10" y="20" width="8" height="4"><ellipse/></object>
    <object id="5" x="10" y="20"><point/></object>
    <object id="6" x="10" y="20" rotation="180"><polygon points="0,0 4,0 0,6"/></object>
    <object id="7" x="10" y="20" rotation="90"><polyline points="0,0 4,0"/></object>
    <object id="8" gid="2147483650" x="10" y="20" width="16" height="4"/>
    <object id="9" x="10" y="20" width="20" height="8"><text>Hi</text></object>
    <object id="10" x="10" y="20"><polygon points="0,0 4,4 4,0 0,4"/></object>
    <object id="11" x="10" y="20" width="10" height="4"><capsule/></object>
    <object id="12" x="10" y="20" width="-4" height="6"/>]]

  it("are spawned as they are, where the editor shows them", function()
    local world, boxes = tela.createWorld({ width = 50, height = 50 }), {}
    local objects = loadObjects(ALL)
    for i, object in ipairs(objects) do
      local entity = world:spawn(object)
      boxes[i] = ("%s %g %g %g %g"):format(
        entity.kind,
        entity.left,
        entity.top,
        entity.right,
        entity.bottom
      )
    end
    assert.same({
      "rectangle 10 20 14 26",
      "rectangle 4 20 10 24",
      "ellipse 10 20 14 24",
      "ellipse 10 20 18 24",
      "point 10 20 10 20",
      "polygon 6 14 10 20",
      "polyline 10 20 10 20",
      "tile 10 16 26 20",
      "text 10 20 30 28",
      "polygon 10 20 14 24",
      "capsule 10 20 20 24",
      "rectangle 6 20 10 26",
    }, boxes)
    assert.same(
      { "door", 2, true },
      { world:list("exit")[1].name, objects[8].cell, objects[8].flipX }
    )
    assert.same({ { 10, 20 }, { 10, 24 } }, objects[7].path)
  end)

  it("cause no warning when they are spawned", function()
    local folder <close> = shell.folder({
      ["a.tmx"] = tmx("<objectgroup>" .. ALL .. "</objectgroup>"),
      ["tiles.png"] = support.TILES,
      ["main.lua"] = [[local tela = require("tela")
        local world = tela.createWorld({ width = 9, height = 9 })
        for _, object in ipairs(tela.loadMap("a.tmx").layers[1].objects) do world:spawn(object) end
        world:spawn({ tags = {} })]],
    })
    assert.equal("", shell.tela({ "--headless", "--frames", "1", folder.path }).err)
  end)

  it("lie along the axes of an isometric map", function()
    local object = loadObjects('<object x="8" width="8" height="8"/>', 'orientation="isometric"')[1]
    assert.same(
      { 12, 4, { { 0, 8 }, { -4, 4 }, { 0, 0 }, { 4, 4 } } },
      { object.x, object.y, object.points }
    )
  end)

  it("are drawn from the top of the screen down in an isometric map", function()
    local objects =
      '<objectgroup><object gid="1" x="12" y="8"/><object gid="2" x="9" y="9"/></objectgroup>'
    assert.equal(RED, pixel(support.drawn(load(tmx(objects, 'orientation="isometric"'))), 9, 5))
  end)

  it("override their template's class, whichever version of Tiled saved each", function()
    local level = load({
      map = tmx(
        '<objectgroup><object template="a.tx" class="boss"/><object template="a.tx" type=""/></objectgroup>'
      ),
      ["a.tx"] = '<template><object type="foe"/></template>',
    })
    local objects = level.layers[1].objects
    assert.same({ "boss", "foe" }, { objects[1].type, objects[2].type })
  end)

  it("cut their text off at their box", function()
    local text = '<text fontfamily="monospace" pixelsize="20" color="#ff0000">███</text>'
    local ctx = support.drawn(
      load(tmx('<objectgroup><object width="16" height="12">' .. text .. "</object></objectgroup>"))
    )
    assert.same({ RED, CLEAR, CLEAR }, { pixel(ctx, 6, 8), pixel(ctx, 18, 8), pixel(ctx, 6, 14) })
  end)

  it("override their template, which overrides its tile", function()
    local function properties(text)
      return "<properties>"
        .. text:gsub("(%a)=(%a+)", '<property name="%1" value="%2"/>')
        .. "</properties>"
    end
    local level = load({
      map = tmx(
        ([[<objectgroup><object id="4" template="kit/a.tx" x="8" y="16" width="8">%s</object>
        <object id="5" template="kit/a.tx" name="other" gid="3"/></objectgroup>]]):format(
          properties("c=own")
        )
      ),
      ["kit/a.tx"] = ([[<template><tileset firstgid="7" source="a.tsx"/>
        <object name="hero" gid="8" width="4" height="8">%s</object></template>]]):format(
        properties("b=template c=template")
      ),
      ["kit/a.tsx"] = ([[<tileset tilewidth="8" tileheight="8"><image source="../tiles.png"/>
        <tile id="1" class="player">%s</tile></tileset>]]):format(properties("a=tile b=tile")),
    })
    local hero, other = level:getObject("hero"), level:getObject(5)
    assert.same({ a = "tile", b = "template", c = "own" }, hero.properties)
    assert.same({ 4, "player", 8, 8 }, { hero.id, hero.type, hero.width, hero.height })
    assert.same({ "other", 3, 4 }, { other.name, other.cell, other.width })
    assert.equal(GREEN, pixel(support.drawn(level), 12, 12))
    hero.visible = false
    assert.equal(CLEAR, pixel(support.drawn(level), 12, 12))
  end)

  it("show their text, wrapped and aligned", function()
    local ctx = support.context(60, 60)
    load(
      tmx(
        [[<objectgroup><object width="60" height="60"><text wrap="1" halign="right" valign="bottom"
      fontfamily="monospace" pixelsize="20" color="#f00f00">██ ███</text></object></objectgroup>]]
      )
    ):draw(ctx)
    assert.same({ "f00f00ff", "f00f00ff" }, { pixel(ctx, 54, 25), pixel(ctx, 30, 50) })
    assert.same({ CLEAR, CLEAR }, { pixel(ctx, 30, 25), pixel(ctx, 54, 5) })
  end)
end)

-- Random maps, against Tiled's own tmxrasterizer, and against the JSON that Tiled makes of them.
local shell = require("spec.support.shell")
local support = require("spec.lua.maps.support")
local tela = require("tela")

local random = math.random

local function pick(...)
  return (select(random(select("#", ...)), ...))
end

local function noise(width, height)
  local ctx = support.context(width, height)
  for _ = 1, width * height // 4 do
    ctx.fillStyle = pick("#f0f", "#123", "#fa0", "#0c8", "#88f", "#ffffff80")
    ctx:fillRect(random(0, width - 1), random(0, height - 1), random(3), random(3))
  end
  return support.png(ctx.canvas)
end

local GIDS = { 0, 0, 0, 1, 2, 3, 4, 5, 6, 10, 11, 20, 23 }

local function tilesets(width, height)
  return ([[
<tileset firstgid="1" name="plain" tilewidth="%d" tileheight="%d" margin="1" spacing="2">
 <image source="plain.png" trans="ff00ff"/></tileset>
<tileset firstgid="10" name="large" tilewidth="14" tileheight="20" objectalignment="%s">
 <tileoffset x="%d" y="%d"/><image source="large.png"/></tileset>
<tileset firstgid="20" name="collection" tilewidth="28" tileheight="20">
 <tile id="0"><image source="small.png"/></tile><tile id="3"><image source="large.png"/></tile></tileset>
]]):format(
    width,
    height,
    pick("unspecified", "center", "topright", "left"),
    random(-5, 5),
    random(-5, 5)
  )
end

local function csv(count, highest)
  local gids = {}
  for i = 1, count do
    local gid = GIDS[random(highest)]
    gids[i] = gid > 0 and gid | pick(0, random(0, 7)) << 29 or 0
  end
  return table.concat(gids, ",")
end

-- No offset is negative, since tmxrasterizer would then move the whole picture.
local function look(fraction)
  return ('name="a" offsetx="%s" offsety="%s" opacity="%s" visible="%d" %s'):format(
    pick(0, 3) + (fraction or 0),
    pick(0, 5) + 2 * (fraction or 0),
    pick(1, 1, 0.5),
    pick(1, 1, 1, 1, 0),
    pick("", "", 'tintcolor="#ff8040"', 'tintcolor="#c020ffff"')
  )
end

local function tileLayer(isInfinite, attributes)
  local highest = pick(9, #GIDS)
  local data = csv(7 * 5, highest)
  if isInfinite then
    local chunk = '<chunk x="%d" y="%d" width="4" height="4">%s</chunk>'
    data = chunk:format(-4, pick(-4, 0), csv(16, highest))
      .. chunk:format(pick(0, 16), 4, csv(16, highest))
  end
  return ('<layer width="7" height="5" %s><data encoding="csv">%s</data></layer>'):format(
    attributes,
    data
  )
end

-- tmxrasterizer sorts an isometric map's objects along the grid, where the editor goes by the screen.
local function objectLayer(isIsometric)
  local objects = {}
  for i = 1, 5 do
    local gid = GIDS[random(4, #GIDS)] | random(0, 3) << 30
    local text = '<object gid="%d" x="%d" y="%d" rotation="%d"/>'
    objects[i] = text:format(gid, 4 * random(10), 4 * random(10), pick(0, 0, 90, 180))
  end
  local text = '<objectgroup %s draworder="%s">%s</objectgroup>'
  return text:format(
    look(),
    pick(isIsometric and "index" or "topdown", "index"),
    table.concat(objects)
  )
end

local function randomFiles(case)
  -- tmxrasterizer 1.8 misplaces a map that is both isometric and infinite.
  local isInfinite, width, height = case % 4 == 2, pick(8, 12), pick(8, 6)
  local map = ([[
<map orientation="%s" renderorder="%s" width="7" height="5" tilewidth="%d" tileheight="%d" infinite="%d">
%s <imagelayer %s %s><image source="small.png" trans="ff00ff"/></imagelayer>
%s <group %s><group %s>%s</group>%s</group></map>]]):format(
    case % 4 == 0 and "isometric" or "orthogonal",
    pick("right-down", "right-up", "left-down", "left-up"),
    width,
    height,
    isInfinite and 1 or 0,
    tilesets(width, height),
    look(0.3),
    pick("", 'repeatx="1"', 'repeaty="1"', 'repeatx="1" repeaty="1"'),
    tileLayer(isInfinite, ""),
    look(),
    look(),
    tileLayer(isInfinite, look()),
    objectLayer(case % 4 == 0)
  )
  return {
    ["map.tmx"] = map,
    ["plain.png"] = noise(3 * width + 6, 2 * height + 4),
    ["large.png"] = noise(28, 20),
    ["small.png"] = noise(6, 4),
  }
end

local function runTiled(folder, ...)
  local env = { QT_QPA_PLATFORM = "offscreen", HOME = folder.path, XDG_RUNTIME_DIR = folder.path }
  local result = shell.run({ ... }, { cwd = folder.path, env = env })
  assert(result.status == 0, result.err)
end

local function compareCases(first, last)
  for case = first, last do
    math.randomseed(case)
    local folder <close> = shell.folder(randomFiles(case))
    runTiled(folder, "tmxrasterizer", "map.tmx", "expected.png")
    local level = tela.loadMap(folder:file("map.tmx"))
    local actual, expected = support.drawn(level), support.context(level.width, level.height)
    expected:drawImage(tela.loadImage(folder:file("expected.png")), 0, 0)
    assert.equal(0, support.differences(expected, actual, 4), "case " .. case)
    if case % 5 == 1 then
      runTiled(folder, "tiled", "--export-map", "json", "map.tmx", "map.tmj")
      assert.equal(
        0,
        support.differences(actual, support.drawn(tela.loadMap(folder:file("map.tmj"))))
      )
    end
  end
end

describe("a Tiled map", function()
  it("looks as tmxrasterizer draws it", function()
    compareCases(1, 4)
  end)

  it("does so in many more cases #soak", function()
    compareCases(5, 60)
  end)
end)

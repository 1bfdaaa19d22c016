-- Calls that go past a limit: a name, the call, its error, and what must come before it.
-- Each fits in 2 GB, unless it has `megabytes`.
local WORLD = "local w = tela.createWorld({ width = 9, height = 9 })"
local LONGEST_PATH = "local p = tela.Path2D('M0 0L99 99') for _ = 1, 23 do p:addPath(p) end"

-- Writes the file `a`, with zeros after `start` that take no room on the disk.
local function file(start, size)
  return ([[local f = io.open("a", "wb") f:write(%s) f:seek("set", %d) f:write("\0"):close()]]):format(
    start,
    size - 1
  )
end

-- A WAV of 8-bit mono.
local function wav(rate, frames)
  local header =
    [[("<c4I4c8I4I2I2I4I4I2I2c4I4"):pack("RIFF", N + 36, "WAVEfmt ", 16, 1, 1, R, R, 1, 8, "data", N)]]
  return file(header:gsub("%f[%u]%u%f[%U]", { N = frames, R = rate }), 44 + frames)
end

-- Writes the file `a` from a Lua expression, beside the picture `a.png`.
local function text(expression)
  return ([[ctx.canvas:saveAs("a.png") io.open("a", "wb"):write(%s):close()]]):format(expression)
end

-- A TMX map, with this Lua expression inside it.
local function map(expression, side)
  local start =
    '\'<map orientation="orthogonal" width="%d" height="%d" tilewidth="1" tileheight="1">\', '
  return text(start:format(side or 1, side or 1) .. expression .. ", '</map>'")
end

-- A map whose layer of one tile holds 100 MB of zeros, as this command packs them.
local function packed(compression, command)
  local data = ("io.popen('head -c 100000000 /dev/zero | %s | base64'):read('a')"):format(command)
  local layer =
    [['<layer width="1" height="1"><data encoding="base64" compression="%s">', %s, '</data></layer>']]
  return map(layer:format(compression, data))
end

-- Ten levels, each of which names the one before it ten times.
local function tenfold(open, link, close)
  local levels = {}
  for i = 1, 10 do
    levels[i] = open:format(i) .. link:format(i - 1):rep(10) .. close
  end
  return table.concat(levels)
end

local function svg(body)
  return text(("%q"):format('<svg width="40" height="40">' .. body .. "</svg>"))
end

local MAP, SHEET, IMAGE = "tela.loadMap('a')", "tela.loadSpriteSheet('a')", "tela.loadImage('a')"
local TILESET =
  [['<tileset firstgid="%d" tilewidth="50" tileheight="50"><image source="a.png"/></tileset>']]
local ONE_TILE = [['<layer %s width="1" height="1"><data encoding="csv">0</data></layer>']]

-- stylua: ignore
return {
  { "a canvas's side", "tela.createCanvas(32768, 1)", "RangeError.*too large" },
  { "a canvas's area", "tela.createCanvas(16385, 16384)", "RangeError.*too large" },
  { "an ImageData", "ctx:getImageData(0, 0, 16385, 16384)", "RangeError" },
  { "a new ImageData", "tela.ImageData(16385, 16384)", "IndexSizeError" },
  { "a path", "p:addPath(p)", "RangeError.*points", LONGEST_PATH },
  { "a stroke's outline", "ctx.lineWidth = 2 ctx:stroke(p)", "RangeError.*too long", LONGEST_PATH },
  { "SVG path data", "tela.Path2D(data)", "RangeError.*64 MB", "local data = 'M0 0' .. ('zzzzzzzz'):rep(8 << 20)" },
  { "JSON's size", "tela.JSON.parse(text)", "SyntaxError.*256 MB", "local text = (' '):rep(1 << 28) .. 1" },
  { "JSON's depth", "tela.JSON.parse(('['):rep(1 << 20))", "SyntaxError.*1000 deep" },
  { "a sheet's cells", "tela.createSpriteSheet(ctx.canvas, { cells = cells })", "RangeError.*1048576",
    "local cells = {} for i = 0, 1 << 20 do cells[i + 1] = cells end" },
  { "a transform list", "tela.DOMMatrix(('scale(1)'):rep(1 << 17 | 1))", "RangeError.*1048576" },
  { "a dash list", "ctx:setLineDash(list)", "RangeError",
    "local list = {} for i = 1, 100001 do list[i] = 1 end" },
  { "dashes in sight", "ctx:setLineDash({ 1e-5 }) ctx:strokeRect(5, 5, 90, 90)", "RangeError.*dashes" },
  { "saved states", "ctx:save()", "RangeError", "for _ = 1, 1 << 20 do ctx:save() end" },

  { "a text", "ctx:fillText(('a'):rep(262145), 0, 0)", "RangeError.*262144" },
  { "a font's format", "tela.loadFont('a', 'A')", "SyntaxError.*not a TTF", file("'wOF2'", 999) },

  { "entities", "w:spawn({})", "at most 8388608",
    WORLD .. " for _ = 1, 128 do w:burst({ count = 1 << 16 }) end", megabytes = 4096 },
  { "groups", "w:spawn({ group = 'more' })", "4096",
    WORLD .. " pcall(function() for i = 1, 4096 do w:spawn({ group = 'g' .. i }) end end)" },
  { "a position", "w:spawn({ x = 2e9 })", "%-1e9 to 1e9", WORLD },
  { "a polygon", "w:spawn({ points = { ('a'):rep(4097):byte(1, -1) } })", "at most 4096", WORLD },
  { "a step", "w:step(100001)", "0 to 100000", WORLD },
  { "a layer", "w:spawn({ layer = 32768 })", "%-32768 to 32767", WORLD },
  { "a pace", "w:spawn({ pace = 2e6 })", "pace.*1e6", WORLD },
  { "contacts", "w:step()", "at most 4194304 contacts",
    WORLD .. " w:burst({ count = 3000, speed = 0 }) w:onCollision('particle', 'particle', print)" },
  { "overlaps", "w:countCollisions('default', 'default')", "over 100 million",
    WORLD .. " for _ = 1, 1e5 do w:spawn({ width = 2, height = 2 }) end" },
  { "a heap of movers", "w:step()", "at most 524288 pairs",
    WORLD .. " w:burst({ count = 1e4, speed = 0 }) w:block('particle', 'particle')" },
  { "targets of chasers", "w:step()", "at most 1024 targets", WORLD .. [[
    local walls = w:spawn({ tiles = tela.createTileMap({ rows = { "..." }, tileWidth = 9 }) })
    for _ = 0, 1024 do w:spawn({}):chase(w:spawn({}), 1, { around = walls }) end]] },
  { "a burst", "w:burst({ count = 100001 })", "count", WORLD },
  { "a sheet's columns", "tela.createSpriteSheet(tela.createCanvas(8192, 1), { columns = 4097 })", "columns.*4096" },
  { "a sheet's animations", "tela.createSpriteSheet(ctx.canvas, { animations = named })", "at most 10000",
    "local named = {} for i = 0, 10000 do named['a' .. i] = {} end" },
  { "a tile map", "tela.createTileMap({ rows = { ('1'):rep(1 << 23 | 1), '' }, tileWidth = 1, tileHeight = 1 })",
    "to 16777216 tiles" },
  { "a tile's number", "tela.createTileMap({ rows = { { 65536 } }, tileWidth = 1, tileHeight = 1 })", "0 to 65535" },

  { "XML's size", MAP, "over 128 MB", map("(('a'):rep(1024)):rep(129 << 10)") },
  { "XML's tags", MAP, "over 4194304 tags", map("('<a/>'):rep(1 << 21)") },
  { "XML's depth", MAP, "over 1000 deep", map("('<a>'):rep(1 << 20)") },
  { "XML's entities", MAP, "amplification",
    text(("%q"):format('<!DOCTYPE map [<!ENTITY e0 "a">'
      .. tenfold('<!ENTITY e%d "', "&e%d;", '">') .. "]><map>&e10;</map>")) },
  { "gzip data", MAP, "more data than its size says", packed("gzip", "gzip -1") },
  { "zstd data", MAP, "more data than its size says", packed("zstd", "zstd") },
  { "a map's layer", MAP, "RangeError.*16777216 tiles", map(ONE_TILE:format(""), 4097) },
  { "a map's tiles", MAP, "RangeError.*67108864 tiles", map("(" .. ONE_TILE:format("") .. "):rep(9)", 4096) },
  { "a map's layers", MAP, "RangeError.*2097152", map("('<imagelayer/>'):rep(1 << 17 | 1)") },
  { "a map's objects", MAP, "RangeError.*2097152",
    map("'<objectgroup>', ('<object/>'):rep(1 << 19), '</objectgroup>'") },
  { "a map's tilesets", MAP, "RangeError.*1048576 tiles", map(TILESET:format(1 << 20)) },
  { "a map's tints", MAP, "RangeError.*256 tints",
    map(TILESET:format(1) .. ", ((('.'):rep(257):gsub('().', function(i) return ("
      .. ONE_TILE:format('tintcolor="#%06x"') .. "):format(i) end)))") },
  { "a map's files", MAP, "RangeError.*268435456 bytes",
    map([[('<tileset firstgid="1" source="b"/>'):rep(20000)]]) .. " io.open('b', 'wb'):write('<tileset/>'):close()" },
  { "an atlas's frames", SHEET, "RangeError.*100000 frames", text([['{"frames":[', ('{},'):rep(100000), '{}]}']]) },
  { "an atlas's tags", SHEET, "RangeError.*1000000 frames",
    text([['{"frames":[{"frame":{"x":0,"y":0,"w":1,"h":1}}],',
      '"meta":{"frameTags":[{"name":"a","from":0,"to":0,"repeat":1e9}]}}']]) },
  { "an SVG's elements", IMAGE, "over 200000 elements",
    text([['<svg width="9" height="9">', ('<g/>'):rep(200000), '</svg>']]) },
  { "an SVG's copies", IMAGE, "over 200000 elements", svg(tenfold('<g id="g%d">', '<use href="#g%d"/>', "</g>")) },
  { "an SVG's masks", IMAGE, "over 200000 elements",
    svg(tenfold('<mask id="m%d">', '<circle r="9" mask="url(#m%d)"/>', "</mask>")
      .. '<circle r="9" mask="url(#m10)"/>') },
  { "an SVG's work", IMAGE, "too complex",
    text([['<svg width="8000" height="8000"><mask id="m"><circle r="1e4" fill="red"/></mask>',
      '<circle r="1e4" mask="url(#m)"/></svg>']]) },

  { "a path's name", "ctx.canvas:saveAs(('a'):rep(4096))", "RangeError.*4095 bytes" },
  { "a file", "tela.readFile('a')", "over 2 GB", file("''", 1 << 31) },
  { "an image", "tela.loadImage('a')", "too large",
    [[io.open("a", "wb"):write("qoif", (">I4I4BB"):pack(19000, 19000, 4, 0), ("\0"):rep(63), "\1"):close()]] },
  { "a save's size", "tela.storage.setItem('a', ('a'):rep(32 << 20))", "at most 32 MB" },
  { "a save's size, in small values", "tela.storage.setItem('a', t)", "at most 32 MB",
    "local t = { 1 } for _ = 1, 30 do t = { t, t } end" },
  { "a save's size, in keys", "tela.storage.setItem('a', t)", "at most 32 MB",
    "local t = { a = 1 } for _ = 1, 30 do t = { a = t, b = t } end" },
  { "a save's nesting", "tela.storage.setItem('a', t)", "at most 200 deep",
    "local t = {} for _ = 1, 1e5 do t = { t } end" },

  { "a computed sound", "tela.createSound(math.sin, { duration = 761 })", "longer than 760 seconds" },
  { "a loaded sound", "tela.loadSound('a')", "longer than 760 seconds", wav(44100, (1 << 25) + 2) },
  { "a loaded sound, by far", "tela.loadSound('a')", "longer than 760 seconds", wav(44100, 127 << 20) },
  { "a sound file's size", "tela.loadMusic('a')", "larger than 128 MB", wav(44100, 128 << 20) },
  { "a sound file's size, by far", "tela.loadMusic('a')", "larger than 128 MB", wav(44100, 1500 << 20) },
  { "a sound file's rate", "tela.loadSound('a')", "not from 1000 to 384000", wav(384001, 100) },
  { "playbackRate", "tela.createSound({ 0 }).playbackRate = 17", "0.0625 to 16" },
  { "timers", "while true do tela.setTimeout(error, 9e9) end", "RangeError.*timers" },
  { "frame callbacks", "while true do tela.requestAnimationFrame(type) end", "RangeError.*callbacks" },
  { "tweens", "while true do tela.tween(door, door) end", "RangeError.*150000 tweens", "local door = {}" },
  { "widgets", "while true do tela.ui.label() end", "RangeError.*widgets", "tela.createWindow()" },
}

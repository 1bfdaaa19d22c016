-- Fonts whose every measure is known, and ways to look at drawn text.
local picture = require("spec.support.picture")
local shell = require("spec.support.shell")

local support = {}

local function words(...)
  local parts = {}
  for i, value in ipairs({ ... }) do
    parts[i] = (">I2"):pack(value & 0xffff)
  end
  return table.concat(parts)
end

local function zeros(count)
  return ("\0"):rep(count)
end

-- A glyph that is one rectangle, in font units with y upwards.
local function rectangle(left, bottom, right, top)
  return words(1, left, bottom, right, top, 3, 0)
    .. "\1\1\1\1"
    .. words(left, 0, right - left, 0, bottom, top - bottom, 0, bottom - top)
end

-- PostScript outlines, which wind the other way: every glyph is the same, like the box font's A
-- but for a left side that is written as a curve.
local function compactFont(count)
  local function index(item, copies)
    local head = (">I2B"):pack(copies, 2)
    for i = 0, copies do
      head = head .. words(1 + i * #item)
    end
    return head .. item:rep(copies)
  end
  local function operation(code, ...)
    return words(...):gsub("..", "\28%0") .. string.char(code)
  end
  local glyph = operation(21, 0, 0)
    .. operation(5, 1000, 0, 0, 800, -1000, 0)
    .. operation(8, 0, -200, 0, -400, 0, -200)
    .. "\14"
  local start = "\1\0\4\2" .. index("B", 1)
  local top = index(operation(17, #start + 11 + 4), 1)
  return start .. top .. zeros(4) .. index(glyph, count)
end

local function sfnt(tables)
  local tags = {}
  for tag in pairs(tables) do
    table.insert(tags, tag)
  end
  table.sort(tags)
  local directory, body = (tables.glyf and words(1, 0) or "OTTO") .. words(#tags, 0, 0, 0), ""
  for _, tag in ipairs(tags) do
    directory = directory .. (">c4I4I4I4"):pack(tag, 0, 12 + 16 * #tags + #body, #tables[tag])
    body = body .. tables[tag] .. zeros(-#tables[tag] % 4)
  end
  return directory .. body
end

-- A GSUB or GPOS table with one feature, made of one lookup.
local function layoutTable(feature, kind, subtable)
  return words(1, 0, 10, 30, 44, 1)
    .. "DFLT"
    .. words(8, 4, 0, 0, -1, 1, 0, 1)
    .. feature
    .. words(8, 0, 1, 0, 1, 4, kind, 0, 1, 8)
    .. subtable
end

-- The digits 1 to 4 are glyphs 2 to 5. 11 is kerned by half an em, and 232 joins into one glyph.
local KERNING = layoutTable("kern", 2, words(1, 12, 4, 0, 1, 18, 1, 1, 2, 1, 2, -500))
local LIGATURE = layoutTable("liga", 4, words(1, 8, 1, 14, 1, 1, 3, 1, 4, 5, 3, 4, 3))

-- Gives C these layers, each a glyph and a colour.
local function colorTable(layers)
  local records = {}
  for i, layer in ipairs(layers) do
    records[i] = words(table.unpack(layer))
  end
  return words(0, 1, 0, 14, 0, 20, #layers, 3, 0, #layers) .. table.concat(records) .. zeros(4)
end

-- A TrueType font with 1000 units to the em, 800 of them above the baseline. Its line reaches 900
-- up and 300 down. E fills the em square, A its part above the baseline, I the left half of that,
-- and C is like A, but red if `color` is set. Everything advances by `advance` (1000).
-- `em` changes the units to the em, and nothing else. `layers` replaces C's red one, `without` is a
-- character to leave out, and `padding` the bytes of an unused table.
function support.boxFont(options)
  options = options or {}
  local advance = options.advance or 1000
  local square, upper = rectangle(0, -200, 1000, 800), rectangle(0, 0, 1000, 800)
  local glyphs = { "", "", upper, upper, square, rectangle(0, 0, 500, 800) }
  glyphs[4] = options.blankC and "" or glyphs[4]
  local offsets, groups = { 0 }, ""
  for i, glyph in ipairs(glyphs) do
    offsets[i + 1] = offsets[i] + #glyph // 2
  end
  for i, code in ipairs({ (" 1234ACEI"):byte(1, -1) }) do
    if string.char(code) ~= options.without then
      groups = groups .. (">I4I4I4"):pack(code, code, i > 5 and i - 4 or i)
    end
  end
  return sfnt({
    head = words(1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, options.em or 1000)
      .. zeros(16)
      .. words(0, -200, 1000, 800, 0, 8, 2, 0, 0),
    hhea = words(1, 0, 900, -300, 0, advance, 0, 0, 1000, 1, 0, 0, 0, 0, 0, 0, 0, #glyphs),
    maxp = words(1, 0, #glyphs, 4, 1) .. zeros(22),
    hmtx = words(advance, 0):rep(#glyphs),
    cmap = words(0, 1, 3, 10, 0, 12, 12, 0, 0, 16 + #groups, 0, 0, 0, #groups // 12) .. groups,
    loca = not options.postscript and words(table.unpack(offsets)) or nil,
    glyf = not options.postscript and table.concat(glyphs) or nil,
    ["CFF "] = options.postscript and compactFont(#glyphs) or nil,
    ["OS/2"] = words(0, 1000, options.weight or 400, 5)
      .. zeros(60)
      .. words(800, -200, 0, 900, 300),
    zzzz = options.padding,
    GPOS = options.busyDigits and KERNING or nil,
    GSUB = options.busyDigits and LIGATURE or nil,
    COLR = options.color and colorTable(options.layers or { { 2, 0 } }) or nil,
    CPAL = options.color and words(0, 1, 1, 1, 0, 14, 0) .. "\0\0\255\255" or nil,
  })
end

local function tablesOf(font)
  local tables = {}
  for i = 1, (">I2"):unpack(font, 5) do
    local tag, _, offset, size = (">c4I4I4I4"):unpack(font, 16 * i - 3)
    tables[i] = { tag = tag, bytes = font:sub(offset + 1, offset + size) }
  end
  return tables
end

-- The font as WOFF, with its tables stored. With `claimed`, the last says that it unpacks to that.
function support.woff(font, claimed)
  local tables, directory, body = tablesOf(font), "", ""
  local start, unpacked = 44 + 20 * #tables, 12 + 16 * #tables
  for i, one in ipairs(tables) do
    local size = i == #tables and claimed or #one.bytes
    directory = directory .. (">c4I4I4I4I4"):pack(one.tag, start + #body, #one.bytes, size, 0)
    body = body .. one.bytes .. zeros(-#one.bytes % 4)
    unpacked = unpacked + size + -size % 4
  end
  local header = (">c4c4I4I2I2I4"):pack("wOFF", font:sub(1, 4), start + #body, #tables, 0, unpacked)
  return header .. zeros(24) .. directory .. body
end

-- The font as WOFF2, from the reference encoder.
function support.woff2(font)
  local folder <close> = shell.folder({ ["a.ttf"] = font })
  assert(shell.run({ "woff2_compress", folder:file("a.ttf") }).status == 0)
  return folder:read("a.woff2")
end

function support.load(bytes, family, descriptors)
  local path = os.tmpname()
  shell.write(path, bytes)
  local ok, problem = pcall(require("tela").loadFont, path, family, descriptors)
  os.remove(path)
  assert(ok, problem)
end

-- The file of an installed font.
function support.installed(pattern)
  return shell.run({ "fc-match", "--format=%{file}", pattern }).out
end

-- A fresh context with these attributes. The font goes first, since it resets others.
function support.context(attributes, width, height)
  local ctx = picture.context(width, height)
  ctx.font = attributes.font or "20px Box"
  for name, value in pairs(attributes) do
    if name ~= "font" then
      ctx[name] = value
    end
  end
  return ctx
end

function support.width(text, attributes)
  return support.context(attributes, 1, 1):measureText(text).width
end

-- The pixels of the text, drawn on a clear canvas.
function support.drawn(text, attributes)
  local ctx = support.context(attributes or { font = "16px DejaVu Sans" }, 240, 60)
  ctx:fillText(text, 4, 45)
  return picture.bytes(ctx)
end

-- { left, top, right, bottom } around the pixels that are at least half covered.
function support.box(ctx)
  local bytes, width = picture.bytes(ctx), ctx.canvas.width
  local left, top, right, bottom = math.huge, math.huge, 0, 0
  for i = 0, #bytes // 4 - 1 do
    if bytes:byte(4 * i + 4) >= 128 then
      local x, y = i % width, i // width
      left, top = math.min(left, x), math.min(top, y)
      right, bottom = math.max(right, x + 1), math.max(bottom, y + 1)
    end
  end
  return { left, top, right, bottom }
end

return support

-- Turns the pictures and sounds that a player cannot read into PNG and WAV, under their old names.

---@type tela.System, tela.Contents, string?
local system, contents, player = ...

local LARGE = 5e6 -- bytes gained
local MOST_SAMPLE_BYTES = (128 << 20) - 44 -- of a sound file, less a WAV's header

-- The meson features of the sounds that do not need libsndfile.
local FEATURES = { MP3 = "mp3", Opus = "opus" }
-- Many tracker modules have no signature that tela knows.
local MODULE_ENDINGS =
  " mod mptm mo3 umx 669 amf ams dbm dmf dsm far gdm imf j2b mdl med mt2 mtm okt psm ptm stm ult "

local has = {}
for feature in (player and system.read(player .. "/formats.txt") or ""):gmatch("%S+") do
  has[feature] = true
end

---An SVG may hold pictures of its own.
---@param text string
local function canDraw(text)
  local isKnown = has.svg
  for format in text:gmatch("data:image/(%a*)") do
    isKnown = isKnown and (format == "png" or has[format])
  end
  return isKnown
end

---@param member tela.Member
---@return string? png
local function drawSvg(member)
  local tela = system.openTela()
  local scratch <close> = system.scratch()
  local isDrawn, image = pcall(tela.loadImage, member.source)
  if not isDrawn then
    return nil
  end
  local canvas = tela.createCanvas(image.width, image.height)
  canvas:getContext("2d"):drawImage(image, 0, 0)
  canvas:saveAs(scratch.path .. "/drawn.png")
  return system.read(scratch.path .. "/drawn.png")
end

---Whether it is a WAV file that every decoder reads alike: whole, of 16 bits, mono or stereo.
---@param bytes string
---@param sampleCount integer
local function isPlainWav(bytes, sampleCount)
  local at, bits = 13, 0
  while bytes:find("^RIFF") and at + 24 <= #bytes do
    local tag, size, coding, channels, depth = string.unpack("<c4I4I2I2xxxxxxxxxxI2", bytes, at)
    if tag == "data" then
      return bits == 16 and size == 2 * sampleCount
    end
    bits = tag == "fmt " and coding == 1 and channels <= 2 and depth or bits
    at = at + 8 + size + size % 2
  end
end

---@param member tela.Member
---@return string?
local function toWav(member)
  local samples, rate, channels = system.decodeSound(member.bytes)
  if not samples or isPlainWav(member.bytes, #samples // 2) then
    return nil
  elseif #samples > MOST_SAMPLE_BYTES then
    system.fail(
      "'%s' would be over 128 MB as WAV, which is all that the player can make of it. Convert it "
        .. "to Ogg Vorbis",
      member.source
    )
  end
  local frameSize = 2 * channels
  return string.pack("<c4I4c8I4", "RIFF", 36 + #samples, "WAVEfmt ", 16)
    .. string.pack("<I2I2I4I4I2I2", 1, channels, rate, rate * frameSize, frameSize, 16)
    .. string.pack("<c4s4", "data", samples)
end

---A file that tela cannot decode is left as it is, and fails in the same way when packed.
---@param member tela.Member
---@return string? bytes, string? format
local function converted(member)
  local image = system.imageFormat(member.bytes, member.name)
  local ending = " " .. member.name:lower():match("%w*$") .. " "
  local sound = not image
    and not member.strings
    and (system.soundFormat(member.bytes) or MODULE_ENDINGS:find(ending, 1, true) and "a module")
  member.isMedia = (image or sound) and image ~= "SVG"
  if not player or image == "PNG" or sound == "Ogg Vorbis" then
    return nil
  elseif sound then
    return not has[sound:find("module") and "tracker" or FEATURES[sound] or "sndfile"] and toWav(
      member
    ) or nil,
      "WAV"
  elseif image == "SVG" then
    return not canDraw(member.text or "") and drawSvg(member) or nil, "PNG"
  elseif image then
    return not has[image:lower()] and system.toPng(member.bytes, member.name) or nil, "PNG"
  end
end

-- The game's scripts may give readFile any name.
local mayReadAny = false
for _, member in ipairs(contents.members) do
  local source = member.place and member.strings and member.text or ""
  for _, reader in ipairs({ "readFile", "io%.open" }) do
    mayReadAny = mayReadAny or source:find(reader .. "%s*%(%s*[%a_]") ~= nil
  end
end

local gained, largest = 0, nil
for i = 1, #contents.members do
  local member = contents.members[i]
  local bytes, format
  if member.place then
    bytes, format = converted(member)
  end
  if bytes then
    local note = "converted: %s (%s) to %s, which the player reads"
    table.insert(
      contents.notes,
      note:format(member.name, system.sizeInWords(#member.bytes), format)
    )
    gained = gained + #bytes - #member.bytes
    largest = largest and #largest.bytes > #bytes and largest or member
    member.isReadRaw = member.isReadRaw or mayReadAny
    contents.replace(member, bytes)
  end
end
if largest and gained > LARGE then
  system.warn(
    "converting made the game %s larger, most of all '%s'. PNG, JPEG and Ogg Vorbis need no converting",
    system.sizeInWords(gained),
    largest.name
  )
end

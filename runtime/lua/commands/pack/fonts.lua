-- Puts into a pack the fonts that its game may use, cut down to the characters that it may draw.

---@type tela.System, tela.Contents, tela.Trial, boolean
local system, contents, trial, wantsWhole = ...
local sfnt = system.chunk("commands/pack/sfnt")(system)
local characters = system.chunk("commands/pack/characters")(system, contents)
local choice = system.chunk("commands/pack/font_choice")(system, contents, characters)

local COPYRIGHT, FAMILY, STYLE, FULL_NAME, LICENCE, LICENCE_ADDRESS = 0, 1, 2, 4, 13, 14
local FORBIDS_SUBSETS = 0x100 -- in the OS/2 table's fsType
local MOST_SAMPLE_BYTES = 1 << 20

-- The first whose words a font has is its licence, so one that offers two is taken under the first.
local LICENCES = {
  { "Open Font License", text = "OFL-1.1" },
  { "%f[%w]OFL%f[%W]", text = "OFL-1.1" },
  { "Apache License", text = "Apache-2.0" },
  { "Permission is hereby granted" }, -- Bitstream's and MIT's, which the font spells out
  { "[Pp]ublic [Dd]omain" },
  { "CC0" },
  { "General Public License", isGpl = true },
  { "%f[%w]A?GPL", isGpl = true },
  { "Liberation Fonts license", isGpl = true }, -- that of version 1
}

---@param names table<integer, string>
---@return { text: string?, isGpl: boolean? }?, string
local function licenceOf(names)
  local words = {}
  for _, id in ipairs({ COPYRIGHT, LICENCE, LICENCE_ADDRESS }) do
    words[#words + 1] = names[id]
  end
  local said = table.concat(words, "\n\n"):gsub("\r\n?", "\n")
  for _, licence in ipairs(LICENCES) do
    if said:find(licence[1]) then
      return licence, said
    end
  end
  return nil, said
end

local noticed, licenceTexts = {}, {}

---@param names table<integer, string>
---@param path string
---@param isMakers boolean It is in the game's folder.
local function addNotice(names, path, isMakers)
  local licence, said = licenceOf(names)
  local family = names[FAMILY] or path:match("[^/]*$")
  if noticed[family .. said] then
    return
  end
  noticed[family .. said] = true
  if not licence then
    system.warn("the licence of the font '%s' is unknown: check that you may ship it", path)
  elseif licence.isGpl and isMakers then
    system.warn("the font '%s' is under the GPL, which binds whoever ships it", path)
  end
  local notice = "The font %s, or a part of it that was made from it under another name\n\n%s"
  table.insert(contents.notices, notice:format(family, said))
  if licence and licence.text and not noticed[licence.text] then
    noticed[licence.text] = true
    table.insert(licenceTexts, system.read(system.ownFile("share/licences/" .. licence.text)))
  end
end

---@param path string
---@param names table<integer, string>
---@param purpose string
local function refuseGpl(path, names, purpose)
  system.fail(
    "the game uses the font '%s' (%s)%s, which is only under the GPL, and tela adds no GPL code to a "
      .. "game. Use another, or if your game's licence allows it, load a copy from its folder",
    path,
    names[FAMILY] or "no name",
    purpose
  )
end

local pairsOfLetters = {}
for first = 32, 126 do
  local line = {}
  for second = 32, 126 do
    line[#line + 1] = string.char(first, second)
  end
  table.insert(pairsOfLetters, table.concat(line))
end

---Texts to compare a cut font with its original by, of only the characters that it keeps.
---@param kept tela.CharacterSet
---@param chosen tela.FontChoice
---@return string[]
local function samplesOf(kept, chosen)
  local samples, size = {}, 0
  for _, code in ipairs(characters.sorted(kept)) do
    samples[#samples + 1] = chosen.all[code] and utf8.char(code) or nil
  end
  for _, lines in ipairs({ pairsOfLetters, chosen.lines }) do
    for _, line in ipairs(lines) do
      local sample = size < MOST_SAMPLE_BYTES
        and line
          :sub(1, (utf8.offset(line, 1000) or 0) - 1)
          :gsub(utf8.charpattern, function(character)
            return not kept[utf8.codepoint(character)] and "" or nil
          end)
      samples[#samples + 1], size = sample or nil, size + #(sample or "")
    end
  end
  return samples
end

---@param font tela.Sfnt
---@param drawn tela.CharacterSet
---@param chosen tela.FontChoice
---@param keepsName boolean
---@return tela.Sfnt? Or nil if it cannot be cut without changing what it draws.
local function cut(font, drawn, chosen, keepsName)
  local whole, names = sfnt.write({ font }), sfnt.names(font)
  local family = names[FAMILY] or ""
  local reserved = (names[COPYRIGHT] or ""):match("Reserved Font Name(.*)") or ""
  local rights = string.unpack(">I2", (font.tables["OS/2"] or "") .. ("\0"):rep(10), 9)
  if rights & FORBIDS_SUBSETS ~= 0 or keepsName and reserved:find(family:match("%w*"), 1, true) then
    return nil
  end
  local kept = characters.neededFor(drawn, chosen, system.charactersOf(whole))
  local bytes, isGlyphKept = system.subsetFont(whole, characters.sorted(kept))
  if not bytes then
    return nil
  end
  local part = sfnt.parse(bytes, 0)
  part.tables.kern = sfnt.cutKern(font.tables.kern, isGlyphKept)
  part.tables.BASE = font.tables.BASE
  -- Most licences keep a font's name for the font as its makers gave it out.
  local name = keepsName and (names[16] or family) or "Game Font"
  sfnt.setNames(part, {
    [COPYRIGHT] = names[COPYRIGHT],
    [FAMILY] = name,
    [STYLE] = names[STYLE],
    [FULL_NAME] = name,
    [LICENCE] = #(names[LICENCE] or "") <= 1000 and names[LICENCE] or "See NOTICES.txt",
    [LICENCE_ADDRESS] = names[LICENCE_ADDRESS],
  })
  local samples = samplesOf(kept, chosen)
  local before = system.hashOfDrawing(whole, samples)
  return before and before == system.hashOfDrawing(sfnt.write({ part }), samples) and part or nil
end

---@param path string
local function noteWhole(path)
  table.insert(contents.notes, ("kept whole: %s (it may not or cannot be cut)"):format(path))
end

---Adds a face of the machine's, unless it may not be shipped and the game can do without.
---@param use tela.ChosenFace
---@param name string
---@param chosen tela.FontChoice
---@return boolean
local function addInstalled(use, name, chosen)
  local path = use.face.isGeneric and system.findGenericFont(use.face.file) or use.face.file
  if not system.status(path) then
    return false
  end
  local font =
    sfnt.parse(assert(system.unpackFont(system.read(path), use.face.index)), use.face.index)
  local names = sfnt.names(font)
  if (licenceOf(names) or {}).isGpl then
    if use.isCertain then
      refuseGpl(path, names, "")
    end
    for _, code in ipairs(characters.sorted(use.drawn)) do
      if code > 0x17F and chosen.meant:find(utf8.char(code), 1, true) then
        refuseGpl(path, names, (" for '%s' (U+%04X)"):format(utf8.char(code), code))
      end
    end
    local format =
      "the font '%s' is only under the GPL, so it is left out. Text that needs it will differ"
    system.warn(format, path)
    return false
  end
  addNotice(names, path, false)
  local part = not wantsWhole and cut(font, use.drawn, chosen, false)
  if not part and not wantsWhole then
    noteWhole(path)
  end
  contents.addBytes(".tela/fonts/" .. name, sfnt.write({ part or font }))
  return true
end

---A font that the game may load. It is unpacked too, since a player cannot read WOFF2.
---@param member tela.Member
---@param chosen tela.FontChoice
local function cutLoaded(member, chosen)
  local faces, isChanged = sfnt.faces(member.bytes), member.bytes:find("^wOF") ~= nil
  for i, font in ipairs(faces) do
    local names = sfnt.names(font)
    local isGpl = (licenceOf(names) or {}).isGpl
    if isGpl and member.isOutside then
      refuseGpl(member.source, names, "")
    end
    addNotice(names, member.source, not member.isOutside)
    if not wantsWhole and not isGpl then
      -- In a collection, a face is found by its name.
      faces[i] = cut(font, chosen.all, chosen, #faces > 1) or noteWhole(member.source) or font
      isChanged = isChanged or faces[i] ~= font
    end
  end
  if isChanged then
    contents.replace(member, sfnt.write(faces))
  end
end

local loaded = {}
for _, member in ipairs(contents.members) do
  if member.place and sfnt.isFont(member.bytes) then
    member.isMedia, loaded[#loaded + 1] = true, member
  end
end
local chosen = choice.make(trial, wantsWhole)
for _, member in ipairs(loaded) do
  cutLoaded(member, chosen)
end

local nameOf, count = {}, 0
for _, key in ipairs(characters.sorted(chosen.faces)) do
  local face = chosen.faces[key].face
  count = count + (face.isGeneric and 0 or 1)
  local name = face.isGeneric and face.file
    or ("%d-%s"):format(count, face.file:match("[^/]*$"):gsub("[^%w.-]", "_"))
  nameOf[key] = addInstalled(chosen.faces[key], name, chosen) and not face.isGeneric and name
end

local index = {}
for _, heading in ipairs(characters.sorted(chosen.lists)) do
  for _, face in ipairs(chosen.lists[heading]) do
    local name = nameOf[choice.keyOf(face)]
    local traits = ("%d %d %d"):format(face.weight, face.width * 10 // 1, face.slant)
    index[#index + 1] = name
        and ("%s\t%s\t%s %d\n"):format(heading, name, traits, face.drawsEmoji and 1 or 0)
      or nil
  end
end
contents.addBytes(".tela/fonts/index", table.concat(index))
table.move(licenceTexts, 1, #licenceTexts, #contents.notices + 1, contents.notices)

-- Finds words and numbers in a text, for tela.test. Returns a function that says if it holds one.

-- The letters, marks and digits of scripts that put spaces between words. Chinese, Japanese and Thai
-- have no spaces, and Korean joins its particles on, so any part of those counts as a word.
-- stylua: ignore
local LETTERS = {
  { 0x30, 0x39 }, { 0x41, 0x5A }, { 0x61, 0x7A }, { 0xC0, 0xD6 }, { 0xD8, 0xF6 },
  { 0xF8, 0x37D }, { 0x386, 0x386 }, { 0x388, 0x556 }, { 0x560, 0x588 }, -- Latin to Armenian
  { 0x591, 0x5BD }, { 0x5BF, 0x5F2 }, -- Hebrew
  { 0x620, 0x669 }, { 0x66E, 0x6D3 }, { 0x6D5, 0x963 }, { 0x966, 0xDF3 }, -- Arabic to Sinhala
  { 0x10A0, 0x10FA }, { 0x1200, 0x135F }, -- Georgian and Ethiopic
  { 0x1E00, 0x1FFC }, { 0xFF10, 0xFF19 }, -- more Latin and Greek, and wide digits
}

---@param character string? Perhaps not valid UTF-8.
---@return boolean
local function isLetter(character)
  local code = character and utf8.len(character) == 1 and utf8.codepoint(character) or 0
  for _, range in ipairs(LETTERS) do
    if code >= range[1] and code <= range[2] then
      return true
    end
  end
  return false
end

---@param text string
---@return boolean
local function endsInLetter(text)
  return isLetter(text:match("[^\128-\191][\128-\191]*$"))
end

---Whether the place before a byte is inside a word or a number.
---@param text string
---@param at integer
---@return boolean
local function isInside(text, at)
  local before, after = text:sub(math.max(1, at - 8), at - 1), text:sub(at, at + 3)
  if endsInLetter(before) and isLetter(after:match("^.[\128-\191]*")) then
    return true
  elseif after:find("^%d") then
    local beforeSign = before:match("^(.*)%-$") or before:match("^(.*)−$")
    -- The dash in "1-2" is no sign.
    return before:find("%d[.,]$") ~= nil or beforeSign ~= nil and not endsInLetter(beforeSign)
  end
  return before:find("%d$") ~= nil and after:find("^[.,]%d") ~= nil
end

---@param text string
---@param wanted string
---@return boolean
return function(text, wanted)
  local first, last = text:find(wanted, 1, true)
  while first and (isInside(text, first) or isInside(text, last + 1)) do
    first, last = text:find(wanted, first + 1, true)
  end
  return first ~= nil
end

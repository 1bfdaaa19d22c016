-- Which files stay out of a pack: tela's own rules, and those of .telaignore, which has the
-- patterns of .gitignore.

---@class (private) tela.IgnoreRule
---@field steps (string[]|"**")[] For each name in a path, the Lua patterns of its characters, or "*".
---@field base string The folder that it applies under: nothing, or a path and its slash.
---@field why string
---@field keeps boolean It starts with "!".
---@field isExact boolean It has no wildcard.
---@field needsFolder boolean

---@type tela.System
local system = ...

local ignore = {}

local WILDCARDS = { ["*"] = "*", ["?"] = "^." }
local CLASSES = {
  alnum = "%w",
  alpha = "%a",
  blank = " \t",
  cntrl = "%c",
  digit = "%d",
  graph = "%g",
  lower = "%l",
  print = "%g ",
  punct = "%p",
  space = "%s",
  upper = "%u",
  xdigit = "%x",
}

---@param text string
local function escaped(text)
  return (text:gsub("%p", "%%%0"))
end

---@param set string What stands between the brackets.
---@return string
local function setPattern(set)
  local negation, rest = set:match("^([!^]?)(.*)")
  rest = rest:gsub("\\(%p)", "%1"):gsub("[]%%^]", "%%%0"):gsub("%[:(%l+):%%]", CLASSES)
  return (negation == "" and "^[" or "^[^") .. rest .. "]"
end

---@param glob string One name of a pattern.
---@return string[]
local function compileName(glob)
  local step, at = {}, 1
  while at <= #glob do
    local character = glob:match(utf8.charpattern, at)
    local set = glob:match("^%[([!^]?%[:%l+:%][^]]*)%]", at) or glob:match("^%[([!^]?.[^]]*)%]", at)
    if character == "\\" then
      at = at + 1
      character = glob:match(utf8.charpattern, at) or ""
      table.insert(step, "^" .. escaped(character))
    elseif set then
      character = "[" .. set .. "]"
      table.insert(step, setPattern(set))
    else
      table.insert(step, WILDCARDS[character] or ("^" .. escaped(character)))
    end
    at = at + #character
  end
  return step
end

---Wildcard matching that backtracks only to the last star, so no pattern takes long.
---@param wanted any[]
---@param items string[]
---@param star string
---@param matches fun(wanted: any, item: string): any
local function matchSequence(wanted, items, star, matches)
  local w, i, starW, starI = 1, 1, nil, 0
  while i <= #items do
    if wanted[w] == star then
      starW, starI, w = w, i, w + 1
    elseif wanted[w] and matches(wanted[w], items[i]) then
      w, i = w + 1, i + 1
    elseif starW then
      starI = starI + 1
      w, i = starW + 1, starI
    else
      return false
    end
  end
  while wanted[w] == star do
    w = w + 1
  end
  return w > #wanted
end

---@param text string
---@param pattern string
---@return string[]
local function pieces(text, pattern)
  local list = {}
  for piece in text:gmatch(pattern) do
    list[#list + 1] = piece
  end
  return list
end

local function matchesCharacter(pattern, character)
  return character:find(pattern)
end

local function matchesName(step, characters)
  return matchSequence(step, characters, "*", matchesCharacter)
end

---@param line string
---@param base string
---@param why string
---@return tela.IgnoreRule
local function compile(line, base, why)
  -- Before a letter or at the end, a backslash escapes nothing: it is a Windows user's slash.
  local bang, glob = line:gsub("\\([%w\x80-\xFF])", "/%1"):gsub("\\$", "/"):match("^(!?)(.*)")
  local steps = glob:find("/.") and {} or { "**" }
  for name in glob:gmatch("[^/]+") do
    table.insert(steps, name == "**" and name or compileName(name))
  end
  if steps[#steps] == "**" then -- it matches what is in a folder, and not the folder
    table.insert(steps, { "*" })
  end
  return {
    steps = steps,
    base = base,
    why = why,
    keeps = bang ~= "",
    isExact = not glob:find("[*?[]"),
    needsFolder = glob:find("/$") ~= nil,
  }
end

---@param rules tela.IgnoreRule[]
---@param name string
---@param isFolder boolean
---@return tela.IgnoreRule? last
local function lastMatch(rules, name, isFolder)
  local base, names
  for i = #rules, 1, -1 do
    local rule = rules[i]
    if rule.base ~= base then
      base, names = rule.base, pieces(name:sub(#rule.base + 1), "[^/]+")
      for k, part in ipairs(names) do
        names[k] = pieces(part, utf8.charpattern) --[[@as any]]
      end
    end
    if
      (isFolder or not rule.needsFolder) and matchSequence(rule.steps, names, "**", matchesName)
    then
      return rule
    end
  end
end

local SECRET = "it looks like a secret"
local SECRET_NAMES = { credentials = true, butler_creds = true, ["credentials.json"] = true }
local SECRET_ENDINGS = " pem key p12 pfx jks keystore kdbx ppk env "

---@param path string
---@param size integer
---@return string?
local function whyByContents(path, size)
  local start = system.peek(path, 0, 4096)
  if start:find("%-%-%-%-%-BEGIN [%u ]*PRIVATE KEY") then
    return SECRET
  elseif start:find("^\x7FELF") or start:find("^#!") or start:find("^MZ") then
    -- A program and then a zip, or the start of one that a killed `tela pack` left.
    local isPack = size > 22 and system.peek(path, size - 22, 4) == "PK\5\6"
    return (isPack or path:find("%.part%d*$")) and "a packed game" or nil
  elseif start:find("^PK\3\4") then
    local listing = system.peek(path, math.max(0, size - 4096), 4096)
    local isPage = listing:find("game%-%d+%.js.*index%.html")
    return isPage and "a packed game" or nil
  end
end

---@param name string
---@param path string
---@return string?
local function whyByDefault(name, path)
  local kind, size = system.status(path)
  local last = name:match("[^/]*$"):lower()
  local ending = last:match("%.(%w+)$")
  if last:find("^%.") then
    return "a dot-file"
  elseif kind == "folder" then
    local isPage = system.status(path .. "/tela.js") and system.status(path .. "/NOTICES.txt")
    return name == "spec" and "specs" or isPage and "a packed game" or nil
  elseif last:find("_spec%.lua$") then
    return "a spec"
  elseif ending == "exe" then
    return "a program"
  elseif
    SECRET_NAMES[last]
    or ending and SECRET_ENDINGS:find(" " .. ending .. " ", 1, true)
    or last:find("^id_[re]c?d?sa$")
    or last:find("^secrets%.") and (" json yml yaml toml "):find(" " .. ending .. " ", 1, true)
  then
    return SECRET
  end
  return whyByContents(path, size)
end

---`rules`, and then those of the .telaignore in a folder.
---@param rules tela.IgnoreRule[]
---@param folder string
---@param base string The folder's path in the game: nothing, or a path and its slash.
---@return tela.IgnoreRule[]
function ignore.extend(rules, folder, base)
  local path = folder .. "/.telaignore"
  if system.status(path .. ".txt") then
    system.fail("rename '%s.txt' to .telaignore: an editor has added the .txt", path)
  elseif system.status(path) ~= "file" then
    return rules
  end
  rules = table.move(rules, 1, #rules, 1, {})
  local text, number = system.decodeText(system.read(path)):gsub("\r\n?", "\n"), 0
  for line in text:gmatch("[^\n]*") do
    number = number + 1
    line = line:match("^(.*\\ ) *$") or line:match("^(.*[^ \t\x1A])")
    if line and not line:find("^#") then
      if not utf8.len(line) then
        system.fail("%s:%d: the file's encoding is not UTF-8; save it as UTF-8", path, number)
      end
      table.insert(rules, compile(line, base, "by .telaignore"))
    end
  end
  return rules
end

---Why a file or folder stays out, if it does. Only its exact name overrules tela's own rules.
---@param rules tela.IgnoreRule[]
---@param name string Its path in the game.
---@param path string
---@return string?
function ignore.why(rules, name, path)
  local kind = system.status(path)
  if kind == "broken link" or kind == "special" then
    return kind == "special" and "a device or a pipe" or "a broken link"
  end
  local rule = lastMatch(rules, name, kind == "folder")
  if rule and (rule.isExact or not rule.keeps) then
    return not rule.keeps and rule.why or nil
  end
  return whyByDefault(name, path)
end

return ignore

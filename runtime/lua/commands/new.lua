-- tela new: copies share/template, and the definitions for an editor.

---@type tela.System, string[]
local system, words = ...

local USAGE = "usage: tela new DIR [--editor]"
local TYPES = ".tela/types" -- the game's own copy, so its editor does not depend on where tela is

local folder, isEditorOnly
for _, word in ipairs(words) do
  if word == "--help" then
    return print(USAGE)
  elseif word == "--editor" then
    isEditorOnly = true
  elseif folder or word:find("^%-") then
    system.refuse("unexpected '%s'; %s", word, USAGE)
  else
    folder = word
  end
end
if not folder or folder == "" then
  system.refuse("no folder given; %s", USAGE)
elseif (system.status(folder) or "folder") ~= "folder" then
  system.refuse("'%s' already exists, and is not a folder", folder)
end

local title = system.absolute(folder):match("[^/]*$")
while not utf8.len(title) do
  local _, at = utf8.len(title)
  title = title:sub(1, at - 1) .. "\u{FFFD}" .. title:sub(at + 1)
end
local slug = title:lower():gsub("[^%w]+", "-"):sub(1, 32):match("%w.*%w") or "game"
local blanks = {
  ['"@NAME@"'] = ("%q"):format(title):gsub("\n", "n"),
  ['"@ID@"'] = ('"%s-%012x"'):format(slug, system.seed),
}

local copies = {}
---@param from string
---@param to string
---@param isRequired boolean? Whether to refuse, and not just skip it, if it is there already.
local function plan(from, to, isRequired)
  local path = folder:gsub("/*$", "/", 1) .. to
  if not system.status(path) then
    table.insert(copies, { path, (system.read(system.ownFile(from)):gsub('"@%u+@"', blanks)) })
  elseif isRequired then
    system.refuse("'%s' already exists, so nothing was written", path)
  end
end

if not isEditorOnly then
  plan("share/template/main.lua", "main.lua", true)
  plan("share/template/spec/game_spec.lua", "spec/game_spec.lua", true)
end
plan("share/template/luarc.json", ".luarc.json", not isEditorOnly)
for _, name in ipairs(system.list(system.ownFile("types")) or {}) do
  plan("types/" .. name, TYPES .. "/" .. name)
end
for _, copy in ipairs(copies) do
  system.makeFolder(copy[1]:match(".*/"))
  system.write(copy[1], copy[2])
end

print(
  isEditorOnly and ("The editor set-up is in .luarc.json and %s."):format(TYPES)
    or ([[
Made a game in '%s'. From there:
  tela .                         plays it; its code is main.lua
  tela test                      runs spec/game_spec.lua
  tela pack . --web -o game.zip  makes a web page of it; there are --windows and --portable too]]):format(
      folder
    )
)

-- Lets Lua's own `io` read the files of a packed game, where the working directory has none.

---@type table, tela.ScriptSupport
local gameIo, support = ...

local open = gameIo.open

---A temporary copy of the packed file. A path may lead through the game's folder, by its name.
---@param path any
---@return file*?
local function openPacked(path)
  if type(path) ~= "string" or #path >= 4096 or path:find("\0") then
    return nil
  end
  local real <close> = open(path)
  local inGame = path:match("%f[^/\0]" .. support.name:gsub("%p", "%%%0") .. "/(.*)")
  local found = not real and (support.find(path) or inGame and support.find(inGame))
  local copy = found and assert(io.tmpfile())
  if found and copy then
    assert(copy:write(support.read(found)))
    copy:seek("set")
  end
  return copy or nil
end

function gameIo.open(path, mode)
  local copy = (mode == nil or mode == "r" or mode == "rb") and openPacked(path)
  if copy then
    return copy
  end
  return open(path, mode)
end

local lines, input = gameIo.lines, gameIo.input

function gameIo.lines(path, ...)
  local copy = openPacked(path)
  if copy then
    return copy:lines(...), nil, nil, copy
  end
  return lines(path, ...)
end

function gameIo.input(file)
  return input(openPacked(file) or file)
end

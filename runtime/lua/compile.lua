-- Returns a function that compiles a script, and says plainly what is wrong with one.

---Old encodings are harmless in comments, but would garble the text of a string.
---@param source string
---@param chunk function The source, compiled.
---@return integer? line The first that is not UTF-8, if that changes what the script does.
local function garbledLine(source, chunk)
  local _, position = utf8.len(source)
  if not position then
    return nil
  end
  local mended = load((source:gsub("[\x80-\xFF]+", function(run)
    return utf8.len(run) and run or "?"
  end)))
  if mended and string.dump(mended, true) == string.dump(chunk, true) then
    return nil
  end
  return select(2, source:sub(1, position):gsub("\n", "")) + 1
end

-- What a line that does not compile may have kept from JavaScript.
local HABITS = {
  { "^%s*//", "a comment starts with -- in Lua" },
  { "!=", "write ~= for !=" },
  { "===", "write == for ===" },
  { "&&", "write and for &&" },
  { "||", "write or for ||" },
  { "[-+*/]=", "Lua has no += or the like: write x = x + 1" },
  { "%+%+", "Lua has no ++: write x = x + 1" },
  { "^%s*let ", "write local for let" },
  { "^%s*const ", "write local for const" },
  { "^%s*var ", "write local for var" },
  { "{%s*[%w_]+: ", "a table's fields take =, as in { x = 1 }" },
}

---@param source string
---@param problem string
---@return string
local function syntaxHint(source, problem)
  if problem:find("near '<\\%d%d%d>'$") then
    return ": the line has a character that is not ASCII outside a string, such as a "
      .. "no-break space, a curly quote or a full-width comma"
  end
  local lines, line = source:gmatch("[^\n]*"), ""
  for _ = 1, tonumber(problem:match(":(%d+): ")) or 0 do
    line = lines() or ""
  end
  line = line:gsub('%b""', ""):gsub("%b''", ""):gsub("%-%-.*", "")
  for _, habit in ipairs(HABITS) do
    if line:find(habit[1]) then
      return " (" .. habit[2] .. ")"
    end
  end
  return ""
end

---Compiles a file as `lua` would: a byte order mark and a `#!` line are skipped.
---@param fullPath string
---@param source string
---@param mode string
---@param env table?
---@return function?, string?
return function(fullPath, source, mode, env)
  if source:find("^\xFF\xFE") or source:find("^\xFE\xFF") or source:find("^.?\0.\0") then
    return nil, fullPath .. ":1: the file is saved as UTF-16 or UTF-32; save it as UTF-8"
  end
  while source:find("^\xEF\xBB\xBF") do
    source = source:sub(4)
  end
  source = source:gsub("^#[^\r\n]*", ""):gsub("\x1A$", "") -- DOS ends a file with Ctrl-Z
  local chunk, problem = load(source, "@" .. fullPath, mode, env)
  if not chunk then
    return nil, problem .. syntaxHint(source, tostring(problem))
  end
  local line = source:byte() ~= 27 and garbledLine(source, chunk) -- bytecode starts with Escape
  if line then
    return nil, ("%s:%d: the file's encoding is not UTF-8; save it as UTF-8"):format(fullPath, line)
  end
  return chunk
end

-- Runs `tela NAME WORDS...`, and returns the exit status. Each command is a chunk that gets the
-- system and its words.

---What cli/commands/commands.c gives. A function raises on failure, unless it can return nil.
---@class (private) tela.System
---@field program string The running executable.
---@field seed integer 48 bits that differ in every run.
---@field originFile string
---@field toSource string From its folder, in a build.
---@field toData string From its folder, in an installation.
---@field chunk fun(name: string): function Another of tela's chunks.
---@field status fun(path: string): "file"|"folder"|"special"|"broken link"|nil, integer The kind, and the size.
---@field list fun(folder: string): string[]? In the order of their bytes.
---@field real fun(path: string): string? With links followed.
---@field absolute fun(path: string): string
---@field normalise fun(path: string): string As a game's paths are.
---@field packedFont fun(path: string): string Where a packed game seeks a font from outside.
---@field roots fun(game: string): table<string, any> The fields of FileRoots, in files/roots.h.
---@field find fun(game: string, path: string): string? The file that the game would read.
---@field read fun(path: string): string
---@field peek fun(path: string, offset: integer): string Up to four bytes.
---@field write fun(path: string, bytes: string, isProgram: boolean?) Whole, or not at all.
---@field makeFolder fun(path: string)
---@field deflate fun(bytes: string): string, integer The raw stream, and the CRC-32.
---@field remove fun(path: string) A file or an empty folder, if it can.
---@field temporaryFolder fun(): string
---@field run fun(words: string[], seconds: integer, outPath: string, errorsPath: string): boolean
---@field describe fun(game: userdata): tela.Trial What a game of tela.test asked of its window.
---@field openTela fun(): tela The module's loader.
local system = ...
local name = select(2, ...)

---Ends the command with the status of a wrong call.
---@param format string
function system.refuse(format, ...)
  error({ refusal = format:format(...) })
end

---@param format string
function system.fail(format, ...)
  error(format:format(...), 0)
end

---Another file of this copy of tela, in a build folder and in an installation alike.
---@param path string In share/ or types/, as the source has them.
---@return string
function system.ownFile(path)
  local folder = system.program:match(".*/")
  if system.status(folder .. "tela.so") then
    path = system.toSource .. "/" .. path
  else
    path = system.toData .. "/" .. path:gsub("^share/", "")
  end
  path = system.absolute(folder .. path)
  if not system.status(path) then
    system.fail("this copy of tela is incomplete: it has no '%s'", path)
  end
  return path
end

---Where the players are, in a build folder and in an installation alike.
---@return string
function system.playersFolder()
  local folder = system.program:match(".*/")
  local isBuild = system.status(folder .. "tela.so")
  return system.absolute(folder .. (isBuild and "players/out" or system.toData .. "/players"))
end

---A temporary folder, which goes when its `<close>` variable does.
---@return { path: string }
function system.scratch()
  return setmetatable({ path = system.temporaryFolder() }, {
    __close = function(scratch)
      for _, entry in ipairs(system.list(scratch.path) or {}) do
        system.remove(scratch.path .. "/" .. entry)
      end
      system.remove(scratch.path)
    end,
  })
end

---Runs a program for `seconds` at most, or 0 for no limit.
---@param words string[]
---@param seconds integer
---@return boolean succeeded, string out, string errors
function system.capture(words, seconds)
  local scratch <close> = system.scratch()
  local out, errors = scratch.path .. "/out", scratch.path .. "/errors"
  return system.run(words, seconds, out, errors), system.read(out), system.read(errors)
end

local succeeded, problem = pcall(system.chunk("commands/" .. name), system, { select(3, ...) })
if succeeded then
  return 0
end
io.stderr:write(("tela %s: %s\n"):format(name, problem.refusal or problem))
return problem.refusal and 2 or 1

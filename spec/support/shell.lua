-- Scratch folders and child processes.
local shell = {}

-- TELA_BUILD points the whole suite at another build, such as one with sanitizers.
shell.root = assert(io.popen("pwd")):read("l")
shell.build = shell.root .. "/" .. (os.getenv("TELA_BUILD") or "build")

-- A game that dies leaves a recording, which must not land among the user's own.
local STATE = os.getenv("TELA_SPEC_STATE") or shell.build .. "/state"

-- A value of LSAN_OPTIONS for a child whose leaks.supp entry needs whole stacks, which are slow.
shell.WHOLE_LEAK_STACKS = (os.getenv("LSAN_OPTIONS") or "") .. ":fast_unwind_on_malloc=0"

function shell.quote(word)
  return "'" .. tostring(word):gsub("'", [['\'']]) .. "'"
end

function shell.read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read("a")
end

function shell.write(path, bytes)
  local file <close> = assert(io.open(path, "wb"))
  assert(file:write(bytes))
end

-- Runs a list of words, or a line of shell. Returns { status, out, err }.
-- options: cwd, timeout in seconds, and env, in which `false` removes a variable.
function shell.run(command, options)
  options = options or {}
  local words, assignments = { "env" }, { shell.quote("XDG_STATE_HOME=" .. STATE) }
  for name, value in pairs(options.env or {}) do
    table.insert(
      value and assignments or words,
      value and shell.quote(name .. "=" .. value) or "-u " .. name
    )
  end
  table.move(assignments, 1, #assignments, #words + 1, words)
  table.insert(words, "timeout -k 1 " .. (options.timeout or 60))
  for _, word in ipairs(type(command) == "string" and { "sh", "-c", command } or command) do
    table.insert(words, shell.quote(word))
  end
  local errors = os.tmpname()
  local line = ("cd %s && %s </dev/null 2>%s"):format(
    shell.quote(options.cwd or "."),
    table.concat(words, " "),
    errors
  )
  local process = assert(io.popen(line))
  local result = { out = process:read("a") }
  result.status = select(3, process:close())
  result.err = shell.read(errors)
  os.remove(errors)
  return result
end

-- Runs the executable.
function shell.tela(arguments, options)
  return shell.run({ shell.build .. "/tela", table.unpack(arguments) }, options)
end

local Folder = {}
Folder.__index = Folder

-- A scratch folder that holds `files` (path = contents). Declare it <close>, or call remove.
function shell.folder(files)
  local folder = setmetatable({ path = shell.run({ "mktemp", "-d" }).out:sub(1, -2) }, Folder)
  for name, bytes in pairs(files or {}) do
    folder:write(name, bytes)
  end
  return folder
end

function Folder:file(name)
  return self.path .. "/" .. name
end

function Folder:write(name, bytes)
  if name:find("/") then
    shell.run({ "mkdir", "-p", self:file(name:match("(.*)/")) })
  end
  shell.write(self:file(name), bytes)
  return self:file(name)
end

function Folder:read(name)
  return shell.read(self:file(name))
end

function Folder:remove()
  shell.run({ "rm", "-rf", self.path })
end
Folder.__close = Folder.remove

-- One scratch folder for all the specs of a `describe`, given that block's own hooks.
function shell.sharedFolder(setup, teardown, files)
  local folder = setmetatable({}, Folder)
  setup(function()
    folder.path = shell.folder(files).path
  end)
  teardown(function()
    folder:remove()
  end)
  return folder
end

-- Runs `source` headless as main.lua, with `tela` already required on its first line.
function shell.play(source, arguments, options)
  local folder <close> = shell.folder({ ["main.lua"] = 'local tela = require("tela") ' .. source })
  options = setmetatable({ cwd = folder.path }, { __index = options })
  return shell.tela({ "--headless", "main.lua", table.unpack(arguments or {}) }, options)
end

-- Loads `source` as a fresh game in this process, likewise.
function shell.load(source, options)
  local folder <close> = shell.folder({ ["main.lua"] = 'local tela = require("tela") ' .. source })
  require("tela")
  return require("tela.test").load(folder.path, options)
end

return shell

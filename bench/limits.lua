-- Measures the processor time of each call that a limit refuses, within 2 GB, the slowest first:
--   lua5.4 bench/limits.lua
local capped = require("spec.limits.capped")

local TIMED = [[%s
  local started = os.clock()
  local succeeded, message = pcall(function() %s end)
  print(os.clock() - started, succeeded and "no error" or message:sub(1, 100))]]

local rows = {}
for _, case in ipairs(require("spec.limits.cases")) do
  local out = capped(TIMED:format(case[4] or "", case[2]), case.megabytes)
  local seconds, message = out:match("(%S+)\t(.*)\n")
  table.insert(rows, { name = case[1], seconds = tonumber(seconds), message = message })
end
table.sort(rows, function(a, b)
  return a.seconds > b.seconds
end)
for _, row in ipairs(rows) do
  print(("%-32s %6.0f ms  %s"):format(row.name, row.seconds * 1000, row.message))
end

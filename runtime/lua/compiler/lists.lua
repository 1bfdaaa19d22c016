-- Reading tables and typed arrays. Lanes cannot look inside a Lua table, so one that they index is
-- copied before each run, by rows.lua. In `lights[i].x`, the items of `lights` become rows, and a lane
-- holds the number of its row; `.x` then copies that field of every row, and the lane reads its own.

---@type tela.Compilation
local job = ...
local captured, graph, numbers, values = job.captured, job.graph, job.numbers, job.values
local trace, apply, constant, KINDS = job.trace, captured.apply, captured.constant, captured.KINDS
local steps, classOf = job.rows, job.support.classOf
local ALL, NIL, long = graph.ALL, captured.NIL, numbers.long

local MOST_CHOICES = 64
local ITEM_LIMITS = { Int32Array = 2.0 ^ 31, Uint8Array = 255, Uint8ClampedArray = 255 }

---@param object any
local function lengthOf(object)
  return #object
end

---@param known tela.Known
---@param ... string|integer
---@return tela.Known
local function field(known, ...)
  for _, key in ipairs({ ... }) do
    known = apply(captured.index, known, constant(key))
  end
  return known
end

---An item of a typed array, or 0 where the index is out of range.
---@param array tela.Known
---@param type tela.NodeType
---@param index tela.Node
---@param exists tela.Node? Where it is in range. This tells values.number that the rest is 0 already.
---@return tela.Node
local function item(array, type, index, exists)
  return graph.node({ op = "item_" .. type, type = type, detail = array, exists = exists, index })
end

---A fraction gives an index that is out of every range.
---@param key tela.Number
---@return tela.Node
local function indexOf(key)
  local index, isWhole = numbers.toInteger(key)
  return graph.select(isWhole, index, long(math.mininteger))
end

---@param array tela.Known
---@param class string
---@param key tela.Number
---@return tela.Value
local function arrayItem(array, class, key)
  local index = indexOf(key)
  local length = apply(lengthOf, array)
  local exists = job.grid.between(index, constant(0), length)
    or graph.test("below", index, graph.argument("long", length))
  local number = numbers.float(item(array, numbers.REAL, index, exists))
  if index.shift and not ITEM_LIMITS[class] then
    local shift = graph.argument("long", index.shift)
    number.real = graph.node({
      op = "shifted_double",
      type = "double",
      detail = array,
      exists = exists,
      isVarying = true,
      shift,
    })
  elseif ITEM_LIMITS[class] then
    number.isInteger, number.integer, number.limit =
      ALL, item(array, "long", index), ITEM_LIMITS[class]
  end
  return values.select(exists, values.ofNumber(number), NIL)
end

---A lane cannot hold a string, a function or a picture, so each different one is a case of its own.
---@param cases tela.Case[]
---@param rows tela.Known
---@param index tela.Node
---@param exists tela.Node
local function addChoices(cases, rows, index, exists)
  local choices = apply(steps.choicesOf, rows)
  if #choices.value > MOST_CHOICES then
    local what = "pick from more than %d strings, functions or pictures"
    trace.refuse(what:format(MOST_CHOICES), "keep numbers in the list")
  end
  captured.assumeValue(apply(lengthOf, choices))
  local chosen = item(field(choices, "chosen"), "long", index)
  for i = 1, #choices.value do
    local when = graph.both(exists, graph.test("equal", chosen, long(i)))
    table.insert(cases, { key = captured.assumeType(field(choices, i)), when = when })
  end
end

---What each lane's row holds, or nil where there is no such row.
---@param rows tela.Known
---@param index tela.Node
---@param exists tela.Node
---@return tela.Value
local function rowAt(rows, index, exists)
  if rows.value.n == 0 then
    captured.assumeValue(field(rows, "n"))
    return NIL
  end
  local all = apply(steps.columnsOf, rows)
  local kinds = captured.assumeKinds(field(all, "kinds"))

  ---The lanes whose row is of one of these kinds.
  ---@param wanted integer
  local function where(wanted)
    if kinds & wanted == 0 or kinds & ~wanted == 0 then
      return kinds & wanted == 0 and graph.NONE or exists
    end
    local kind = graph.op("and", item(field(all, "kindOfRow"), "long", index), long(wanted))
    return graph.without(exists, graph.test("equal", kind, long(0)))
  end

  local realForm, integerForm =
    item(field(all, "reals"), numbers.REAL, index), item(field(all, "integers"), "long", index)
  local number = numbers.ofKinds(kinds, realForm, integerForm, function()
    return graph.without(ALL, where(KINDS.FLOAT))
  end)
  rows.isRows = true
  local cases = {
    { key = values.NUMBER, when = where(KINDS.NUMBERS), number = number },
    { key = rows, when = where(KINDS.TABLE), number = numbers.whole(index, 0) },
    { key = captured.TRUE, when = where(KINDS.TRUE) },
    { key = captured.FALSE, when = where(KINDS.FALSE) },
    { key = NIL, when = graph.without(ALL, where(~KINDS.NIL)) },
  }
  if kinds & KINDS.OTHER ~= 0 then
    addChoices(cases, rows, index, exists)
  end
  return values.ofCases(cases)
end

---Finds a key of a sparse table, by binary search.
---@param rows tela.Known
---@param key tela.Node
---@return tela.Value
local function searchRows(rows, key)
  local keys, at = field(rows, "keys"), long(0)
  for power = rows.value.halvings - 1, 0, -1 do
    local further = graph.op("add", at, long(1 << power))
    at = graph.select(graph.test("at_most", item(keys, "long", further), key), further, at)
  end
  return rowAt(rows, at, graph.test("equal", item(keys, "long", at), key))
end

---For what the recipe reads from an object, which `update` or `compute` may be about to change.
---@param owner tela.Known The object, or rows that may hold some.
---@param key tela.Known
local function noteRead(owner, key)
  if job.rule then
    job.rule.noteRead(owner, key)
  elseif job.isExact and type(key.value) == "number" then
    captured.watch(owner)
  end
end

---@param object tela.Case
---@param key tela.Number
---@return tela.Value
local function listItem(object, key)
  local row, index = object.number and object.number.integer, indexOf(key)
  local rows = apply(row and steps.itemsOfAll or steps.itemsOf, object.key)
  if row then
    noteRead(object.key, constant(0))
  end
  captured.assumeValue(field(rows, "halvings"))
  if rows.value.halvings then
    return searchRows(rows, index)
  end

  ---Something of the list's place among the rows. With a `row`, each lane has a list of its own.
  ---@param name string
  local function place(name)
    return row and item(apply(steps.placesOf, rows, constant(name)), "long", row)
      or graph.argument("long", field(rows, name, 1))
  end

  index = graph.op("subtract", index, place("firsts"))
  local exists = graph.test("below", index, place("counts"))
  return rowAt(rows, row and graph.op("add", index, place("starts")) or index, exists)
end

---@param known tela.Known
local function isObject(known)
  return type(known.value) == "table" or type(known.value) == "userdata"
end

---Joins what `read` gives for each case of the value that is a table or an object.
---@param value tela.Value
---@param read fun(object: tela.Case): tela.Value
---@return tela.Value
local function forEachObject(value, read)
  local result, isRead = nil, graph.NONE
  for _, case in ipairs(values.cases(value)) do
    if isObject(case.key) then
      result, isRead =
        values.select(case.when, read(case), result or NIL), graph.either(isRead, case.when)
    elseif type(case.key.value) == "string" then
      trace.refuse("work on strings", "use numbers, or a typed array")
    end
  end
  graph.require(isRead)
  return result or trace.mistake("attempt to index " .. values.describe(value), values.isNil(value))
end

---@class (private) tela.Lists
local lists = {}

---@param object tela.Case
---@param key tela.Known
---@return tela.Value
local function knownField(object, key)
  local owner = object.key
  if job.rule and owner == job.rule.ENTITY then
    return job.rule.read(key)
  elseif object.number or type(owner.value) == "userdata" then
    noteRead(owner, key)
  end
  if object.number then
    return rowAt(apply(steps.fieldOfAll, owner, key), object.number.integer, ALL)
  end
  local name = type(key.value) == "string" and key.value or "[" .. tostring(key.value) .. "]"
  local prefix = owner.name == "_ENV" and ""
    or (owner.name or "?") .. (name:find("^%[") and "" or ".")
  return captured.assumeType(apply(captured.index, owner, key), prefix .. name)
end

---@param value tela.Value
---@param key tela.Value
---@return tela.Value
function lists.index(value, key)
  return forEachObject(value, function(object)
    if not key.cases and key.id then
      return key.value == nil and NIL or knownField(object, key --[[@as tela.Known]])
    end
    ---@type tela.Value, string
    local result, class = NIL, classOf(object.key.value)
    for _, case in ipairs(values.cases(key)) do
      local found
      if
        case.key == values.NUMBER and (class == "table" and object.key.id or class:find("Array$"))
      then
        found = class == "table" and listItem(object, case.number)
          or arrayItem(object.key, class, case.number)
      elseif case.number or not case.key.id or not object.key.id then
        trace.refuse("look that up", "index a list or a typed array with a number")
      end
      result =
        values.select(case.when, found or lists.index(values.ofCases({ object }), case.key), result)
    end
    return result
  end)
end

---@param value tela.Value
---@return tela.Value
function lists.length(value)
  return forEachObject(value, function(object)
    if object.number then
      return rowAt(apply(steps.fieldOfAll, object.key, NIL), object.number.integer, ALL)
    end
    return object.key.id and captured.assumeType(apply(lengthOf, object.key))
      or trace.mistake("an entity has no length")
  end)
end

---Whether it stands for a different table or entity in each lane.
---@param known tela.Known
---@return boolean
function lists.isVaryingObject(known)
  return known.isRows or job.rule ~= nil and known == job.rule.ENTITY
end

---@param object tela.Case
---@return tela.Node
local function addressOf(object)
  if object.number then
    return item(
      field(apply(steps.columnsOf, object.key), "integers"),
      "long",
      object.number.integer
    )
  end
  return object.key.id and graph.argument("long", apply(job.support.addressOf, object.key))
    or job.rule.address()
end

---The lanes in which both are the same table or entity.
---@param a tela.Case
---@param b tela.Case
---@return tela.Node
function lists.areSame(a, b)
  return isObject(a.key) and isObject(b.key) and graph.test("equal", addressOf(a), addressOf(b))
    or graph.NONE
end

return lists

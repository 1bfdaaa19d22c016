-- tela.createTextBox: a text that is wrapped, paged and typed out. It is laid out once, whole, so no
-- word moves as it is typed.

---@type table, tela.Support
local tela, support = ...
---@type tela.Checks
local checks = support.run("checks", support)
local layOut = support.run("text/pages", support)

local MOST_BYTES = 1 << 18 -- as for fillText
local DEFAULT_FONT = "16px sans-serif"

---@type tela.Context
local measurer = tela.createCanvas(1, 1):getContext("2d")

---@class (private) tela.TextBoxState: tela.TextBoxOptions
---@field plain string The text without its colours.
---@field runs tela.ColorRun[]
---@field layout tela.TextLayout? Until something that it depends on changes.
---@field fontsVersion integer That the layout was made with.
---@field page integer
---@field typed number Characters of the page.
---@field typist tela.Job?
---@field active boolean

---@param state tela.TextBoxState
---@return tela.TextPage, tela.TextLayout
local function currentPage(state)
  local version = support.fontsVersion(measurer)
  if not state.layout or state.fontsVersion ~= version then
    measurer.font = DEFAULT_FONT -- in case the next is ignored
    measurer.font = state.font
    state.layout, state.fontsVersion = layOut(measurer, state.plain, state.runs, state), version
    state.page = math.min(state.page, #state.layout.pages)
  end
  return state.layout.pages[state.page], state.layout
end

-- ---- Typing ----

---@param state tela.TextBoxState
---@return integer count
local function shownOf(state)
  local count = #currentPage(state).ends
  return state.speed and math.floor(math.min(state.typed + 1e-6, count)) or count
end

---@param state tela.TextBoxState
---@return boolean
local function isTyping(state)
  return state.active and shownOf(state) < #currentPage(state).ends
end

---@param state tela.TextBoxState
---@param milliseconds number
local function typeFor(state, milliseconds)
  local before = shownOf(state)
  state.typed = state.typed + state.speed * milliseconds / 1000
  local ends, after = currentPage(state).ends, shownOf(state)
  if state.onType and after > before then
    local start = ends[before] or currentPage(state).lines[1].first - 1
    local added = state.plain:sub(start + 1, ends[after])
    if added:find("%S") then
      state.onType(added)
    end
  end
end

---@param state tela.TextBoxState
local function keepTyping(state)
  if state.typist or not (state.speed and state.active) then
    return
  end
  local last = support.now()
  state.typist = { handle = state }
  function state.typist.advance(job, now)
    local elapsed = now - last
    last = now
    if isTyping(state) then
      typeFor(state, elapsed)
    else
      job.advance, state.typist, state.typed = nil, nil, math.huge
    end
  end
  support.jobs.add(state.typist)
end

---@param state tela.TextBoxState
---@param page integer
---@param isActive boolean
local function turnTo(state, page, isActive)
  if state.typist then
    state.typist.advance = nil
  end
  state.page, state.typed, state.active, state.typist = page, 0, isActive, nil
  keepTyping(state)
end

-- ---- Fields ----

---@param what string
---@param value any
---@return string
local function toText(what, value)
  checks.value(what, value, "text")
  return checks.toText(value)
end

---@param text any
---@return string, tela.ColorRun[]
local function flatten(text)
  local pieces, runs, size = {}, {}, 0
  local list = type(text) == "table" and text or { text }
  for key in pairs(list) do
    if math.type(key) ~= "integer" or key < 1 or key > #list then
      local message = 'TypeError: TextBox: text is a string or a list, such as { "a", { "b", '
        .. 'color = "red" } }, and has no field '
      support.fail(message .. support.describe(key))
    end
  end
  for i = 1, #list do
    local item = list[i]
    local run = type(item) == "table" and item or { item }
    checks.options("TextBox: a run of text", { "any", color = "any" }, run)
    pieces[i] = toText("TextBox: text", run[1])
    size = size + #pieces[i]
    runs[i] = { last = size, color = run.color }
    checks.limit(math.max(size, i), MOST_BYTES, "bytes in a text box")
  end
  return table.concat(pieces), runs
end

local setters = {}

-- Assigning the same words in every frame does not start them again.
function setters.text(state, text)
  local before = state.plain
  if text ~= state.text or type(text) == "table" then
    state.plain, state.runs = flatten(text)
    state.text, state.layout = text, nil
  end
  if state.plain ~= before or not state.active then
    turnTo(state, 1, state.plain ~= "")
  end
end

function setters.speed(state, speed)
  state.speed = speed
  keepTyping(state)
end

for _, name in ipairs({ "font", "width", "height", "lineHeight" }) do
  setters[name] = function(state, value)
    state[name], state.layout = value, value == state[name] and state.layout or nil
  end
end

local getters = { typing = isTyping }

function getters.active(state)
  return state.active
end

function getters.page(state)
  currentPage(state)
  return state.page
end

function getters.pageCount(state)
  return #select(2, currentPage(state)).pages
end

function getters.lines(state)
  local lines = {}
  for i, line in ipairs(currentPage(state).lines) do
    lines[i] = state.plain:sub(line.first, line.last)
  end
  return lines
end

function getters.textWidth(state)
  return currentPage(state).width
end

function getters.textHeight(state)
  local page, layout = currentPage(state)
  return #page.lines * layout.lineHeight
end

-- ---- Drawing ----

---@param state tela.TextBoxState
---@param ctx tela.Context
---@param x number
---@param y number
---@param last integer The last byte to show.
---@param isOutline boolean
local function drawLines(state, ctx, x, y, last, isOutline)
  local page, layout = currentPage(state)
  local isReversed, align = layout.isRightToLeft, state.align
  local share = align == "center" and 0.5
    or (align == "right" or not align and isReversed) and 1
    or 0
  local draw, plainColor = isOutline and ctx.strokeText or ctx.fillText, ctx.fillStyle
  local color = plainColor
  for i, line in ipairs(page.lines) do
    local left = x + ((state.width or page.width) - line.width) * share // 1
    local baseline = y + (i - 1) * layout.lineHeight + layout.baseline
    for _, piece in ipairs(line.pieces) do
      if piece.first > last then
        return
      elseif not isOutline and color ~= (piece.color or plainColor) then
        color = piece.color or plainColor
        ctx.fillStyle = color
      end
      local text = piece.last > last and state.plain:sub(piece.first, last) or piece.text
      draw(ctx, text, left + (isReversed and line.width - piece.offset or piece.offset), baseline)
    end
  end
end

local methods = {}

---@param state tela.TextBoxState
---@param ctx tela.Context
---@param x number
---@param y number
function methods.draw(state, ctx, x, y)
  checks.object("TextBox: draw: the context", ctx, "CanvasRenderingContext2D")
  checks.value("TextBox: draw: x", x, "number")
  checks.value("TextBox: draw: y", y, "number")
  local page, layout = currentPage(state)
  local last = state.active and page.ends[shownOf(state)]
  if not last then
    return
  end
  local drawnBefore = support.countTexts(ctx)
  ctx:save()
  ctx.font, ctx.textAlign, ctx.textBaseline = layout.font, "start", "alphabetic"
  ctx.letterSpacing, ctx.wordSpacing = "0px", "0px"
  ctx.direction = layout.isRightToLeft and "rtl" or "ltr"
  if state.outline then
    support.setOutline(ctx, state.outline, tonumber(layout.font:match("([^ ]*)px")) or 0)
    drawLines(state, ctx, x, y, last, true)
  end
  if state.color then
    ctx.fillStyle = state.color
  end
  drawLines(state, ctx, x, y, last, false)
  ctx:restore()
  if support.countTexts(ctx) > drawnBefore then
    support.joinTexts(ctx, drawnBefore, state.plain:sub(page.lines[1].first, page.ends[#page.ends]))
  end
end

---@param state tela.TextBoxState
function methods.advance(state)
  if isTyping(state) then
    state.typed = math.huge
  elseif state.active and state.page < getters.pageCount(state) then
    turnTo(state, state.page + 1, true)
  else
    turnTo(state, state.page, false)
  end
end

---@type table<string, tela.Kind>
local FIELDS = {
  text = "any",
  font = "text",
  color = "any",
  outline = "any",
  width = "size",
  height = "size",
  lineHeight = "size",
  align = { "left", "center", "right" },
  speed = "size",
  onType = "function",
}

local new = support.run("class", support)({
  name = "TextBox",
  fields = FIELDS,
  defaults = { text = "", font = DEFAULT_FONT },
  getters = getters,
  setters = setters,
  methods = methods,
})

local functions = {}

---@param options any
function functions.createTextBox(options)
  return new({}, checks.options("tela.createTextBox", FIELDS, options))
end

checks.guardFunctions(functions)
return functions

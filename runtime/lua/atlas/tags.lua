-- Makes animations of Aseprite's tags, and pivots of its slice.
--
-- Both count the frames of the sprite, and those need not be the frames of the export. Aseprite's
-- default names show which is which: "hero 3.aseprite", or by tag, "hero #run 0.aseprite".

---@type tela.FileReader
local reader = ...
local get = reader.get

local MOST_LISTED = 1000000
local DIRECTIONS = {
  forward = {},
  reverse = { startsAtEnd = true },
  pingpong = { turns = true },
  pingpong_reverse = { startsAtEnd = true, turns = true },
}

---@alias tela.Tag { name: string, from: integer, to: integer, repeats: integer, direction: table }
---@alias tela.CellFinder fun(tag: tela.Tag, frame: integer): integer? nil if it was not exported.

---@param source table
---@return tela.Tag
local function readTag(source)
  source["repeat"] = tonumber(source["repeat"]) or source["repeat"] -- it is written as a string
  local tag = {
    name = source.name,
    from = get(source, "from", "index"),
    to = get(source, "to", "index"),
    repeats = get(source, "repeat", "index", 0),
    direction = reader.choice(source, "direction", DIRECTIONS, "forward"),
  }
  if tag.to < tag.from then
    reader.fail("it ends before it starts")
  end
  local listed = (tag.to - tag.from + 1) * math.max(tag.repeats, 1)
  reader.count("frames in its tags", listed, MOST_LISTED)
  return tag
end

---"hero (arms)" is a layer of "hero", unless its author has put the name of a tag there.
local function withoutLayer(title, byName)
  local sprite, layer = title:match("^(.-) %((.*)")
  return layer and layer:sub(-1) == ")" and not byName[layer:sub(1, -2)] and sprite or title
end

---Reads Aseprite's default names. With Split Layers, the tags play the first layer.
---@param atlas tela.Atlas
---@param byName table<string, tela.Tag>
---@param parse fun(stem: string, byName: table): string?, integer?, string? To a title, a frame and perhaps a tag.
---@return tela.CellFinder? # nil unless every name parses, with the title of one sprite.
---@return integer[]? frames The sprite's frame, for each cell.
local function findByName(atlas, byName, parse)
  local cellOf, frames, firstTitle, firstSprite, isByTag = {}, {}, nil, nil, false
  for number, cell in ipairs(atlas.cells) do
    local name = cell.name or ""
    local stem = name:match("^(.*)%.ase%a*$") or name:match("^(.*)%.$") or ""
    local title, frame, tag = parse(stem, byName)
    local sprite = title and withoutLayer(title, byName)
    firstTitle, firstSprite, isByTag = firstTitle or title, firstSprite or sprite, tag ~= nil
    if not frame or sprite ~= firstSprite then
      return nil
    end
    frames[number] = frame
    if title == firstTitle then
      cellOf[frame .. " " .. (tag or "")] = number
    end
  end
  return function(tag, frame)
    return cellOf[frame .. " " .. (isByTag and tag.name or "")]
  end,
    frames
end

---For an export of one tag, or with Split Tags.
local function parseTagged(stem, byName)
  local title, rest = stem:match("^(.-) #(.*)")
  local name, place = (rest or ""):match("^(.*) (%d+)$")
  if not byName[name] then -- a tag of one frame has no number
    name, place = rest, 0
  end
  local tag = byName[name]
  local frame = tag and tag.from + tonumber(place)
  return title, tag and frame <= tag.to and frame or nil, name
end

---For an export with Ignore Empty.
local function parseNumbered(stem)
  local title, frame = stem:match("^(.*) (%d+)$")
  return title, tonumber(frame)
end

---@param atlas tela.Atlas
---@return tela.CellFinder
local function findByPlace(atlas)
  return function(tag, frame)
    if frame >= #atlas.cells then
      local message = 'the tag "%s" ends at frame %d, but the last is %d: export all the frames'
      reader.fail(message, tag.name, tag.to, #atlas.cells - 1)
    end
    return frame + 1
  end
end

---@param tag tela.Tag
---@param find tela.CellFinder
---@return tela.Animation? # nil if none of its frames was exported.
local function animationOf(tag, find)
  local run, cells = {}, {}
  for frame = tag.from, tag.to do
    run[#run + 1] = find(tag, frame)
  end
  local isBackwards, turns = tag.direction.startsAtEnd, tag.direction.turns
  -- To Aseprite, each way of a ping-pong is one repeat, and it shows the ends once.
  for pass = 1, math.max(tag.repeats, 1) do
    for i = turns and pass > 1 and 2 or 1, #run do
      cells[#cells + 1] = run[isBackwards and #run + 1 - i or i]
    end
    if turns then
      isBackwards = not isBackwards
    end
  end
  local isEndless = tag.repeats == 0
  return run[1]
    and { cells = cells, pingPong = isEndless and turns, ending = not isEndless and "hold" or nil }
end

---@param key table Of a slice. One of no size hides the slice.
---@return number? x
---@return number? y
local function pivotOf(key)
  local bounds = get(key, "bounds", "table")
  local middle = { x = get(bounds, "w", "size") / 2, y = get(bounds, "h", "size") / 2 }
  if middle.x > 0 and middle.y > 0 then
    local pivot = get(key, "pivot", "table", middle)
    return get(bounds, "x", "number") + get(pivot, "x", "number"),
      get(bounds, "y", "number") + get(pivot, "y", "number")
  end
end

---Each key of a slice holds from its frame on.
---@param cells tela.Cell[]
---@param frames integer[]? The sprite's frame, for each cell; by default they go in order.
---@param slice table
local function setPivots(cells, frames, slice)
  local keys = reader.list(slice, "keys")
  for _, key in ipairs(keys) do
    key.frame = get(key, "frame", "whole")
  end
  table.sort(keys, function(a, b)
    return a.frame < b.frame
  end)
  for number, cell in ipairs(cells) do
    local frame, low, high = frames and frames[number] or number - 1, 0, #keys
    while low < high do
      local middle = (low + high + 1) // 2
      if keys[middle].frame <= frame then
        low = middle
      else
        high = middle - 1
      end
    end
    if low > 0 then
      cell.pivotX, cell.pivotY = pivotOf(keys[low])
    end
  end
end

---Sets the cells' pivots too. Of two tags with one name, the first counts.
---@param atlas tela.Atlas
---@return table<string, tela.Animation>
return function(atlas)
  local meta, tags, byName, animations = atlas.files[1].meta, {}, {}, {}
  for i, source in ipairs(reader.list(meta, "frameTags")) do
    tags[i] = reader.within('the tag "' .. get(source, "name", "string") .. '"', readTag, source)
    byName[tags[i].name] = byName[tags[i].name] or tags[i]
  end
  local find, frames = findByName(atlas, byName, parseTagged)
  if not find then
    find, frames = findByName(atlas, byName, parseNumbered)
  end
  for _, tag in ipairs(tags) do
    animations[tag.name] = animations[tag.name] or animationOf(tag, find or findByPlace(atlas))
  end
  for _, slice in ipairs(reader.list(meta, "slices")) do
    if slice.name == "pivot" or slice.name == "Pivot" then
      reader.within('the slice "pivot"', setPivots, atlas.cells, frames, slice)
      break
    end
  end
  return animations
end

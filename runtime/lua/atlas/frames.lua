-- Reads a sprite sheet's files, and makes cells of their frames.

---@type table, tela.Support, tela.FileReader
local tela, support, reader = ...
local get, list = reader.get, reader.list

local MOST_FRAMES = 100000

---@class (private) tela.Atlas
---@field cells tela.Cell[]
---@field numbers table<string, integer> Of the cells, by name.
---@field files table[] What each JSON file holds. There are several in a multipack.

---@param owner table
---@param key string
---@return integer
local function pixels(owner, key)
  return math.floor(get(owner, key, "size") + 0.5)
end

---@param rectangle table
---@return integer x, integer y, integer width, integer height
local function sides(rectangle)
  return pixels(rectangle, "x"),
    pixels(rectangle, "y"),
    pixels(rectangle, "w"),
    pixels(rectangle, "h")
end

---Aseprite may give the whole path on its author's machine, or only the name, or nothing.
---@param owner table
---@return tela.Image
local function loadImage(owner)
  local own = reader.path:match("[^/]*$"):gsub("%.[^.]*$", "") .. ".png"
  local written = get(owner, "image", "string", own):gsub("\\", "/")
  local first, second =
    reader.resolve(written), reader.resolve(written:match("^.*/(.*)") or written)
  if written:find("^/") or written:find("^%a:/") then
    first, second = second, first
  end
  local isLoaded, image = pcall(tela.loadImage, first)
  local problem = image
  if not isLoaded and problem:find("NotFoundError: ", 1, true) then
    isLoaded, image = pcall(tela.loadImage, second)
  end
  return isLoaded and image or error(problem, 0)
end

---@param frame table
---@param cell tela.Cell Has its place in the image.
local function readTrim(frame, cell)
  local left, top, width, height = 0, 0, cell.width, cell.height
  if frame.spriteSourceSize then
    left, top, width, height = sides(get(frame, "spriteSourceSize", "table"))
  end
  -- Aseprite counts its inner padding as a part of the frame.
  local padding = (cell.width - width) // 2
  if padding > 0 and cell.width - width == 2 * padding and cell.height - height == 2 * padding then
    cell.x, cell.y, cell.width, cell.height = cell.x + padding, cell.y + padding, width, height
  end
  local full = frame.sourceSize and get(frame, "sourceSize", "table")
  if full and pixels(full, "w") == width and pixels(full, "h") == height then
    left, top = 0, 0 -- nothing is trimmed: this is where Aseprite found a square of its grid
  end
  cell.offsetX, cell.offsetY = left, top
  cell.fullWidth = math.max(full and pixels(full, "w") or 1, left + cell.width, 1)
  cell.fullHeight = math.max(full and pixels(full, "h") or 1, top + cell.height, 1)
end

---@param frame table
---@param image tela.Image
---@return tela.Cell
local function readFrame(frame, image)
  if frame.triangles then
    reader.refuse("polygon packing: choose the trim mode Trim")
  end
  local x, y, width, height = sides(get(frame, "frame", "table"))
  local rotated = frame.rotated == true
  local across, down = rotated and height or width, rotated and width or height
  if x + across > image.width or y + down > image.height then
    reader.fail("it reaches outside '%s', which is %d by %d", image.src, image.width, image.height)
  end
  local cell = { image = image, x = x, y = y, width = width, height = height, rotated = rotated }
  readTrim(frame, cell)
  if frame.pivot or frame.anchor then
    local pivot = get(frame, frame.pivot and "pivot" or "anchor", "table")
    cell.pivotX = get(pivot, "x", "number") * cell.fullWidth
    cell.pivotY = get(pivot, "y", "number") * cell.fullHeight
  end
  if frame.duration then
    support.hooks.sheetFps = support.fps()
    cell.length = math.max(get(frame, "duration", "size"), 1) * support.hooks.sheetFps / 1000
  end
  return cell
end

---@param atlas tela.Atlas
---@param frames table[] Each may have a `filename`.
---@param image tela.Image
local function addFrames(atlas, frames, image)
  reader.count("frames", #frames, MOST_FRAMES)
  for i, frame in ipairs(frames) do
    local name = frame.filename and get(frame, "filename", "string")
    local part = name and 'the frame "' .. name .. '"' or "frame " .. i - 1
    local cell, number = reader.within(part, readFrame, frame, image), #atlas.cells + 1
    if name and not atlas.numbers[name] and not name:find("\0", 1, true) then
      cell.name, atlas.numbers[name] = name, number
    end
    atlas.cells[number] = cell
  end
end

---Adds the file that is being read.
---@param atlas tela.Atlas
local function addFile(atlas)
  local bytes = reader.bytes()
  if bytes:sub(5, 6) == "\xE0\xA5" then
    reader.refuse(".aseprite files: use Export Sprite Sheet, with JSON Data")
  elseif bytes:find("^[\xEF\xBB\xBF%s]*<") then
    reader.refuse("XML or plist atlases: export JSON")
  elseif reader.isImage(bytes) then
    reader.fail("it is an image: name its JSON file, or cut it with tela.createSpriteSheet")
  end
  -- Tags count frames in the file's order, so a hash of them is made into a list as it is parsed.
  local listOf = {}
  local file = reader.parseJson(bytes, function(hash, key, value)
    if type(value) == "table" and (value.frame or not value.w) then -- not a rectangle or a size
      listOf[hash] = listOf[hash] or {}
      table.insert(listOf[hash], { key, value })
    end
  end)
  if not (file.frames or file.textures) then
    reader.fail("it has no frames, so it is not an export of Aseprite or TexturePacker")
  end
  file.meta, atlas.files[#atlas.files + 1] = get(file, "meta", "table", {}), file
  local onlyPage = { image = file.meta.image, frames = file.frames }
  for _, page in ipairs(file.textures and list(file, "textures") or { onlyPage }) do
    local entries = listOf[reader.tables(page, "frames")]
    local frames = entries and {} or list(page, "frames")
    for i, entry in ipairs(entries or {}) do
      frames[i], entry[2].filename = entry[2], entry[1]
    end
    addFrames(atlas, frames, loadImage(page))
  end
end

---Of the file that is being read, and the rest of its multipack.
---@return tela.Atlas
return function()
  local atlas = { cells = {}, numbers = {}, files = {} }
  addFile(atlas)
  local meta, isRead = atlas.files[1].meta, { [reader.resolve(reader.path:match("[^/]*$"))] = true }
  for i in ipairs(get(meta, "related_multi_packs", "table", {})) do
    local path = reader.resolve(get(meta.related_multi_packs, i, "string"))
    if not isRead[path] then
      isRead[path] = true
      reader.withinFile(path, addFile, atlas)
    end
  end
  if #atlas.cells == 0 then
    reader.fail("it has no frames")
  end
  return atlas
end

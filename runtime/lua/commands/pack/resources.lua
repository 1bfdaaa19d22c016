-- The resource section of a pack for Windows: what Explorer shows of the game, and a manifest.

---@type tela.System, tela.Trial, integer
local system, game, address = ... -- where the section is loaded

local ICON, ICON_GROUP, VERSION, MANIFEST = 3, 14, 16, 24
local ICON_SIDES = { 16, 24, 32, 48, 64, 256 }
local ENGLISH, UTF16 = 0x409, 1200

-- The supportedOS is Windows 10 and later, which otherwise treat the game as one made for Vista.
local MANIFEST_TEXT = [[
<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<assembly xmlns="urn:schemas-microsoft-com:asm.v1" manifestVersion="1.0">
  <assemblyIdentity type="win32" name="tela.game" version="1.0.0.0"/>
  <compatibility xmlns="urn:schemas-microsoft-com:compatibility.v1">
    <application>
      <supportedOS Id="{8e0f7a12-bfb3-4fe8-b9a5-48fd50a15a9a}"/>
    </application>
  </compatibility>
  <trustInfo xmlns="urn:schemas-microsoft-com:asm.v3">
    <security>
      <requestedPrivileges>
        <requestedExecutionLevel level="asInvoker" uiAccess="false"/>
      </requestedPrivileges>
    </security>
  </trustInfo>
  <application xmlns="urn:schemas-microsoft-com:asm.v3">
    <windowsSettings>
      <dpiAware xmlns="http://schemas.microsoft.com/SMI/2005/WindowsSettings">true/pm</dpiAware>
      <dpiAwareness xmlns="http://schemas.microsoft.com/SMI/2016/WindowsSettings">PerMonitorV2</dpiAwareness>
    </windowsSettings>
  </application>
</assembly>
]]

---@param bytes string
---@return string
local function padded(bytes)
  return bytes .. ("\0"):rep(-#bytes % 4)
end

-- ---- The title ----

---@param text string
---@return string With a zero at its end.
local function utf16(text)
  local units = {}
  for _, code in utf8.codes(text .. "\0") do
    table.insert(
      units,
      code < 0x10000 and string.pack("<I2", code)
        or string.pack("<I2I2", 0xD7C0 + (code >> 10), 0xDC00 + code % 1024)
    )
  end
  return table.concat(units)
end

---A node of VS_VERSIONINFO's tree. The length of a text is counted in UTF-16's units.
---@param key string
---@param value string
---@param isText boolean
---@param ... string Its children.
---@return string
local function node(key, value, isText, ...)
  local length = isText and #value // 2 or #value
  local bytes = padded(string.pack("<xxI2I2", length, isText and 1 or 0) .. utf16(key)) .. value
  for _, child in ipairs({ ... }) do
    bytes = padded(bytes) .. child
  end
  return string.pack("<I2", #bytes) .. bytes:sub(3)
end

---@return string
local function versionInfo()
  local forWindows, application = 0x40004, 1
  local fixed = string.pack("<I4I4c24I4I4c12", 0xFEEF04BD, 0x10000, "", forWindows, application, "")
  local title = utf16(game.title)
  local texts = node(
    ("%04X%04X"):format(ENGLISH, UTF16),
    "",
    true,
    node("FileDescription", title, true),
    node("ProductName", title, true)
  )
  local languages = node("Translation", string.pack("<I2I2", ENGLISH, UTF16), false)
  return node(
    "VS_VERSION_INFO",
    fixed,
    false,
    node("StringFileInfo", "", true, texts),
    node("VarFileInfo", "", true, languages)
  )
end

-- ---- The icon ----

---An icon's PNG must have alpha, which tela's own encoder leaves out of an opaque picture.
---@param pixels tela.ImageData
---@return string
local function pngWithAlpha(pixels)
  local rows, sum, sumOfSums = {}, 1, 0 -- Adler-32's two halves
  for y = 0, pixels.height - 1 do
    local row = { 0 } -- no filter
    table.move(pixels.data, y * pixels.width * 4, (y + 1) * pixels.width * 4 - 1, 2, row)
    for _, byte in ipairs(row) do
      sum = (sum + byte) % 65521
      sumOfSums = (sumOfSums + sum) % 65521
    end
    table.insert(rows, string.char(table.unpack(row)))
  end
  local function chunk(body)
    return string.pack(">I4", #body - 4)
      .. body
      .. string.pack(">I4", select(2, system.deflate(body)))
  end
  local deflated = system.deflate(table.concat(rows))
  return "\x89PNG\r\n\26\n"
    .. chunk("IHDR" .. string.pack(">I4I4BBxxx", pixels.width, pixels.height, 8, 6))
    .. chunk("IDAT\x78\x9C" .. deflated .. string.pack(">I2I2", sumOfSums, sum))
    .. chunk("IEND")
end

---@return string[] images, string group What lists them.
local function icons()
  local scratch <close> = system.scratch()
  system.write(scratch.path .. "/icon.png", game.icon)
  local tela = system.openTela()
  local icon = tela.loadImage(scratch.path .. "/icon.png")
  local images, group = {}, string.pack("<xxI2I2", 1, #ICON_SIDES)
  for i, side in ipairs(ICON_SIDES) do
    local ctx = tela.createCanvas(side, side):getContext("2d")
    ctx.imageSmoothingQuality = "high"
    ctx:drawImage(icon, 0, 0, side, side)
    images[i] = pngWithAlpha(ctx:getImageData(0, 0, side, side))
    group = group .. string.pack("<BBxxI2I2I4I2", side % 256, side % 256, 1, 32, #images[i], i)
  end
  return images, group
end

-- ---- The section ----

---A table of the resource tree and all beneath it, or for a string, its entry and its bytes.
---@param content table|string A table's keys are the numbers of types, names or languages.
---@param offset integer Where it goes in the section.
---@return string
local function layOut(content, offset)
  if type(content) == "string" then
    return padded(string.pack("<I4I4c8", address + offset + 16, #content, "") .. content)
  end
  local ids = {}
  for id in pairs(content) do
    table.insert(ids, id)
  end
  table.sort(ids)
  local entries, beneath = string.pack("<c14I2", "", #ids), ""
  for _, id in ipairs(ids) do
    local at, isTable = offset + 16 + 8 * #ids + #beneath, type(content[id]) == "table"
    entries = entries .. string.pack("<I4I4", id, isTable and at | 1 << 31 or at)
    beneath = beneath .. layOut(content[id], at)
  end
  return entries .. beneath
end

local tree = {
  [VERSION] = { { [ENGLISH] = versionInfo() } },
  [MANIFEST] = { { [ENGLISH] = MANIFEST_TEXT } },
}
if game.icon then
  local images, group = icons()
  tree[ICON], tree[ICON_GROUP] = {}, { { [ENGLISH] = group } }
  for i, image in ipairs(images) do
    tree[ICON][i] = { [ENGLISH] = image }
  end
end
return layOut(tree, 0)

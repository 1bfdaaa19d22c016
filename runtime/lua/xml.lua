-- Makes a tree from the tokens of formats/xml/xml.h, and returns its root.

---Its child elements and its runs of text are at 1, 2, ...
---@class (private) tela.XmlElement
---@field name string With its prefix, as written.
---@field attributes table<string, string>
---@field parent? tela.XmlElement
---@field [integer] tela.XmlElement|string

---@type string
local tokens = ...

---@type any
local element = {}
local name, pieces = "", {}
for kind, text in tokens:gmatch("(.)([^\0]*)\0") do
  if kind == '"' then
    pieces[#pieces + 1] = text
  elseif kind == "@" then
    name = text
  elseif kind == "=" then
    element.attributes[name] = text
  else
    if pieces[1] then
      element[#element + 1], pieces = table.concat(pieces), {}
    end
    if kind == "<" then
      local child = { name = text, attributes = {}, parent = element }
      element[#element + 1], element = child, child
    else
      element = element.parent
    end
  end
end
element[1].parent = nil
return element[1]

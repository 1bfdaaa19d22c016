-- What a kind of widget is, and what the kinds have in common.

---@type tela.ui.Look
local look = ...

local HEIGHT, PADDING = look.HEIGHT, look.PADDING

---@alias tela.ui.Action "accept"|"cancel"|"left"|"right"|"up"|"down"

---@class (private) tela.ui.Kind
---@field name string
---@field fields table<string, tela.Kind>
---@field defaults table<string, any>
---@field settle fun(state: tela.ui.State, changed: string, before: any) Mends the fields after one has changed.
---@field measure fun(state: tela.ui.State, scene: tela.ui.Scene): number, number
---@field draw fun(state: tela.ui.State, scene: tela.ui.Scene)
---@field act? fun(state: tela.ui.State, scene: tela.ui.Scene, action: tela.ui.Action): boolean? True if it was used.
---@field drag? fun(state: tela.ui.State, x: number) Without this, a click is "accept".
---@field stepBy fun(state: tela.ui.State, count: number) Only sliders and selects have it.
---@field drawList fun(state: tela.ui.State, scene: tela.ui.Scene)
---@field optionAt fun(state: tela.ui.State, x: number, y: number): integer?

---@class (private) tela.ui.Common
local common = {}

---@param name string
---@param fields table<string, tela.Kind>
---@param defaults table<string, any>
---@return table
function common.define(name, fields, defaults)
  if name ~= "alert" then
    fields.x, fields.y, fields.width, fields.align =
      "number", "number", "size", { "left", "center" }
    fields.visible, fields.disabled = "boolean", "boolean"
  end
  defaults.visible, defaults.disabled = true, false
  return { name = "tela.ui." .. name, fields = fields, defaults = defaults, settle = function() end }
end

---@param state tela.ui.State
---@param value any
function common.change(state, value)
  if value ~= state.value then
    state.value = value
    if state.onChange then
      state.onChange(value, state.widget)
    end
  end
end

---Draws the plate and the caption of a slider or a select. Returns where the rest starts.
---@param state tela.ui.State
---@param scene tela.ui.Scene
function common.drawField(state, scene)
  local ctx, box = scene.ctx, state.box
  look.plate(
    ctx,
    box,
    scene.hovered == state and look.PLATE_HOVERED or look.PLATE,
    scene.focused == state
  )
  if not state.label then
    return box.x + PADDING
  end
  look.text(ctx, state.label, box.x + PADDING, box.y + HEIGHT / 2, { color = look.DIM_TEXT })
  return box.x + 2 * PADDING + look.widthOf(ctx, state.label)
end

---@param state tela.ui.State
---@param scene tela.ui.Scene
function common.captionWidth(state, scene)
  return state.label and look.widthOf(scene.ctx, state.label) + PADDING or 0
end

return common

-- Joins the dog's parts into one figure and bends it to a pose.
local head = require("dog.head")
local paint = require("lib.paint")
local parts = require("dog.parts")

local rig = {}

---Lengths are in the design's pixels, with the floor at y = 0. Angles are clockwise radians.
---Legs are listed near front, far front, near hind, far hind, each as { x, y, paw angle }.
---@class dog.Pose
---@field x number? The trunk's centre.
---@field y number?
---@field tilt number? Of the trunk.
---@field stretch number? The trunk's length, as a share of its usual one.
---@field arch number? How far the middle of the back rises.
---@field squash number? Flattens the whole figure towards the floor.
---@field headX number? From the head's usual place, along the trunk.
---@field headY number?
---@field nod number? The head's angle to the trunk.
---@field jaw number?
---@field fangs boolean?
---@field tongue number? How far it hangs out.
---@field lick number? The tongue's angle.
---@field eyes "open"|"blink"|"happy"|"wince"|"out"|"spiral"|"wide"|"fierce"|nil
---@field whirl number? The angle of spiral eyes.
---@field ear number? Negative lays the ears back.
---@field farEar number? The same as `ear` by default.
---@field tail number? Negative lowers it.
---@field scarf number? Positive lifts its ends.
---@field tuck number? From 0 to 1: how far the scarf is pressed under the chin.
---@field paws number[][]? Where each paw is, above the floor.
---@field reach number[][]? Instead of `paws`: from each leg's top, turning with the trunk.
---@field shadow number? The size of its shadow; by default that follows its height.
---@field behind fun(ctx: tela.Context)?
---@field before fun(ctx: tela.Context)?

---@type dog.Pose
local STANDING = {
  x = 0,
  y = -136,
  tilt = 0,
  stretch = 1,
  arch = 0,
  squash = 0,
  headX = 0,
  headY = 0,
  nod = 0,
  jaw = 0,
  tongue = 0,
  lick = 0,
  eyes = "open",
  ear = 0,
  tail = 0,
  scarf = 0,
  tuck = 0,
  paws = { { 52, 0 }, { 104, -4 }, { -98, 0 }, { -44, -4 } },
}

local LEGS = {
  { x = 50, y = 10, bone = 54, radii = { 29, 23, 18 }, knee = 1 },
  { x = 88, y = 8, bone = 54, radii = { 26, 21, 17 }, knee = 1 },
  { x = -76, y = 6, bone = 47, radii = { 41, 29, 16, 17 }, knee = -1, hock = true },
  { x = -48, y = 6, bone = 46, radii = { 34, 25, 15, 16 }, knee = -1, hock = true },
}
local PAW_HEIGHT = 21

---Where the joint between two equal bones lies. Out of reach, the bones stretch.
---@param from number[]
---@param to number[]
---@param bone number
---@param side integer
---@return number x, number y
local function knee(from, to, bone, side)
  local dx, dy = to[1] - from[1], to[2] - from[2]
  local span = math.sqrt(dx * dx + dy * dy)
  local out = side * math.sqrt(math.max(0, bone * bone - span * span / 4)) / span
  return from[1] + dx / 2 - dy * out, from[2] + dy / 2 + dx * out
end

---A point of the trunk, once the spine is stretched and arched.
---@param pose dog.Pose
---@param x number
---@param y number
---@return number x, number y
local function flex(pose, x, y)
  x, y = x * pose.stretch, y / math.sqrt(pose.stretch)
  if math.abs(pose.arch) < 0.01 then
    return x, y
  end
  local radius = 7200 / pose.arch
  x, y = paint.turn(0, y - radius, x / radius)
  return x, y + radius - 0.6 * pose.arch
end

---The place on the stage of a point of the trunk.
---@param pose dog.Pose
---@param x number
---@param y number
---@param angle number? To the trunk.
---@return paint.Place
local function onTrunk(pose, x, y, angle)
  x, y = flex(pose, x, y)
  x, y = paint.turn(x, y, pose.tilt)
  return { x = pose.x + x, y = pose.y + y, angle = pose.tilt + (angle or 0) }
end

---@param ctx tela.Context
---@param pose dog.Pose
---@param index integer
---@param behind boolean? Whether the trunk will be drawn over it.
local function leg(ctx, pose, index, behind)
  local build = LEGS[index]
  local root = onTrunk(pose, build.x, build.y)
  local target = (pose.reach or pose.paws)[index]
  local x, y, angle = target[1], target[2] - PAW_HEIGHT, target[3] or 0
  if pose.reach then
    x, y = paint.turn(target[1], target[2], pose.tilt)
    x, y, angle = root.x + x, root.y + y, angle + pose.tilt
  end
  local joints = { { root.x, root.y }, { x, y } }
  if build.hock then
    local hockX, hockY = paint.turn(-10, -32, angle + (target[4] or 0))
    table.insert(joints, 2, { x + hockX, y + hockY })
  end
  table.insert(joints, 2, { knee(joints[1], joints[2], build.bone, build.knee) })
  for i, joint in ipairs(joints) do
    joint[3] = build.radii[i]
  end
  parts.leg(ctx, joints, angle, behind)
end

---@param ctx tela.Context
---@param pose dog.Pose
local function figure(ctx, pose)
  leg(ctx, pose, 4, true)
  leg(ctx, pose, 2, true)
  leg(ctx, pose, 3, true) -- Keeps the outline whole where the haunch bulges past the trunk.
  paint.at(ctx, onTrunk(pose, -102, -30), function()
    parts.tail(ctx, pose.tail)
  end)
  paint.at(ctx, { x = pose.x, y = pose.y, angle = pose.tilt }, function()
    parts.trunk(ctx, function(x, y)
      return flex(pose, x, y)
    end)
  end)
  leg(ctx, pose, 3)
  leg(ctx, pose, 1)
  paint.at(ctx, onTrunk(pose, 96 + pose.headX, -118 + pose.headY, pose.nod), function()
    paint.at(ctx, { scale = 1 - 0.2 * pose.tuck, angle = -0.3 * pose.tuck }, function()
      parts.scarf(ctx, pose.scarf)
    end)
    head.draw(ctx, pose)
  end)
end

---Draws the dog, its shadow and its effects. What the pose leaves out is as when standing.
---@param ctx tela.Context
---@param pose dog.Pose
function rig.draw(ctx, pose)
  setmetatable(pose, { __index = STANDING })
  local size = pose.shadow or math.min(1, (170 / -pose.y) ^ 1.5)
  paint.fill(ctx, paint.oval(pose.x + 8, 2, 165 * size, 19 * size), paint.alpha("#2a1840", 0.22))
  if pose.behind then
    pose.behind(ctx)
  end
  paint.at(ctx, { scaleX = 1 + pose.squash / 2, scaleY = 1 - pose.squash }, function()
    figure(ctx, pose)
  end)
  if pose.before then
    pose.before(ctx)
  end
end

return rig

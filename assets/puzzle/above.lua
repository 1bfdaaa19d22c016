-- The sky, the ship and the lighthouse.
local buildings = require("lib.buildings")
local paint = require("lib.paint")
local pen = require("puzzle.pen")
local scenery = require("lib.scenery")
local tela = require("tela")

local box, fill, oval, stroke = scenery.box, paint.fill, paint.oval, paint.stroke
local Path, put, shape = tela.Path2D, pen.put, pen.shape

local RED, CREAM, YELLOW, WOOD = "#ee4f4a", "#fff6e0", "#ffcf3f", "#a8623c"

local function sky(ctx)
  fill(
    ctx,
    box(0, 0, 480, 260),
    paint.ramp(ctx:createLinearGradient(60, 220, 330, -90), { "#ffe9b8", "#a6e2f0", "#4a9fe6" })
  )
  fill(ctx, paint.star(46, 46, 12, 150, 22), "rgba(255, 245, 190, 0.35)")
  fill(ctx, paint.star(46, 46, 12, 42, 28), "#ffb03a")
  shape(ctx, oval(46, 46, 26), "#ffe05a", 4)
  stroke(ctx, Path("M32 43q4 -6 8 0M52 43q4 -6 8 0M39 53q7 8 14 0"), pen.INK, 1.8)
  fill(ctx, oval(31, 51, 4.5, 3), "#ffa060")
  fill(ctx, oval(61, 51, 4.5, 3), "#ffa060")
  for i, color in ipairs({ "#f7706a", "#ffab54", "#ffe36e", "#84dc84", "#62b6f2", "#a08af0" }) do
    stroke(ctx, oval(322, 225, 200 - i * 7), color, 7.5)
  end
  for _, at in ipairs({ { 146, 84, 100 }, { 430, 34, 100 }, { 165, 213, 170 }, { 10, 213, 150 } }) do
    scenery.cloud(ctx, at[1], at[2], at[3], { "#cfe0f5", "#f4faff", "#ffffff" })
  end
  paint.shape(
    ctx,
    Path("M196 214L224 194L236 197L262 166L274 170L292 192L304 188L336 214Z"),
    { fill = "#7fb6d0" },
    function()
      fill(ctx, Path("M262 166L266 186L256 196L264 214H340V160Z"), "#6699c4")
    end
  )
  fill(ctx, box(0, 212, 480, 268), "#3fa9d8")
  for _ = 1, 30 do
    fill(
      ctx,
      oval(paint.random(0, 330), paint.random(215, 234), paint.random(4, 12), 0.8),
      "#a6e6f5"
    )
  end
end

local function balloon(ctx)
  stroke(ctx, Path("M-10 36L-7 52M10 36L7 52"), pen.INK, 1.2)
  shape(ctx, box(-9, 50, 18, 13, { 1, 1, 5, 5 }), WOOD)
  shape(
    ctx,
    "M-10 38C-20 22 -35 12 -35 -8C-35 -52 35 -52 35 -8C35 12 20 22 10 38Z",
    RED,
    8,
    function()
      fill(ctx, oval(0, -4, 25, 46), CREAM)
      fill(ctx, oval(0, -4, 11, 46), "#8a56d6")
      stroke(ctx, Path("M-36 6Q0 20 36 6"), YELLOW, 6)
    end
  )
end

local function gull(ctx)
  shape(ctx, "M0 0Q-8 -14 -24 -8Q-12 -7 -4 5Q4 8 8 2Q12 -8 25 -12Q8 -16 0 0Z", "#ffffff", 2)
  shape(ctx, "M-4 2L-11 6L-3 6Z", YELLOW, 0)
end

local function ship(ctx)
  pen.cord(ctx, "M-18 0V-112M28 0V-92M52 -14L84 -30", WOOD, 3)
  stroke(ctx, Path("M-18 -108L-58 -24M28 -90L83 -30"), pen.INK, 1)
  shape(ctx, "M-18 -113Q-8 -118 6 -109Q-8 -106 -18 -102Z", RED, 1)
  shape(ctx, "M36 -78Q66 -56 76 -32L50 -28Q48 -56 36 -78Z", YELLOW)
  shape(ctx, "M-42 -96H4Q16 -66 6 -32Q-18 -40 -46 -32Q-32 -64 -42 -96Z", CREAM, 6, function()
    for x = -36, 0, 20 do
      stroke(ctx, paint.curve({ x + 3, -98, x + 9, -64, x + 2, -30 }), RED, 9)
    end
  end)
  shape(ctx, "M16 -78H40Q50 -54 42 -30Q30 -35 15 -30Q24 -54 16 -78Z", CREAM, 5)
  shape(
    ctx,
    "M-62 -28H-34L-30 -16H36L42 -22H62Q56 18 26 24H-36Q-58 14 -62 -28Z",
    WOOD,
    7,
    function()
      stroke(ctx, Path("M-62 3H60M-60 13H60"), "#7c4234", 1)
      stroke(ctx, Path("M-62 -11H62"), YELLOW, 3)
    end
  )
  for x = -36, 36, 24 do
    shape(ctx, oval(x, -1, 3.5), "#bdf0ff", 1)
  end
end

local function lighthouse(ctx)
  shape(ctx, "M-24 4L-14 -100H14L24 4Z", CREAM, 14, function()
    fill(
      ctx,
      Path("M-30 -84l60 -10v20l-60 10zM-30 -44l60 -10v20l-60 10zM-30 -4l60 -10v20l-60 10z"),
      RED
    )
  end)
  shape(ctx, box(-6, -15, 12, 19, { 6, 6, 0, 0 }), "#35508f")
  shape(ctx, box(-3, -64, 6, 10, { 3, 3, 0, 0 }), "#bdf0ff", 1)
  shape(ctx, box(-11, -126, 22, 22), "#fff08a", 0)
  stroke(ctx, Path("M-4 -126v22M4 -126v22M-20 -104v-8h40v8"), pen.INK, 1.3)
  shape(ctx, box(-21, -104, 42, 5, 2), "#35508f", 1)
  shape(ctx, "M-16 -126Q-8 -140 0 -144Q8 -140 16 -126Z", RED)
end

local function island(ctx)
  scenery.tree(
    ctx,
    468,
    190,
    62,
    { "#237a55", "#45ad58", "#9ade68" },
    { "#5a3436", WOOD, "#d6925a" }
  )
  shape(ctx, "M306 200L490 188V250H328L314 238Z", "#94808f", 5, function()
    fill(
      ctx,
      Path(
        "M330 205L350 228L344 250L372 236L366 205ZM410 205L404 240L420 250L434 228L428 205ZM470 205L458 250H480V205Z"
      ),
      "#71627f"
    )
  end)
  shape(
    ctx,
    [[
      M300 203Q320 180 380 182Q440 172 490 184V204Q470 214 456 203Q440 216 420 204Q400 215
      382 204Q362 216 346 205Q320 216 300 203Z
    ]],
    "#6fcb55",
    5
  )
  for x = 314, 474, 13 do
    scenery.tuft(ctx, x, paint.random(199, 204), 7, "#3f9f4f")
    fill(ctx, oval(x + 6, paint.random(195, 202), 1.6), x % 2 == 0 and CREAM or YELLOW)
  end
  put(ctx, lighthouse, { x = 424, y = 186 })
  paint.at(ctx, { x = 344, y = 186, scale = 0.85 }, function()
    stroke(ctx, Path("M-36 6V-28H-39L-18 -57H18V-65H26V-57L46 -27H40V6Z"), pen.INK, 4)
    buildings.cottage(ctx, {
      wall = { "#d8c4c0", CREAM, CREAM },
      roof = { "#27407c", "#3c66b8", "#27407c" },
      timber = "#5a3436",
    })
  end)
end

---@param ctx tela.Context
return function(ctx)
  sky(ctx)
  put(ctx, balloon, { x = 238, y = 60, angle = 0.06 })
  put(ctx, gull, { x = 140, y = 28, scale = 0.9, angle = -0.1 })
  put(ctx, gull, { x = 338, y = 104, scale = 0.65, angle = 0.2 })
  island(ctx)
  put(ctx, ship, { x = 76, y = 228, angle = -0.05 })
end

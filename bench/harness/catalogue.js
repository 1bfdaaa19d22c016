'use strict';
// The scenes, their nominal sizes, and how --seed and --scale change them.
const { generator } = require('../scenes/js/canvas');

const CANVAS_PEERS = ['chromium', 'skia', 'love', 'lovejs'];
const WEB_PEERS = ['chromium', 'lovejs'];
const ENTITY_PEERS = ['grid', 'box-intersect', 'flatbush', 'chipmunk'];
const PATH_PEERS = ['pathfinding', 'ngraph'];

// `frames` (a multiple of 3) are timed in each round.
// A scene with no peer has a `budget` in milliseconds instead.
// `maxError` bounds the mean error against Chromium (check.js).
const drawing = (count, size, frames, more) => ({
  kind: 'drawing', peers: CANVAS_PEERS, width: 1280, height: 720, count, size, frames, maxError: 2, ...more,
});
const entities = (layout, count, width, height, frames) => ({
  kind: 'entities', peers: ENTITY_PEERS, layout, count, size: 8, width, height, frames,
});

const shader = (count, frames, more) => drawing(count, 1, frames,
  { group: 'compiled', peers: ['chromium', 'skia', 'love'], fixedCount: true, extra: { shades: 1 }, ...more });
const computing = (computes, peers, count, size, frames) => ({
  kind: 'computing', group: 'compiled', peers, width: 1280, height: 720, count, size, frames, extra: { computes },
});

const SCENES = {
  sprites: drawing(10000, 32, 9, { maxError: 2.5 }),
  sheet: drawing(1000, 293, 9),
  rotated: drawing(2000, 64, 9),
  parallax: drawing(5, 700, 9, { width: 1920, height: 1080, fixedCount: true }),
  balls: drawing(2000, 20, 30),
  rects: drawing(20000, 12, 18),
  strokes: drawing(500, 40, 18),
  polygons: drawing(1000, 36, 18),
  text: drawing(500, 16, 45, { maxError: 10 }),
  glow: drawing(200, 16, 3, { peers: ['chromium', 'skia'], maxError: 2.5 }),
  tiles: drawing(0, 16, 45, { maxError: 0.5 }),
  pixels: drawing(0, 64, 45, { width: 320, height: 240, scriptBound: true, peers: ['chromium', 'skia', 'love'] }),
  swarm: drawing(50000, 16, 6, { maxError: 3.5 }),
  'pixels-shader': shader(0, 45, { width: 320, height: 240, size: 64 }),
  sepia: shader(0, 18),
  plasma: shader(0, 9),
  crt: shader(0, 9),
  lights: shader(16, 9),
  mandelbrot: shader(0, 9),
  rule: computing('rule', ['luajit'], 100000, 1, 30),
  'rule-loop': computing('rule', ['loop'], 100000, 1, 9), // beside tela's own Lua loop
  fluid: computing('fluid', ['v8', 'luajit'], 20, 256, 30), // 20 turns of Jacobi's method
  'circles-1k': entities('even', 1000, 1280, 720, 600),
  'circles-10k': entities('even', 10000, 4048, 2277, 60),
  'circles-100k': entities('even', 100000, 12800, 7200, 24),
  mixed: entities('mixed', 10000, 4048, 2277, 60),
  bullets: entities('bullets', 6000, 3840, 2160, 120),
  // Each has 3 to 8 sides, fits in its circle, and turns.
  'polygons-10k': { ...entities('polygons', 10000, 4048, 2277, 60), peers: ['chipmunk'] },
  maze: { kind: 'paths', peers: PATH_PEERS, width: 256, height: 256, count: 1, size: 1, frames: 18 },
  chasers: { kind: 'paths', peers: [], budget: 2, width: 256, height: 256, count: 10000, size: 1, frames: 144 },
  startup: { kind: 'startup', peers: ['love'] },
};

// Whole programs, as [count, size]. Each has a row as the manual advises, and NAME-port as a plain
// port, which has no target. The peers play the same program in both.
const PROGRAMS = { racer: [300, 128], raycaster: [1, 64], cloth: [1, 64], smoke: [20, 192], flock: [1000, 1] };
for (const [program, [count, size]] of Object.entries(PROGRAMS)) {
  SCENES[program] = drawing(count, size, 18, { group: 'programs', peers: ['chromium', 'skia', 'love'], maxError: 4, extra: { program } });
  if (program !== 'racer') SCENES[`${program}-port`] = { ...SCENES[program], scriptBound: true };
}

// Each drawing feature beside Chromium, as [count, size]. These run only when asked for.
const FEATURES = {
  clips: [500, 40],
  'clips-big': [4, 340],
  'clips-path': [4, 340],
  'clips-image': [4, 340],
  'clips-nested': [100, 80],
  'discs-big': [10, 340],
  'rings-big': [20, 340],
  'rounded-big': [10, 340],
  'lines-big': [50, 340],
  'turned-big': [4, 340],
  fades: [4, 12],
  'clips-box': [2000, 30],
  patterns: [300, 90],
  'patterns-turned': [100, 90],
  linear: [30, 300],
  radial: [30, 300],
  conic: [30, 300],
  dashes: [300, 60],
  hairlines: [5000, 60],
  frames: [3000, 30],
  rounded: [2000, 40],
  dots: [10000, 1],
  'turned-boxes': [3000, 20],
  path2d: [2000, 20],
  'huge-fill': [1, 300],
  'huge-stroke': [1, 300],
  scribble: [1, 2],
  mesh: [1, 2],
  grid: [1, 2],
  curves: [300, 40],
  confetti: [1, 2],
  blur: [20, 60],
  'blur-big': [1, 500],
  recolor: [40, 60],
  shadows: [500, 30],
  'shadows-hard': [1000, 30],
  'shadows-big': [6, 250],
  'text-stroked': [300, 24],
  'text-turned': [300, 24],
  'text-big': [10, 200],
  shrink: [500, 24],
  canvases: [100, 64],
  'canvases-tiny': [1000, 16],
  'canvas-self': [4, 8],
  'large-marked': [1, 8],
  'large-strips': [12, 8],
  'large-shrunk': [1, 8],
  'large-pattern': [1, 300],
  'read-pixels': [1000, 12],
  'read-all': [4, 12],
  'map-fitted': [1, 16],
};
const ERASING = ['source-in', 'source-out', 'destination-in', 'destination-atop', 'copy']; // these touch every pixel
const OPERATIONS = [
  ...ERASING, 'source-over', 'source-atop', 'destination-over', 'destination-out', 'xor', 'lighter', 'multiply',
  'screen', 'overlay', 'darken', 'lighten', 'color-dodge', 'color-burn', 'hard-light', 'soft-light', 'difference',
  'exclusion', 'hue', 'saturation', 'color', 'luminosity',
];
const feature = (count, size, extra) => drawing(count, size, 9, { group: 'features', peers: ['chromium'], maxError: 6, extra });
for (const [name, [count, size]] of Object.entries(FEATURES)) SCENES[name] = feature(count, size, { feature: name });
for (const operation of OPERATIONS) {
  SCENES[operation] = feature(ERASING.includes(operation) ? 10 : 500, 50, { feature: 'composite', operation });
}

// The ratios that tela aims at on two cores, where they differ from the rule in target().
const TARGETS = {
  sprites: 12, parallax: 10, balls: 10, glow: 40, swarm: 20, 'pixels-shader': 4, 'rule-loop': 20,
  'circles-10k': 3, 'circles-100k': 3, bullets: 3, chasers: 1,
};

function target(name, web) {
  const { kind, group = kind } = SCENES[name] ?? {};
  if (web) return 2;
  if (group === 'drawing' && process.env.TELA_SIMD === 'baseline') return 4;
  return TARGETS[name] ?? { drawing: 8, features: 3 }[group] ?? 2;
}

// Seed 1 at scale 1 is the nominal scene. Any other seed also moves each size by up to 15%.
function parameters(name, seed, scale) {
  const scene = SCENES[name];
  const rand = generator(seed + 1000);
  const vary = (value, power) => Math.max(1, Math.round(value * scale ** power * (seed === 1 ? 1 : rand(0.85, 1.15))));
  return {
    scene: name,
    seed,
    width: vary(scene.width, 0.5),
    height: vary(scene.height, 0.5),
    count: scene.fixedCount ? scene.count : vary(scene.count, 1),
    size: vary(scene.size, 0.25),
    warmup: Math.max(3, Math.round(scene.frames / 3)),
    frames: scene.frames,
    ...scene.extra,
  };
}

module.exports = { SCENES, PEERS: [...CANVAS_PEERS, ...ENTITY_PEERS, ...PATH_PEERS, 'v8', 'luajit', 'loop'], WEB_PEERS, parameters, target };

'use strict';
// One scene for each drawing feature, for Chromium. ../tela/features.lua makes the same calls.
// This runs in the page after canvas.js, and adds to its scenes.

function featureDrawers(ctx, p, image) {
  const { floor, cos, sin } = Math;
  const newContext = (width, height) =>
    Object.assign(document.createElement('canvas'), { width, height }).getContext('2d', { willReadFrequently: true });
  const MAP_SIDE = 4096;
  let map;
  function newMap() {
    const tiles = newContext(MAP_SIDE, MAP_SIDE);
    tiles.fillStyle = '#206020';
    tiles.fillRect(0, 0, MAP_SIDE, MAP_SIDE);
    tiles.fillStyle = '#c0b070';
    for (let y = 0; y < MAP_SIDE; y += 64) {
      for (let x = y % 128 ? 0 : 64; x < MAP_SIDE; x += 128) tiles.fillRect(x, y, 64, 64);
    }
    return tiles;
  }
  let large;
  function markLarge(o) {
    if (!large) {
      large = newContext(4096, 2048);
      large.drawImage(image, 0, 0, 4096, 2048);
    }
    large.fillStyle = o.colour;
    large.fillRect(o.x, o.y, 8, 8);
    return large.canvas;
  }
  const other = newContext(128, 128), pattern = ctx.createPattern(image, 'repeat');
  const heart = new Path2D('M0-8a9 9 0 0 1 18 0q0 12-18 24Q-18 4-18-8A9 9 0 0 1 0-8z');
  const font = `${p.size}px "DejaVu Sans"`;
  const box = (o) => ctx.fillRect(o.x - o.r, o.y - o.r, 2 * o.r, 2 * o.r);
  function disc(o) {
    ctx.beginPath();
    ctx.arc(o.x, o.y, o.r, 0, TAU);
  }
  function panel(o) {
    ctx.beginPath();
    ctx.roundRect(o.x - o.r, o.y - o.r, 2 * o.r, 2 * o.r, o.r / 4);
  }
  const backdrop = newContext(p.width, p.height);
  backdrop.fillStyle = '#203040';
  backdrop.fillRect(0, 0, p.width, p.height);
  backdrop.drawImage(image, 0, 0, p.width, p.height);
  function place(o) {
    ctx.translate(o.x, o.y);
    ctx.rotate(o.angle);
  }
  function ramp(o, gradient) {
    gradient.addColorStop(0, 'white');
    gradient.addColorStop(0.4, o.colour);
    gradient.addColorStop(1, 'rgba(0,0,80,0.5)');
    return gradient;
  }
  const knots = Array.from({ length: 1550 }, (_, i) =>
    [i % 50 * 7 + 9 * Math.sin(Math.floor(i / 50) / 5), Math.floor(i / 50) * 7 + 9 * Math.cos(i % 50 / 7)]);
  const scattered = (o, i) => [
    (i * i * 37 + floor(o.x)) % 10007 * p.width / 10007, (i * i * 61 + floor(o.y)) % 9973 * p.height / 9973,
  ];
  const curve = Array.from({ length: 50000 }, (_, i) => [i / 140 * cos(i / 180), i / 140 * sin(i / 180)]);
  function spiral(o) {
    ctx.beginPath();
    for (const point of curve) ctx.lineTo(o.x + point[0], o.y + point[1]);
  }

  return {
    clips(o) {
      ctx.save();
      disc(o);
      ctx.clip();
      ctx.drawImage(image, o.x - o.r, o.y - o.r, 2 * o.r, 2 * o.r);
      ctx.restore();
    },
    'clips-big'(o) {
      ctx.save();
      disc(o);
      ctx.clip();
      ctx.fillRect(0, 0, p.width, p.height);
      ctx.restore();
    },
    'clips-path'(o) {
      ctx.save();
      panel(o);
      ctx.clip();
      ctx.fillRect(0, 0, p.width, p.height);
      ctx.restore();
    },
    'clips-image'(o) {
      ctx.save();
      disc(o);
      ctx.clip();
      ctx.drawImage(backdrop.canvas, 0, 0);
      ctx.restore();
    },
    'clips-nested'(o) {
      ctx.save();
      disc(o);
      ctx.clip();
      panel({ x: o.x + 30, y: o.y, r: o.r });
      ctx.clip();
      box(o);
      ctx.restore();
    },
    'discs-big'(o) {
      disc(o);
      ctx.fill();
    },
    'rings-big'(o) {
      disc(o);
      ctx.lineWidth = o.r / 4;
      ctx.stroke();
    },
    'rounded-big'(o) {
      panel(o);
      ctx.fill();
    },
    'lines-big'(o) {
      ctx.beginPath();
      ctx.moveTo(o.x, o.y);
      ctx.lineTo(p.width - o.x, p.height - o.y);
      ctx.lineWidth = o.r / 8;
      ctx.stroke();
    },
    'turned-big'(o) {
      ctx.save();
      place(o);
      ctx.drawImage(backdrop.canvas, -o.r, -o.r, 2 * o.r, 2 * o.r);
      ctx.restore();
    },
    fades() {
      ctx.globalAlpha = 0.2;
      ctx.fillRect(0, 0, p.width, p.height);
    },
    'clips-box'(o) {
      ctx.save();
      ctx.beginPath();
      ctx.rect(floor(o.x), floor(o.y), 40, 30);
      ctx.clip();
      disc(o);
      ctx.fill();
      ctx.restore();
    },
    patterns(o) {
      ctx.fillStyle = pattern;
      box(o);
    },
    'patterns-turned'(o) {
      ctx.save();
      place(o);
      ctx.fillStyle = pattern;
      ctx.fillRect(-o.r, -o.r, 2 * o.r, 2 * o.r);
      ctx.restore();
    },
    linear(o) {
      ctx.fillStyle = ramp(o, ctx.createLinearGradient(o.x - o.r, o.y - o.r, o.x + o.r, o.y));
      box(o);
    },
    radial(o) {
      ctx.fillStyle = ramp(o, ctx.createRadialGradient(o.x - 20, o.y, 5, o.x, o.y, o.r));
      box(o);
    },
    conic(o) {
      ctx.fillStyle = ramp(o, ctx.createConicGradient(o.angle, o.x, o.y));
      box(o);
    },
    dashes(o) {
      ctx.setLineDash([8, 5]);
      ctx.lineWidth = 2;
      disc(o);
      ctx.stroke();
    },
    hairlines(o) {
      ctx.beginPath();
      ctx.moveTo(o.x, o.y);
      ctx.lineTo(o.x + o.r * cos(o.angle), o.y + o.r * sin(o.angle));
      ctx.stroke();
    },
    frames(o) {
      ctx.lineWidth = 2;
      ctx.strokeRect(o.x, o.y, o.r, o.r);
    },
    rounded(o) {
      ctx.beginPath();
      ctx.roundRect(o.x, o.y, 2 * o.r, o.r, 8);
      ctx.fill();
    },
    dots(o) {
      disc(o);
      ctx.fill();
    },
    'turned-boxes'(o) {
      ctx.save();
      place(o);
      ctx.fillRect(-o.r, -o.r, 2 * o.r, o.r);
      ctx.restore();
    },
    path2d(o) {
      ctx.save();
      place(o);
      ctx.fill(heart);
      ctx.restore();
    },
    'huge-fill'(o) {
      spiral(o);
      ctx.fill();
    },
    'huge-stroke'(o) {
      spiral(o);
      ctx.lineWidth = 2;
      ctx.stroke();
    },
    scribble(o) {
      ctx.beginPath();
      for (let i = 1; i <= 500; i++) {
        ctx.moveTo(...scattered(o, 2 * i));
        ctx.lineTo(...scattered(o, 2 * i + 1));
      }
      ctx.stroke();
    },
    grid() {
      ctx.beginPath();
      for (let at = 0.5; at < p.width; at += 10) {
        ctx.moveTo(at, 0);
        ctx.lineTo(at, p.height);
        ctx.moveTo(0, at);
        ctx.lineTo(p.width, at);
      }
      ctx.stroke();
    },
    curves(o) {
      ctx.beginPath();
      ctx.moveTo(o.x, o.y);
      ctx.quadraticCurveTo(o.y, o.x / 2, p.width - o.x, p.height - o.y);
      ctx.stroke();
    },
    mesh(o) {
      ctx.beginPath();
      for (let i = 50; i < knots.length; i++) {
        const x = o.x / 2, y = o.y / 2, above = knots[i - 50], beside = knots[i % 50 ? i - 1 : i + 1];
        ctx.moveTo(x + knots[i][0], y + knots[i][1]);
        ctx.lineTo(x + above[0], y + above[1]);
        ctx.moveTo(x + knots[i][0], y + knots[i][1]);
        ctx.lineTo(x + beside[0], y + beside[1]);
      }
      ctx.stroke();
    },
    confetti(o) {
      ctx.beginPath();
      for (let i = 1; i <= 100000; i++) {
        const [x, y] = scattered(o, i);
        ctx.rect(x, y, 2, 2);
      }
      ctx.fill();
    },
    blur(o) {
      ctx.filter = 'blur(6px)';
      ctx.drawImage(image, o.x, o.y, 2 * o.r, 2 * o.r);
    },
    'blur-big'(o) {
      ctx.filter = 'blur(20px)';
      box(o);
    },
    recolor(o) {
      ctx.filter = 'hue-rotate(90deg) contrast(1.5)';
      ctx.drawImage(image, o.x, o.y, 2 * o.r, 2 * o.r);
    },
    shadows(o) {
      ctx.shadowColor = 'black';
      ctx.shadowOffsetX = 4;
      ctx.shadowBlur = 6;
      ctx.drawImage(image, o.x, o.y);
    },
    'shadows-hard'(o) {
      ctx.shadowColor = 'black';
      ctx.shadowOffsetY = 4;
      disc(o);
      ctx.fill();
    },
    'shadows-big'(o) {
      ctx.shadowColor = o.colour;
      ctx.shadowBlur = 80;
      box(o);
    },
    'text-stroked'(o) {
      ctx.font = font;
      ctx.strokeText(o.label, o.x, o.y);
    },
    'text-turned'(o) {
      ctx.save();
      place(o);
      ctx.font = font;
      ctx.fillText(o.label, 0, 0);
      ctx.restore();
    },
    'text-big'(o) {
      ctx.font = font;
      ctx.fillText(o.label, o.x - 400, o.y);
    },
    shrink(o) {
      ctx.imageSmoothingQuality = 'high';
      ctx.drawImage(image, o.x, o.y, o.r, o.r);
    },
    canvases(o) {
      other.clearRect(0, 0, 128, 128);
      other.fillStyle = o.colour;
      other.fillRect(o.r / 2, 9, 70, 90);
      ctx.drawImage(other.canvas, o.x, o.y);
    },
    'canvases-tiny'(o) {
      const tiny = newContext(16, 16);
      tiny.fillStyle = o.colour;
      tiny.fillRect(2, 2, 12, 12);
      ctx.drawImage(tiny.canvas, o.x, o.y);
    },
    'canvas-self'(o) {
      disc(o);
      ctx.fill();
      ctx.drawImage(ctx.canvas, 3, 2);
    },
    'large-marked'(o) {
      ctx.drawImage(markLarge(o), 0, 0);
      markLarge({ x: o.y, y: o.x, colour: o.colour });
    },
    'large-strips'(o) {
      const canvas = markLarge(o), y = floor(o.y);
      large.drawImage(canvas, 0, y, p.width, p.size, 1, y, p.width, p.size);
      ctx.drawImage(canvas, 0, y, p.width, p.size, 0, y, p.width, p.size);
    },
    'large-shrunk'(o) {
      ctx.imageSmoothingQuality = 'high';
      ctx.drawImage(markLarge(o), 0, 0, 512, 256);
    },
    'large-pattern'(o) {
      ctx.fillStyle = ctx.createPattern(markLarge(o), 'repeat');
      disc(o);
      ctx.fill();
    },
    'read-pixels'(o) {
      box(o);
      ctx.getImageData(floor(o.x), floor(o.y), 1, 1);
    },
    'read-all'(o) {
      box(o);
      ctx.putImageData(ctx.getImageData(0, 0, p.width, p.height), 1, 0);
    },
    'map-fitted'(o) {
      map ??= newMap();
      map.fillRect(floor(o.x) % MAP_SIDE, floor(o.y) % MAP_SIDE, 1, 1);
      ctx.drawImage(map.canvas, 0, 0, p.height, p.height);
    },
    composite(o) {
      ctx.globalCompositeOperation = p.operation;
      disc(o);
      ctx.fill();
    },
  };
}

scenes.feature = (ctx, p, rand, [image]) => {
  const draw = featureDrawers(ctx, p, image)[p.feature];
  const list = movers(rand, p.count, p.width, p.height, (o, i) => {
    o.r = rand(0.5, 1) * p.size;
    o.angle = rand(0, TAU);
    o.colour = rgb(rand);
    o.label = `Level ${i}`;
  });
  return () => {
    move(list, p.width, p.height);
    cover(ctx, p, '#607080');
    ctx.save();
    for (const o of list) {
      o.angle += 0.01;
      ctx.fillStyle = o.colour;
      ctx.strokeStyle = o.colour;
      draw(o);
    }
    ctx.restore();
  };
};

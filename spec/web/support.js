'use strict';
// Packs small games for the web, and opens them. BROWSER_NAME is chromium, the default, or firefox-esr.
const { execFileSync } = require('child_process');
const fs = require('fs');
const os = require('os');
const path = require('path');
const { after } = require('node:test');
const { launch, serve } = require('../../tools/browser');

const BROWSER = process.env.BROWSER_NAME || 'chromium';
const site = fs.mkdtempSync(path.join(os.tmpdir(), 'tela-web-'));
const sleep = (ms) =>
  new Promise((resolve) => {
    setTimeout(resolve, ms);
  });
const tela = (...args) => execFileSync('build/tela', args, { encoding: 'utf8', stdio: 'pipe' });
let browser,
  url,
  count = 0;

after(async () => {
  await (await browser)?.close();
  fs.rmSync(site, { recursive: true });
});

// Every game's folder has the same name. Returns it, and the pack's folder and its path on the site.
function pack(source, files = {}) {
  const name = `pack-${++count}`,
    game = path.join(site, 'games', name, 'game');
  fs.mkdirSync(game, { recursive: true });
  for (const [file, text] of Object.entries({
    ...files,
    'main.lua': `local tela = require("tela") ${source}`,
  })) {
    fs.writeFileSync(path.join(game, file), text);
  }
  tela('pack', game, '--web', '-o', path.join(site, name));
  return { game, folder: path.join(site, name), at: `${name}/` };
}

// The page closes with the test. `said(pattern)` waits for the next such line on its console.
async function open(test, at, { before, viewport = { width: 800, height: 600 } } = {}) {
  const page = await (await (browser ??= launch(BROWSER))).newPage();
  test.after(() => page.close());
  page.lines = [];
  page.on('console', (line) => page.lines.push(line.text()));
  page.on('pageerror', (error) => page.lines.push(`uncaught: ${error.message}`));
  let read = 0;
  page.said = async (pattern) => {
    for (const end = Date.now() + 30000; Date.now() < end; await sleep(20)) {
      while (read < page.lines.length)
        if (pattern.test(page.lines[read++])) return page.lines[read - 1];
    }
    throw new Error(`the console never said ${pattern}, only:\n${page.lines.join('\n')}`);
  };
  page.message = async () =>
    (await page.waitForFunction(() => document.querySelector('#message').innerText)).jsonValue();
  await page.setViewport(viewport);
  if (before) await page.evaluateOnNewDocument(before);
  await page.goto(at.includes(':') ? at : (await (url ??= serve(site))) + at);
  return page;
}

module.exports = { BROWSER, site, sleep, tela, pack, open };

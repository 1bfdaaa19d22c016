-- Runs the web player in Chromium.
local shell = require("spec.support.shell")

local DRIVER = [[
const { launch, serve, runPack } = require('./tools/browser.js');
const [pack, recording, hashes] = process.argv.slice(1);
launch('chromium').then(async (browser) => {
  const args = ['--headless', '--replay', recording, '--hashes', hashes];
  const result = await runPack(browser, await serve(pack), args, { inputs: [recording], outputs: [hashes] });
  await browser.close();
  process.stdout.write(result.out);
  process.stderr.write(result.err);
  process.exitCode = result.status;
});]]

local runner = { option = "--web", output = "site" }

function runner.replay(pack, recording, hashes)
  return shell.run({ "node", "-e", DRIVER, pack, recording, hashes }, { timeout = 300 })
end

return runner

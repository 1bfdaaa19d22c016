'use strict';
// Plays one scene of love/frames in a page that has loaded love.js. `files` are [path, base64].

globalThis.playInLove = (args, files, output) => new Promise((resolve, reject) => {
  const png = [];
  const place = (file) => {
    const [, folder, name] = /(.*)\/(.*)/.exec(file);
    settings.FS_createPath('/', folder, true, true);
    return [folder, name];
  };
  const settings = {
    arguments: args,
    INITIAL_MEMORY: 512 << 20,
    canvas: document.querySelector('canvas'),
    print: (out) => out.startsWith('RESULT') && resolve({ out, png: Uint8Array.from(png).toBase64() }),
    printErr: (line) => /wasm streaming|falling back/.test(line) || reject(new Error(line)),
    preRun: [() => {
      for (const [file, base64] of files) settings.FS_createDataFile(...place(file), Uint8Array.fromBase64(base64), true, true, true);
      if (output) settings.FS_createDevice(...place(output), null, (byte) => png.push(byte));
    }],
  };
  window.Module = settings;
  window.onerror = (message) => reject(new Error(message));
  window.onunhandledrejection = ({ reason }) => reject(reason);
  Love(settings);
});

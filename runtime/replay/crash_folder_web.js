// The browser's side of crash_folder_web.c, as an Emscripten library.
addToLibrary({
  page_offer_file__deps: ['$UTF8ToString'],
  page_offer_file(name, bytes, size) {
    const file = new Blob([HEAPU8.slice(bytes, bytes + size)], {
      type: 'application/octet-stream',
    });
    const link = { href: URL.createObjectURL(file), download: UTF8ToString(name), hidden: false };
    Object.assign(document.getElementById('recording'), link);
  },
});

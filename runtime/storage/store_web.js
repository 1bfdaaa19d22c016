// The browser's side of store_web.c, as an Emscripten library. An item has a character a byte.
addToLibrary({
  local_storage_read__deps: ['$UTF8ToString'],
  local_storage_read(key, to, capacity) {
    try {
      const item = localStorage.getItem(UTF8ToString(key)) ?? '';
      for (let i = 0; i < Math.min(item.length, capacity); i++) HEAPU8[to + i] = item.charCodeAt(i);
      return item.length;
    } catch {
      return -1; // a sandbox, or the user's settings
    }
  },

  local_storage_write__deps: ['$UTF8ToString'],
  local_storage_write(key, bytes, size) {
    let item = '';
    for (let at = bytes; at < bytes + size; at += 8192) {
      item += String.fromCharCode.apply(
        null,
        HEAPU8.subarray(at, Math.min(at + 8192, bytes + size)),
      );
    }
    try {
      localStorage.setItem(UTF8ToString(key), item);
      return true;
    } catch {
      return false;
    }
  },
});

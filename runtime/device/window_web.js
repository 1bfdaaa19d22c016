// The browser's side of window_web.c, as an Emscripten library. Its elements are in
// share/web/index.html.
const WindowLibrary = {
  $page: {
    events: [],
    heldKeys: new Map(), // by code, apart from the modifiers
    fingers: [], // the browser's id for each that is down, by tela's id less one
    gamepads: [], // the controls of each, as last reported
    isPolling: false,
    wantsFullscreen: false,
    wantsLock: false,
    awaitsLock: false, // the browser has yet to answer

    push(type, source, members) {
      const modifiers = ['Control', 'Shift', 'Alt', 'Meta', 'AltGraph', 'CapsLock', 'NumLock'];
      page.events.push({
        type,
        modifiers: modifiers.reduce(
          (bits, name, i) => bits | (source?.getModifierState(name) << i),
          0,
        ),
        x: source?.clientX * devicePixelRatio,
        y: source?.clientY * devicePixelRatio,
        ...members,
      });
    },

    // The browser keeps its shortcuts. Any other key would scroll a page, or open a search box.
    isForBrowser({ key, ctrlKey, altKey, metaKey }) {
      if (key === 'F11' || (key === 'Enter' && altKey)) return !document.fullscreenEnabled;
      if (/^(F\d|Audio|Browser|Media)/.test(key)) return key !== 'F3' || ctrlKey || altKey;
      if (altKey || metaKey) return key !== 'Alt' && key !== ' ';
      return ctrlKey && !/^( |Arrow.*|Home|End)$/.test(key);
    },

    onKey(event) {
      const { code, key, keyCode, repeat } = event;
      // An input method has taken it. In Safari, only 229 marks the Enter that ends its work.
      if (event.type === 'keydown' && (event.isComposing || keyCode === 229)) return;
      // An Escape that does come through needs no second one from onPointerLock.
      if (key === 'Escape' && event.type === 'keydown') page.wantsLock = false;
      const isTyped = page.wantsText && /^(.|Dead|Unidentified)$/u.test(key);
      if (!isTyped && !page.isForBrowser(event)) event.preventDefault();
      // A keyboard on a screen has no codes, but Enter and Backspace are named alike.
      const members = { code: code || key, text: key, number: keyCode };
      page.push(event.type, event, { ...members, count: repeat });
      if (event.type === 'keyup') page.heldKeys.delete(code);
      else if (!/^(Shift|Control|Alt|Meta)/.test(key)) page.heldKeys.set(code, members);
      // While Command is down, macOS tells of no releases but the modifiers'.
      if (event.type === 'keyup' && key === 'Meta') {
        for (const held of page.heldKeys.values()) page.push('keyup', event, held);
        page.heldKeys.clear();
      }
    },

    // An event has room for seven characters of any kind.
    onText({ isComposing, target }) {
      // Only the element can show what an input method is composing.
      target.style.opacity = isComposing ? 1 : '';
      target.style.width = isComposing ? '12em' : '';
      if (isComposing) return;
      for (const text of target.value.match(/.{1,7}/gu) ?? []) page.push('text', null, { text });
      target.value = '';
    },

    onMouse(event) {
      const type = event.type.slice('mouse'.length);
      const isButton = type === 'down' || type === 'up';
      const members = isButton ? { number: event.button, count: event.detail } : {};
      if (document.pointerLockElement && type === 'move')
        Object.assign(members, { scrollX: event.movementX, scrollY: event.movementY });
      page.push(type, event, members);
      if (event.button > 0) event.preventDefault(); // scrolling, or going back a page
    },

    onWheel(event) {
      const unit = [1, 100 / 3, innerHeight][event.deltaMode];
      page.push('wheel', event, { scrollX: event.deltaX * unit, scrollY: event.deltaY * unit });
      if (!event.ctrlKey && document.hasFocus()) event.preventDefault();
    },

    onFinger(event) {
      if (event.pointerType === 'mouse') return;
      const type = event.type.slice('pointer'.length).replace('cancel', 'up');
      const index = [...page.fingers, null].indexOf(type === 'down' ? null : event.pointerId);
      if (index < 0) return;
      event.preventDefault(); // or mouse events would follow
      page.fingers[index] = type === 'up' ? null : event.pointerId;
      page.push(type, event, { id: index + 1, count: event.type !== 'pointercancel' });
    },

    pollGamepads() {
      let pads = [];
      try {
        pads = navigator.getGamepads();
      } catch {
        // The page that holds the iframe forbids them.
      }
      for (let id = 0; id < Math.max(pads.length, page.gamepads.length); id++) {
        const pad = pads[id];
        if (!pad !== !page.gamepads[id]) {
          page.push(pad ? 'connected' : 'disconnected', null, { id, text: pad?.id });
          page.gamepads[id] = pad && Array(21).fill(0); // 17 buttons, and then 4 axes
        }
        page.gamepads[id]?.forEach((old, number, controls) => {
          const x = (number < 17 ? pad.buttons[number]?.value : pad.axes[number - 17]) ?? 0;
          if (x !== old) page.push('control', null, { id, number, x });
          controls[number] = x;
        });
      }
    },

    // In an iframe, the keys go to the page around it until something here has the focus.
    focus() {
      (page.wantsText ? page.field : page.canvas).focus({ preventScroll: true });
    },

    // A browser agrees only just after a gesture, so this is tried again at each.
    applyFullscreen() {
      if (!document.fullscreenEnabled || page.wantsFullscreen === !!document.fullscreenElement)
        return;
      if (!page.wantsFullscreen) document.exitFullscreen();
      else if (navigator.userActivation?.isActive !== false) {
        document.documentElement.requestFullscreen().catch(() => {});
      }
    },

    // Escape leaves full screen unasked. F11 then brings the game's setting in line.
    onFullscreen() {
      if (document.fullscreenElement || !page.wantsFullscreen) return;
      page.wantsFullscreen = false;
      page.press('F11');
    },

    press(code, number) {
      for (const type of ['keydown', 'keyup']) page.push(type, null, { code, text: code, number });
    },

    // Like full screen, this is tried again at each gesture. With two requests open, Chromium lets
    // the refusal of the first undo the second.
    applyPointerLock() {
      if (page.awaitsLock || page.wantsLock === !!document.pointerLockElement) return;
      page.awaitsLock = page.wantsLock;
      if (page.wantsLock) page.canvas.requestPointerLock?.()?.catch(() => {});
      else document.exitPointerLock();
    },

    // The browser takes the Escape that ends a lock, so the game gets one from here.
    onPointerLock() {
      if (document.pointerLockElement) page.applyPointerLock();
      else if (page.wantsLock && document.hasFocus()) {
        page.wantsLock = false;
        page.press('Escape', 27);
      }
    },

    // There will be no further refresh, so the game must hear of it now.
    onPageHide({ persisted }) {
      page.push('blur');
      page.push(persisted ? 'cached' : 'closed');
      Module.tick();
    },

    // Zooming, or a move to another display, need not change the size in points.
    watchDensity() {
      page.push('resize');
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).onchange = page.watchDensity;
    },

    image: (rgba, width, height) =>
      new ImageData(new Uint8ClampedArray(HEAPU8.buffer, rgba, 4 * width * height), width),

    imageURL(rgba, width, height) {
      const canvas = Object.assign(document.createElement('canvas'), { width, height });
      canvas.getContext('2d').putImageData(page.image(rgba, width, height), 0, 0);
      return canvas.toDataURL();
    },
  },
  $page__deps: ['$UTF8ToString', '$stringToUTF8'],

  page_open() {
    page.canvas = document.querySelector('canvas');
    page.field = document.querySelector('textarea');
    page.context = page.canvas.getContext('2d', { alpha: false });
    const listen = (types, listener, target = window) => {
      for (const type of types.split(' ')) {
        target.addEventListener(type, listener, { passive: false, signal: Module.ended });
      }
    };
    listen('keydown keyup', page.onKey);
    listen('input compositionend', page.onText);
    listen('mousedown mousemove mouseup', page.onMouse);
    listen('mouseleave', page.onMouse, document.documentElement);
    listen('wheel', page.onWheel);
    listen('pointerdown pointermove pointerup pointercancel', page.onFinger);
    // On iOS, a finger that rests would bring up a magnifying glass.
    listen('contextmenu touchstart', (event) => event.target.href || event.preventDefault());
    listen('contextrestored', () => page.push('resize'), page.canvas); // it comes back blank
    listen('pointerup', page.focus);
    listen('pointerup keyup', page.applyFullscreen);
    listen('fullscreenchange', page.onFullscreen);
    listen('pointerup keyup', page.applyPointerLock);
    listen('pointerlockchange pointerlockerror', () => (page.awaitsLock = false), document);
    listen('pointerlockchange', page.onPointerLock, document);
    listen('pagehide', page.onPageHide);
    listen('pageshow', () => document.hasFocus() && page.push('focus'));
    listen('resize focus blur', (event) => page.push(event.type));
    page.watchDensity();
    page.focus();
  },

  page_measure(size) {
    const { width, height } = document.body.getBoundingClientRect();
    const pixels = [width, height].map((points) => Math.round(points * devicePixelRatio));
    HEAPF64.set([...pixels, devicePixelRatio, screen.width, screen.height], size / 8);
  },

  page_configure(title, fullscreen, locksPointer, wantsText, wantsGamepads) {
    document.title = UTF8ToString(title);
    page.wantsLock = !!locksPointer;
    page.wantsFullscreen = !!fullscreen;
    page.wantsGamepads = wantsGamepads;
    page.wantsText = wantsText;
    page.applyPointerLock();
    page.applyFullscreen();
    if (document.hasFocus()) page.focus();
  },

  page_set_cursor(name, rgba, width, height, x, y) {
    document.body.style.cursor = rgba
      ? `url(${page.imageURL(rgba, width, height)}) ${x} ${y}, default`
      : UTF8ToString(name);
  },

  page_place_caret(x, y, size) {
    const [left, top, height] = [x, y, size].map((pixels) => `${pixels / devicePixelRatio}px`);
    Object.assign(page.field.style, { left, top, minHeight: height });
  },

  page_set_icon(rgba, side) {
    document.querySelector('link[rel=icon]').href = page.imageURL(rgba, side, side);
  },

  page_show(rgba, width, height, place, isPixelated) {
    const { canvas } = page;
    const [left, top, right, bottom] = HEAP32.subarray(place / 4, place / 4 + 4);
    const points = (pixels) => `${pixels / devicePixelRatio}px`;
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    Object.assign(canvas.style, {
      left: points(left),
      top: points(top),
      width: points(right - left),
      height: points(bottom - top),
      imageRendering: isPixelated ? 'pixelated' : 'auto',
    });
    page.context.putImageData(page.image(rgba, width, height), 0, 0);
  },

  // Fills in a PageEvent. Gamepads send no events, so each round of calls starts by reading them.
  page_take_event(to) {
    if (!page.isPolling && page.wantsGamepads) page.pollGamepads();
    const event = page.events.shift();
    page.isPolling = !!event;
    if (!event) return false;
    const numbers = ['modifiers', 'id', 'number', 'count', 'x', 'y', 'scrollX', 'scrollY'];
    HEAPF64.set(
      numbers.map((name) => event[name] || 0),
      to / 8,
    );
    stringToUTF8(event.type, to + 64, 32);
    stringToUTF8(event.code ?? '', to + 96, 32);
    stringToUTF8(event.text ?? '', to + 128, 48);
    return true;
  },

  page_is_hidden: () => document.hidden,

  // Unlike navigator.clipboard, this needs neither HTTPS nor the leave of the page around an iframe.
  page_copy(text) {
    page.field.value = UTF8ToString(text);
    page.field.select();
    document.execCommand('copy');
    page.field.value = '';
  },

  page_rumble(id, strongMagnitude, weakMagnitude, seconds) {
    const motors = page.gamepads[id] && navigator.getGamepads()[id]?.vibrationActuator;
    const duration = Math.min(seconds * 1000, 5000); // the most that a browser takes
    motors?.playEffect('dual-rumble', { duration, strongMagnitude, weakMagnitude }).catch(() => {});
    return !!motors;
  },
};

autoAddDeps(WindowLibrary, '$page');
addToLibrary(WindowLibrary);

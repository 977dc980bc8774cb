// Runs in the page's own world, and keeps a journal of the callbacks that the
// page is waiting for and of which callback asked for each.
// It decides nothing, adds no globals, and leaves every function it wraps with
// its name, length, results and errors.
(() => {
  'use strict';
  const { apply, construct, getOwnPropertyDescriptor, defineProperty } = Reflect;
  const { Error, Proxy, CustomEvent, Request, setTimeout, performance } = window;
  const { addEventListener, dispatchEvent } = EventTarget.prototype;
  const { then } = Promise.prototype;
  const { slice } = String.prototype;
  const { get, set } = WeakMap.prototype;
  const scheduler = /** @type {any} */ (window).scheduler;
  const postTask = scheduler.postTask.bind(scheduler);

  const ACTION = 0;
  const BACKGROUND = -1;
  const JOURNAL_LIMIT = 4 << 20;
  const INPUT = ['pointermove', 'pointerdown', 'pointerup', 'keydown', 'keyup', 'beforeinput', 'wheel'];

  let recording = true; // a new document is the effect of whatever loaded it
  let journal = ''; // a string, because pages replace the methods of arrays
  let firstId = 1;
  let nextId = 1;
  let running = ACTION;
  let leaving = false;

  /** @type {(target: EventTarget, type: string, listener: (event: any) => void) => void} */
  const listen = (target, type, listener) => apply(addEventListener, target, [type, listener, { capture: true, passive: true }]);

  function stack() {
    const errors = /** @type {any} */ (Error);
    const limit = errors.stackTraceLimit;
    try {
      errors.stackTraceLimit = 24;
      const text = `${new Error().stack}`;
      errors.stackTraceLimit = limit;
      return text;
    } catch {
      return ''; // the page froze Error, or its prepareStackTrace threw
    }
  }

  /** @type {(kind: string, delay?: unknown, site?: string) => number} */
  function begin(kind, delay = 0, site = undefined) {
    if (!recording || running === BACKGROUND) return BACKGROUND;
    const ms = typeof delay === 'number' || typeof delay === 'string' ? +delay : 0;
    journal += `${nextId}\x1f${running}\x1f${kind}\x1f${ms}\x1f${site ?? (kind === 'task' ? '' : stack())}\x1e`;
    recording = journal.length < JOURNAL_LIMIT;
    return nextId++;
  }

  /** @param {number | undefined} id */
  function end(id) {
    if (recording && id !== undefined && id >= firstId) journal += `${id}\x1e`;
  }

  /** Makes id the cause of what the current task and its microtasks begin. @param {number} id */
  function enter(id) {
    running = id >= firstId ? id : BACKGROUND;
    if (!recording || leaving) return;
    leaving = true;
    const leave = () => { leaving = false; running = ACTION; };
    apply(then, postTask(leave, { priority: 'user-blocking' }), [undefined, leave]);
  }

  /** @param {number} id */
  function resume(id) {
    end(id);
    enter(id);
  }

  /** @type {(owner: any, name: string, traps: ProxyHandler<any>) => any} */
  function replace(owner, name, traps) {
    const descriptor = owner && getOwnPropertyDescriptor(owner, name);
    if (!descriptor?.value) return undefined;
    descriptor.value = new Proxy(descriptor.value, /** @type {any} */ ({ __proto__: null, ...traps }));
    defineProperty(owner, name, descriptor);
    return descriptor.value;
  }

  /** @type {(owner: any, name: string, after: (result: any, self: any, args: any[]) => any) => void} */
  const follow = (owner, name, after) => replace(owner, name, {
    apply(native, self, args) {
      const caller = running; // the call may dispatch another work's events
      const result = apply(native, self, args);
      running = caller;
      return after(result, self, args);
    },
  });

  /** @type {(name: string, created: (instance: any, args: unknown[]) => void) => void} */
  function onNew(name, created) {
    const wrapped = replace(window, name, {
      construct(native, args, newTarget) {
        const instance = construct(native, args, newTarget);
        created(instance, args);
        return instance;
      },
    });
    if (wrapped) wrapped.prototype.constructor = wrapped;
  }

  /** @type {(promise: Promise<unknown>, id: number) => unknown} */
  const settled = (promise, id) => apply(then, promise, [
    (/** @type {unknown} */ value) => { resume(id); return value; },
    (/** @type {unknown} */ error) => { resume(id); throw error; },
  ]);

  /** @type {(name: string, kind: string, ids: Record<number, number>) => void} */
  function callbacks(name, kind, ids) {
    replace(window, name, {
      apply(native, self, args) {
        const callback = args[0];
        const delay = kind === 'frame' ? 0 : args[1];
        const isCode = typeof callback === 'string' && kind === 'timer';
        if (typeof callback !== 'function' && !isCode) return apply(native, self, args);
        const site = kind === 'interval' && recording ? stack() : undefined;
        let id = begin(kind, delay, site);
        let handle = 0;
        /** @this {unknown} @param {unknown[]} given */
        function run(...given) {
          resume(id);
          if (kind === 'interval') ids[handle] = id = begin(kind, delay, site);
          else delete ids[handle];
          return isCode ? undefined : apply(callback, this, given);
        }
        if (isCode) setTimeout(run, delay);
        else args[0] = run;
        handle = /** @type {number} */ (apply(native, self, args));
        ids[handle] = id;
        return handle;
      },
    });
  }

  /** @type {(name: string, ids: Record<number, number>) => void} */
  const cancels = (name, ids) => follow(window, name, (result, _, args) => {
    if (typeof args[0] !== 'number') return result;
    end(ids[args[0]]);
    delete ids[args[0]];
    return result;
  });

  const timers = Object.create(null), frames = Object.create(null), idles = Object.create(null);
  callbacks('setTimeout', 'timer', timers);
  callbacks('setInterval', 'interval', timers);
  callbacks('requestAnimationFrame', 'frame', frames);
  callbacks('requestIdleCallback', 'frame', idles);
  cancels('clearTimeout', timers);
  cancels('clearInterval', timers);
  cancels('cancelAnimationFrame', frames);
  cancels('cancelIdleCallback', idles);

  /** @type {(value: unknown) => string} */
  const short = (value) => typeof value === 'string' || value instanceof URL ? apply(slice, `${value}`, [0, 500]) : '';

  follow(window, 'fetch', (promise, _, args) => {
    const isRequest = args[0] instanceof Request;
    const options = args[1] ?? (isRequest ? args[0] : {});
    // Nothing comes of a beacon's answer.
    if (options.keepalive || options.mode === 'no-cors') return promise;
    const site = `${short(options.method) || 'GET'} ${short(isRequest ? args[0].url : args[0])}\n${short(args[1]?.body)}`;
    return settled(promise, begin('request', 0, site));
  });

  /** @type {(kind: string, methods: Record<string, string>) => void} */
  function promises(kind, methods) {
    for (const [name, list] of Object.entries(methods)) {
      const owner = /** @type {any} */ (window)[name]; // some exist only in a secure context
      for (const method of list.split(' ')) follow(owner?.prototype ?? owner, method, (promise) => settled(promise, begin(kind)));
    }
  }
  promises('task', {
    Blob: 'text arrayBuffer bytes', Cache: 'add addAll delete keys match matchAll put', CacheStorage: 'delete has keys match open',
    CookieStore: 'delete get getAll set', FontFace: 'load', OffscreenCanvas: 'convertToBlob', Permissions: 'query',
    Response: 'json text arrayBuffer blob bytes formData', Scheduler: 'yield', StorageManager: 'estimate getDirectory',
    SubtleCrypto: 'digest encrypt decrypt sign verify deriveBits deriveKey generateKey importKey exportKey',
    WebAssembly: 'compile compileStreaming instantiate instantiateStreaming', window: 'createImageBitmap',
  });
  // These may wait for a person, another tab or a slow picture.
  promises('reply', {
    Clipboard: 'read readText write writeText', HTMLImageElement: 'decode', LockManager: 'request',
    ReadableStream: 'pipeTo', ReadableStreamDefaultReader: 'read',
  });
  follow(Object.getPrototypeOf(document.fonts), 'load', (promise) => settled(promise, begin('task')));
  follow(Object.getPrototypeOf(new ReadableStream().values()), 'next', (promise) => settled(promise, begin('reply')));

  /** @type {(result?: unknown) => unknown} */
  const copied = (result) => { end(begin('copy', 0, '')); return result; };
  for (const name of ['write', 'writeText']) follow(window.Clipboard?.prototype, name, copied);
  for (const type of ['copy', 'cut']) listen(window, type, copied);
  follow(Object.getPrototypeOf(scheduler), 'postTask', (promise, _, args) => settled(promise, begin('timer', args[1]?.delay)));

  /** What we know of each object that the page will hear from. @type {WeakMap<object, any>} */
  const senders = new WeakMap();
  /** @type {(sender: object) => {id: number, site: string, peer?: object}} */
  const about = (sender) => apply(get, senders, [sender]) ?? { id: BACKGROUND, site: '' };

  /** Listens before the page can. @type {(sender: EventTarget, type: string, peer?: object) => void} */
  function watch(sender, type, peer = undefined) {
    const state = { id: BACKGROUND, site: '', peer };
    apply(set, senders, [sender, state]);
    listen(sender, type, () => {
      enter(state.id);
      if (type !== 'message') return;
      end(state.id);
      if (!peer) state.id = BACKGROUND; // further messages are a stream
    });
  }

  /** @type {(result: unknown, sender: object) => unknown} */
  function expectReply(result, sender) {
    end(about(sender).id);
    about(sender).id = begin('reply');
    return result;
  }

  onNew('XMLHttpRequest', (request) => {
    watch(request, 'readystatechange');
    listen(request, 'readystatechange', () => request.readyState === 4 && end(about(request).id));
  });
  follow(XMLHttpRequest.prototype, 'open', (result, request, args) => {
    end(about(request).id);
    about(request).site = `${short(args[0])} ${short(args[1])}\n`;
    return result;
  });
  follow(XMLHttpRequest.prototype, 'abort', (result) => result);
  follow(XMLHttpRequest.prototype, 'send', (result, request, args) => {
    if (request.readyState === 1) about(request).id = begin('request', 0, about(request).site + short(args[0]));
    return result;
  });

  onNew('EventSource', (source) => watch(source, 'message'));
  onNew('Worker', (worker) => watch(worker, 'message'));
  // The request for its script starts in the page and ends elsewhere.
  onNew('SharedWorker', (_, args) => end(begin('shared', 0, short(args[0]))));
  onNew('WebSocket', (socket) => { watch(socket, 'message'); expectReply(undefined, socket); });
  follow(Worker.prototype, 'postMessage', expectReply);
  follow(WebSocket.prototype, 'send', expectReply);

  onNew('MessageChannel', ({ port1, port2 }) => { watch(port1, 'message', port2); watch(port2, 'message', port1); });
  follow(MessagePort.prototype, 'postMessage', (result, port) => {
    const { peer } = about(port);
    if (!peer) return result;
    const id = about(peer).id = begin('task');
    if (id !== BACKGROUND) setTimeout(() => end(id)); // the peer may have gone to a worker
    return result;
  });

  /** @type {(owner: any, name: string, types: string[]) => void} */
  const untilEvent = (owner, name, types) => follow(owner, name, (result, self) => {
    const id = begin('task');
    for (let i = 0; i < types.length; i++) listen(result ?? self, types[i], () => resume(id));
    return result;
  });
  untilEvent(IDBFactory.prototype, 'open', ['success', 'error', 'blocked']);
  untilEvent(IDBDatabase.prototype, 'transaction', ['complete', 'abort']);
  for (const name of ['readAsText', 'readAsDataURL', 'readAsArrayBuffer']) untilEvent(FileReader.prototype, name, ['loadend']);

  replace(HTMLCanvasElement.prototype, 'toBlob', {
    apply(native, self, args) {
      const callback = args[0];
      let id = BACKGROUND;
      if (typeof callback === 'function') args[0] = (/** @type {unknown} */ blob) => { resume(id); callback(blob); };
      apply(native, self, args);
      id = begin('task');
    },
  });

  // Only the browser knows whether a step through the history stays in the document.
  let traversal = BACKGROUND;
  listen(window, 'popstate', () => {
    if (traversal !== BACKGROUND) resume(traversal);
    traversal = BACKGROUND;
  });
  for (const name of ['back', 'forward', 'go']) follow(History.prototype, name, () => { traversal = begin('reply'); });

  // The isolated world talks to us by events on an object that both worlds
  // share and whose listeners, unlike the window's, survive document.open.
  const onInput = () => { running = ACTION; };
  listen(performance, 'hook:record', () => {
    for (let i = 0; i < INPUT.length; i++) listen(window, INPUT[i], onInput);
    recording = true;
    journal = '';
    firstId = nextId;
    running = ACTION;
  });
  listen(performance, 'hook:stop', () => { recording = false; journal = ''; });
  listen(performance, 'hook:read', () => {
    const detail = recording ? journal : null;
    journal = '';
    apply(dispatchEvent, performance, [new CustomEvent('hook:journal', { detail })]);
  });
})();
//# sourceURL=browser-hook.js

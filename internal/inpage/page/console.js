// Drops what a page logs past a limit. Every message passes through the browser's
// main thread, and nothing makes the page wait for that, so a flood stalls all
// sessions. Once it has begun, no command gets through in time to stop it.
(() => {
  'use strict';
  // A message counts as one, and one more for each thousand characters.
  const BURST = 5000;
  const RATE = 100; // a second

  const { apply } = Reflect;
  const { error, warn } = console;
  const { setTimeout } = window;
  const now = performance.now.bind(performance);
  let level = 0;
  let at = 0;
  let dropped = 0;
  let droppedError = false;
  let reportDelay = 0;

  function report() {
    // Whoever looks for errors must not take the console for clean.
    (droppedError ? error : warn)(`${dropped} console messages were dropped, because the page floods the console`);
    dropped = 0;
    droppedError = false;
    reportDelay = 1000;
  }

  /** @type {(name: string, args: unknown[]) => boolean} */
  function admits(name, args) {
    const time = now();
    level -= (time - at) / 1000 * RATE;
    at = time;
    if (level < 0) level = 0;
    if (level >= BURST) {
      if (dropped++ === 0) setTimeout(report, reportDelay);
      droppedError ||= name === 'error' || name === 'assert';
      return false;
    }
    level++;
    for (let i = 0; i < args.length; i++) if (typeof args[i] === 'string') level += /** @type {string} */ (args[i]).length / 1000;
    if (level > 2 * BURST) level = 2 * BURST;
    return true;
  }

  for (const name of /** @type {const} */ (['assert', 'count', 'debug', 'dir', 'error', 'group', 'info', 'log', 'table', 'trace', 'warn'])) {
    /** @type {any} */ (console)[name] = new Proxy(console[name], /** @type {any} */ ({
      __proto__: null,
      /** @type {(native: Function, self: unknown, args: unknown[]) => unknown} */
      apply: (native, self, args) => name === 'assert' && args[0] || !admits(name, args) ? undefined : apply(native, self, args),
    }));
  }
})();

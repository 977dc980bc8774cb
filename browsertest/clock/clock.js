// A clock that runs at the real pace, from another time, and can be moved on.

/** @param {number} ahead of the machine's, in milliseconds */
function installClock(ahead) {
  const STORED = 'browsertest clock';
  const TICK_LIMIT = 100_000;
  const { Date: RealDate, setTimeout: realSet, clearTimeout: realClear } = window;
  const realNow = performance.now.bind(performance);

  // The tab's next document goes on from here. The item is there only while no page runs.
  try {
    ahead = Number(sessionStorage.getItem(STORED) ?? ahead);
    sessionStorage.removeItem(STORED);
    if (window === top) addEventListener('pagehide', () => sessionStorage.setItem(STORED, String(ahead)));
  } catch {
    // A sandboxed document has no storage.
  }
  const start = ahead;
  const now = () => RealDate.now() + ahead;
  performance.now = () => realNow() + ahead - start;
  window.Date = new Proxy(RealDate, {
    apply: () => new RealDate(now()).toString(),
    construct: (target, args, derived) => Reflect.construct(target, args.length ? args : [now()], derived),
    get: (target, key) => key === 'now' ? now : Reflect.get(target, key),
  });
  window.Date.prototype.constructor = window.Date;

  // These read the machine's clock when they are given no date.
  const formats = Intl.DateTimeFormat.prototype;
  const { formatToParts } = formats;
  const realFormat = Object.getOwnPropertyDescriptor(formats, 'format')?.get;
  formats.formatToParts = function (date = now()) { return formatToParts.call(this, date); };
  Object.defineProperty(formats, 'format', {
    get() {
      const format = realFormat?.call(this);
      return (date = now()) => format(date);
    },
  });
  const { Temporal } = /** @type {any} */ (window);
  if (Temporal) {
    const instant = () => Temporal.Instant.fromEpochMilliseconds(now());
    const zoned = (zone = Temporal.Now.timeZoneId()) => instant().toZonedDateTimeISO(zone);
    Object.assign(Temporal.Now, { instant, zonedDateTimeISO: zoned });
    for (const part of ['Date', 'Time', 'DateTime']) Temporal.Now[`plain${part}ISO`] = (/** @type {string} */ zone) => zoned(zone)[`toPlain${part}`]();
  }
  // An animation compares its frames' times with performance.now.
  const { requestAnimationFrame: realFrame } = window;
  window.requestAnimationFrame = (callback) => realFrame((time) => callback(time + ahead - start));

  /** @typedef {{due: number, period?: number, run: () => void, handle: number}} Timer */
  /** By their first real handle. @type {Map<number, Timer>} */
  const timers = new Map();

  /** @type {(id: number, timer: Timer) => void} */
  function arm(id, timer) {
    realClear(timer.handle);
    timer.handle = realSet(fire, Math.min(timer.due - now(), 2 ** 31 - 1), id);
  }

  /** @param {number} id */
  function fire(id) {
    const timer = timers.get(id);
    if (!timer) return;
    if (timer.period === undefined) {
      clear(id);
    } else {
      timer.due = Math.max(timer.due + timer.period, now());
      arm(id, timer);
    }
    timer.run();
  }

  /** @param {unknown} id */
  function clear(id) {
    realClear(timers.get(Number(id))?.handle);
    timers.delete(Number(id));
  }

  /** @type {(repeats: boolean) => any} */
  const setter = (repeats) => (/** @type {any} */ callback, delay = 0, /** @type {unknown[]} */ ...args) => {
    const ms = Math.max(0, Number(delay) || 0);
    const run = () => typeof callback === 'function' ? callback.apply(window, args) : (0, eval)(callback);
    const id = realSet(() => fire(id), ms);
    timers.set(id, { due: now() + ms, period: repeats ? Math.max(1, ms) : undefined, run, handle: id });
    return id;
  };
  Object.assign(window, { setTimeout: setter(false), setInterval: setter(true), clearTimeout: clear, clearInterval: clear });

  /** @param {number} to */
  async function advance(to) {
    const end = RealDate.now() + to;
    for (let ticks = 0; ; ticks++) {
      const [next] = [...timers].filter(([, timer]) => timer.due <= end).sort(([, a], [, b]) => a.due - b.due);
      if (!next) break;
      if (ticks === TICK_LIMIT) throw new Error(`more than ${TICK_LIMIT} timers came due`);
      ahead = Math.min(to, Math.max(ahead, next[1].due - RealDate.now()));
      try {
        fire(next[0]);
      } catch (error) {
        reportError(error);
      }
      // What a timer resolves may set the next one, some promises later.
      for (let turn = 0; turn < 20; turn++) await undefined;
    }
    ahead = to;
    timers.forEach((timer, id) => arm(id, timer));
  }

  const ADVANCE = Symbol.for('clock');
  /** @param {number} to */
  function advanceWithFrames(to) {
    const inFrames = Array.from({ length: window.frames.length }, async (_, i) => /** @type {any} */ (window[i])[ADVANCE](to));
    // A frame of another site cannot be reached.
    return Promise.all([to > ahead && advance(to), Promise.allSettled(inFrames)]).then(() => true);
  }
  Reflect.defineProperty(window, ADVANCE, { value: advanceWithFrames });
}

// Timers, animation frames, idle callbacks and posted tasks.

import { beginWork, callStack, endWork, isRecording, resumeFrom } from './journal.js';
import { apply, functionText, nativeScheduler, nativeSetTimeout } from './natives.js';
import { afterCall, excerpt, resumeWhenSettled, wrap } from './wrap.js';

/** Only a timer of more milliseconds than this can be a clock to package settle. */
const SLOW_TIMER = 200;

/**
 * Wraps a global that schedules a callback and returns a handle to cancel it by.
 * @type {(name: string, kind: string, workByHandle: Record<number, number>) => void}
 */
function journalCallbacks(name, kind, workByHandle) {
  const wrapped = wrap(window, name, {
    apply(native, self, args) {
      const callback = args[0];
      const delay = kind === 'frame' ? 0 : args[1];
      const isCode = typeof callback === 'string' && kind === 'timer';
      if (typeof callback !== 'function' && !isCode) return apply(native, self, args);
      // Each tick is a work of its own, caused by the tick before, with the site of the first.
      const site = kind === 'interval' && isRecording() ? callStack() : undefined;
      // Under a page's own wrapper, such as a zone's, all timers have the same callback.
      const telling = isRecording() && !isCode && typeof delay === 'number' && delay > SLOW_TIMER && /** @type {any} */ (window)[name] === wrapped;
      const source = telling ? excerpt(apply(functionText, callback, [])) : '';
      let id = beginWork(kind, delay, site, source);
      let handle = 0;
      /** @this {unknown} @param {unknown[]} given */
      function run(...given) {
        resumeFrom(id);
        if (kind === 'interval') workByHandle[handle] = id = beginWork(kind, delay, site, source);
        else delete workByHandle[handle];
        return isCode ? undefined : apply(callback, this, given);
      }
      // Code in a string cannot be wrapped, so a twin timer, set just before it, stands in.
      if (isCode) nativeSetTimeout(run, delay);
      else args[0] = run;
      handle = /** @type {number} */ (apply(native, self, args));
      workByHandle[handle] = id;
      return handle;
    },
  });
}

/** @type {(name: string, workByHandle: Record<number, number>) => void} */
const journalCancellation = (name, workByHandle) => afterCall(window, name, (result, _, args) => {
  if (typeof args[0] !== 'number' && typeof args[0] !== 'string') return result;
  const handle = +args[0] | 0; // as the browser reads it
  endWork(workByHandle[handle]);
  delete workByHandle[handle];
  return result;
});

// Timeouts and intervals share their handles: either clear function cancels both.
const timerWork = Object.create(null), frameWork = Object.create(null), idleWork = Object.create(null);
journalCallbacks('setTimeout', 'timer', timerWork);
journalCallbacks('setInterval', 'interval', timerWork);
journalCallbacks('requestAnimationFrame', 'frame', frameWork);
journalCallbacks('requestIdleCallback', 'frame', idleWork);
journalCancellation('clearTimeout', timerWork);
journalCancellation('clearInterval', timerWork);
journalCancellation('cancelAnimationFrame', frameWork);
journalCancellation('cancelIdleCallback', idleWork);

afterCall(Object.getPrototypeOf(nativeScheduler), 'postTask', (promise, _, args) => resumeWhenSettled(promise, beginWork('timer', args[1]?.delay)));

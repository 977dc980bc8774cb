// Calls that answer once, by an event or a callback: databases, files, canvases, the history.

import { BACKGROUND, beginWork, resumeFrom } from './journal.js';
import { apply, listen } from './natives.js';
import { afterCall, wrap } from './wrap.js';

/**
 * Journals each call of a method as a task that lasts until one of some events,
 * on the call's result or else on its receiver.
 * @type {(owner: any, name: string, types: string[]) => void}
 */
const journalUntilEvent = (owner, name, types) => afterCall(owner, name, (result, self) => {
  const id = beginWork('task');
  for (let i = 0; i < types.length; i++) listen(result ?? self, types[i], () => resumeFrom(id));
  return result;
});
journalUntilEvent(IDBFactory.prototype, 'open', ['success', 'error', 'blocked']);
journalUntilEvent(IDBDatabase.prototype, 'transaction', ['complete', 'abort']);
for (const name of ['readAsText', 'readAsDataURL', 'readAsArrayBuffer']) journalUntilEvent(FileReader.prototype, name, ['loadend']);

wrap(HTMLCanvasElement.prototype, 'toBlob', {
  apply(native, self, args) {
    const callback = args[0];
    let id = BACKGROUND;
    if (typeof callback === 'function') args[0] = (/** @type {unknown} */ blob) => { resumeFrom(id); callback(blob); };
    apply(native, self, args);
    id = beginWork('task'); // only now, because a call that throws never calls back
  },
});

// Only the browser knows whether a step through the history stays in the document.
let traversal = BACKGROUND;
listen(window, 'popstate', () => {
  if (traversal !== BACKGROUND) resumeFrom(traversal);
  traversal = BACKGROUND;
});
for (const name of ['back', 'forward', 'go']) afterCall(History.prototype, name, () => { traversal = beginWork('reply'); });

// Observers of size. They run in one task with a frame's animation callbacks, and
// so would have the last of those for their cause.

import { enterObserver } from './journal.js';
import { apply, construct } from './natives.js';
import { wrapClass } from './wrap.js';

wrapClass('ResizeObserver', (native, args, newTarget) => {
  const callback = args[0];
  /** @this {unknown} @param {unknown[]} given */
  function observe(...given) {
    enterObserver();
    apply(callback, this, given);
  }
  if (typeof callback === 'function') args[0] = observe;
  return construct(native, args, newTarget);
});

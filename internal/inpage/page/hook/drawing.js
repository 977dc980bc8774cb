// How often WebGL has drawn on a canvas, whose pixels are gone once they have been shown.
// The isolated world asks by an event on the canvas, and is answered at once by hook:drawn.

import { apply, listen, tell, weakMapGet, weakMapSet } from './natives.js';
import { afterCall, wrap } from './wrap.js';

/** By context. @type {WeakMap<object, {draws: number}>} */
const counters = new WeakMap();
let wrapped = false;

/** Only when a page needs them, since the browser takes a while to make these classes. */
function countDraws() {
  wrapped = true;
  for (const owner of [window.WebGLRenderingContext, window.WebGL2RenderingContext]) {
    for (const name of ['clear', 'drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
      wrap(owner?.prototype, name, {
        apply(native, self, args) {
          apply(native, self, args);
          const counter = apply(weakMapGet, counters, [self]);
          if (counter) counter.draws++;
        },
      });
    }
  }
}

afterCall(HTMLCanvasElement.prototype, 'getContext', (context, canvas) => {
  if (!context?.drawArrays || apply(weakMapGet, counters, [context])) return context;
  if (!wrapped) countDraws();
  const counter = { draws: 0 };
  apply(weakMapSet, counters, [context, counter]);
  listen(canvas, 'hook:draws', () => tell('hook:drawn', counter.draws));
  return context;
});

// How often WebGL has drawn on a canvas, whose pixels are gone once they have been shown.
// The isolated world asks by an event on the canvas, and is answered at once by hook:drawn.

import { apply, listen, tell, weakMapGet, weakMapSet } from './natives.js';
import { wrap } from './wrap.js';

/** By context. @type {WeakMap<object, {draws: number}>} */
const counters = new WeakMap();

/** @param {WebGLRenderingContext} context */
function newCounter(context) {
  const counter = { draws: 0 };
  apply(weakMapSet, counters, [context, counter]);
  listen(context.canvas, 'hook:draws', () => tell('hook:drawn', counter.draws));
  return counter;
}

for (const owner of [window.WebGLRenderingContext, window.WebGL2RenderingContext]) {
  for (const name of ['clear', 'drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
    wrap(owner?.prototype, name, {
      apply(native, self, args) {
        apply(native, self, args);
        (apply(weakMapGet, counters, [self]) ?? newCounter(self)).draws++;
      },
    });
  }
}

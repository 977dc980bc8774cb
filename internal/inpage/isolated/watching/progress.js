// The marks by which ARIA and HTML say that work is under way.

import { attr, doc, props, tagOf } from '../dom/nodes.js';
import { isRendered } from '../dom/rendered.js';

/** Returns how far each mark that shows has come, from 0 to 1, or NaN if it does not say. @type {(roots: ShadowRoot[]) => Map<Element, number>} */
function readMarks(roots) {
  const marks = [doc, ...roots].flatMap((root) => [...root.querySelectorAll(':is([aria-busy=true], progress, [role=progressbar])')]).filter(isRendered);
  return new Map(marks.map((el) => {
    if (tagOf(el) === 'progress') return [el, props(el).position < 0 ? NaN : props(el).position];
    const [now, min, max] = [['now', ''], ['min', '0'], ['max', '100']].map(([name, fallback]) => parseFloat(attr(el, `aria-value${name}`) ?? fallback));
    return [el, (now - min) / (max - min)];
  }));
}

/** The marks of one action. They are looked for afresh, since one may come with any number of other changes. */
export class Progress {
  /** @type {Map<Element, number>} */
  #last;
  /** @type {Set<Element>} */
  #moved = new Set();
  /** @type {Set<Element>} */
  #started = new Set();

  /** @param {ShadowRoot[]} roots */
  constructor(roots) {
    this.#last = readMarks(roots);
  }

  /**
   * Whether a mark that the action has started is short of its end. A bar that appears part of
   * the way, or takes one step, is a gauge.
   * @param {ShadowRoot[]} roots
   */
  isUnderWay(roots) {
    const marks = readMarks(roots);
    for (const [el, share] of marks) {
      if (Object.is(this.#last.get(el), share)) continue;
      if (!share || this.#moved.has(el)) this.#started.add(el);
      this.#moved.add(el);
    }
    this.#last = marks;
    return [...this.#started].some((el) => marks.has(el) && !(Number(marks.get(el)) >= 1));
  }
}

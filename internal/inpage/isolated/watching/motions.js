// Animations and scrolling, as work that an action may have to wait for.

import { isPaintOnly, targetOf, timeLeft } from '../dom/animations.js';
import { listensFor } from '../dom/listeners.js';
import { closest } from '../dom/tree.js';
/** @import { Work } from './journal.js' */

/** Motions have IDs above any of the hook's. */
const FIRST_MOTION_ID = 1e9;

/** The motions of one action. */
export class Motions {
  #lastId = FIRST_MOTION_ID;
  /** @type {Map<Animation, {id: number, cosmetic: boolean}>} */
  #known = new Map();
  /** @type {Set<Element | null>} */
  #alreadyMoving;

  /** @param {Animation[]} earlier those that were running before the action */
  constructor(earlier) {
    this.#alreadyMoving = new Set(earlier.filter((animation) => !isPaintOnly(animation)).map(targetOf));
  }

  /**
   * Returns the motions that are new since the last call, and the IDs of all that go on.
   * @param {Animation[]} running
   * @param {boolean} scrolling or moving in another way whose end is not known
   */
  read(running, scrolling) {
    /** @type {Work[]} */
    const started = [];
    /** @type {(delay: number, facts?: {earlier: boolean, cosmetic: boolean}) => number} */
    const start = (delay, facts = undefined) => {
      started.push({ id: ++this.#lastId, parent: 0, kind: 'animation', delay: Math.round(Math.min(delay, 1e9)), site: '', ...facts });
      return this.#lastId;
    };
    const open = running.map((animation) => {
      const target = targetOf(animation);
      const cosmetic = isPaintOnly(animation) && !closest(target, (el) => listensFor(el, 'end'));
      let known = this.#known.get(animation);
      // One for whose end a listener has turned up is reported afresh.
      if (known?.cosmetic !== cosmetic) {
        known = { id: start(timeLeft(animation), { earlier: this.#alreadyMoving.has(target), cosmetic }), cosmetic };
        this.#known.set(animation, known);
      }
      return known.id;
    });
    if (scrolling) open.push(start(0));
    return { started, open };
  }
}

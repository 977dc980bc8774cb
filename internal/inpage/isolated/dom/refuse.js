// The error by which a call declines, which Go gets as an inpage.Refusal.

/** @import { Point } from './boxes.js' */

/**
 * Why an action cannot go ahead. "gone" is for good; "blocked" and "covered" may pass.
 * @typedef {'gone' | 'blocked' | 'covered' | 'refused' | 'invalid' | 'lacking'} RefusalKind
 */

export class Refuse extends Error {
  /** Where to put the mouse, which may bring the element out. @type {Point | undefined} */
  hover;
  /** What an element is now that is no longer what its ref promised. @type {{role: string, name: string} | undefined} */
  now;

  /** @param {RefusalKind} kind @param {string} reason */
  constructor(kind, reason) {
    super(reason);
    this.kind = kind;
  }
}

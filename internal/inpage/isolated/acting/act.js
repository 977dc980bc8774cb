// The part of each action that happens inside the page.

import { surfaceOf } from '../dom/editor.js';
import { isFold } from '../dom/ids.js';
import { attr, props, tagOf } from '../dom/nodes.js';
import { Refuse } from '../dom/refuse.js';
import { closest, elementOf } from '../dom/tree.js';
import { resolve } from '../snapshot/resolve.js';
import { startWatching, stopWatching, witnessed } from '../watching/watch.js';
import { aimAt } from './aim.js';
import { dropGuard, guardClick } from './guard.js';
import { giveFocus, hasFocus, requireFocus, requireUsable } from './usable.js';
/** @import { Binding } from '../snapshot/resolve.js' */

/** The last call before an input. @param {{guard: {here: boolean} | null}} options */
export function arm(options) {
  startWatching();
  if (options.guard) guardClick(options.guard.here);
  else dropGuard();
}

/** Ends the action that arm began. */
export function disarm() {
  stopWatching();
  dropGuard();
}

/** @param {{target: Binding, options: {attempt: number, press: boolean}}} request */
export async function aim({ target, options }) {
  if (isFold(target.id)) throw new Refuse('invalid', 'it stands for many elements; snapshot with its ref lists them');
  const node = resolve(target);
  const el = elementOf(node);
  // The list of a drop-down is drawn outside the page, where the mouse cannot go.
  const select = tagOf(el) === 'option' ? el.closest('select') : null;
  if (select) requireUsable(el, { evenDisabled: !options.press });
  const editor = surfaceOf(el);
  return { point: await aimAt(select ?? editor ?? node, options), option: select !== null, draggable: closest(el, (outer) => attr(outer, 'draggable') === 'true') !== null };
}

/** @param {{target: Binding}} options */
export const checkUsable = ({ target }) => requireUsable(elementOf(resolve(target)));

/** @param {{target: Binding}} options */
export function focusOn({ target }) {
  const el = elementOf(resolve(target));
  if (!hasFocus(el)) giveFocus(el);
  requireFocus(el);
}

/** @param {{target: Binding}} options */
export const blurOf = ({ target }) => props(elementOf(resolve(target))).blur?.();

/** @param {Element} field */
export function announceChange(field) {
  field.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  field.dispatchEvent(new Event('change', { bubbles: true }));
}

/** @param {{target: Binding}} options */
export function chooseOption({ target }) {
  const option = /** @type {HTMLOptionElement} */ (resolve(target));
  const select = /** @type {HTMLSelectElement} */ (option.closest('select'));
  select.focus({ preventScroll: true });
  option.selected = !select.multiple || !option.selected;
  announceChange(select);
}

export const isMac = () => navigator.platform.startsWith('Mac');

/** Tells whether the page has left the last key to the browser, and where that runs. */
export const keyOutcome = () => ({ left: witnessed()?.lastKey?.defaultPrevented === false, mac: isMac() });

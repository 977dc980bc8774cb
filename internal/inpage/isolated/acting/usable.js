// Whether an element can be used at all.

import { elementAt } from '../dom/boxes.js';
import { isEditingHost, isShown } from '../dom/fields.js';
import { attr, doc, props } from '../dom/nodes.js';
import { Refuse } from '../dom/refuse.js';
import { isOnCanvas } from '../dom/rendered.js';
import { closest, encloses, focusedElement } from '../dom/tree.js';
import { mention } from '../aria/mention.js';
import { isDisabled } from '../aria/states.js';
import { watchedRoots } from '../watching/watch.js';

/** @type {(el: Element, options?: {evenDisabled?: boolean}) => void} */
export function requireUsable(el, { evenDisabled } = {}) {
  if (!isShown(el) && !isOnCanvas(el)) throw new Refuse('blocked', 'it is not visible');
  if (!evenDisabled && isDisabled(el)) throw new Refuse('blocked', 'it is disabled');
  const modal = openModal();
  if (modal && !encloses(modal, el)) throw new Refuse('covered', `it is covered by ${mention(modal)}, which is modal`);
  // A modal dialog escapes the inertness of what it is in.
  const switchedOff = closest(el, (outer) => attr(outer, 'inert') !== null || outer === modal);
  if (switchedOff && attr(switchedOff, 'inert') !== null) throw new Refuse('blocked', 'it is inert: the page has turned it off');
}

/** Returns the modal dialog that is on top. @returns {Element | undefined} */
export function openModal() {
  const modals = [doc, ...watchedRoots()].flatMap((root) => [...root.querySelectorAll('dialog:modal')]);
  // Only the top one is not inert, so only it can be hit.
  return modals.length < 2 ? modals[0] : modals.find((modal) => encloses(modal, elementAt(innerWidth / 2, innerHeight / 2)));
}

/** A frame's body counts as focused even while the keys go to another document. */
const hasKeyboard = () => window === window.top || doc.hasFocus();

/** @type {(el: Element) => boolean} */
export const hasFocus = (el) => focusedElement() === el && hasKeyboard();

/** Focuses an element, or the editable region that it is a part of. @type {(el: Element, options?: FocusOptions) => void} */
export function giveFocus(el, options = undefined) {
  if (!hasKeyboard()) window.focus();
  props(props(el).isContentEditable && props(el).tabIndex < 0 ? closest(el, isEditingHost) ?? el : el).focus?.(options);
}

/** @param {Element} el */
export function requireFocus(el) {
  const focused = focusedElement();
  if (focused && (encloses(el, focused) || props(el).isContentEditable && encloses(focused, el))) return;
  throw new Refuse('refused', focused && focused !== doc.body ? `it does not take the focus, which is on ${mention(focused)}` : 'it does not take the focus');
}

// Typing at the caret.

import { isPlainField } from '../dom/editor.js';
import { hasPicker, isFillable } from '../dom/fields.js';
import { doc, isElement, isText, plain, props, styleOf } from '../dom/nodes.js';
import { Refuse } from '../dom/refuse.js';
import { isRendered } from '../dom/rendered.js';
import { deepElements, elementOf, encloses, focusedElement, shadowOf } from '../dom/tree.js';
import { isReadOnly } from '../aria/states.js';
import { resolve } from '../snapshot/resolve.js';
import { beginEntry, currentEntry, expectValue, planEntry } from './entry.js';
import { keyboardFacts } from './fields.js';
import { giveFocus, hasFocus, requireFocus, requireUsable } from './usable.js';
/** @import { Binding } from '../snapshot/resolve.js' */

/**
 * Checks where typing would go: to an element, or else to whatever has the focus.
 * @param {{target: Binding | null, text: string}} options
 */
export function aimAtCaret({ target, text }) {
  const el = target ? elementOf(resolve(target)) : focusedElement() ?? doc.body;
  const inner = target && !isFillable(el) ? deepElements(shadowOf(el) ?? el, true).filter((child) => isFillable(child) && isRendered(child)) : [];
  const field = inner.length === 1 ? inner[0] : el;
  if (target) requireUsable(field);
  planEntry(field, text);
  return { ...keyboardFacts(field, text), takesText: isFillable(field) && !hasPicker(field) };
}

/** A caret after an editor's last paragraph would begin another. @type {(el: Element) => Element} */
function lastBlockOf(el) {
  const last = [...plain(el).childNodes].findLast((child) => !isText(child) || /\S/.test(child.data));
  return last && isElement(last) && props(last).isContentEditable && plain(last).textContent && !styleOf(last).display.startsWith('inline') ? lastBlockOf(last) : el;
}

/** Focuses the element. One that lacked the focus and has no selection gets its caret at the end. */
export function placeCaret() {
  const { field } = currentEntry();
  if (hasFocus(field) || field === doc.body && !isFillable(field)) return;
  const selection = /** @type {Selection} */ (getSelection());
  const hadCaret = selection.anchorNode !== null && encloses(field, elementOf(selection.anchorNode));
  giveFocus(field);
  requireFocus(field);
  if (isPlainField(field) && field.selectionEnd === 0) field.setSelectionRange(field.value.length, field.value.length);
  else if (isPlainField(field) && field.selectionEnd === null) selection.modify('move', 'forward', 'documentboundary');
  else if (props(field).isContentEditable && !hadCaret) selection.collapse(lastBlockOf(field), plain(lastBlockOf(field)).childNodes.length);
}

/** Readies the element for typing. @param {{placeholder: string}} options */
export function enterAtCaret({ placeholder }) {
  const { field, text } = currentEntry();
  if (!isFillable(field) || hasPicker(field)) return;
  requireFocus(field);
  if (isReadOnly(field)) throw new Refuse('blocked', 'it is read-only');
  beginEntry(placeholder);
  // Some types of input do not tell where their caret is.
  if (isPlainField(field) && field.selectionStart !== null) expectValue(field.value.slice(0, field.selectionStart) + text + field.value.slice(field.selectionEnd ?? 0));
}

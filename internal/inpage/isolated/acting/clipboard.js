// Copies and pastes that only the page sees.

import { isTextField } from '../dom/fields.js';
import { doc, plain, props } from '../dom/nodes.js';
import { elementOf, encloses, focusedElement } from '../dom/tree.js';

/**
 * Sends an editor a clipboard event that leaves the real clipboard alone.
 * @param {'copy' | 'paste'} type
 * @param {DataTransfer} clipboardData
 * @returns {boolean} whether the page has handled it
 */
export function offerClipboard(type, clipboardData) {
  const focused = focusedElement() ?? doc.body;
  const anchor = props(focused).isContentEditable ? getSelection()?.anchorNode : undefined;
  const receiver = anchor && encloses(focused, elementOf(anchor)) && !plain(focused).shadowRoot ? elementOf(anchor) : focused;
  const event = new ClipboardEvent(type, { clipboardData, bubbles: true, cancelable: true, composed: true });
  // Some engines give the event a clipboard of its own, in place of the one that it was made with.
  copyData(clipboardData, event.clipboardData);
  const handled = !plain(receiver).dispatchEvent(event);
  copyData(event.clipboardData, clipboardData);
  return handled;
}

/** Is offerClipboard for the paste of a text. @param {{text: string}} options */
export function offerPaste({ text }) {
  const pasted = new DataTransfer();
  pasted.setData('text/plain', text);
  return offerClipboard('paste', pasted);
}

/** @type {(from: DataTransfer | null, to: DataTransfer | null) => void} */
function copyData(from, to) {
  if (from && to && from !== to) for (const type of from.types) to.setData(type, from.getData(type));
}

/** Returns what an editor would copy of its selection, drawn or not, if it tells. @type {(field: Element) => string | undefined} */
export function selectedInEditor(field) {
  const copied = new DataTransfer();
  if (offerClipboard('copy', copied) && copied.types.includes('text/plain')) return copied.getData('text/plain');
  // Others put it into their field, for the browser to copy.
  return isTextField(field) ? field.value.slice(field.selectionStart ?? 0, field.selectionEnd ?? 0) : undefined;
}

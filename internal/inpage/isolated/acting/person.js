// What a person does through the live view.

import { isTextField } from '../dom/fields.js';
import { attr, styleOf } from '../dom/nodes.js';
import { isPassword } from '../dom/secrets.js';
import { focusedElement } from '../dom/tree.js';
import { announceChange } from './act.js';

/** Returns the size of what a picture shows. Only a phone zooms out, and only a desktop has scroll bars. @param {{phone: boolean}} options */
export const screenSize = ({ phone }) => phone ? { width: visualViewport?.width, height: visualViewport?.height } : { width: innerWidth, height: innerHeight };

/** @type {Set<HTMLInputElement | HTMLTextAreaElement>} */
const typedInto = new Set();

/** Remembers the field that the next key goes to, and tells whether that is a password's. */
export function expectTyping() {
  const field = focusedElement();
  if (!field || !isTextField(field)) return false;
  typedInto.add(field);
  return isPassword(field);
}

/** Returns what those fields hold, which the page may have formatted, and forgets them. */
export function takeTyped() {
  const fields = [...typedInto].map((field) => ({ name: attr(field, 'name') ?? '', value: field.value, password: isPassword(field) }));
  typedInto.clear();
  return fields;
}

/** @type {HTMLOptionElement[]} */
let listed = [];

/** Closes the list of a select, which is a window of the browser's and in no picture of the page, and returns what it offered. */
export function takeOpenList() {
  const select = focusedElement();
  if (!(select instanceof HTMLSelectElement) || !select.matches(':is(:open)') || styleOf(select).appearance === 'base-select') return [];
  select.blur();
  select.focus({ preventScroll: true });
  listed = [...select.options].filter((option) => styleOf(option).display !== 'none');
  return listed.map((option) => ({ label: option.label, selected: option.selected, disabled: option.matches(':disabled') }));
}

/** @param {{index: number}} options */
export function chooseListed({ index }) {
  const option = listed[index], select = option?.closest('select');
  if (!select || option.selected || option.matches(':disabled')) return;
  option.selected = true;
  announceChange(select);
}

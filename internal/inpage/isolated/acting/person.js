// What a person types and pastes through the live view.

import { isTextField } from '../dom/fields.js';
import { attr } from '../dom/nodes.js';
import { isPassword } from '../dom/secrets.js';
import { focusedElement } from '../dom/tree.js';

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

// The fields whose text must not be shown.

import { isTextField } from './fields.js';
import { attr, props, styleOf } from './nodes.js';

/** Fields that stay secret when a "show password" button changes their type. @type {WeakSet<Element>} */
const passwords = new WeakSet();

/**
 * The fields that a secret was typed into, what stands for it, and the letters of the plain texts that came after it.
 * @type {WeakMap<Element, {text: string, placeholder: string, plain: string}>}
 */
const secretFields = new WeakMap();

/** @type {(text: string) => string} */
const lettersOf = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** With no placeholder, the text has no secret. @type {(field: Element, text: string, placeholder: string) => void} */
export function hideSecretIn(field, text, placeholder) {
  if (placeholder) secretFields.set(field, { text, placeholder, plain: '' });
}

/** The field keeps its mark, since the page may refuse the text, or undo it. @type {(field: Element, text: string) => void} */
export function notePlainText(field, text) {
  const secret = secretFields.get(field);
  if (secret) secret.plain += lettersOf(text);
}

/**
 * Go hides a secret that it finds whole. This hides one that the field has formatted, filtered or cut.
 * @type {(field: Element, value: string) => string}
 */
export function withoutSecret(field, value) {
  const secret = secretFields.get(field);
  if (!secret || value.includes(secret.text) || secret.plain.includes(lettersOf(value))) return value;
  const [held, given] = [value, secret.text].map((text) => [...lettersOf(text)]);
  let at = 0;
  const isPart = held.every((char) => (at = given.indexOf(char, at) + 1) > 0);
  const sharesRun = held.some((_, i) => i + 4 <= held.length && given.join('').includes(held.slice(i, i + 4).join('')));
  return isPart || sharesRun ? secret.placeholder : value;
}

/** Whether a field is, or was ever seen to be, a secret one. @type {(el: Element) => boolean} */
export function isPassword(el) {
  if (!isTextField(el)) return false;
  if (props(el).type === 'password' || /-password/.test(attr(el, 'autocomplete') ?? '')
    || /disc|circle|square/.test(styleOf(el).getPropertyValue('-webkit-text-security'))) passwords.add(el);
  return passwords.has(el);
}

/** @type {(field: HTMLInputElement | HTMLTextAreaElement) => boolean} */
export function isSecret(field) {
  const secret = secretFields.get(field);
  return isPassword(field) || secret !== undefined && (field.value.includes(secret.text) || withoutSecret(field, field.value) !== field.value);
}

/** Returns what Go needs to hide a password field's value, and nothing for another element. @param {Element} el */
export const passwordIn = (el) => isPassword(el) ? { name: attr(el, 'name') ?? '', value: String(props(el).value) } : undefined;

// Helpers for plain strings.

/** A soft hyphen, a zero-width space or a word joiner. It only says where a line may break, and a person sees one word. */
export const BREAK_HINT = /[\u00ad\u200b\u2060]/g;

/** Collapses and trims white space, and drops what only hints at a break. @type {(text: string) => string} */
export const squeeze = (text) => text.replace(BREAK_HINT, '').replace(/ \s+|(?! )\s+/g, ' ').trim(); // a lone space is left alone, which is quicker

/** @type {(words: string) => Set<string>} */
export const setOf = (words) => new Set(words.trim().split(/\s+/));

/** @type {(text: string) => string} */
export const escapeHTML = (text) => text.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);

/** @type {(a: string, b: string) => boolean} */
export const differInDigits = (a, b) => a.replace(/[\p{Nd}\s():]+/gu, '') === b.replace(/[\p{Nd}\s():]+/gu, '');

/** @type {(text: string) => string} */
export function hashText(text) {
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash, 31) + text.charCodeAt(i) | 0;
  return (hash >>> 0).toString(36);
}

// Helpers for plain strings.

/** Collapses and trims white space, zero-width spaces included. @type {(text: string) => string} */
export const squeeze = (text) => text.replace(/ [\s\u200b]+|(?! )[\s\u200b]+/g, ' ').trim(); // a lone space is left alone, which is quicker
/** @type {(words: string) => Set<string>} */
export const setOf = (words) => new Set(words.trim().split(/\s+/));

/** @type {(text: string) => string} */
export const escapeHTML = (text) => text.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);

/** @type {(a: string, b: string) => boolean} */
export const differInDigits = (a, b) => a.replace(/[\p{Nd}\s():]+/gu, '') === b.replace(/[\p{Nd}\s():]+/gu, '');

// Texts that tell a time in words. The browser knows those of every language.

import { doc } from '../dom/nodes.js';

/** @type {Intl.RelativeTimeFormatUnit[]} */
const UNITS = ['second', 'minute', 'hour', 'day', 'week', 'month', 'year'];
/** Between them, these take each plural form of most languages. */
const COUNTS = [-21, -5, -2, -1, 1, 2, 5];

/** Returns a pattern for a phrase. Its number may be any, or a word such as "a few". @type {(parts: {type: string, value: string}[]) => string} */
function patternOf(parts) {
  const source = parts.map(({ type, value }) => {
    if (type === 'integer') return '[\\p{L}\\d ]{1,12}';
    return type === 'day' ? '\\d+' : value.replace(/[.*+?^${}()|[\]\\]/g, '\\$&').replace(/\s/g, '\\s');
  }).join('');
  // A script without capitals may have no spaces either.
  return `(?<![\\p{Ll}\\p{Lu}])${source}(?![\\p{Ll}\\p{Lu}])`;
}

/** Returns the patterns of "3 hours ago", "yesterday", "now" and "May 4" in a language. @type {(language: string) => string[]} */
const patternsIn = (language) => /** @type {const} */ (['long', 'short']).flatMap((style) => {
  const [counted, named] = /** @type {const} */ (['always', 'auto']).map((numeric) => new Intl.RelativeTimeFormat(language, { style, numeric }));
  const date = new Intl.DateTimeFormat(language, { month: style, day: 'numeric' });
  const dates = Array.from({ length: 12 }, (_, month) => date.formatToParts(new Date(2000, month, 9)));
  return [
    ...UNITS.flatMap((unit) => COUNTS.map((count) => counted.formatToParts(count, unit))),
    named.formatToParts(0, 'second'), ...[-1, 0, 1].map((count) => named.formatToParts(count, 'day')),
    ...dates, ...dates.map((parts) => parts.toReversed()),
  ].map(patternOf);
});

/** By the document's language. @type {Map<string, RegExp>} */
const knownPatterns = new Map();

/** Tells of each text whether it has a time in words, in the document's language or the browser's. @param {{texts: string[]}} options */
export function tellTimes({ texts }) {
  const stated = /^[a-z]{2,3}\b/i.exec(doc.documentElement.lang)?.[0] ?? navigator.language;
  const pattern = knownPatterns.get(stated) ?? new RegExp([...new Set([stated, navigator.language].flatMap(patternsIn))].join('|'), 'iu');
  knownPatterns.set(stated, pattern);
  return texts.map((text) => pattern.test(text));
}

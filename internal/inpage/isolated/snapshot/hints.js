// A few words for each control that has no name. Which words tell something is
// learnt from the page: those of a style or a library are all over it.

import { attr, doc, isElement, plain, styleOf, tagOf, VectorElement } from '../dom/nodes.js';
import { deepElements, elementOf, shadowOf } from '../dom/tree.js';
/** @import { Item } from './item.js' */

const HINT_WORDS = 3;
/** A word is left out if it is more than so many times as common as the rarest of its control. */
const COMMONNESS = 4;
/** How many elements' classes are counted. */
const SAMPLE = 2000;

/** Returns the words of a name such as zoomOut or arrow-up. Alone, a short one is an abbreviation. @type {(token: string) => string[]} */
function wordsOfToken(token) {
  if (/[:[/]/.test(token)) return []; // such as hover:bg-red
  const words = token.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').toLowerCase().split(/[^\p{L}\p{N}]+/u);
  return words.filter((word, i) => /^\p{L}{1,20}$/u.test(word) && (word.length > 2 || i > 0 && i === words.length - 1 && words[i - 1].length > 2));
}

/** Splitting is most of the work, and a page has the same classes each time. @type {Map<string, string[]>} */
const knownWords = new Map();

/** @type {(text: string | null | undefined) => string[]} */
function wordsOf(text) {
  if (!text) return [];
  if (knownWords.size > 4 * SAMPLE) knownWords.clear();
  let words = knownWords.get(text);
  if (!words) knownWords.set(text, words = text.slice(0, 200).split(/\s+/).flatMap(wordsOfToken));
  return words;
}

/** @type {(url: string | null | undefined) => string} */
const fileStem = (url) => url && !url.startsWith('data:') ? url.replace(/\?[^#]*/, '').split(/[/#]/).pop()?.replace(/\.\w+$/, '') ?? '' : '';

/** Returns the values of an element's title and name, and of the attributes that its author has made up. @type {(el: Element) => string[]} */
const statedValues = (el) => [...plain(el).attributes]
  .filter(({ name, value }) => /^(title$|name$|data-)/.test(name) || !(el instanceof VectorElement || name in el || /^class$|-/.test(name)) && value !== name)
  .map(({ value }) => value.slice(0, 200)).filter((value) => !/^(true|false)$|[{(=]/.test(value));

/** Returns the words that an element and its icon offer, the most telling first. @type {(item: Item) => string[]} */
function hintWordsOf({ node, role }) {
  const el = elementOf(node);
  const inner = deepElements(shadowOf(el) ?? el).slice(0, 6);
  const parts = [...inner.reverse(), el];
  const pictures = parts.map((part) => fileStem(tagOf(part) === 'use' || tagOf(part) === 'img' ? attr(part, 'href') ?? attr(part, 'xlink:href') ?? attr(part, 'src')
    : /^url\("(.*?)"/.exec(styleOf(part).backgroundImage)?.[1]));
  // An icon font's ligature is a word.
  const ligature = /^[a-z_]+$/.test(plain(el).textContent?.trim() ?? '') ? plain(el).textContent : '';
  /** @type {(texts: (string | null)[]) => string[]} */
  const newsIn = (texts) => texts.flatMap(wordsOf).filter((word) => word !== role && !parts.some((part) => tagOf(part) === word));
  const words = newsIn([...parts.flatMap(statedValues), ligature, ...pictures, ...parts.map((part) => attr(part, 'id')), ...parts.map((part) => attr(part, 'class'))]);
  const parent = el.parentElement;
  return [...new Set(words.length || !parent ? words : newsIn([attr(parent, 'id'), attr(parent, 'class')]))];
}

/** Returns in how many of some lists each word is. @type {(lists: string[][]) => (word: string) => number} */
function tally(lists) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const words of lists) for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return (word) => counts.get(word) ?? 0;
}

/** Gives a hint to each control that says nothing of itself, and returns how many those are. @type {(controls: Item[]) => number} */
export function addHints(controls) {
  const nameless = controls.filter((item) => !item.name && !item.placeholder && !item.children.some((child) => child.name || child.children.length) && isElement(item.node));
  if (!nameless.length) return 0;
  const offered = nameless.map(hintWordsOf);
  const kinds = [...new Set(offered.map((words) => words.join(' ')))];
  const inKinds = tally(kinds.map((words) => words.split(' ')));
  const classes = new Set(doc.querySelectorAll('[class]').values().take(SAMPLE).map((el) => attr(el, 'class')));
  const inClasses = tally([...classes].map(wordsOf));
  // Of words that are as common, the one that begins a name is a family's, as in icon-trash.
  const families = new Set([...classes].join(' ').match(/(?<!\S)[^\s_-]+(?=[_-])/g));
  /** @type {(word: string) => number} */
  const commonness = (word) => Math.max(inKinds(word), inClasses(word)) + (families.has(word) ? .5 : 0);
  nameless.forEach((item, i) => {
    const rarest = offered[i].toSorted((a, b) => commonness(a) - commonness(b)).slice(0, HINT_WORDS);
    const telling = rarest.filter((word) => commonness(word) <= COMMONNESS * commonness(rarest[0]));
    const some = telling.filter((word) => inKinds(word) < kinds.length);
    item.hint = offered[i].filter((word) => (some.length ? some : telling).includes(word)).join(' ');
  });
  return nameless.length;
}

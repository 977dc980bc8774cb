// A few words for each control that has no name. Which words tell something is
// learnt from the page: those of a style or a library are all over it.

import { attr, attributeNames, doc, isElement, plain, styleOf, tagOf, VectorElement } from '../dom/nodes.js';
import { deepElements, elementOf, shadowOf } from '../dom/tree.js';
/** @import { Item } from './item.js' */

/** Words, each with how far it is from the end of its name. A name runs from its family to its meaning, as icon-trash does. @typedef {Map<string, number>} Offer */

const HINT_WORDS = 3;
/** A word is left out if it is more than so many times as common as the rarest of its control. */
const COMMONNESS = 4;
/** How many of a page's elements its words are learnt from. */
const SAMPLE = 2000;

/** Returns the words of a name such as zoomOut or arrow-up. Alone, a short one is an abbreviation. @type {(token: string) => string[]} */
function wordsOfName(token) {
  if (/[:[/]/.test(token)) return []; // such as hover:bg-red
  const words = token.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').toLowerCase().split(/[^\p{L}\p{N}]+/u);
  return words.filter((word, i) => /^\p{L}{1,20}$/u.test(word) && (word.length > 2 || i > 0 && i === words.length - 1 && words[i - 1].length > 2));
}

/** Splitting is most of the work, and a page has the same classes each time. @type {Map<string, string[][]>} */
const knownNames = new Map();

/** Returns the words of each name in a text. @type {(text: string | null) => string[][]} */
function namesIn(text) {
  if (!text) return [];
  if (knownNames.size > 4 * SAMPLE) knownNames.clear();
  let names = knownNames.get(text);
  if (!names) knownNames.set(text, names = text.slice(0, 200).split(/\s+/).map(wordsOfName));
  return names;
}

/** @type {(url: string | null | undefined) => string} */
const fileStem = (url) => url && !url.startsWith('data:') ? url.replace(/\?[^#]*/, '').split(/[/#]/).pop()?.replace(/\.\w+$/, '') ?? '' : '';

/** Returns an element's title and name, and the attributes that its author has made up. @type {(el: Element) => Attr[]} */
const statedOn = (el) => [...plain(el).attributes]
  .filter(({ name }) => /^(title$|name$|data-)/.test(name) || !(el instanceof VectorElement || name in el || /^class$|-/.test(name)))
  .filter(({ name, value }) => value.length <= 200 && value !== name && !/^(true|false)$|[{(=]/.test(value));

/** @type {(attribute: Attr) => string} */
const pairOf = ({ name, value }) => `${name}=${value}`;

/** Returns the texts that an element and its icon offer, the most telling first. @type {(item: Item, isIdle: (attribute: Attr) => boolean) => Offer} */
function offerOf({ node, role }, isIdle) {
  const el = elementOf(node);
  const parts = [...deepElements(shadowOf(el) ?? el).slice(0, 6).filter((part) => styleOf(part).display !== 'none').reverse(), el];
  const stated = parts.flatMap(statedOn).filter((attribute) => !isIdle(attribute)).map(({ value }) => value);
  const pictures = parts.map((part) => fileStem(tagOf(part) === 'use' || tagOf(part) === 'img' ? attr(part, 'href') ?? attr(part, 'xlink:href') ?? attr(part, 'src')
    : /^url\("(.*?)"/.exec(styleOf(part).backgroundImage)?.[1]));
  // An icon font's ligature is a word.
  const ligature = /^[a-z_]+$/.test(plain(el).textContent?.trim() ?? '') ? plain(el).textContent : '';
  /** @type {(texts: (string | null)[]) => Offer} */
  function newsIn(texts) {
    /** @type {Offer} */
    const offer = new Map();
    for (const name of texts.flatMap(namesIn)) {
      const words = name.filter((word) => word !== role && !parts.some((part) => tagOf(part) === word));
      words.forEach((word, i) => offer.set(word, Math.min(words.length - 1 - i, offer.get(word) ?? Infinity)));
    }
    return offer;
  }
  const own = newsIn([...stated, ligature, ...pictures, ...parts.map((part) => attr(part, 'id')), ...parts.map((part) => attr(part, 'class'))]);
  const parent = el.parentElement;
  return own.size || !parent ? own : newsIn([attr(parent, 'id'), attr(parent, 'class')]);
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
  // An attribute that controls of several names have alike is a state, or a style.
  const named = [...new Map(controls.slice(0, SAMPLE).filter(({ name, node }) => name && isElement(node)).map(({ name, node }) => [name, elementOf(node)])).values()];
  const onNamed = tally(named.map((el) => attributeNames(el).some((name) => name.startsWith('data-')) ? statedOn(el).map(pairOf) : []));
  const offers = nameless.map((item) => offerOf(item, (attribute) => onNamed(pairOf(attribute)) > 1));
  const kinds = [...new Set(offers.map((offer) => [...offer.keys()].join(' ')))];
  const inKinds = tally(kinds.map((words) => words.split(' ')));
  const classes = new Set(doc.querySelectorAll('[class]').values().take(SAMPLE).map((el) => attr(el, 'class')));
  const inClasses = tally([...classes].map((list) => namesIn(list).flat()));
  /** @type {(word: string) => number} */
  const commonness = (word) => Math.max(inKinds(word), inClasses(word));
  nameless.forEach((item, i) => {
    const rarest = [...offers[i]].sort(([a, aBefore], [b, bBefore]) => commonness(a) - commonness(b) || aBefore - bBefore).slice(0, HINT_WORDS).map(([word]) => word);
    const telling = rarest.filter((word) => commonness(word) <= COMMONNESS * commonness(rarest[0]));
    const some = telling.filter((word) => inKinds(word) < kinds.length);
    item.hint = [...offers[i].keys()].filter((word) => (some.length ? some : telling).includes(word)).join(' ');
  });
  return nameless.length;
}

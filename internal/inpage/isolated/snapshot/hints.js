// A few words for each control that has no name.

import { attr, isElement, plain, styleOf, tagOf } from '../dom/nodes.js';
import { setOf } from '../dom/strings.js';
import { deepElements, elementOf, shadowOf } from '../dom/tree.js';
/** @import { Item } from './item.js' */

const HINT_WORDS = 3;

/** Words of class names and paths that tell no control from another. */
const IDLE_WORDS = setOf(`active align basic block bold border btn button center circle clickable col compact container content control css default disabled
  dist el element fa far fas fill filled flex focus focused font glyph glyphicon grid hidden hover icon icons ico image images img inline inner input is item items
  js justify large lg light link lucide material md mdi medium mini mod mui none normal octicon outer outline outlined png pointer primary regular relative absolute root
  rounded secondary selected shadow size sm small solid static style svg text tiny transition ui visible widget wrap wrapper xl xs`);

/** @type {(text: string | null | undefined) => string[]} */
const wordsOf = (text) => (text ?? '').slice(0, 200).split(/\s+/).filter((token) => !/[:[/]/.test(token)) // such as hover:bg-red
  .flatMap((token) => token.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').toLowerCase().split(/[^\p{L}\p{N}]+/u))
  .filter((word) => /^\p{L}{3,20}$|^(up|x)$/u.test(word) && !IDLE_WORDS.has(word));

/** @type {(url: string | null | undefined) => string} */
const fileStem = (url) => url && !url.startsWith('data:') ? url.replace(/\?[^#]*/, '').split(/[/#]/).pop()?.replace(/\.\w+$/, '') ?? '' : '';

/** Returns the words that an element and its icon offer, the most telling first. @type {(el: Element) => string[]} */
function hintWordsOf(el) {
  const inner = deepElements(shadowOf(el) ?? el).slice(0, 6);
  const parts = [...inner.reverse(), el];
  const stated = parts.flatMap((part) => [...plain(part).attributes]
    .filter(({ name }) => /^(title|name|icon|data-(.*-)?(title|tooltip|tooltip-content|label|icon|action|command|testid))$/.test(name)).map(({ value }) => value));
  const pictures = parts.map((part) => fileStem(tagOf(part) === 'use' || tagOf(part) === 'img' ? attr(part, 'href') ?? attr(part, 'xlink:href') ?? attr(part, 'src')
    : /^url\("(.*?)"/.exec(styleOf(part).backgroundImage)?.[1]));
  // An icon font's ligature is a word.
  const ligature = /^[a-z_]+$/.test(plain(el).textContent?.trim() ?? '') ? plain(el).textContent : '';
  const words = [...stated, ligature, ...pictures, ...parts.map((part) => attr(part, 'id')), ...parts.map((part) => attr(part, 'class'))].flatMap(wordsOf);
  return [...new Set(words.length || !el.parentElement ? words : ['id', 'class'].flatMap((name) => wordsOf(attr(/** @type {Element} */ (el.parentElement), name))))];
}

/** Gives a hint to each control that says nothing of itself, and returns how many those are. @type {(controls: Item[]) => number} */
export function addHints(controls) {
  const nameless = controls.filter((item) => !item.name && !item.placeholder && !item.children.some((child) => child.name || child.children.length) && isElement(item.node));
  const offered = nameless.map((item) => hintWordsOf(elementOf(item.node)));
  // A word tells the more, the fewer kinds of control have it.
  /** @type {Map<string, number>} */
  const kinds = new Map();
  const distinct = new Set(offered.map((words) => words.join(' ')));
  for (const words of distinct) for (const word of words.split(' ')) kinds.set(word, (kinds.get(word) ?? 0) + 1);
  nameless.forEach((item, i) => {
    const telling = offered[i].toSorted((a, b) => (kinds.get(a) ?? 0) - (kinds.get(b) ?? 0)).slice(0, HINT_WORDS);
    const some = telling.filter((word) => (kinds.get(word) ?? 0) < distinct.size);
    item.hint = offered[i].filter((word) => (some.length ? some : telling).includes(word)).join(' ');
  });
  return nameless.length;
}

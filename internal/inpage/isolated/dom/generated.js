// The text that style sheets put before or after an element's content. Asking
// each element for its pseudo-elements would double the cost of a walk.

import { remembered } from './memo.js';
import { plain, styleOf } from './nodes.js';
import { splitSelectors } from './selectors.js';
/** @import { StyleIndex } from './sheets.js' */

/** Generated text that says something: punctuation and signs are decoration. @type {(text: string) => string} */
export const tellingText = (text) => /[\p{L}\p{N}\p{Sc}]/u.test(text) ? text : '';

/** The selectors of each sheet that generate telling text, as of so many rules. @type {WeakMap<CSSStyleSheet, {rules: number, selectors: string[]}>} */
const generatingSelectors = new WeakMap();

/** @type {(rules: CSSRuleList, found: string[], outer?: string) => string[]} */
function collectGenerating(rules, found, outer = '') {
  // An iterator is slow in code that runs once for each page.
  for (let i = 0, count = rules.length; i < count; i++) {
    const rule = /** @type {any} */ (rules[i]);
    const content = rule.style?.content;
    const inner = rule.styleSheet?.cssRules ?? rule.cssRules;
    // The browser spells a selector anew for each reading, which costs more than all else here.
    if (!content && !inner?.length) continue;
    const own = (outer ? rule.selectorText?.replaceAll('&', `:is(${outer})`) : rule.selectorText) ?? outer;
    // Icon fonts have thousands of rules, each with one private character.
    if (content && (/attr\(|var\(/.test(content) || tellingText(content.match(/"(?:[^"\\]|\\.)*"/g)?.join('') ?? ''))) {
      for (const selector of splitSelectors(own)) {
        if (/::?(before|after)/.test(selector)) found.push(selector.replace(/(^|[ >+~])(?=::?(before|after))/, '$1*').replace(/::?(before|after).*/, ''));
      }
    }
    if (inner?.length && !(rule instanceof CSSKeyframesRule)) collectGenerating(inner, found, own);
  }
  return found;
}

/** Returns the elements that a root's sheets give telling text, or null for any. @type {(root: Document | ShadowRoot) => Set<Element> | null} */
function generatorsIn(root) {
  /** @type {Set<Element>} */
  const elements = new Set();
  try {
    for (const sheet of [...plain(root).styleSheets, ...plain(root).adoptedStyleSheets]) {
      let known = generatingSelectors.get(sheet);
      if (known?.rules !== sheet.cssRules.length) generatingSelectors.set(sheet, known = { rules: sheet.cssRules.length, selectors: collectGenerating(sheet.cssRules, []) });
      if (known.selectors.length) for (const el of plain(root).querySelectorAll(known.selectors.join())) elements.add(el);
    }
  } catch {
    return null; // a sheet from another origin
  }
  return elements;
}

/** Whether the sheets of an element's own tree may give it telling text. @type {(el: Element, root: Node) => boolean} */
export function mayGenerateText(el, root) {
  const generators = remembered(generatorsIn, /** @type {Document | ShadowRoot} */ (root));
  return generators === null || generators.has(el);
}

/** The text of a pseudo-element, less the private characters of icon fonts. @type {(el: Element, pseudo: string, index: StyleIndex | undefined) => string} */
export function generatedText(el, pseudo, index) {
  if (index && !index.mayGenerate(el)) return '';
  const style = styleOf(el, pseudo);
  const { content } = style;
  if (!content.includes('"') || style.display === 'none' || style.visibility !== 'visible') return '';
  let text = '';
  // Functions such as url("…") are matched only to skip the strings in them.
  for (const [token, quoted] of content.matchAll(/[\w-]+\((?:"(?:[^"\\]|\\.)*"|[^")])*\)|"((?:[^"\\]|\\.)*)"|\//g)) {
    if (token === '/') text = ''; // alternative text follows
    else text += quoted ?? '';
  }
  text = text.replace(/\\([0-9a-f]{1,6}) ?|\\(.)/gi, (_, hex, char) => char ?? String.fromCodePoint(parseInt(hex, 16)));
  text = text.replace(/\p{Co}/gu, '');
  return style.display === 'inline' || !text ? text : ` ${text} `;
}

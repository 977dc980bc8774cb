// CSS selectors that see through open shadow roots.

import { doc, matches, plain } from './nodes.js';
import { Refuse } from './refuse.js';
import { deepElements } from './tree.js';

/**
 * Splits a selector list into selectors, and each at its descendant and child
 * combinators. A step's combinator leads to it from the step before.
 * @type {(list: string) => {combinator: string, compound: string}[][]}
 */
function parseSelectors(list) {
  const selectors = [[{ combinator: ' ', compound: '' }]];
  let nesting = 0;
  const tokens = /\\[0-9a-f]{1,6}\s?|\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\/\*.*?\*\/|\s*[>+~,]\s*|\s+|./gis;
  for (const [token] of list.trim().matchAll(tokens)) {
    const steps = selectors[selectors.length - 1];
    const mark = token.trim();
    if (mark === '(' || mark === '[') nesting++;
    if (mark === ')' || mark === ']') nesting--;
    if (token.startsWith('/*')) continue;
    if (nesting || mark !== ',' && mark !== '>' && mark !== '') steps[steps.length - 1].compound += token;
    else if (mark === ',') selectors.push([{ combinator: ' ', compound: '' }]);
    else steps.push({ combinator: mark || ' ', compound: '' });
  }
  return selectors.map((steps) => steps.filter((step) => step.compound));
}

/** @type {(el: Element) => Element | null} */
function parentOrHost(el) {
  const parent = plain(el).parentNode;
  return parent instanceof ShadowRoot ? parent.host : plain(el).parentElement;
}

/** @type {(el: Element, steps: {combinator: string, compound: string}[], at: number) => boolean} */
function matchesAcrossRoots(el, steps, at) {
  if (!matches(el, steps[at].compound)) return false;
  if (at === 0) return true;
  for (let outer = parentOrHost(el); outer; outer = parentOrHost(outer)) {
    if (matchesAcrossRoots(outer, steps, at - 1)) return true;
    if (steps[at].combinator === '>') break;
  }
  return false;
}

/** @type {(selector: string) => Element[]} */
export function selectAll(selector) {
  /** @type {Set<Element>} */
  let light;
  try {
    light = new Set(doc.querySelectorAll(selector));
  } catch {
    throw new Refuse('invalid', `${JSON.stringify(selector)} is not a valid CSS selector`);
  }
  const selectors = parseSelectors(selector);
  return deepElements(document).filter((el) => light.has(el)
    || plain(el).getRootNode() !== document && selectors.some((steps) => matchesAcrossRoots(el, steps, steps.length - 1)));
}

/** @type {(list: string) => string[]} */
export const splitSelectors = (list) => parseSelectors(list).map((steps) => steps.map((step, i) => i ? `${step.combinator} ${step.compound}` : step.compound).join(' '));

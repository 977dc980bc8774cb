// CSS selectors that see through open shadow roots.

import { doc, matches, plain } from './nodes.js';
import { Refuse } from './refuse.js';
import { deepElements } from './tree.js';

/** A step's combinator leads to it from the step before. @typedef {{combinator: string, compound: string}[]} Steps */

/** Splits a selector list into selectors, and each at its combinators. @type {(list: string) => Steps[]} */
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
    if (nesting || !/^[>+~,]?$/.test(mark)) steps[steps.length - 1].compound += token;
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

/** Returns the elements that a selector's first step stands for, where its last stands for el. @type {(el: Element, steps: Steps) => Element[]} */
function startsOf(el, steps) {
  let reached = matches(el, steps[steps.length - 1].compound) ? [el] : [];
  for (let at = steps.length - 1; at > 0 && reached.length; at--) {
    const { combinator } = steps[at];
    const back = '+~'.includes(combinator) ? (/** @type {Element} */ from) => plain(from).previousElementSibling : parentOrHost;
    /** @type {Set<Element>} */
    const before = new Set();
    for (const from of reached) {
      for (let other = back(from); other && !before.has(other); other = '>+'.includes(combinator) ? null : back(other)) before.add(other);
    }
    reached = [...before].filter((other) => matches(other, steps[at - 1].compound));
  }
  return reached;
}

/** @type {(selector: string, given?: string) => NodeListOf<Element>} */
function selectNatively(selector, given = selector) {
  try {
    return doc.querySelectorAll(selector);
  } catch {
    throw new Refuse('invalid', `${JSON.stringify(given)} is not a valid CSS selector`);
  }
}

/** @type {(selector: string) => Element[]} */
export function selectAll(selector) {
  const light = new Set(selectNatively(selector));
  const selectors = parseSelectors(selector);
  return deepElements(document).filter((el) => light.has(el) || plain(el).getRootNode() !== document && selectors.some((steps) => startsOf(el, steps).length));
}

/**
 * Returns the elements that a selector finds within others, each with all the elements from which it does.
 * Every step of it must lie in such a scope, for which :scope or a leading combinator stands.
 * @type {(list: string) => Map<Element, Element[]>}
 */
export function selectScoped(list) {
  const selectors = parseSelectors(list).map((steps) => {
    const scoped = steps.filter(({ compound }) => compound.includes(':scope'));
    if (scoped.some((step) => step !== steps[0] || /\(.*:scope/.test(step.compound))) throw new Refuse('invalid', ':scope can only begin a selector');
    return scoped.length ? steps : [{ combinator: ' ', compound: ':scope' }, ...steps];
  });
  selectNatively(list.replace(/^\s*[>+~]|(?<=,)\s*[>+~]/g, ''), list);
  return new Map(deepElements(document).flatMap((el) => {
    const scopes = selectors.flatMap((steps) => startsOf(el, steps));
    return scopes.length ? [[el, scopes]] : [];
  }));
}

/** @type {(list: string) => string[]} */
export const splitSelectors = (list) => parseSelectors(list).map((steps) => steps.map((step, i) => i ? `${step.combinator} ${step.compound}` : step.compound).join(' '));

// Finding elements by what a test knows of them.

import { isVisible } from '../dom/boxes.js';
import { isShown, labelsOf, standIn } from '../dom/fields.js';
import { idOf } from '../dom/ids.js';
import { attr, doc, isElement, plain, props, tagOf } from '../dom/nodes.js';
import { Refuse } from '../dom/refuse.js';
import { isPassword } from '../dom/secrets.js';
import { selectAll } from '../dom/selectors.js';
import { squeeze } from '../dom/strings.js';
import { visibleText } from '../dom/text.js';
import { closest, deepElements, eachChild, focusedElement, parentOf } from '../dom/tree.js';
import { nameOf } from '../aria/names.js';
import { ARIA_ROLES, CONTROL_ROLES, hasOwnName, ROLE_SYNONYMS, roleOf, TAG_ROLES } from '../aria/roles.js';
import { isDisabled, shownValue, statesOf } from '../aria/states.js';
import { isVolatile } from '../snapshot/drift.js';
import { identityOf } from '../snapshot/identity.js';

const QUERY_LIMIT = 200;

/**
 * The forms of package locator.
 * @typedef {{words: string, exact?: boolean, regexp?: string}} Pattern
 * @typedef {{kind: string, text: Pattern, role?: string, inner?: LocatorStep[], index?: number}} LocatorStep
 */

/** Returns the test of a pattern. Plain words match in part, whatever their case. @type {(pattern: Pattern) => (text: string) => boolean} */
function testOf({ words, exact, regexp }) {
  const wanted = squeeze(words);
  if (regexp === undefined) return (text) => exact ? text === wanted : text.toLowerCase().includes(wanted.toLowerCase());
  const compiled = new RegExp(regexp, 'u');
  return (text) => compiled.test(text);
}

/** Returns the innermost elements whose text matches. @type {(root: Element, pattern: Pattern, test: (text: string) => boolean) => Element[]} */
function innermostWithText(root, pattern, test) {
  const text = visibleText(root);
  if (!text.toLowerCase().includes(squeeze(pattern.words).toLowerCase()) || !text) return [];
  /** @type {Element[]} */
  const inner = [];
  eachChild(root, (child) => { if (isElement(child)) inner.push(...innermostWithText(child, pattern, test)); });
  return inner.length || !test(text) ? inner : [root];
}

/**
 * Plain words match in full if anything does, and else in part.
 * @type {(elements: Element[], pattern: Pattern, textOf: (el: Element) => string) => Element[]}
 */
function bestMatches(elements, pattern, textOf) {
  const test = testOf(pattern);
  const texts = elements.map(textOf);
  const whole = pattern.regexp === undefined ? elements.filter((_, i) => texts[i] === squeeze(pattern.words)) : [];
  return whole.length ? whole : elements.filter((_, i) => test(texts[i]));
}

/** @type {(el: Element) => boolean} */
const isLabelled = (el) => CONTROL_ROLES.has(roleOf(el)) && (hasOwnName(el) || labelsOf(el).length > 0 || attr(el, 'placeholder') !== null);

/** @type {(el: Element) => string} */
export const nameForTests = (el) => nameOf(el, roleOf(el)).name || visibleText(el);

/** Returns what one step finds in some elements, or in the document if there are none. @type {(step: LocatorStep, scopes: Element[] | null) => Element[]} */
function search({ kind, role, text }, scopes) {
  if (kind === 'Text') {
    const test = testOf(text);
    return bestMatches([...new Set((scopes ?? [doc.documentElement]).flatMap((scope) => innermostWithText(scope, text, test)))], text, visibleText);
  }
  const outer = new Set(scopes);
  const isInside = (/** @type {Element} */ el) => !scopes || closest(parentOf(el), (above) => outer.has(above)) !== null;
  if (kind === 'CSS') return selectAll(text.words).filter(isInside);
  /** @type {(test: (el: Element) => unknown) => Element[]} */
  const shown = (test) => deepElements(document, true).filter((el) => test(el) && isInside(el) && isShown(el));
  switch (kind) {
    case 'Role': {
      const all = shown((el) => roleOf(el) === (ROLE_SYNONYMS.get(role ?? '') ?? role));
      return text.words || text.exact || text.regexp !== undefined ? bestMatches(all, text, nameForTests) : all;
    }
    case 'Label':
      return bestMatches(shown(isLabelled), text, (el) => nameOf(el, roleOf(el)).name);
    case 'Placeholder':
      return bestMatches(shown((el) => attr(el, 'placeholder') !== null), text, (el) => squeeze(attr(el, 'placeholder') ?? ''));
    default: {
      const test = testOf({ ...text, exact: true });
      return deepElements(document, true).filter((el) => attr(el, 'data-testid') !== null && test(attr(el, 'data-testid') ?? '') && isInside(el));
    }
  }
}

/** @type {(path: LocatorStep[], from: Element[] | null) => Element[]} */
export function follow(path, from) {
  let found = from;
  for (const step of path) {
    const { kind, text, inner = [], index = 0 } = step;
    if (!found) found = search(step, null);
    else if (kind === 'Nth') found = found.slice(index, index + 1);
    else if (kind === 'Last') found = found.slice(-1);
    else if (kind === 'Has') found = found.filter((el) => follow(inner, [el]).length);
    else if (kind === 'HasText') found = found.filter((el) => testOf(text)(visibleText(el)));
    else found = search(step, found);
  }
  return found ?? [];
}

/** A role that does not exist would never be found, and so would pass for hidden. @param {LocatorStep[]} path */
function requireRoles(path) {
  for (const { kind, role = '', inner = [] } of path) {
    const exists = ARIA_ROLES.has(role) && role !== 'none' && role !== 'generic' || ROLE_SYNONYMS.has(role) || [...TAG_ROLES.values()].includes(role);
    if (kind === 'Role' && !exists) throw new Refuse('invalid', `there is no role ${JSON.stringify(role)}`);
    requireRoles(inner);
  }
}

/** @param {Element} el */
function detailsOf(el) {
  const { x, y, width, height } = plain(el).getBoundingClientRect();
  const attributes = Object.fromEntries([...plain(el).attributes].map(({ name, value }) => [name, isPassword(el) && name === 'value' ? '***' : value.slice(0, 10_000)]));
  return { attributes, focused: focusedElement() === el, password: isPassword(el) ? props(el).value : '', box: { x, y, width, height } };
}

/** @param {{path: LocatorStep[], details: boolean}} options */
export function query({ path, details }) {
  if (details) requireRoles(path);
  const all = follow(path, null);
  const visible = new Set(all.filter((el) => isVisible(el) || isShown(el) && (tagOf(el) === 'option' || standIn(el))));
  const listed = all.length > QUERY_LIMIT ? [...visible, ...all.filter((el) => !visible.has(el))].slice(0, QUERY_LIMIT) : all;
  return {
    count: all.length,
    matches: listed.map((el) => {
      const role = roleOf(el);
      const identity = identityOf(el);
      return {
        id: idOf(el), role: identity.role, name: identity.name, volatile: isVolatile(el), visible: visible.has(el),
        text: visibleText(el).slice(0, 100_000), value: shownValue(el, role), states: statesOf(el, role, isDisabled(el)), ...details && detailsOf(el),
      };
    }),
  };
}

/** @param {{key: string}} options */
export const storedItem = ({ key }) => localStorage.getItem(key);

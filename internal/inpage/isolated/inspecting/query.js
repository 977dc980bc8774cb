// The elements that a test's locator may mean. Package locator picks among them.

import { isVisible } from '../dom/boxes.js';
import { isShown, labelsOf, standIn } from '../dom/fields.js';
import { idOf, nodeOf } from '../dom/ids.js';
import { remembered } from '../dom/memo.js';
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
 * A step of package locator that finds elements. words are in the text of all that it can match.
 * @typedef {{kind: string, role: string, words: string, needsName: boolean, needsContent: boolean}} Search
 */

/** The elements of the latest offers, by their numbers there. @type {Element[]} */
let offered = [];

/** Returns the elements that show some words. @type {(root: Element, words: string, found?: Element[]) => Element[]} */
function showing(root, words, found = []) {
  const text = remembered(visibleText, root);
  if (!text || !text.toLowerCase().includes(words)) return found;
  found.push(root);
  eachChild(root, (child) => { if (isElement(child)) showing(child, words, found); });
  return found;
}

/** @type {(el: Element) => boolean} */
const isLabelled = (el) => CONTROL_ROLES.has(roleOf(el)) && (hasOwnName(el) || labelsOf(el).length > 0 || attr(el, 'placeholder') !== null);

/** @type {(el: Element) => string} */
export const nameForTests = (el) => nameOf(el, roleOf(el)).name || visibleText(el);

/** Returns the elements of a search's kind, and what it compares of one. @type {(search: Search) => [Element[], (el: Element) => string]} */
function candidatesOf({ kind, role, words }) {
  /** @type {(test: (el: Element) => unknown) => Element[]} */
  const shown = (test) => deepElements(document, true).filter((el) => test(el) && isShown(el));
  switch (kind) {
    case 'Text':
      return [showing(doc.documentElement, squeeze(words).toLowerCase()), (el) => remembered(visibleText, el)];
    case 'CSS':
      return [selectAll(words), () => ''];
    case 'Role':
      return [shown((el) => roleOf(el) === (ROLE_SYNONYMS.get(role) ?? role)), nameForTests];
    case 'Label':
      return [shown(isLabelled), (el) => nameOf(el, roleOf(el)).name];
    case 'Placeholder':
      return [shown((el) => attr(el, 'placeholder') !== null), (el) => squeeze(attr(el, 'placeholder') ?? '')];
    default:
      return [deepElements(document, true).filter((el) => attr(el, 'data-testid') !== null), (el) => attr(el, 'data-testid') ?? ''];
  }
}

/** A role that does not exist would never be found, and so would pass for hidden. @param {Search} search */
function requireRole({ kind, role }) {
  const exists = ARIA_ROLES.has(role) && role !== 'none' && role !== 'generic' || ROLE_SYNONYMS.has(role) || [...TAG_ROLES.values()].includes(role);
  if (kind === 'Role' && !exists) throw new Refuse('invalid', `there is no role ${JSON.stringify(role)}`);
}

/** Returns what each search may find, and for each of those elements the nearest other that it is in. @param {{searches: Search[], strict: boolean, subject: number}} options */
export function offers({ searches, strict, subject }) {
  if (strict) searches.forEach(requireRole);
  const candidates = searches.map(candidatesOf);
  offered = [...new Set(candidates.flatMap(([elements]) => elements))];
  /** @type {Map<Node | null | undefined, number>} */
  const numbers = new Map(offered.map((el, number) => [el, number]));
  return {
    offers: candidates.map(([elements, textOf], i) => elements.map((el) => ({
      element: numbers.get(el), name: searches[i].needsName ? textOf(el) : '', content: searches[i].needsContent ? visibleText(el) : '',
    }))),
    parents: offered.map((el) => numbers.get(closest(parentOf(el), (outer) => numbers.has(outer))) ?? -1),
    subject: numbers.get(nodeOf(subject)) ?? -1,
  };
}

/** @param {Element} el */
function detailsOf(el) {
  const { x, y, width, height } = plain(el).getBoundingClientRect();
  const attributes = Object.fromEntries([...plain(el).attributes].map(({ name, value }) => [name, isPassword(el) && name === 'value' ? '***' : value.slice(0, 10_000)]));
  return { attributes, focused: focusedElement() === el, password: isPassword(el) ? props(el).value : '', box: { x, y, width, height } };
}

/** Describes some of the elements on offer. Of too many, the visible ones come first. @param {{numbers: number[], details: boolean}} options */
export function describeOffers({ numbers, details }) {
  const all = numbers.map((number) => offered[number]);
  offered = [];
  if (!all.every((el) => plain(el).isConnected)) throw new Refuse('blocked', 'the page draws it anew all the time');
  const visible = new Set(all.filter((el) => isVisible(el) || isShown(el) && (tagOf(el) === 'option' || standIn(el))));
  const listed = all.length > QUERY_LIMIT ? [...visible, ...all.filter((el) => !visible.has(el))].slice(0, QUERY_LIMIT) : all;
  return listed.map((el) => {
    const role = roleOf(el);
    const identity = identityOf(el);
    return {
      id: idOf(el), role: identity.role, name: identity.name, volatile: isVolatile(el), visible: visible.has(el),
      text: visibleText(el).slice(0, 100_000), value: shownValue(el, role), states: statesOf(el, role, isDisabled(el)), ...details && detailsOf(el),
    };
  });
}

/** @param {{key: string}} options */
export const storedItem = ({ key }) => localStorage.getItem(key);

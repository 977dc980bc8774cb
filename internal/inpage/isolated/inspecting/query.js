// The elements that a test's locator may mean. Package locator picks among them.

import { isButtonInput, isShown, labelsOf } from '../dom/fields.js';
import { nodeOf } from '../dom/ids.js';
import { remembered } from '../dom/memo.js';
import { attr, doc, isElement, plain } from '../dom/nodes.js';
import { Refuse } from '../dom/refuse.js';
import { selectAll, selectScoped } from '../dom/selectors.js';
import { squeeze } from '../dom/strings.js';
import { visibleText } from '../dom/text.js';
import { closest, deepElements, eachChild, elementOf, parentOf } from '../dom/tree.js';
import { nameOf, writtenLabel } from '../aria/names.js';
import { ARIA_ROLES, CONTROL_ROLES, hasOwnName, ROLE_SYNONYMS, roleOf, TAG_ROLES } from '../aria/roles.js';
import { describeMatch, textOf } from './match.js';
import { STANDING, standingsOf } from './reach.js';

/**
 * A step of package locator that finds elements. words are in the text of all that it can match.
 * @typedef {{kind: string, role: string, words: string, needsName: boolean, needsContent: boolean, nested: boolean}} Search
 */

/** An offer of package locator. @typedef {{el: Element, name?: string, aliases?: string[], standing?: number, scopes?: Element[]}} Candidate */

/** The elements of the latest offers, by their numbers there. @type {Element[]} */
let offered = [];

/** @type {(test: (el: Element) => unknown) => Element[]} */
const allShown = (test) => deepElements(document, true).filter((el) => test(el) && isShown(el));

/** Returns the elements that show some words. @type {(root: Element, words: string, found?: Element[]) => Element[]} */
function showing(root, words, found = []) {
  const text = remembered(visibleText, root);
  if (!text || !text.toLowerCase().includes(words)) return found;
  found.push(root);
  eachChild(root, (child) => { if (isElement(child)) showing(child, words, found); });
  return found;
}

/** @type {(search: Search) => Candidate[]} */
function byText({ words }) {
  const part = squeeze(words).toLowerCase();
  const texts = new Set(showing(doc.documentElement, part));
  const buttons = new Set(allShown((el) => isButtonInput(el) && textOf(el).toLowerCase().includes(part)));
  const inOrder = buttons.size ? deepElements(document, true).filter((el) => texts.has(el) || buttons.has(el)) : [...texts];
  return inOrder.map((el) => ({ el, name: textOf(el), standing: buttons.has(el) ? STANDING.yielding : STANDING.foremost }));
}

/** @type {(el: Element) => string} */
export const nameForTests = (el) => nameOf(el, roleOf(el)).name || visibleText(el);

/** @type {(search: Search) => Candidate[]} */
function byRole({ role, needsName }) {
  const elements = allShown((el) => roleOf(el) === (ROLE_SYNONYMS.get(role) ?? role));
  const standings = standingsOf(elements);
  return elements.map((el, i) => ({ el, name: needsName ? nameForTests(el) : '', standing: standings[i] })).filter(({ standing }) => standing !== STANDING.out);
}

/** A form or a section often has the label of its one field, so controls come first. @returns {Candidate[]} */
function byLabel() {
  const isControl = (/** @type {Element} */ el) => CONTROL_ROLES.has(roleOf(el));
  const isLabelled = (/** @type {Element} */ el) => labelsOf(el).length || attr(el, 'aria-label') || attr(el, 'aria-labelledby')
    || isControl(el) && (hasOwnName(el) || attr(el, 'placeholder') !== null);
  return allShown(isLabelled).map((el) => {
    const { name } = nameOf(el, roleOf(el));
    const written = writtenLabel(el) || name;
    return { el, name: written, aliases: [name], standing: !isControl(el) ? STANDING.reserve : written === name ? STANDING.foremost : STANDING.yielding };
  });
}

/** @type {(search: Search) => Candidate[]} */
function byCSS({ words, nested }) {
  return nested ? [...selectScoped(words)].map(([el, scopes]) => ({ el, scopes })) : selectAll(words).map((el) => ({ el }));
}

/** @type {Record<string, (search: Search) => Candidate[]>} */
const FINDERS = {
  Text: byText, Role: byRole, Label: byLabel, CSS: byCSS,
  Placeholder: () => allShown((el) => attr(el, 'placeholder') !== null).map((el) => ({ el, name: squeeze(attr(el, 'placeholder') ?? '') })),
  TestID: () => deepElements(document, true).filter((el) => attr(el, 'data-testid') !== null).map((el) => ({ el, name: attr(el, 'data-testid') ?? '' })),
};

/** A role that does not exist would never be found, and so would pass for hidden. @param {Search} search */
function requireRole({ kind, role }) {
  const exists = ARIA_ROLES.has(role) && role !== 'none' && role !== 'generic' || ROLE_SYNONYMS.has(role) || [...TAG_ROLES.values()].includes(role);
  const advice = role === 'clickable' || role === 'text' ? '; that is a snapshot\'s word for what has none, which Text finds' : '';
  if (kind === 'Role' && !exists) throw new Refuse('invalid', `there is no role ${JSON.stringify(role)}${advice}`);
}

/** Returns the texts that an element shows: its own, and those on its buttons that are inputs. @type {(el: Element) => string[]} */
const contentsOf = (el) => [el, ...[...plain(el).querySelectorAll('input')].filter((input) => isButtonInput(input) && isShown(input))].map(textOf);

/**
 * Returns what each search may find, for each of those elements the nearest other that it is in, and the same for the hosts of some frames.
 * @param {{searches: Search[], strict: boolean, subject: number, hosts: number[]}} options
 */
export function offers({ searches, strict, subject, hosts }) {
  if (strict) searches.forEach(requireRole);
  const candidates = searches.map((search) => FINDERS[search.kind](search));
  offered = [...new Set(candidates.flat().map(({ el }) => el))];
  /** @type {Map<Node | null | undefined, number>} */
  const numbers = new Map(offered.map((el, number) => [el, number]));
  /** @type {(el: Element | null) => number} */
  const nearest = (el) => numbers.get(closest(el, (outer) => numbers.has(outer))) ?? -1;
  // The root stands for the document, as the scope of a selector that has entered its frame.
  const scopeNumbers = (/** @type {Element[]} */ scopes) => scopes.flatMap((scope) => [...numbers.has(scope) ? [numbers.get(scope)] : [], ...scope === doc.documentElement ? [-1] : []]);
  const frames = hosts.map((id) => elementOf(nodeOf(id) ?? doc.documentElement));
  return {
    offers: candidates.map((all, i) => all.map(({ el, scopes, ...rest }) => ({
      ...rest, element: numbers.get(el), scopes: scopes && scopeNumbers(scopes), contents: searches[i].needsContent ? contentsOf(el) : undefined,
    }))),
    parents: offered.map((el) => nearest(parentOf(el))),
    hosts: standingsOf(frames).map((standing, i) => ({ nearest: nearest(frames[i]), behind: standing !== STANDING.foremost })),
    subject: numbers.get(nodeOf(subject)) ?? -1,
  };
}

/** Describes some of the elements on offer. @param {{numbers: number[], details: boolean, more: boolean}} options more says that a further call follows */
export function describeOffers({ numbers, details, more }) {
  const all = numbers.map((number) => offered[number]);
  if (!more) offered = [];
  if (!all.every((el) => plain(el).isConnected)) throw new Refuse('blocked', 'the page draws it anew all the time');
  return all.map((el) => describeMatch(el, details));
}

/** @param {{key: string}} options */
export const storedItem = ({ key }) => localStorage.getItem(key);

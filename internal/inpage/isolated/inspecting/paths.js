// The ways by which a recorded test may find an element again.

import { idOf } from '../dom/ids.js';
import { attr, doc, plain, tagOf } from '../dom/nodes.js';
import { isRendered } from '../dom/rendered.js';
import { squeeze } from '../dom/strings.js';
import { textNodesOf, visibleText } from '../dom/text.js';
import { elementOf, parentOf } from '../dom/tree.js';
import { hasOwnName, roleOf } from '../aria/roles.js';
import { isVolatile } from '../snapshot/drift.js';
import { resolve } from '../snapshot/resolve.js';
import { nameForTests } from './query.js';
/** @import { Binding } from '../snapshot/resolve.js' */

/** As in package locator. @typedef {{kind: string, text: {words: string, exact?: boolean}, role?: string, inner?: LocatorStep[]}} LocatorStep */

/** How far above an element its row or section is looked for. */
const CONTAINER_LEVELS = 10;
/** The longest text that still makes a plain locator. */
const LOCATOR_TEXT = 60;

/** @type {(kind: string, words: string, role?: string) => LocatorStep} */
const stepOf = (kind, words, role = undefined) => ({ kind, role, text: { words } });

/** Whether a name looks made up by a program, and so may be another next time. @type {(name: string) => boolean} */
const looksGenerated = (name) => /\d{2}|\d[a-z]|[:_]|\d$|[b-df-hj-np-tv-xz]{5}/i.test(name) || /[a-z][A-Z][a-z]?[A-Z]/.test(name);

/** Returns the single steps that may lead to an element, the plainest first. @type {(el: Element) => LocatorStep[]} */
function stepsTo(el) {
  const role = roleOf(el);
  const name = role && !isVolatile(el) ? nameForTests(el) : '';
  const text = visibleText(el);
  const [testId, placeholder] = [attr(el, 'data-testid'), attr(el, 'placeholder')];
  return [
    name && name.length <= 2 * LOCATOR_TEXT && stepOf('Role', name, role),
    testId && stepOf('TestID', testId),
    placeholder && stepOf('Placeholder', placeholder),
    text && text.length <= LOCATOR_TEXT && !isVolatile(el) && stepOf('Text', text),
    role && stepOf('Role', '', role),
  ].filter((step) => typeof step === 'object' && step !== null);
}

/** Whether a class is all that an element has more than another, as the current one of some tabs does. @type {(el: Element, name: string) => boolean} */
function isState(el, name) {
  const others = [...plain(el).classList].filter((other) => other !== name).map((other) => `.${CSS.escape(other)}`);
  const peers = others.length ? doc.querySelectorAll(others.join('')) : parentOf(el)?.children ?? [];
  return [...peers].some((peer) => tagOf(peer) === tagOf(el) && plain(peer).classList.length === others.length);
}

/** @type {(el: Element) => LocatorStep[]} */
function selectorsOf(el) {
  const id = attr(el, 'id');
  const classes = [...plain(el).classList].filter((name) => !looksGenerated(name) && !isState(el, name)).slice(0, 3);
  return [...id && !looksGenerated(id) ? [`#${CSS.escape(id)}`] : [], ...classes.map((name) => `.${CSS.escape(name)}`), CSS.escape(tagOf(el))].map((selector) => stepOf('CSS', selector));
}

/** Returns paths to the row or section that an ancestor is, each with the text that it goes by. @type {(container: Element, rowNames: string[]) => [string, LocatorStep[]][]} */
function containerPaths(container, rowNames) {
  const role = roleOf(container);
  const name = role && hasOwnName(container) ? nameForTests(container) : '';
  const kinds = role ? [stepOf('Role', '', role)] : selectorsOf(container).slice(0, -1);
  const own = textNodesOf(container).filter((text) => isRendered(elementOf(text))).map((text) => squeeze(text.data))
    .filter((text) => /\p{L}/u.test(text) && text.length <= LOCATOR_TEXT).slice(0, 4);
  const shown = visibleText(container);
  const texts = [...new Set([...rowNames.filter((text) => shown.includes(text)), ...own])];
  /** @type {(narrowed: (text: string) => LocatorStep) => [string, LocatorStep[]][]} */
  const by = (narrowed) => kinds.flatMap((kind) => texts.map((text) => /** @type {[string, LocatorStep[]]} */ ([text, [kind, narrowed(text)]])));
  return [
    ...name ? [/** @type {[string, LocatorStep[]]} */ ([name, [stepOf('Role', name, role)]])] : [],
    ...by((text) => stepOf('HasText', text)),
    // One row's text may be a part of another's.
    ...by((words) => ({ ...stepOf('Has', ''), inner: [{ kind: 'Text', text: { words, exact: true } }] })),
  ];
}

/**
 * Returns the paths that may lead to an element, the plainest first.
 * @param {{target: Binding, rowNames: string[] | null}} options what a person would call its row, the likeliest first
 */
export function pathsTo({ target, rowNames }) {
  const el = elementOf(resolve(target));
  const steps = stepsTo(el);
  const selectors = selectorsOf(el);
  const ancestors = [];
  for (let outer = parentOf(el); outer && outer !== doc.body && ancestors.length < CONTAINER_LEVELS; outer = parentOf(outer)) ancestors.push(outer);
  // An element with a role says more than a class does.
  const containers = [...ancestors.filter(roleOf), ...ancestors.filter((outer) => !roleOf(outer))];
  const telling = steps.filter((step) => step.text.words);
  const [inRow = selectors[0]] = steps;
  const names = rowNames ?? [];
  /** @type {(text: string) => number} */
  const placeOf = (text) => names.includes(text) ? names.indexOf(text) : names.length;
  const rowPaths = containers.flatMap((container) => containerPaths(container, names)).sort(([a], [b]) => placeOf(a) - placeOf(b))
    .slice(0, 40).map(([, path]) => [...path, inRow]);
  const isRow = (/** @type {Element} */ outer) => /^(listitem|row|article|treeitem)$/.test(roleOf(outer));
  const bare = steps.filter((step) => !step.text.words).map((step) => [step]);
  return {
    id: idOf(el),
    paths: [
      ...telling.map((step) => [step]),
      // A nameless control that is alone of its kind today is still known by its row.
      ...ancestors.some(isRow) ? [...rowPaths, ...bare] : [...bare, ...rowPaths],
      ...selectors.map((step) => [step]),
    ],
  };
}

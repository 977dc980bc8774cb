// One line for a long run of like nameless controls.

import { closest, elementOf, encloses } from '../dom/tree.js';
/** @import { Item } from './item.js' */

/** From this many like nameless controls in a row, they are folded. */
export const FOLD_FROM = 12;

/** Replaces each long run of like nameless controls by one item. @type {(items: Item[]) => Item[]} */
export function foldRuns(items) {
  /** @type {(item: Item) => string} */
  const kindOf = (item) => item.hint === undefined || item.value || item.url || item.children.length ? '' : `${item.role} ${item.states} ${item.hint}`;
  /** @type {Item[]} */
  const kept = [];
  for (let start = 0, end = 1; start < items.length; start = end++) {
    const first = items[start];
    while (kindOf(first) && end < items.length && kindOf(items[end]) === kindOf(first)) end++;
    const run = items.slice(start, end);
    const around = run.length >= FOLD_FROM && closest(elementOf(first.node), (el) => encloses(el, elementOf(items[end - 1].node)));
    if (around) {
      const states = [`folded=${run.length}`, `of=${first.role}`];
      kept.push({ node: around, role: 'group', name: '', states, hint: first.hint, control: true, folded: true, inView: run.some((item) => item.inView), children: [] });
      continue;
    }
    for (const item of run) {
      if (item.children.length) item.children = foldRuns(item.children);
      kept.push(item);
    }
  }
  return kept;
}

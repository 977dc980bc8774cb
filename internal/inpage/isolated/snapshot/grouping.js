// Rows as a part of the tree. Many have no role, and so no item, and are known only by their like controls.

import { closest, elementOf, parentOf } from '../dom/tree.js';
import { makeOf } from './clickable.js';
import { newItem } from './item.js';
import { leadsSomewhere, lookAlikes, rowsOf } from './rows.js';
/** @import { Item } from './item.js' */

/** Links to one place, as a manual has them by the thousand, belong to no row. @type {(alike: Item[]) => boolean} */
const actApart = ([first, ...others]) => others.some((other) => other.url !== first.url || !leadsSomewhere(other));

/**
 * Marks the items that are rows, and gathers under a new one those of a row that has none.
 * @type {(items: Item[], controls: Item[]) => {items: Item[], rows: Item[]}}
 */
export function groupRows(items, controls) {
  /** @type {Set<Node>} */
  const loose = new Set();
  for (const group of lookAlikes(controls).filter(actApart)) {
    const around = [...rowsOf(group.map(({ node }) => elementOf(node)))].flatMap(([control, { row }]) => row === control ? [] : [row]);
    // The sections of a page have a link in common too, but not their make.
    for (const siblings of Map.groupBy(new Set(around), parentOf).values()) {
      for (const alike of Map.groupBy(siblings, makeOf).values()) if (alike.length > 1) alike.forEach((row) => loose.add(row));
    }
  }
  /** @type {Item[]} */
  const rows = [];
  /** What is in a row of a table belongs to that. @type {(item: Item, inTable: boolean) => void} */
  function mark(item, inTable) {
    item.row = item.children.length > 0 && (item.role === 'row' || (loose.delete(item.node) || item.role === 'listitem') && !inTable);
    if (item.row) rows.push(item);
    for (const child of item.children) mark(child, inTable || item.role === 'row');
  }
  for (const item of items) mark(item, false);

  /** Returns the outermost row around an item, below another element. @type {(item: Item, outer: Node | null) => Element | undefined} */
  function rowAround({ node, role }, outer) {
    let row;
    closest(role === 'text' ? elementOf(node) : parentOf(node), (el) => {
      if (el !== outer && loose.has(el)) row = el;
      return el === outer;
    });
    return row;
  }
  /** @type {(level: Item[], outer: Node | null) => Item[]} */
  function gather(level, outer) {
    const around = level.map((item) => rowAround(item, outer));
    /** @type {Item[]} */
    const kept = [];
    for (let start = 0, end = 1; start < level.length; start = end++) {
      const row = around[start];
      while (row && around[end] === row) end++;
      let item = level[start];
      if (row && end - start > 1) {
        const children = level.slice(start, end);
        item = { ...newItem(row, 'generic', '', children.some(({ inView }) => inView)), row: true, children };
        rows.push(item);
        loose.delete(row);
      }
      if (item.children.length && item.role !== 'row') item.children = gather(item.children, item.node);
      kept.push(item);
    }
    return kept;
  }
  return { items: loose.size ? gather(items, null) : items, rows };
}

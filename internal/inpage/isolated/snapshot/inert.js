// What is in the tree and out of a person's reach: switched off, or behind a modal or its backdrop.

import { boxesOf, elementAt } from '../dom/boxes.js';
import { attr, doc, matches, plain, styleOf } from '../dom/nodes.js';
import { closest, elementOf, encloses, parentOf } from '../dom/tree.js';
import { descendants } from './item.js';
/** @import { Item } from './item.js' */

/** A scroll bar and a rounded corner take less than this from the viewport's edge. */
const EDGE = 20;

/** @type {(el: Element) => boolean} */
const isFixed = (el) => styleOf(el).position === 'fixed';

/** Returns the element that takes the mouse all over the viewport, however that is scrolled. */
function findBackdrop() {
  return [elementAt(EDGE, innerHeight - EDGE), elementAt(innerWidth - EDGE, EDGE)].find((el) => {
    if (!el || !closest(el, isFixed)) return false;
    const { left, top, right, bottom } = plain(el).getBoundingClientRect();
    return left <= 1 && top <= 1 && right >= innerWidth - EDGE && bottom >= innerHeight - EDGE;
  });
}

/** Returns the part of the page with which an element lies over or under a backdrop, or null if one is in the other. @type {(el: Element, backdrop: Element) => Element | null} */
function layerOf(el, backdrop) {
  let branch = null, fixed = null;
  for (let outer = /** @type {Element | null} */ (el); outer; outer = parentOf(outer)) {
    if (outer === backdrop) return null;
    if (encloses(outer, backdrop)) break;
    branch = outer;
    if (isFixed(outer)) fixed = outer;
  }
  return fixed ?? branch;
}

/** @type {(thing: {node: Node}) => Element | null} */
function hitOn({ node }) {
  const [box] = boxesOf(node);
  return box ? elementAt(box.left + box.width / 2, box.top + box.height / 2) : null;
}

/**
 * Returns the things that lie under a backdrop. Those out of view go with the rest of their layer.
 * @template {{node: Node, inView?: boolean, modal?: boolean}} T
 * @param {() => T[]} things is called only if there is a backdrop
 * @returns {Set<T>}
 */
export function behindBackdrop(things) {
  const backdrop = findBackdrop();
  if (!backdrop) return new Set();
  const all = things();
  const layers = [...Map.groupBy(all, ({ node }) => layerOf(elementOf(node), backdrop))].flatMap(([layer, members]) => {
    const inView = members.filter((item) => item.inView);
    if (!layer || inView.some((item) => encloses(layer, hitOn(item)))) return [];
    // What lets the mouse through may as well lie on top.
    const covered = inView.some((item) => styleOf(elementOf(item.node)).pointerEvents !== 'none' && hitOn(item) === backdrop);
    return [{ members, covered, seen: inView.length > 0 }];
  });
  const isModal = all.some((item) => item.modal) || styleOf(doc.body).pointerEvents === 'none';
  const isInFront = layers.some(({ covered }) => covered);
  return new Set(layers.filter(({ covered, seen }) => isModal || covered || isInFront && !seen).flatMap(({ members }) => members));
}

/** Marks each item that is inert with all that is in it. @type {(items: Item[], blocker: Element | undefined) => void} */
export function markInert(items, blocker) {
  // Of several modal dialogs, only the top one can be hit.
  const modal = blocker && (closest(elementAt(innerWidth / 2, innerHeight / 2), (el) => matches(el, 'dialog:modal')) ?? blocker);
  const behind = modal ? new Set() : behindBackdrop(() => descendants(items));
  const hasSwitches = modal || doc.querySelector('[inert]');
  /** @type {(el: Element) => boolean} */
  const isSwitchedOff = (el) => closest(el, (outer) => outer === modal || attr(outer, 'inert') !== null) !== (modal ?? null);
  /** @type {(item: Item) => boolean} */
  function mark(item) {
    // A page tells of a dialog's outcome there.
    if (item.role === 'alert' || item.role === 'status') return false;
    const inside = item.children.map(mark).every(Boolean);
    item.inert = inside && Boolean(item.inert || behind.has(item) || item.states?.includes('inert') && !modal || hasSwitches && isSwitchedOff(elementOf(item.node)));
    return item.inert;
  }
  items.forEach(mark);
}

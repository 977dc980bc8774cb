// Text that is in its place, and that nobody can read because a panel lies over it.

import { boxesOf, elementAt, viewport } from '../dom/boxes.js';
import { matches, plain, styleOf } from '../dom/nodes.js';
import { isOpaque } from '../dom/paint.js';
import { closest, elementOf, encloses } from '../dom/tree.js';
import { descendants } from './item.js';
import { EMPTY_CLIP } from './scope.js';
/** @import { Edges } from '../dom/boxes.js' */
/** @import { Item } from './item.js' */
/** @import { Scope } from './scope.js' */

const POPUP = 'dialog, [popover], [role=dialog], [role=alertdialog], [role=menu], [role=listbox], [role=tooltip]';

/** @type {(outer: Edges, inner: Edges) => boolean} */
const contains = (outer, inner) => outer.left <= inner.left + 1 && outer.top <= inner.top + 1 && outer.right >= inner.right - 1 && outer.bottom >= inner.bottom - 1;

/** @type {(el: Element, style: CSSStyleDeclaration, scope: Scope) => boolean} */
export const mayCover = (el, style, scope) => scope.clip !== EMPTY_CLIP && /absolute|fixed/.test(style.position) && !scope.transparent && isOpaque(el);

/** A popup and a bar hide a part of the page only for now, and the view tells of them anyway. @type {(cover: Element) => boolean} */
function takesThePlace(cover) {
  if (closest(cover, (el) => matches(el, POPUP)) || plain(cover).querySelector(POPUP) || styleOf(cover).boxShadow !== 'none') return false;
  return styleOf(cover).position !== 'fixed' || contains(plain(cover).getBoundingClientRect(), viewport());
}

/** Gives the state "covered" to each text in view that is wholly behind a cover. @type {(items: Item[], candidates: Element[]) => void} */
export function markCovered(items, candidates) {
  const covers = candidates.map((el) => ({ el, box: plain(el).getBoundingClientRect() })).filter(({ el, box }) => box.width && box.height && takesThePlace(el));
  if (!covers.length) return;
  for (const item of descendants(items).filter(({ prose, inView, control }) => prose && inView && !control)) {
    const [box] = boxesOf(item.node);
    const over = box ? covers.filter((cover) => contains(cover.box, box) && !encloses(cover.el, elementOf(item.node))) : [];
    // Behind what lets the mouse through, the hit is always something else.
    const hit = over.length && styleOf(elementOf(item.node)).pointerEvents !== 'none' ? elementAt(box.left + box.width / 2, box.top + box.height / 2) : null;
    if (over.some((cover) => encloses(cover.el, hit))) item.states = [...item.states ?? [], 'covered'];
  }
}

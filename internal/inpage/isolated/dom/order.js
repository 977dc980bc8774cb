// The order of rows and cells on the screen, where a script has placed them. A grid
// sorts by moving its rows, and may draw a row in parts: pinned columns, and the rest.

import { hasArea } from './boxes.js';
import { remembered } from './memo.js';
import { attr, isElement, matches, plain, styleOf } from './nodes.js';
import { isRendered } from './rendered.js';
import { eachChild, parentOf, shadowOf } from './tree.js';

const ROW = ':is(tr, [role=row])[aria-rowindex]';
const PLACED_BY_SCRIPT = /(?:^|[;\s])(?:transform|translate|top|left|order):/;
/** Neighbours may share a border, or a rounding error. */
const SLACK = 2;

/** @type {(el: Element) => DOMRect} */
const boxOf = (el) => plain(el).getBoundingClientRect();

/** @type {(el: Element) => Node[]} */
function childrenOf(el) {
  /** @type {Node[]} */
  const children = [];
  eachChild(el, (child) => children.push(child));
  return children;
}

/** @type {(row: Element) => Element | null} */
const gridOf = (row) => row.closest('[role=grid], [role=treegrid]') ?? row.closest('table, [role=table]');

/**
 * Returns the parts of each row of a grid from left to right, by the one that comes first in
 * the document; and for each part the row that is to be read in its place, which may be none.
 * @type {(grid: Element) => {parts: Map<Element, Element[]>, inPlaceOf: Map<Element, Element | null>}}
 */
function layoutOf(grid) {
  /** @type {(row: Element) => number} */
  const indexOf = (row) => Number(attr(row, 'aria-rowindex'));
  const drawn = [...grid.querySelectorAll(ROW)].filter((row) => gridOf(row) === grid && row.firstElementChild && isRendered(row) && hasArea(row));
  const parts = new Map();
  const inPlaceOf = new Map();
  for (const [first, ...others] of Map.groupBy(drawn, indexOf).values()) {
    // A header and a body may both count from one.
    const beside = others.filter((other) => Math.abs(boxOf(other).top - boxOf(first).top) < boxOf(first).height / 2);
    parts.set(first, [first, ...beside].sort((a, b) => boxOf(a).left - boxOf(b).left));
    for (const other of beside) inPlaceOf.set(other, null);
  }
  const loose = [...parts.keys()].filter((row) => styleOf(row).position === 'absolute');
  // Across containers, which scroll apart, only the index tells the order.
  if (new Set(loose.map((row) => row.parentElement)).size > 1) loose.toSorted((a, b) => indexOf(a) - indexOf(b)).forEach((row, i) => inPlaceOf.set(loose[i], row));
  return { parts, inPlaceOf };
}

/** @type {(el: Element) => ReturnType<typeof layoutOf> | undefined} */
function layoutAround(el) {
  const grid = attr(el, 'aria-rowindex') !== null && matches(el, ROW) ? gridOf(el) : null;
  return grid ? remembered(layoutOf, grid) : undefined;
}

/** Whether an element holds the further parts of rows, which are read elsewhere. @type {(el: Element) => boolean} */
export function holdsParts(el) {
  const first = plain(el).firstElementChild;
  return first !== null && layoutAround(first)?.inPlaceOf.get(first) === null;
}

/** Whether an element may be drawn elsewhere than its place among its siblings says. @type {(el: Element) => boolean} */
const isPlaced = (el) => attr(el, 'aria-rowindex') !== null || attr(el, 'aria-colindex') !== null || PLACED_BY_SCRIPT.test(attr(el, 'style') ?? '');

/** Sorts the placed ones among some siblings, if they stand in one column or one line. The nodes of a diagram do not. @type {(nodes: Node[]) => Node[]} */
function inScreenOrder(nodes) {
  const placed = nodes.filter(isElement).filter((el) => isPlaced(el) && !/sticky|fixed/.test(styleOf(el).position) && hasArea(el)).map((el) => ({ el, box: boxOf(el) }));
  for (const [start, end, side] of /** @type {const} */ ([['top', 'bottom', 'left'], ['left', 'right', 'top']])) {
    const sorted = placed.toSorted((a, b) => a.box[start] - b.box[start]);
    if (sorted.some(({ box }, i) => i && (box[start] < sorted[i - 1].box[end] - SLACK || Math.abs(box[side] - sorted[0].box[side]) > SLACK))) continue;
    if (start === 'left' && placed.length && styleOf(placed[0].el).direction === 'rtl') sorted.reverse();
    /** @type {Map<Node, Node>} */
    const inPlaceOf = new Map(placed.map(({ el }, i) => [el, sorted[i].el]));
    return nodes.map((node) => inPlaceOf.get(node) ?? node);
  }
  return nodes;
}

/** Returns the elements under a root whose children may be out of order. One query is much quicker than a look at each. @type {(root: Document | ShadowRoot) => Set<Element | null>} */
const shufflersIn = (root) => new Set([...plain(root).querySelectorAll(':is([aria-rowindex], [aria-colindex], [style])')].filter(isPlaced)
  .flatMap((el) => attr(el, 'aria-rowindex') === null ? [parentOf(el)] : [parentOf(el), el]));

/**
 * Like eachChild, in the order of the screen. A row has the cells of all its parts.
 * @type {(el: Element, visit: (child: Node) => void, root?: Node) => void}
 */
export function eachShownChild(el, visit, root = shadowOf(el) ?? plain(el).getRootNode()) {
  if (!remembered(shufflersIn, /** @type {Document} */ (root)).has(el)) {
    eachChild(el, visit);
    return;
  }
  const parts = layoutAround(el)?.parts.get(el) ?? [el];
  for (const part of styleOf(el).direction === 'rtl' ? parts.toReversed() : parts) {
    const children = childrenOf(part).flatMap((child) => {
      const standIn = isElement(child) ? layoutAround(child)?.inPlaceOf.get(child) : undefined;
      return standIn === undefined ? child : standIn ?? [];
    });
    inScreenOrder(children).forEach((child) => visit(child));
  }
}

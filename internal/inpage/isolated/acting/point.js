// A given point of an element: scrolling to it, and what lies over it there.

import { elementAt, hasArea, overlap, viewport } from '../dom/boxes.js';
import { isText, plain, props, styleOf } from '../dom/nodes.js';
import { scrollsViewport } from '../dom/overflow.js';
import { isClear } from '../dom/paint.js';
import { rectOf } from '../dom/rects.js';
import { Refuse } from '../dom/refuse.js';
import { nextFrame } from '../dom/timing.js';
import { closest, elementOf, encloses, parentOf } from '../dom/tree.js';
import { mention } from '../aria/mention.js';
import { CONTROL_ROLES, roleOf } from '../aria/roles.js';
import { resolve } from '../snapshot/resolve.js';
import { reaches, settleOn } from './aim.js';
import { requireUsable } from './usable.js';
/** @import { Edges, Point } from '../dom/boxes.js' */
/** @import { Binding } from '../snapshot/resolve.js' */

/** Returns the ancestors that clip an element, innermost first. @type {(el: Element) => Element[]} */
function panelsAround(el) {
  const outer = parentOf(el);
  if (!outer || styleOf(el).position === 'fixed' || scrollsViewport(outer)) return [];
  return [...styleOf(outer).overflow !== 'visible' && hasArea(outer) ? [outer] : [], ...panelsAround(outer)];
}

/** Returns a panel's box without its borders and scroll bars. @type {(panel: Element) => Edges} */
function openingOf(panel) {
  const box = plain(panel).getBoundingClientRect();
  const { offsetWidth, clientLeft, clientTop, clientWidth, clientHeight } = props(panel);
  if (!offsetWidth || !clientWidth) return box; // it is SVG, or inline
  const scale = box.width / offsetWidth;
  const left = box.left + clientLeft * scale, top = box.top + clientTop * scale;
  return { left, top, right: left + clientWidth * scale, bottom: top + clientHeight * scale };
}

/** Returns the part of the viewport in which an element's panels let it show. @type {(el: Element) => Edges} */
export const windowOn = (el) => panelsAround(el).map(openingOf).reduce(overlap, viewport());

/** @type {(box: Edges, point: Point) => boolean} */
const holds = (box, { x, y }) => x >= box.left && x < box.right && y >= box.top && y < box.bottom;

/**
 * Scrolls a point of an element to the middle of each panel that hides it, and returns where it then is.
 * @type {(el: Element, locate: () => Point, evenIfShown?: boolean) => Promise<Point>}
 */
export async function showPoint(el, locate, evenIfShown = false) {
  const before = locate();
  for (const panel of [...panelsAround(el), undefined]) {
    const opening = panel ? openingOf(panel) : viewport(), { x, y } = locate();
    const [left, top] = [x - (opening.left + opening.right) / 2, y - (opening.top + opening.bottom) / 2].map(Math.round);
    if (evenIfShown || !holds(opening, { x, y })) (panel ? plain(panel) : window).scrollBy({ left, top, behavior: 'instant' });
  }
  const after = locate();
  // The browser routes input by the last frame that it drew.
  if (after.x !== before.x || after.y !== before.y) await nextFrame();
  return locate();
}

/**
 * Whether hit lies over an element only to take the mouse for it, as a second canvas or a
 * scroller does: it moves with the element, and shows and means nothing of its own.
 * @type {(el: Element, hit: Element) => boolean}
 */
function isLayerOn(el, hit) {
  /** @type {(part: Element) => boolean} */
  const isOwnThing = (part) => /fixed|sticky/.test(styleOf(part).position) || !isClear(part) || CONTROL_ROLES.has(roleOf(part)) || /dialog|img|iframe|video/.test(roleOf(part))
    || /wait|progress|not-allowed/.test(styleOf(part).cursor) || [...plain(part).childNodes].some((child) => isText(child) && /\S/.test(child.data));
  const stop = closest(hit, (part) => encloses(part, el) || isOwnThing(part));
  return stop !== null && encloses(stop, el);
}

/**
 * Returns the point of a node at an offset, which is measured as a screenshot shows the node.
 * @type {(node: Node, offset: Point, frame: DOMMatrix) => Point}
 */
function pointAt(node, offset, frame) {
  const rect = rectOf(node);
  if (!rect) throw new Refuse('blocked', 'it is not visible: it has no size');
  const { p1, p2, p3, p4 } = DOMQuad.fromRect(rect);
  const box = new DOMQuad(...[p1, p2, p3, p4].map((corner) => frame.transformPoint(corner))).getBounds();
  const point = { x: box.x + offset.x, y: box.y + offset.y };
  if (!holds(box, point)) throw new Refuse('invalid', `(${offset.x}, ${offset.y}) is outside it: it is ${Math.round(box.width)} by ${Math.round(box.height)}`);
  const { x, y } = frame.inverse().transformPoint(point);
  return { x, y };
}

/**
 * Scrolls to a point of an element, and checks that the mouse would reach it there.
 * @param {{target: Binding, offset: Point, origin: DOMMatrix2DInit, underDrag: boolean}} options
 * origin places this document in the tab, and underDrag says that what is being dragged may lie over the point
 */
export async function aimAtPoint({ target, offset, origin, underDrag }) {
  const node = resolve(target);
  const el = elementOf(node);
  requireUsable(el, { evenDisabled: true });
  const locate = () => pointAt(node, offset, DOMMatrix.fromMatrix(origin));
  /** @type {(hit: Element) => boolean} */
  const accepts = (hit) => reaches(el, hit) || isLayerOn(el, hit);
  /** @type {(point: Point) => boolean} */
  const isReached = (point) => {
    const hit = elementAt(point.x, point.y);
    return hit !== null && (reaches(el, hit) || holds(windowOn(el), point) && (underDrag || accepts(hit)));
  };
  let point = locate();
  if (!isReached(point)) point = await showPoint(el, locate);
  // In the middle it is clear of sticky bars.
  if (!isReached(point)) point = await showPoint(el, locate, true);
  if (isReached(point)) {
    settleOn(el, accepts);
    return point;
  }
  const cover = holds(windowOn(el), point) && elementAt(point.x, point.y);
  throw cover ? new Refuse('covered', `that point of it is covered by ${mention(cover)}`) : new Refuse('blocked', 'that point of it is out of view and cannot be scrolled to');
}

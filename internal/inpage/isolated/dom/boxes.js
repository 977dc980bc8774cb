// Where nodes lie in the viewport.

import { doc, isElement, plain, styleOf, tagOf } from './nodes.js';
import { isRendered } from './rendered.js';
import { areaAt, outlineOf } from './shapes.js';
import { shadowOf } from './tree.js';

/** @typedef {{x: number, y: number}} Point */

/** @typedef {{left: number, top: number, right: number, bottom: number}} Edges */

/** @returns {Edges} */
export const viewport = () => ({ left: 0, top: 0, right: innerWidth, bottom: innerHeight });

/** Where there is none, the edges are crossed. @type {(a: Edges, b: Edges) => Edges} */
export const overlap = (a, b) => ({
  left: Math.max(a.left, b.left), top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right), bottom: Math.min(a.bottom, b.bottom),
});

/** @type {(a: Edges, b: Edges) => boolean} */
export const touches = (a, b) => a.left <= b.right && a.right >= b.left && a.top <= b.bottom && a.bottom >= b.top;

/** Returns the boxes of a node: one for each line, if it is inline. @type {(node: Node) => DOMRect[]} */
export function boxesOf(node) {
  /** @type {(list: Iterable<DOMRect>) => DOMRect[]} */
  const solid = (list) => [...list].filter((box) => box.width > 0 && box.height > 0);
  if (isElement(node) && tagOf(node) === 'area') return solid([boxAround(outlineOf(node))]);
  const own = isElement(node) ? solid(plain(node).getClientRects()) : [];
  if (!own.length && node instanceof SVGGeometryElement) {
    // A level or upright line has a stroke, and a box of no height or width.
    const { x, y, width, height } = node.getBoundingClientRect();
    if (width + height > 0) return [new DOMRect(x - 1, y - 1, width + 2, height + 2)];
  }
  if (own.length) return own;
  // Text, display: contents, or a wrapper of floats.
  const range = new Range();
  range.selectNodeContents(node);
  return solid(range.getClientRects());
}

/** @type {(points: Point[]) => DOMRect} */
function boxAround(points) {
  const xs = points.map(({ x }) => x), ys = points.map(({ y }) => y);
  const left = Math.min(...xs), top = Math.min(...ys);
  return new DOMRect(left, top, Math.max(...xs) - left, Math.max(...ys) - top);
}

/** @type {(el: Element) => boolean} */
export function hasArea(el) {
  const box = plain(el).getBoundingClientRect();
  return box.width > 0 && box.height > 0;
}

/** Whether an element takes up room that a person could look at. @type {(el: Element) => boolean} */
export const isVisible = (el) => isRendered(el) && (hasArea(el) || styleOf(el).overflow === 'visible' && boxesOf(el).length > 0);

const sharedRange = new Range();

/** Whether a node's box touches a clip. @type {(node: Node, clip: Edges) => boolean} */
export function shows(node, clip) {
  if (clip.left > clip.right || clip.top > clip.bottom) return false;
  if (isElement(node)) return touches(plain(node).getBoundingClientRect(), clip);
  sharedRange.selectNode(node);
  return touches(sharedRange.getBoundingClientRect(), clip);
}

/** Returns the element that a click at a point would go to. @type {(x: number, y: number) => Element | null} */
export function elementAt(x, y) {
  let el = doc.elementFromPoint(x, y);
  while (el) {
    const root = shadowOf(el);
    // Slotted text reports its host, so look for the host's topmost own element.
    const inner = root?.elementsFromPoint(x, y).find((found) => plain(found).getRootNode() === root);
    if (!inner) break;
    el = inner;
  }
  // Over an area of a map, some engines find its picture.
  return el && tagOf(el) === 'img' ? areaAt(el, x, y) ?? el : el;
}

// Where an embedded frame lies in this document.

import { elementAt } from '../dom/boxes.js';
import { idOf, nodeOf } from '../dom/ids.js';
import { matches, styleOf } from '../dom/nodes.js';
import { Refuse } from '../dom/refuse.js';
import { focusedElement, parentOf } from '../dom/tree.js';
import { mention } from '../aria/mention.js';
import { roleOf } from '../aria/roles.js';
import { showPoint } from './point.js';
import { requireUsable } from './usable.js';
/** @import { Point } from '../dom/boxes.js' */

/**
 * Returns how an element is turned, scaled and skewed, by itself and by all that it is in.
 * @type {(el: Element) => DOMMatrix}
 */
function distortionOf(el) {
  let total = new DOMMatrix();
  for (let outer = /** @type {Element | null} */ (el); outer; outer = parentOf(outer)) {
    const { rotate, scale, transform } = styleOf(outer);
    const own = new DOMMatrix();
    if (/^\S+deg$/.test(rotate)) own.rotateSelf(parseFloat(rotate));
    if (scale !== 'none') own.scaleSelf(...scale.split(' ').map(Number));
    total = own.multiply(new DOMMatrix(transform)).multiply(total);
    if (matches(outer, ':modal, :popover-open')) break; // the top layer
  }
  return total;
}

/** Returns the matrix that takes a point of a frame's viewport into this document's. @param {{id: number}} options */
export function frameOrigin({ id }) {
  const frame = /** @type {HTMLElement | undefined} */ (nodeOf(id));
  if (!frame) throw new Refuse('gone', 'its frame is no longer in the page');
  const box = frame.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = frame;
  const shape = distortionOf(frame);
  // The box tells what the styles do not, such as a zoom.
  const zoom = box.width / (Math.abs(shape.a) * width + Math.abs(shape.c) * height) || 1;
  const [a, b, c, d] = [shape.a, shape.b, shape.c, shape.d].map((value) => value * zoom);
  // However it is turned, its middle is the middle of its box.
  const x = frame.clientLeft + parseFloat(styleOf(frame).paddingLeft) - width / 2;
  const y = frame.clientTop + parseFloat(styleOf(frame).paddingTop) - height / 2;
  return { a, b, c, d, e: box.left + box.width / 2 + a * x + c * y, f: box.top + box.height / 2 + b * x + d * y };
}

/** Takes a point of a frame into this document, if the frame can be hit there. @param {{id: number, point: Point}} options */
export async function throughFrame({ id, point }) {
  const locate = () => DOMMatrix.fromMatrix(frameOrigin({ id })).transformPoint(point);
  let { x, y } = locate();
  const frame = /** @type {Element} */ (nodeOf(id));
  requireUsable(frame);
  if (elementAt(x, y) !== frame) ({ x, y } = await showPoint(frame, locate));
  const hit = elementAt(x, y);
  if (hit !== frame) throw hit ? new Refuse('covered', `it is covered by ${mention(hit)}`) : new Refuse('blocked', 'it is outside the viewport');
  return { x, y };
}

/** Returns the node of the frame that has the focus, or 0 if this document has it itself. */
export function focusedFrame() {
  const el = focusedElement();
  return el && roleOf(el) === 'iframe' ? idOf(el) : 0;
}

// The one box around a node, as a person sees it.

import { boxesOf, hasArea } from './boxes.js';
import { surfaceOf } from './editor.js';
import { standIn } from './fields.js';
import { isElement } from './nodes.js';
import { elementOf } from './tree.js';
/** @import { Edges } from './boxes.js' */

/** @typedef {{x: number, y: number, width: number, height: number}} Rect */

/** @type {(node: Node) => Rect | null} */
export function rectOf(node) {
  const el = elementOf(node);
  const boxes = boxesOf(surfaceOf(el) ?? (isElement(node) && !hasArea(el) ? standIn(el) ?? node : node));
  if (!boxes.length) return null;
  const { left, top, right, bottom } = boxes.reduce((/** @type {Edges} */ all, box) => ({
    left: Math.min(all.left, box.left), top: Math.min(all.top, box.top),
    right: Math.max(all.right, box.right), bottom: Math.max(all.bottom, box.bottom),
  }), boxes[0]);
  return { x: left, y: top, width: right - left, height: bottom - top };
}

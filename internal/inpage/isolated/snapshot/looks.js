// What a line does not say of an element's looks, as a number by which a diff tells that they have changed.

import { isEditingHost } from '../dom/fields.js';
import { askHook } from '../dom/hook.js';
import { attr, isElement, plain, props, styleOf, tagOf } from '../dom/nodes.js';
import { hashText } from '../dom/strings.js';
import { textNodesOf } from '../dom/text.js';
import { elementOf } from '../dom/tree.js';
/** @import { Item } from './item.js' */

/** As in package refs: the look of a canvas that gives no pixels. */
const UNKNOWN = '?';

const FORMATS = ['font', 'color', 'background-color', 'text-decoration-line', 'vertical-align', 'text-align', 'list-style-type'];

/** @type {(canvas: HTMLCanvasElement) => string} */
function pixelsOf(canvas) {
  // At half the size, every pixel still counts.
  const [width, height] = [canvas.width, canvas.height].map((side) => Math.ceil(side / 2));
  try {
    const copy = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true }));
    copy.drawImage(canvas, 0, 0, width, height);
    const pixels = new Int32Array(copy.getImageData(0, 0, width, height).data.buffer);
    let hash = 0;
    for (let i = 0; i < pixels.length; i++) hash = Math.imul(hash ^ hash >>> 15, 0x01000193) + pixels[i] | 0;
    return `${hash}`;
  } catch {
    return width && height ? UNKNOWN : ''; // it has a picture of another site
  }
}

/** @type {(editor: Element) => string} */
function formattingOf(editor) {
  let last = '';
  // However the editor splits a run of one format into nodes, it is the same.
  return hashText(textNodesOf(editor).map((text) => {
    const style = styleOf(elementOf(text));
    const format = FORMATS.map((name) => style.getPropertyValue(name)).join() + Boolean(elementOf(text).closest('li'));
    return (format === last ? '' : last = format) + text.data.replace(/\s/g, '');
  }).join(''));
}

/** Returns nothing if the item's line says all. @type {(item: Item) => string | undefined} */
export function lookOf({ node, role, inView, verbatim }) {
  if (!inView || verbatim || !isElement(node)) return undefined;
  if (tagOf(node) === 'canvas') return askHook(node, 'draws', 'drawn') || pixelsOf(/** @type {HTMLCanvasElement} */ (node));
  if (role === 'img') return hashText(`${props(node).currentSrc ?? plain(node).innerHTML} ${attr(node, 'style')}`);
  return role === 'textbox' && isEditingHost(node) ? formattingOf(node) : undefined;
}

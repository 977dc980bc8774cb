// Editors: the text that one shows, and the kind whose real field is out of sight.

import { hasArea } from './boxes.js';
import { isTextField } from './fields.js';
import { attr, doc, plain, props, styleOf, tagOf } from './nodes.js';
import { isRendered } from './rendered.js';
import { linesIn } from './text.js';
import { closest, deepElements, parentOf } from './tree.js';
/** @import { EditorLine } from './text.js' */

/** A field of at most this width or height is none that a person looks at. */
const TINY = 4;
/** How far an editor's surface may be above its hidden field. */
const SURFACE_LEVELS = 4;

/** Whether a field only takes the keys for an editor that draws the text itself. @type {(el: Element) => boolean} */
export function isProxyField(el) {
  if (tagOf(el) !== 'textarea' && !props(el).editContext) return false;
  const style = styleOf(el);
  if (style.opacity === '0' || Number(style.zIndex) < 0) return true;
  const parent = parentOf(el);
  const clipper = parent && styleOf(parent).overflow === 'hidden' ? parent : el;
  return [el, clipper].some((box) => {
    const { width, height } = plain(box).getBoundingClientRect();
    return Math.min(width, height) <= TINY;
  });
}

/** Whether an element is where an editor draws text, and not a gutter or a widget. @type {(el: Element) => boolean} */
export const isDrawnText = (el) => styleOf(el).cursor === 'text' && !isTextField(el);

/** Returns the editor that a hidden field takes the keys for: the nearest wrapper in which text is drawn. @type {(field: Element) => Element | undefined} */
export function surfaceOf(field) {
  if (!isProxyField(field) || !isRendered(field)) return undefined;
  let outer = parentOf(field);
  for (let level = 0; outer && outer !== doc.body && level < SURFACE_LEVELS; level++, outer = parentOf(outer)) {
    const inside = deepElements(outer);
    if (inside.some((el) => el !== field && tagOf(el) === 'textarea' && !isProxyField(el) && isRendered(el))) break;
    if (hasArea(outer) && inside.some((el) => el !== field && isDrawnText(el) && hasArea(el))) return outer;
  }
  return undefined;
}

/** Returns the text that an editor has drawn, which of a long one is only a part. @type {(surface: Element) => string} */
function drawnText(surface) {
  /** @type {(line: EditorLine) => string} */
  const kindOf = ({ block }) => `${tagOf(block)} ${plain(block).classList[0]}`;
  const all = linesIn(surface, isDrawnText);
  // Carets and selections are empty boxes too, but not of the kind that holds text.
  const kinds = new Set(all.filter((line) => line.text).map(kindOf));
  const lines = all.filter((line) => kinds.has(kindOf(line))).map((line) => ({ ...line, top: plain(line.block).getBoundingClientRect().top }));
  // Lines that are placed one by one are in the DOM in any order.
  return lines.sort((a, b) => a.top - b.top).map((line) => line.text).join('\n');
}

/** Whether an editor's sheet reaches past its edge, where it may have drawn nothing. @type {(surface: Element) => boolean} */
export function hasUndrawnText(surface) {
  const edge = plain(surface).getBoundingClientRect();
  const sheet = deepElements(surface).find((el) => isDrawnText(el) && hasArea(el));
  const box = sheet && plain(sheet).getBoundingClientRect();
  return box !== undefined && (box.top < edge.top - 1 || box.bottom > edge.bottom + 1);
}

/** Returns the text in a field or an editor of any kind. @type {(field: Element) => string} */
export function textIn(field) {
  const surface = surfaceOf(field);
  if (surface) return drawnText(surface);
  if (isTextField(field)) return field.value;
  if (props(field).editContext) return props(field).editContext.text;
  return editableLines(field).map((line) => line.text).join('\n');
}

/** Editors mark what they add to the text, such as a placeholder, as hidden. @type {(region: Element) => EditorLine[]} */
export const editableLines = (region) => linesIn(region, (el) => closest(el, (outer) => outer === region || attr(outer, 'aria-hidden') === 'true') === region);

/** Whether a field is the browser's own, and shows its text itself. @param {Element} field @returns {field is HTMLInputElement | HTMLTextAreaElement} */
export const isPlainField = (field) => isTextField(field) && !surfaceOf(field);

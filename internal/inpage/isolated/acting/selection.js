// Selecting a text in an element.

import { elementAt } from '../dom/boxes.js';
import { isDrawnText, isPlainField, surfaceOf } from '../dom/editor.js';
import { isEditingHost, isFillable } from '../dom/fields.js';
import { doc, isElement, isText, plain, props, styleOf, tagOf } from '../dom/nodes.js';
import { Refuse } from '../dom/refuse.js';
import { LEAF_TAGS, UNRENDERED_TAGS } from '../dom/rendered.js';
import { isSecret } from '../dom/secrets.js';
import { BREAK_HINT } from '../dom/strings.js';
import { nextFrame } from '../dom/timing.js';
import { closest, eachChild, elementOf, encloses, focusedElement } from '../dom/tree.js';
import { mention } from '../aria/mention.js';
import { resolve } from '../snapshot/resolve.js';
import { selectedInEditor } from './clipboard.js';
import { giveFocus, requireFocus, requireUsable } from './usable.js';
/** @import { Point } from '../dom/boxes.js' */
/** @import { Binding } from '../snapshot/resolve.js' */

/**
 * Finds a text among the text nodes of an element. White space matches loosely, since blocks part words without any.
 * @param {Element} root
 * @param {string} text
 * @param {(el: Element) => boolean} counts
 * @returns {Range[]}
 */
function rangesOf(root, text, counts) {
  /** @type {{node: Text, start: number}[]} */
  const pieces = [];
  let all = '';
  /** @type {(el: Element) => void} */
  const collect = (el) => eachChild(el, (child) => {
    if (isElement(child) && !UNRENDERED_TAGS.has(tagOf(child)) && !LEAF_TAGS.has(tagOf(child)) && styleOf(child).display !== 'none') collect(child);
    if (!isText(child) || !counts(el)) return;
    pieces.push({ node: child, start: all.length });
    all += child.data;
  });
  collect(root);
  /** @type {(char: string) => string} */
  const literal = (char) => char.replace(/[.*+?^${}()|[\]\\]/, '\\$&');
  const pattern = text.split(/(\s+)/).map((part, i) => i % 2 ? '\\s*' : [...part].map(literal).join(`${BREAK_HINT.source}*`)).join('');
  return [...all.matchAll(new RegExp(pattern, 'g'))].slice(0, 1000).map(({ index, 0: found }) => {
    const first = /** @type {typeof pieces[0]} */ (pieces.findLast((piece) => piece.start <= index));
    const last = /** @type {typeof pieces[0]} */ (pieces.findLast((piece) => piece.start < index + found.length));
    const range = new Range();
    range.setStart(first.node, index - first.start);
    range.setEnd(last.node, index + found.length - last.start);
    return range;
  });
}

/** What selectText is to select. @type {{el: Element, range?: Range, start: number, end: number}} */
let toSelect;

/**
 * Finds the first place of a text in an element. In an editor that draws its own selection, only the mouse can select, between from and to.
 * @param {{target: Binding, text: string}} options
 * @returns {Promise<{count: number, from?: Point, to?: Point}>}
 */
export async function findText({ target, text }) {
  const el = elementOf(resolve(target));
  requireUsable(el, { evenDisabled: !isFillable(el) });
  const surface = surfaceOf(el);
  const missing = new Refuse('invalid', `it does not show that text${surface ? '; scroll to it first' : ''}`);
  if (isPlainField(el)) {
    if (isSecret(el)) throw new Refuse('refused', 'its text is secret; use fill to replace it');
    const start = el.value.indexOf(text);
    if (start < 0) throw missing;
    toSelect = { el, start, end: start + text.length };
    return { count: el.value.split(text).length - 1 };
  }
  const search = () => {
    const found = rangesOf(surface ?? el, text, surface ? isDrawnText : (inner) => styleOf(inner).visibility === 'visible');
    return surface ? found.sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top) : found;
  };
  const ranges = search();
  if (!ranges.length) throw missing;
  toSelect = { el, range: ranges[0], start: 0, end: 0 };
  plain(elementOf(ranges[0].startContainer)).scrollIntoView({ block: 'nearest', behavior: 'instant' });
  if (!surface) return { count: ranges.length };
  await nextFrame();
  // Again, since such an editor draws its lines anew at any time.
  const boxes = [...search()[0]?.getClientRects() ?? []];
  const [first, last] = [boxes[0], boxes[boxes.length - 1]];
  if (!first) throw new Refuse('blocked', 'it is being redrawn');
  const from = { x: first.left + 1, y: first.top + first.height / 2 };
  const hit = elementAt(from.x, from.y);
  if (!encloses(surface, hit)) throw new Refuse('covered', `it is covered by ${mention(hit ?? doc.body)}`);
  return { count: ranges.length, from, to: { x: last.right - 1, y: last.top + last.height / 2 } };
}

/** Moves the focus to where the text is. A page may answer that by putting its caret back, so selecting is a step of its own. */
export function focusText() {
  const { el, range } = toSelect;
  const field = range ? closest(elementOf(range.startContainer), isEditingHost) : el;
  const focused = focusedElement();
  if (field) giveFocus(field, { preventScroll: Boolean(range) });
  else if (focused && isFillable(focused)) props(focused).blur();
}

export function selectText() {
  const { el, range, start, end } = toSelect;
  if (range) {
    getSelection()?.setBaseAndExtent(range.startContainer, range.startOffset, range.endContainer, range.endOffset);
    return;
  }
  requireFocus(el);
  if (props(el).selectionStart !== null) {
    props(el).setSelectionRange(start, end);
    return;
  }
  // An email or number input takes no range.
  const selection = /** @type {Selection} */ (getSelection());
  selection.modify('move', 'backward', 'documentboundary');
  for (let i = 0; i < end; i++) selection.modify(i < start ? 'move' : 'extend', 'forward', 'character');
}

/** Returns the text that is selected now. */
export function selectedText() {
  const { el } = toSelect;
  if (isPlainField(el) && el.selectionStart !== null && focusedElement() === el) return el.value.slice(el.selectionStart, el.selectionEnd ?? 0);
  return (surfaceOf(el) ? selectedInEditor(el) : undefined) ?? getSelection()?.toString() ?? '';
}

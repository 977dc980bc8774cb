// What a person can click though no role says so. The walk finds candidates,
// and tidy.js withdraws those that only listen for the controls in them.

import { boxesOf } from '../dom/boxes.js';
import { standIn } from '../dom/fields.js';
import { hasListeners, listensFor } from '../dom/listeners.js';
import { attr, doc, plain, props, styleOf, tagOf } from '../dom/nodes.js';
import { holdsParts } from '../dom/order.js';
import { isRendered, UNRENDERED_TAGS } from '../dom/rendered.js';
import { setOf } from '../dom/strings.js';
import { visibleText } from '../dom/text.js';
import { elementsIn, parentOf, shadowOf } from '../dom/tree.js';
import { isListRow, roleOf, statedRole } from '../aria/roles.js';
/** @import { ClickSign, Item, Survey } from './item.js' */
/** @import { Scope } from './scope.js' */

/** Whether a click anywhere in an item goes to it, so that nothing inside is clickable by itself. @type {(item: Item) => boolean} */
export const isClickedAsOne = (item) => item.role === 'button' || item.role === 'link';

/** Roles that a person picks or opens wherever the page lets the keyboard reach them. */
const PICKED_ROLES = setOf('gridcell listitem row');
/** A handle is at most so large. A strip with a resizing cursor is a panel's edge. */
const HANDLE_SIZE = 48;
/** An element that only listens for the mouse's arrival is a target if it has at most so many others in it. */
const HOVER_ELEMENTS = 12;

/** @type {(walk: Survey, el: Element, tag: string, role: string, outer: Scope, scope: Scope) => ClickSign | undefined} */
export function clickableBy(walk, el, tag, role, outer, scope) {
  // The cursor is inherited, so only the element where the hand begins counts.
  const pointer = scope.pointer && !outer.pointer;
  const listener = hasListeners(el) && (listensFor(el, 'click') || listensFor(el, 'drop') || opensOnHover(el)) || attr(el, 'draggable') === 'true';
  const row = walk.rows.size > 0 && walk.rows.has(el) || PICKED_ROLES.has(role) && (attr(el, 'tabindex') !== null || isMenuEntry(el));
  if (!pointer && !listener && !row || outer.inControl || tag === 'html' || tag === 'body' || holdsParts(el)) return undefined;
  // The label's control has the ref.
  if (tag === 'label' && props(el).control && (isRendered(props(el).control) || standIn(props(el).control))) return undefined;
  const [box] = boxesOf(el);
  if (!box || styleOf(el).cursor.endsWith('resize') && !isHandle(box)) return undefined;
  return pointer ? 'pointer' : listener ? 'listener' : 'row';
}

/** @type {(box: DOMRect) => boolean} */
const isHandle = ({ width, height }) => Math.max(width, height) <= Math.min(HANDLE_SIZE, 3 * Math.min(width, height));

/** Whether the markup has the text of an element's tooltip, so that hovering would show nothing new. @type {(el: Element) => boolean} */
const statesTooltip = (el) => hasWords(el) && Boolean(attr(el, 'aria-label') ?? attr(el, 'title')) || shadowOf(el) !== undefined && Boolean(attr(el, 'aria-label'));

/** @type {(el: Element) => boolean} */
const opensOnHover = (el) => listensFor(el, 'hover') && !statesTooltip(el) && (elementsIn(el) <= HOVER_ELEMENTS || visibleText(el).length <= 40);

/** Whether a list item is an entry of a menu that gives it no role, as one with a submenu may have none. @type {(el: Element) => boolean} */
const isMenuEntry = (el) => attr(el, 'aria-haspopup') !== null || /^menu(bar)?$/.test(statedRole(parentOf(el) ?? el) ?? '') && hasWords(el);

/** @type {(el: Element) => boolean} */
const hasWords = (el) => /\S/.test(plain(el).textContent ?? '');

/** Elements of one make may be the rows of a list. @type {(el: Element) => string} */
export const makeOf = (el) => `${tagOf(el)} ${plain(el).classList[0]}`;

/** How far below a listener its rows may be. */
const ROWS_DEPTH = 5;

/**
 * Returns the parts that an element's listener is meant for, if it is not for the element as a whole:
 * like elements side by side that hold most of its text, their cells if they are a grid's, and a slider's handles.
 * @type {(el: Element, hasHand: boolean) => Element[]}
 */
export function rowsUnder(el, hasHand) {
  if (!plain(el).childElementCount || elementsIn(el) > 20_000) return [];
  const handles = [...plain(el).querySelectorAll('[tabindex="0"]')];
  if (handles.length && !hasWords(el)) return handles;
  for (let parent = el, depth = 1; ; depth++) {
    const children = [...plain(parent).children].filter((child) => !UNRENDERED_TAGS.has(tagOf(child)));
    const [rows = []] = [...Map.groupBy(children, makeOf).values()].sort((a, b) => b.length - a.length);
    if (areRows(rows, hasHand) && holdMostText(rows, el)) return rows.flatMap((row) => cellsOf(row) ?? row).filter(hasWords);
    if (!children.length || depth === ROWS_DEPTH) return [];
    // Only a child with most of the text can hold the rows. The bulkiest is dear to measure, and is the one if no other is.
    const bulkiest = greatest(children, elementsIn);
    const rival = greatest(children, (child) => child === bulkiest ? -1 : textLength(child));
    parent = rival !== bulkiest && holdMostText([rival], el) ? rival : bulkiest;
  }
}

/** It reads no more of the element's text than twice that of the parts. @type {(parts: Element[], el: Element) => boolean} */
function holdMostText(parts, el) {
  let spare = 2 * parts.reduce((sum, part) => sum + textLength(part), 0);
  const texts = doc.createTreeWalker(el, NodeFilter.SHOW_TEXT);
  while (spare > 0 && texts.nextNode()) spare -= textLength(texts.currentNode);
  return spare > 0;
}

/** @type {(elements: Element[], sizeOf: (el: Element) => number) => Element} */
const greatest = (elements, sizeOf) => elements.map((el) => ({ el, size: sizeOf(el) })).reduce((a, b) => b.size > a.size ? b : a).el;

/** @type {(node: Node) => number} */
const textLength = (node) => (plain(node).textContent ?? '').replace(/\s+/g, '').length;

/** An attribute with no value only scopes a style. @type {(el: Element) => boolean} */
const hasData = (el) => [...plain(el).attributes].some(({ name, value }) => name.startsWith('data-') && value !== '');

/** Two or three like lines may as well be those of one card, unless the page marks them. @type {(alike: Element[], hasHand: boolean) => boolean} */
function areRows(alike, hasHand) {
  const [first] = alike;
  if (!first || /^(p|h\d|br|a|section|article|script)$/.test(tagOf(first)) && !hasData(first) || styleOf(first).display === 'inline' && !hasData(first)) return false;
  if (isListRow(first)) return !hasHand || alike.length > 1;
  return alike.length >= (hasData(first) ? 2 : attr(first, 'class') && !hasHand ? 3 : 5);
}

/** Returns a row's cells if each is a target of its own, as a calendar's days are. @type {(row: Element) => Element[] | undefined} */
function cellsOf(row) {
  const cells = [...plain(row).children];
  const own = cells.length >= 3 && cells.every((cell) => roleOf(cell) === 'gridcell' || (plain(cell).textContent ?? '').trim().length <= 2);
  return own ? cells : undefined;
}

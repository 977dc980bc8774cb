// A drop-down that the page draws itself, and that takes no text.

import { isFillable } from '../dom/fields.js';
import { idOf, nodeOf } from '../dom/ids.js';
import { attr, plain, tagOf } from '../dom/nodes.js';
import { isRendered } from '../dom/rendered.js';
import { visibleText } from '../dom/text.js';
import { deepElements, elementOf, parentOf } from '../dom/tree.js';
import { nameOf } from '../aria/names.js';
import { roleOf } from '../aria/roles.js';
import { isReadOnly, shownValue } from '../aria/states.js';
import { fieldsIn } from './fields.js';
/** @import { Binding } from '../snapshot/resolve.js' */

/** The drop-down that is being filled, and the read-only field that shows its value, if it has one. @type {{el: Element, field?: Element}} */
let chosen;

/** Whether an element is such a drop-down. If so, it is the one that listState is about. @type {(el: Element) => boolean} */
export function takeAsList(el) {
  const fields = isFillable(el) ? [el] : fieldsIn(el);
  const [field] = fields;
  /** @type {(part: Element) => boolean} */
  const opensList = (part) => /^(combobox|listbox)$/.test(roleOf(part)) || attr(part, 'aria-haspopup') === 'listbox';
  chosen = { el, field };
  if (![el, ...fields].some(opensList) || [el, ...fields].some((part) => attr(part, 'aria-readonly') === 'true')) return false;
  return fields.every((part) => tagOf(part) === 'input' && isReadOnly(part));
}

/** Tells whether the list is open, and which options are known to be its own. Some fields take text once they have been pressed. */
export function listState() {
  const { el, field = el } = chosen;
  const root = /** @type {Document | ShadowRoot} */ (plain(el).getRootNode());
  const owned = [el, field].flatMap((part) => `${attr(part, 'aria-controls') ?? ''} ${attr(part, 'aria-owns') ?? ''}`.split(/\s+/))
    .flatMap((id) => plain(el).isConnected && plain(root).getElementById(id) || []);
  const options = [el, ...owned].flatMap((list) => deepElements(list, true)).filter((inner) => roleOf(inner) === 'option' && isRendered(inner));
  const expanded = attr(el, 'aria-expanded') ?? attr(field, 'aria-expanded');
  return { open: expanded === null ? options.length > 0 : expanded === 'true', options: options.map(idOf), takesText: isFillable(field) && !isReadOnly(field) };
}

/** How far above a drop-down's field its value may be drawn. */
const VALUE_LEVELS = 3;

/**
 * Whether the drop-down shows an option as its value: the whole or a part of its words, or by marking it.
 * @param {{option: Binding}} options
 */
export function listShows({ option }) {
  const { el, field = el } = chosen;
  const node = nodeOf(option.id);
  if (!plain(el).isConnected || node && attr(elementOf(node), 'aria-selected') === 'true') return true;
  let around = el;
  for (let level = 0; level < VALUE_LEVELS && isFillable(el); level++) around = parentOf(around) ?? around;
  const name = option.name.toLowerCase();
  return [visibleText(around), shownValue(field, 'combobox'), nameOf(el, roleOf(el)).name]
    .map((text) => text.toLowerCase()).some((text) => text && (text.includes(name) || name.includes(text)));
}

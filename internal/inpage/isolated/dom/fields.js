// The kinds of field, and their labels.

import { remembered } from './memo.js';
import { attr, doc, plain, props, tagOf } from './nodes.js';
import { isRendered } from './rendered.js';
import { parentOf } from './tree.js';

/** Inputs whose value has a fixed form, with an example of it. @type {Map<string, string>} */
export const FORMATTED_INPUTS = new Map(Object.entries({
  color: '#1a2b3c', date: '2031-04-09', 'datetime-local': '2031-04-09T14:30', month: '2031-04',
  range: '50', time: '14:30', week: '2031-W15',
}));

/** @param {Element} el @returns {el is HTMLInputElement | HTMLTextAreaElement} */
export const isTextField = (el) => tagOf(el) === 'textarea' || tagOf(el) === 'input' && !/^(button|checkbox|file|hidden|image|radio|reset|submit)$/.test(props(el).type);

/** @type {(el: Element) => boolean} */
export const isFillable = (el) => isTextField(el) || tagOf(el) === 'select' || props(el).isContentEditable === true || Boolean(props(el).editContext);

/** Whether a field's value is set in one go, because the browser draws its picker outside the page. @type {(field: Element) => boolean} */
export const hasPicker = (field) => tagOf(field) === 'select' || isTextField(field) && FORMATTED_INPUTS.has(field.type);

/** Whether an element is a button that shows its value as its text. @param {Element} el @returns {el is HTMLInputElement} */
export const isButtonInput = (el) => tagOf(el) === 'input' && /^(button|reset|submit)$/.test(props(el).type);

/** @param {Node | null | undefined} el @returns {el is HTMLInputElement} */
export const isFileInput = (el) => el instanceof HTMLInputElement && el.type === 'file';

/** Whether an element is the outermost of an editable region. @type {(el: Element) => boolean} */
export function isEditingHost(el) {
  if (attr(el, 'contenteditable') === null) return tagOf(el) === 'body' && doc.designMode === 'on';
  const parent = parentOf(el);
  return props(el).isContentEditable && !(parent && props(parent).isContentEditable);
}

/** Returns the labels of each control under a root. @type {(root: Document | ShadowRoot) => Map<Element, Element[]>} */
function labelsIn(root) {
  const labels = new Map();
  for (const label of plain(root).querySelectorAll('label')) {
    if (label.control) labels.set(label.control, [...labels.get(label.control) ?? [], label]);
  }
  return labels;
}

/** element.labels would search the whole tree each time. @type {(el: Element) => Element[]} */
export const labelsOf = (el) => remembered(labelsIn, /** @type {Document | ShadowRoot} */ (plain(el).getRootNode())).get(el) ?? [];

/** Returns the visible label through which a person operates an input. @type {(el: Element) => Element | undefined} */
export const standIn = (el) => tagOf(el) === 'input' && /^(checkbox|radio|file)$/.test(props(el).type) ? labelsOf(el).find(isRendered) : undefined;

/** Whether a person sees an element, or what stands for it: an option's select, an input's label. @type {(el: Element) => boolean} */
export const isShown = (el) => isRendered(tagOf(el) === 'option' ? el.closest('select') ?? el : el) || standIn(el) !== undefined;

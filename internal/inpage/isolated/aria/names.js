// Accessible names, by accname 1.2 and HTML-AAM.

import { isFillable, labelsOf } from '../dom/fields.js';
import { generatedText } from '../dom/generated.js';
import { attr, isElement, isText, plain, props, styleOf, tagOf, VectorElement } from '../dom/nodes.js';
import { isStruck } from '../dom/paint.js';
import { isRendered, UNRENDERED_TAGS } from '../dom/rendered.js';
import { setOf, squeeze } from '../dom/strings.js';
import { eachChild } from '../dom/tree.js';
import { ariaOf, roleOf, statedRole } from './roles.js';
import { shownValue, VALUE_ROLES } from './states.js';
/** @import { StyleIndex } from '../dom/sheets.js' */

const NAMED_BY_CONTENT = setOf(`button cell checkbox columnheader gridcell heading link menuitem menuitemcheckbox
  menuitemradio option radio row rowheader switch tab tooltip treeitem`);

/** Containers whose content is no part of the name of what they are in, such as a submenu. */
export const NAME_BARRIERS = setOf('alertdialog dialog grid group iframe menu menubar radiogroup tablist tabpanel toolbar tree treegrid');

const NAME_DEPTH_LIMIT = 200;

/**
 * @typedef {object} Naming
 * @property {Element} subject the element being named
 * @property {Set<Element>} seen each element speaks once, which also ends cycles of references
 * @property {Element[]} sources the labels that gave the name
 * @property {boolean} [referenced] within an aria-labelledby
 * @property {boolean} [hiddenToo] that reference was to a hidden element
 * @property {boolean} [written] what style sheets generate is left out
 * @property {number} depth
 * @property {StyleIndex} [index]
 */

/**
 * Returns the first of: the stated name, the content if the role allows, a title, a placeholder.
 * sources are the labels that it came from, and onlyText says that the content holds nothing else.
 * @param {Element} el
 * @param {string} role
 * @param {StyleIndex} [index] of the walk that asks, which saves time
 * @returns {{name: string, sources: Element[], fromContent: boolean, onlyText?: boolean, fromTooltip?: boolean}}
 */
export function nameOf(el, role, index) {
  /** @type {Naming} */
  const naming = { subject: el, seen: new Set([el]), sources: [], depth: 0, index };
  let name = squeeze(statedName(el, naming));
  let fromContent = false;
  if (!name && NAMED_BY_CONTENT.has(role)) {
    name = index?.isUnstyled(el, tagOf(el)) && index.hasOnlySpans(el) ? squeeze(plain(el).textContent ?? '') : '';
    if (name) return { name, sources: naming.sources, fromContent: true, onlyText: true };
    name = squeeze(contentName(el, naming));
    fromContent = name !== '';
  }
  const tooltip = name ? '' : attr(el, 'title') || (NAMED_BY_CONTENT.has(role) ? tooltipOnPart(el) : '');
  const fromTooltip = tooltip !== '';
  name ||= squeeze(tooltip || attr(el, 'placeholder') || attr(el, 'aria-placeholder') || '');
  return { name, sources: naming.sources, fromContent, fromTooltip };
}

/** Returns the name that labels or ARIA give an element, without what style sheets add to it. @type {(el: Element) => string} */
export const writtenLabel = (el) => squeeze(statedName(el, { subject: el, seen: new Set([el]), sources: [], depth: 0, written: true }));

/** Returns the tooltip that a person sees on a control's label or icon. accname leaves out those of elements with no role. @type {(el: Element) => string} */
function tooltipOnPart(el) {
  const parts = [...labelsOf(el), el].flatMap((part) => [part, ...plain(part).querySelectorAll('[title]')]);
  return parts.filter(isRendered).map((part) => attr(part, 'title')).find(Boolean) ?? '';
}

/** The name that the author gave, by ARIA or by HTML's own means. @type {(el: Element, naming: Naming) => string} */
function statedName(el, naming) {
  // A reference is followed one step only, and may be to the element itself, hence the new set.
  if (!naming.referenced && attr(el, 'aria-labelledby') !== null) {
    const name = labelsName(props(el).ariaLabelledByElements ?? [], { ...naming, referenced: true, seen: new Set() });
    if (name.trim()) return name;
  }
  const label = ariaOf(el, 'aria-label');
  return label?.trim() ? label : nativeName(el, naming);
}

/** @type {(labels: Iterable<Element>, naming: Naming) => string} */
function labelsName(labels, naming) {
  return [...labels].map((label) => {
    naming.sources.push(label);
    const hiddenToo = !isRendered(label) || attr(label, 'aria-hidden') === 'true';
    return partName(label, { ...naming, hiddenToo });
  }).join(' ');
}

/** The name by HTML's or SVG's own means: a label, alt, a caption, a title element. @type {(el: Element, naming: Naming) => string} */
function nativeName(el, naming) {
  /** @type {(selector: string) => string} */
  const captionName = (selector) => labelsName(el.querySelectorAll(`:scope > ${selector}:first-of-type`), naming);
  switch (tagOf(el)) {
    case 'input': case 'textarea': case 'select': case 'button': case 'meter': case 'progress': case 'output': {
      const name = el === naming.subject ? labelsName(labelsOf(el), naming) : '';
      return name.trim() || tagOf(el) !== 'input' ? name : inputButtonName(/** @type {HTMLInputElement} */ (el));
    }
    case 'img': case 'area': return attr(el, 'alt') ?? '';
    case 'option': case 'optgroup': return attr(el, 'label') || (props(el).text ?? '');
    case 'fieldset': return captionName('legend');
    case 'table': return captionName('caption');
    case 'figure': return captionName('figcaption');
    default:
      // A custom element may take part in forms, and then have labels.
      if (el === naming.subject && tagOf(el).includes('-')) return labelsName(labelsOf(el), naming);
      return el instanceof VectorElement ? el.querySelector(':scope > title')?.textContent ?? '' : '';
  }
}

/** @type {(input: HTMLInputElement) => string} */
export function inputButtonName(input) {
  switch (input.type) {
    case 'button': return input.value;
    case 'submit': return attr(input, 'value') ?? 'Submit';
    case 'reset': return attr(input, 'value') ?? 'Reset';
    case 'image': return input.alt || input.value || input.title || 'Submit';
    case 'file': return input.title || (input.multiple ? 'Choose Files' : 'Choose File');
    default: return '';
  }
}

/** @type {(el: Element, naming: Naming) => string} */
function contentName(el, naming) {
  if (naming.depth > NAME_DEPTH_LIMIT) return '';
  naming.depth++;
  let text = naming.written ? '' : generatedText(el, '::before', naming.index);
  eachChild(el, (child) => {
    if (isText(child)) text += child.data;
    else if (isElement(child)) text += childName(child, naming);
  });
  naming.depth--;
  return naming.written ? text : text + generatedText(el, '::after', naming.index);
}

/**
 * What a child adds to a name from content: nothing if hidden, and spaces around it unless inline.
 * @type {(el: Element, naming: Naming) => string}
 */
function childName(el, naming) {
  const tag = tagOf(el);
  if (tag === 'br') return ' ';
  if (UNRENDERED_TAGS.has(tag)) return '';
  const style = styleOf(el);
  const { display } = style;
  if (!naming.hiddenToo && (display === 'none' || style.visibility !== 'visible' || attr(el, 'aria-hidden') === 'true')) return '';
  if (!naming.referenced && NAME_BARRIERS.has(statedRole(el) ?? '')) return /menu|tree|dialog/.test(statedRole(el) ?? '') ? ' ' : ` ${statedName(el, naming)} `;
  const text = partName(el, naming);
  return (display === 'inline' || display === 'contents') && !isStruck(style) ? text : ` ${text} `;
}

/** What an element adds to the name of another. @type {(el: Element, naming: Naming) => string} */
function partName(el, naming) {
  if (naming.seen.has(el)) return '';
  naming.seen.add(el);
  const role = roleOf(el);
  if (el !== naming.subject && VALUE_ROLES.has(role)) return ` ${shownValue(el, role) || chosenText(el, role, naming)} `;
  const stated = statedRole(el) === 'none' ? '' : statedName(el, naming);
  if (stated.trim()) return ` ${stated} `;
  const content = VALUE_ROLES.has(role) ? '' : contentName(el, naming);
  return content.trim() || !role ? content : attr(el, 'title') ?? content;
}

/** What a drop-down or a list that is not the browser's own shows as chosen. @type {(el: Element, role: string, naming: Naming) => string} */
function chosenText(el, role, naming) {
  if (isFillable(el) || role !== 'combobox' && role !== 'listbox') return '';
  const chosen = [...plain(el).querySelectorAll('[role=option][aria-selected=true]')];
  return chosen.length || role === 'listbox' ? chosen.map((option) => nameOf(option, 'option', naming.index).name).join(' ') : plain(el).textContent ?? '';
}

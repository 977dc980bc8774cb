// States and values. A state is always a word of ours, never the page's text.

import { textIn } from '../dom/editor.js';
import { FORMATTED_INPUTS, isFillable, isTextField } from '../dom/fields.js';
import { attr, attributeNames, matches, props, tagOf } from '../dom/nodes.js';
import { isPassword, withoutSecret } from '../dom/secrets.js';
import { setOf } from '../dom/strings.js';
import { closest } from '../dom/tree.js';
import { ariaOf, CONTROL_ROLES } from './roles.js';

export const VALUE_ROLES = setOf('combobox listbox meter progressbar scrollbar searchbox slider spinbutton textbox');
export const CHECKABLE_ROLES = setOf('checkbox menuitemcheckbox menuitemradio radio switch');

/** The tags of which HTML gives no state, with the role in which that holds. */
const STATELESS = new Map([['a', 'link'], ['dt', 'term'], ['li', 'listitem'], ['ol', 'list'], ['td', 'cell'], ['tr', 'row'], ['ul', 'list']]);

/** @type {(el: Element) => boolean} */
export function isDisabled(el) {
  const stated = closest(el, (outer) => /^(true|false)$/.test(attr(outer, 'aria-disabled') ?? ''));
  return matches(el, ':disabled') || stated !== null && attr(stated, 'aria-disabled') === 'true';
}

/** @type {(el: Element, role: string) => boolean} */
export const isCheckable = (el, role) => CHECKABLE_ROLES.has(role) || (role === 'treeitem' || role === 'option') && ariaOf(el, 'aria-checked') !== null;

/** @type {(el: Element) => boolean} */
export const isReadOnly = (el) => isTextField(el) && el.readOnly || attr(el, 'aria-readonly') === 'true';

/** Returns a control's value as a person sees it, and never a password. @type {(el: Element, role: string) => string} */
export function shownValue(el, role) {
  const tag = tagOf(el);
  if (tag === 'input' && props(el).type === 'file') return [...props(el).files].map((file) => file.name).join(', ');
  if (!VALUE_ROLES.has(role) || isPassword(el)) return '';
  if (tag === 'select') return [...props(el).selectedOptions].map((option) => option.label).join(', ');
  const stated = ariaOf(el, 'aria-valuetext');
  if (stated) return stated;
  if (isFillable(el)) return withoutSecret(el, textIn(el));
  if (tag === 'progress' || tag === 'meter') return attr(el, 'value') ?? '';
  if (role === 'textbox' || role === 'searchbox') return (props(el).innerText ?? '').trim();
  return ariaOf(el, 'aria-valuenow') ?? '';
}

/**
 * Returns the states in the order in which a snapshot prints them.
 * @param {Element} el
 * @param {string} role
 * @param {boolean} disabled by an ancestor's aria-disabled
 * @param {boolean} [asControl] gives it those that a snapshot says of controls only
 * @returns {string[]}
 */
export function statesOf(el, role, disabled, asControl = CONTROL_ROLES.has(role)) {
  const tag = tagOf(el);
  /** @type {string[]} */
  const states = [];
  // Most of a page is links and containers, which only an attribute of ARIA's can give a state.
  if (STATELESS.get(tag) === role && !disabled && !attributeNames(el).some((name) => name.startsWith('aria-'))) return states;
  /** @type {(state: string, holds: unknown) => void} */
  const add = (state, holds) => { if (holds) states.push(state); };
  /** @type {(name: string) => string | null} */
  const aria = (name) => ariaOf(el, `aria-${name}`);

  if (role === 'heading') states.push(`level=${parseInt(aria('level') ?? '') || parseInt(tag.slice(1)) || 2}`);
  if (tag === 'input') {
    const { type } = props(el);
    add(`type=${type}`, type === 'file' || type !== 'range' && FORMATTED_INPUTS.has(type));
  }
  add('multiline', role === 'textbox' && tag !== 'input' && (tag === 'textarea' || aria('multiline') === 'true'));
  if (isPassword(el)) {
    states.push('password');
    add('filled', props(el).value);
  }
  if (isCheckable(el, role)) {
    const native = tag === 'input' && /checkbox|radio/.test(props(el).type);
    const mixed = native ? props(el).indeterminate : aria('checked') === 'mixed';
    add('mixed', mixed);
    add('checked', !mixed && (native ? props(el).checked : aria('checked') === 'true'));
  }
  add('selected', tag === 'option' ? props(el).selected : aria('selected') === 'true');
  add('pressed', aria('pressed') === 'true');
  add('mixed', aria('pressed') === 'mixed');
  const expanded = tag === 'summary' ? String(props(el).parentElement?.open) : aria('expanded');
  add('expanded', expanded === 'true');
  add('collapsed', expanded === 'false');
  add('current', aria('current') && aria('current') !== 'false');
  const sort = aria('sort');
  add(`sort=${sort}`, sort === 'ascending' || sort === 'descending');
  add('busy', aria('busy') === 'true');
  if (!asControl) return states;

  const popup = role === 'combobox' ? null : aria('haspopup')?.replace('true', 'menu');
  add(`opens=${popup}`, /^(menu|listbox|tree|grid|dialog)$/.test(popup ?? ''));
  add('disabled', disabled || aria('disabled') === 'true' || tag !== 'a' && matches(el, ':disabled'));
  if (role !== 'link') {
    add('readonly', isReadOnly(el));
    add('required', props(el).required === true || aria('required') === 'true');
    add('invalid', aria('invalid') && aria('invalid') !== 'false' || matches(el, ':user-invalid'));
  }
  return states;
}

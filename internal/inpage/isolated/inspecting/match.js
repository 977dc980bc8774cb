// What a query or a test learns of an element.

import { isVisible } from '../dom/boxes.js';
import { isButtonInput, isFillable, isShown, standIn } from '../dom/fields.js';
import { idOf } from '../dom/ids.js';
import { remembered } from '../dom/memo.js';
import { plain, props, styleOf, tagOf } from '../dom/nodes.js';
import { isPassword, withoutSecret } from '../dom/secrets.js';
import { setOf, squeeze } from '../dom/strings.js';
import { visibleText } from '../dom/text.js';
import { closest } from '../dom/tree.js';
import { inputButtonName } from '../aria/names.js';
import { CONTROL_ROLES, roleOf } from '../aria/roles.js';
import { isCheckable, isDisabled, shownValue, statesOf, VALUE_ROLES } from '../aria/states.js';
import { isVolatile } from '../snapshot/drift.js';
import { identityOf } from '../snapshot/identity.js';
import { isCollapsed } from '../snapshot/scope.js';
import { hasFocus } from '../acting/usable.js';

/** What is in one of these is no part of a control around that: a submenu, a list's options. */
const CONTAINER_ROLES = setOf('alertdialog dialog group listbox menu tree');

/** @type {(el: Element) => string} */
export const textOf = (el) => isButtonInput(el) ? squeeze(inputButtonName(el)) : remembered(visibleText, el);

/** Returns the control that an element is a part of, or a label of. @type {(el: Element) => Element | null} */
function controlOf(el) {
  if (props(el).tabIndex >= 0 || props(el).isContentEditable) return null; // it takes input itself
  const outer = closest(el, (other) => CONTROL_ROLES.has(roleOf(other)) || CONTAINER_ROLES.has(roleOf(other)) || tagOf(other) === 'label' && props(other).control);
  if (!outer || CONTAINER_ROLES.has(roleOf(outer))) return null;
  const control = CONTROL_ROLES.has(roleOf(outer)) ? outer : props(outer).control;
  return control === el ? null : control;
}

/** Returns what a person sees as an element's value, and what its form would send. It has none if it is no field. @type {(el: Element, role: string) => string[]} */
function valuesOf(el, role) {
  const shown = VALUE_ROLES.has(role) || isFillable(el) || props(el).type === 'file' ? [shownValue(el, role)] : [];
  if (tagOf(el) === 'select') return [...shown, [...props(el).selectedOptions].map((option) => option.value).join(', ')];
  return /^(input|textarea|output)$/.test(tagOf(el)) && !isPassword(el) ? [...shown, withoutSecret(el, props(el).value)] : shown;
}

/** @type {(el: Element, role: string) => object} */
function detailsOf(el, role) {
  const { x, y, width, height } = plain(el).getBoundingClientRect();
  const control = controlOf(el);
  return {
    states: statesOf(el, role, isDisabled(el), true), values: valuesOf(el, role), checkable: isCheckable(el, role), focused: hasFocus(el),
    password: isPassword(el) ? props(el).value : '', box: { x, y, width, height },
    control: control && describeMatch(control, true), passesMouse: styleOf(el).pointerEvents === 'none',
  };
}

/** Returns a Match of query.go. @type {(el: Element, details: boolean) => object} */
export function describeMatch(el, details) {
  const role = roleOf(el);
  const identity = identityOf(el);
  return {
    id: idOf(el), role: identity.role, name: identity.name, volatile: isVolatile(el), text: textOf(el), states: statesOf(el, role, isDisabled(el)),
    visible: Boolean(isVisible(el) && !isCollapsed(el) || isShown(el) && (tagOf(el) === 'option' || standIn(el))),
    value: tagOf(el) === 'input' && props(el).type === 'hidden' ? props(el).value : shownValue(el, role),
    attributes: Object.fromEntries([...plain(el).attributes].map(({ name, value }) => [name, name === 'value' && isPassword(el) ? '***' : value])),
    ...details && detailsOf(el, role),
  };
}

// Which element takes text, and what text it would lose.

import { FORMATTED_INPUTS, isFillable, isShown, isTextField } from '../dom/fields.js';
import { listensFor } from '../dom/listeners.js';
import { attr, doc, props, tagOf } from '../dom/nodes.js';
import { Refuse } from '../dom/refuse.js';
import { isRendered } from '../dom/rendered.js';
import { isPassword, passwordIn } from '../dom/secrets.js';
import { squeeze } from '../dom/strings.js';
import { deepElements, focusedElement, shadowOf } from '../dom/tree.js';
import { roleOf } from '../aria/roles.js';
import { isDisabled, isReadOnly } from '../aria/states.js';
import { isMac } from './act.js';

/** Returns the fields that show in an element. @type {(el: Element) => Element[]} */
export const fieldsIn = (el) => deepElements(shadowOf(el) ?? el, true).filter((child) => isFillable(child) && isRendered(child));

/** Returns the field that takes the text meant for an element. @type {(el: Element) => Element} */
export function fieldOf(el) {
  if (isFillable(el)) return el;
  const inner = tagOf(el) === 'label' ? [props(el).control] : fieldsIn(el);
  if (inner.length === 1 && inner[0] && isFillable(inner[0])) return inner[0];
  const role = roleOf(el);
  if (role === 'textbox' || role === 'searchbox' || isReadOnly(el)) throw new Refuse('refused', 'it is read-only');
  const instead = /slider|spinbutton/.test(role) ? 'press arrow keys on it' : 'click it instead';
  throw new Refuse('refused', `it takes no text; ${instead}`);
}

/** @type {(field: HTMLInputElement | HTMLTextAreaElement, text: string, slowly: boolean) => void} */
export function checkText(field, text, slowly) {
  const example = field.type === 'number' ? '12.5' : FORMATTED_INPUTS.get(field.type);
  if (example) {
    const trial = doc.createElement('input');
    for (const name of ['type', 'min', 'max', 'step']) trial.setAttribute(name, attr(field, name) ?? '');
    trial.value = text;
    const accepted = field.type === 'range' ? text !== '' && Number(trial.value) === Number(text)
      : field.type === 'color' ? trial.value === text.toLowerCase() : trial.value !== '' || text === '';
    if (accepted) return;
    if (field.type !== 'range') throw new Refuse('invalid', `it takes a ${field.type} such as ${example}`);
    throw new Refuse('invalid', `it takes a number from ${Number(trial.min) || 0} to ${Number(trial.max) || 100} in steps of ${Number(trial.step) || 1}`);
  }
  // Typed key by key, a code may be meant to run on into the next box.
  if (!slowly && field.maxLength >= 0 && text.length > field.maxLength) throw new Refuse('invalid', `it takes at most ${field.maxLength} characters${field.maxLength === 1 ? '; with slowly, a code runs on into the next boxes' : ''}`);
}

/** Returns the options that text names: by label, else by value. @type {(select: HTMLSelectElement, text: string) => HTMLOptionElement[]} */
export function optionsFor(select, text) {
  const all = [...select.options];
  /** @type {(label: string) => HTMLOptionElement | undefined} */
  const named = (label) => all.find((option) => squeeze(option.label) === squeeze(label))
    ?? all.find((option) => option.value === label)
    ?? all.find((option) => squeeze(option.label).toLowerCase() === squeeze(label).toLowerCase());
  const labels = select.multiple && !named(text) ? text.split(',').filter((label) => label.trim()) : [text];
  return labels.map((label) => {
    const option = named(label);
    if (option && isDisabled(option)) throw new Refuse('blocked', 'that option is disabled');
    if (option) return option;
    const some = all.slice(0, 20).map((other) => JSON.stringify(other.label)).join(', ');
    throw new Refuse('lacking', `it has no such option; it has ${some}${all.length > 20 ? ' and more' : ''}`);
  });
}

/** Whether a person can read a text in the document, outside its password fields. @param {string} text */
export function isOnShow(text) {
  const inField = (/** @type {Element} */ el) => isTextField(el) && props(el).value.includes(text) && isShown(el) && !isPassword(el);
  return props(doc.documentElement).innerText?.includes(text) || deepElements(doc, true).some(inField);
}

/**
 * @param {Element} field
 * @param {string} text that is about to be entered
 */
export function keyboardFacts(field, text) {
  const password = passwordIn(field);
  return {
    origin: self.origin, keyup: listensFor(field, 'keyup'), mac: isMac(), oneLine: tagOf(field) === 'input',
    password: password && { ...password, shown: isOnShow(text.trim()) },
  };
}

export const passwordInFocus = () => passwordIn(focusedElement() ?? doc.documentElement) ?? null;

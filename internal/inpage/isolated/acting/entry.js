// The entry of text that is under way, and the reading back of what it left.

import { editableLines, isPlainField, isProxyField, surfaceOf, textIn } from '../dom/editor.js';
import { hasPicker, isFillable, isShown, isTextField } from '../dom/fields.js';
import { hasId } from '../dom/ids.js';
import { doc, plain, props, tagOf } from '../dom/nodes.js';
import { hideSecretIn, isPassword, notePlainText, withoutSecret } from '../dom/secrets.js';
import { deepElements, focusedElement } from '../dom/tree.js';
import { nameOf } from '../aria/names.js';
import { shownValue } from '../aria/states.js';
import { witnessed } from '../watching/watch.js';
import { selectedInEditor } from './clipboard.js';
import { isOnShow } from './fields.js';

/**
 * The field is held here, because its name may change on the way.
 * @typedef {object} Entry
 * @property {Element} field
 * @property {string} text
 * @property {string} before what the field held
 * @property {string} [whole] what it is to hold, if that is not just the text
 * @property {Element | null} focusBefore
 * @property {string} placeholder what stands for the text, if that has a secret
 * @property {{name: string, box: DOMRect}} place by which a field is known again that the page draws anew
 */

/** @type {Entry} */
let entry;

/** @returns {Readonly<Entry>} */
export const currentEntry = () => entry;

/** @type {(field: Element) => Entry['place']} */
const placeOf = (field) => ({ name: `${tagOf(field)} ${nameOf(field, 'textbox').name}`, box: plain(field).getBoundingClientRect() });

/** Plans an entry, before any input. @type {(field: Element, text: string) => void} */
export function planEntry(field, text) {
  entry = { field, text, before: '', placeholder: '', focusBefore: focusedElement(), place: placeOf(field) };
}

/** Has the text go to another field than was planned. @param {Element} field */
export function redirectEntry(field) {
  Object.assign(entry, { field, place: placeOf(field) });
}

/** @param {string} whole what the field is to hold in the end */
export function expectValue(whole) {
  entry.whole = whole;
}

/** The last step before the text goes in. @param {string} placeholder what to show in place of the text, if that has a secret */
export function beginEntry(placeholder) {
  entry.before = textIn(entry.field);
  entry.placeholder = placeholder;
  if (!placeholder) notePlainText(entry.field, entry.text);
  const witness = witnessed();
  if (!witness) return;
  witness.awaitEdits((field) => hideSecretIn(field, entry.text, placeholder));
  hideSecretIn(entry.field, entry.text, placeholder);
}

/** @type {(field: Element) => string} */
export const pickedValue = (field) => tagOf(field) === 'select' ? shownValue(field, 'combobox') : props(field).value;

/** @type {(text: string) => number} */
export const letterCount = (text) => text.replace(/\s/g, '').length;

/** Returns the field that the page has drawn in the place of the entry's: the nearest new one of its name. */
function successor() {
  const { name, box } = entry.place;
  /** @type {(other: DOMRect) => number} */
  const distance = (other) => Math.hypot(other.left - box.left, other.top - box.top);
  return deepElements(doc, true).filter((el) => tagOf(el) === tagOf(entry.field) && isFillable(el) && !hasId(el) && isShown(el) && placeOf(el).name === name)
    .sort((a, b) => distance(placeOf(a).box) - distance(placeOf(b).box)).at(0);
}

/**
 * Compares what the field holds with what it was given.
 * @param {{copy: boolean}} options copy says that all of an editor is selected, so that it can be asked for what it has not drawn
 * @returns {{same: boolean, ignored?: boolean, partial?: boolean, holds?: string}} holds is missing for a password
 */
export function readBack({ copy }) {
  const redrawn = !plain(entry.field).isConnected;
  const field = redrawn ? successor() : entry.field;
  // A field that has gone has passed its text on.
  if (!field || !isShown(field)) return { same: true };
  if (redrawn) hideSecretIn(field, entry.text, entry.placeholder);
  const isEditor = !isPlainField(field) && !hasPicker(field);
  /** @type {(text: string) => string} */
  const comparable = (text) => isEditor ? text.replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ').replace(/\n$/, '') : text.replace(/\r\n?/g, '\n');
  const wanted = comparable(entry.whole ?? entry.text);
  const witness = witnessed();
  const boxes = (witness?.edited ?? []).filter(isPlainField).filter((box) => box.isConnected);
  const shown = hasPicker(field) ? pickedValue(field) : boxes.length > 1 ? boxes.map((box) => box.value).join('') : textIn(field);
  const copied = copy ? selectedInEditor(field) ?? '' : '';
  // A rich editor may turn a blank line into the gap between two paragraphs.
  const spaced = props(field).isContentEditable ? editableLines(field).map((line, i, all) => (i && all[i - 1].block !== line.block ? '\n' : '') + line.text).join('\n') : shown;
  const held = copied && (surfaceOf(field) || letterCount(copied) > letterCount(shown)) ? copied : shown;
  if ([held, shown, spaced].some((text) => comparable(text) === wanted || isEditor && text === wanted)) return { same: true };
  const ignored = !hasPicker(field) && !redrawn && shown === entry.before && (!witness?.edited.length || !witness.changed);
  return { same: false, ignored, partial: isEditor && !copy && focusedElement() === field, holds: isPassword(field) || isPassword(entry.field) ? undefined : withoutSecret(field, held) };
}

/** Like readBack, for text that was typed among other text. */
export function readBackTyped() {
  const outcome = readBack({ copy: false });
  if (outcome.same || handsKeysOn()) return { same: true };
  if (entry.whole !== undefined) return outcome;
  const held = outcome.holds ?? textIn(entry.field);
  return { ...outcome, same: held !== entry.before && held.includes(entry.text.replace(/\r\n?/g, '\n').replace(/\n+$/, '')) };
}

/** Whether the field has taken the keys only for the page to show them elsewhere, as a terminal's does. */
function handsKeysOn() {
  const { field, text } = entry;
  const witness = witnessed();
  if (!isTextField(field) || field.value || !witness?.edited.length && !witness?.lastKey?.defaultPrevented) return false;
  // What it draws on a canvas cannot be read back.
  if (isProxyField(field) && !textIn(field).trim()) return true;
  return witness.changed && text.split('\n').every((line) => isOnShow(line.trim()));
}

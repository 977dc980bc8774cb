// The entry of text that is under way, and the reading back of what it left.

import { editableLines, isPlainField, surfaceOf, textIn } from '../dom/editor.js';
import { hasPicker, isShown } from '../dom/fields.js';
import { plain, props, tagOf } from '../dom/nodes.js';
import { hideSecretIn, isPassword } from '../dom/secrets.js';
import { focusedElement } from '../dom/tree.js';
import { shownValue } from '../aria/states.js';
import { witnessed } from '../watching/watch.js';
import { selectedInEditor } from './clipboard.js';

/**
 * The field is held here, because its name may change on the way.
 * @typedef {object} Entry
 * @property {Element} field
 * @property {string} text
 * @property {string} before what the field held
 * @property {string} [whole] what it is to hold, if that is not just the text
 * @property {Element | null} focusBefore
 */

/** @type {Entry} */
let entry;

/** @returns {Readonly<Entry>} */
export const currentEntry = () => entry;

/** Plans an entry, before any input. @type {(field: Element, text: string) => void} */
export function planEntry(field, text) {
  entry = { field, text, before: '', focusBefore: focusedElement() };
}

/** Has the text go to another field than was planned. @param {Element} field */
export function redirectEntry(field) {
  entry.field = field;
}

/** @param {string} whole what the field is to hold in the end */
export function expectValue(whole) {
  entry.whole = whole;
}

/** The last step before the text goes in. @param {string} placeholder what to show in place of the text, if that has a secret */
export function beginEntry(placeholder) {
  entry.before = textIn(entry.field);
  const witness = witnessed();
  if (!witness) return;
  witness.awaitEdits((field) => hideSecretIn(field, entry.text, placeholder));
  hideSecretIn(entry.field, entry.text, placeholder);
}

/** @type {(field: Element) => string} */
export const pickedValue = (field) => tagOf(field) === 'select' ? shownValue(field, 'combobox') : props(field).value;

/** @type {(text: string) => number} */
export const letterCount = (text) => text.replace(/\s/g, '').length;

/**
 * Compares what the field holds with what it was given.
 * @param {{copy: boolean}} options copy says that all of an editor is selected, so that it can be asked for what it has not drawn
 * @returns {{same: boolean, ignored?: boolean, partial?: boolean, holds?: string}} holds is missing for a password
 */
export function readBack({ copy }) {
  const { field, before } = entry;
  // A field that has gone has passed its text on.
  if (!plain(field).isConnected || !isShown(field)) return { same: true };
  const isEditor = !isPlainField(field) && !hasPicker(field);
  /** @type {(text: string) => string} */
  const comparable = (text) => isEditor ? text.replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ').replace(/\n$/, '') : text.replace(/\r\n?/g, '\n');
  const wanted = comparable(entry.whole ?? entry.text);
  const witness = witnessed();
  const boxes = (witness?.edited ?? []).filter(isPlainField);
  const shown = hasPicker(field) ? pickedValue(field) : boxes.length > 1 ? boxes.map((box) => box.value).join('') : textIn(field);
  const copied = copy ? selectedInEditor(field) ?? '' : '';
  // A rich editor may turn a blank line into the gap between two paragraphs.
  const spaced = props(field).isContentEditable ? editableLines(field).map((line, i, all) => (i && all[i - 1].block !== line.block ? '\n' : '') + line.text).join('\n') : shown;
  const held = copied && (surfaceOf(field) || letterCount(copied) > letterCount(shown)) ? copied : shown;
  if ([held, shown, spaced].some((text) => comparable(text) === wanted || isEditor && text === wanted)) return { same: true };
  const ignored = !hasPicker(field) && shown === before && (!witness?.edited.length || !witness.changed);
  return { same: false, ignored, partial: isEditor && !copy && focusedElement() === field, holds: isPassword(field) ? undefined : held };
}

/** Like readBack, for text that was typed among other text. */
export function readBackTyped() {
  const outcome = readBack({ copy: false });
  if (outcome.same || entry.whole !== undefined) return outcome;
  const held = textIn(entry.field);
  return { ...outcome, same: held !== entry.before && held.includes(entry.text.replace(/\r\n?/g, '\n').replace(/\n+$/, '')) };
}

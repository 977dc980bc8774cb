// The steps of a fill, in their order.

import { boxesOf, elementAt } from '../dom/boxes.js';
import { isDrawnText, isPlainField, surfaceOf, textIn } from '../dom/editor.js';
import { hasPicker, isFillable, isShown, isTextField } from '../dom/fields.js';
import { doc, matches, plain, props, styleOf, tagOf } from '../dom/nodes.js';
import { Refuse } from '../dom/refuse.js';
import { isPassword } from '../dom/secrets.js';
import { closest, elementOf, encloses, focusedElement, parentOf } from '../dom/tree.js';
import { mention } from '../aria/mention.js';
import { isReadOnly } from '../aria/states.js';
import { resolve } from '../snapshot/resolve.js';
import { announceChange } from './act.js';
import { aimAt, isNestedControl, reaches } from './aim.js';
import { offerPaste } from './clipboard.js';
import { beginEntry, currentEntry, expectValue, letterCount, pickedValue, planEntry, redirectEntry } from './entry.js';
import { checkText, fieldOf, keyboardFacts, optionsFor } from './fields.js';
import { focusedFrame } from './frames.js';
import { pressMissed } from './guard.js';
import { takeAsList } from './list.js';
import { giveFocus, hasFocus, requireFocus, requireUsable } from './usable.js';
/** @import { Binding } from '../snapshot/resolve.js' */

/** From this many lines on, the browser's own insertion, which lays the field out for each, is too slow. */
const MANY_LINES = 50;

/**
 * Checks that a field can be filled, and changes nothing.
 * @param {{target: Binding, attempt: number, text: string, slowly: boolean}} options
 */
export async function aimAtField({ target, attempt, text, slowly }) {
  const el = elementOf(resolve(target));
  if (takeAsList(el)) return { list: true, origin: self.origin };
  const field = fieldOf(el);
  if (isShown(field)) requireUsable(field);
  if (tagOf(field) === 'select') optionsFor(/** @type {HTMLSelectElement} */ (field), text);
  else if (isPlainField(field)) checkText(field, text, slowly);

  const editor = surfaceOf(field);
  const surface = editor ?? (isShown(field) ? closest(field, (outer) => boxesOf(outer).some((box) => box.width > 2 && box.height > 2)) : null) ?? field;
  const point = await aimAt(surface, { attempt, press: true }, (hit) => editor
    ? encloses(editor, hit) && /text|auto/.test(styleOf(hit).cursor)
    : reaches(surface, hit) || isDrawnText(hit) || hit === parentOf(field) && hit !== doc.body);
  planEntry(field, text);
  // A second press would close the list that the first has opened, or pick something in an editor.
  const entered = hasFocus(field) && (!isPlainField(field) || matches(field, ':hover, [aria-expanded=true]'));
  const onControl = isNestedControl(surface, elementAt(point.x, point.y) ?? surface) && !editor && !isPlainField(field);
  // A skin over a slider would set it to where the press is.
  const slider = props(field).type === 'range' && elementAt(point.x, point.y) === field;
  return { point, press: slider || !entered && !onControl && !hasPicker(field), picker: hasPicker(field), slider, ...keyboardFacts(field, text) };
}

/** Returns the field to which the page has passed the focus, if it is fit for the same text. */
function fieldPassedTo() {
  const { field, focusBefore } = currentEntry();
  const focused = focusedElement();
  const isOther = focused && focused !== focusBefore && !encloses(focused, field) && !encloses(field, focused);
  return isOther && isFillable(focused) && !hasPicker(focused) && isPassword(focused) === isPassword(field) ? focused : undefined;
}

/** Gives the field the focus, unless a press has. */
export function focusField() {
  const { field } = currentEntry();
  if (!pressMissed() && !hasFocus(field) && !fieldPassedTo()) giveFocus(field, { preventScroll: true });
}

/** Keeps the next press from moving the slider's thumb. The page still hears of it. */
export function pinThumb() {
  const { field } = currentEntry();
  const pinned = new AbortController();
  for (const type of ['mousedown', 'touchstart']) field.addEventListener(type, (event) => event.preventDefault(), { passive: false, signal: pinned.signal });
  field.addEventListener('pointerup', () => pinned.abort(), { signal: pinned.signal });
}

/**
 * Readies the field for its text, or sets one that has no keys of its own.
 * @param {{placeholder: string}} options what to show in place of the text, if that has a secret
 * @returns {{editor?: boolean, passedTo?: string, empty?: boolean, password?: object}}
 */
export function enterField({ placeholder }) {
  const other = fieldPassedTo();
  // A field that is drawn anew under the same name is no other to a person.
  const passedTo = other && plain(currentEntry().field).isConnected ? mention(other) : undefined;
  if (other) redirectEntry(other);
  const { field, text } = currentEntry();
  if (!plain(field).isConnected) throw new Refuse('gone', 'it left the page when it was pressed');
  // Only now, because some fields are read-only until they have the focus.
  if (isReadOnly(field)) throw new Refuse('blocked', 'it is read-only');
  if (hasPicker(field)) {
    setPicked(field, text);
    return {};
  }
  // A frame may have taken the focus meanwhile.
  if (focusedFrame()) giveFocus(field, { preventScroll: true });
  requireFocus(field);
  beginEntry(placeholder);
  if (isPlainField(field)) field.select();
  return { editor: !isPlainField(field), passedTo, empty: currentEntry().before === '', password: keyboardFacts(field, text).password };
}

/** @type {(field: Element, text: string) => void} */
function setPicked(field, text) {
  if (field instanceof HTMLSelectElement) {
    const chosen = optionsFor(field, text);
    if (field.multiple) for (const option of field.options) option.selected = chosen.includes(option);
    else field.selectedIndex = chosen[0].index;
  } else {
    props(field).value = text;
  }
  expectValue(pickedValue(field));
  announceChange(field);
}

/** Selects all of an editable region, if the select-all key has not. */
export function selectWholeEditor() {
  const { field } = currentEntry();
  if (isTextField(field)) {
    if (field.selectionStart === field.selectionEnd) field.select();
  } else if (props(field).isContentEditable) {
    const selection = /** @type {Selection} */ (getSelection());
    const spills = !encloses(field, elementOf(selection.anchorNode ?? field));
    if (spills || letterCount(selection.toString()) < letterCount(textIn(field))) selection.selectAllChildren(field);
  }
}

/** Offers an editor the text as a paste, which it does not take for typing: no indenting, no closing of brackets. */
export const pasteIntoEditor = () => offerPaste(currentEntry());

/** Whether an editor that did not cancel the paste has taken it all the same, a moment later. */
export function tookPaste() {
  const { field, before } = currentEntry();
  return textIn(field) !== before || before !== '' && props(field).isContentEditable && getSelection()?.isCollapsed === true;
}

/**
 * Puts a text of many lines in place of the selection, but for its last character.
 * @returns {string} what is left to insert, which tells the page with a trusted event
 */
export function insertBulk() {
  const entry = currentEntry();
  const { field } = entry;
  const text = entry.text.replace(/\r\n?/g, '\n');
  if (text.split('\n', MANY_LINES).length < MANY_LINES || tagOf(field) === 'input') return entry.text;
  const last = /.$/su.exec(text.slice(-2))?.[0] ?? '';
  const head = text.slice(0, -last.length);
  if (isTextField(field)) {
    field.setRangeText(head, field.selectionStart ?? 0, field.selectionEnd ?? 0, 'end');
    return last;
  }
  if (!props(field).isContentEditable) return entry.text;
  const keepsSpace = styleOf(field).whiteSpaceCollapse !== 'collapse';
  const content = new DocumentFragment();
  for (const line of head.split('\n')) {
    const block = content.appendChild(doc.createElement('div'));
    block.append(line ? keepsSpace ? line : line.replace(/^ | $| (?= )/g, '\u00a0') : doc.createElement('br'));
  }
  const end = /** @type {Element} */ (content.lastChild);
  plain(field).replaceChildren(content);
  getSelection()?.collapse(end, end.textContent ? 1 : 0);
  return last;
}

/**
 * Enters the text part by part, in place of the selection. The keyboard goes to
 * whichever frame has taken the focus by then; this cannot leave the document.
 * @param {{slowly: boolean, replace: boolean}} options
 */
export async function writeField({ slowly, replace }) {
  const entry = currentEntry();
  let { field } = entry;
  for (const [i, part] of (slowly ? [...entry.text] : [entry.text]).entries()) {
    const focused = focusedElement();
    if (i && focused && isFillable(focused)) field = focused; // a code runs on into the next box
    else giveFocus(field, { preventScroll: true });
    if (!i && replace) doc.execCommand('selectAll');
    if (!doc.execCommand('insertText', false, part)) throw new Refuse('refused', 'it takes only the keyboard, which a secret with domains does not use');
    await /** @type {any} */ (window).scheduler.postTask(() => {}, { priority: 'user-visible' });
  }
}

// The steps of a fill, in their order, and the reading back of what it left.

/** From this many lines on, the browser's own insertion, which lays the field out for each, is too slow. */
const MANY_LINES = 50;

/**
 * The entry of text that is under way. The field is held here, because its name may change on the way.
 * @typedef {object} Entry
 * @property {Element} field
 * @property {string} text
 * @property {string} before what the field held
 * @property {string} [whole] what it is to hold, if that is more than the text
 * @property {Element | null} focusBefore
 */

/** @type {Entry} */
let entry;

/**
 * Checks that a field can be filled, and changes nothing.
 * @param {{target: Binding, attempt: number, text: string, slowly: boolean}} options
 */
async function aimAtField({ target, attempt, text, slowly }) {
  const field = fieldOf(elementOf(resolve(target)));
  if (isShown(field)) requireUsable(field);
  if (tagOf(field) === 'select') optionsFor(/** @type {HTMLSelectElement} */ (field), text);
  else if (isPlainField(field)) checkText(field, text, slowly);

  const editor = surfaceOf(field);
  const surface = editor ?? (isShown(field) ? closest(field, (el) => boxesOf(el).some((box) => box.width > 2 && box.height > 2)) : null) ?? field;
  const point = await aimAt(surface, { attempt, press: true }, (hit) => editor
    ? encloses(editor, hit) && /text|auto/.test(styleOf(hit).cursor)
    : reaches(surface, hit) || isDrawnText(hit) || hit === parentOf(field) && hit !== doc.body);
  const focusBefore = focusedElement();
  entry = { field, text, before: '', focusBefore };
  // A second press would close the list that the first has opened, or pick something in an editor.
  const entered = focusBefore === field && (!isPlainField(field) || matches(field, ':hover, [aria-expanded=true]'));
  const onControl = isNestedControl(surface, elementAt(point.x, point.y) ?? surface) && !editor && !isPlainField(field);
  return { point, press: !entered && !onControl && !hasPicker(field), picker: hasPicker(field), ...keyboardFacts(field) };
}

/** @param {Element} field */
const keyboardFacts = (field) => ({ origin: self.origin, keyup: listensFor(field, 'keyup'), mac: isMac(), oneLine: tagOf(field) === 'input', password: isPassword(field) });

const focusIsOnPassword = () => isPassword(focusedElement() ?? doc.documentElement);

/** Returns the field to which the page has passed the focus, if it is fit for the same text. */
function fieldPassedTo() {
  const focused = focusedElement();
  const isOther = focused && focused !== entry.focusBefore && !encloses(focused, entry.field) && !encloses(entry.field, focused);
  return isOther && isFillable(focused) && !hasPicker(focused) && isPassword(focused) === isPassword(entry.field) ? focused : undefined;
}

/** Gives the field the focus, unless a press has. */
function focusField() {
  if (!guard?.missed && focusedElement() !== entry.field && !fieldPassedTo()) props(entry.field).focus({ preventScroll: true });
}

/**
 * Readies the field for its text, or sets one that has no keys of its own.
 * @param {{placeholder: string}} options what to show in place of the text, if that has a secret
 * @returns {{editor?: boolean, passedTo?: string, empty?: boolean}}
 */
function enterField({ placeholder }) {
  const other = fieldPassedTo();
  // A field that is drawn anew under the same name is no other to a person.
  const passedTo = other && plain(entry.field).isConnected ? mention(other) : undefined;
  const field = entry.field = other ?? entry.field;
  if (!plain(field).isConnected) throw new Refuse('gone', 'it left the page when it was pressed');
  // Only now, because some fields are read-only until they have the focus.
  if (isReadOnly(field)) throw new Refuse('refused', 'it is read-only');
  if (hasPicker(field)) {
    setPicked(field, entry.text);
    return {};
  }
  // A frame may have taken the focus meanwhile.
  if (focusedFrame()) props(field).focus({ preventScroll: true });
  requireFocus(field);
  beginEntry(placeholder);
  if (isPlainField(field)) field.select();
  return { editor: !isPlainField(field), passedTo, empty: entry.before === '' };
}

/** @param {string} placeholder */
function beginEntry(placeholder) {
  entry.before = textIn(entry.field);
  if (!watch) return;
  watch.everChanged = false;
  watch.edited.clear();
  watch.onEdit = (field) => hideSecretIn(field, entry.text, placeholder);
  if (placeholder) watch.onEdit(entry.field);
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
  entry.text = pickedValue(field);
  announceChange(field);
}

/** @type {(field: Element) => string} */
const pickedValue = (field) => tagOf(field) === 'select' ? shownValue(field, 'combobox') : props(field).value;

/** @type {(text: string) => number} */
const letterCount = (text) => text.replace(/\s/g, '').length;

/** Selects all of an editable region, if the select-all key has not. */
function selectWholeEditor() {
  const { field } = entry;
  if (isTextField(field)) {
    if (field.selectionStart === field.selectionEnd) field.select();
  } else if (props(field).isContentEditable) {
    const selection = /** @type {Selection} */ (getSelection());
    const spills = !encloses(field, elementOf(selection.anchorNode ?? field));
    if (spills || letterCount(selection.toString()) < letterCount(textIn(field))) selection.selectAllChildren(field);
  }
}

/** Offers an editor the text as a paste, which it does not take for typing: no indenting, no closing of brackets. */
function pasteIntoEditor() {
  const pasted = new DataTransfer();
  pasted.setData('text/plain', entry.text);
  return offerClipboard('paste', pasted);
}

/** Whether an editor that did not cancel the paste has taken it all the same, a moment later. */
const tookPaste = () => textIn(entry.field) !== entry.before || entry.before !== '' && props(entry.field).isContentEditable && getSelection()?.isCollapsed === true;

/**
 * Puts a text of many lines in place of the selection, but for its last character.
 * @returns {string} what is left to insert, which tells the page with a trusted event
 */
function insertBulk() {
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
async function writeField({ slowly, replace }) {
  let { field } = entry;
  for (const [i, part] of (slowly ? [...entry.text] : [entry.text]).entries()) {
    const focused = focusedElement();
    if (i && focused && isFillable(focused)) field = focused; // a code runs on into the next box
    else props(field).focus({ preventScroll: true });
    if (!i && replace) doc.execCommand('selectAll');
    if (!doc.execCommand('insertText', false, part)) throw new Refuse('refused', 'it takes only the keyboard, which a secret with domains does not use');
    await /** @type {any} */ (window).scheduler.postTask(() => {}, { priority: 'user-visible' });
  }
}

/**
 * Compares what the field holds with what it was given.
 * @param {{copy: boolean}} options copy says that all of an editor is selected, so that it can be asked for what it has not drawn
 * @returns {{same: boolean, ignored?: boolean, partial?: boolean, holds?: string}} holds is missing for a password
 */
function readBack({ copy }) {
  const { field, before } = entry;
  // A field that has gone has passed its text on.
  if (!plain(field).isConnected || !isShown(field)) return { same: true };
  const isEditor = !isPlainField(field) && !hasPicker(field);
  /** @type {(text: string) => string} */
  const comparable = (text) => isEditor ? text.replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ').replace(/\n$/, '') : text.replace(/\r\n?/g, '\n');
  const wanted = comparable(entry.whole ?? entry.text);
  const boxes = [...watch?.edited ?? []].filter(isPlainField);
  const shown = hasPicker(field) ? pickedValue(field) : boxes.length > 1 ? boxes.map((box) => box.value).join('') : textIn(field);
  const copied = copy ? selectedInEditor(field) ?? '' : '';
  // A rich editor may turn a blank line into the gap between two paragraphs.
  const spaced = props(field).isContentEditable ? editableLines(field).map((line, i, all) => (i && all[i - 1].block !== line.block ? '\n' : '') + line.text).join('\n') : shown;
  const held = copied && (surfaceOf(field) || letterCount(copied) > letterCount(shown)) ? copied : shown;
  if ([held, shown, spaced].some((text) => comparable(text) === wanted || isEditor && text === wanted)) return { same: true };
  const ignored = !hasPicker(field) && shown === before && (!watch?.edited.size || !watch.everChanged);
  return { same: false, ignored, partial: isEditor && !copy && focusedElement() === field, holds: isPassword(field) ? undefined : held };
}

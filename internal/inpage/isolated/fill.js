// Checks, focuses and sets fields.

/** Returns the field that takes the text meant for an element. @type {(el: Element) => Element} */
function fieldOf(el) {
  if (isFillable(el)) return el;
  const inner = tagOf(el) === 'label' ? [props(el).control] : deepElements(shadowOf(el) ?? el, true).filter((child) => isFillable(child) && isRendered(child));
  if (inner.length === 1 && inner[0] && isFillable(inner[0])) return inner[0];
  const role = roleOf(el);
  if (role === 'textbox' || role === 'searchbox') throw new Refuse('refused', 'it is read-only');
  throw new Refuse('refused', `it takes no text; ${role === 'combobox' || role === 'listbox' ? 'click it, then click an option' : 'click it instead'}`);
}

/** @type {(el: Element) => boolean} */
const isFillable = (el) => isTextField(el) || tagOf(el) === 'select' || props(el).isContentEditable === true || Boolean(props(el).editContext);

/** Checks that a field can be filled, and changes nothing. @param {Attempt & {text: string, slowly: boolean}} options */
async function aimAtField({ target, attempt, text, slowly }) {
  const field = fieldOf(elementOf(resolve(target)));
  requireUsable(field);
  if (isReadOnly(field)) throw new Refuse('refused', 'it is read-only');
  if (tagOf(field) === 'select') optionsFor(/** @type {HTMLSelectElement} */ (field), text);
  else if (isTextField(field)) checkText(field, text, slowly);

  // Editors keep their real field out of sight, under a skin with a text cursor.
  /** @type {(hit: Element) => boolean} */
  const isSkin = (hit) => styleOf(hit).cursor === 'text' && !isTextField(hit);
  const surface = closest(field, (el) => boxesOf(el).some((box) => box.width > 2 && box.height > 2)) ?? field;
  const point = await pointOn(surface, attempt, (hit) => reaches(surface, hit) || isSkin(hit) || hit === parentOf(field) && hit !== doc.body);
  return { point, origin: self.origin, keyup: listensFor(field, 'keyup'), mac: navigator.platform.startsWith('Mac') };
}

/** @type {(field: HTMLInputElement | HTMLTextAreaElement, text: string, slowly: boolean) => void} */
function checkText(field, text, slowly) {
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
  if (!slowly && field.maxLength >= 0 && text.length > field.maxLength) throw new Refuse('invalid', `it takes at most ${field.maxLength} characters`);
}

/** Returns the options that text names: by label, else by value. @type {(select: HTMLSelectElement, text: string) => HTMLOptionElement[]} */
function optionsFor(select, text) {
  const all = [...select.options];
  /** @type {(label: string) => HTMLOptionElement | undefined} */
  const named = (label) => all.find((option) => squeeze(option.label) === squeeze(label))
    ?? all.find((option) => option.value === label)
    ?? all.find((option) => squeeze(option.label).toLowerCase() === squeeze(label).toLowerCase());
  const labels = select.multiple && !named(text) ? text.split(',').filter((label) => label.trim()) : [text];
  return labels.map((label) => {
    const option = named(label);
    if (option && isDisabled(option)) throw new Refuse('refused', 'that option is disabled');
    if (option) return option;
    const some = all.slice(0, 20).map((other) => JSON.stringify(other.label)).join(', ');
    throw new Refuse('invalid', `it has no such option; it has ${some}${all.length > 20 ? ' and more' : ''}`);
  });
}

/** @param {Element} field */
function announceChange(field) {
  field.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  field.dispatchEvent(new Event('change', { bubbles: true }));
}

/**
 * Readies a field for typing, or sets one that has no keys of its own.
 * @param {{target: Binding, text: string}} options
 * @returns {'set' | 'selected' | 'focused'} "focused" needs a select-all key
 */
function enterField({ target, text }) {
  const field = fieldOf(elementOf(resolve(target)));
  props(field).focus({ preventScroll: true });
  if (field instanceof HTMLSelectElement) {
    const chosen = optionsFor(field, text);
    if (field.multiple) for (const option of field.options) option.selected = chosen.includes(option);
    else field.selectedIndex = chosen[0].index;
    announceChange(field);
    return 'set';
  }
  if (isTextField(field) && FORMATTED_INPUTS.has(field.type)) {
    field.value = text;
    announceChange(field);
    return 'set';
  }
  requireFocus(field);
  if (!isTextField(field)) return 'focused';
  field.select();
  // An editor's hidden textarea holds only a part of its text.
  return tagOf(field) === 'textarea' ? 'focused' : 'selected';
}

/**
 * Replaces the text of a field that has been entered, part by part. The keyboard
 * goes to whichever frame has taken the focus by then; this cannot leave the document.
 * @param {{target: Binding, parts: string[]}} options
 */
async function writeField({ target, parts }) {
  let field = fieldOf(elementOf(resolve(target)));
  for (const [i, part] of parts.entries()) {
    const focused = focusedElement();
    if (i && focused && isFillable(focused)) field = focused; // a code runs on into the next box
    else props(field).focus({ preventScroll: true });
    if (!i) doc.execCommand('selectAll');
    if (!doc.execCommand('insertText', false, part)) throw new Refuse('refused', 'it takes only the keyboard, which a secret with domains does not use');
    await /** @type {any} */ (window).scheduler.postTask(() => {}, { priority: 'user-visible' });
  }
}

/** @param {Element} el */
function requireFocus(el) {
  const focused = focusedElement();
  if (focused && (encloses(el, focused) || props(el).isContentEditable && encloses(focused, el))) return;
  throw new Refuse('refused', focused && focused !== doc.body ? `it does not take the focus, which is on ${mention(focused)}` : 'it does not take the focus');
}

/** @param {{target: Binding}} options */
function chooseOption({ target }) {
  const option = /** @type {HTMLOptionElement} */ (resolve(target));
  const select = /** @type {HTMLSelectElement} */ (option.closest('select'));
  select.focus({ preventScroll: true });
  option.selected = !select.multiple || !option.selected;
  announceChange(select);
}

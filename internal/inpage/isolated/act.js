// The part of each action that happens inside the page. Each starts watching
// as its last step before the input, so that nothing earlier counts as its effect.

/** @typedef {{target: Binding, attempt: number}} Attempt */

/** @param {{guard?: boolean}} options */
function arm(options) {
  startWatching();
  if (options.guard) guardClick();
  return true;
}

/** @param {Attempt & {click?: boolean}} options */
async function aim({ target, attempt, click }) {
  const node = resolve(target);
  const el = elementOf(node);
  requireUsable(el, { evenDisabled: !click });
  // The list of a drop-down is drawn outside the page, where the mouse cannot go.
  const select = tagOf(el) === 'option' ? el.closest('select') : null;
  const point = await pointOn(select ?? node, attempt);
  startWatching();
  if (click && !select) guardClick(el);
  return { point, option: select !== null };
}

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
  startWatching();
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
  return true;
}

/** @param {{target: Binding}} options */
function focusOn({ target }) {
  const el = elementOf(resolve(target));
  requireUsable(el);
  startWatching();
  if (focusedElement() !== el) props(el).focus?.();
  requireFocus(el);
  return true;
}

/** Whether a person can scroll the document. @type {(axis: 'x' | 'y') => boolean} */
function viewportScrolls(axis) {
  const root = doc.scrollingElement;
  if (!root) return false;
  const style = styleOf(doc.body && scrollsViewport(doc.body) ? doc.body : doc.documentElement);
  if (/hidden|clip/.test(axis === 'x' ? style.overflowX : style.overflowY)) return false;
  return axis === 'x' ? root.scrollWidth > root.clientWidth + 1 : root.scrollHeight > root.clientHeight + 1;
}

/** Returns the panel that a person would scroll when none is named. @type {(axis: 'x' | 'y') => Element | undefined} */
function mainPanel(axis) {
  const modal = openModal() ?? [...doc.querySelectorAll('[aria-modal=true]')].find(isRendered);
  if (!modal && viewportScrolls(axis)) return undefined;
  /** @type {(el: Element) => number} */
  const area = (el) => {
    const box = overlap(plain(el).getBoundingClientRect(), viewport());
    return Math.max(0, box.right - box.left) * Math.max(0, box.bottom - box.top);
  };
  /** @type {(el: Element) => boolean} */
  const scrolls = (el) => scrollsItself(el, styleOf(el), axis) && area(el) > 0;
  return deepElements(modal ?? document, true).filter(scrolls).sort((a, b) => area(b) - area(a))[0] ?? closest(modal ?? null, scrolls) ?? undefined;
}

/**
 * Scrolls a panel or the document by exactly so much. Where only the page's own
 * code or a frame can scroll, it returns the point at which to turn the wheel.
 * @param {{target?: Binding, by: Point}} options
 * @returns {{moved: boolean, wheel?: Point}}
 */
function scrollPanel({ target, by }) {
  const axis = by.x ? 'x' : 'y';
  const el = target && elementOf(resolve(target));
  if (el && !isShown(el)) throw new Refuse('blocked', 'it is not visible');
  startWatching();
  const before = el && plain(el).getBoundingClientRect();
  if (el) plain(el).scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  const box = overlap(el ? plain(el).getBoundingClientRect() : viewport(), viewport());
  const wheel = { x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 };

  const panel = el
    ? closest(el, (outer) => roleOf(outer) === 'iframe' || scrollsItself(outer, styleOf(outer), axis) || listensFor(outer, 'wheel') && outer !== doc.body)
    : mainPanel(axis);
  if (panel ? !scrollsItself(panel, styleOf(panel), axis) : !viewportScrolls(axis)) return { moved: false, wheel };
  const scroller = plain(panel ?? /** @type {Element} */ (doc.scrollingElement));
  const from = scroller.scrollLeft + scroller.scrollTop;
  scroller.scrollBy({ left: by.x, top: by.y, behavior: 'instant' });
  return { moved: scroller.scrollLeft + scroller.scrollTop !== from || el !== undefined && plain(el).getBoundingClientRect().top !== before?.top };
}

/** @param {Element | null | undefined} el @returns {el is HTMLInputElement} */
const isFileInput = (el) => el instanceof HTMLInputElement && el.type === 'file';

/**
 * Gives files to an input: the target, or the one that opened a file chooser.
 * The bytes travel with the call, so the browser may be on another machine.
 * @param {{target?: Binding, files: {name: string, type: string, data: string}[]}} options
 * @param {(Node | null)[]} nodes
 * @returns {boolean} false if the target is not a file input
 */
function setFiles({ target, files }, nodes) {
  const input = /** @type {Element | null} */ (target ? resolve(target) : nodes[0]);
  if (!isFileInput(input)) return false;
  if (input.disabled) throw new Refuse('refused', 'it is disabled');
  if (files.length > 1 && !input.multiple) throw new Refuse('invalid', 'it takes one file');
  if (target) startWatching();
  const transfer = new DataTransfer();
  for (const { name, type, data } of files) {
    const text = atob(data);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    transfer.items.add(new File([bytes], name, { type }));
  }
  input.files = transfer.files;
  announceChange(input);
  return true;
}

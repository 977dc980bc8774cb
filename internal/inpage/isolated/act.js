// The part of each action that happens inside the page.

/** The last call before an input. @param {{guard: {here: boolean} | null}} options */
function arm(options) {
  startWatching();
  if (options.guard) guardClick(options.guard.here);
}

/** @param {{target: Binding, options: {attempt: number, press: boolean}}} request */
async function aim({ target, options }) {
  if (foldIds.has(target.id)) throw new Refuse('invalid', 'it stands for many elements; snapshot with its ref lists them');
  const node = resolve(target);
  const el = elementOf(node);
  // The list of a drop-down is drawn outside the page, where the mouse cannot go.
  const select = tagOf(el) === 'option' ? el.closest('select') : null;
  if (select) requireUsable(el, { evenDisabled: !options.press });
  const editor = surfaceOf(el);
  return { point: await aimAt(select ?? editor ?? node, options), option: select !== null };
}

/** @param {{target: Binding}} options */
const checkUsable = ({ target }) => requireUsable(elementOf(resolve(target)));

/** @param {{target: Binding}} options */
function focusOn({ target }) {
  const el = elementOf(resolve(target));
  if (focusedElement() !== el) props(el).focus?.();
  requireFocus(el);
}

/** @param {{target: Binding}} options */
const blurOf = ({ target }) => props(elementOf(resolve(target))).blur?.();

/** @param {Element} el */
function requireFocus(el) {
  const focused = focusedElement();
  if (focused && (encloses(el, focused) || props(el).isContentEditable && encloses(focused, el))) return;
  throw new Refuse('refused', focused && focused !== doc.body ? `it does not take the focus, which is on ${mention(focused)}` : 'it does not take the focus');
}

/** @param {Element} field */
function announceChange(field) {
  field.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  field.dispatchEvent(new Event('change', { bubbles: true }));
}

/** @param {{target: Binding}} options */
function chooseOption({ target }) {
  const option = /** @type {HTMLOptionElement} */ (resolve(target));
  const select = /** @type {HTMLSelectElement} */ (option.closest('select'));
  select.focus({ preventScroll: true });
  option.selected = !select.multiple || !option.selected;
  announceChange(select);
}

const isMac = () => navigator.platform.startsWith('Mac');

/** Whether the last key was one that the browser takes for an editing command only on macOS, and the page left it alone too. */
const commandKeyIgnored = () => !isMac() && watch?.lastKey?.defaultPrevented === false;

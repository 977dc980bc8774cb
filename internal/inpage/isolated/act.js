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

/** @param {{target: Binding}} options */
function focusOn({ target }) {
  const el = elementOf(resolve(target));
  requireUsable(el);
  startWatching();
  if (focusedElement() !== el) props(el).focus?.();
  requireFocus(el);
  return true;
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

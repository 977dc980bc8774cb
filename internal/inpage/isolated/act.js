// The part of each action that happens inside the page.

/** @typedef {{target: Binding, attempt: number}} Attempt */

/** The last call before an input. @param {{guard: {node: number} | null}} options */
function arm(options) {
  startWatching();
  if (!options.guard) return;
  const node = nodeOf(options.guard.node);
  guardClick(node && elementOf(node));
}

/** @param {{target: Binding, options: {attempt: number, press: boolean}}} request */
async function aim({ target, options }) {
  const node = resolve(target);
  const el = elementOf(node);
  requireUsable(el, { evenDisabled: !options.press });
  // The list of a drop-down is drawn outside the page, where the mouse cannot go.
  const select = tagOf(el) === 'option' ? el.closest('select') : null;
  return { point: await pointOn(select ?? node, options.attempt), option: select !== null };
}

/** @param {{target: Binding}} options */
const checkUsable = ({ target }) => requireUsable(elementOf(resolve(target)));

/** @param {{target: Binding}} options */
function focusOn({ target }) {
  const el = elementOf(resolve(target));
  if (focusedElement() !== el) props(el).focus?.();
  requireFocus(el);
}

/** @param {Element | null | undefined} el @returns {el is HTMLInputElement} */
const isFileInput = (el) => el instanceof HTMLInputElement && el.type === 'file';

/** @param {{target: Binding}} options */
const takesFiles = ({ target }) => isFileInput(elementOf(resolve(target)));

/**
 * Gives files to an input: the target, or the one that opened a file chooser.
 * The bytes travel with the call, so the browser may be on another machine.
 * @param {{target?: Binding, files: {name: string, type: string, data: string}[]}} options
 * @param {(Node | null)[]} nodes
 */
function setFiles({ target, files }, nodes) {
  const input = /** @type {Element | null} */ (target ? resolve(target) : nodes[0]);
  if (!isFileInput(input)) throw new Refuse('refused', 'the page\'s file input is gone');
  if (input.disabled) throw new Refuse('refused', 'it is disabled');
  if (files.length > 1 && !input.multiple) throw new Refuse('invalid', 'it takes one file');
  const transfer = new DataTransfer();
  for (const { name, type, data } of files) {
    const text = atob(data);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    transfer.items.add(new File([bytes], name, { type }));
  }
  input.files = transfer.files;
  announceChange(input);
}

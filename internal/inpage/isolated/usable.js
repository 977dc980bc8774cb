// Whether a ref's element is still what it was, and can be used at all.

/**
 * Why an action cannot go ahead. "gone" is for good; "blocked" and "covered" may pass.
 * @typedef {'gone' | 'blocked' | 'covered' | 'refused' | 'invalid'} RefusalKind
 */

class Refuse extends Error {
  /** Where to put the mouse, which may bring the element out. @type {Point | undefined} */
  hover;

  /** @param {RefusalKind} kind @param {string} reason */
  constructor(kind, reason) {
    super(reason);
    this.kind = kind;
  }
}

/** Returns the node of a ref, if it is still the same. @type {(binding: Binding) => Node} */
function resolve(binding) {
  const node = nodeOf(binding.id);
  if (!node) throw new Refuse('gone', 'it is no longer in the page');
  if (foldIds.has(binding.id)) return node;
  if (isRecycled(node)) throw new Refuse('gone', 'its row now shows something else');
  // A hidden element has another name or none, and the better reason is that it is hidden.
  const change = isShown(elementOf(node)) ? changeOf(node, binding) : '';
  if (change) throw new Refuse('gone', change);
  return node;
}

/** @type {(el: Element) => boolean} */
const isShown = (el) => isRendered(tagOf(el) === 'option' ? el.closest('select') ?? el : el) || standIn(el) !== undefined;

/** @type {(el: Element, options?: {evenDisabled?: boolean}) => void} */
function requireUsable(el, { evenDisabled } = {}) {
  if (!isShown(el)) throw new Refuse('blocked', 'it is not visible');
  if (!evenDisabled && isDisabled(el)) throw new Refuse('blocked', 'it is disabled');
  const modal = openModal();
  if (modal && !encloses(modal, el)) throw new Refuse('covered', `it is covered by ${mention(modal)}, which is modal`);
  // A modal dialog escapes the inertness of what it is in.
  const switchedOff = closest(el, (outer) => attr(outer, 'inert') !== null || outer === modal);
  if (switchedOff && attr(switchedOff, 'inert') !== null) throw new Refuse('blocked', 'it is inert: the page has turned it off');
}

/** Returns the modal dialog that is on top. @returns {Element | undefined} */
function openModal() {
  const modals = [doc, ...watchedRoots].flatMap((root) => [...root.querySelectorAll('dialog:modal')]);
  // Only the top one is not inert, so only it can be hit.
  return modals.length < 2 ? modals[0] : modals.find((modal) => encloses(modal, elementAt(innerWidth / 2, innerHeight / 2)));
}

/** Describes an element by the nearest thing with a name. @type {(el: Element) => string} */
function mention(el) {
  const named = closest(el, (outer) => hasOwnName(outer) || /dialog|button|link/.test(roleOf(outer)) || styleOf(outer).position === 'fixed') ?? el;
  const role = roleOf(named);
  const name = nameOf(named, role).name || squeeze(props(named).innerText ?? '');
  const id = attr(named, 'id') ?? '';
  const kind = role || `<${tagOf(named).replace(/[^\w-]/g, '')}${/^[\w-]+$/.test(id) ? `#${id}` : ''}>`;
  // Go cuts the name, after it has taken any secret out.
  return name ? `${kind} ${JSON.stringify(name.slice(0, 20_000))}` : kind;
}

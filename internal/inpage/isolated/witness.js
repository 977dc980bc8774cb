// What the input of an action was seen to do, for the action to verify its effect.

function newWitness() {
  return {
    everChanged: false,
    everScrolled: false,
    /** The fields that have taken input, in order. @type {Set<Element>} */ edited: new Set(),
    /** @type {(field: Element) => void} */ onEdit: () => {},
    /** Kept whole, because whether the page cancels one is known only later. @type {KeyboardEvent | undefined} */ lastKey: undefined,
    /** @type {DragEvent | undefined} */ lastDragOver: undefined,
    /** @type {Element | undefined} */ pressedOn: undefined,
    /** The first field of a form that the browser has found fault with. @type {Event | undefined} */ invalid: undefined,
    dragStarted: false,
    dropped: false,
  };
}

/** @param {any} event */
function witness(event) {
  // A provider may carry on by script a drag that the mouse has started.
  if (!event.isTrusted && !(watch?.dragStarted && /^(dragover|drop)$/.test(event.type))) return;
  if (/^(pointerdown|keydown|input)$/.test(event.type)) touched = new Set(event.composedPath());
  if (!watch) return;
  switch (event.type) {
    case 'input': {
      const field = focusedElement() ?? event.target;
      watch.edited.add(field);
      watch.onEdit(field);
      break;
    }
    case 'invalid': watch.invalid ??= event; break;
    case 'keydown': watch.lastKey = event; break;
    case 'pointerdown': watch.pressedOn = event.composedPath()[0]; break;
    case 'dragstart': watch.dragStarted = true; break;
    case 'dragover': watch.lastDragOver = event; break;
    default:
      watch.dropped = true;
      keepDropInPage(event);
  }
}

function listenAsWitness() {
  for (const type of ['input', 'invalid', 'keydown', 'pointerdown', 'dragstart', 'dragover', 'drop']) capture(type, witness);
}

/** Returns what the browser says in a bubble outside the page, when it refuses a form. @param {Watch} state */
function refusedField({ invalid }) {
  const field = /** @type {HTMLInputElement | undefined} */ (invalid?.target ?? undefined);
  // A script that only checks a form moves no focus, and shows no bubble.
  if (!field || invalid?.defaultPrevented || !field.validationMessage || focusedElement() !== field) return undefined;
  return { field: nameOf(field, roleOf(field)).name || field.name, message: field.validationMessage };
}

// The elements that the last press or key went through, since the last snapshot.
// A change of one of them is that input's own doing.

/** @type {Set<EventTarget>} */
let touched = new Set();

/** @param {Event} event */
export function noteTouch(event) {
  touched = new Set(event.composedPath());
}

/** @type {(node: Node) => boolean} */
export const wasTouched = (node) => touched.has(node);

export const forgetTouch = () => touched.clear();

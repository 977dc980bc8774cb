// Scripts of different worlds talk by events on the performance object. When a
// popup's or frame's first page takes over the blank one's window, Firefox makes
// that object anew and does not run the scripts again. This joins the two.

function keepChannel() {
  const { addEventListener: listen, dispatchEvent: dispatch } = EventTarget.prototype;
  // A page's own variable of that name replaces the property.
  const current = /** @type {{get: () => Performance}} */ (Object.getOwnPropertyDescriptor(window, 'performance')).get.bind(window);
  const first = current();
  let joined = first;
  /** @type {(from: EventTarget, to: EventTarget, types: string[]) => void} */
  const relay = (from, to, types) => types.forEach((type) => {
    listen.call(from, type, (event) => dispatch.call(to, new CustomEvent(type, { detail: /** @type {CustomEvent} */ (event).detail })));
  });
  listen.call(window, 'channel:join', () => {
    if (current() === joined) return;
    joined = current();
    relay(joined, first, ['hook:record', 'hook:stop', 'hook:read']);
    relay(first, joined, ['hook:journal', 'hook:semantics']);
  });
}

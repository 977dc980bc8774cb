// Scripts of different worlds talk by events on the performance object. When a
// popup's or frame's first page takes over the blank one's window, Firefox makes
// that object anew and does not run the scripts again. This joins the two.

function keepChannel() {
  const { addEventListener: listen, dispatchEvent: dispatch } = EventTarget.prototype;
  const first = performance;
  let joined = first;
  /** @type {(from: EventTarget, to: EventTarget, types: string[]) => void} */
  const relay = (from, to, types) => types.forEach((type) => {
    listen.call(from, type, (event) => dispatch.call(to, new CustomEvent(type, { detail: /** @type {CustomEvent} */ (event).detail })));
  });
  listen.call(window, 'channel:join', () => {
    if (performance === joined) return;
    joined = performance;
    relay(joined, first, ['hook:record', 'hook:stop', 'hook:read', 'listeners:read', 'clock']);
    relay(first, joined, ['hook:journal', 'hook:semantics']);
  });
}

// Firefox asks with a menu of its own before a page reads the clipboard. Nobody
// can answer that, so the page would wait for ever; it is refused instead.

function refuseClipboardReads() {
  const clipboard = /** @type {any} */ (window).Clipboard?.prototype; // only in a secure context
  for (const name of ['read', 'readText']) {
    if (clipboard?.[name]) clipboard[name] = new Proxy(clipboard[name], { apply: () => Promise.reject(new DOMException('Reading is not allowed.', 'NotAllowedError')) });
  }
}

// Tells at once that a page wants to leave or to open a tab. Firefox's own
// events come from another process, and so too late for an action's first probe.

/** @param {(message: string) => void} tell */
function tellIntents(tell) {
  const { addEventListener: listen } = EventTarget.prototype;
  const { navigation } = /** @type {any} */ (window);
  if (navigation) {
    listen.call(navigation, 'navigate', (/** @type {any} */ event) => {
      if (!event.destination.sameDocument && event.downloadRequest === null) tell(`leave ${event.destination.url}`);
    });
  }
  /** @type {(event: Event, target: string, url: string) => void} */
  const tellIfNew = (event, target, url) => {
    const isFrame = /^(|_self|_top|_parent)$/i.test(target) || [...document.querySelectorAll('iframe')].some((frame) => frame.name === target);
    if (!event.defaultPrevented && !isFrame && url.startsWith('http')) tell(`popup ${url}`);
  };
  for (const type of ['click', 'auxclick']) {
    listen.call(window, type, (/** @type {any} */ event) => {
      const link = event.composedPath().find((/** @type {unknown} */ node) => node instanceof HTMLAnchorElement);
      if (link && event.button < 2) tellIfNew(event, event.button || event.ctrlKey || event.metaKey || event.shiftKey ? '_blank' : link.target, link.href);
    });
  }
  listen.call(window, 'submit', (/** @type {any} */ event) => {
    const target = event.submitter?.formTarget || event.target.getAttribute('target') || '';
    tellIfNew(event, target, location.href);
  });
}

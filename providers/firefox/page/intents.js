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
  /** Whether a window, or a frame below it, has a name. Across origins a name can only be looked up. @type {(outer: any, name: string) => boolean} */
  const holds = (outer, name) => {
    try {
      if (outer[name]?.window || outer.name === name) return true;
    } catch {
      // It is of another origin, and has no such frame.
    }
    return Array.from({ length: outer.length }, (_, i) => outer[i]).some((inner) => holds(inner, name));
  };
  /** The names of tabs that this page has opened, which take what comes next. @type {Set<string>} */
  const opened = new Set();
  /** @type {(given: string, url: string) => void} */
  const tellIfNew = (given, url) => {
    const target = given || document.querySelector('base[target]')?.getAttribute('target') || '_self';
    const isNew = /^_blank$/i.test(target) || !/^_(self|top|parent)$/i.test(target) && !opened.has(target) && !holds(top, target);
    if (!isNew || !url.startsWith('http')) return;
    opened.add(target);
    tell(`popup ${url}`);
  };
  for (const type of ['click', 'auxclick']) {
    afterPage(type, (event) => {
      const link = event.composedPath().find((/** @type {unknown} */ node) => node instanceof HTMLAnchorElement);
      if (link && event.button < 2) tellIfNew(event.button || event.ctrlKey || event.metaKey || event.shiftKey ? '_blank' : link.target, link.href);
    });
  }
  afterPage('submit', ({ submitter, target: form }) => {
    if ((submitter?.formMethod || form.getAttribute('method')) !== 'dialog') tellIfNew(submitter?.formTarget || form.getAttribute('target'), location.href);
  });
}

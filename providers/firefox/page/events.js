// Hears an event once the page has.

/**
 * Listeners that are added as an event sets out come last, and so see what the page has done, wherever it stops the event.
 * @type {(type: string, hear: (event: any) => void) => void}
 */
function afterPage(type, hear) {
  const { addEventListener: listen } = EventTarget.prototype;
  listen.call(window, type, (begun) => {
    for (const target of begun.composedPath()) {
      listen.call(target, type, (event) => {
        if (event === begun && !event.defaultPrevented && (event.cancelBubble || target === window)) hear(event);
      }, { once: true });
    }
  }, true);
}

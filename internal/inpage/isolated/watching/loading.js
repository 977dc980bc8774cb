// How far a document has loaded, and whether it means to move on.

import { doc } from '../dom/nodes.js';
import { later } from '../dom/timing.js';

/** Returns how long after the load a meta element sends the page on, and how long ago that was. */
export function plannedRefresh() {
  const content = doc.querySelector('meta[http-equiv=refresh i]')?.getAttribute('content') ?? '';
  const [, seconds, target] = /^\s*(\d{1,6})(?:\.\d*)?\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)/i.exec(content) ?? [];
  if (!target || URL.parse(target, doc.baseURI)?.href === location.href) return undefined;
  const [entry] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
  return { delay: +seconds * 1000, age: entry?.loadEventEnd ? performance.now() - entry.loadEventEnd : 0 };
}

/** Keeps each script element that has been added in a set, until it has run or failed. @type {(records: MutationRecord[], unrun: Set<Node>) => void} */
export function trackScripts(records, unrun) {
  for (const { target, addedNodes } of records) {
    // That is where loaders put them, and other places would cost a look at every new node.
    for (const node of target === doc.head || target === doc.body ? addedNodes : []) {
      if (!(node instanceof HTMLScriptElement) || !node.src || !isLoaded()) continue; // before that, the load event waits for it
      unrun.add(node);
      for (const type of ['load', 'error']) node.addEventListener(type, () => unrun.delete(node));
    }
  }
}

/** A browser's own error page may never call itself complete. */
export const isLoaded = () => doc.readyState === 'complete' || /^about:\w+error/.test(doc.documentURI);

/** Resolves when the document has reached a state, or after a while. @param {{state: DocumentReadyState, patience: number}} options */
export function loaded({ state, patience }) {
  const reached = () => isLoaded() || doc.readyState === state;
  return new Promise((resolve) => {
    if (reached()) {
      resolve(true);
      return;
    }
    const stop = new AbortController();
    const finish = () => {
      stop.abort();
      resolve(reached());
    };
    // In a task of its own, so that the page's handlers for the event have run.
    doc.addEventListener('readystatechange', () => reached() && later(finish), { signal: stop.signal });
    later(finish, patience);
  });
}

// Objects that answer the page by events: requests, workers, sockets and ports.

import { BACKGROUND, beginWork, endWork, enterWork } from './journal.js';
import { apply, listen, weakMapGet, weakMapSet } from './natives.js';

/** What we know of each object that the page will hear from. @type {WeakMap<object, any>} */
const senders = new WeakMap();
/**
 * id is the work that causes the sender's next event, and peer a port's other end.
 * An unknown sender gets a state that is thrown away.
 * @type {(sender: object) => {id: number, site: string, peer?: object}}
 */
const stateOf = (sender) => apply(weakMapGet, senders, [sender]) ?? { id: BACKGROUND, site: '' };

/** @type {(sender: object) => object | undefined} */
export const peerOf = (sender) => stateOf(sender).peer;

/** Returns what noteSite was last told of a sender. @type {(sender: object) => string} */
export const siteOf = (sender) => stateOf(sender).site;

/** @type {(sender: object, site: string) => void} */
export function noteSite(sender, site) {
  stateOf(sender).site = site;
}

/** Makes a work the cause of a sender's next event. @type {(sender: object, id: number) => void} */
export function assignWork(sender, id) {
  stateOf(sender).id = id;
}

/** @type {(sender: object) => void} */
export const endWorkOf = (sender) => endWork(stateOf(sender).id);

/**
 * Makes a sender's work the cause of what its events begin. Call it as the sender
 * is made, to listen before the page can.
 * @type {(sender: EventTarget, type: string, peer?: object) => void}
 */
export function trackSender(sender, type, peer = undefined) {
  const state = { id: BACKGROUND, site: '', peer };
  apply(weakMapSet, senders, [sender, state]);
  listen(sender, type, () => {
    enterWork(state.id);
    if (type !== 'message') return;
    endWork(state.id);
    // An answer may come in several messages.
    if (!peer) state.id = beginWork('sequel', 0, '');
  });
}

/**
 * Awaits the next message, in place of any that was awaited. Passes result on, for afterCall.
 * @type {(result: unknown, sender: object) => unknown}
 */
export function expectReply(result, sender) {
  endWorkOf(sender);
  assignWork(sender, beginWork('reply'));
  return result;
}

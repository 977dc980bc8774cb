// Objects that answer the page by events: requests, workers, sockets and ports.

/** What we know of each object that the page will hear from. @type {WeakMap<object, any>} */
const senders = new WeakMap();
/**
 * id is the work that causes the sender's next event, and peer a port's other end.
 * An unknown sender gets a state that is thrown away.
 * @type {(sender: object) => {id: number, site: string, peer?: object}}
 */
const stateOf = (sender) => apply(weakMapGet, senders, [sender]) ?? { id: BACKGROUND, site: '' };

/**
 * Makes a sender's work the cause of what its events begin. Call it as the sender
 * is made, to listen before the page can.
 * @type {(sender: EventTarget, type: string, peer?: object) => void}
 */
function trackSender(sender, type, peer = undefined) {
  const state = { id: BACKGROUND, site: '', peer };
  apply(weakMapSet, senders, [sender, state]);
  listen(sender, type, () => {
    enterWork(state.id);
    if (type !== 'message') return;
    endWork(state.id);
    if (!peer) state.id = BACKGROUND; // further messages are a stream
  });
}

/**
 * Awaits the next message, in place of any that was awaited. Passes result on, for afterCall.
 * @type {(result: unknown, sender: object) => unknown}
 */
function expectReply(result, sender) {
  endWork(stateOf(sender).id);
  stateOf(sender).id = beginWork('reply');
  return result;
}

// Messages from servers, workers and ports.

import { BACKGROUND, beginWork, endWork } from './journal.js';
import { listen, nativeSetTimeout } from './natives.js';
import { assignWork, expectReply, noteSite, peerOf, siteOf, trackSender } from './senders.js';
import { afterCall, afterNew, excerpt } from './wrap.js';

// An event source is one piece of work until it is closed. What its messages begin is a stream's, and so background.
afterNew('EventSource', (source) => {
  trackSender(source, 'message');
  const id = beginWork('stream', 0, '');
  noteSite(source, `${id}`);
  listen(source, 'error', () => endWork(id));
});
afterCall(EventSource.prototype, 'close', (result, source) => { endWork(+siteOf(source)); return result; });
afterNew('Worker', (worker) => trackSender(worker, 'message'));
// The request for its script starts in the page and ends elsewhere.
afterNew('SharedWorker', (_, args) => endWork(beginWork('shared', 0, excerpt(args[0]))));
afterNew('WebSocket', (socket) => { trackSender(socket, 'message'); expectReply(undefined, socket); });
afterCall(Worker.prototype, 'postMessage', expectReply);
afterCall(WebSocket.prototype, 'send', expectReply);

// Frameworks render in slices by posting to a channel of their own, so such a message is a task.
afterNew('MessageChannel', ({ port1, port2 }) => { trackSender(port1, 'message', port2); trackSender(port2, 'message', port1); });
afterCall(MessagePort.prototype, 'postMessage', (result, port) => {
  const peer = peerOf(port);
  if (!peer) return result;
  const id = beginWork('task');
  assignWork(peer, id);
  if (id !== BACKGROUND) nativeSetTimeout(() => endWork(id)); // the peer may have gone to a worker
  return result;
});

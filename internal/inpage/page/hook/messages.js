// Messages from servers, workers and ports.

// An event source is one piece of work until it is closed. What its messages begin is a stream's, and so background.
afterNew('EventSource', (source) => {
  trackSender(source, 'message');
  const id = beginWork('stream', 0, '');
  stateOf(source).site = `${id}`;
  listen(source, 'error', () => endWork(id));
});
afterCall(EventSource.prototype, 'close', (result, source) => { endWork(+stateOf(source).site); return result; });
afterNew('Worker', (worker) => trackSender(worker, 'message'));
// The request for its script starts in the page and ends elsewhere.
afterNew('SharedWorker', (_, args) => endWork(beginWork('shared', 0, excerpt(args[0]))));
afterNew('WebSocket', (socket) => { trackSender(socket, 'message'); expectReply(undefined, socket); });
afterCall(Worker.prototype, 'postMessage', expectReply);
afterCall(WebSocket.prototype, 'send', expectReply);

// Frameworks render in slices by posting to a channel of their own, so such a message is a task.
afterNew('MessageChannel', ({ port1, port2 }) => { trackSender(port1, 'message', port2); trackSender(port2, 'message', port1); });
afterCall(MessagePort.prototype, 'postMessage', (result, port) => {
  const { peer } = stateOf(port);
  if (!peer) return result;
  const id = stateOf(peer).id = beginWork('task');
  if (id !== BACKGROUND) nativeSetTimeout(() => endWork(id)); // the peer may have gone to a worker
  return result;
});

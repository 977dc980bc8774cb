// fetch and XMLHttpRequest.

afterCall(window, 'fetch', (promise, _, args) => {
  const isRequest = args[0] instanceof NativeRequest;
  const options = args[1] ?? (isRequest ? args[0] : {});
  // Nothing comes of a beacon's answer.
  if (options.keepalive || options.mode === 'no-cors') return promise;
  const site = `${excerpt(options.method) || 'GET'} ${excerpt(isRequest ? args[0].url : args[0])}\n${excerpt(args[1]?.body)}`;
  return resumeWhenSettled(promise, beginWork('request', 0, site));
});

afterNew('XMLHttpRequest', (request) => {
  trackSender(request, 'readystatechange');
  listen(request, 'readystatechange', () => request.readyState === 4 && endWork(stateOf(request).id));
});
afterCall(XMLHttpRequest.prototype, 'open', (result, request, args) => {
  endWork(stateOf(request).id); // opening again drops the request under way
  stateOf(request).site = `${excerpt(args[0])} ${excerpt(args[1])}\n`;
  return result;
});
// abort dispatches the request's events at once, and afterCall restores the caller's cause.
afterCall(XMLHttpRequest.prototype, 'abort', (result) => result);
afterCall(XMLHttpRequest.prototype, 'send', (result, request, args) => {
  if (request.readyState === 1) stateOf(request).id = beginWork('request', 0, stateOf(request).site + excerpt(args[0]));
  return result;
});

// fetch and XMLHttpRequest.

import { beginWork, upcomingId } from './journal.js';
import { apply, charCodeAt, imul, listen, NativeFormData, NativeParams, NativeRequest, NativeURL } from './natives.js';
import { assignWork, endWorkOf, noteSite, siteOf, trackSender } from './senders.js';
import { afterCall, afterNew, excerpt, resumeWhenSettled } from './wrap.js';

/** How much of each end of a long text goes into its digest. */
const DIGEST_REACH = 20_000;

/** Tells requests apart whose starts are the same, as GraphQL's are. @type {(value: unknown) => string} */
function digest(value) {
  if (value === undefined || value === null) return '';
  let text = '';
  if (value instanceof NativeFormData) value.forEach((entry, name) => { text += `${name}=${typeof entry === 'string' ? entry : entry.size}&`; });
  else if (typeof value === 'string' || value instanceof NativeURL || value instanceof NativeParams) text = `${value}`;
  else return `unread ${upcomingId()}`; // bytes are taken to differ
  let hash = text.length;
  for (let i = 0; i < text.length; i++) {
    if (i === DIGEST_REACH && text.length > 2 * DIGEST_REACH) i = text.length - DIGEST_REACH;
    hash = imul(hash, 31) + apply(charCodeAt, text, [i]) | 0;
  }
  return `${hash} `;
}

afterCall(window, 'fetch', (promise, _, args) => {
  const isRequest = args[0] instanceof NativeRequest;
  const options = args[1] ?? (isRequest ? args[0] : {});
  // Nothing comes of a beacon's answer.
  if (options.keepalive || options.mode === 'no-cors') return promise;
  const url = isRequest ? args[0].url : args[0];
  const body = args[1]?.body ?? (isRequest && args[0].method !== 'GET' ? args[0] : undefined);
  const site = `${excerpt(options.method) || 'GET'} ${excerpt(url)}\n${digest(url)}${digest(body)}`;
  return resumeWhenSettled(promise, beginWork('request', 0, site));
});

afterNew('XMLHttpRequest', (request) => {
  trackSender(request, 'readystatechange');
  listen(request, 'readystatechange', () => request.readyState === 4 && endWorkOf(request));
});
afterCall(XMLHttpRequest.prototype, 'open', (result, request, args) => {
  endWorkOf(request); // opening again drops the request under way
  noteSite(request, `${excerpt(args[0])} ${excerpt(args[1])}\n${digest(args[1])}`);
  return result;
});
// abort dispatches the request's events at once, and afterCall restores the caller's cause.
afterCall(XMLHttpRequest.prototype, 'abort', (result) => result);
afterCall(XMLHttpRequest.prototype, 'send', (result, request, args) => {
  if (request.readyState === 1) assignWork(request, beginWork('request', 0, siteOf(request) + digest(args[0])));
  return result;
});

// The browser's other APIs that answer with a promise.

import { beginWork } from './journal.js';
import { afterCall, journalPromises, resumeWhenSettled } from './wrap.js';

// These answer as soon as they can.
journalPromises('task', {
  Blob: 'text arrayBuffer bytes', Cache: 'add addAll delete keys match matchAll put', CacheStorage: 'delete has keys match open',
  CookieStore: 'delete get getAll set', FontFace: 'load', OffscreenCanvas: 'convertToBlob', Permissions: 'query',
  Response: 'json text arrayBuffer blob bytes formData', Scheduler: 'yield', StorageManager: 'estimate getDirectory',
  SubtleCrypto: 'digest encrypt decrypt sign verify deriveBits deriveKey generateKey importKey exportKey',
  WebAssembly: 'compile compileStreaming instantiate instantiateStreaming', window: 'createImageBitmap',
});
// These may wait for a person, another tab or a slow picture.
journalPromises('reply', { HTMLImageElement: 'decode', LockManager: 'request' });
journalPromises('stream', { ReadableStream: 'pipeTo', ReadableStreamDefaultReader: 'read' });
// These two prototypes are reached through an instance, for want of a global that names them.
afterCall(Object.getPrototypeOf(document.fonts), 'load', (promise) => resumeWhenSettled(promise, beginWork('task')));
afterCall(Object.getPrototypeOf(new ReadableStream().values()), 'next', (promise) => resumeWhenSettled(promise, beginWork('stream')));

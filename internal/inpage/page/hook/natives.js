// The built-ins that the hook calls, taken before the page can replace them and
// before the hook wraps any. This file comes first.

const { apply, construct, getOwnPropertyDescriptor, defineProperty } = Reflect;
const { Error: NativeError, Proxy: NativeProxy, CustomEvent: NativeCustomEvent, Request: NativeRequest } = window;
const { URL: NativeURL, URLSearchParams: NativeParams, FormData: NativeFormData } = window;
const { toString: functionText } = Function.prototype;
const { stringify } = JSON;
const { imul } = Math;
const { setTimeout: nativeSetTimeout } = window;
const { addEventListener: nativeAddListener, dispatchEvent: nativeDispatch } = EventTarget.prototype;
const { then: promiseThen } = Promise.prototype;
const { slice: stringSlice, charCodeAt } = String.prototype;
const { get: weakMapGet, set: weakMapSet } = WeakMap.prototype;
const nativeScheduler = /** @type {any} */ (window).scheduler;
const nativePostTask = nativeScheduler.postTask.bind(nativeScheduler);

/**
 * Captures, to hear before the page, and is passive, so as not to hold up scrolling.
 * @type {(target: EventTarget, type: string, listener: (event: any) => void) => void}
 */
const listen = (target, type, listener) => apply(nativeAddListener, target, [type, listener, { capture: true, passive: true }]);

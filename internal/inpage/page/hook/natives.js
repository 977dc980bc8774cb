// The built-ins that the hook calls, taken before the page can replace them and
// before the hook wraps any.

export const { apply, construct, getOwnPropertyDescriptor, defineProperty } = Reflect;
export const { Error: NativeError, Proxy: NativeProxy, Request: NativeRequest } = window;
export const { URL: NativeURL, URLSearchParams: NativeParams, FormData: NativeFormData } = window;
const { CustomEvent: NativeCustomEvent } = window;
export const { toString: functionText } = Function.prototype;
export const { stringify } = JSON;
export const { imul } = Math;
export const { setTimeout: nativeSetTimeout } = window;
const { addEventListener: nativeAddListener, dispatchEvent: nativeDispatch } = EventTarget.prototype;
export const { then: promiseThen } = Promise.prototype;
export const { slice: stringSlice, charCodeAt } = String.prototype;
export const { get: weakMapGet, set: weakMapSet } = WeakMap.prototype;
const { timeline } = document;
const timelineTime = /** @type {() => number | null} */ (getOwnPropertyDescriptor(AnimationTimeline.prototype, 'currentTime')?.get);
export const hookChannel = window.performance;
export const nativeScheduler = /** @type {any} */ (window).scheduler;
export const nativePostTask = nativeScheduler.postTask.bind(nativeScheduler);

/**
 * Captures, to hear before the page, and is passive, so as not to hold up scrolling.
 * @type {(target: EventTarget, type: string, listener: (event: any) => void) => void}
 */
export const listen = (target, type, listener) => apply(nativeAddListener, target, [type, listener, { capture: true, passive: true }]);

/** The time of the latest frame, which stands still throughout a task. */
export const frameTime = () => apply(timelineTime, timeline, []);

/** Sends the isolated world an event, as channel.js describes. @type {(type: string, detail: unknown) => void} */
export const tell = (type, detail) => apply(nativeDispatch, hookChannel, [new NativeCustomEvent(type, { detail })]);

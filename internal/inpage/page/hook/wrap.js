// Ways to wrap the browser's functions. A proxy leaves a function with its name,
// length, results and errors.

import { beginWork, currentCause, resumeFrom, setCause } from './journal.js';
import { apply, construct, defineProperty, getOwnPropertyDescriptor, NativeProxy, NativeURL, promiseThen, stringify, stringSlice } from './natives.js';

/**
 * Puts a proxy in the place of a function, if the browser has it, and returns the proxy.
 * @type {(owner: any, name: string, traps: ProxyHandler<any>) => any}
 */
export function wrap(owner, name, traps) {
  const descriptor = owner && getOwnPropertyDescriptor(owner, name);
  if (!descriptor?.value) return undefined;
  // Without a prototype, the handler inherits no traps from what a page adds to Object.prototype.
  descriptor.value = new NativeProxy(descriptor.value, /** @type {any} */ ({ __proto__: null, ...traps }));
  defineProperty(owner, name, descriptor);
  return descriptor.value;
}

/**
 * Calls after whenever a method has returned. The page gets what after returns.
 * @type {(owner: any, name: string, after: (result: any, self: any, args: any[]) => any) => void}
 */
export const afterCall = (owner, name, after) => wrap(owner, name, {
  apply(native, self, args) {
    const caller = currentCause(); // the call may dispatch another work's events
    const result = apply(native, self, args);
    setCause(caller);
    return after(result, self, args);
  },
});

/**
 * Has make stand in for the constructor of a global class.
 * @type {(name: string, make: NonNullable<ProxyHandler<any>['construct']>) => void}
 */
export function wrapClass(name, make) {
  const wrapped = wrap(window, name, { construct: make });
  if (wrapped) wrapped.prototype.constructor = wrapped;
}

/**
 * Calls created with each new instance of a global class, before the page has it.
 * @type {(name: string, created: (instance: any, args: unknown[]) => void) => void}
 */
export const afterNew = (name, created) => wrapClass(name, (native, args, newTarget) => {
  const instance = construct(native, args, newTarget);
  created(instance, args);
  return instance;
});

/**
 * Returns a promise with the same outcome, one microtask later, whose callbacks have id as their cause.
 * @type {(promise: Promise<unknown>, id: number) => unknown}
 */
export const resumeWhenSettled = (promise, id) => apply(promiseThen, promise, [
  (/** @type {unknown} */ value) => { resumeFrom(id); return value; },
  (/** @type {unknown} */ error) => { resumeFrom(id); throw error; },
]);

/**
 * Journals each call of some methods as work that lasts until its promise settles.
 * methods maps a global to the names of its methods, parted by spaces.
 * @type {(kind: string, methods: Record<string, string>) => void}
 */
export function journalPromises(kind, methods) {
  for (const [name, list] of Object.entries(methods)) {
    const owner = /** @type {any} */ (window)[name]; // some exist only in a secure context
    for (const method of list.split(' ')) afterCall(owner?.prototype ?? owner, method, (promise) => resumeWhenSettled(promise, beginWork(kind)));
  }
}

/** The start of a string or URL, without the journal's own marks. Anything else gives nothing. @type {(value: unknown) => string} */
export function excerpt(value) {
  if (typeof value !== 'string' && !(value instanceof NativeURL)) return '';
  return apply(stringSlice, stringify(apply(stringSlice, `${value}`, [0, 500])), [1, -1]);
}

// Gives an evaluation's value as plain data, and throws for a part that JSON would silently turn into {} or null.
(async (/** @type {unknown} */ code, /** @type {Element | undefined} */ element) => {
  'use strict';

  /** The objects that lead to the part in hand, and their keys. @type {[object, string | number][]} */
  const path = [];

  /** @param {string} what */
  function refuse(what) {
    const place = path.map(([, key]) => typeof key === 'number' ? `[${key}]` : `.${key}`).join('');
    throw new TypeError(`value${place} is ${what}; return plain objects, arrays, strings, finite numbers and booleans`);
  }

  /** @type {(owner: object, key: string | number, value: unknown) => unknown} */
  function part(owner, key, value) {
    path.push([owner, key]);
    const data = dataOf(value);
    path.pop();
    return data;
  }

  /** @type {(value: any) => unknown} */
  function dataOf(value) {
    if (value === null || value === undefined) return null;
    if (typeof value === 'string' || typeof value === 'boolean') return value;
    if (typeof value === 'number') return Number.isFinite(value) ? value : refuse(String(value));
    if (path.some(([owner]) => owner === value)) return refuse('circular');
    if (Array.isArray(value)) return value.map((item, at) => part(value, at, item));
    if (typeof value.toJSON === 'function') return dataOf(value.toJSON());
    const kind = Object.prototype.toString.call(value).slice(8, -1);
    if (kind !== 'Object') return refuse(`of type ${kind}`);
    const fields = Object.entries(value).filter(([, field]) => field !== undefined && typeof field !== 'function');
    return Object.fromEntries(fields.map(([key, field]) => [key, part(value, key, field)]));
  }

  return dataOf(await (typeof code === 'function' ? code(element) : code));
})

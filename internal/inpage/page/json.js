// Writes an evaluation's value as JSON, and throws for a part that would silently become {} or null.
((/** @type {any} */ code, /** @type {Element | undefined} */ element) => {
  'use strict';

  /** @type {(this: any, key: string, value: any) => unknown} */
  function checked(key, value) {
    if (Array.isArray(this[key])) return this[key]; // some pages give all arrays a toJSON
    if (typeof value === 'string' || Number.isFinite(value)) return value;
    const kind = Object.prototype.toString.call(value).slice(8, -1);
    if (/^(Object|Array|Boolean|Null|Undefined)$/.test(kind) || typeof value === 'function' && key && !Array.isArray(this)) return value;
    throw new TypeError(`the value${key && ` at "${key}"`} is ${kind === 'Number' ? value : `of type ${kind}`}; return plain objects, arrays, strings, finite numbers and booleans`);
  }

  /** @param {unknown} value */
  const write = (value) => JSON.stringify(value, checked) ?? 'null';
  const value = typeof code === 'function' ? code(element) : code;
  // A promise costs a further round trip.
  return typeof value?.then === 'function' ? value.then(write) : write(value);
})

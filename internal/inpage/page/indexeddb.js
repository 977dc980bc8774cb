// Saves and restores an origin's IndexedDB in the form of Playwright's storage state.
// It runs in an empty document. Both ways go as JSON text, which keeps half a surrogate pair.
(() => {
  'use strict';

  /**
   * @typedef {{keyPath?: string, keyPathArray?: string[]}} Keyed
   * @typedef {Keyed & {name: string, unique: boolean, multiEntry: boolean}} Index
   * @typedef {Keyed & {name: string, autoIncrement: boolean, records: Record<string, any>[], indexes: Index[]}} Store
   * @typedef {{name: string, version: number, stores: Store[]}} Database
   */

  // Characters of JSON for one database. A larger one is a cache, not a login.
  const sizeLimit = 16 << 20;

  /** @type {Record<string, any>} */
  const typedArrays = {
    i8: Int8Array, ui8: Uint8Array, ui8c: Uint8ClampedArray, i16: Int16Array, ui16: Uint16Array, i32: Int32Array,
    ui32: Uint32Array, f32: Float32Array, f64: Float64Array, bi64: BigInt64Array, bui64: BigUint64Array,
  };
  /** @type {Map<string, unknown>} */
  const constants = new Map(Object.entries({ undefined, null: null, NaN, Infinity, '-Infinity': -Infinity, '-0': -0 }));

  /** Its message is the kind of a value that the format has no form for. */
  class Unwritable extends Error {}

  /** @param {any} value */
  const kindOf = (value) => Object.prototype.toString.call(value).slice(8, -1);

  /** @param {Uint8Array} bytes */
  function toBase64(bytes) {
    let text = '';
    for (let at = 0; at < bytes.length; at += 8192) text += String.fromCharCode(...bytes.subarray(at, at + 8192));
    return btoa(text);
  }

  /** @param {string} text */
  const fromBase64 = (text) => Uint8Array.from(atob(text), (char) => char.charCodeAt(0)).buffer;

  /**
   * Whether JSON gives a value back as it is.
   * @param {any} value
   * @param {Set<object>} seen
   * @returns {boolean}
   */
  function isPlain(value, seen = new Set()) {
    if (typeof value === 'number') return Number.isFinite(value) && !Object.is(value, -0);
    if (value === null || typeof value === 'string' || typeof value === 'boolean') return true;
    if (seen.has(value) || !['Object', 'Array'].includes(kindOf(value))) return false;
    seen.add(value);
    return (Array.isArray(value) ? [...value] : Object.values(value)).every((item) => isPlain(item, seen));
  }

  /**
   * @param {any} value
   * @param {Map<object, number>} ids of the containers so far
   * @returns {unknown}
   */
  function encode(value, ids = new Map()) {
    for (const [v, constant] of constants) if (Object.is(value, constant)) return { v };
    if (typeof value === 'bigint') return { bi: String(value) };
    if (typeof value !== 'object') return value;
    if (ids.has(value)) return { ref: ids.get(value) };
    const kind = kindOf(value);
    const inner = (/** @type {unknown} */ item) => encode(item, ids);
    const number = () => ids.set(value, ids.size + 1).size;
    switch (kind) {
      case 'Date': return { d: value.toJSON() };
      case 'RegExp': return { r: { p: value.source, f: value.flags } };
      case 'Error': return { e: { n: value.name, m: value.message, s: value.stack ?? '' } };
      case 'ArrayBuffer': return { ab: { b: toBase64(new Uint8Array(value)) } };
      case 'Array': return { id: number(), a: Array.from(value, inner) };
      case 'Set': return { id: number(), s: Array.from(value, inner) };
      case 'Map': return { id: number(), m: [...value].map(([k, v]) => ({ k: inner(k), v: inner(v) })) };
      case 'Object': return { id: number(), o: Object.entries(value).map(([k, v]) => ({ k, v: inner(v) })) };
    }
    const k = Object.keys(typedArrays).find((name) => typedArrays[name].name === kind);
    if (!k) throw new Unwritable(kind);
    return { ta: { b: toBase64(new Uint8Array(value.buffer, value.byteOffset, value.byteLength)), k } };
  }

  /**
   * @param {any} form
   * @param {Map<number, unknown>} containers by ID
   * @returns {any}
   */
  function decode(form, containers = new Map()) {
    if (typeof form !== 'object' || form === null) return form;
    const inner = (/** @type {unknown} */ item) => decode(item, containers);
    /** @type {<T>(container: T, items: any[], add: (container: T, item: any) => unknown) => T} */
    const fill = (container, items, add) => {
      containers.set(form.id, container);
      for (const item of items) add(container, item);
      return container;
    };
    if (containers.has(form.ref)) return containers.get(form.ref);
    if (constants.has(form.v)) return constants.get(form.v);
    if ('bi' in form) return BigInt(form.bi);
    if ('d' in form) return new Date(form.d ?? NaN);
    if (form.r) return new RegExp(form.r.p, form.r.f);
    if (form.e) return Object.assign(new Error(form.e.m), { name: form.e.n, stack: form.e.s });
    if (form.ab) return fromBase64(form.ab.b);
    if (form.ta) return new typedArrays[form.ta.k](fromBase64(form.ta.b));
    if (form.a) return fill(/** @type {unknown[]} */ ([]), form.a, (array, item) => array.push(inner(item)));
    if (form.s) return fill(new Set(), form.s, (set, item) => set.add(inner(item)));
    if (form.m) return fill(new Map(), form.m, (map, { k, v }) => map.set(inner(k), inner(v)));
    // Assigning would take the key __proto__ for the prototype.
    if (form.o) return fill({}, form.o, (object, { k, v }) => Object.defineProperty(object, k, { value: inner(v), enumerable: true, configurable: true }));
    throw new Error('a value has an unknown encoding');
  }

  /**
   * Playwright takes a plain null for a missing field, so that is encoded too.
   * @param {'key' | 'value'} name
   * @param {unknown} value
   */
  const field = (name, value) => (value !== null && isPlain(value) ? { [name]: value } : { [name + 'Encoded']: encode(value) });

  /**
   * @param {Record<string, any>} record
   * @param {'key' | 'value'} name
   */
  const fieldOf = (record, name) => (name + 'Encoded' in record ? decode(record[name + 'Encoded']) : record[name]);

  /** @param {IDBObjectStore | IDBIndex} keyed */
  const keyPathOf = ({ keyPath }) => (Array.isArray(keyPath) ? { keyPathArray: keyPath } : { keyPath: keyPath ?? undefined });

  /**
   * @template T
   * @param {IDBRequest<T>} request
   * @returns {Promise<T>}
   */
  const resultOf = (request) => new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

  /**
   * @param {IDBObjectStore} store
   * @param {{room: number, omitted: Set<string>}} progress of its database
   * @returns {Promise<Store>}
   */
  async function readStore(store, progress) {
    const indexes = [...store.indexNames].map((name) => store.index(name))
      .map((index) => ({ name: index.name, ...keyPathOf(index), multiEntry: index.multiEntry, unique: index.unique }));
    const records = [];
    const walk = store.openCursor();
    for (let cursor; (cursor = await resultOf(walk)); cursor.continue()) {
      try {
        const record = { ...(store.keyPath === null && field('key', cursor.key)), ...field('value', cursor.value) };
        progress.room -= JSON.stringify(record).length;
        records.push(record);
      } catch (error) {
        if (!(error instanceof Unwritable)) throw error;
        progress.omitted.add(`the records with a ${error.message} in the store ${store.name}`);
      }
      if (progress.room < 0) throw new Error(`it is larger than ${sizeLimit >> 20} MiB`);
    }
    return { name: store.name, autoIncrement: store.autoIncrement, ...keyPathOf(store), records, indexes };
  }

  async function save() {
    const databases = [];
    const omitted = [];
    for (const name of (await indexedDB.databases()).map((about) => about.name ?? '').sort()) {
      const progress = { room: sizeLimit, omitted: /** @type {Set<string>} */ (new Set()) };
      let db;
      try {
        db = await resultOf(indexedDB.open(name));
        const names = [...db.objectStoreNames];
        const stores = [];
        // One transaction, so that the stores agree with each other.
        const transaction = names.length ? db.transaction(names) : null;
        if (transaction) for (const store of names) stores.push(await readStore(transaction.objectStore(store), progress));
        databases.push({ name, version: db.version, stores });
        for (const what of progress.omitted) omitted.push(`${what} of the IndexedDB ${name}`);
      } catch (error) {
        omitted.push(`the IndexedDB ${name} (${/** @type {Error} */ (error).message})`);
      }
      db?.close();
    }
    return JSON.stringify({ databases, omitted });
  }

  /**
   * Fills a database while it is made, so that a failure leaves nothing behind.
   * @param {string} text the JSON of a Database
   * @returns {Promise<boolean>} false if one of that name is there already, which is left alone
   */
  async function restore(text) {
    const { name, version, stores } = /** @type {Database} */ (JSON.parse(text));
    if ((await indexedDB.databases()).some((about) => about.name === name)) return false;
    const opening = indexedDB.open(name, version);
    /** @type {unknown} */
    let failure;
    opening.onupgradeneeded = () => {
      const transaction = /** @type {IDBTransaction} */ (opening.transaction);
      transaction.onabort = () => { failure ??= transaction.error; };
      try {
        for (const saved of stores ?? []) {
          const store = opening.result.createObjectStore(saved.name, { autoIncrement: saved.autoIncrement, keyPath: saved.keyPathArray ?? saved.keyPath });
          for (const index of saved.indexes ?? []) store.createIndex(index.name, index.keyPathArray ?? index.keyPath ?? '', index);
          for (const record of saved.records ?? []) store.add(fieldOf(record, 'value'), fieldOf(record, 'key'));
        }
      } catch (error) {
        failure = error;
        transaction.abort();
      }
    };
    (await resultOf(opening).catch((error) => { throw String(failure ?? error); })).close();
    return true;
  }

  return { save, restore };
})();

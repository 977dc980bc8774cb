// Saves and restores an origin's local storage, and its IndexedDB in the form of Playwright's storage state.
// It runs in an empty document. Both ways go as JSON text, which keeps half a surrogate pair.
(() => {
  'use strict';

  /**
   * @typedef {{keyPath?: string, keyPathArray?: string[]}} Keyed
   * @typedef {Keyed & {name: string, unique: boolean, multiEntry: boolean}} Index
   * @typedef {Keyed & {name: string, autoIncrement: boolean, records: Record<string, any>[], indexes: Index[]}} Store
   * @typedef {{name: string, version: number, stores: Store[]}} Database
   * @typedef {{what: string, why?: string, kept: boolean}} Omission
   * @typedef {{ids: Map<object, number>, blobs: [Blob, {b: string}][]}} Encoding the containers so far, and the blobs whose bytes are yet to be read
   * @typedef {{store: Store, key: IDBValidKey, value: any, record?: Record<string, any>, blobs: Encoding['blobs'], kind: string}} Deferred
   *   a record with blobs, or with a kind of value that cannot be written
   */

  // Characters of JSON for one database. A larger one is a cache, not a login.
  const sizeLimit = 16 << 20;
  const tooLarge = `it is larger than ${sizeLimit >> 20} MiB`;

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
   * @param {Encoding} encoding
   * @returns {unknown}
   */
  function encode(value, encoding) {
    const { ids, blobs } = encoding;
    for (const [v, constant] of constants) if (Object.is(value, constant)) return { v };
    if (typeof value === 'bigint') return { bi: String(value) };
    if (typeof value !== 'object') return value;
    if (ids.has(value)) return { ref: ids.get(value) };
    const kind = kindOf(value);
    const inner = (/** @type {unknown} */ item) => encode(item, encoding);
    const number = () => ids.set(value, ids.size + 1).size;
    switch (kind) {
      case 'Date': return { d: value.toJSON() };
      case 'RegExp': return { r: { p: value.source, f: value.flags } };
      case 'Error': return { e: { n: value.name, m: value.message, s: value.stack ?? '' } };
      case 'ArrayBuffer': return { ab: { b: toBase64(new Uint8Array(value)) } };
      case 'Blob': case 'File': {
        const blob = { b: '', t: value.type, n: value.name, m: value.lastModified };
        blobs.push([value, blob]);
        return { blob };
      }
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
    if (form.blob) {
      const { b, t: type, n: name, m: lastModified } = form.blob;
      return name === undefined ? new Blob([fromBase64(b)], { type }) : new File([fromBase64(b)], name, { type, lastModified });
    }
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
   * @param {Encoding['blobs']} blobs
   */
  const field = (name, value, blobs) => (value !== null && isPlain(value) ? { [name]: value } : { [name + 'Encoded']: encode(value, { ids: new Map(), blobs }) });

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
   * @param {IDBObjectStore} from
   * @param {{room: number, deferred: Deferred[]}} progress of its database
   * @returns {Promise<Store>}
   */
  async function readStore(from, progress) {
    const indexes = [...from.indexNames].map((name) => from.index(name))
      .map((index) => ({ name: index.name, ...keyPathOf(index), multiEntry: index.multiEntry, unique: index.unique }));
    /** @type {Store} */
    const store = { name: from.name, autoIncrement: from.autoIncrement, ...keyPathOf(from), records: [], indexes };
    const walk = from.openCursor();
    for (let cursor; (cursor = await resultOf(walk)); cursor.continue()) {
      /** @type {Deferred} */
      const found = { store, key: cursor.key, value: cursor.value, blobs: [], kind: 'Blob' };
      try {
        found.record = { ...(from.keyPath === null && field('key', found.key, [])), ...field('value', found.value, found.blobs) };
      } catch (error) {
        if (!(error instanceof Unwritable)) throw error;
        found.kind = error.message;
      }
      // The transaction would end while a blob is read.
      if (!found.record || found.blobs.length) progress.deferred.push(found);
      else if ((progress.room -= JSON.stringify(found.record).length) >= 0) store.records.push(found.record);
      else throw new Error(tooLarge);
    }
    return store;
  }

  /** @param {Deferred} deferred */
  const sizeOf = ({ record = {}, blobs }) => blobs.reduce((sum, [blob]) => sum + blob.size * 4 / 3, JSON.stringify(record).length);

  /** @param {Deferred} deferred */
  const readBlobs = ({ blobs }) => Promise.all(blobs.map(async ([blob, form]) => { form.b = toBase64(new Uint8Array(await blob.arrayBuffer())); }));

  /**
   * Returns the JSON of a key, or of what a value has for one.
   * @param {any} value
   * @param {Keyed} keyed
   */
  function keyText(value, { keyPath = '', keyPathArray } = {}) {
    const at = (/** @type {string} */ path) => path.split('.').reduce((inner, name) => (name ? inner?.[name] : inner), value);
    return JSON.stringify(field('key', keyPathArray?.map(at) ?? at(keyPath), []));
  }

  /**
   * Returns a function that finds the earlier copy of a record, if that can stand among the present ones.
   * @param {Store} [earlier]
   * @returns {(deferred: Deferred) => Record<string, any> | undefined}
   */
  function copiesIn(earlier) {
    const isInline = earlier?.keyPath !== undefined || earlier?.keyPathArray !== undefined;
    const copies = new Map(earlier?.records?.map((record) => [keyText(fieldOf(record, isInline ? 'value' : 'key'), earlier), record]));
    return ({ store, key, value }) => {
      const copy = copies.get(keyText(key, {}));
      // Another record may have taken over what must be unique.
      return copy && store.indexes.every((index) => !index.unique || keyText(fieldOf(copy, 'value'), index) === keyText(value, index)) ? copy : undefined;
    };
  }

  /**
   * Adds the records with blobs while there is room, the smallest first. For any other, it adds the earlier copy.
   * @param {{room: number, deferred: Deferred[]}} progress
   * @param {Store[]} earlier
   * @returns {Promise<Omission[]>}
   */
  async function addDeferred({ room, deferred }, earlier) {
    const omitted = new Map();
    const finders = new Map();
    for (const [size, one] of deferred.map((each) => /** @type {const} */ ([sizeOf(each), each])).sort(([a], [b]) => a - b)) {
      const { store, record, kind } = one;
      const why = record && (size > room ? tooLarge : await readBlobs(one).then(() => '', String));
      if (record && !why) {
        room -= size;
        store.records.push(record);
        continue;
      }
      if (!finders.has(store)) finders.set(store, copiesIn(earlier.find(({ name }) => name === store.name)));
      const copy = finders.get(store)(one);
      if (copy) store.records.push(copy);
      const omission = { what: `the records with a ${kind} in the store ${store.name} of `, why, kept: Boolean(copy) };
      omitted.set(JSON.stringify(omission), omission);
    }
    return [...omitted.values()];
  }

  /** @param {string} text the JSON of the Databases that the session began with, or of null */
  async function save(text) {
    const databases = [];
    /** @type {Omission[]} */
    const omitted = [];
    /** @type {Database[]} */
    const copies = JSON.parse(text) ?? [];
    for (const name of (await indexedDB.databases()).map((about) => about.name ?? '').sort()) {
      const progress = { room: sizeLimit, deferred: [] };
      const [earlier, what] = [copies.find((copy) => copy.name === name), `the IndexedDB ${name}`];
      let db;
      try {
        db = await resultOf(indexedDB.open(name));
        const names = [...db.objectStoreNames];
        const stores = [];
        // One transaction, so that the stores agree with each other.
        const transaction = names.length ? db.transaction(names) : null;
        if (transaction) for (const store of names) stores.push(await readStore(transaction.objectStore(store), progress));
        const parts = await addDeferred(progress, earlier?.version === db.version ? earlier.stores ?? [] : []);
        databases.push({ name, version: db.version, stores });
        omitted.push(...parts.map((part) => ({ ...part, what: part.what + what })));
      } catch (error) {
        if (earlier) databases.push(earlier);
        omitted.push({ what, why: /** @type {Error} */ (error).message, kept: Boolean(earlier) });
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

  const saveItems = () => JSON.stringify(Array.from({ length: localStorage.length }, (_, i) => localStorage.key(i) ?? '').map((key) => [key, localStorage.getItem(key)]));

  /** @param {string} text the JSON of pairs of a key and a value */
  function restoreItems(text) {
    localStorage.clear();
    for (const [key, value] of JSON.parse(text)) localStorage.setItem(key, value);
  }

  return { save, restore, saveItems, restoreItems };
})();

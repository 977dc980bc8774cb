// Reads what the hook has written down. page/hook/journal.js gives the format.

import { doc } from '../dom/nodes.js';
import { hashText } from '../dom/strings.js';

/** parent is the ID of its cause, or 0 for the action. @typedef {{id: number, parent: number, kind: string, delay: number, site: string, callback?: string, recurs?: boolean, earlier?: boolean, cosmetic?: boolean}} Work */

/** @param {string} type */
export const tellHook = (type) => performance.dispatchEvent(new Event(`hook:${type}`));

/** Shortens a stack to a number for each of the page's own calls. @type {(stack: string) => string} */
function hashStack(stack) {
  // V8 starts with the error's name, and each engine has its own mark for a call that was only awaited.
  const calls = stack.replace(/^Error\n/, '').split('\n').filter((call) => call && !call.includes('browser-hook.js') && !/ at async |^[^@(]*\*[^@(]*@/.test(call));
  return calls.map((call) => {
    // Only the place counts: a function's name depends on how it was called.
    return `${hashText(call.replace(/^.*[( @]|\)$/g, ''))};`;
  }).join('');
}

/** Whether a callback does nothing but call a function that is on the stack which set its timer. @type {(source: string, stack: string) => boolean} */
function recurs(source, stack) {
  // A minifier's short names meet by chance.
  const [, name] = /^(?:function\s*)?\(\)\s*(?:=>)?[\s{]*(?:\w+\.)*(\w{4,})\(\)[\s;}]*$/.exec(source) ?? /^(?:async )?function (\w{4,})/.exec(source) ?? [];
  return name !== undefined && new RegExp(`[ .]${name} \\(|^${name}@`, 'm').test(stack);
}

/** Returns a site in the form that Go compares. @type {(kind: string, site: string) => string} */
function siteOfKind(kind, site) {
  if (kind === 'shared') return URL.parse(site, doc.baseURI)?.href ?? '';
  return kind === 'request' ? site : hashStack(site);
}

/** The work of one action. */
export class Journal {
  /** The work that has not ended. @type {Map<number, Work>} */
  #open = new Map();
  /** @type {Work[]} */
  #started = [];
  /** @type {number[]} */
  #ended = [];
  /** The site of each work whose stack later ones refer to. @type {Map<string, string>} */
  #sites = new Map();
  /** The ID of the work by which each goes back to the input. @type {Map<number, number>} */
  #roots = new Map();
  overflowed = false;

  /** Takes in the work that has begun and ended since the last call. */
  read() {
    /** @type {unknown} */
    let records;
    performance.addEventListener('hook:journal', (event) => { records = /** @type {CustomEvent} */ (event).detail; }, { once: true });
    // The hook answers before this returns. The page could answer too, so fields are coerced.
    tellHook('read');
    if (typeof records !== 'string') {
      this.overflowed ||= records === false;
      this.#open.clear(); // nothing will be seen to end
      return;
    }
    for (const record of records.split('\x1e')) {
      const [id, parent, kind, delay, site = '', source = ''] = record.split('\x1f');
      if (!kind) {
        // What a frame's callback changes, that same frame shows to observers.
        if (id && this.#open.get(+id | 0)?.kind !== 'frame') this.#ended.push(+id | 0);
        this.#open.delete(+id | 0);
        continue;
      }
      // The browser, too, takes a delay as a 32-bit integer.
      const work = {
        id: +id | 0, parent: +parent | 0, kind, delay: Math.max(0, +delay | 0),
        site: this.#sites.get(site) ?? siteOfKind(kind, site), callback: source && !source.includes('[native code]') ? hashText(source) : '', recurs: recurs(source, site),
      };
      if (site && site[0] !== '#') this.#sites.set(`#${work.id}`, work.site);
      this.#roots.set(work.id, work.parent ? this.#roots.get(work.parent) ?? 0 : work.id);
      this.#open.set(work.id, work);
      this.#started.push(work);
    }
  }

  open() {
    return [...this.#open.values()];
  }

  /** @param {Work} work */
  rootOf(work) {
    return this.#roots.get(work.id) ?? 0;
  }

  /** Returns the work that has begun since the last call. */
  takeStarted() {
    return this.#started.splice(0);
  }

  /** Returns the IDs of the work that has ended since the last call. */
  takeEnded() {
    return this.#ended.splice(0);
  }
}

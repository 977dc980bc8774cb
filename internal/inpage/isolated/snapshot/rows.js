// A control that has look-alikes is known by its row: "Delete" is the one beside
// "Order 101". Virtual lists and frameworks put other content into the same nodes,
// and the control's ref must end then, but not when only a count in its row changes.

import { retire } from '../dom/ids.js';
import { remembered } from '../dom/memo.js';
import { attr, isElement, isText, plain, SlotElement, tagOf } from '../dom/nodes.js';
import { closest, elementOf, encloses, parentOf, shadowOf } from '../dom/tree.js';
import { CONTROL_ROLES, hasOwnName, isListRow, roleOf } from '../aria/roles.js';
import { forgetName } from './drift.js';
import { forgetTouch, wasTouched } from './touched.js';
/** @import { Item } from './item.js' */

/** How far a control's row may be above it, and how many of a row's texts tell what it is. */
const ROW_DEPTH = 8;
const ROW_TEXTS = 8;

/**
 * What a row said at the last snapshot.
 * @typedef {object} RowRecord
 * @property {Element} row
 * @property {string} text
 * @property {RowRecord[]} peers the rows of all the look-alikes, this one too
 * @property {string[]} [tokens] its numbers and the phrases between them
 */

/** For each control with look-alikes: its row, or for a link its target. @type {WeakMap<Node, RowRecord | string | undefined>} */
const rowRecords = new WeakMap();

/** Returns the first texts of a row, other than those that a person edits. @type {(row: Element) => string} */
function leadingText(row) {
  let text = '', count = 0;
  /** @type {(el: Element, depth: number) => void} */
  function collect(el, depth) {
    const assigned = el instanceof SlotElement ? el.assignedNodes() : [];
    /** @type {Node | null} */
    let child = assigned[0] ?? plain(shadowOf(el) ?? el).firstChild;
    for (let i = 1; child && count < ROW_TEXTS; child = assigned.length ? assigned[i++] : plain(child).nextSibling) {
      if (isText(child) && /\S/.test(child.data)) {
        text += `${child.data.trim().slice(0, 200)}\n`;
        count++;
      } else if (depth < ROW_DEPTH && isElement(child) && !/^(script|style|textarea|select|svg)$/.test(tagOf(child)) && attr(child, 'contenteditable') === null) {
        collect(child, depth + 1);
      }
    }
  }
  collect(row, 0);
  return text;
}

/** @type {(text: string) => string[]} */
export const tokenize = (text) => text.match(/\d+|[^\d\n]*[^\d\s][^\d\n]*/g) ?? [];

/** @type {(record: RowRecord) => string[]} */
const tokensOf = (record) => record.tokens ??= tokenize(record.text);

/** @type {(items: Item[]) => Item[][]} */
export const lookAlikes = (items) => [...Map.groupBy(items, ({ role, name }) => `${role} ${name}`).values()];

/** A link's target tells it from its look-alikes, unless a script does its work. @type {(item: Item) => boolean} */
export const leadsSomewhere = ({ url = '' }) => url.length > '#!'.length;

/** Ends the refs of the controls whose rows have been recycled, and records what every row says now. @param {Item[]} controls */
export function trackRows(controls) {
  const recycled = controls.filter(({ node }) => isRecycled(node));
  for (const { node } of recycled) {
    retire(node);
    forgetName(node);
  }
  forgetTouch();
  for (const group of lookAlikes(controls)) {
    const links = group.filter(leadsSomewhere);
    if (group.length > 1) for (const { node } of links) rowRecords.set(node, attr(elementOf(node), 'href') ?? '');
    if (links.length === group.length) continue;
    const others = group.filter((item) => !leadsSomewhere(item)).map(({ node }) => elementOf(node));
    const records = rowsOf(others);
    for (const control of others) rowRecords.set(control, records.get(control));
  }
}

/** Returns the row of each of some like controls, if it has one. @type {(alike: Element[]) => Map<Element, RowRecord>} */
export function rowsOf(alike) {
  /** How many children of each element, by tag, have one of the controls in them. @type {Map<Element | null, Record<string, number>>} */
  const branches = new Map();
  const seen = new Set();
  for (const control of alike.length > 1 ? alike : []) {
    for (let el = /** @type {Element | null} */ (control), depth = 0; el && !seen.has(el) && depth <= ROW_DEPTH; el = parentOf(el), depth++) {
      seen.add(el);
      const counts = branches.get(parentOf(el)) ?? Object.create(null);
      counts[tagOf(el)] = (counts[tagOf(el)] ?? 0) + 1;
      branches.set(parentOf(el), counts);
    }
  }
  /** @type {RowRecord[]} */
  const peers = [];
  /** @type {Map<Element, RowRecord>} */
  const byRow = new Map();
  const byControl = new Map();
  for (const control of alike) {
    let text = '', depth = 0;
    const row = closest(control, (el) => {
      if (depth++ > ROW_DEPTH) return true;
      if (!isListRow(el) && (branches.get(parentOf(el))?.[tagOf(el)] ?? 0) < 2) return false;
      text = remembered(leadingText, el);
      if (el !== control && text === remembered(leadingText, control) || !/[\p{L}\d]/u.test(text)) text = '';
      // A control is its own row only if its name leaves out what it says.
      else if (el === control && CONTROL_ROLES.has(roleOf(el)) && !hasOwnName(el)) text = '';
      return text !== '';
    });
    if (!row || !text) continue;
    if (!byRow.has(row)) byRow.set(row, peers[peers.length] = { row, text, peers });
    byControl.set(control, byRow.get(row));
  }
  return byControl;
}

/** Whether a control's row has come to show something else since the last snapshot. @type {(node: Node) => boolean} */
export function isRecycled(node) {
  const record = rowRecords.get(node);
  if (record === undefined) return false;
  if (typeof record === 'string') return record !== (attr(elementOf(node), 'href') ?? '');
  if (!encloses(record.row, elementOf(node))) return true;
  const text = remembered(leadingText, record.row);
  if (text === record.text) return false;
  // A long list's far rows add little to what tells one apart, and each costs time.
  const at = record.peers.indexOf(record);
  const others = record.peers.slice(Math.max(0, at - 50), at + 50).filter((peer) => peer !== record).map(tokensOf);
  return showsAnother(tokensOf(record), tokenize(text), others, wasTouched(record.row));
}

/**
 * Whether a row that said before, and says now, is about something else.
 * @param {string[]} before
 * @param {string[]} now
 * @param {string[][]} others what the rows around it said
 * @param {boolean} ownDoing the last input went to the row
 */
export function showsAnother(before, now, others, ownDoing) {
  /** @type {(a: string[], b: string[]) => number} */
  const sharedStart = (a, b) => a.findIndex((token, i) => token !== b[i]) >>> 0;
  // Its key is as much of its start as no other row had. Alone, that is a phrase and a number.
  const keyLength = Math.min(before.length, others.length ? Math.max(...others.map((other) => sharedStart(before, other))) + 1 : 2);
  /** @type {(token: string, i: number) => boolean} */
  const isOwn = (token, i) => others.every((other) => other[i] !== token);
  const keptKey = sharedStart(before, now) >= keyLength;
  // A number may be only the row's place in the list, so the first words of its own count too.
  const title = /^\d+$/.test(before[keyLength - 1] ?? '') && others.length ? before.find((token, i) => i >= keyLength && /\p{L}/u.test(token) && isOwn(token, i)) : undefined;
  if (keptKey && (title === undefined || now.includes(title))) return false;
  const wasAnother = others.some((other) => other.join().endsWith(now.slice(1).join()) && now.length > 1 && (keptKey || other[0] === now[0]));
  const keptRest = before.some((token, i) => i >= keyLength && isOwn(token, i) && now.includes(token));
  return !ownDoing || wasAnother || !keptKey && !keptRest;
}

// Names that change by themselves.

import { forgetAnswers } from '../dom/memo.js';
import { plain } from '../dom/nodes.js';
import { differInDigits } from '../dom/strings.js';
import { closest, elementOf } from '../dom/tree.js';
import { identityOf } from './identity.js';

/** How the name of each control has changed by itself. @type {WeakMap<Node, {name: string, changes: number, at: number}>} */
const drifts = new WeakMap();

/** How long a countdown may pause and still be one, in milliseconds. */
const DRIFT_MEMORY = 3000;

/** Whether a name changes by itself, as a countdown's does. Its ref then outlives the name. @type {(node: Node) => boolean} */
export const isVolatile = (node) => (drifts.get(node)?.changes ?? 0) >= 2;

/** @type {(node: Node, name: string) => void} */
export function trackName(node, name) {
  if (!drifts.has(node)) drifts.set(node, { name, changes: 0, at: 0 });
}

/** @type {(node: Node) => void} */
export const forgetName = (node) => { drifts.delete(node); };

/** Counts the name changes in a batch of mutations. @type {(records: MutationRecord[], duringAction: boolean) => void} */
export function noteNameChanges(records, duringAction) {
  forgetAnswers();
  const controls = new Set(records.slice(0, 200).map(({ target }) => closest(elementOf(target), (el) => drifts.has(el))));
  for (const el of controls) {
    const drift = el && drifts.get(el);
    if (!drift || !plain(el).isConnected) continue;
    const { name } = identityOf(el);
    if (name === drift.name) continue;
    const counts = differInDigits(name, drift.name);
    drift.name = name;
    if (!counts) {
      drift.changes = 0;
    } else if (!duringAction) {
      drift.changes++;
      drift.at = performance.now();
    } else if (performance.now() - drift.at > DRIFT_MEMORY) {
      drift.changes = 0;
    }
  }
}

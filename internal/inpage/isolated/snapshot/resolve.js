// Whether a ref's node is still what it was.

import { isShown } from '../dom/fields.js';
import { isFold, nodeOf } from '../dom/ids.js';
import { isText } from '../dom/nodes.js';
import { Refuse } from '../dom/refuse.js';
import { differInDigits, squeeze } from '../dom/strings.js';
import { elementOf } from '../dom/tree.js';
import { isVolatile } from './drift.js';
import { identityOf } from './identity.js';
import { isRecycled } from './rows.js';

/** What a ref promised. @typedef {{id: number, role: string, name: string}} Binding */

/** Returns the node of a ref, if it is still the same. @type {(binding: Binding) => Node} */
export function resolve(binding) {
  const node = nodeOf(binding.id);
  if (!node) throw new Refuse('gone', 'it is no longer in the page');
  if (isFold(binding.id)) return node;
  if (isRecycled(node)) throw new Refuse('gone', 'its row now shows something else');
  // A hidden element has another name or none, and the better reason is that it is hidden.
  if (isShown(elementOf(node))) requireSame(node, binding);
  return node;
}

/** @type {(node: Node, binding: Binding) => void} */
function requireSame(node, { role, name }) {
  if (isText(node)) {
    if (squeeze(name).includes(squeeze(node.data.toWellFormed()))) return;
    throw new Refuse('gone', 'its text has changed');
  }
  const now = identityOf(/** @type {Element} */ (node));
  // A wrapper at which a walk stopped stood as a group.
  const sameRole = now.role === role || role === 'group' && now.role === 'generic';
  if (sameRole && (now.name.toWellFormed() === name || isVolatile(node) && differInDigits(now.name, name))) return;
  const refusal = new Refuse('gone', sameRole ? 'its name has changed' : `it is now a ${now.role}`);
  if (now.role !== 'generic') refusal.now = { role: now.role, name: now.name.toWellFormed() };
  throw refusal;
}

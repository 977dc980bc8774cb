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
  const change = isShown(elementOf(node)) ? changeOf(node, binding) : '';
  if (change) throw new Refuse('gone', change);
  return node;
}

/** Returns how a node differs from what its ref promised, or ''. @type {(node: Node, binding: Binding) => string} */
function changeOf(node, { role, name }) {
  if (isText(node)) return squeeze(name).includes(squeeze(node.data.toWellFormed())) ? '' : 'its text has changed';
  const now = identityOf(/** @type {Element} */ (node));
  // A wrapper at which a walk stopped stood as a group.
  if (now.role !== role && !(role === 'group' && now.role === 'generic')) return `it is now a ${now.role}`;
  return now.name.toWellFormed() === name || isVolatile(node) && differInDigits(now.name, name) ? '' : 'its name has changed';
}

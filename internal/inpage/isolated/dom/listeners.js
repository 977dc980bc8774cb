// Who listens for which events. No script can find that out, so the provider tells us.

import { plain } from './nodes.js';
import { adoptRoot } from './tree.js';

/** The nodes that the provider has named, by its names. @type {Map<string, WeakRef<Node>>} */
const providerNodes = new Map();

/** What the page listens for on each node: 'click', 'end' (of a transition), 'wheel', 'keyup', 'drop', 'hover'. @type {WeakMap<Node, string[]>} */
let listeners = new WeakMap();

/** @type {(node: Node) => boolean} */
export const hasListeners = (node) => listeners.has(node);

/** @type {(node: Node, kind: string) => boolean} */
export const listensFor = (node, kind) => listeners.get(node)?.includes(kind) ?? false;

/**
 * Replaces what is known of listeners. kinds is complete, but a node is sent only the first time.
 * @param {{kinds: Record<string, string[]>, fresh: string[]}} update fresh names the nodes, in order
 * @param {(Node | null)[]} nodes
 */
export function setListeners({ kinds, fresh }, nodes) {
  nodes.forEach((node, i) => {
    if (!node || plain(node).ownerDocument !== document) return;
    providerNodes.set(fresh[i], new WeakRef(node));
    for (let root = plain(node).getRootNode(); root instanceof ShadowRoot; root = plain(root.host).getRootNode()) adoptRoot(root);
  });
  listeners = new WeakMap();
  for (const [name, reference] of providerNodes) {
    const node = reference.deref();
    if (node && kinds[name]) listeners.set(node, kinds[name]);
    else providerNodes.delete(name);
  }
}

// The numbers by which Go knows nodes.

import { plain } from './nodes.js';

/** A node keeps its number for life, even through a removal and a return. @type {WeakMap<Node, number>} */
const ids = new WeakMap();
/** Holds its nodes strongly, until forgetRemovedNodes. @type {Map<number, Node>} */
const nodesById = new Map();
let lastId = 0;

/** Whether any node has been given a number. */
export const hasIds = () => lastId > 0;

/** Whether a snapshot has had a node. @type {(node: Node) => boolean} */
export const hasId = (node) => ids.has(node);

/** @type {(node: Node) => number} */
export function idOf(node) {
  let id = ids.get(node);
  if (id === undefined) ids.set(node, id = ++lastId);
  nodesById.set(id, node);
  return id;
}

/** @type {(id: number) => Node | undefined} */
export function nodeOf(id) {
  const node = nodesById.get(id);
  return node && plain(node).isConnected && plain(node).ownerDocument === document ? node : undefined;
}

/** Ends a node's ref: the next snapshot takes it for a new one. @param {Node} node */
export function retire(node) {
  nodesById.delete(ids.get(node) ?? 0);
  ids.delete(node);
}

export function forgetRemovedNodes() {
  for (const [id, node] of nodesById) if (!plain(node).isConnected) nodesById.delete(id);
}

/** A fold's ref stands for the element around the run, which may have a ref of its own too. @type {Set<number>} */
const foldIds = new Set();
/** @type {WeakMap<Node, number>} */
const foldIdsByNode = new WeakMap();

/** @type {(node: Node) => number} */
export function foldIdOf(node) {
  let id = foldIdsByNode.get(node);
  if (id === undefined) foldIdsByNode.set(node, id = ++lastId);
  foldIds.add(id);
  nodesById.set(id, node);
  return id;
}

/** @type {(id: number) => boolean} */
export const isFold = (id) => foldIds.has(id);

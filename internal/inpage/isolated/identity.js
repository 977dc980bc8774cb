// Which node a number stands for, and whether it is still what it was.

/** A node keeps its number for life, even through a removal and a return. @type {WeakMap<Node, number>} */
const ids = new WeakMap();
/** Holds its nodes strongly, until forgetRemovedNodes. @type {Map<number, Node>} */
const nodesById = new Map();
let lastId = 0;

/** @type {(node: Node) => number} */
function idOf(node) {
  let id = ids.get(node);
  if (id === undefined) ids.set(node, id = ++lastId);
  nodesById.set(id, node);
  return id;
}

/** @type {(id: number) => Node | undefined} */
function nodeOf(id) {
  const node = nodesById.get(id);
  return node && plain(node).isConnected && plain(node).ownerDocument === document ? node : undefined;
}

/** Ends a node's ref: the next snapshot takes it for a new one. @param {Node} node */
function retire(node) {
  nodesById.delete(ids.get(node) ?? 0);
  ids.delete(node);
  drifts.delete(node);
}

function forgetRemovedNodes() {
  for (const [id, node] of nodesById) if (!plain(node).isConnected) nodesById.delete(id);
}

/** Returns the role and name that a snapshot would give an element. @type {(el: Element) => {role: string, name: string}} */
function identityOf(el) {
  const role = roleOf(el);
  if (CONTROL_ROLES.has(role)) return { role, name: nameOf(el, role).name };
  const walk = new Walk();
  return tidyWalk(walk.run(el), walk).find((item) => item.node === el) ?? { role: 'generic', name: '' };
}

/** What a ref promised. @typedef {{id: number, role: string, name: string}} Binding */

/** Returns how a node differs from what its ref promised, or ''. @type {(node: Node, binding: Binding) => string} */
function changeOf(node, { role, name }) {
  if (isText(node)) return squeeze(name).includes(squeeze(node.data.toWellFormed())) ? '' : 'its text has changed';
  const now = identityOf(/** @type {Element} */ (node));
  // A wrapper at which a walk stopped stood as a group.
  if (now.role !== role && !(role === 'group' && now.role === 'generic')) return `it is now a ${now.role}`;
  return now.name.toWellFormed() === name || isVolatile(node) && differInDigits(now.name, name) ? '' : 'its name has changed';
}

/** How the name of each control has changed by itself. @type {WeakMap<Node, {name: string, changes: number, at: number}>} */
const drifts = new WeakMap();

/** How long a countdown may pause and still be one, in milliseconds. */
const DRIFT_MEMORY = 3000;

/** Whether a name changes by itself, as a countdown's does. Its ref then outlives the name. @type {(node: Node) => boolean} */
const isVolatile = (node) => (drifts.get(node)?.changes ?? 0) >= 2;

/** @type {(a: string, b: string) => boolean} */
const differInDigits = (a, b) => a.replace(/[\p{Nd}\s():]+/gu, '') === b.replace(/[\p{Nd}\s():]+/gu, '');

/** @type {(node: Node, name: string) => void} */
function trackName(node, name) {
  if (!drifts.has(node)) drifts.set(node, { name, changes: 0, at: 0 });
}

/** Counts the name changes in a batch of mutations. @type {(records: MutationRecord[], duringAction: boolean) => void} */
function noteNameChanges(records, duringAction) {
  resetCaches();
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

/** Drops what was remembered of a DOM that may have changed since. Every cache that lasts one call belongs here. */
function resetCaches() {
  tableRoles.clear();
  labelsByRoot.clear();
  generatorsByRoot.clear();
  ownSemantics.clear();
  linkBase = knownPainters = styleIndex = undefined;
}

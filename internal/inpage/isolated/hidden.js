// What no script can find out by itself, and the provider tells us: who
// listens for which events, and where the closed shadow roots are.

/** The nodes that the provider has named, by its names. @type {Map<string, WeakRef<Node>>} */
const providerNodes = new Map();

/** What the page listens for on each node: 'click', 'end' (of a transition), 'wheel', 'keyup', 'drop', 'hover'. @type {WeakMap<Node, string[]>} */
let listeners = new WeakMap();

/** Possible hosts of a closed root that have been looked into, and whether they were defined then. @type {WeakMap<Element, boolean>} */
const inspected = new WeakMap();

/** The elements that the last snapshot wants the provider to look into. @type {Set<Element>} */
const suspects = new Set();

const SHADOW_HOST_TAGS = setOf('article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span');

/** @type {(node: Node, kind: string) => boolean} */
const listensFor = (node, kind) => listeners.get(node)?.includes(kind) ?? false;

/**
 * Replaces what is known of listeners. kinds is complete, but a node is sent only the first time.
 * @param {{kinds: Record<string, string[]>, fresh: string[]}} update fresh names the nodes, in order
 * @param {(Node | null)[]} nodes
 */
function setListeners({ kinds, fresh }, nodes) {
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

/** Remembers a closed shadow root of the page's, for shadowOf. @param {Node | null} root */
function adoptRoot(root) {
  // Reading the mode of the browser's own roots, as in <video>, crashes the tab.
  if (!(root instanceof ShadowRoot) || plain(root.host).shadowRoot) return;
  if (tagOf(root.host).includes('-') || SHADOW_HOST_TAGS.has(tagOf(root.host))) closedRoots.set(root.host, root);
}

/**
 * Notes an element that may have a closed shadow root. Asking about every
 * element takes too long, so the walk names only custom elements, and others
 * that take up room which their own children do not explain.
 * @param {Element} el
 */
function suspectClosedRoot(el) {
  const tag = tagOf(el);
  if (!tag.includes('-') && !SHADOW_HOST_TAGS.has(tag) || shadowOf(el) || suspects.has(el)) return;
  // Look again once a custom element is defined, because that is when it gets its root.
  if (inspected.get(el) !== matches(el, ':defined') && (tag.includes('-') || hasArea(el))) suspects.add(el);
}

/** @type {(el: Element) => boolean} */
function hasArea(el) {
  const box = plain(el).getBoundingClientRect();
  return box.width > 0 && box.height > 0;
}

/** @returns {Element[]} */
function takeSuspects() {
  const taken = [...suspects].slice(0, 2000);
  for (const el of taken) inspected.set(el, matches(el, ':defined'));
  return taken;
}

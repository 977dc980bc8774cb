// The DOM as it is rendered: through shadow roots and slots.

import { doc, isElement, plain, props, SlotElement, tagOf } from './nodes.js';
import { setOf } from './strings.js';

/** Nothing is read below this depth. In a snapshot, the element there is a partial item, whose ref lets another go on. */
export const DEPTH_LIMIT = 400;
/** Nodes past this many are skipped, and the snapshot says that it was cut. */
export const NODE_LIMIT = 400_000;

const SHADOW_HOST_TAGS = setOf('article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span');

/** Whether a page can give a shadow root to an element with this tag. @type {(tag: string) => boolean} */
export const canHostShadow = (tag) => tag.includes('-') || SHADOW_HOST_TAGS.has(tag);

/** The closed shadow roots that the provider has shown us. @type {WeakMap<Element, ShadowRoot>} */
const closedRoots = new WeakMap();

/** Remembers a closed shadow root of the page's, for shadowOf. @param {Node | null} root */
export function adoptRoot(root) {
  // Reading the mode of the browser's own roots, as in <video>, crashes the tab.
  if (!(root instanceof ShadowRoot) || plain(root.host).shadowRoot) return;
  if (canHostShadow(tagOf(root.host))) closedRoots.set(root.host, root);
}

/** @type {(el: Element) => boolean} */
export const hasClosedRoot = (el) => closedRoots.has(el);

/** @type {(el: Element) => ShadowRoot | undefined} */
export const shadowOf = (el) => (el.shadowRoot && plain(el).shadowRoot) ?? closedRoots.get(el);

/** Calls visit with the children of an element as they are rendered. @type {(el: Element, visit: (child: Node) => void) => void} */
export function eachChild(el, visit) {
  const assigned = el instanceof SlotElement ? el.assignedNodes() : undefined;
  if (assigned?.length) {
    assigned.forEach((node) => visit(node));
    return;
  }
  for (let child = plain(shadowOf(el) ?? el).firstChild; child; child = plain(child).nextSibling) visit(child);
}

/** Returns the element that a node is rendered in. @type {(node: Node) => Element | null} */
export function parentOf(node) {
  const parent = plain(node).parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  if (!parent || !isElement(parent)) return null;
  const root = shadowOf(parent);
  if (!root) return parent;
  return props(/** @type {Element} */ (node)).assignedSlot
    ?? [...root.querySelectorAll('slot')].find((slot) => slot.assignedNodes().includes(node))
    ?? parent;
}

/** Returns el or its nearest ancestor that passes a test. @type {(el: Element | null, test: (el: Element) => unknown) => Element | null} */
export function closest(el, test) {
  while (el && !test(el)) el = parentOf(el);
  return el;
}

/** @type {(outer: Element, inner: Element | null) => boolean} */
export const encloses = (outer, inner) => closest(inner, (el) => el === outer) !== null;

/** @type {(node: Node) => Element} */
export const elementOf = (node) => isElement(node) ? node : /** @type {Element} */ (parentOf(node));

/** @returns {Element | null} */
export function focusedElement() {
  let el = doc.activeElement;
  for (let inner = el; inner; inner = shadowOf(inner)?.activeElement ?? null) el = inner;
  return el;
}

/**
 * Returns the elements under root in document order, each host followed by its shadow tree.
 * @type {(root: Element | Document | ShadowRoot, closedToo?: boolean) => Element[]}
 */
export function deepElements(root, closedToo = false) {
  /** @type {Element[]} */
  const all = [];
  /** @param {Element | Document | ShadowRoot} parent */
  function collect(parent) {
    for (const el of plain(parent).querySelectorAll('*')) {
      all.push(el);
      const shadow = closedToo ? shadowOf(el) : plain(el).shadowRoot;
      if (shadow) collect(shadow);
    }
  }
  collect(root);
  return all;
}

/** How many elements are under a node, not counting shadow trees. @type {(root: Element | Document) => number} */
export const elementsIn = (root) => plain(root).getElementsByTagName('*').length;

export const elementCount = () => elementsIn(doc);

// The DOM as it is rendered: through shadow roots and slots, and past the
// element names that hide its own properties.
// This file comes first, so that the others can use it while they load.

/**
 * Returns a view of a node whose properties are the DOM's. On a form,
 * <input name="parentNode"> takes the place of the real one even in an isolated
 * world. The view is for reading only: it is not the node.
 * @template {Node} T
 * @param {T} node
 * @returns {T}
 */
function plain(node) {
  return /** @type {any} */ (node)[toStringTag] === 'HTMLFormElement' ? new Proxy(node, PAST_NAMES) : node;
}

/** @type {ProxyHandler<any>} */
const PAST_NAMES = {
  get(target, key) {
    const value = Reflect.get(Object.getPrototypeOf(target), key, target);
    return typeof value === 'function' ? value.bind(target) : value;
  },
};

// Each use of a global passes the window's look-up of element ids, which in a
// walk costs more than the work itself.
const { HTMLSlotElement: SlotElement, SVGElement: VectorElement } = window;
const { toStringTag } = Symbol;
const { ELEMENT_NODE, TEXT_NODE } = Node;

/** The document, past names such as <img name="body">. As with plain, compare nodes with document itself. @type {Document} */
const doc = new Proxy(document, PAST_NAMES);

/** Computed styles are live, and dearer to make than to read. @type {Record<string, WeakMap<Element, CSSStyleDeclaration>>} */
const knownStyles = { '': new WeakMap(), '::before': new WeakMap(), '::after': new WeakMap() };

/** @type {(el: Element, pseudo?: string) => CSSStyleDeclaration} */
function styleOf(el, pseudo = '') {
  let style = knownStyles[pseudo].get(el);
  if (!style) knownStyles[pseudo].set(el, style = getComputedStyle(el, pseudo));
  return style;
}

/** @param {Node} node @returns {node is Element} */
const isElement = (node) => plain(node).nodeType === ELEMENT_NODE;
/** @param {Node} node @returns {node is Text} */
const isText = (node) => plain(node).nodeType === TEXT_NODE;
/** @type {(el: Element) => string} */
const tagOf = (el) => plain(el).localName;
/** @type {(el: Element, name: string) => string | null} */
const attr = (el, name) => plain(el).getAttribute(name);
/** @type {(el: Element, selector: string) => boolean} */
const matches = (el, selector) => plain(el).matches(selector);
/** For the properties that only some elements have. @type {(el: Element) => any} */
const props = (el) => plain(el);
/** Collapses and trims white space, zero-width spaces included. @type {(text: string) => string} */
const squeeze = (text) => text.replace(/ [\s\u200b]+|(?! )[\s\u200b]+/g, ' ').trim(); // a lone space is left alone, which is quicker
/** @type {(words: string) => Set<string>} */
const setOf = (words) => new Set(words.trim().split(/\s+/));

/** Listens on the window, whose own method an element's id can hide. @type {(type: string, listener: (event: any) => void) => void} */
const capture = (type, listener) => EventTarget.prototype.addEventListener.call(window, type, listener, true);

/** The closed shadow roots that the provider has shown us. @type {WeakMap<Element, ShadowRoot>} */
const closedRoots = new WeakMap();

/** @type {(el: Element) => ShadowRoot | undefined} */
const shadowOf = (el) => plain(el).shadowRoot ?? closedRoots.get(el);

/** Calls visit with the children of an element as they are rendered. @type {(el: Element, visit: (child: Node) => void) => void} */
function eachChild(el, visit) {
  const assigned = el instanceof SlotElement ? el.assignedNodes() : undefined;
  if (assigned?.length) {
    assigned.forEach((node) => visit(node));
    return;
  }
  for (let child = plain(shadowOf(el) ?? el).firstChild; child; child = plain(child).nextSibling) visit(child);
}

/** Returns the element that a node is rendered in. @type {(node: Node) => Element | null} */
function parentOf(node) {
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
function closest(el, test) {
  while (el && !test(el)) el = parentOf(el);
  return el;
}

/** @type {(outer: Element, inner: Element | null) => boolean} */
const encloses = (outer, inner) => closest(inner, (el) => el === outer) !== null;

/** @type {(node: Node) => Element} */
const elementOf = (node) => isElement(node) ? node : /** @type {Element} */ (parentOf(node));

/** @returns {Element | null} */
function focusedElement() {
  let el = doc.activeElement;
  for (let inner = el; inner; inner = shadowOf(inner)?.activeElement ?? null) el = inner;
  return el;
}

/** Whether an element has a box, or children that may. @type {(el: Element) => boolean} */
function isRendered(el) {
  if (plain(el).checkVisibility({ visibilityProperty: true })) return true;
  if (tagOf(el) === 'area') return imageOf(el) !== undefined;
  const parent = parentOf(el);
  return styleOf(el).display === 'contents' && parent !== null && isRendered(parent);
}

/** Returns the boxes of a node: one for each line, if it is inline. @type {(node: Node) => DOMRect[]} */
function boxesOf(node) {
  /** @type {(list: Iterable<DOMRect>) => DOMRect[]} */
  const solid = (list) => [...list].filter((box) => box.width > 0 && box.height > 0);
  if (isElement(node) && tagOf(node) === 'area') return solid(areaBoxes(/** @type {HTMLAreaElement} */ (node)));
  const own = isElement(node) ? solid(plain(node).getClientRects()) : [];
  if (!own.length && node instanceof SVGGeometryElement) {
    // A level or upright line has a stroke, and a box of no height or width.
    const { x, y, width, height } = node.getBoundingClientRect();
    if (width + height > 0) return [new DOMRect(x - 1, y - 1, width + 2, height + 2)];
  }
  if (own.length) return own;
  // Text, display: contents, or a wrapper of floats.
  const range = new Range();
  range.selectNodeContents(node);
  return solid(range.getClientRects());
}

/** @typedef {{left: number, top: number, right: number, bottom: number}} Edges */

/** @returns {Edges} */
const viewport = () => ({ left: 0, top: 0, right: innerWidth, bottom: innerHeight });

/** Where there is none, the edges are crossed. @type {(a: Edges, b: Edges) => Edges} */
const overlap = (a, b) => ({
  left: Math.max(a.left, b.left), top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right), bottom: Math.min(a.bottom, b.bottom),
});

/** @type {(a: Edges, b: Edges) => boolean} */
const touches = (a, b) => a.left <= b.right && a.right >= b.left && a.top <= b.bottom && a.bottom >= b.top;

/** Returns the element that a click at a point would go to. @type {(x: number, y: number) => Element | null} */
function elementAt(x, y) {
  let el = doc.elementFromPoint(x, y);
  while (el) {
    const root = shadowOf(el);
    // Slotted text reports its host, so look for the host's topmost own element.
    const inner = root?.elementsFromPoint(x, y).find((found) => plain(found).getRootNode() === root);
    if (!inner) break;
    el = inner;
  }
  return el;
}

/** @returns {Promise<void>} after the tasks that are waiting, or soon if the page is never without one */
function otherTasks() {
  return new Promise((resolve) => {
    setTimeout(resolve, 16);
    /** @type {any} */ (window).scheduler.postTask(resolve, { priority: 'background' });
  });
}

/**
 * @param {() => void} [onStart] is called as the frame begins
 * @returns {Promise<void>} after the next frame and the observers' callbacks that it queues, or soon if this document gets none
 */
function nextFrame(onStart) {
  return new Promise((resolve) => {
    const fallback = setTimeout(resolve, 100);
    requestAnimationFrame(() => {
      clearTimeout(fallback);
      onStart?.();
      resolve(otherTasks());
    });
  });
}

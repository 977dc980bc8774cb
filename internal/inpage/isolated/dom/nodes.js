// Reads a node past the element names that hide its own properties.

/**
 * Returns a view of a node whose properties are the DOM's. On a form,
 * <input name="parentNode"> takes the place of the real one even in an isolated
 * world. The view is for reading only: it is not the node.
 * @template {Node} T
 * @param {T} node
 * @returns {T}
 */
export function plain(node) {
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
export const { HTMLSlotElement: SlotElement, SVGElement: VectorElement } = window;
const { toStringTag } = Symbol;
const { getAttribute, getAttributeNames } = Element.prototype;
const { ELEMENT_NODE, TEXT_NODE } = Node;

/** The document, past names such as <img name="body">. As with plain, compare nodes with document itself. @type {Document} */
export const doc = new Proxy(document, PAST_NAMES);

/** Computed styles are live, and dearer to make than to read. @type {Record<string, WeakMap<Element, CSSStyleDeclaration>>} */
const knownStyles = { '': new WeakMap(), '::before': new WeakMap(), '::after': new WeakMap() };

/** @type {(el: Element, pseudo?: string) => CSSStyleDeclaration} */
export function styleOf(el, pseudo = '') {
  let style = knownStyles[pseudo].get(el);
  if (!style) knownStyles[pseudo].set(el, style = getComputedStyle(el, pseudo));
  return style;
}

/** @param {Node} node @returns {node is Element} */
export const isElement = (node) => node.nodeType === ELEMENT_NODE || plain(node).nodeType === ELEMENT_NODE;
/** @param {Node} node @returns {node is Text} */
export const isText = (node) => node.nodeType === TEXT_NODE;
/** @type {(el: Element) => string} */
export function tagOf(el) {
  const tag = el.localName; // what hides it on a form is never a string
  return typeof tag === 'string' ? tag : plain(el).localName;
}
/** @type {(el: Element, name: string) => string | null} */
export const attr = (el, name) => getAttribute.call(el, name);
/** @type {(el: Element) => string[]} */
export const attributeNames = (el) => getAttributeNames.call(el);
/** @type {(el: Element, selector: string) => boolean} */
export const matches = (el, selector) => plain(el).matches(selector);
/** For the properties that only some elements have. @type {(el: Element) => any} */
export const props = (el) => plain(el);

/** Listens on the window, whose own method an element's id can hide. @type {(type: string, listener: (event: any) => void) => void} */
export const capture = (type, listener) => EventTarget.prototype.addEventListener.call(window, type, listener, true);

// Keeps track of the page's event listeners, of which WebDriver BiDi tells nothing.

function watchListeners() {
  const { apply, defineProperty, getOwnPropertyDescriptor } = Reflect;
  const { Map, WeakMap, WeakRef, Set, Node, Proxy } = window;
  const { stringify } = JSON;
  const TYPES = ['click', 'dblclick', 'contextmenu', 'mousedown', 'mouseup', 'pointerdown', 'pointerup', 'mouseenter', 'mouseover', 'pointerenter', 'pointerover',
    'drop', 'dragover', 'wheel', 'keyup', 'transitionend', 'animationend'];
  const WITH_HANDLER = TYPES.map((type) => `[on${type}]`).join();

  /** @typedef {{number: string, node: WeakRef<Node>, sent: boolean, added: Map<string, Set<unknown>>, hasHandler: boolean}} Entry */
  /** @type {WeakMap<Node, Entry>} */
  const byNode = new WeakMap();
  /** @type {Set<Entry>} */
  const entries = new Set();
  /** @type {Set<WeakRef<ShadowRoot>>} */
  const roots = new Set();
  let last = 0;

  /** @param {Node} node */
  function entryOf(node) {
    let entry = byNode.get(node);
    if (!entry) {
      byNode.set(node, entry = { number: `${++last}`, node: new WeakRef(node), sent: false, added: new Map(), hasHandler: false });
      entries.add(entry);
    }
    return entry;
  }

  /** @type {(native: any, after: (self: any, args: any[], result: any) => void) => any} */
  const followed = (native, after) => new Proxy(native, /** @type {any} */ ({
    __proto__: null,
    /** @type {(target: any, self: unknown, args: unknown[]) => unknown} */
    apply(target, self, args) {
      const result = apply(target, self, args);
      try {
        after(self, args, result);
      } catch {
        // The page has broken a built-in, which is no reason to break the page.
      }
      return result;
    },
  }));

  // A listener may hold its node, so only the node may hold the listener.
  /** @type {WeakMap<object, object>} */
  const tokens = new WeakMap();
  /** @type {(listener: object) => unknown} */
  const tokenOf = (listener) => tokens.get(listener) ?? tokens.set(listener, {}).get(listener);

  const targets = EventTarget.prototype;
  targets.addEventListener = followed(targets.addEventListener, (node, [type, listener]) => {
    if (!(node instanceof Node) || !listener) return;
    const { added } = entryOf(node);
    added.set(type, (added.get(type) ?? new Set()).add(tokenOf(listener)));
  });
  targets.removeEventListener = followed(targets.removeEventListener, (node, [type, listener]) => {
    const added = byNode.get(node)?.added;
    if (added?.get(type)?.delete(tokenOf(listener)) && !added.get(type)?.size) added.delete(type);
  });
  Element.prototype.attachShadow = followed(Element.prototype.attachShadow, (_, args, root) => args && roots.add(new WeakRef(root)));
  for (const owner of [HTMLElement.prototype, SVGElement.prototype]) {
    for (const type of TYPES) {
      const property = getOwnPropertyDescriptor(owner, `on${type}`);
      if (property?.set) defineProperty(owner, `on${type}`, { ...property, set: followed(property.set, (node) => { entryOf(node).hasHandler = true; }) });
    }
  }

  /** @param {Document | ShadowRoot} root */
  const findHandlers = (root) => (root === document ? Document : DocumentFragment).prototype.querySelectorAll.call(root, WITH_HANDLER).forEach((el) => { entryOf(el).hasHandler = true; });

  /** Returns the nodes' numbers and types as JSON, and then the nodes that have not been sent yet, or all. @param {boolean} all */
  function read(all) {
    findHandlers(document);
    for (const reference of roots) {
      const root = reference.deref();
      if (root) findHandlers(root);
      else roots.delete(reference);
    }
    let listed = '';
    const fresh = [];
    for (const entry of entries) {
      const node = /** @type {any} */ (entry.node.deref());
      if (!node) entries.delete(entry);
      const types = node?.isConnected ? [...entry.added.keys(), ...entry.hasHandler ? TYPES.filter((type) => node[`on${type}`]) : []] : [];
      const isFresh = all || !entry.sent;
      entry.sent = types.length > 0;
      if (!entry.sent) continue;
      // Old libraries give arrays a toJSON of their own.
      listed += `,{"number":"${entry.number}","fresh":${isFresh},"types":[${types.map((type) => stringify(`${type}`))}]}`;
      if (isFresh) fresh.push(node);
    }
    return [`[${listed.slice(1)}]`, ...fresh];
  }
  defineProperty(window, Symbol.for('listeners'), { value: read });
}

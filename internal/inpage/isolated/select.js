// CSS selectors that see through open shadow roots.

/**
 * Returns the elements under root in document order, each host followed by its shadow tree.
 * @type {(root: Element | Document | ShadowRoot, closedToo?: boolean) => Element[]}
 */
function deepElements(root, closedToo = false) {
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

/**
 * Splits a selector list into selectors, and each at its descendant and child
 * combinators. A step's combinator leads to it from the step before.
 * @type {(list: string) => {combinator: string, compound: string}[][]}
 */
function parseSelectors(list) {
  const selectors = [[{ combinator: ' ', compound: '' }]];
  let nesting = 0;
  const tokens = /\\[0-9a-f]{1,6}\s?|\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\/\*.*?\*\/|\s*[>+~,]\s*|\s+|./gis;
  for (const [token] of list.trim().matchAll(tokens)) {
    const steps = selectors[selectors.length - 1];
    const mark = token.trim();
    if (mark === '(' || mark === '[') nesting++;
    if (mark === ')' || mark === ']') nesting--;
    if (token.startsWith('/*')) continue;
    if (nesting || mark !== ',' && mark !== '>' && mark !== '') steps[steps.length - 1].compound += token;
    else if (mark === ',') selectors.push([{ combinator: ' ', compound: '' }]);
    else steps.push({ combinator: mark || ' ', compound: '' });
  }
  return selectors.map((steps) => steps.filter((step) => step.compound));
}

/** @type {(el: Element) => Element | null} */
function parentOrHost(el) {
  const parent = plain(el).parentNode;
  return parent instanceof ShadowRoot ? parent.host : plain(el).parentElement;
}

/** @type {(el: Element, steps: {combinator: string, compound: string}[], at: number) => boolean} */
function matchesAcrossRoots(el, steps, at) {
  if (!matches(el, steps[at].compound)) return false;
  if (at === 0) return true;
  for (let outer = parentOrHost(el); outer; outer = parentOrHost(outer)) {
    if (matchesAcrossRoots(outer, steps, at - 1)) return true;
    if (steps[at].combinator === '>') break;
  }
  return false;
}

/** @type {(selector: string) => Element[]} */
function selectAll(selector) {
  /** @type {Set<Element>} */
  let light;
  try {
    light = new Set(doc.querySelectorAll(selector));
  } catch {
    throw new Refuse('invalid', `${JSON.stringify(selector)} is not a valid CSS selector`);
  }
  const selectors = parseSelectors(selector);
  return deepElements(document).filter((el) => light.has(el)
    || plain(el).getRootNode() !== document && selectors.some((steps) => matchesAcrossRoots(el, steps, steps.length - 1)));
}

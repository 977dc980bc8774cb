// Which elements the style sheets give text before or after their content. Asking
// each element for its pseudo-elements would double the cost of a walk.

/** Generated text that says something: punctuation and signs are decoration. @type {(text: string) => string} */
const tellingText = (text) => /[\p{L}\p{N}\p{Sc}]/u.test(text) ? text : '';

/** The selectors of each sheet that generate telling text, as of so many rules. @type {WeakMap<CSSStyleSheet, {rules: number, selectors: string[]}>} */
const generatingSelectors = new WeakMap();

/** For each root, the elements that those select, or null for any. Found once per call. @type {Map<Node, Set<Element> | null>} */
const generatorsByRoot = new Map();

/** @type {(rules: CSSRuleList, found: string[], outer?: string) => string[]} */
function collectGenerating(rules, found, outer = '') {
  for (const rule of /** @type {Iterable<any>} */ (rules)) {
    const own = rule.selectorText && outer ? rule.selectorText.replaceAll('&', `:is(${outer})`) : rule.selectorText ?? outer;
    const content = own.includes(':') ? rule.style?.content : '';
    // Icon fonts have thousands of rules, each with one private character.
    if (content && (/attr\(|var\(/.test(content) || tellingText(content.match(/"(?:[^"\\]|\\.)*"/g)?.join('') ?? ''))) {
      for (const selector of splitSelectors(own)) {
        if (/::?(before|after)/.test(selector)) found.push(selector.replace(/(^|[ >+~])(?=::?(before|after))/, '$1*').replace(/::?(before|after).*/, ''));
      }
    }
    const inner = rule.styleSheet?.cssRules ?? rule.cssRules;
    if (inner?.length && !(rule instanceof CSSKeyframesRule)) collectGenerating(inner, found, own);
  }
  return found;
}

/** @type {(root: Document | ShadowRoot) => Set<Element> | null} */
function generatorsIn(root) {
  /** @type {Set<Element>} */
  const elements = new Set();
  try {
    for (const sheet of [...plain(root).styleSheets, ...plain(root).adoptedStyleSheets]) {
      let known = generatingSelectors.get(sheet);
      if (known?.rules !== sheet.cssRules.length) generatingSelectors.set(sheet, known = { rules: sheet.cssRules.length, selectors: collectGenerating(sheet.cssRules, []) });
      if (known.selectors.length) for (const el of plain(root).querySelectorAll(known.selectors.join())) elements.add(el);
    }
  } catch {
    return null; // a sheet from another origin
  }
  return elements;
}

/** @type {(el: Element) => boolean} */
function mayGenerateText(el) {
  // The index is there only in the document's own tree.
  const root = styleIndex ? document : /** @type {Document | ShadowRoot} */ (plain(el).getRootNode());
  let generators = generatorsByRoot.get(root);
  if (generators === undefined) generatorsByRoot.set(root, generators = generatorsIn(root));
  return generators === null || generators.has(el) || shadowOf(el) !== undefined; // :host::before
}

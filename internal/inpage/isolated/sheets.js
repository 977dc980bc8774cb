// Reading computed styles is most of the cost of a walk, and most elements of a
// long page are as the browser made them but for fonts, colours and margins.
// The style sheets tell which elements no rule can have made into anything more.

/** Below this many elements, reading the sheets costs more than it saves. */
const INDEX_THRESHOLD = 1500;

/** Elements that the browser's own sheet leaves inline and otherwise alone. */
const PHRASING_TAGS = setOf('abbr b cite code em i kbd mark s samp small span strong sub sup u var');

/** The display of the other elements of which that sheet says nothing else that matters. @type {Map<string, string>} */
const DEFAULT_DISPLAYS = new Map([
  ...[...setOf('blockquote dd div dl dt h1 h2 h3 h4 h5 h6 ol p section ul')].map((tag) => /** @type {const} */ ([tag, 'block'])),
  ['a', 'inline'], ['li', 'list-item'],
]);

/** Every property that the walk reads, or that changes one of them. */
const TELLING_PROPERTY = /(?:^|; )(?:all|content|cursor|display|float|opacity|overflow(?!-wrap)|position|visibility|white-space|writing-mode)[\w-]*:/;
const TELLING_ATTRIBUTES = '[style], [hidden], [popover], [role], [draggable], [contenteditable], [inert], [aria-hidden], [aria-disabled]';

class InferredStyle {
  opacity = '1';
  position = 'static';
  overflow = 'visible';
  contentVisibility = 'visible';

  /** @param {string} display @param {string} cursor @param {CSSStyleDeclaration} parent */
  constructor(display, cursor, parent) {
    this.display = display;
    this.cursor = cursor;
    this.visibility = parent.visibility;
    this.whiteSpaceCollapse = parent.whiteSpaceCollapse;
  }
}

/** Knows a superset of the elements of the document's own tree that a telling rule applies to. */
class StyleIndex {
  /** @type {Set<string>} */
  classes = new Set();
  /** @type {Set<string>} */
  tags = new Set();
  /** @type {Set<Element | null>} */
  elements = new Set();
  /** @type {Map<string, boolean>} */
  byClassName = new Map();

  /** Returns an index, unless the sheets are too many or some cannot be understood. @returns {StyleIndex | undefined} */
  static build() {
    const index = new StyleIndex();
    const count = elementCount();
    if (count < INDEX_THRESHOLD) return undefined;
    try {
      const selectors = [TELLING_ATTRIBUTES];
      const sheets = [...doc.styleSheets, ...doc.adoptedStyleSheets];
      if (!sheets.every((sheet) => index.read(sheet.cssRules, selectors, { left: count / 4 }, false)) || selectors.length > 100) return undefined;
      index.elements = new Set([...doc.querySelectorAll(selectors.join()), ...doc.getAnimations().map(targetOf)]);
      return index;
    } catch {
      return undefined; // a sheet from another origin
    }
  }

  /**
   * @param {CSSRuleList} rules
   * @param {string[]} selectors receives those that name no class and no plain tag
   * @param {{left: number}} budget
   * @param {boolean} relative the rules' selectors depend on an outer one
   * @returns {boolean}
   */
  read(rules, selectors, budget, relative) {
    for (const rule of /** @type {Iterable<any>} */ (rules)) {
      if (--budget.left < 0) return false;
      if (rule instanceof CSSKeyframesRule || rule instanceof CSSFontFaceRule || rule instanceof CSSPageRule) continue;
      if (TELLING_PROPERTY.test(rule.style?.cssText ?? '')) {
        if (relative || !rule.selectorText) return false;
        for (const selector of splitSelectors(rule.selectorText)) this.add(selector, selectors);
      }
      const inner = rule.styleSheet?.cssRules ?? rule.cssRules;
      if (inner?.length && !this.read(inner, selectors, budget, relative || 'selectorText' in rule || 'start' in rule)) return false;
    }
    return true;
  }

  /** @type {(selector: string, selectors: string[]) => void} */
  add(selector, selectors) {
    const outline = selector.replace(/\[[^[\]()]*\]|\([^()]*\)/g, ':');
    const subject = /[\\()[\]"]/.test(outline) ? '' : /[^ >+~]*$/.exec(outline)?.[0].toLowerCase() ?? '';
    const className = /\.([^.:#]+)/.exec(subject)?.[1];
    const tag = /^[a-z][\w-]*/.exec(subject)?.[0];
    if (className) this.classes.add(className);
    else if (tag && !DEFAULT_DISPLAYS.has(tag) && !PHRASING_TAGS.has(tag)) this.tags.add(tag);
    else selectors.push(selector.replace(/(^|[ >+~])(?=::(before|after))/, '$1*').replace(/::(before|after).*/, ''));
  }

  /**
   * Returns what the walk reads of an element's style, if that follows from its tag and its parent's.
   * @type {(el: Element, tag: string, parent: CSSStyleDeclaration, pointer: boolean) => CSSStyleDeclaration | undefined}
   */
  inferredStyle(el, tag, parent, pointer) {
    const display = DEFAULT_DISPLAYS.get(tag);
    if (!display || !this.isUnstyled(el, tag)) return undefined;
    const cursor = pointer || tag === 'a' && attr(el, 'href') !== null ? 'pointer' : 'auto';
    return /** @type {any} */ (new InferredStyle(display, cursor, parent));
  }

  /** Whether no telling rule applies to an element or its pseudo-elements. @type {(el: Element, tag: string) => boolean} */
  isUnstyled(el, tag) {
    if (this.tags.has(tag) || this.elements.has(el) || plain(el).shadowRoot) return false;
    const className = attr(el, 'class') ?? '';
    let unstyled = this.byClassName.get(className);
    if (unstyled === undefined) this.byClassName.set(className, unstyled = !className.toLowerCase().split(/\s+/).some((name) => this.classes.has(name)));
    return unstyled;
  }
}

/** The index of the walk in progress, while that is in the document's own tree. @type {StyleIndex | undefined} */
let styleIndex;

/** @type {(list: string) => string[]} */
const splitSelectors = (list) => parseSelectors(list).map((steps) => steps.map((step, i) => i ? `${step.combinator} ${step.compound}` : step.compound).join(' '));

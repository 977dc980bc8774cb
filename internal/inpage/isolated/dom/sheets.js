// Reading computed styles is most of the cost of a walk, and most elements of a
// long page are as the browser made them but for fonts, colours and margins.
// The style sheets tell which elements no rule can have made into anything more.
// The index may only save time: in any doubt it must call an element styled.

import { targetOf } from './animations.js';
import { hasListeners } from './listeners.js';
import { attr, doc, plain, tagOf } from './nodes.js';
import { splitSelectors } from './selectors.js';
import { setOf } from './strings.js';
import { elementCount, shadowOf } from './tree.js';

/** Below this many elements, reading the sheets costs more than it saves. */
const INDEX_THRESHOLD = 1500;

/** Elements that the browser's own sheet leaves inline and otherwise alone. */
const PHRASING_TAGS = setOf('abbr b cite code em i kbd mark samp small span strong sub sup u var');

/** The display of the other elements of which that sheet says nothing else that matters. @type {Map<string, string>} */
const DEFAULT_DISPLAYS = new Map([
  ...[...setOf('blockquote dd div dl dt h1 h2 h3 h4 h5 h6 ol p section ul')].map((tag) => /** @type {const} */ ([tag, 'block'])),
  ['a', 'inline'], ['li', 'list-item'],
]);

/** Every property that the walk reads of an element, or that changes one of them, but for white space. */
const LAYOUT_PROPERTY = /(?:^|; )(?:all|content|cursor|display|float|opacity|overflow(?!-wrap)|position|visibility|writing-mode)[\w-]*:|line-through/;
const SPACING_PROPERTY = /(?:^|; )white-space[\w-]*:/;
const CONTENT_PROPERTY = /(?:^|; )(?:all|content):/;
/** An element with one of these counts as styled, whatever the sheets say. One :is() is matched faster than a list. */
const TELLING_ATTRIBUTES = ':is([aria-disabled], [aria-hidden], [aria-label], [aria-labelledby], [contenteditable], [draggable], [hidden], [inert], [popover], [role], [style])';

/** White space that shows only where it is preserved. */
export const EXTRA_SPACE = /\n|\t| {2}/;

/** How many selectors are worth a query each. */
const SELECTOR_LIMIT = 100;

/**
 * The spans that the last index has looked at. Most of a long page is spans that nothing else
 * holds, and the browser would drop their objects and make them anew for each walk.
 * @type {Element[]}
 */
const heldSpans = [];

/** Stands in for a computed style. It must have every property that the walk reads of an unstyled element. */
class InferredStyle {
  opacity = '1';
  position = 'static';
  overflow = 'visible';
  contentVisibility = 'visible';
  textDecorationLine = 'none';

  /** @param {string} display @param {string} cursor @param {CSSStyleDeclaration} parent */
  constructor(display, cursor, parent) {
    this.display = display;
    this.cursor = cursor;
    this.visibility = parent.visibility;
    this.whiteSpaceCollapse = parent.whiteSpaceCollapse;
  }
}

/** Whether a style is that of an element that no rule and no telling attribute has made anything of. @type {(style: CSSStyleDeclaration) => boolean} */
export const isInferred = (style) => style instanceof InferredStyle;

/** A superset of the elements that some selectors, or their pseudo-elements, apply to. */
class SelectorSubjects {
  /** As "tag", ".class" or "tag.class". @type {Set<string>} */
  keys = new Set();
  /** The selectors that have no such key. @type {Set<string>} */
  queries = new Set();
  /** @type {Set<Element | null>} */
  elements = new Set();

  /** @param {string} selector */
  add(selector) {
    // Only the last compound is the subject, and dropping its conditions can only widen the set.
    const outline = selector.replace(/\[[^[\]()]*\]|\([^()]*\)/g, ':');
    const subject = /[\\()[\]"|]/.test(outline) ? '' : /[^ >+~]*$/.exec(outline)?.[0].toLowerCase() ?? '';
    const className = /\.[^.:#]+/.exec(subject)?.[0] ?? '';
    const tag = /^[a-z][\w-]*/.exec(subject)?.[0] ?? '';
    if (className || tag && !DEFAULT_DISPLAYS.has(tag) && !PHRASING_TAGS.has(tag)) this.keys.add(tag + className);
    else this.queries.add(selector.replace(/(^|[ >+~])(?=::(before|after))/, '$1*').replace(/::(before|after).*/, ''));
  }

  /** One by one, because the browser has short cuts for a single selector that ends in a tag. */
  runQueries() {
    for (const query of this.queries) for (const el of doc.querySelectorAll(query)) this.elements.add(el);
  }

  /** @type {(tag: string, classes: string[]) => boolean} */
  hasKey(tag, classes) {
    return this.keys.has(tag) || classes.some((name) => this.keys.has(`.${name}`) || this.keys.has(`${tag}.${name}`));
  }
}

/** Knows which elements of the document's own tree the sheets have left alone. */
export class StyleIndex {
  layout = new SelectorSubjects();
  spacing = new SelectorSubjects();
  content = new SelectorSubjects();
  /** By tag, then by class attribute. @type {Map<string, Map<string, {layout: boolean, spacing: boolean, content: boolean}>>} */
  verdicts = new Map();

  /** Returns an index, unless the sheets are too many or some cannot be understood. @returns {StyleIndex | undefined} */
  static build() {
    heldSpans.length = 0;
    const count = elementCount();
    if (count < INDEX_THRESHOLD) return undefined;
    const index = new StyleIndex();
    const all = [index.layout, index.spacing, index.content];
    try {
      const budget = { left: count / 4 };
      if (![...doc.styleSheets, ...doc.adoptedStyleSheets].every((sheet) => index.read(sheet.cssRules, budget, false))) return undefined;
      if (all.reduce((sum, { queries }) => sum + queries.size, 0) > SELECTOR_LIMIT) return undefined;
      index.layout.queries.add(TELLING_ATTRIBUTES);
      for (const subjects of all) subjects.runQueries();
    } catch {
      return undefined; // a sheet from another origin
    }
    for (const target of doc.getAnimations().map(targetOf)) for (const { elements } of all) elements.add(target);
    return index;
  }

  /**
   * Takes in the rules that matter, and returns false if the index must be given up.
   * @param {CSSRuleList} rules
   * @param {{left: number}} budget how many more rules are worth reading
   * @param {boolean} relative the rules' selectors depend on an outer one
   * @returns {boolean}
   */
  read(rules, budget, relative) {
    for (const rule of /** @type {Iterable<any>} */ (rules)) {
      if (--budget.left < 0) return false;
      if (rule instanceof CSSKeyframesRule || rule instanceof CSSFontFaceRule || rule instanceof CSSPageRule) continue;
      const text = rule.style?.cssText ?? '';
      const subjects = LAYOUT_PROPERTY.test(text) ? this.layout : SPACING_PROPERTY.test(text) && this.spacing;
      if (subjects) {
        if (relative || !rule.selectorText) return false;
        for (const selector of splitSelectors(rule.selectorText)) {
          subjects.add(selector);
          if (CONTENT_PROPERTY.test(text)) this.content.add(selector);
        }
      }
      const inner = rule.styleSheet?.cssRules ?? rule.cssRules;
      if (inner?.length && !this.read(inner, budget, relative || 'selectorText' in rule || 'start' in rule)) return false;
    }
    return true;
  }

  /**
   * Which kinds of rule may apply to an element by its tag and classes alone.
   * @type {(el: Element, tag: string) => {layout: boolean, spacing: boolean, content: boolean}}
   */
  verdictOn(el, tag) {
    const className = attr(el, 'class') ?? '';
    let byClass = this.verdicts.get(tag);
    if (!byClass) this.verdicts.set(tag, byClass = new Map());
    let verdict = byClass.get(className);
    if (!verdict) {
      const key = /** @type {const} */ ([tag.toLowerCase(), className.toLowerCase().split(/\s+/)]);
      byClass.set(className, verdict = { layout: this.layout.hasKey(...key), spacing: this.spacing.hasKey(...key), content: this.content.hasKey(...key) });
    }
    return verdict;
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

  /** Whether no rule makes a difference to how an element reads. @type {(el: Element, tag: string) => boolean} */
  isUnstyled(el, tag) {
    const { layout, spacing } = this.verdictOn(el, tag);
    if (layout || this.layout.elements.has(el) || shadowOf(el)) return false;
    return !spacing && !this.spacing.elements.has(el) || PHRASING_TAGS.has(tag) && !EXTRA_SPACE.test(el.textContent ?? '');
  }

  /** Whether a rule may give an element a ::before or ::after. @type {(el: Element) => boolean} */
  mayGenerate(el) {
    return this.verdictOn(el, tagOf(el)).content || this.content.elements.has(el) || shadowOf(el) !== undefined || plain(el).getRootNode() !== document
      || shadowOf(plain(el).parentElement ?? el) !== undefined; // ::slotted
  }

  /** Whether an element is inline text that reads as its parent does. @type {(el: Element, tag: string) => boolean} */
  isMereSpan(el, tag) {
    return PHRASING_TAGS.has(tag) && this.isUnstyled(el, tag) && !hasListeners(el);
  }

  /** @type {(el: Element, depth?: number) => boolean} */
  hasOnlySpans(el, depth = 0) {
    for (let inner = plain(el).firstElementChild; inner; inner = inner.nextElementSibling) {
      if (depth > 3 || !this.isMereSpan(inner, tagOf(inner)) || !this.hasOnlySpans(inner, depth + 1)) return false;
      heldSpans.push(inner);
    }
    return true;
  }
}

// The walk from the rendered DOM to a raw tree of items. describe.js decides which
// elements get one, and tidy.js what is then left out.

import { viewport } from '../dom/boxes.js';
import { surfaceOf } from '../dom/editor.js';
import { isEditingHost, isFillable } from '../dom/fields.js';
import { generatedText, mayGenerateText, tellingText } from '../dom/generated.js';
import { hasListeners } from '../dom/listeners.js';
import { attr, doc, isElement, isText, plain, props, styleOf, tagOf } from '../dom/nodes.js';
import { eachShownChild } from '../dom/order.js';
import { areasOf, LEAF_TAGS, UNRENDERED_TAGS } from '../dom/rendered.js';
import { EXTRA_SPACE, StyleIndex } from '../dom/sheets.js';
import { setOf } from '../dom/strings.js';
import { suspectClosedRoot } from '../dom/suspects.js';
import { firstTextNode, linesIn } from '../dom/text.js';
import { DEPTH_LIMIT, NODE_LIMIT, parentOf, shadowOf } from '../dom/tree.js';
import { CONTROL_ROLES, roleOf } from '../aria/roles.js';
import { isDisabled, VALUE_ROLES } from '../aria/states.js';
import { isClickedAsOne } from './clickable.js';
import { mayCover } from './covers.js';
import { addOptions, addRestyledControl, coversContent, describeElement, editorItem, itemOf } from './describe.js';
import { Flow } from './flow.js';
import { scopeOf } from './scope.js';
/** @import { Item, Survey } from './item.js' */
/** @import { Scope } from './scope.js' */

/** Elements whose children are a fallback, or are not laid out as HTML. */
const REPLACED_TAGS = setOf('canvas math object svg');

/** The document, without the look-up that each use of a global costs. */
const ownTree = document;

/** The rows that the last walk of the whole document found. A walk that begins below their listener needs them. @type {Set<Element>} */
let documentRows = new Set();

/**
 * One pass over a subtree. It never yields, so the page cannot change under it or under its index.
 * @implements {Survey}
 */
export class Walk {
  viewport = viewport();
  depth = 0;
  /** @type {Survey['index']} */
  index;
  /** @type {Survey['labels']} */
  labels = new Map();
  rows = documentRows;
  /** @type {Survey['blocker']} */
  blocker;
  hasUnspoken = false;
  /** @type {Set<ShadowRoot>} */
  shadowRoots = new Set();
  /** The hidden field of each editor, by its surface. @type {Map<Element, Element>} */
  editors = new Map();
  /** What may hide the text behind it. @type {Element[]} */
  covers = [];
  visited = 0;

  /** Returns the items of an element and all that is in it. @type {(root: Element) => Item[]} */
  run(root) {
    const parent = parentOf(root);
    const flow = new Flow();
    this.findEditors(root);
    if (root === doc.documentElement) {
      this.index = StyleIndex.build();
      this.rows = documentRows = new Set();
    }
    this.element(root, tagOf(root), flow, {
      clip: this.viewport,
      pointer: parent !== null && /^(pointer|grab)$/.test(styleOf(parent).cursor),
      disabled: parent !== null && isDisabled(parent),
      // With every field there from the start, all scopes have one shape, which copies fast.
      inControl: false, muted: false, backstage: false, transparent: false, ariaHidden: false, inert: false, struck: false,
      collapsedBy: undefined, contentHidden: undefined, clipper: undefined, fixed: undefined,
    });
    flow.endLine();
    return flow.items;
  }

  /** @param {Element | ShadowRoot} root */
  findEditors(root) {
    for (const field of plain(root).querySelectorAll('textarea, [role=textbox]')) {
      const surface = surfaceOf(field);
      // An editor may have a second field, for an input method.
      if (surface && (!this.editors.has(surface) || props(field).editContext)) this.editors.set(surface, field);
    }
  }

  /**
   * Adds an element to a flow: as an item that holds its content, or else as that content alone.
   * inferred stands in for the computed style, where the style index can tell it.
   * @type {(el: Element, tag: string, flow: Flow, outer: Scope, inferred?: CSSStyleDeclaration) => void}
   */
  element(el, tag, flow, outer, inferred = undefined) {
    if (UNRENDERED_TAGS.has(tag)) return;
    const style = inferred ?? styleOf(el);
    const { display } = style;
    if (display === '') suspectClosedRoot(parentOf(el) ?? el); // a child that no slot takes has no style at all
    if (display === 'none' || display === '') return;
    if (tag === 'br') {
      flow.endLine();
      return;
    }
    if (tag.includes('-')) suspectClosedRoot(el);

    const inlineLayout = !/flex|grid|box|contents|ruby/.test(display); // otherwise inline children are made blocks
    const scope = scopeOf(el, style, display, outer, this.viewport);
    // An editor's real field has no size of its own.
    const visible = style.visibility === 'visible' && (!scope.collapsedBy || scope.collapsedBy === el && isFillable(el));
    if (visible && mayCover(el, style, scope)) this.covers.push(el);
    if (visible && this.editors.size && this.editors.has(el)) {
      const field = /** @type {Element} */ (this.editors.get(el));
      flow.add(this.editor(el, describeElement(this, field, 'textbox', scope.clip, scope), style, scope));
      return;
    }
    const item = visible ? itemOf(this, el, tag, style, outer, scope) : undefined;
    if (item && VALUE_ROLES.has(item.role) && !LEAF_TAGS.has(tag) && isEditingHost(el) && this.depth < DEPTH_LIMIT) {
      flow.add(this.editor(el, item, style, scope));
      return;
    }
    if (item) {
      const inner = new Flow();
      flow.add(item);
      if (this.depth >= DEPTH_LIMIT) item.partial = true;
      else if (tag === 'img') areasOf(el).forEach((area) => inner.add(describeElement(this, area, 'link', outer.clip, scope)));
      else if (!coversContent(el, tag, item)) this.children(el, tag, style, inner, { ...scope, inControl: scope.inControl || isClickedAsOne(item) }, true, inlineLayout);
      inner.endLine();
      item.children = inner.items;
      return;
    }
    if (LEAF_TAGS.has(tag) || tag === 'select') return;

    const inline = display === 'inline' || display === 'contents' || display.startsWith('ruby');
    const ownLine = tag === 'label' || scope.struck !== outer.struck || !inline && !display.startsWith('inline');
    if (ownLine) flow.endLine();
    else if (!inline) flow.text += ' ';
    if (tag === 'label' && visible) addRestyledControl(this, /** @type {HTMLLabelElement} */ (el), flow, scope);
    this.children(el, tag, style, flow, scope, visible, inlineLayout);
    if (ownLine) flow.endLine();
    else if (!inline) flow.text += ' ';
  }

  /** @type {(surface: Element, item: Item, style: CSSStyleDeclaration, scope: Scope) => Item} */
  editor(surface, item, style, scope) {
    const inner = new Flow();
    this.children(surface, tagOf(surface), style, inner, { ...scope, inControl: true }, true, false);
    inner.endLine();
    return editorItem(surface, item, inner.items, scope);
  }

  /**
   * Adds an element's content to a flow. visible is about its own text: a child can
   * be visible in a hidden parent. Only with inlineLayout does a child keep the
   * display of its tag, which the style index's short cuts rely on.
   * @type {(el: Element, tag: string, style: CSSStyleDeclaration, flow: Flow, scope: Scope, visible: boolean, inlineLayout: boolean) => void}
   */
  children(el, tag, style, flow, scope, visible, inlineLayout) {
    if (tag === 'select') {
      addOptions(this, /** @type {HTMLSelectElement} */ (el), flow, scope);
      return;
    }
    if (scope.contentHidden === el) return;
    const root = shadowOf(el);
    if (root) {
      this.shadowRoots.add(root);
      this.findEditors(root);
    }
    const folded = tag === 'details' && !props(el).open;
    const showsText = visible && !scope.muted && !folded && tag !== 'canvas';
    if (showsText && scope.ariaHidden) this.hasUnspoken = true;
    // A host's own sheets may have :host::before. The index is there only in the document's own tree.
    const generates = showsText && (root !== undefined || mayGenerateText(el, this.index ? ownTree : plain(el).getRootNode()));
    if (generates) flow.write(tellingText(generatedText(el, '::before', this.index)), el, scope);
    const whole = showsText && !root && (inlineLayout && !REPLACED_TAGS.has(tag) && this.writeIfOnlyText(el, tag, style, flow, scope) || tag === 'pre' && writeCode(el, flow, scope));
    const empty = !whole && this.childNodes(el, tag, style, flow, scope, { visible, inlineLayout, showsText, folded });
    if (generates) flow.write(tellingText(generatedText(el, '::after', this.index)), el, scope);
    // An element with nothing in it may still show a closed shadow root, or a generated sign.
    if (!empty || root) return;
    suspectClosedRoot(el);
    if (showsText && !scope.ariaHidden) flow.write(['::before', '::after'].map((pseudo) => generatedText(el, pseudo, this.index)).filter((text) => !generates || !tellingText(text)).join(''), el, scope);
  }

  /**
   * Adds each child to a flow, and returns whether there was none to speak of.
   * @type {(el: Element, tag: string, style: CSSStyleDeclaration, flow: Flow, scope: Scope, how: Record<string, boolean>) => boolean}
   */
  childNodes(el, tag, style, flow, scope, { visible, inlineLayout, showsText, folded }) {
    // The index knows only the HTML of the document's own tree.
    const { index } = this;
    if (index && (shadowOf(el) || REPLACED_TAGS.has(tag))) this.index = undefined;
    let empty = true;
    this.depth++;
    eachShownChild(el, (child) => {
      if (++this.visited > NODE_LIMIT) return;
      if (isText(child)) {
        const text = child.data;
        const blank = !/\S/.test(text);
        empty &&= blank;
        if (showsText && (flow.run || !blank || text.includes('  ') && style.whiteSpaceCollapse !== 'collapse')) flow.write(this.withShownSpace(text, style, flow), child, scope);
      } else if (isElement(child)) {
        empty = false;
        const innerTag = tagOf(child);
        if (folded && innerTag !== 'summary') return;
        // Such a span is as its parent is, so the parent's style stands in for its own.
        if (inlineLayout && this.depth < DEPTH_LIMIT && this.index?.isMereSpan(child, innerTag) && !this.rows.has(child)) this.children(child, innerTag, style, flow, scope, visible, true);
        else this.element(child, innerTag, flow, scope, inlineLayout ? this.index?.inferredStyle(child, innerTag, style, scope.pointer) : undefined);
      }
    }, this.index && ownTree);
    this.depth--;
    this.index = index;
    return empty;
  }

  /**
   * Takes the text of an element that has only mere spans in it, in one piece.
   * @type {(el: Element, tag: string, style: CSSStyleDeclaration, flow: Flow, scope: Scope) => boolean}
   */
  writeIfOnlyText(el, tag, style, flow, scope) {
    if (!this.index?.hasOnlySpans(el)) return false;
    const text = plain(el).textContent ?? '';
    if (!/\S/.test(text) || tag === 'pre' && /^\s*\d/.test(text)) return false; // that may be a line number
    flow.write(this.withShownSpace(text, style, flow), flow.run ? el : firstTextNode(el) ?? el, scope);
    return true;
  }

  /** Returns a text with the white space that it shows. @type {(text: string, style: CSSStyleDeclaration, flow: Flow) => string} */
  withShownSpace(text, style, flow) {
    if (!EXTRA_SPACE.test(text)) return text;
    if (style.whiteSpaceCollapse === 'collapse') return text.replace(/ \s+|[^\S ]\s*/g, ' ');
    flow.preformatted = true;
    return text;
  }
}

/**
 * Takes a block of code in one piece, with its blank lines and without its line
 * numbers, unless something in it needs a line of its own.
 * @type {(pre: Element, flow: Flow, scope: Scope) => boolean}
 */
function writeCode(pre, flow, scope) {
  const inside = [...plain(pre).querySelectorAll('*')];
  if (!inside.length || inside.some((el) => hasListeners(el) || shadowOf(el) || CONTROL_ROLES.has(roleOf(el)) || LEAF_TAGS.has(tagOf(el)))) return false;
  /** @type {(el: Element) => boolean} */
  const isLineNumber = (el) => el !== pre && /^[\d\s]+$/.test(plain(el).textContent ?? '') && (styleOf(el).userSelect === 'none' || attr(el, 'aria-hidden') === 'true');
  const text = linesIn(pre, (el) => !isLineNumber(el)).map((line) => line.text).join('\n');
  flow.preformatted = true;
  flow.write(text, firstTextNode(pre) ?? pre, scope);
  return true;
}

// The walk from the rendered DOM to a raw tree of items. See tidy.js for what
// is then left out.

/**
 * @typedef {object} Item
 * @property {Node} node
 * @property {string} role
 * @property {string} name
 * @property {Item[]} children
 * @property {string[]} [states]
 * @property {string} [value]
 * @property {string} [placeholder]
 * @property {string} [url]
 * @property {boolean} [control] it gets a ref
 * @property {'pointer' | 'listener'} [clickable] why, if its role does not say so
 * @property {boolean} [scrolls]
 * @property {boolean} [prose] the name is running text
 * @property {boolean} [fromContent] the name is the content
 * @property {boolean} [onlyText] and that is known to be nothing but text
 * @property {boolean} [inView]
 * @property {boolean} [modal]
 * @property {boolean} [partial] the walk stopped inside it
 */

const DEPTH_LIMIT = 400;
const NODE_LIMIT = 400_000;

/** Roles that only style text, or repeat what their parent says. */
const SILENT_ROLES = setOf(`caption code definition deletion document emphasis insertion mark paragraph rowgroup
  separator strong subscript superscript time`);

/** Roles that a snapshot names by the text in them, and not by accname. */
const TEXT_BLOCK_ROLES = setOf('cell columnheader gridcell heading row rowheader tooltip');

/** Elements whose children are not rendered. */
const LEAF_TAGS = setOf('audio frame iframe img input meter progress textarea video');

/** Elements whose children are a fallback, or are not laid out as HTML. */
const REPLACED_TAGS = setOf('canvas math object svg');

class Walk {
  /** The name that each label has given. @type {Map<Node, string>} */
  labels = new Map();
  /** @type {Set<ShadowRoot>} */
  shadowRoots = new Set();
  /** The open modal dialog, which makes the rest inert. @type {Element | undefined} */
  blocker;
  viewport = viewport();
  visited = 0;
  depth = 0;

  /** Returns the items of an element and all that is in it. @type {(root: Element) => Item[]} */
  run(root) {
    const parent = parentOf(root);
    const flow = new Flow();
    if (root === doc.documentElement) styleIndex = StyleIndex.build();
    this.element(root, tagOf(root), flow, {
      clip: this.viewport,
      pointer: parent !== null && styleOf(parent).cursor === 'pointer',
      disabled: parent !== null && isDisabled(parent),
      // With every field there from the start, all scopes have one shape, which copies fast.
      inControl: false, muted: false, transparent: false, ariaHidden: false, inert: false,
      collapsedBy: undefined, contentHidden: undefined, clipper: undefined, fixed: undefined,
    });
    styleIndex = undefined;
    flow.endLine();
    return flow.items;
  }

  /** @type {(el: Element, tag: string, flow: Flow, outer: Scope, inferred?: CSSStyleDeclaration) => void} */
  element(el, tag, flow, outer, inferred = undefined) {
    if (UNRENDERED_TAGS.has(tag)) return;
    const style = inferred ?? styleOf(el);
    const { display } = style;
    if (display === '') suspect(parentOf(el) ?? el); // a child that no slot takes has no style at all
    if (display === 'none' || display === '') return;
    if (tag === 'br') {
      flow.endLine();
      return;
    }
    if (tag.includes('-')) suspect(el);

    const flows = !/flex|grid|box|contents|ruby/.test(display); // otherwise inline children are made blocks
    const scope = scopeOf(el, style, display, outer, this.viewport);
    // An editor's real field has no size of its own.
    const visible = style.visibility === 'visible' && (!scope.collapsedBy || scope.collapsedBy === el && isFillable(el));
    const item = visible ? this.item(el, tag, style, outer, scope) : undefined;
    if (item) {
      const inner = new Flow();
      flow.add(item);
      if (this.depth >= DEPTH_LIMIT) item.partial = true;
      else if (tag === 'img') areasOf(el).forEach((area) => inner.add(this.describe(area, 'link', outer.clip, scope)));
      else if (!isOpaque(el, tag, item)) this.children(el, tag, style, inner, { ...scope, inControl: scope.inControl || isClickedAsOne(item) }, true, flows);
      inner.endLine();
      item.children = inner.items;
      return;
    }
    if (LEAF_TAGS.has(tag)) return;

    const inline = display === 'inline' || display === 'contents' || display.startsWith('ruby');
    const ownLine = tag === 'label' || !inline && !display.startsWith('inline');
    if (ownLine) flow.endLine();
    else if (!inline) flow.text += ' ';
    if (tag === 'label' && visible) this.restyledControl(/** @type {HTMLLabelElement} */ (el), flow, scope);
    this.children(el, tag, style, flow, scope, visible, flows);
    if (ownLine) flow.endLine();
    else if (!inline) flow.text += ' ';
  }

  /** @type {(el: Element, tag: string, style: CSSStyleDeclaration, flow: Flow, scope: Scope, visible: boolean, flows: boolean) => void} */
  children(el, tag, style, flow, scope, visible, flows) {
    if (tag === 'select') {
      this.options(/** @type {HTMLSelectElement} */ (el), flow, scope);
      return;
    }
    if (scope.contentHidden === el) return;
    const root = shadowOf(el);
    if (root) this.shadowRoots.add(root);
    const folded = tag === 'details' && !props(el).open;
    const speaks = visible && !scope.muted && !folded && tag !== 'canvas';
    if (flows && speaks && !root && !REPLACED_TAGS.has(tag) && this.writeIfOnlyText(el, style, flow, scope)) return;

    const index = styleIndex;
    if (root || REPLACED_TAGS.has(tag)) styleIndex = undefined;
    let empty = true;
    this.depth++;
    eachChild(el, (child) => {
      if (++this.visited > NODE_LIMIT) return;
      const type = plain(child).nodeType;
      if (type === TEXT_NODE) {
        const text = /** @type {Text} */ (child).data;
        const blank = !/\S/.test(text);
        empty &&= blank;
        if (speaks && (flow.run || !blank)) flow.write(this.spaced(text, style, flow), child, scope.clip);
      } else if (type === ELEMENT_NODE) {
        empty = false;
        const inner = /** @type {Element} */ (child);
        const innerTag = tagOf(inner);
        if (folded && innerTag !== 'summary') return;
        // Such a span is as its parent is, so the parent's style stands in for its own.
        if (flows && this.depth < DEPTH_LIMIT && styleIndex?.isMereSpan(inner, innerTag)) this.children(inner, innerTag, style, flow, scope, visible, true);
        else this.element(inner, innerTag, flow, scope, flows ? styleIndex?.inferredStyle(inner, innerTag, style, scope.pointer) : undefined);
      }
    });
    this.depth--;
    styleIndex = index;
    if (!empty || root) return;
    suspect(el);
    if (speaks) flow.write(generatedText(el, '::before') + generatedText(el, '::after'), el, scope.clip);
  }

  /**
   * Takes the text of an element that has only mere spans in it, in one piece.
   * @type {(el: Element, style: CSSStyleDeclaration, flow: Flow, scope: Scope) => boolean}
   */
  writeIfOnlyText(el, style, flow, scope) {
    if (!styleIndex?.hasOnlySpans(el)) return false;
    const text = plain(el).textContent ?? '';
    if (!/\S/.test(text)) return false;
    flow.write(this.spaced(text, style, flow), flow.run ? el : firstWords(el) ?? el, scope.clip);
    return true;
  }

  /** Returns a text with the white space that it shows. @type {(text: string, style: CSSStyleDeclaration, flow: Flow) => string} */
  spaced(text, style, flow) {
    if (!EXTRA_SPACE.test(text)) return text;
    if (style.whiteSpaceCollapse === 'collapse') return text.replace(/ \s+|[^\S ]\s*/g, ' ');
    flow.preformatted = true;
    return text;
  }

  /** Returns the element's own item, if it has one. @type {(el: Element, tag: string, style: CSSStyleDeclaration, outer: Scope, scope: Scope) => Item | undefined} */
  item(el, tag, style, outer, scope) {
    let role = roleOf(el);
    if (SILENT_ROLES.has(role)) role = '';
    if (role === 'iframe' && !hasArea(el)) return undefined;
    if (CONTROL_ROLES.has(role) || role === 'iframe') {
      // Authors hide duplicates of a control from both the reader and the Tab key.
      if (scope.ariaHidden && role !== 'iframe' && props(el).tabIndex < 0) return undefined;
      return this.describe(el, role, outer.clip, scope);
    }
    const clickable = clickableBy(el, tag, outer, scope);
    const scrolls = scope.clipper === el && scrollsItself(el, style);
    const tooDeep = this.depth >= DEPTH_LIMIT;
    if (!clickable && !scrolls && !tooDeep && (!role || scope.muted)) return undefined;

    const item = this.describe(el, role || (clickable ? 'clickable' : 'group'), outer.clip, scope);
    item.clickable = clickable;
    item.scrolls = scrolls;
    if (scrolls) item.states?.push('scrollable');
    item.control = Boolean(clickable) || scrolls || role === 'canvas' || props(el).controls === true;
    if (role === 'dialog' || role === 'alertdialog') {
      if (matches(el, ':modal')) this.blocker = el;
      item.modal = this.blocker === el || attr(el, 'aria-modal') === 'true';
      if (item.modal) item.states?.push('modal');
    }
    return item;
  }

  /** @type {(el: Element, role: string, clip: Edges, scope: Scope) => Item} */
  describe(el, role, clip, scope) {
    const { name, sources, fromContent, onlyText } = nameOf(el, TEXT_BLOCK_ROLES.has(role) ? '' : role);
    // A label that an aria-label overrides often says the same.
    for (const label of sources.length || role === 'link' || !name ? sources : labelsOf(el)) this.labels.set(label, name);
    const control = CONTROL_ROLES.has(role);
    const states = statesOf(el, role, scope.disabled === true);
    if (control && scope.inert) states.push('inert');
    /** @type {Item} */
    const item = { node: el, role, name, fromContent, onlyText, states, control, children: [], inView: shows(el, scope.fixed === el ? this.viewport : clip) };
    if (role === 'link') {
      item.url = linkTarget(el);
      return item;
    }
    item.value = role === 'listbox' ? '' : shownValue(el, role);
    const placeholder = control && !item.value ? squeeze(attr(el, 'placeholder') ?? '') : '';
    if (placeholder !== name) item.placeholder = placeholder;
    return item;
  }

  /** Lists a control that is hidden behind a styled label in the label's place. @type {(label: HTMLLabelElement, flow: Flow, scope: Scope) => void} */
  restyledControl(label, flow, scope) {
    const { control } = label;
    if (!control || isRendered(control) || standIn(control) !== label) return;
    flow.add({ ...this.describe(control, roleOf(control), scope.clip, scope), inView: shows(label, scope.clip) });
  }

  /** @type {(select: HTMLSelectElement, flow: Flow, scope: Scope) => void} */
  options(select, flow, scope) {
    const inView = shows(select, this.viewport);
    [...select.options].filter((option) => !option.hidden).forEach((option, i) => {
      // The options of one long list must not use up the budget of the viewport.
      flow.add({ ...this.describe(option, 'option', NO_PLACE, scope), inView: inView && i < 12 });
    });
  }
}

/** Returns the visible label through which a person operates an input. @type {(el: Element) => Element | undefined} */
const standIn = (el) => tagOf(el) === 'input' && /^(checkbox|radio|file)$/.test(props(el).type) ? labelsOf(el).find(isRendered) : undefined;

/** Whether the item says all there is to say about the element's content. @type {(el: Element, tag: string, item: Item) => boolean} */
function isOpaque(el, tag, item) {
  if (item.onlyText || LEAF_TAGS.has(tag) || isEditingHost(el)) return true;
  return item.role === 'textbox' || item.role === 'searchbox' || tag === 'svg' && !el.querySelector('a, text, [role]');
}

/** @type {(item: Item) => boolean} */
const isClickedAsOne = (item) => item.role === 'button' || item.role === 'link';

/** @type {(el: Element, tag: string, outer: Scope, scope: Scope) => 'pointer' | 'listener' | undefined} */
function clickableBy(el, tag, outer, scope) {
  const pointer = scope.pointer && !outer.pointer;
  const listener = listensFor(el, 'click') || attr(el, 'draggable') === 'true';
  if (!pointer && !listener || outer.inControl || tag === 'html' || tag === 'body') return undefined;
  if (tag === 'label' && props(el).control && (isRendered(props(el).control) || standIn(props(el).control))) return undefined;
  if (!boxesOf(el).length || styleOf(el).cursor.endsWith('resize')) return undefined;
  return pointer ? 'pointer' : 'listener';
}

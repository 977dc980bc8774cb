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
 * @property {boolean} [inView]
 * @property {boolean} [modal]
 * @property {boolean} [partial] the walk stopped inside it
 */

/**
 * What an element passes on to its children.
 * @typedef {object} Scope
 * @property {Edges} clip the part of the viewport where they can show
 * @property {boolean} pointer the cursor is a hand already
 * @property {boolean} [inControl]
 * @property {boolean} [muted] text is transparent or aria-hidden; controls still count
 * @property {boolean} [ariaHidden]
 * @property {Element} [collapsedBy] an ancestor that clips them to nothing
 * @property {boolean} [disabled]
 * @property {boolean} [inert]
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

const NO_PLACE = { left: 1, top: 1, right: -1, bottom: -1 };

/** Collects the items of one parent, and joins inline text into runs. */
class Flow {
  /** @type {Item[]} */
  items = [];
  text = '';
  /** @type {Item | undefined} */
  run;
  /** The run has white space that matters. */
  preformatted = false;

  /** @param {string} text @param {Node} node @param {Edges} clip */
  write(text, node, clip) {
    if (!this.run && /\S/.test(text)) this.run = { node, role: 'text', name: '', children: [], prose: true, inView: shows(node, clip) };
    this.text += text;
  }

  endLine() {
    if (this.run) {
      this.run.name = this.preformatted ? this.text.trim() : squeeze(this.text);
      if (this.run.name) this.items.push(this.run);
    }
    this.run = undefined;
    this.text = '';
    this.preformatted = false;
  }

  /** @param {Item} item */
  add(item) {
    this.endLine();
    this.items.push(item);
  }
}

const sharedRange = new Range();

/** @type {(node: Node, clip: Edges) => boolean} */
function shows(node, clip) {
  if (clip.left > clip.right || clip.top > clip.bottom) return false;
  if (isElement(node)) return touches(plain(node).getBoundingClientRect(), clip);
  sharedRange.selectNode(node);
  return touches(sharedRange.getBoundingClientRect(), clip);
}

class Walk {
  /** The name that each label has given. @type {Map<Node, string>} */
  labels = new Map();
  /** @type {Set<ShadowRoot>} */
  shadowRoots = new Set();
  /** The open modal dialog, which makes the rest inert. @type {Element | undefined} */
  blocker;
  visited = 0;
  depth = 0;

  /** Returns the items of an element and all that is in it. @type {(root: Element) => Item[]} */
  run(root) {
    const parent = parentOf(root);
    const flow = new Flow();
    this.element(root, flow, {
      clip: viewport(),
      pointer: parent !== null && getComputedStyle(parent).cursor === 'pointer',
      disabled: parent !== null && isDisabled(parent),
    });
    flow.endLine();
    return flow.items;
  }

  /** @type {(el: Element, flow: Flow, outer: Scope) => void} */
  element(el, flow, outer) {
    const tag = tagOf(el);
    if (UNRENDERED_TAGS.has(tag)) return;
    const style = getComputedStyle(el);
    const { display } = style;
    if (display === 'none') return;
    if (tag === 'br') {
      flow.endLine();
      return;
    }
    suspect(el, tag);

    const scope = this.scopeOf(el, style, display, outer);
    const visible = style.visibility === 'visible' && !scope.collapsedBy;
    const item = visible ? this.item(el, tag, style, outer, scope) : undefined;
    if (item) {
      const inner = new Flow();
      flow.add(item);
      if (this.depth >= DEPTH_LIMIT) item.partial = true;
      else if (!isOpaque(el, tag, item)) this.children(el, tag, style, inner, { ...scope, inControl: scope.inControl || isClickedAsOne(item) }, true);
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
    this.children(el, tag, style, flow, scope, visible);
    if (ownLine) flow.endLine();
    else if (!inline) flow.text += ' ';
  }

  /** @type {(el: Element, tag: string, style: CSSStyleDeclaration, flow: Flow, scope: Scope, visible: boolean) => void} */
  children(el, tag, style, flow, scope, visible) {
    if (tag === 'select') {
      this.options(/** @type {HTMLSelectElement} */ (el), flow, scope);
      return;
    }
    if (style.contentVisibility === 'hidden') return;
    const root = shadowOf(el);
    if (root) this.shadowRoots.add(root);
    const folded = tag === 'details' && !props(el).open;
    const speaks = visible && !scope.muted && !folded && tag !== 'canvas';
    if (speaks && !root && !plain(el).firstChild) {
      flow.write(generatedText(el, '::before') + generatedText(el, '::after'), el, scope.clip);
    }

    this.depth++;
    eachChild(el, (child) => {
      if (++this.visited > NODE_LIMIT) return;
      if (isText(child)) {
        if (speaks) this.text(child, style, flow, scope);
      } else if (isElement(child) && (!folded || matches(child, 'summary:first-of-type'))) {
        this.element(child, flow, scope);
      }
    });
    this.depth--;
  }

  /** @type {(node: Text, style: CSSStyleDeclaration, flow: Flow, scope: Scope) => void} */
  text(node, style, flow, scope) {
    let text = node.data;
    if (/\n|\t| {2}/.test(text)) {
      if (style.whiteSpaceCollapse === 'collapse') text = text.replace(/\s+/g, ' ');
      else flow.preformatted = true;
    }
    flow.write(text, node, scope.clip);
  }

  /** @type {(el: Element, style: CSSStyleDeclaration, display: string, outer: Scope) => Scope} */
  scopeOf(el, style, display, outer) {
    const scope = { ...outer, pointer: style.cursor === 'pointer' };
    if (plain(el).hasAttributes()) {
      if (attr(el, 'aria-hidden') === 'true') scope.ariaHidden = scope.muted = true;
      if (attr(el, 'aria-disabled') === 'true') scope.disabled = true;
      if (attr(el, 'inert') !== null) scope.inert = true;
    }
    if (style.opacity === '0') scope.muted = true;
    if (display === 'inline' || display === 'contents') return scope;

    // A positioned box is not clipped by the ancestors that it is not placed in.
    const { position } = style;
    if (position === 'fixed' || position === 'absolute' && outer.collapsedBy && !encloses(outer.collapsedBy, props(el).offsetParent)) {
      scope.clip = viewport();
      scope.collapsedBy = undefined;
    }
    if (style.overflow !== 'visible' && !scrollsViewport(el)) {
      const box = plain(el).getBoundingClientRect();
      scope.clip = overlap(scope.clip, box);
      const collapsed = box.height === 0 && style.overflowY !== 'visible' || box.width === 0 && style.overflowX !== 'visible';
      if (collapsed && !LEAF_TAGS.has(tagOf(el))) scope.collapsedBy = el;
    }
    return scope;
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
    const scrolls = scope.clip !== outer.clip && scrollsItself(el, style);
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
    const { name, sources, fromContent } = nameOf(el, TEXT_BLOCK_ROLES.has(role) ? '' : role);
    for (const label of sources) this.labels.set(label, name);
    const control = CONTROL_ROLES.has(role);
    const states = statesOf(el, role, scope.disabled === true);
    if (control && scope.inert) states.push('inert');
    /** @type {Item} */
    const item = { node: el, role, name, fromContent, states, control, children: [], inView: shows(el, scope.clip === clip ? clip : viewportOr(el, clip)) };
    if (role === 'link') {
      item.url = linkTarget(el);
      return item;
    }
    item.value = role === 'listbox' ? '' : valueOf(el, role);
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
    const inView = shows(select, viewport());
    [...select.options].filter((option) => !option.hidden).forEach((option, i) => {
      // The options of one long list must not use up the budget of the viewport.
      flow.add({ ...this.describe(option, 'option', NO_PLACE, { ...scope, clip: NO_PLACE }), inView: inView && i < 12 });
    });
  }
}

/** The clip of an element itself: a fixed one has left its ancestors'. @type {(el: Element, clip: Edges) => Edges} */
const viewportOr = (el, clip) => getComputedStyle(el).position === 'fixed' ? viewport() : clip;

/** Returns the visible label through which a person operates an input. @type {(el: Element) => Element | undefined} */
const standIn = (el) => tagOf(el) === 'input' && /^(checkbox|radio|file)$/.test(props(el).type) ? labelsOf(el).find(isRendered) : undefined;

/** Whether the item says all there is to say about the element's content. @type {(el: Element, tag: string, item: Item) => boolean} */
function isOpaque(el, tag, item) {
  if (LEAF_TAGS.has(tag) || isEditingHost(el)) return true;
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
  if (!boxesOf(el).length) return undefined;
  return pointer ? 'pointer' : 'listener';
}

/** Whether an element's overflow is really the viewport's. @type {(el: Element) => boolean} */
const scrollsViewport = (el) => el === doc.documentElement || el === doc.body && getComputedStyle(doc.documentElement).overflow === 'visible';

/** @type {(el: Element, style: CSSStyleDeclaration, axis?: 'x' | 'y') => boolean} */
function scrollsItself(el, style, axis = undefined) {
  if (scrollsViewport(el)) return false;
  const box = plain(el);
  return axis !== 'x' && /auto|scroll/.test(style.overflowY) && box.scrollHeight > box.clientHeight + 1
    || axis !== 'y' && /auto|scroll/.test(style.overflowX) && box.scrollWidth > box.clientWidth + 1;
}

// Whether an element gets an item in a walk, and what the item says.

/**
 * One line of a snapshot, with the lines below it.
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
 * @property {boolean} [scrolls] it is a panel that scrolls its content
 * @property {boolean} [prose] the name is running text
 * @property {boolean} [fromContent] the name is the content
 * @property {boolean} [onlyText] and that is known to be nothing but text
 * @property {boolean} [inView]
 * @property {boolean} [modal]
 * @property {boolean} [partial] the walk stopped inside it
 */

/** Roles that only style text, or repeat what their parent says. */
const SILENT_ROLES = setOf(`caption code definition deletion document emphasis insertion mark paragraph rowgroup
  separator strong subscript superscript time`);

/** Roles that a snapshot names by the text in them, and not by accname. */
const TEXT_BLOCK_ROLES = setOf('cell columnheader gridcell heading row rowheader tooltip');

/** Returns the element's own item, if it has one. @type {(walk: Walk, el: Element, tag: string, style: CSSStyleDeclaration, outer: Scope, scope: Scope) => Item | undefined} */
function itemOf(walk, el, tag, style, outer, scope) {
  let role = roleOf(el);
  if (SILENT_ROLES.has(role)) role = '';
  if (role === 'iframe' && !hasArea(el)) return undefined;
  if (CONTROL_ROLES.has(role) || role === 'iframe') {
    // Authors hide duplicates of a control from both the reader and the Tab key.
    if (scope.ariaHidden && role !== 'iframe' && props(el).tabIndex < 0) return undefined;
    return describeElement(walk, el, role, outer.clip, scope);
  }
  const clickable = clickableBy(el, tag, outer, scope);
  const scrolls = scope.clipper === el && scrollsItself(el, style);
  const tooDeep = walk.depth >= DEPTH_LIMIT;
  if (!clickable && !scrolls && !tooDeep && (!role || scope.muted)) return undefined;

  const item = describeElement(walk, el, role || (clickable ? 'clickable' : 'group'), outer.clip, scope);
  item.clickable = clickable;
  item.scrolls = scrolls;
  if (scrolls) item.states?.push('scrollable');
  item.control = Boolean(clickable) || scrolls || role === 'canvas' || props(el).controls === true;
  if (role === 'dialog' || role === 'alertdialog') {
    if (matches(el, ':modal')) walk.blocker = el;
    item.modal = walk.blocker === el || attr(el, 'aria-modal') === 'true';
    if (item.modal) item.states?.push('modal');
  }
  return item;
}

/**
 * Returns an item without children, and tells the walk which labels its name has used up.
 * @type {(walk: Walk, el: Element, role: string, clip: Edges, scope: Scope) => Item}
 */
function describeElement(walk, el, role, clip, scope) {
  const { name, sources, fromContent, onlyText } = nameOf(el, TEXT_BLOCK_ROLES.has(role) ? '' : role);
  // A label that an aria-label overrides often says the same.
  for (const label of sources.length || role === 'link' || !name ? sources : labelsOf(el)) walk.labels.set(label, name);
  const control = CONTROL_ROLES.has(role);
  const states = statesOf(el, role, scope.disabled === true);
  if (control && scope.inert) states.push('inert');
  /** @type {Item} */
  const item = { node: el, role, name, fromContent, onlyText, states, control, children: [], inView: shows(el, scope.fixed === el ? walk.viewport : clip) };
  if (role === 'link') {
    item.url = linkTarget(el);
    return item;
  }
  item.value = role === 'listbox' ? '' : shownValue(el, role);
  const placeholder = control && !item.value ? squeeze(attr(el, 'placeholder') ?? '') : '';
  if (placeholder !== name) item.placeholder = placeholder;
  return item;
}

/** Lists a control that is hidden behind a styled label in the label's place. @type {(walk: Walk, label: HTMLLabelElement, flow: Flow, scope: Scope) => void} */
function addRestyledControl(walk, label, flow, scope) {
  const { control } = label;
  if (!control || isRendered(control) || standIn(control) !== label) return;
  flow.add({ ...describeElement(walk, control, roleOf(control), scope.clip, scope), inView: shows(label, scope.clip) });
}

/**
 * Lists a select's options, which have no boxes to walk while it is closed.
 * @type {(walk: Walk, select: HTMLSelectElement, flow: Flow, scope: Scope) => void}
 */
function addOptions(walk, select, flow, scope) {
  const inView = shows(select, walk.viewport);
  [...select.options].filter((option) => !option.hidden).forEach((option, i) => {
    // The options of one long list must not use up the budget of the viewport.
    flow.add({ ...describeElement(walk, option, 'option', EMPTY_CLIP, scope), inView: inView && i < 12 });
  });
}

/** Whether the item says all there is to say about the element's content. @type {(el: Element, tag: string, item: Item) => boolean} */
function coversContent(el, tag, item) {
  if (item.onlyText || LEAF_TAGS.has(tag) || isEditingHost(el)) return true;
  return item.role === 'textbox' || item.role === 'searchbox' || tag === 'svg' && !el.querySelector('a, text, [role]');
}

/**
 * Returns the one item of an editor whose real field is hidden: that field, with
 * the drawn text as its value, and the editor's own controls in it.
 * @type {(walk: Walk, surface: Element, tag: string, style: CSSStyleDeclaration, scope: Scope) => Item}
 */
function editorItem(walk, surface, tag, style, scope) {
  const field = /** @type {Element} */ (walk.editors.get(surface));
  const inner = new Flow();
  walk.children(surface, tag, style, inner, { ...scope, inControl: true }, true, false);
  inner.endLine();
  const children = controlsIn(inner.items).filter((item) => CONTROL_ROLES.has(item.role) && item.role !== 'listbox' && !isProxyField(elementOf(item.node)));
  const item = describeElement(walk, field, 'textbox', scope.clip, scope);
  if (hasUndrawnText(surface)) item.states?.push('scrollable');
  return { ...item, inView: shows(surface, scope.clip), children };
}

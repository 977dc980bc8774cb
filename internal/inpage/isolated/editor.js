// Editors: the text that one shows, and the kind whose real field is out of sight.

/** A field of at most this width or height is none that a person looks at. */
const TINY = 4;
/** How far an editor's surface may be above its hidden field. */
const SURFACE_LEVELS = 4;

/** Whether a field only takes the keys for an editor that draws the text itself. @type {(el: Element) => boolean} */
function isProxyField(el) {
  if (tagOf(el) !== 'textarea' && !props(el).editContext) return false;
  const style = styleOf(el);
  if (style.opacity === '0' || Number(style.zIndex) < 0) return true;
  const parent = parentOf(el);
  const clipper = parent && styleOf(parent).overflow === 'hidden' ? parent : el;
  return [el, clipper].some((box) => {
    const { width, height } = plain(box).getBoundingClientRect();
    return Math.min(width, height) <= TINY;
  });
}

/** Whether an element is where an editor draws text, and not a gutter or a widget. @type {(el: Element) => boolean} */
const isDrawnText = (el) => styleOf(el).cursor === 'text' && !isTextField(el);

/** Returns the editor that a hidden field takes the keys for: the nearest wrapper in which text is drawn. @type {(field: Element) => Element | undefined} */
function surfaceOf(field) {
  if (!isProxyField(field) || !isRendered(field)) return undefined;
  let outer = parentOf(field);
  for (let level = 0; outer && outer !== doc.body && level < SURFACE_LEVELS; level++, outer = parentOf(outer)) {
    const inside = deepElements(outer);
    if (inside.some((el) => el !== field && tagOf(el) === 'textarea' && !isProxyField(el) && isRendered(el))) break;
    if (hasArea(outer) && inside.some((el) => el !== field && isDrawnText(el) && hasArea(el))) return outer;
  }
  return undefined;
}

/** A line of an editor: the block that it is in, and its text. @typedef {{block: Element, text: string}} EditorLine */

/**
 * Returns the lines of text under root, blank ones included.
 * @param {Element} root
 * @param {(el: Element) => boolean} counts whether the text directly in an element does
 * @returns {EditorLine[]}
 */
function linesIn(root, counts) {
  /** @type {EditorLine[]} */
  const lines = [];
  let text = '', collapsible = true; // a space is at the start of a line, and after another
  /** @type {(block: Element, evenBlank: boolean) => void} */
  function endLine(block, evenBlank) {
    if (text || evenBlank) lines.push({ block, text: (collapsible ? text.replace(/ $/, '') : text).replace(/[\u200b\ufeff]/g, '').replaceAll('\u00a0', ' ') });
    text = '';
    collapsible = true;
  }
  /** @type {(data: string, spacing: string, block: Element) => void} */
  function write(data, spacing, block) {
    if (spacing === 'collapse') {
      const words = data.replace(/[ \t\n\r]+/g, ' ');
      text += collapsible ? words.replace(/^ /, '') : words;
      if (words) collapsible = words.endsWith(' ');
      return;
    }
    data.split('\n').forEach((piece, i) => {
      if (i) endLine(block, true);
      text += piece;
      collapsible &&= !piece;
    });
  }
  /** @type {(el: Element, block: Element, depth: number) => void} */
  function visit(el, block, depth) {
    const style = styleOf(el);
    const tag = tagOf(el);
    if (style.display === 'none' || UNRENDERED_TAGS.has(tag) || LEAF_TAGS.has(tag) || depth > DEPTH_LIMIT) return;
    const counted = style.visibility === 'visible' && counts(el);
    if (tag === 'br') {
      if (counted) endLine(block, true);
      return;
    }
    const isCell = style.display === 'table-cell';
    // What floats over a line, such as its number, does not break it.
    const isBlock = !isCell && !/^(inline|contents|ruby)/.test(style.display) && (counted || !text);
    if (isCell && text) text += '\t';
    if (isBlock) endLine(block, false);
    const before = lines.length;
    eachChild(el, (child) => {
      if (isElement(child)) visit(child, isBlock ? el : block, depth + 1);
      else if (isText(child) && counted) write(child.data, style.whiteSpaceCollapse, isBlock ? el : block);
    });
    if (isBlock) endLine(el, counted && lines.length === before && plain(el).clientHeight > 0 && !el.querySelector('img, hr, iframe, video'));
  }
  visit(root, root, 0);
  endLine(root, false);
  return lines;
}

/** Returns the text that an editor has drawn, which of a long one is only a part. @type {(surface: Element) => string} */
function drawnText(surface) {
  /** @type {(line: EditorLine) => string} */
  const kindOf = ({ block }) => `${tagOf(block)} ${plain(block).classList[0]}`;
  const all = linesIn(surface, isDrawnText);
  // Carets and selections are empty boxes too, but not of the kind that holds text.
  const kinds = new Set(all.filter((line) => line.text).map(kindOf));
  const lines = all.filter((line) => kinds.has(kindOf(line))).map((line) => ({ ...line, top: plain(line.block).getBoundingClientRect().top }));
  // Lines that are placed one by one are in the DOM in any order.
  return lines.sort((a, b) => a.top - b.top).map((line) => line.text).join('\n');
}

/** Whether an editor's sheet reaches past its edge, where it may have drawn nothing. @type {(surface: Element) => boolean} */
function hasUndrawnText(surface) {
  const edge = plain(surface).getBoundingClientRect();
  const sheet = deepElements(surface).find((el) => isDrawnText(el) && hasArea(el));
  const box = sheet && plain(sheet).getBoundingClientRect();
  return box !== undefined && (box.top < edge.top - 1 || box.bottom > edge.bottom + 1);
}

/** Returns the text in a field or an editor of any kind. @type {(field: Element) => string} */
function textIn(field) {
  const surface = surfaceOf(field);
  if (surface) return drawnText(surface);
  if (isTextField(field)) return field.value;
  if (props(field).editContext) return props(field).editContext.text;
  return editableLines(field).map((line) => line.text).join('\n');
}

/** Editors mark what they add to the text, such as a placeholder, as hidden. @type {(region: Element) => EditorLine[]} */
const editableLines = (region) => linesIn(region, (el) => closest(el, (outer) => outer === region || attr(outer, 'aria-hidden') === 'true') === region);

/**
 * Sends an editor a clipboard event that leaves the real clipboard alone.
 * @param {'copy' | 'paste'} type
 * @param {DataTransfer} clipboardData
 * @returns {boolean} whether the page has handled it
 */
function offerClipboard(type, clipboardData) {
  const focused = focusedElement() ?? doc.body;
  const anchor = props(focused).isContentEditable ? getSelection()?.anchorNode : undefined;
  const receiver = anchor && encloses(focused, elementOf(anchor)) && !plain(focused).shadowRoot ? elementOf(anchor) : focused;
  const event = new ClipboardEvent(type, { clipboardData, bubbles: true, cancelable: true, composed: true });
  // Some engines give the event a clipboard of its own, in place of the one that it was made with.
  copyData(clipboardData, event.clipboardData);
  const handled = !plain(receiver).dispatchEvent(event);
  copyData(event.clipboardData, clipboardData);
  return handled;
}

/** @type {(from: DataTransfer | null, to: DataTransfer | null) => void} */
function copyData(from, to) {
  if (from && to && from !== to) for (const type of from.types) to.setData(type, from.getData(type));
}

/** Returns what an editor would copy of its selection, drawn or not, if it tells. @type {(field: Element) => string | undefined} */
function selectedInEditor(field) {
  const copied = new DataTransfer();
  if (offerClipboard('copy', copied) && copied.types.includes('text/plain')) return copied.getData('text/plain');
  // Others put it into their field, for the browser to copy.
  return isTextField(field) ? field.value.slice(field.selectionStart ?? 0, field.selectionEnd ?? 0) : undefined;
}

// Finds the panel that a person would scroll, and scrolls it.

/** Whether an element's overflow is really the viewport's. @type {(el: Element) => boolean} */
const scrollsViewport = (el) => tagOf(el) === 'html' || tagOf(el) === 'body' && styleOf(doc.documentElement).overflow === 'visible';

/** @type {(el: Element, style: CSSStyleDeclaration, axis?: 'x' | 'y') => boolean} */
function scrollsItself(el, style, axis = undefined) {
  if (scrollsViewport(el)) return false;
  const box = plain(el);
  return axis !== 'x' && /auto|scroll/.test(style.overflowY) && box.scrollHeight > box.clientHeight + 1
    || axis !== 'y' && /auto|scroll/.test(style.overflowX) && box.scrollWidth > box.clientWidth + 1;
}

/** Whether a person can scroll the document. @type {(axis: 'x' | 'y') => boolean} */
function viewportScrolls(axis) {
  const root = doc.scrollingElement;
  if (!root) return false;
  const style = styleOf(doc.body && scrollsViewport(doc.body) ? doc.body : doc.documentElement);
  if (/hidden|clip/.test(axis === 'x' ? style.overflowX : style.overflowY)) return false;
  return axis === 'x' ? root.scrollWidth > root.clientWidth + 1 : root.scrollHeight > root.clientHeight + 1;
}

/** Returns the panel that a person would scroll when none is named. @type {(axis: 'x' | 'y') => Element | undefined} */
function mainPanel(axis) {
  const modal = openModal() ?? [...doc.querySelectorAll('[aria-modal=true]')].find(isRendered);
  if (!modal && viewportScrolls(axis)) return undefined;
  /** @type {(el: Element) => number} */
  const area = (el) => {
    const box = overlap(plain(el).getBoundingClientRect(), viewport());
    return Math.max(0, box.right - box.left) * Math.max(0, box.bottom - box.top);
  };
  /** @type {(el: Element) => boolean} */
  const scrolls = (el) => scrollsItself(el, styleOf(el), axis) && area(el) > 0;
  return deepElements(modal ?? document, true).filter(scrolls).sort((a, b) => area(b) - area(a))[0] ?? closest(modal ?? null, scrolls) ?? undefined;
}

/**
 * Scrolls a panel or the document by exactly so much. Where only the page's own
 * code or a frame can scroll, it returns the point at which to turn the wheel.
 * @param {{target: Binding | null, by: Point}} options
 * @returns {{moved: boolean, wheel?: Point}}
 */
function scrollPanel({ target, by }) {
  const axis = by.x ? 'x' : 'y';
  const named = target ? elementOf(resolve(target)) : undefined;
  const editor = named && surfaceOf(named);
  const el = editor ?? named;
  if (el && !isShown(el)) throw new Refuse('blocked', 'it is not visible');
  const before = el && plain(el).getBoundingClientRect();
  if (el) plain(el).scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  const box = overlap(el ? plain(el).getBoundingClientRect() : viewport(), viewport());
  const wheel = { x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 };

  if (editor) return { moved: false, wheel };
  const panel = el
    ? closest(el, (outer) => roleOf(outer) === 'iframe' || scrollsItself(outer, styleOf(outer), axis) || listensFor(outer, 'wheel') && outer !== doc.body)
    : mainPanel(axis);
  if (panel ? !scrollsItself(panel, styleOf(panel), axis) : !viewportScrolls(axis)) return { moved: false, wheel };
  const scroller = plain(panel ?? /** @type {Element} */ (doc.scrollingElement));
  const from = scroller.scrollLeft + scroller.scrollTop;
  scroller.scrollBy({ left: by.x, top: by.y, behavior: 'instant' });
  return { moved: scroller.scrollLeft + scroller.scrollTop !== from || el !== undefined && plain(el).getBoundingClientRect().top !== before?.top };
}

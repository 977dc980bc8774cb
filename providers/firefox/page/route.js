// Finds the frame that input is for. Input that is sent to a document stops at a frame in another process.

/**
 * Returns the element that is at a point, or that has the focus if there is no point, and what Go needs to know of its frame.
 * @type {(root: Document | ShadowRoot, at?: [number, number]) => unknown[]}
 */
function findReceiver(root, at) {
  /** @type {any} */
  let el = null;
  for (let inner; root && (inner = at ? root.elementFromPoint(...at) : root.activeElement) && inner !== el; root = el.shadowRoot) el = inner;
  if (!el?.contentWindow) return [el];
  return [el, el.contentWindow, JSON.stringify({ foreign: !el.contentDocument, ...at && placeOf(el, ...at) })];
}

/** Returns the size of a frame's viewport, and the matrix that takes points near a given one into that. @type {(frame: Element, x: number, y: number) => object} */
function placeOf(frame, x, y) {
  const style = getComputedStyle(frame);
  const [left, right, top, bottom] = ['left', 'right', 'top', 'bottom'].map((side) => parseFloat(style.getPropertyValue(`padding-${side}`)));
  // Only an event can be asked where it is in an element, whatever turns or scales that.
  const within = (/** @type {number} */ clientX, /** @type {number} */ clientY) => {
    const event = new PointerEvent('route:probe', { clientX, clientY });
    const found = { x: 0, y: 0 };
    frame.addEventListener(event.type, () => Object.assign(found, { x: event.offsetX / frame.currentCSSZoom - left, y: event.offsetY / frame.currentCSSZoom - top }), { once: true });
    frame.dispatchEvent(event);
    return found;
  };
  const STEP = 1000; // long, since the answers are rounded
  const [from, across, down] = [within(x, y), within(x + STEP, y), within(x, y + STEP)];
  const [a, b, c, d] = [across.x - from.x, across.y - from.y, down.x - from.x, down.y - from.y].map((length) => length / STEP);
  return { into: { a, b, c, d, e: from.x - a * x - c * y, f: from.y - b * x - d * y }, width: frame.clientWidth - left - right, height: frame.clientHeight - top - bottom };
}

/** Leaves a function that tells whether the next turn of the wheel was this document's, or is left for the one around it. */
function watchWheel() {
  /** @type {(el: any, wheel: WheelEvent) => boolean} */
  const hasRoom = (el, { deltaX, deltaY }) => el instanceof Element && (el === document.scrollingElement || /auto|scroll/.test(getComputedStyle(el).overflow)) &&
    [['Top', deltaY], ['Left', deltaX]].some(([side, delta]) => {
      const { [`scroll${side}`]: at, [`scroll${side}Min`]: least, [`scroll${side}Max`]: most } = /** @type {any} */ (el);
      return +delta < 0 ? at > least : +delta > 0 && at < most;
    });
  const answer = { took: () => false };
  addEventListener('wheel', (wheel) => {
    const scrolls = wheel.composedPath().some((el) => hasRoom(el, wheel));
    answer.took = () => scrolls || wheel.defaultPrevented;
  }, { capture: true, once: true, passive: true });
  return answer;
}

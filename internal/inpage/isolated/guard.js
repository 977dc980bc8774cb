// Follows a click from its press to its release. The page can move between aiming
// and the click, so a press that lands elsewhere is kept from the page altogether;
// that makes it safe to aim again.

const PRESS_EVENTS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'dblclick', 'auxclick', 'contextmenu'];

/** What was last aimed at in this document. @type {{target: Element, accepts: Accepts} | undefined} */
let aimed;

/**
 * Set while a click is on its way. Without an aim, any press is a miss.
 * @type {{aim?: {target: Element, accepts: Accepts}, press?: Point, skin?: Element, missed: boolean, clicked: boolean, reached: boolean} | undefined}
 */
let guard;

/** @param {boolean} here the press is meant for this document */
function guardClick(here) {
  guard = { aim: here ? aimed : undefined, missed: false, clicked: false, reached: false };
  for (const type of PRESS_EVENTS) capture(type, checkPress);
}

/** Returns the element that an event went to, even in a closed shadow root. @type {(event: MouseEvent) => Element | null} */
function receiverOf(event) {
  const first = /** @type {Element} */ (event.composedPath()[0]);
  return closedRoots.has(first) ? elementAt(event.clientX, event.clientY) : first;
}

/** @param {MouseEvent} event */
function checkPress(event) {
  if (!guard) return;
  const { aim: meant } = guard;
  /** @type {(hit: Element | null) => boolean} */
  const isMeant = (hit) => hit !== null && isElement(hit) && meant !== undefined && meant.accepts(hit);
  // A skin passes a click on by script, which is not trusted.
  if (event.type === 'click' && meant && event.composedPath().includes(meant.target)) guard.reached = true;
  if (!event.isTrusted) return;
  resetCaches();
  if (!guard.press && event.type === 'pointerdown') {
    guard.press = { x: event.clientX, y: event.clientY };
    // The browser chose the receiver before the hover's own changes to the layout, so both must agree.
    const hit = elementAt(event.clientX, event.clientY);
    guard.missed = !isMeant(hit) || !isMeant(receiverOf(event));
    if (hit && meant && !reaches(meant.target, hit)) guard.skin = hit;
  }
  if (guard.missed) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (/click|contextmenu/.test(event.type)) {
    guard.clicked ||= isMeant(receiverOf(event));
  }
}

/** Returns why the guarded click may not have done what it was meant to, or ''. */
function clickDoubt() {
  if (!guard?.aim) return '';
  const { aim: { target }, press, skin, clicked, reached } = guard;
  // A page that acts on the press itself takes the element away, or turns it off, or opens something over it.
  if (!plain(target).isConnected || !isShown(target) || isDisabled(target)) return '';
  if (skin) {
    const reacted = reached || encloses(target, focusedElement()) || watch?.everChanged;
    return reacted ? '' : `the click went to ${mention(skin)}, which lies over it, and nothing came of that`;
  }
  if (clicked) return '';
  if (!press) return 'the page did not see the click';
  const stayed = boxesOf(target).some((box) => touches(box, { left: press.x, right: press.x, top: press.y, bottom: press.y }));
  if (stayed && !reaches(target, elementAt(press.x, press.y)) || attr(target, 'aria-expanded') === 'true') return '';
  return `it was pressed, but ${stayed ? 'was redrawn' : 'moved'} before the release, and so got no click`;
}

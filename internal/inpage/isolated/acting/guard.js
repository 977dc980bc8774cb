// Follows a click from its press to its release. The page can move between aiming
// and the click, so a press that lands elsewhere is kept from the page altogether;
// that makes it safe to aim again.

import { boxesOf, elementAt, touches } from '../dom/boxes.js';
import { isShown } from '../dom/fields.js';
import { forgetAnswers } from '../dom/memo.js';
import { attr, capture, isElement, matches, plain } from '../dom/nodes.js';
import { nextFrame } from '../dom/timing.js';
import { encloses, focusedElement, hasClosedRoot } from '../dom/tree.js';
import { mention } from '../aria/mention.js';
import { isDisabled } from '../aria/states.js';
import { witnessed } from '../watching/watch.js';
import { lastAim, reaches } from './aim.js';
/** @import { Point } from '../dom/boxes.js' */
/** @import { Aim } from './aim.js' */

const PRESS_EVENTS = ['pointerdown', 'touchstart', 'mousedown', 'pointerup', 'touchend', 'mouseup', 'click', 'dblclick', 'auxclick', 'contextmenu'];

/**
 * Set while a click is on its way. Without an aim, any press is a miss.
 * @type {{aim?: Aim, press?: Point, skin?: Element, missed: boolean, clicked: boolean, reached: boolean} | undefined}
 */
let guard;

/** @param {boolean} here the press is meant for this document */
export function guardClick(here) {
  guard = { aim: here ? lastAim() : undefined, missed: false, clicked: false, reached: false };
  for (const type of PRESS_EVENTS) capture(type, checkPress);
}

export function dropGuard() {
  guard = undefined;
}

/** Whether the guarded press landed elsewhere, and was kept from the page. */
export const pressMissed = () => guard?.missed === true;

/** Returns the element that an event went to, even in a closed shadow root. @type {(event: MouseEvent) => Element | null} */
export function receiverOf(event) {
  const first = /** @type {Element} */ (event.composedPath()[0]);
  return hasClosedRoot(first) ? elementAt(event.clientX, event.clientY) : first;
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
  forgetAnswers();
  if (!guard.press && event.type === 'pointerdown') {
    guard.press = { x: event.clientX, y: event.clientY };
    // The browser chose the receiver before the hover's own changes to the layout, so both must agree.
    const hit = elementAt(event.clientX, event.clientY);
    guard.missed = !isMeant(hit) || !isMeant(receiverOf(event));
    if (hit && meant && !reaches(meant.target, hit)) guard.skin = hit;
  }
  if (guard.missed) {
    if (event.type !== 'touchstart') event.preventDefault(); // the window hears that one passively
    event.stopImmediatePropagation();
  } else if (/click|contextmenu/.test(event.type)) {
    guard.clicked ||= isMeant(receiverOf(event));
  }
}

/** On a page that can be zoomed, the browser waits 300 ms for a second tap. */
const TAP_PATIENCE = 500;

/** Waits for the click that the browser makes of a tap, and returns which of a series that is. */
export async function awaitTap() {
  const deadline = performance.now() + TAP_PATIENCE;
  const isDue = () => Boolean(witnessed()?.touch.length) && !witnessed()?.tookTouch() && !pressMissed();
  while (isDue() && performance.now() < deadline) await nextFrame();
  return witnessed()?.clicks ?? 0;
}

/** Returns why the guarded click may not have done what it was meant to, or ''. */
export function clickDoubt() {
  if (!guard?.aim) return '';
  const { aim: { target }, press, skin, clicked, reached } = guard;
  // A page that acts on the press itself takes the element away, or turns it off, or opens something over it.
  if (!plain(target).isConnected || !isShown(target) || isDisabled(target)) return '';
  if (skin) {
    const reacted = reached || encloses(target, focusedElement()) || witnessed()?.changed;
    return reacted ? '' : `the click went to ${mention(skin)}, which lies over it, and nothing came of that`;
  }
  // Firefox keeps from the page what a player's own controls take.
  if (clicked || witnessed()?.tookTouch() || matches(target, ':is(video, audio)[controls]')) return '';
  if (!press) return 'the page did not see the click';
  const stayed = boxesOf(target).some((box) => touches(box, { left: press.x, right: press.x, top: press.y, bottom: press.y }));
  if (stayed && !reaches(target, elementAt(press.x, press.y)) || attr(target, 'aria-expanded') === 'true') return '';
  return `it was pressed, but ${stayed ? 'was redrawn' : 'moved'} before the release, and so got no click`;
}

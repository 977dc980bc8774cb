// What an element passes down in a walk: clipping, transparency, the cursor.

import { elementAt, overlap, viewport } from '../dom/boxes.js';
import { remembered } from '../dom/memo.js';
import { attr, doc, matches, plain, props, styleOf, tagOf } from '../dom/nodes.js';
import { scrollsViewport } from '../dom/overflow.js';
import { isStruck } from '../dom/paint.js';
import { isRendered, LEAF_TAGS } from '../dom/rendered.js';
import { isInferred } from '../dom/sheets.js';
import { closest, encloses, parentOf } from '../dom/tree.js';
/** @import { Edges } from '../dom/boxes.js' */

/**
 * What an element passes on to its children.
 * @typedef {object} Scope
 * @property {Edges} clip the part of the viewport where they can show
 * @property {boolean} pointer the cursor is a hand already
 * @property {boolean} [inControl] within a button or link
 * @property {boolean} [muted] text is transparent or backstage; controls still count
 * @property {boolean} [backstage] within an aria-hidden element that a person does not read either
 * @property {boolean} [transparent]
 * @property {boolean} [ariaHidden]
 * @property {Element} [collapsedBy] an ancestor that clips them to nothing
 * @property {Element} [contentHidden] the element, if it has content-visibility: hidden
 * @property {Element} [clipper] the nearest element that clips its content
 * @property {Element} [fixed] the nearest element that has left its ancestors' clips
 * @property {boolean} [disabled]
 * @property {boolean} [inert]
 * @property {boolean} [struck] within words that are struck out of a line
 */

/** The clip of what is out of view. It is compared by identity, to skip asking for boxes. */
export const EMPTY_CLIP = { left: 1, top: 1, right: -1, bottom: -1 };

/**
 * Returns an element's scope. That may be outer itself, so no scope is changed once returned.
 * @type {(el: Element, style: CSSStyleDeclaration, display: string, outer: Scope, view: Edges) => Scope}
 */
export function scopeOf(el, style, display, outer, view) {
  const { cursor } = style;
  const pointer = cursor === 'pointer' || cursor === 'grab';
  if (isInferred(style) && pointer === outer.pointer && outer.clip === EMPTY_CLIP) return outer;
  const transparent = style.opacity === '0';
  const marked = attr(el, 'aria-hidden') !== null || attr(el, 'aria-disabled') !== null || attr(el, 'inert') !== null;
  const inline = display === 'inline' || display === 'contents';
  const struck = isStruck(style);
  if (inline && !marked && !transparent && !struck && pointer === outer.pointer) return outer;

  const scope = { ...outer };
  scope.pointer = pointer;
  scope.ariaHidden ||= marked && attr(el, 'aria-hidden') === 'true';
  if (marked && /^(true|false)$/.test(attr(el, 'aria-disabled') ?? '')) scope.disabled = attr(el, 'aria-disabled') === 'true';
  // A modal dialog escapes the inertness of what it is in.
  scope.inert = marked && attr(el, 'inert') !== null || scope.inert && !matches(el, ':modal');
  scope.transparent ||= transparent;
  scope.struck ||= struck;
  if (scope.ariaHidden && !outer.ariaHidden) scope.backstage = !isOnScreen(el, style);
  scope.muted = scope.transparent || scope.backstage;
  if (inline) return scope;

  // The cells of a row may come from several panels.
  if (scope.clip !== EMPTY_CLIP && attr(el, 'aria-rowindex') !== null) scope.clip = { ...scope.clip, left: view.left, right: view.right };
  // A positioned box is not clipped by the ancestors that it is not placed in.
  const { position } = style;
  if (position === 'fixed' || position === 'absolute' && outer.collapsedBy && !encloses(outer.collapsedBy, props(el).offsetParent)) {
    scope.clip = view;
    scope.collapsedBy = undefined;
    scope.fixed = el;
  }
  if (style.contentVisibility === 'hidden') scope.contentHidden = el;
  if (style.overflow === 'visible' || scrollsViewport(el)) {
    // Boxes are the dearest thing to ask for, and most of a long page is out of view.
    if (scope.clip !== EMPTY_CLIP && plain(el).childElementCount > 1 && isFarFrom(scope.clip, el)) scope.clip = EMPTY_CLIP;
  } else {
    const box = plain(el).getBoundingClientRect();
    scope.clip = scope.clip === EMPTY_CLIP ? EMPTY_CLIP : overlap(scope.clip, box);
    scope.clipper = el;
    const collapsed = box.height === 0 && style.overflowY !== 'visible' || box.width === 0 && style.overflowX !== 'visible';
    if (collapsed && !LEAF_TAGS.has(tagOf(el))) scope.collapsedBy = el;
  }
  return scope;
}

/** Whether an ancestor clips an element to nothing, as a shut accordion does. @type {(el: Element) => boolean} */
export const isCollapsed = (el) => (remembered(scopeOutsideWalk, el).collapsedBy ?? el) !== el;

/** @type {(el: Element) => Scope} */
function scopeOutsideWalk(el) {
  const [parent, style] = [parentOf(el), styleOf(el)];
  return scopeOf(el, style, style.display, parent ? remembered(scopeOutsideWalk, parent) : { clip: EMPTY_CLIP, pointer: false }, EMPTY_CLIP);
}

/** Whether an element, and what overflows it, lies well above or below a clip. @type {(clip: Edges, el: Element) => boolean} */
function isFarFrom(clip, el) {
  const { top } = plain(el).getBoundingClientRect();
  const margin = clip.bottom - clip.top;
  return top > clip.bottom + margin || top + plain(el).scrollHeight < clip.top - margin;
}

/**
 * Whether a person reads the text of an element that is hidden from screen readers. It is
 * not so for an icon font's ligature, a slide that is out of its frame, or the page behind a modal.
 * @type {(el: Element, style: CSSStyleDeclaration) => boolean}
 */
function isOnScreen(el, style) {
  const text = plain(el).textContent ?? '';
  const isLigature = /^\s*[a-z\d_-]+\s*$/.test(text) && styleOf(el).fontFamily !== styleOf(parentOf(el) ?? el).fontFamily && style.cursor !== 'text';
  if (isLigature || !/[\p{L}\p{N}]/u.test(text)) return false;
  const box = plain(el).getBoundingClientRect();
  if (box.width <= 1 || box.height <= 1 || box.right + scrollX <= 0 || box.bottom + scrollY <= 0) return false;
  const clipper = closest(parentOf(el), (outer) => /hidden|clip/.test(styleOf(outer).overflowX) && !scrollsViewport(outer));
  const frame = overlap(box, clipper ? plain(clipper).getBoundingClientRect() : { ...viewport(), top: -Infinity, bottom: Infinity });
  if (frame.right - frame.left <= 1 || frame.bottom - frame.top <= 1) return false;
  if ([...doc.querySelectorAll('[aria-modal=true], dialog:modal')].some((modal) => !encloses(modal, el) && isRendered(modal))) return false;
  const shown = overlap(frame, viewport());
  if (shown.bottom <= shown.top) return true;
  const hit = elementAt((shown.left + shown.right) / 2, (shown.top + shown.bottom) / 2);
  return hit !== null && (encloses(el, hit) || encloses(hit, el) && hit !== doc.documentElement);
}

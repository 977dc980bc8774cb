// Finds the point at which a person could reach an element, or the reason why
// there is none.

import { boxesOf, elementAt, hasArea, overlap, shows, viewport } from '../dom/boxes.js';
import { isShown, isTextField, labelsOf, standIn } from '../dom/fields.js';
import { listensFor } from '../dom/listeners.js';
import { attr, doc, isText, matches, plain, props, styleOf, tagOf } from '../dom/nodes.js';
import { Refuse } from '../dom/refuse.js';
import { imageOf, isOnCanvas, isRendered } from '../dom/rendered.js';
import { pointsInShape, pointsOnStroke } from '../dom/shapes.js';
import { visibleText } from '../dom/text.js';
import { nextFrame } from '../dom/timing.js';
import { closest, deepElements, elementOf, encloses, parentOf } from '../dom/tree.js';
import { mention } from '../aria/mention.js';
import { CONTROL_ROLES, roleOf } from '../aria/roles.js';
import { CHECKABLE_ROLES, VALUE_ROLES } from '../aria/states.js';
import { requireUsable } from './usable.js';
/** @import { Point } from '../dom/boxes.js' */

/** Whether a press on an element counts as one on the target. @typedef {(hit: Element) => boolean} Accepts */

/** Where to scroll an element to, in turn, to get it out from under sticky bars. @type {ScrollLogicalPosition[]} */
const ALIGNMENTS = ['center', 'end', 'start'];

/** The points of a box to try, as fractions of its size. */
export const SPOTS = [[.5, .5], [.25, .5], [.75, .5], [.5, .2], [.5, .8], [.08, .2], [.92, .2], [.08, .8], [.92, .8]];

/** How far a control's own wrapper may be above it, and how tall one may be around a small control. */
const SKIN_LEVELS = 3;
const SKIN_HEIGHT = 64;

/** How many shown ancestors are tried as the row whose hover brings a control out. */
const ROW_LEVELS = 3;

/** @typedef {{target: Element, accepts: Accepts}} Aim */

/** What was last aimed at in this document. @type {Aim | undefined} */
let aimed;

export const lastAim = () => aimed;

/** @type {(target: Element, accepts: Accepts) => void} */
export function settleOn(target, accepts) {
  aimed = { target, accepts };
}

/** Whether a click on hit is a click on el. @type {(el: Element, hit: Element | null) => boolean} */
export function reaches(el, hit) {
  // A picture has the areas of its map, which are not in it.
  if (encloses(el, hit) || hit !== null && tagOf(hit) === 'area' && el === imageOf(hit)) return true;
  const actor = closest(hit, (outer) => matches(outer, 'label, a[href], button, input, select, textarea'));
  return actor !== null && tagOf(actor) === 'label' && props(actor).control === el;
}

/**
 * Whether hit is a control's own skin or displayed value, which a person presses
 * in its place: the two share a wrapper of about the control's size, with no
 * other control in it.
 * @type {(el: Element, hit: Element) => boolean}
 */
function isSkinOf(el, hit) {
  let levels = 0;
  const wrapper = closest(el, (outer) => encloses(outer, hit) || ++levels > SKIN_LEVELS);
  if (!wrapper || levels > SKIN_LEVELS || matches(wrapper, 'html, body, form, dialog')) return false;
  if (plain(wrapper).getBoundingClientRect().height > Math.max(SKIN_HEIGHT, 1.5 * plain(el).getBoundingClientRect().height)) return false;
  const apart = closest(hit, (outer) => outer === wrapper || styleOf(outer).position === 'fixed' || /dialog|alert|status|progressbar|region/.test(roleOf(outer))
    || CONTROL_ROLES.has(roleOf(outer)) || attr(outer, 'aria-busy') === 'true');
  if (apart !== wrapper || /wait|progress|not-allowed/.test(styleOf(hit).cursor)) return false;
  /** @type {(other: Element) => boolean} */
  const isField = (other) => VALUE_ROLES.has(roleOf(other)) || CHECKABLE_ROLES.has(roleOf(other));
  if (deepElements(wrapper).some((other) => isField(other) && !encloses(el, other) && !encloses(other, el) && isRendered(other))) return false;
  // What lies over a button is mostly there to keep the mouse off it.
  return isField(el) || hit !== wrapper && !visibleText(hit) && (styleOf(hit).cursor === 'pointer' || listensFor(hit, 'click'));
}

/** Whether hit is a control of its own inside el, which would take the click. @type {(el: Element, hit: Element) => boolean} */
export function isNestedControl(el, hit) {
  const inner = closest(hit, (outer) => outer === el || CONTROL_ROLES.has(roleOf(outer)) || listensFor(outer, 'click'));
  return inner !== null && inner !== el && encloses(el, inner);
}

/**
 * Looks for a point as the page is scrolled now.
 * @type {(node: Node, accepts: Accepts) => {point?: Point, cover?: Element}}
 */
function findPoint(node, accepts) {
  const el = elementOf(node);
  /** @type {{point?: Point, cover?: Element}} */
  const found = {};
  /** @type {(point: Point) => boolean} */
  const isOnIt = ({ x, y }) => {
    const hit = elementAt(x, y);
    return hit !== null && accepts(hit);
  };
  const onStroke = pointsOnStroke(node).find(isOnIt);
  if (onStroke) return { point: onStroke };
  for (const surface of [node, ...isTextField(el) ? [] : labelsOf(el)]) {
    for (const whole of boxesOf(surface).slice(0, 8)) {
      const box = overlap(whole, viewport());
      if (box.right - box.left < 1 || box.bottom - box.top < 1) continue;
      for (const [across, down] of SPOTS) {
        const point = { x: Math.floor(box.left + (box.right - box.left) * across), y: Math.floor(box.top + (box.bottom - box.top) * down) };
        const hit = elementAt(point.x, point.y);
        if (!hit) continue;
        if (!accepts(hit)) found.cover ??= hit;
        else if (isNestedControl(el, hit)) found.point ??= point;
        else return { point };
      }
    }
  }
  found.point ??= pointsInShape(el).find(isOnIt);
  return found;
}

/**
 * Returns a point on a node, scrolling to it if need be. Only if there is none that
 * accepts will take, it settles for one on the node's skin.
 * @param {Node} node
 * @param {number} attempt after the first, a frame around this document did not show the point
 * @param {Accepts} accepts
 * @returns {Promise<{point: Point, accepts: Accepts}>}
 */
async function pointOn(node, attempt, accepts) {
  const el = elementOf(node);
  /** @type {Accepts} */
  const orSkin = (hit) => accepts(hit) || isSkinOf(el, hit);
  const look = () => {
    const direct = findPoint(node, accepts);
    return direct.point || !direct.cover ? { ...direct, accepts } : { ...findPoint(node, orSkin), accepts: orSkin };
  };
  const framed = window !== window.top;
  /** @type {{point?: Point, cover?: Element, accepts: Accepts}} */
  let found = framed && attempt ? { accepts } : look();
  if (found.point) return { point: found.point, accepts: found.accepts };

  const surface = standIn(el) ?? (tagOf(el) === 'area' ? imageOf(el) : undefined) ?? closest(el, (outer) => styleOf(outer).display !== 'contents') ?? el;
  for (let i = 0; i < ALIGNMENTS.length && !found.point; i++) {
    plain(surface).scrollIntoView({ block: ALIGNMENTS[(attempt + i) % ALIGNMENTS.length], inline: 'nearest', behavior: 'instant' });
    if (isText(node) && !shows(node, viewport())) scrollBy({ top: (boxesOf(node)[0]?.top ?? 0) - innerHeight / 2, behavior: 'instant' });
    const next = look();
    found = { ...next, cover: found.cover ?? next.cover };
  }
  if (found.point) {
    // The browser routes input by the last frame that it drew.
    await nextFrame();
    found = look();
  }
  if (found.point) return { point: found.point, accepts: found.accepts };
  if (styleOf(el).pointerEvents === 'none') throw new Refuse('blocked', 'it is disabled for the mouse (pointer-events: none)');
  if (found.cover && !encloses(found.cover, el)) throw new Refuse('covered', `it is covered by ${mention(found.cover)}`);
  if (found.cover && shows(node, viewport())) throw new Refuse('covered', `it is clipped or covered by ${mention(found.cover)}`);
  throw new Refuse('blocked', boxesOf(node).length ? 'it is outside the viewport and cannot be scrolled to' : 'it is not visible: it has no size');
}

/**
 * Aims at a node. If it is hidden or out of reach, the refusal says where the
 * row is that may bring it out when the mouse arrives.
 * @param {Node} node
 * @param {{attempt: number, press: boolean}} options
 * @param {Accepts} [accepts]
 * @returns {Promise<Point>}
 */
export async function aimAt(node, { attempt, press }, accepts = (hit) => reaches(elementOf(node), hit)) {
  const el = elementOf(node);
  if (isOnCanvas(el)) throw new Refuse('refused', 'it is drawn on a canvas, and has no place of its own; find it in a screenshot of the canvas, and use click_at');
  if (isShown(el)) requireUsable(el, { evenDisabled: !press });
  try {
    if (!isShown(el)) throw new Refuse('blocked', 'it is not visible');
    const found = await pointOn(node, attempt, accepts);
    settleOn(el, found.accepts);
    return found.point;
  } catch (error) {
    if (error instanceof Refuse) error.hover = await pointOnRowOf(el);
    throw error;
  }
}

/** Returns a point on the nearest ancestor that the mouse can reach, unless the mouse is there already. @type {(el: Element) => Promise<Point | undefined>} */
async function pointOnRowOf(el) {
  let levels = 0;
  for (let row = parentOf(el); row && row !== doc.body && levels < ROW_LEVELS; row = parentOf(row)) {
    if (!isRendered(row) || !hasArea(row)) continue;
    if (matches(row, ':hover')) break;
    const outer = row;
    const found = await pointOn(outer, 0, (hit) => encloses(outer, hit)).catch(() => undefined);
    if (found) return found.point;
    levels++;
  }
  return undefined;
}

// Brings out what a picture would lack: sections that show on scroll, what lies
// under a bar, and what a panel has scrolled away. It only ever scrolls.

import { elementAt, overlap, viewport } from '../dom/boxes.js';
import { idOf, nodeOf } from '../dom/ids.js';
import { doc, isElement, plain, props, styleOf, tagOf } from '../dom/nodes.js';
import { scrollsItself, scrollsViewport } from '../dom/overflow.js';
import { rectOf } from '../dom/rects.js';
import { Refuse } from '../dom/refuse.js';
import { LEAF_TAGS } from '../dom/rendered.js';
import { nextFrame } from '../dom/timing.js';
import { closest, deepElements, elementOf, encloses, parentOf } from '../dom/tree.js';
import { resolve } from '../snapshot/resolve.js';
import { disarm } from '../acting/act.js';
import { extent } from './geometry.js';
/** @import { Edges } from '../dom/boxes.js' */
/** @import { Rect } from '../dom/rects.js' */
/** @import { Binding } from '../snapshot/resolve.js' */

/** The share of the viewport from which a panel or a frame is the page itself. */
const PAGE_PANEL_SHARE = 0.4;

/** @type {(el: Element) => DOMRect} */
const outerBox = (el) => plain(el).getBoundingClientRect();
/** @type {(box: Edges) => number} */
const sizeOfEdges = (box) => Math.max(0, box.right - box.left) * Math.max(0, box.bottom - box.top);
/** @type {(box: Edges) => Rect} */
const edgesAsRect = (box) => ({ x: box.left, y: box.top, width: box.right - box.left, height: box.bottom - box.top });
/** @type {(el: Element) => boolean} */
const isPinnedBox = (el) => /fixed|sticky/.test(styleOf(el).position);
/** @type {(el: Element) => boolean} */
const leavesInk = (el) => plain(el).checkVisibility({ visibilityProperty: true, opacityProperty: true });
/** @type {(el: Element, top: number, left?: number) => void} */
const jumpScroll = (el, top, left = undefined) => plain(el).scrollTo({ top, left, behavior: 'instant' });

/** Returns the box in which an element shows its content. @type {(el: Element) => Edges} */
function clientEdges(el) {
  const { clientLeft, clientTop, clientWidth, clientHeight } = plain(el);
  const { left, top } = outerBox(el);
  return { left: left + clientLeft, top: top + clientTop, right: left + clientLeft + clientWidth, bottom: top + clientTop + clientHeight };
}

/** Scrolls to the top, and returns where that is: below zero in a reversed column. @type {(el: Element) => number} */
function rewindScroll(el) {
  jumpScroll(el, -plain(el).scrollHeight);
  return plain(el).scrollTop;
}

/** Returns the fixed and sticky boxes that are drawn in front of a part of an element. @type {(el: Element, part: Edges) => Element[]} */
const pinnedOver = (el, part) => deepElements(document, true).filter((other) => {
  if (!isPinnedBox(other) || encloses(other, el) || !leavesInk(other)) return false;
  const shared = overlap(overlap(outerBox(other), part), viewport());
  if (shared.right - shared.left < 1 || shared.bottom - shared.top < 1) return false;
  return encloses(other, elementAt((shared.left + shared.right) / 2, (shared.top + shared.bottom) / 2));
});

/** Returns the panels and frames that scroll in place of the document, the largest first. @returns {Element[]} */
function pagePanels() {
  if (extent().height > innerHeight * 1.25) return [];
  /** @type {(el: Element) => number} */
  const share = (el) => sizeOfEdges(overlap(outerBox(el), viewport())) / sizeOfEdges(viewport());
  return deepElements(document, true)
    .filter((el) => (tagOf(el) === 'iframe' || scrollsItself(el, styleOf(el), 'y')) && share(el) >= PAGE_PANEL_SHARE && leavesInk(el))
    .sort((a, b) => share(b) - share(a));
}

/**
 * The state of a pass over the page.
 * @typedef {object} Sweep
 * @property {Element} scroller
 * @property {{el: Element, top: number, left: number}[]} before the scroll positions to put back
 * @property {number} origin the scroller's position at its top
 * @property {number} reached how far down the page has been in view
 * @property {Set<Element>} suspects what was invisible at the start, or has changed since
 * @property {Map<Element, {parent: Element | null, place: Edges}>} shown the suspects that were seen, and where in the scroller
 * @property {MutationObserver} changes
 */

/** @type {Sweep | undefined} */
let pageSweep;

/** Begins a pass over the page, and returns what scrolls it. */
export function beginSweep() {
  endSweep();
  const panels = pagePanels();
  const panel = panels.find((el) => tagOf(el) !== 'iframe');
  const frame = panels.find((el) => tagOf(el) === 'iframe');
  const root = doc.scrollingElement ?? doc.documentElement;
  const scroller = panel ?? root;
  if (!scroller) return {};
  const before = [root, scroller].map((el) => ({ el, top: plain(el).scrollTop, left: plain(el).scrollLeft }));
  const suspects = new Set(deepElements(document, true).filter((el) => styleOf(el).opacity === '0' || styleOf(el).visibility === 'hidden'));
  const changes = new MutationObserver((records) => {
    for (const record of records) {
      for (const node of record.attributeName ? [record.target] : record.addedNodes) if (isElement(node)) suspects.add(node);
    }
  });
  changes.observe(document, { subtree: true, childList: true, attributes: true });
  jumpScroll(root, 0, 0);
  pageSweep = { scroller, before, origin: rewindScroll(scroller), reached: 0, suspects, shown: new Map(), changes };
  return {
    panel: panel && idOf(panel), frame: frame && idOf(frame), morePanels: panels.some((el) => el !== panel && el !== frame),
    screen: panel ? plain(panel).clientHeight : innerHeight, height: panel ? plain(panel).scrollHeight : extent().height,
  };
}

/** Returns an element's box as it lies when the scroller is at zero. @type {(el: Element, scroller: Element) => Edges} */
function placeInScroller(el, scroller) {
  const { left, right, top, bottom } = outerBox(el);
  const { scrollTop } = plain(scroller);
  return { left, right, top: top + scrollTop, bottom: bottom + scrollTop };
}

/** Shows one screen of the page for a frame. @param {{top: number}} options */
export async function sweepTo({ top }) {
  if (!pageSweep) return;
  const state = pageSweep;
  const { scroller, suspects, shown } = state;
  jumpScroll(scroller, state.origin + top);
  await nextFrame();
  state.reached = Math.max(state.reached, plain(scroller).scrollTop - state.origin + Math.min(innerHeight, plain(scroller).clientHeight));
  for (const el of suspects) {
    if (shown.has(el) || !sizeOfEdges(overlap(outerBox(el), viewport())) || closest(el, (outer) => isPinnedBox(outer) && !encloses(outer, scroller))) continue;
    // One that is fading in has no opacity yet.
    if (leavesInk(el) || plain(el).getAnimations().length) shown.set(el, { parent: parentOf(el), place: placeInScroller(el, scroller) });
  }
}

/** Says what the page lacks now that it has been swept and is at its top again. */
export function sweepOutcome() {
  if (!pageSweep) return {};
  const { scroller, shown, reached, origin } = pageSweep;
  // A slide or a placeholder has given way to something else; a section that hides leaves a gap.
  /** @type {(parent: Element, place: Edges) => boolean} */
  const isRefilled = (parent, place) => [...plain(parent).children].some((el) => leavesInk(el)
    && (plain(el).hasChildNodes() || LEAF_TAGS.has(tagOf(el))) && sizeOfEdges(overlap(placeInScroller(el, scroller), place)) > 0);
  const hidAgain = [...shown].some(([el, { parent, place }]) => !leavesInk(el) && parent && leavesInk(parent) && !isRefilled(parent, place));
  const stillHiddenBelow = [...pageSweep.suspects].some((el) => !leavesInk(el) && sizeOfEdges(outerBox(el)) > 0 && placeInScroller(el, scroller).top - origin >= reached);
  const unseen = plain(scroller).scrollHeight - reached;
  return { hidAgain, unseenFrom: unseen > innerHeight / 2 || unseen > 1 && stillHiddenBelow ? Math.round(reached) : 0 };
}

/** Puts the scroll positions back. */
export function endSweep() {
  if (!pageSweep) return;
  pageSweep.changes.disconnect();
  for (const { el, top, left } of pageSweep.before) jumpScroll(el, top, left);
  pageSweep = undefined;
  disarm(); // no snapshot follows to do it
}

/** Returns the ancestors that cut off an element's overflow, the nearest first. @type {(el: Element) => Element[]} */
function clippersOf(el) {
  const clippers = [];
  let { position } = styleOf(el);
  for (let outer = parentOf(el); outer && !scrollsViewport(outer); outer = parentOf(outer)) {
    const style = styleOf(outer);
    const holdsFixed = style.transform !== 'none' || /paint|layout|strict|content/.test(style.contain);
    if (!holdsFixed && (position === 'fixed' || position === 'absolute' && style.position === 'static')) continue;
    ({ position } = style);
    if (style.overflow !== 'visible' && !/^(inline|contents)$/.test(style.display)) clippers.push(outer);
  }
  return clippers;
}

/**
 * Scrolls an element out from under any bar, and says what still keeps a part of it from a picture.
 * panel is given if scrolling that alone would show the rest; the element begins at offset in its content.
 * @param {{target: Binding}} options
 */
export async function uncover({ target }) {
  const node = resolve(target);
  const el = elementOf(node);
  const edges = () => {
    const { x = 0, y = 0, width = 0, height = 0 } = rectOf(node) ?? {};
    return { left: x, top: y, right: x + width, bottom: y + height };
  };
  const isCovered = () => pinnedOver(el, edges()).some((other) => !encloses(el, other));
  /** @type {(block: ScrollLogicalPosition) => () => void} */
  const align = (block) => () => plain(el).scrollIntoView({ block, inline: 'nearest', behavior: 'instant' });
  const framed = window.parent !== window;
  if (framed) align('center')(); // a frame cannot see the bars of the page around it
  // The last is for an element that is taller than the room between the bars.
  for (const move of [align('center'), align('end'), align('start'), () => window.scrollTo({ top: 0, behavior: 'instant' })]) {
    if (!isCovered()) break;
    move();
    await nextFrame();
  }

  const box = edges();
  /** @type {(room: Edges) => boolean} */
  const cutsWidth = (room) => box.left < room.left - 1 || box.right > room.right + 1;
  /** @type {(room: Edges) => boolean} */
  const cutsHeight = (room) => box.top < room.top - 1 || box.bottom > room.bottom + 1;
  /** @type {(outer: Element) => Edges} */
  const roomIn = (outer) => {
    const { overflowX, overflowY } = styleOf(outer);
    // Client sizes know nothing of transforms.
    const room = Math.abs(outerBox(outer).width - props(outer).offsetWidth) < 1 ? clientEdges(outer) : outerBox(outer);
    const [across, down] = [overflowX === 'visible' ? box : room, overflowY === 'visible' ? box : room];
    return { left: across.left, right: across.right, top: down.top, bottom: down.bottom };
  };
  const cutters = clippersOf(el).filter((outer) => cutsWidth(roomIn(outer)) || cutsHeight(roomIn(outer)));
  const [panel] = cutters;
  if (panel && !framed && scrollsItself(panel, styleOf(panel), 'y') && !cutsWidth(roomIn(panel))
    && cutters.every((outer) => sizeOfEdges(overlap(roomIn(outer), roomIn(panel))) >= 0.99 * sizeOfEdges(roomIn(panel)))) {
    rewindScroll(panel);
    return { clipped: true, covered: false, panel: idOf(panel), offset: edges().top - clientEdges(panel).top };
  }
  const heldToViewport = framed || closest(el, (outer) => styleOf(outer).position === 'fixed') !== null;
  return { clipped: cutters.length > 0 || heldToViewport && (cutsWidth(viewport()) || cutsHeight(viewport())), covered: isCovered() };
}

/**
 * Scrolls a panel until its content from an offset on shows, clear of the bars at its top and bottom.
 * @param {{id: number, from: number}} options
 */
export async function panelBand({ id, from }) {
  const panel = /** @type {Element | undefined} */ (nodeOf(id));
  if (!panel) throw new Refuse('gone', 'the panel that scrolls it has gone');
  const origin = rewindScroll(panel);
  /** @param {number} top */
  const bandAt = async (top) => {
    jumpScroll(panel, origin + top);
    await nextFrame();
    const room = clientEdges(panel);
    const { scrollTop, scrollHeight, clientHeight } = plain(panel);
    const scrolled = scrollTop - origin;
    const pinned = pinnedOver(panel, room);
    const bars = pinned.filter((el) => outerBox(el).width >= (room.right - room.left) / 2 && outerBox(el).height < clientHeight * 0.4);
    const clear = { ...room };
    const slack = 1 + parseFloat(styleOf(panel).paddingTop); // a sticky bar stops at the padding
    // At either end of the content a bar is in its own place, and belongs in the picture.
    for (const bar of bars.map(outerBox).sort((a, b) => a.top - b.top)) {
      if (scrolled >= 1 && bar.top <= clear.top + slack) clear.top = Math.max(clear.top, bar.bottom);
    }
    for (const bar of bars.map(outerBox).sort((a, b) => b.bottom - a.bottom)) {
      if (scrolled + clientHeight < scrollHeight - 1 && bar.bottom >= clear.bottom - slack) clear.bottom = Math.min(clear.bottom, bar.top);
    }
    return {
      clear: edgesAsRect(clear), room: edgesAsRect(room), offset: scrolled + clear.top - room.top, height: scrollHeight,
      crowded: pinned.some((el) => !bars.includes(el)),
    };
  };
  const band = await bandAt(Math.floor(from));
  return band.offset > from ? bandAt(Math.floor(from - (band.clear.y - band.room.y))) : band;
}

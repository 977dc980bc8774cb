// Where a drag ends, and whether anything came of it.

import { elementAt, overlap } from '../dom/boxes.js';
import { nodeOf } from '../dom/ids.js';
import { matches, plain } from '../dom/nodes.js';
import { rectOf } from '../dom/rects.js';
import { Refuse } from '../dom/refuse.js';
import { nextFrame } from '../dom/timing.js';
import { elementOf, encloses } from '../dom/tree.js';
import { witnessed } from '../watching/watch.js';
import { SPOTS } from './aim.js';
import { windowOn } from './point.js';
/** @import { Edges } from '../dom/boxes.js' */
/** @import { Rect } from '../dom/rects.js' */
/** @import { Binding } from '../snapshot/resolve.js' */

/** Returns the part of a node's box that its panels and the viewport let show. @type {(node: Node) => Edges | undefined} */
function shownPart(node) {
  const rect = rectOf(node);
  if (!rect) return undefined;
  const part = overlap({ left: rect.x, top: rect.y, right: rect.x + rect.width, bottom: rect.y + rect.height }, windowOn(elementOf(node)));
  return part.right - part.left >= 1 && part.bottom - part.top >= 1 ? part : undefined;
}

/**
 * Returns a box around the place at which to drop on an element: what shows of it, or an uncovered part of that.
 * @param {{target: Binding}} options
 * @returns {Promise<Rect>}
 */
export async function dropArea({ target }) {
  // A drag may have hidden or renamed it, so it is not resolved again.
  const node = nodeOf(target.id);
  if (!node) throw new Refuse('gone', 'it left the page when the drag began');
  const el = elementOf(node);
  const spotOn = (/** @type {Edges} */ part) => SPOTS.find(([across, down]) =>
    encloses(el, elementAt(part.left + (part.right - part.left) * across, part.top + (part.bottom - part.top) * down)));
  let part = shownPart(node);
  const { height } = plain(el).getBoundingClientRect();
  // Of a row that is half out of view, what shows is not its middle.
  if (!part || height < innerHeight / 2 && part.bottom - part.top < height - 1) {
    plain(el).scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
    await nextFrame();
    part = shownPart(node);
  }
  if (!part) throw new Refuse('refused', 'it is not visible');
  // With no spot, a shield that the page has put up for the drag covers all.
  const [across, down] = spotOn(part) ?? SPOTS[0];
  const whole = { width: part.right - part.left, height: part.bottom - part.top };
  const size = { width: whole.width * 2 * Math.min(across, 1 - across), height: whole.height * 2 * Math.min(down, 1 - down) };
  return { x: part.left + whole.width * across - size.width / 2, y: part.top + whole.height * down - size.height / 2, ...size };
}

/** Tells what this document has seen of a drag. */
export function dragOutcome() {
  const seen = witnessed();
  const over = seen?.pressedOn;
  return {
    native: seen?.dragStarted === true, dropped: seen?.dropped === true,
    // What happens in these leaves no trace in the DOM.
    reacted: seen?.changed === true || seen?.scrolled === true || over !== undefined && matches(over, 'canvas, input, textarea, video, object, embed'),
  };
}

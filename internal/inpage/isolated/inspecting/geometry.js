// Where things are, for screenshots.

import { isShown } from '../dom/fields.js';
import { nodeOf } from '../dom/ids.js';
import { attr, doc, plain, props, styleOf } from '../dom/nodes.js';
import { rectOf } from '../dom/rects.js';
import { Refuse } from '../dom/refuse.js';
import { isRendered } from '../dom/rendered.js';
import { nextFrame } from '../dom/timing.js';
import { deepElements, elementOf } from '../dom/tree.js';
import { resolve } from '../snapshot/resolve.js';
/** @import { Binding } from '../snapshot/resolve.js' */

/** Returns the place of each node in the viewport, or null. @param {{ids: number[]}} options */
export const rects = (options) => options.ids.map((id) => {
  const node = nodeOf(id);
  return node ? rectOf(node) : null;
});

/** Scrolls a ref's node into view. @param {{target: Binding}} options */
export async function reveal({ target }) {
  const node = resolve(target);
  if (!isShown(elementOf(node)) || !rectOf(node)) throw new Refuse('refused', 'it is not visible');
  plain(elementOf(node)).scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  await nextFrame();
  return true;
}

/** A page that runs from right to left overflows to the left of scrollX = 0, and a picture's coordinates begin there. */
function overflowToTheLeft() {
  const root = doc.scrollingElement;
  if (!root) return 0;
  const { direction, writingMode } = styleOf(doc.body ?? root);
  const leftward = writingMode === 'horizontal-tb' ? direction === 'rtl' : writingMode.endsWith('-rl');
  return leftward ? root.scrollWidth - root.clientWidth : 0;
}

/** Returns the viewport's place in the document, and the document's height. */
export function extent() {
  const view = /** @type {VisualViewport} */ (visualViewport);
  const heights = [doc.documentElement, doc.body].map((el) => el?.scrollHeight ?? 0);
  return { view: { x: scrollX + overflowToTheLeft(), y: scrollY, width: Math.round(view.width), height: innerHeight }, height: Math.max(innerHeight, ...heights) };
}

/**
 * Resolves when fonts, and images if asked, have loaded or failed; or after a while.
 * @param {{images: boolean, patience: number}} options
 * @returns {Promise<string>} what is still loading
 */
export async function assets({ images, patience }) {
  const deadline = performance.now() + patience;
  // The only write to the DOM, and undone at once: a lazy image far below would never load.
  const pictures = images ? deepElements(document, true).filter((el) => el instanceof HTMLImageElement && isRendered(el)).map(props) : [];
  for (const image of pictures.filter((el) => el.loading === 'lazy' && !el.complete)) {
    const stated = attr(image, 'loading');
    image.loading = 'eager';
    image.setAttribute('loading', stated);
  }
  for (;;) {
    plain(doc.documentElement).getBoundingClientRect(); // layout is what starts a font loading
    const waiting = doc.fonts.status === 'loading' && [...doc.fonts].some((font) => font.status === 'loading') ? 'fonts'
      : pictures.some((image) => !image.complete) ? 'images' : '';
    if (!waiting || performance.now() > deadline) return waiting;
    await nextFrame();
  }
}

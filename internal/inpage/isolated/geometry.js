// Where things are, for screenshots.

/** @typedef {{x: number, y: number, width: number, height: number}} Rect */

/** @type {(node: Node) => Rect | null} */
function rectOf(node) {
  const el = elementOf(node);
  const boxes = boxesOf(surfaceOf(el) ?? (isElement(node) && !hasArea(el) ? standIn(el) ?? node : node));
  if (!boxes.length) return null;
  const { left, top, right, bottom } = boxes.reduce((/** @type {Edges} */ all, box) => ({
    left: Math.min(all.left, box.left), top: Math.min(all.top, box.top),
    right: Math.max(all.right, box.right), bottom: Math.max(all.bottom, box.bottom),
  }), boxes[0]);
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** Returns the place of each node in the viewport, or null. @param {{ids: number[]}} options */
const rects = (options) => options.ids.map((id) => {
  const node = nodeOf(id);
  return node ? rectOf(node) : null;
});

/** Scrolls a ref's node into view. @param {{target: Binding}} options */
async function reveal({ target }) {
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
function extent() {
  const view = /** @type {VisualViewport} */ (visualViewport);
  const heights = [doc.documentElement, doc.body].map((el) => el?.scrollHeight ?? 0);
  return { view: { x: scrollX + overflowToTheLeft(), y: scrollY, width: Math.round(view.width), height: innerHeight }, height: Math.max(innerHeight, ...heights) };
}

/**
 * Resolves when fonts, and images if asked, have loaded or failed; or after a while.
 * @param {{images: boolean, patience: number}} options
 * @returns {Promise<string>} what is still loading
 */
async function assets({ images, patience }) {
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

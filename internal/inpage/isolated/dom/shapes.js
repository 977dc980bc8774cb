// What is no rectangle: an image map's areas, and the shapes of SVG.

import { styleOf, tagOf } from './nodes.js';
import { areasOf, imageOf } from './rendered.js';
/** @import { Point } from './boxes.js' */

/** How many corners stand for a curve. */
const CURVE_CORNERS = 32;
const CURVE_SHARES = Array.from({ length: CURVE_CORNERS }, (_, i) => i / CURVE_CORNERS);

/** Returns an area's corners in the viewport, or none if its image does not show. @type {(area: Element, image?: Element) => Point[]} */
export function outlineOf(area, image = imageOf(area)) {
  const { shape, coords } = /** @type {HTMLAreaElement} */ (area);
  const box = image?.getBoundingClientRect();
  if (!box) return [];
  const numbers = /^default/i.test(shape) ? [0, 0, box.width, box.height] : coords.trim().split(/[\s,;]+/).map(parseFloat);
  const [a, b, c, d] = numbers;
  const corners = /^poly/i.test(shape) ? numbers.flatMap((x, i) => i % 2 || i + 1 === numbers.length ? [] : [[x, numbers[i + 1]]])
    : /^circ/i.test(shape) ? CURVE_SHARES.map((share) => [a + c * Math.cos(share * 2 * Math.PI), b + c * Math.sin(share * 2 * Math.PI)])
      : [[a, b], [c, b], [c, d], [a, d]];
  return corners.map(([x, y]) => ({ x: box.left + x, y: box.top + y }));
}

/** A point is inside an outline if a ray from it crosses that an odd number of times. @type {(corners: Point[], x: number, y: number) => boolean} */
const surrounds = (corners, x, y) => corners.filter((from, i) => {
  const to = corners[(i + 1) % corners.length];
  return from.y > y !== to.y > y && x < from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
}).length % 2 === 1;

/** Returns the area of an image's map that has a point. @type {(image: Element, x: number, y: number) => Element | undefined} */
export const areaAt = (image, x, y) => areasOf(image).find((area) => surrounds(outlineOf(area, image), x, y));

/** @type {(shape: SVGGeometryElement, shares: number[]) => Point[]} */
const pointsAlong = (shape, shares) => shares.map((share) => {
  const { x, y } = shape.getPointAtLength(shape.getTotalLength() * share).matrixTransform(shape.getScreenCTM() ?? undefined);
  return { x, y };
});

/** Returns points on a line's stroke, which may miss all of its box's own. @type {(node: Node) => Point[]} */
export const pointsOnStroke = (node) => node instanceof SVGGeometryElement && (styleOf(node).fill === 'none' || tagOf(node) === 'line') ? pointsAlong(node, [.5, .3, .7, .1, .9]) : [];

/** Returns points of which one is inside a shape, however it bends: some three neighbouring corners enclose only the shape. @type {(el: Element) => Point[]} */
export function pointsInShape(el) {
  const corners = tagOf(el) === 'area' ? outlineOf(el) : el instanceof SVGGeometryElement ? pointsAlong(el, CURVE_SHARES) : [];
  return corners.map((_, i) => {
    const three = [0, 1, 2].map((step) => corners[(i + step) % corners.length]);
    return { x: Math.round(three.reduce((sum, { x }) => sum + x, 0) / 3), y: Math.round(three.reduce((sum, { y }) => sum + y, 0) / 3) };
  });
}

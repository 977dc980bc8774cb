// Which elements the browser draws.

import { attr, doc, plain, styleOf, tagOf } from './nodes.js';
import { setOf } from './strings.js';
import { closest, parentOf } from './tree.js';

export const UNRENDERED_TAGS = setOf('script style noscript template head title meta link desc defs metadata datalist');

/** Elements whose children are not rendered. */
export const LEAF_TAGS = setOf('audio frame iframe img input meter progress textarea video');

/** Whether an element has a box, or children that may. @type {(el: Element) => boolean} */
export function isRendered(el) {
  if (plain(el).checkVisibility({ visibilityProperty: true })) return true;
  if (tagOf(el) === 'area') return imageOf(el) !== undefined;
  const parent = parentOf(el);
  return styleOf(el).display === 'contents' && parent !== null && isRendered(parent);
}

/** @type {(image: Element) => Element[]} */
export function areasOf(image) {
  const name = attr(image, 'usemap')?.slice(1);
  const map = name ? [...doc.querySelectorAll('map')].find((other) => other.name === name || other.id === name) : undefined;
  return [...map?.querySelectorAll('area[href]') ?? []];
}

/** @type {(area: Element) => Element | undefined} */
export const imageOf = (area) => [...doc.querySelectorAll('img[usemap]')].find((image) => isRendered(image) && areasOf(image).includes(area));

/** Whether an element only stands for something that a canvas draws. @type {(el: Element) => boolean} */
export const isOnCanvas = (el) => closest(parentOf(el), (outer) => tagOf(outer) === 'canvas') !== null;

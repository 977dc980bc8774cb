// What an element's own background lets through.

import { styleOf } from './nodes.js';

/** @type {(el: Element) => number} */
const backgroundAlpha = (el) => Number(/(?:^rgba\(.*,|\/) ([\d.]+)\)$/.exec(styleOf(el).backgroundColor)?.[1] ?? 1);

/** @type {(el: Element) => boolean} */
export const isClear = (el) => styleOf(el).opacity === '0' || backgroundAlpha(el) === 0 && styleOf(el).backgroundImage === 'none';

/** @type {(el: Element) => boolean} */
export const isOpaque = (el) => backgroundAlpha(el) === 1 && styleOf(el).opacity === '1';

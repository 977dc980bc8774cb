// How an element is painted, where that changes what a person reads.

import { styleOf } from './nodes.js';

/** @type {(el: Element) => number} */
const backgroundAlpha = (el) => Number(/(?:^rgba\(.*,|\/) ([\d.]+)\)$/.exec(styleOf(el).backgroundColor)?.[1] ?? 1);

/** @type {(el: Element) => boolean} */
export const isClear = (el) => styleOf(el).opacity === '0' || backgroundAlpha(el) === 0 && styleOf(el).backgroundImage === 'none';

/** @type {(el: Element) => boolean} */
export const isOpaque = (el) => backgroundAlpha(el) === 1 && styleOf(el).opacity === '1';

/** Whether a style strikes words out of a line, as an edit or an old price is. @type {(style: CSSStyleDeclaration) => boolean} */
export const isStruck = (style) => style.textDecorationLine.includes('line-through') && style.display.startsWith('inline');

// What scrolls: an element itself, or the viewport.

import { doc, plain, styleOf, tagOf } from './nodes.js';

/** Whether an element's overflow is really the viewport's. @type {(el: Element) => boolean} */
export const scrollsViewport = (el) => tagOf(el) === 'html' || tagOf(el) === 'body' && styleOf(doc.documentElement).overflow === 'visible';

/** @type {(el: Element, style: CSSStyleDeclaration, axis?: 'x' | 'y') => boolean} */
export function scrollsItself(el, style, axis = undefined) {
  if (scrollsViewport(el)) return false;
  const box = plain(el);
  return axis !== 'x' && /auto|scroll/.test(style.overflowY) && box.scrollHeight > box.clientHeight + 1
    || axis !== 'y' && /auto|scroll/.test(style.overflowX) && box.scrollWidth > box.clientWidth + 1;
}

/** Whether a person can scroll the document. @type {(axis: 'x' | 'y') => boolean} */
export function viewportScrolls(axis) {
  const root = doc.scrollingElement;
  if (!root) return false;
  const style = styleOf(doc.body && scrollsViewport(doc.body) ? doc.body : doc.documentElement);
  if (/hidden|clip/.test(axis === 'x' ? style.overflowX : style.overflowY)) return false;
  return axis === 'x' ? root.scrollWidth > root.clientWidth + 1 : root.scrollHeight > root.clientHeight + 1;
}

// Which elements a modal dialog has put out of reach, for a search by role.

import { isVisible, shows, viewport } from '../dom/boxes.js';
import { attr, matches } from '../dom/nodes.js';
import { closest, deepElements, encloses } from '../dom/tree.js';
import { behindBackdrop } from '../snapshot/inert.js';
import { openModal } from '../acting/usable.js';

/** As in package locator, where an element that is out has no standing. */
export const STANDING = { foremost: 0, yielding: 1, reserve: 2, out: 3 };

/** @type {(el: Element) => boolean} */
const isWithdrawn = (el) => closest(el, (outer) => attr(outer, 'aria-hidden') === 'true' || attr(outer, 'inert') !== null) !== null;

/**
 * Returns the standing of each of some elements. One that the page has withdrawn for a dialog's sake is out.
 * One that is only withdrawn, or only covered, can still be seen, and is found if no other is.
 * @type {(elements: Element[]) => number[]}
 */
export function standingsOf(elements) {
  if (!elements.length) return [];
  const modal = openModal();
  const dialog = modal ?? deepElements(document, true).find((el) => matches(el, 'dialog, [role=dialog], [role=alertdialog]') && isVisible(el) && !isWithdrawn(el));
  const view = viewport();
  const covered = new Set([...behindBackdrop(() => elements.map((node) => ({ node, inView: shows(node, view), modal: Boolean(dialog) })))].map(({ node }) => node));
  return elements.map((el) => {
    const outside = dialog && !encloses(dialog, el);
    if (isWithdrawn(el) && (outside || !modal)) return outside && (modal || covered.has(el) || matches(dialog, '[aria-modal=true]')) ? STANDING.out : STANDING.reserve;
    return (modal ? outside : covered.has(el)) ? STANDING.reserve : STANDING.foremost;
  });
}

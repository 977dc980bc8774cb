// What a person can click though no role says so. The walk finds candidates,
// and tidy.js withdraws those that only listen for the controls in them.

/** Whether a click anywhere in an item goes to it, so that nothing inside is clickable by itself. @type {(item: Item) => boolean} */
const isClickedAsOne = (item) => item.role === 'button' || item.role === 'link';

/**
 * Returns the sign by which an element seems clickable, if there is one.
 * @type {(el: Element, tag: string, outer: Scope, scope: Scope) => 'pointer' | 'listener' | undefined}
 */
function clickableBy(el, tag, outer, scope) {
  // The cursor is inherited, so only the element where the hand begins counts.
  const pointer = scope.pointer && !outer.pointer;
  const listener = listensFor(el, 'click') || listensFor(el, 'drop') || attr(el, 'draggable') === 'true';
  if (!pointer && !listener || outer.inControl || tag === 'html' || tag === 'body') return undefined;
  // The label's control has the ref.
  if (tag === 'label' && props(el).control && (isRendered(props(el).control) || standIn(props(el).control))) return undefined;
  if (!boxesOf(el).length || styleOf(el).cursor.endsWith('resize')) return undefined;
  return pointer ? 'pointer' : 'listener';
}

/** Returns the visible label through which a person operates an input. @type {(el: Element) => Element | undefined} */
const standIn = (el) => tagOf(el) === 'input' && /^(checkbox|radio|file)$/.test(props(el).type) ? labelsOf(el).find(isRendered) : undefined;

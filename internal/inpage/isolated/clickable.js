// What a person can click though no role says so. The walk finds candidates,
// and tidy.js withdraws those that only listen for the controls in them.

/** @type {(item: Item) => boolean} */
const isClickedAsOne = (item) => item.role === 'button' || item.role === 'link';

/** @type {(el: Element, tag: string, outer: Scope, scope: Scope) => 'pointer' | 'listener' | undefined} */
function clickableBy(el, tag, outer, scope) {
  const pointer = scope.pointer && !outer.pointer;
  const listener = listensFor(el, 'click') || attr(el, 'draggable') === 'true';
  if (!pointer && !listener || outer.inControl || tag === 'html' || tag === 'body') return undefined;
  if (tag === 'label' && props(el).control && (isRendered(props(el).control) || standIn(props(el).control))) return undefined;
  if (!boxesOf(el).length || styleOf(el).cursor.endsWith('resize')) return undefined;
  return pointer ? 'pointer' : 'listener';
}

/** Returns the visible label through which a person operates an input. @type {(el: Element) => Element | undefined} */
const standIn = (el) => tagOf(el) === 'input' && /^(checkbox|radio|file)$/.test(props(el).type) ? labelsOf(el).find(isRendered) : undefined;

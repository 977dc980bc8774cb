// The elements that may have a closed shadow root, which only the provider can look into.

import { hasArea } from './boxes.js';
import { matches, tagOf } from './nodes.js';
import { canHostShadow, shadowOf } from './tree.js';

/** Possible hosts of a closed root that have been looked into, and whether they were defined then. @type {WeakMap<Element, boolean>} */
const inspected = new WeakMap();

/** The elements that the last snapshot wants the provider to look into. @type {Set<Element>} */
const suspects = new Set();

/**
 * Notes an element that may have a closed shadow root. Asking about every
 * element takes too long, so the walk names only custom elements, and others
 * that take up room which their own children do not explain.
 * @param {Element} el
 */
export function suspectClosedRoot(el) {
  const tag = tagOf(el);
  if (!canHostShadow(tag) || shadowOf(el) || suspects.has(el)) return;
  // Look again once a custom element is defined, because that is when it gets its root.
  if (inspected.get(el) !== matches(el, ':defined') && (tag.includes('-') || hasArea(el))) suspects.add(el);
}

/** @returns {Element[]} */
export function takeSuspects() {
  const taken = [...suspects].slice(0, 2000);
  for (const el of taken) inspected.set(el, matches(el, ':defined'));
  return taken;
}

export const hasSuspects = () => suspects.size > 0;
export const forgetSuspects = () => suspects.clear();

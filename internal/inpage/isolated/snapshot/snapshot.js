// The tree of a document, in the form that Go reads.

import { foldIdOf, forgetRemovedNodes, idOf, isFold, nodeOf } from '../dom/ids.js';
import { doc } from '../dom/nodes.js';
import { viewportScrolls } from '../dom/overflow.js';
import { forgetSuspects, hasSuspects } from '../dom/suspects.js';
import { elementCount, elementOf, NODE_LIMIT } from '../dom/tree.js';
import { isVolatile, trackName } from './drift.js';
import { FOLD_FROM, foldRuns } from './folds.js';
import { addHints } from './hints.js';
import { controlsIn } from './item.js';
import { trackRows } from './rows.js';
import { tidy } from './tidy.js';
import { Walk } from './walk.js';
/** @import { Item } from './item.js' */

const FLAG = { control: 1, prose: 2, inView: 4, modal: 8, volatile: 16, partial: 32, tooltip: 64 };

/** As in tree.go: role, states, name, value, placeholder, URL, hint. */
const TEXTS_PER_NODE = 7;

/** The most characters that one document sends. */
const TEXT_LIMIT = 16_000_000;

/** The names in the last snapshot. @type {string[]} */
let lastTexts = [];

/** Whether the last snapshot had a text. A very long one is not searched. @type {(text: string) => boolean} */
export const wasShown = (text) => lastTexts.length < 20_000 && lastTexts.filter(Boolean).join(' ').includes(text);

/** @returns {{url: string, title: string, status: number, scrolls: boolean, elements: number}} */
export function pageFacts() {
  const entry = /** @type {PerformanceNavigationTiming | undefined} */ (performance.getEntriesByType('navigation')[0]);
  return {
    url: location.href,
    title: doc.title,
    status: entry?.responseStatus ?? 0,
    scrolls: viewportScrolls('y'),
    elements: elementCount(),
  };
}

/** @param {{id?: number}} options id picks a subtree */
export function snapshot({ id }) {
  forgetRemovedNodes();
  forgetSuspects();
  const start = id ? nodeOf(id) : doc.documentElement;
  const walk = new Walk();
  // The browser's error page is not the site's, and differs between builds.
  const whole = start && location.protocol !== 'chrome-error:' ? tidy(walk.run(elementOf(start)), walk) : [];
  const controls = controlsIn(whole);
  trackRows(controls);
  const hinted = addHints(controls);
  const items = hinted >= FOLD_FROM && !(id && isFold(id)) ? foldRuns(whole) : whole;

  // Columns, because Go decodes them several times faster than objects.
  const numbers = /** @type {number[]} */ ([]);
  const texts = /** @type {string[]} */ ([]);
  let room = TEXT_LIMIT;
  /** @type {(item: Item, depth: number) => void} */
  function write(item, depth) {
    if (room <= 0) return;
    if (item.control && (item.fromContent || item.role === 'clickable' || item.role === 'button')) trackName(item.node, item.name);
    let flags = isVolatile(item.node) ? FLAG.volatile : 0;
    if (item.control) flags |= FLAG.control;
    if (item.prose) flags |= FLAG.prose;
    if (item.inView) flags |= FLAG.inView;
    if (item.modal) flags |= FLAG.modal;
    if (item.partial) flags |= FLAG.partial;
    if (item.fromTooltip) flags |= FLAG.tooltip;
    numbers.push(item.folded || item.verbatim ? foldIdOf(item.node) : idOf(item.node), depth, flags);
    texts.push(item.role, item.states?.join(' ') ?? '');
    for (const text of [item.name, item.value ?? '', item.placeholder ?? '', item.url ?? '', item.hint ?? '']) {
      texts.push(text.length > room ? text.slice(0, Math.max(0, room)) : text);
      room -= text.length;
    }
    for (const child of item.children) write(child, depth + 1);
  }
  for (const item of items) write(item, 0);
  lastTexts = texts.filter((_, i) => i % TEXTS_PER_NODE === 2);
  const tree = { ...pageFacts(), numbers, texts, suspects: hasSuspects(), cut: walk.visited > NODE_LIMIT || room <= 0 };
  return { tree, shadowRoots: walk.shadowRoots };
}

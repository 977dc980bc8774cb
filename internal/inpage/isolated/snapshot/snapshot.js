// The tree of a document, in the form that Go reads.

import { foldIdOf, forgetRemovedNodes, idOf, isFold, nodeOf } from '../dom/ids.js';
import { doc } from '../dom/nodes.js';
import { viewportScrolls } from '../dom/overflow.js';
import { forgetSuspects, hasSuspects } from '../dom/suspects.js';
import { elementCount, elementOf, NODE_LIMIT } from '../dom/tree.js';
import { markCovered } from './covers.js';
import { documentItem, PDF } from './describe.js';
import { isVolatile, trackName } from './drift.js';
import { FOLD_FROM, foldRuns } from './folds.js';
import { groupRows } from './grouping.js';
import { addHints } from './hints.js';
import { markInert } from './inert.js';
import { controlsIn } from './item.js';
import { lookOf } from './looks.js';
import { trackRows } from './rows.js';
import { tidy } from './tidy.js';
import { Walk } from './walk.js';
/** @import { Item } from './item.js' */

const FLAG = { control: 1, prose: 2, inView: 4, modal: 8, volatile: 16, partial: 32, tooltip: 64, row: 128, inert: 256 };

/** As in tree.go: the flag that says that a node's first text after its role is empty, and so left out. Those of the others follow. */
const FIRST_OMITTED = 512;

/** The most characters that one document sends. */
const TEXT_LIMIT = 16_000_000;

/** The names in the last snapshot. @type {string[]} */
let lastTexts = [];

/** Whether the last snapshot had a text. A very long one is not searched. @type {(text: string) => boolean} */
export const wasShown = (text) => lastTexts.length < 20_000 && lastTexts.join(' ').includes(text);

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

/** As in reader.go. id picks a subtree. @typedef {{id?: number, withLooks?: boolean, withLayout?: boolean}} SnapshotOptions */

/** @param {SnapshotOptions} options */
export function snapshot({ id, withLooks, withLayout }) {
  forgetRemovedNodes();
  forgetSuspects();
  const start = id ? nodeOf(id) : doc.documentElement;
  const walk = new Walk();
  // The browser's error page is not the site's, and differs between builds.
  const walked = start && location.protocol !== 'chrome-error:' ? tidy(walk.run(elementOf(start)), walk) : [];
  const whole = doc.contentType === PDF ? [documentItem(doc.documentElement, location.href, PDF, true)] : walked;
  markCovered(whole, walk.covers);
  const controls = controlsIn(whole);
  const hinted = addHints(controls);
  const folded = hinted >= FOLD_FROM && !(id && isFold(id)) ? foldRuns(whole) : whole;
  const { items, rows } = withLayout ? groupRows(folded, controls) : { items: folded, rows: [] };
  trackRows(controls.concat(rows.filter(({ control }) => !control)));
  if (withLayout) markInert(items, walk.blocker);

  // Columns, because Go decodes them several times faster than objects.
  const numbers = /** @type {number[]} */ ([]);
  const texts = /** @type {string[]} */ ([]);
  const names = /** @type {string[]} */ ([]);
  const looks = /** @type {Record<number, string>} */ ({});
  let room = TEXT_LIMIT;
  /** @type {(text: string | undefined) => number} */
  function addText(text) {
    if (!text) return FIRST_OMITTED;
    texts.push(text.length > room ? text.slice(0, Math.max(0, room)) : text);
    room -= text.length;
    return 0;
  }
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
    if (item.row) flags |= FLAG.row;
    if (item.inert) flags |= FLAG.inert;
    texts.push(item.role);
    if (item.name) names.push(item.name);
    const omitted = addText(item.states?.join(' ')) | addText(item.name) << 1 | addText(item.value) << 2 | addText(item.placeholder) << 3 | addText(item.url) << 4 | addText(item.hint) << 5;
    numbers.push(item.folded || item.verbatim ? foldIdOf(item.node) : idOf(item.node), depth, flags | omitted);
    const look = withLooks && lookOf(item);
    if (look) looks[idOf(item.node)] = look;
    for (const child of item.children) write(child, depth + 1);
  }
  for (const item of items) write(item, 0);
  lastTexts = names;
  const tree = { ...pageFacts(), numbers, texts, looks, suspects: hasSuspects(), cut: walk.visited > NODE_LIMIT || room <= 0 };
  return { tree, shadowRoots: walk.shadowRoots };
}

// Readings of elements: geometry, computed styles, and what is wrong with their text.

import { boxesOf, isVisible } from '../dom/boxes.js';
import { attr, doc, plain, styleOf } from '../dom/nodes.js';
import { scrollsViewport } from '../dom/overflow.js';
import { Refuse } from '../dom/refuse.js';
import { isRendered } from '../dom/rendered.js';
import { selectAll } from '../dom/selectors.js';
import { textNodesOf } from '../dom/text.js';
import { elementOf, parentOf } from '../dom/tree.js';
import { resolve } from '../snapshot/resolve.js';
import { contrastOf } from './contrast.js';
/** @import { Binding } from '../snapshot/resolve.js' */

const MEASURED_STYLES = ['color', 'background-color', 'font-family', 'font-size', 'font-weight', 'line-height',
  'padding-top', 'padding-right', 'padding-bottom', 'padding-left', 'gap', 'border-radius', 'min-width'];

/** How many words of one element are looked at. */
const WORD_LIMIT = 20_000;

/** @type {(value: number) => number} */
const rounded = (value) => Math.round(value * 100) / 100;

/** Returns the words that lie on more than one line. @type {(texts: Text[]) => string[]} */
function brokenWords(texts) {
  // A break is in order at a hyphen, and anywhere in scripts without spaces.
  const words = /(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}ー])[\p{L}\p{N}\p{M}'’_]){2,}/gu;
  /** @type {Set<string>} */
  const broken = new Set();
  const range = new Range();
  let budget = WORD_LIMIT;
  for (const text of texts.filter((node) => spansLines(boxesOf(node)))) {
    for (const word of text.data.matchAll(words)) {
      if (budget-- <= 0) return [...broken];
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      if (spansLines([...range.getClientRects()].filter((box) => box.width > 0))) broken.add(word[0]);
    }
  }
  return [...broken];
}

/** @type {(boxes: DOMRect[]) => boolean} */
const spansLines = (boxes) => boxes.some((box) => Math.abs(box.top - boxes[0].top) > box.height / 3);

/** Whether some of a text is cut off by a box that a person cannot scroll. @type {(text: Text) => boolean} */
function isClipped(text) {
  const boxes = boxesOf(text);
  let across = true, down = true; // until a scrolling ancestor makes that axis reachable
  for (let el = parentOf(text); el && !scrollsViewport(el); el = parentOf(el)) {
    const style = styleOf(el);
    const edge = plain(el).getBoundingClientRect();
    if (style.display !== 'inline' && style.display !== 'contents') {
      if (edge.width <= 1 && edge.height <= 1) return false; // meant for screen readers
      if (across && /hidden|clip/.test(style.overflowX) && boxes.some((box) => box.right > edge.right + 1 || box.left < edge.left - 1)) return true;
      // A line's box is taller than its letters.
      if (down && /hidden|clip/.test(style.overflowY) && boxes.some((box) => box.bottom > edge.bottom + box.height / 4 || box.top < edge.top - box.height / 4)) return true;
      across &&= !/auto|scroll/.test(style.overflowX);
      down &&= !/auto|scroll/.test(style.overflowY);
    }
    if (style.position === 'fixed') break;
  }
  return false;
}

/** @type {(el: Element) => boolean} */
function overflowsSideways(el) {
  const box = plain(el).getBoundingClientRect();
  const own = plain(el === doc.body && scrollsViewport(el) ? doc.documentElement : el);
  return own.clientWidth > 0 && own.scrollWidth > own.clientWidth + 1
    || box.right + scrollX > doc.documentElement.clientWidth + 1 || box.left + scrollX < -1;
}

/** @type {(all: Element[], styles: string[]) => object} */
function reading(all, styles) {
  if (!all.length) return { found: false, count: 0 };
  const shown = all.find(isVisible);
  const el = shown ?? all[0];
  const box = plain(el).getBoundingClientRect();
  const style = styleOf(el);
  const texts = shown ? textNodesOf(el).filter((text) => isRendered(elementOf(text))) : [];
  const broken = brokenWords(texts);
  const [left, top] = plain(el).getClientRects().length ? [scrollX, scrollY] : [0, 0];
  return {
    found: true,
    count: all.length,
    hidden: !shown,
    geometry: { x: rounded(box.x + left), y: rounded(box.y + top), width: rounded(box.width), height: rounded(box.height) },
    computed: Object.fromEntries([...MEASURED_STYLES, ...styles].map((name) => [name, style.getPropertyValue(name)])),
    attributes: {
      class: attr(el, 'class') ?? '',
      ...Object.fromEntries([...plain(el).attributes].filter(({ name }) => name.startsWith('aria-')).map(({ name, value }) => [name, value])),
    },
    holds_text: all.some((match) => textNodesOf(match).length > 0),
    broken_words: broken,
    // Only in their text can Go tell whether words are parts of a secret.
    broken_in: broken.length ? texts.map((text) => text.data).join('') : undefined,
    overflows_x: shown !== undefined && overflowsSideways(el),
    clipped_text: texts.some(isClipped),
    contrast: contrastOf(texts),
  };
}

/** @param {{subjects: {selector?: string, target?: Binding}[], styles: string[]}} options */
export function measure({ subjects, styles }) {
  const unknown = styles.find((name) => !name.startsWith('--') && !CSS.supports(name, 'inherit'));
  if (unknown !== undefined) throw new Refuse('invalid', `${JSON.stringify(unknown)} is not a CSS property`);
  const readings = subjects.map(({ selector, target }) => reading(target ? [elementOf(resolve(target))] : selectAll(selector ?? ''), styles));
  return { readings, fontsLoading: [...doc.fonts].some((font) => font.status === 'loading') };
}

// The visible content as plain HTML, which Go turns into Markdown.

import { hasArea } from '../dom/boxes.js';
import { idOf } from '../dom/ids.js';
import { linkTarget } from '../dom/links.js';
import { attr, doc, isElement, isText, matches, plain, props, styleOf, tagOf } from '../dom/nodes.js';
import { eachShownChild } from '../dom/order.js';
import { scrollsViewport } from '../dom/overflow.js';
import { isStruck } from '../dom/paint.js';
import { LEAF_TAGS, UNRENDERED_TAGS } from '../dom/rendered.js';
import { escapeHTML, setOf } from '../dom/strings.js';
import { DEPTH_LIMIT, elementOf, NODE_LIMIT } from '../dom/tree.js';
import { nameOf } from '../aria/names.js';
import { roleOf } from '../aria/roles.js';
import { shownValue, statesOf } from '../aria/states.js';
import { resolve } from '../snapshot/resolve.js';
/** @import { Binding } from '../snapshot/resolve.js' */

const KEPT_TAGS = setOf(`blockquote br caption code dd del dl dt em h1 h2 h3 h4 h5 h6 hr i b li ol p pre s strong
  table tbody td tfoot th thead tr ul`);

const ROW = 'tr, [role=row]';
const CELL = 'td, th, [role=gridcell], [role=cell], [role=columnheader], [role=rowheader]';

/** @type {(el: Element, selector: string) => boolean} */
const has = (el, selector) => plain(el).querySelector(selector) !== null;

/** Where an element is in a grid that is not HTML's own table. @typedef {'grid' | 'row' | 'cell'} GridPlace */

/**
 * Makes a table of such a grid. Returns an element's tag there, which a wrapper lacks, and the place of its children.
 * @type {(place: GridPlace | undefined, el: Element, role: string, kept: string) => {tag: string, place: GridPlace} | undefined}
 */
function inGridAt(place, el, role, kept) {
  const tag = tagOf(el);
  if (!place) return tag !== 'table' && /^(grid|treegrid|table)$/.test(role) && has(el, ROW) && has(el, CELL) ? { tag: 'table', place: 'grid' } : undefined;
  if (place === 'cell') return { tag: /^(div|p)$/.test(kept) ? 'span' : kept, place };
  if (place === 'grid' && matches(el, ROW)) return { tag: 'tr', place: 'row' };
  if (place === 'row' && matches(el, CELL)) return { tag: role === 'columnheader' || tag === 'th' ? 'th' : 'td', place: 'cell' };
  // The parser puts any other content before the table.
  return has(el, place === 'grid' ? ROW : CELL) ? { tag: '', place } : undefined;
}

/**
 * Returns the pieces of the HTML in order, each with the node of the frame whose content follows it.
 * @param {{target: Binding | null}} options
 */
export function readable({ target }) {
  /** @type {{html: string, frame?: number}[]} */
  const pieces = [];
  let html = '';
  let visited = 0;
  let cut = false;

  /** @type {(el: Element, depth: number, place?: GridPlace) => void} */
  function write(el, depth, place = undefined) {
    const tag = tagOf(el);
    const style = styleOf(el);
    if (UNRENDERED_TAGS.has(tag) || style.display === 'none' || style.contentVisibility === 'hidden' || style.opacity === '0') return;
    if (++visited > NODE_LIMIT || depth > DEPTH_LIMIT) {
      cut = true;
      return;
    }
    const visible = style.visibility === 'visible';
    const role = roleOf(el);
    if (LEAF_TAGS.has(tag) || tag === 'select' || role === 'iframe') {
      if (!visible) return;
      if (role === 'iframe' && hasArea(el)) {
        pieces.push({ html, frame: idOf(el) });
        html = '';
      } else if (tag === 'img' && attr(el, 'alt')) {
        html += `<img alt="${escapeHTML(attr(el, 'alt') ?? '')}" src="${escapeHTML(/^https?:/.test(props(el).currentSrc) ? props(el).currentSrc : '#')}">`;
      } else {
        html += ` ${escapeHTML(role === 'button' ? nameOf(el, role).name : shownValue(el, role))} `;
      }
      return;
    }
    if (style.overflow !== 'visible' && style.display !== 'contents' && !scrollsViewport(el) && !hasArea(el)) return;

    const href = role === 'link' ? linkTarget(el) : '';
    const inline = style.display === 'inline' || style.display === 'contents';
    const isLayout = /^(table|tbody|tr|td)$/.test(tag) && !roleOf(el.closest('table') ?? el);
    let kept = KEPT_TAGS.has(tag) && !isLayout ? tag : style.display.startsWith('inline') || inline ? 'span' : 'div';
    if (href) kept = 'a';
    else if (isStruck(style)) kept = 'del';
    else if (role === 'heading') kept = `h${Math.min(6, Math.max(1, parseInt(statesOf(el, role, false)[0].slice('level='.length))))}`;
    const inGrid = inGridAt(place, el, role, kept);
    kept = inGrid?.tag ?? kept;
    if (kept) html += kept === 'a' ? `<a href="${escapeHTML(href)}">` : `<${kept}${/^(td|th|ol)$/.test(kept) ? numericAttributes(el) : ''}>`;
    if (kept === 'br' || kept === 'hr') return;
    const folded = tag === 'details' && !props(el).open;
    eachShownChild(el, (child) => {
      if (isText(child) && visible && !folded) html += escapeHTML(child.data);
      else if (isElement(child) && (!folded || tagOf(child) === 'summary')) write(child, depth + 1, inGrid?.place);
    });
    html += `${kept && `</${kept}>`}${inline ? '' : ' '}`;
  }

  const root = target ? elementOf(resolve(target)) : doc.documentElement;
  if (root && location.protocol !== 'chrome-error:') write(root, 0);
  return { pieces: [...pieces, { html }], cut };
}

/** @type {(el: Element) => string} */
const numericAttributes = (el) => ['colspan', 'rowspan', 'start']
  .map((name) => [name, attr(el, name) ?? attr(el, `aria-${name}`) ?? ''])
  .filter(([, value]) => /^\d{1,3}$/.test(value))
  .map(([name, value]) => ` ${name}="${value}"`).join('');

/** Returns the markup of an element, or of the document. @param {{target: Binding | null}} options */
export function markup({ target }) {
  if (target) return plain(elementOf(resolve(target))).outerHTML;
  return (doc.doctype ? new XMLSerializer().serializeToString(doc.doctype) : '') + (doc.documentElement?.outerHTML ?? '');
}

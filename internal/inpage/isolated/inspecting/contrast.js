// The WCAG 2 contrast ratio of text against what is behind it.

import { boxesOf, touches } from '../dom/boxes.js';
import { remembered } from '../dom/memo.js';
import { doc, plain, styleOf, tagOf } from '../dom/nodes.js';
import { scrollsViewport } from '../dom/overflow.js';
import { deepElements, elementOf, encloses, parentOf } from '../dom/tree.js';
/** @import { Edges } from '../dom/boxes.js' */

/** Red, green and blue from 0 to 255, and alpha from 0 to 1. @typedef {[number, number, number, number]} Color */

/** How many texts of one element are compared. */
const CONTRAST_LIMIT = 50;

/** Converts any CSS colour to sRGB, with the browser's own arithmetic. @type {(css: string) => Color} */
function parseColor(css) {
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext('2d'));
  context.fillStyle = `color(from ${css} srgb r g b / alpha)`;
  // Engines write it back as #rrggbb, rgba() or color(srgb).
  const written = String(context.fillStyle);
  const numbers = written.startsWith('#') ? written.match(/\w\w/g)?.map((pair) => parseInt(pair, 16)) : written.replace('color(srgb', '').match(/-?[\d.]+(e-?\d+)?/g)?.map(Number);
  const [r, g, b, alpha = 1] = numbers ?? [0, 0, 0];
  /** @type {(channel: number) => number} */
  const byte = (channel) => Math.min(255, Math.max(0, written.startsWith('color(') ? channel * 255 : channel));
  return [byte(r), byte(g), byte(b), alpha];
}

/** Paints top over bottom. @type {(top: Color, bottom: Color) => Color} */
export function over(top, bottom) {
  const alpha = top[3] + bottom[3] * (1 - top[3]);
  /** @type {(i: number) => number} */
  const mix = (i) => alpha && (top[i] * top[3] + bottom[i] * bottom[3] * (1 - top[3])) / alpha;
  return [mix(0), mix(1), mix(2), alpha];
}

/** @type {(color: Color) => number} */
export function luminance(color) {
  const [r, g, b] = color.map((byte) => byte / 255).map((c) => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

/** The colour behind a page that sets none. @returns {Color} */
function canvasColor() {
  const stated = styleOf(doc.documentElement).colorScheme;
  const schemes = stated === 'normal' ? doc.querySelector('meta[name=color-scheme]')?.getAttribute('content') ?? '' : stated;
  const dark = schemes.includes('dark') && (!schemes.includes('light') || matchMedia('(prefers-color-scheme: dark)').matches);
  return dark ? [18, 18, 18, 1] : [255, 255, 255, 1];
}

/** Whether something that is not an ancestor paints where a text is. @type {(text: Text, backdrop: Element | null, painters: Element[]) => boolean} */
function overlapsPainter(text, backdrop, painters) {
  const [box] = boxesOf(text);
  const x = box.left + box.width / 2, y = box.top + box.height / 2;
  return painters.some((el) => touches(plain(el).getBoundingClientRect(), { left: x, right: x, top: y, bottom: y })
    && !encloses(el, elementOf(text)) && (!backdrop || encloses(backdrop, el)));
}

/** Returns the colour that a text is filled with, or why it has none. @type {(text: Text) => Color | string} */
function inkOf(text) {
  const own = styleOf(elementOf(text));
  if (own.textShadow !== 'none') return 'the text has a shadow';
  const isDrawing = text.parentElement instanceof SVGElement && tagOf(text.parentElement) !== 'foreignobject';
  if (isDrawing ? own.stroke !== 'none' : parseFloat(own.webkitTextStrokeWidth) > 0) return 'the text has an outline';
  if (!isDrawing) return parseColor(own.webkitTextFillColor);
  if (/^(none|url)/.test(own.fill)) return 'the text is not filled with a colour';
  const [r, g, b, alpha] = parseColor(own.fill);
  return [r, g, b, alpha * Number(own.fillOpacity)];
}

/** The middle of a text's lines, which are taller than their letters. @type {(text: Text) => Edges[]} */
const bandsOf = (text) => boxesOf(text).map(({ left, right, top, bottom, height }) => ({ left, right, top: top + height / 3, bottom: bottom - height / 3 }));

/** @type {(outer: Edges, inner: Edges, margin?: number) => boolean} */
const holds = (outer, inner, margin = -1) => inner.left >= outer.left + margin && inner.right <= outer.right - margin && inner.top >= outer.top + margin && inner.bottom <= outer.bottom - margin;

/** Returns how far the inner shadows of a box reach into it. @type {(style: CSSStyleDeclaration) => number} */
function insetReach(style) {
  const shadows = [...style.boxShadow.matchAll(/(\S+)px (\S+)px (\S+)px (\S+)px inset/g)].map((lengths) => lengths.slice(1).map(Number));
  return Math.max(0, ...shadows.map(([x, y, blur, spread]) => Math.max(Math.abs(x), Math.abs(y)) + blur + spread));
}

/** Whether a pseudo-element is laid over or under its element's content, and is as large as a text. @type {(el: Element, band: Edges) => boolean} */
const hasPaintedLayer = (el, band) => ['::before', '::after'].map((pseudo) => getComputedStyle(el, pseudo)).some((style) => style.content !== 'none'
  && style.position === 'absolute' && style.display !== 'none' && style.opacity !== '0' && paintsBackground(style)
  && parseFloat(style.width) >= (band.right - band.left) / 2 && parseFloat(style.height) >= band.bottom - band.top);

/** @type {(style: CSSStyleDeclaration) => boolean} */
const paintsBackground = (style) => style.backgroundColor !== 'rgba(0, 0, 0, 0)' || style.backgroundImage !== 'none';

/** Returns what an ancestor paints behind the bands of a text, or why that is not one colour. @type {(el: Element, style: CSSStyleDeclaration, bands: Edges[]) => Color | string} */
function paperOf(el, style, bands) {
  if (hasPaintedLayer(el, bands[0])) return 'a pseudo-element is painted where the text is';
  const boxes = [...plain(el).getClientRects()];
  // The root's background, or else the body's, fills the canvas.
  const everywhere = el === doc.documentElement || el === doc.body && !paintsBackground(styleOf(doc.documentElement));
  if (!everywhere && (style.visibility !== 'visible' || !bands.some((band) => boxes.some((box) => touches(box, band))))) return [0, 0, 0, 0];
  /** @type {(margin?: number) => boolean} */
  const isWithin = (margin) => bands.every((band) => boxes.some((box) => holds(box, band, margin)));
  if (insetReach(style) > 0 && !isWithin(insetReach(style))) return 'an inner shadow is behind the text';
  if (style.backgroundImage !== 'none') return 'an image or gradient is behind the text';
  if (style.backdropFilter !== 'none') return 'a filter or blend mode changes the colours';
  if (paintsBackground(style) && style.backgroundClip === 'text') return 'the text is filled with its background';
  if (paintsBackground(style) && !everywhere && !isWithin()) return 'the text lies partly outside its background';
  return parseColor(style.backgroundColor);
}

/** Returns the ratio for one text, or why it cannot be known. @type {(text: Text, painters: Element[]) => number | string} */
function textContrast(text, painters) {
  let ink = inkOf(text);
  if (typeof ink === 'string') return ink;
  /** @type {Color} */
  let paper = [0, 0, 0, 0];
  /** The nearest ancestor with an opaque background. @type {Element | null} */
  let backdrop = null;
  let bands = bandsOf(text);
  let placement = 'static'; // of the innermost box that is not yet within its containing block
  for (let el = parentOf(text); el; el = parentOf(el)) {
    const style = styleOf(el);
    if (style.display === 'contents') continue;
    if (style.filter !== 'none' || style.mixBlendMode !== 'normal') return 'a filter or blend mode changes the colours';
    if (placement !== 'fixed' && (placement !== 'absolute' || style.position !== 'static')) {
      placement = style.position;
      // What a box clips is seen only within it, however it is scrolled.
      const box = plain(el).getBoundingClientRect();
      if (style.overflow !== 'visible' && !scrollsViewport(el) && !bands.every((band) => holds(box, band))) bands = [box];
    }
    const background = paper[3] < 1 ? paperOf(el, style, bands) : parseColor(style.backgroundColor);
    if (typeof background === 'string') return background;
    ink = over(ink, background);
    paper = over(paper, background);
    ink[3] *= Number(style.opacity);
    paper[3] *= Number(style.opacity);
    backdrop = paper[3] < 1 ? null : backdrop ?? el;
  }
  if (overlapsPainter(text, backdrop, painters)) return 'another element is painted where the text is';
  const [darker, lighter] = [ink, paper].map((color) => luminance(over(color, canvasColor()))).sort((a, b) => a - b);
  return (lighter + 0.05) / (darker + 0.05);
}

/** Returns the elements that paint a background or a picture. @type {(root: Document) => Element[]} */
const paintersIn = (root) => deepElements(root, true).filter((el) => {
  const style = styleOf(el);
  return (/^(img|video|canvas|svg|iframe|image)$/.test(tagOf(el)) || el instanceof SVGGeometryElement && style.fill !== 'none' || paintsBackground(style))
    && plain(el).checkVisibility({ visibilityProperty: true, opacityProperty: true });
});

/** Returns the lowest ratio among texts. @type {(texts: Text[]) => {ratio: number | null, unknown?: string}} */
export function contrastOf(texts) {
  const shown = texts.filter((text) => boxesOf(text).length).slice(0, CONTRAST_LIMIT);
  if (!shown.length) return { ratio: null, unknown: 'there is no visible text' };
  const painters = remembered(paintersIn, document);
  const results = shown.map((text) => textContrast(text, painters));
  const unknown = results.find((result) => typeof result === 'string');
  // WCAG's thresholds may not be reached by rounding up.
  return unknown ? { ratio: null, unknown } : { ratio: Math.floor(Math.min(...results.map(Number)) * 100 + 1e-6) / 100 };
}

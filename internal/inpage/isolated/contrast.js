// The WCAG 2 contrast ratio of text against what is behind it.

/** Red, green and blue from 0 to 255, and alpha from 0 to 1. @typedef {[number, number, number, number]} Color */

/** How many texts of one element are compared. */
const CONTRAST_LIMIT = 50;

/** Converts any CSS colour to sRGB, with the browser's own arithmetic. @type {(css: string) => Color} */
function parseColor(css) {
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext('2d'));
  context.fillStyle = `color(from ${css} srgb r g b / alpha)`;
  const [r, g, b, alpha = 1] = String(context.fillStyle).replace('color(srgb', '').match(/-?[\d.]+(e-?\d+)?/g)?.map(Number) ?? [0, 0, 0];
  /** @type {(channel: number) => number} */
  const byte = (channel) => Math.min(1, Math.max(0, channel)) * 255;
  return [byte(r), byte(g), byte(b), alpha];
}

/** Paints top over bottom. @type {(top: Color, bottom: Color) => Color} */
function over(top, bottom) {
  const alpha = top[3] + bottom[3] * (1 - top[3]);
  /** @type {(i: number) => number} */
  const mix = (i) => alpha && (top[i] * top[3] + bottom[i] * bottom[3] * (1 - top[3])) / alpha;
  return [mix(0), mix(1), mix(2), alpha];
}

/** @type {(color: Color) => number} */
function luminance(color) {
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

/** Returns the ratio for one text, or why it cannot be known. @type {(text: Text, painters: Element[]) => number | string} */
function textContrast(text, painters) {
  const own = styleOf(elementOf(text));
  if (own.textShadow !== 'none') return 'the text has a shadow';
  let ink = parseColor(text.parentElement instanceof SVGElement ? own.fill : own.webkitTextFillColor);
  /** @type {Color} */
  let paper = [0, 0, 0, 0];
  /** The nearest ancestor with an opaque background. @type {Element | null} */
  let backdrop = null;
  for (let el = parentOf(text); el; el = parentOf(el)) {
    const style = styleOf(el);
    if (style.filter !== 'none' || style.mixBlendMode !== 'normal') return 'a filter or blend mode changes the colours';
    if (paper[3] < 1 && style.backgroundImage !== 'none') return 'an image or gradient is behind the text';
    const background = parseColor(style.backgroundColor);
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

/** The elements that paint a background or a picture, found once per call. @type {Element[] | undefined} */
let knownPainters;

/** Returns the lowest ratio among texts. @type {(texts: Text[]) => {ratio: number | null, unknown?: string}} */
function contrastOf(texts) {
  const shown = texts.filter((text) => boxesOf(text).length).slice(0, CONTRAST_LIMIT);
  if (!shown.length) return { ratio: null, unknown: 'there is no visible text' };
  const painters = knownPainters ??= deepElements(document, true).filter((el) => {
    const style = styleOf(el);
    return (/^(img|video|canvas|svg|iframe)$/.test(tagOf(el)) || style.backgroundColor !== 'rgba(0, 0, 0, 0)' || style.backgroundImage !== 'none')
      && plain(el).checkVisibility({ visibilityProperty: true, opacityProperty: true });
  });
  const results = shown.map((text) => textContrast(text, painters));
  const unknown = results.find((result) => typeof result === 'string');
  // WCAG's thresholds may not be reached by rounding up.
  return unknown ? { ratio: null, unknown } : { ratio: Math.floor(Math.min(...results.map(Number)) * 100 + 1e-6) / 100 };
}

// Expected values follow from WCAG 2's definitions of relative luminance and
// contrast ratio, and from source-over compositing.

import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { loadPage, window } from './page.mjs';
import { contrastOf, luminance, over } from '../isolated/inspecting/contrast.js';

const WHITE = [255, 255, 255, 1];
const BLACK = [0, 0, 0, 1];
const CLEAR = [0, 0, 0, 0];
const grey = (byte) => [byte, byte, byte, 1];

const assertNear = (actual, expected) => assert.ok(Math.abs(actual - expected) < 1e-5, `${actual} is not ${expected}`);

describe('relative luminance', () => {
  for (const [color, expected] of [
    [BLACK, 0],
    [WHITE, 1],
    [[255, 0, 0, 1], 0.2126],
    [[0, 255, 0, 1], 0.7152],
    [[0, 0, 255, 1], 0.0722],
    [grey(10), 0.003035], // on the linear part of the curve
    [grey(128), 0.21586],
  ]) it(`${color}`, () => assertNear(luminance(color), expected));
});

describe('compositing', () => {
  for (const [top, bottom, expected] of [
    [BLACK, WHITE, BLACK],
    [CLEAR, WHITE, WHITE],
    [CLEAR, CLEAR, CLEAR],
    [[0, 0, 0, 0.5], WHITE, grey(127.5)],
    [[255, 0, 0, 0.5], [0, 0, 255, 0.5], [170, 0, 85, 0.75]],
  ]) it(`${top} over ${bottom}`, () => over(top, bottom).forEach((channel, i) => assertNear(channel, expected[i])));
});

const INITIAL_STYLE = {
  webkitTextFillColor: BLACK, backgroundColor: CLEAR, backgroundImage: 'none', opacity: '1',
  textShadow: 'none', filter: 'none', mixBlendMode: 'normal', colorScheme: 'normal',
  display: 'block', position: 'static', overflow: 'visible', visibility: 'visible', boxShadow: 'none', backdropFilter: 'none', content: 'none',
};

const BOX = { left: 0, top: 0, right: 40, bottom: 20, width: 40, height: 20 };

// Boxes and the conversion of colours are the browser's work.
window.Element.prototype.getClientRects = window.Range.prototype.getClientRects = () => [BOX];
globalThis.SVGGeometryElement = class {};
globalThis.OffscreenCanvas = class {
  getContext() {
    let color;
    return { set fillStyle(css) { color = `rgba(${/from (\S+)/.exec(css)[1]})`; }, get fillStyle() { return color; } };
  }
};

/** Measures a text in a paragraph in a div, with the styles given. */
function measure({ ink = BLACK, paper = CLEAR, p, div, html }) {
  const styles = { p: { webkitTextFillColor: ink, backgroundColor: paper, ...p }, div, html };
  globalThis.getComputedStyle = (el) => ({ ...INITIAL_STYLE, ...styles[el.localName] });
  return contrastOf([loadPage('<div><p id=it>Text</p></div>').firstChild]);
}

describe('contrast ratio, rounded down', () => {
  for (const [name, given, ratio] of [
    ['black on white', { paper: WHITE }, 21],
    ['white on black', { ink: WHITE, paper: BLACK }, 21],
    ['a colour on itself', { ink: grey(90), paper: grey(90) }, 1],
    ['#767676, the lightest grey to reach 4.5 on white', { ink: grey(0x76) }, 4.54],
    ['#777777, which does not', { ink: grey(0x77) }, 4.47],
    ['blue on white', { ink: [0, 0, 255, 1] }, 8.59],
    ['red on white, which at 3.998 is not 4', { ink: [255, 0, 0, 1] }, 3.99],
    ["an ancestor's background", { ink: WHITE, div: { backgroundColor: BLACK } }, 21],
    ['half-transparent text', { ink: [0, 0, 0, 0.5] }, 3.97],
    ['opacity fades text and background as one', { ink: WHITE, paper: BLACK, div: { opacity: '0.5' } }, 3.97],
    ['an image behind an opaque background', { paper: WHITE, div: { backgroundImage: 'url(a.png)' } }, 21],
    ["Chromium's dark canvas, #121212", { ink: WHITE, html: { colorScheme: 'dark' } }, 18.73],
  ]) it(name, () => assert.equal(measure(given).ratio, ratio));
});

describe('no ratio where colours do not tell', () => {
  for (const [given, reason] of [
    [{ p: { textShadow: '0 0 2px red' } }, /shadow/],
    [{ div: { backgroundImage: 'url(a.png)' } }, /image/],
    [{ paper: WHITE, div: { filter: 'invert(1)' } }, /filter/],
    [{ p: { boxShadow: 'rgb(0, 0, 0) 0px 0px 0px 9px inset' } }, /inner shadow/],
    [{ p: { mixBlendMode: 'multiply' } }, /blend/],
  ]) {
    it(JSON.stringify(given), () => {
      const { ratio, unknown } = measure(given);
      assert.equal(ratio, null);
      assert.match(unknown, reason);
    });
  }
});

// Makes jsdom the window of the isolated script's modules. They read globals as they
// load, so a test imports this file before any of them. jsdom has no layout, canvas
// or generated content: what needs them is left to the tests in a browser.

import { JSDOM, VirtualConsole } from 'jsdom';
import { forgetAnswers } from '../isolated/dom/memo.js';

export const { window } = new JSDOM('<!doctype html>', { url: 'http://localhost/', virtualConsole: new VirtualConsole() });
const { document, Element, getComputedStyle } = window;

for (const name of Object.getOwnPropertyNames(window)) if (!(name in globalThis)) globalThis[name] = window[name];

// These are the few things that the script asks of a browser and jsdom lacks.
globalThis.getComputedStyle = (el, pseudo) => {
  if (pseudo) return { content: 'none' };
  const { display, visibility } = getComputedStyle(el);
  return { display, visibility, textDecorationLine: 'none', getPropertyValue: (name) => ({ '-webkit-text-security': 'none' })[name] };
};
window.location.ancestorOrigins = [];
Element.prototype.checkVisibility = function () {
  for (let el = this; el; el = el.parentElement) if (getComputedStyle(el).display === 'none') return false;
  return getComputedStyle(this).visibility === 'visible';
};
Object.defineProperty(Element.prototype, 'ariaLabelledByElements', {
  get() {
    return this.getAttribute('aria-labelledby').split(/\s+/).map((id) => this.getRootNode().getElementById(id)).filter(Boolean);
  },
});

/** Replaces all of the document's elements, with some HTML in the body, and returns the one with the ID "it". */
export function loadPage(html) {
  document.documentElement.replaceWith(new window.DOMParser().parseFromString(`<!doctype html><body>${html}`, 'text/html').documentElement);
  forgetAnswers();
  return document.getElementById('it');
}

// Loads the isolated script's real files into jsdom. That has no layout, canvas
// or generated content: what needs them is left to the conformance suite.

import { readFileSync } from 'node:fs';
import { URL } from 'node:url';
import { Script } from 'node:vm';
import { JSDOM, VirtualConsole } from 'jsdom';

// dom.js is first, as in source.go. Scripts in one context share their top-level names.
const scripts = ['dom', 'clickable', 'contrast', 'editor', 'fields', 'flow', 'generated', 'hidden', 'identity', 'imagemap', 'item', 'names', 'roles', 'rows', 'scope', 'select', 'sheets', 'states', 'tidy', 'walk']
  .map((name) => {
    const url = new URL(`../isolated/${name}.js`, import.meta.url);
    return new Script(`'use strict';${readFileSync(url, 'utf8')}`, { filename: url.href });
  });

/** Supplies the few things that the script asks of Chromium and jsdom lacks. */
function fillGaps(window) {
  const { Element, getComputedStyle } = window;
  window.getComputedStyle = (el, pseudo) => {
    if (pseudo) return { content: 'none' };
    const { display, visibility } = getComputedStyle(el);
    return { display, visibility, getPropertyValue: (name) => ({ '-webkit-text-security': 'none' })[name] };
  };
  Element.prototype.checkVisibility = function () {
    for (let el = this; el; el = el.parentElement) if (getComputedStyle(el).display === 'none') return false;
    return getComputedStyle(this).visibility === 'visible';
  };
  Object.defineProperty(Element.prototype, 'ariaLabelledByElements', {
    get() {
      return this.getAttribute('aria-labelledby').split(/\s+/).map((id) => this.getRootNode().getElementById(id)).filter(Boolean);
    },
  });
}

/**
 * Returns a page with some HTML in its body: script has the script's top-level
 * names, and subject is the element with the ID "it".
 */
export function loadPage(html = '') {
  const dom = new JSDOM(`<!doctype html><body>${html}`, { runScripts: 'outside-only', virtualConsole: new VirtualConsole() });
  fillGaps(dom.window);
  const context = dom.getInternalVMContext();
  for (const script of scripts) script.runInContext(context);
  const { document } = dom.window;
  return {
    document,
    subject: document.getElementById('it'),
    script: new Proxy({}, { get: (_, name) => new Script(name).runInContext(context) }),
  };
}

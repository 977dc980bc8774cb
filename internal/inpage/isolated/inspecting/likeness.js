// A copy of the document that looks as it does now. It costs a fraction of a
// screenshot, and a picture is taken of it only if a test fails.

import { attr, doc, isElement, isText, matches, plain, props, tagOf } from '../dom/nodes.js';
import { isPassword } from '../dom/secrets.js';
import { escapeHTML, setOf } from '../dom/strings.js';
import { elementCount, shadowOf } from '../dom/tree.js';

const LIKENESS_ELEMENTS = 10_000;
const VOID_TAGS = setOf('area base br col embed hr img input link meta source track wbr');

/** Scripts add rules that the element's text does not have. @type {(sheet: CSSStyleSheet) => string} */
const rulesOf = (sheet) => [...sheet.cssRules].map((rule) => rule.cssText).join('').replaceAll('</', '<\\/');

/** Returns the attributes that bring an element into its present state. @type {(el: Element, tag: string) => Record<string, string | false>} */
function liveAttributes(el, tag) {
  const { value, checked, selected, scrollLeft, scrollTop } = props(el);
  return {
    ...tag === 'input' && { value: isPassword(el) ? '•'.repeat(value.length) : value, checked: checked && '' },
    ...tag === 'option' && { selected: selected && '' },
    ...(scrollLeft || scrollTop) && { 'data-likeness-scroll': `${scrollLeft},${scrollTop}` },
    ...tag === 'dialog' && matches(el, ':modal') && { open: false, 'data-likeness-modal': '' },
  };
}

/** @type {(parent: Element | ShadowRoot) => string} */
function innerLikeness(parent) {
  let html = '';
  for (let child = plain(parent).firstChild; child; child = plain(child).nextSibling) {
    if (isText(child)) html += escapeHTML(child.data);
    else if (isElement(child)) html += outerLikeness(child);
  }
  return html;
}

/** @type {(root: Document | ShadowRoot) => string} */
const adoptedStyles = (root) => [...plain(root).adoptedStyleSheets].map((sheet) => `<style>${rulesOf(sheet)}</style>`).join('');

/** @type {(el: Element) => string} */
function outerLikeness(el) {
  const tag = tagOf(el);
  if (/^(script|noscript|template)$/.test(tag) || tag === 'meta' && attr(el, 'http-equiv') !== null) return '';
  const attributes = { ...Object.fromEntries([...plain(el).attributes].map(({ name, value }) => [name, value])), ...liveAttributes(el, tag) };
  const start = `<${tag}${Object.entries(attributes).map(([name, value]) => value === false || /^on|["'<>]/.test(name) ? '' : ` ${name}="${escapeHTML(String(value))}"`).join('')}>`;
  if (VOID_TAGS.has(tag)) return start;
  if (tag === 'textarea') return `${start}${escapeHTML(props(el).value)}</textarea>`;
  if (tag === 'style') return `${start}${props(el).sheet ? rulesOf(props(el).sheet) : ''}</style>`;
  const root = shadowOf(el);
  const shadow = root ? `<template shadowrootmode="open">${innerLikeness(root)}${adoptedStyles(root)}</template>` : '';
  return `${start}${shadow}${innerLikeness(el)}${el === doc.body ? adoptedStyles(document) : ''}</${tag}>`;
}

export function likeness() {
  if (!doc.documentElement || elementCount() > LIKENESS_ELEMENTS) return {};
  return { url: location.href, html: (doc.compatMode === 'BackCompat' ? '' : '<!doctype html>') + outerLikeness(doc.documentElement) };
}

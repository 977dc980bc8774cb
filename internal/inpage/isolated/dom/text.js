// The text that an element shows: as its nodes, in one piece, or line by line.

import { isElement, isText, plain, props, styleOf, tagOf } from './nodes.js';
import { LEAF_TAGS, UNRENDERED_TAGS } from './rendered.js';
import { squeeze } from './strings.js';
import { DEPTH_LIMIT, eachChild } from './tree.js';

/** Returns the first text node in a node that is not blank. @type {(parent: Node) => Text | undefined} */
export function firstTextNode(parent) {
  for (let child = plain(parent).firstChild; child; child = child.nextSibling) {
    const found = isText(child) ? child : firstTextNode(child);
    if (found && /\S/.test(found.data)) return found;
  }
  return undefined;
}

/** How many text nodes of one element are looked at. */
const TEXT_NODE_LIMIT = 2000;

/** Returns the text nodes that an element renders. @type {(el: Element) => Text[]} */
export function textNodesOf(el) {
  /** @type {Text[]} */
  const nodes = [];
  /** @type {(parent: Element, depth: number) => void} */
  const collect = (parent, depth) => eachChild(parent, (child) => {
    if (nodes.length >= TEXT_NODE_LIMIT || depth > DEPTH_LIMIT) return;
    if (isText(child) && /\S/.test(child.data)) nodes.push(child);
    else if (isElement(child) && !UNRENDERED_TAGS.has(tagOf(child))) collect(child, depth + 1);
  });
  collect(el, 0);
  return nodes;
}

/** @type {(style: CSSStyleDeclaration, side: 'Start' | 'End') => boolean} */
const hasRoom = (style, side) => parseFloat(style[`marginInline${side}`]) + parseFloat(style[`paddingInline${side}`]) > 0;

/** Returns the text that an element shows, shadow trees included. @type {(el: Element) => string} */
export function visibleText(el) {
  let text = '', endsInDigit = false, spaced = false;
  /** Two numbers that only a margin keeps apart must not read as one. @param {string} data */
  function add(data) {
    if (!data) return;
    text += spaced && /^\d/.test(data) ? ` ${data}` : data;
    endsInDigit = /\d/.test(data[data.length - 1]);
    spaced = false;
  }
  /** @type {(parent: Element, depth: number) => void} */
  function collect(parent, depth) {
    const style = styleOf(parent);
    const tag = tagOf(parent);
    if (style.display === 'none' || UNRENDERED_TAGS.has(tag) || LEAF_TAGS.has(tag) || depth > DEPTH_LIMIT) return;
    const gap = tag !== 'br' && (style.display === 'inline' || style.display === 'contents') ? '' : ' ';
    const folded = tag === 'details' && !props(parent).open;
    text += gap;
    spaced ||= !gap && endsInDigit && hasRoom(style, 'Start');
    eachChild(parent, (child) => {
      if (isText(child) && style.visibility === 'visible' && !folded) add(child.data);
      else if (isElement(child) && (!folded || tagOf(child) === 'summary')) collect(child, depth + 1);
    });
    text += gap;
    spaced ||= !gap && endsInDigit && hasRoom(style, 'End');
  }
  collect(el, 0);
  return squeeze(text);
}

/** A line of an editor: the block that it is in, and its text. @typedef {{block: Element, text: string}} EditorLine */

/**
 * Returns the lines of text under root, blank ones included.
 * @param {Element} root
 * @param {(el: Element) => boolean} counts whether the text directly in an element does
 * @returns {EditorLine[]}
 */
export function linesIn(root, counts) {
  /** @type {EditorLine[]} */
  const lines = [];
  let text = '', collapsible = true; // a space is at the start of a line, and after another
  /** @type {(block: Element, evenBlank: boolean) => void} */
  function endLine(block, evenBlank) {
    if (text || evenBlank) lines.push({ block, text: (collapsible ? text.replace(/ $/, '') : text).replace(/[\u200b\ufeff]/g, '').replaceAll('\u00a0', ' ') });
    text = '';
    collapsible = true;
  }
  /** @type {(data: string, spacing: string, block: Element) => void} */
  function write(data, spacing, block) {
    if (spacing === 'collapse') {
      const words = data.replace(/[ \t\n\r]+/g, ' ');
      text += collapsible ? words.replace(/^ /, '') : words;
      if (words) collapsible = words.endsWith(' ');
      return;
    }
    data.split('\n').forEach((piece, i) => {
      if (i) endLine(block, true);
      text += piece;
      collapsible &&= !piece;
    });
  }
  /** @type {(el: Element, block: Element, depth: number) => void} */
  function visit(el, block, depth) {
    const style = styleOf(el);
    const tag = tagOf(el);
    if (style.display === 'none' || UNRENDERED_TAGS.has(tag) || LEAF_TAGS.has(tag) || depth > DEPTH_LIMIT) return;
    const counted = style.visibility === 'visible' && counts(el);
    if (tag === 'br') {
      if (counted) endLine(block, true);
      return;
    }
    const isCell = style.display === 'table-cell';
    // What floats over a line, such as its number, does not break it.
    const isBlock = !isCell && !/^(inline|contents|ruby)/.test(style.display) && (counted || !text);
    if (isCell && text) text += '\t';
    if (isBlock) endLine(block, false);
    const before = lines.length;
    eachChild(el, (child) => {
      if (isElement(child)) visit(child, isBlock ? el : block, depth + 1);
      else if (isText(child) && counted) write(child.data, style.whiteSpaceCollapse, isBlock ? el : block);
    });
    if (isBlock) endLine(el, counted && lines.length === before && plain(el).clientHeight > 0 && !el.querySelector('img, hr, iframe, video'));
  }
  visit(root, root, 0);
  endLine(root, false);
  return lines;
}

// Where a link leads.

import { remembered } from './memo.js';
import { attr, doc, props, tagOf } from './nodes.js';

/** Returns the tab's origin, this document's address, and whether links resolve against that. @type {() => {origin: string, page: string, isPage: boolean}} */
const baseOf = () => ({
  origin: `${[...location.ancestorOrigins].pop() ?? location.origin}/`,
  page: `${location.href.split('#')[0]}#`,
  isPage: doc.baseURI === location.href,
});

/** Returns a link's target in its short form. @type {(el: Element) => string} */
export function linkTarget(el) {
  // Resolving is dear, and would give back a plain fragment as it is.
  const stated = remembered(baseOf, null).isPage && tagOf(el) === 'a' ? attr(el, 'href') ?? '' : '';
  if (/^#[\w.-]+$/.test(stated)) return stated;
  const { href } = props(el);
  const url = typeof href === 'string' ? href : URL.parse(href?.baseVal ?? '', doc.baseURI)?.href ?? '';
  return href ? shortURL(url) : '';
}

/** Returns the shortest form of a URL that needs no base but the tab's. @type {(url: string) => string} */
export function shortURL(url) {
  const base = remembered(baseOf, null);
  if (url.startsWith('javascript:')) return '';
  if (url.startsWith(base.page)) return url.slice(base.page.length - 1).replace(/^#$/, '');
  if (url.startsWith(base.origin) && url[base.origin.length] !== '/') return url.slice(base.origin.length - 1);
  // Leave out a payload, and a user name and password.
  return url.replace(/^(data:|blob:).*/s, '$1').replace(/^(\w+:\/\/)[^/?#]*@/, '$1');
}

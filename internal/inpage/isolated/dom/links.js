// Where a link leads.

import { remembered } from './memo.js';
import { doc, props } from './nodes.js';

/** Returns the tab's origin and this document's address. @type {() => {origin: string, page: string}} */
const baseOf = () => ({ origin: `${[...location.ancestorOrigins].pop() ?? location.origin}/`, page: `${location.href.split('#')[0]}#` });

/** Returns a link's target in its shortest form that needs no base but the tab's URL. @type {(el: Element) => string} */
export function linkTarget(el) {
  const { href } = props(el);
  const url = typeof href === 'string' ? href : URL.parse(href?.baseVal ?? '', doc.baseURI)?.href ?? '';
  if (!href || url.startsWith('javascript:')) return '';
  const base = remembered(baseOf, null);
  if (url.startsWith(base.page)) return url.slice(base.page.length - 1).replace(/^#$/, '');
  if (url.startsWith(base.origin) && url[base.origin.length] !== '/') return url.slice(base.origin.length - 1);
  // Leave out a payload, and a user name and password.
  return url.replace(/^(data:|blob:).*/s, '$1').replace(/^(\w+:\/\/)[^/?#]*@/, '$1');
}

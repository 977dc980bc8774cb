// Names an element in a refusal or a note.

import { attr, props, styleOf, tagOf } from '../dom/nodes.js';
import { squeeze } from '../dom/strings.js';
import { closest } from '../dom/tree.js';
import { nameOf } from './names.js';
import { hasOwnName, roleOf } from './roles.js';

/** Describes an element by the nearest thing with a name. @type {(el: Element) => string} */
export function mention(el) {
  const named = closest(el, (outer) => hasOwnName(outer) || /dialog|button|link/.test(roleOf(outer)) || styleOf(outer).position === 'fixed') ?? el;
  const role = roleOf(named);
  const name = nameOf(named, role).name || squeeze(props(named).innerText ?? '');
  const id = attr(named, 'id') ?? '';
  const kind = role || `<${tagOf(named).replace(/[^\w-]/g, '')}${/^[\w-]+$/.test(id) ? `#${id}` : ''}>`;
  // Go cuts the name, after it has taken any secret out.
  return name ? `${kind} ${JSON.stringify(name.slice(0, 20_000))}` : kind;
}

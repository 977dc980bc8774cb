// What a snapshot would call an element now.

import { nameOf } from '../aria/names.js';
import { CONTROL_ROLES, roleOf } from '../aria/roles.js';
import { tidy } from './tidy.js';
import { Walk } from './walk.js';

/** Returns the role and name that a snapshot would give an element. @type {(el: Element) => {role: string, name: string}} */
export function identityOf(el) {
  const role = roleOf(el);
  if (CONTROL_ROLES.has(role)) return { role, name: nameOf(el, role).name };
  const walk = new Walk();
  return tidy(walk.run(el), walk).find((item) => item.node === el) ?? { role: 'generic', name: '' };
}

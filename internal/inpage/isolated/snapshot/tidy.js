// Takes the wrappers and repetitions out of a raw tree, so that each text is
// said once.

import { attr } from '../dom/nodes.js';
import { setOf, squeeze } from '../dom/strings.js';
import { closest, elementOf, encloses } from '../dom/tree.js';
import { NAME_BARRIERS } from '../aria/names.js';
import { CELL_ROLES, CONTROL_ROLES } from '../aria/roles.js';
import { VALUE_ROLES } from '../aria/states.js';
import { descendants } from './item.js';
/** @import { Item, Survey } from './item.js' */

/** Roles that stand in the place of "text" when text is all they hold. */
const BLOCK_ROLES = setOf('alert blockquote cell columnheader gridcell heading listitem log math note rowheader status term timer tooltip');

/** Roles that say nothing unless they have a name. */
const WRAPPER_ROLES = setOf('application figure form group region term');

/** Roles that are worth a line with nothing in them. A cell keeps its row in step with the others. */
const STANDALONE_ROLES = new Set([...CELL_ROLES, 'iframe', 'progressbar']);

/** The longest content that still reads as the name of a clickable element. */
const CLICKABLE_NAME_LIMIT = 120;

/**
 * It changes the items, and needs the whole walk: a label or a modal dialog can come after what it affects.
 * @type {(items: Item[], walk: Survey) => Item[]}
 */
export function tidy(items, walk) {
  const said = walk.hasUnspoken ? essence(descendants(items).filter((item) => !item.unspoken).map((item) => item.name + (item.value ?? '')).join('')) : '';
  return tidyLevel(items, walk, said);
}

/** Works from the leaves up. said is all that the raw tree says to screen readers. @type {(items: Item[], walk: Survey, said: string) => Item[]} */
function tidyLevel(items, walk, said) {
  /** @type {Item[]} */
  const kept = [];
  for (const item of items) {
    if (item.role === 'text') {
      if (!isLabelText(item, walk) && !(item.unspoken && isSaidElsewhere(item, items, said))) keepText(kept, item);
      continue;
    }
    // The text of a heading or a cell is its name, whatever else it labels.
    const onlyText = BLOCK_ROLES.has(item.role) && !item.name && item.children.every((child) => child.role === 'text' && !child.unspoken);
    if (!onlyText) item.children = tidyLevel(item.children, walk, said);
    if (item.control && walk.blocker && !item.states?.includes('inert') && !encloses(walk.blocker, elementOf(item.node))) item.states?.push('inert');
    for (const result of simplify(item)) kept.push(result);
  }
  return kept;
}

/** @type {(text: string) => string} */
const essence = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** A word or two turns up anywhere by chance, so a short text counts as said only by its neighbours. @type {(item: Item, neighbours: Item[], said: string) => boolean} */
function isSaidElsewhere(item, neighbours, said) {
  const text = essence(item.name);
  return text.length > 3 ? said.includes(text) : !text || neighbours.some((other) => !other.unspoken && essence(other.name).includes(text));
}

/** Adds a text, and joins it to the one before if only hidden text had parted them. @type {(kept: Item[], item: Item) => void} */
function keepText(kept, item) {
  const last = kept.at(-1);
  if (item.continues && last?.role === 'text' && !last.states?.length) last.name = squeeze(`${last.name} ${item.name}`);
  else kept.push(item);
}

/** Whether a text is in a label, and the name that the label gave says it already. @type {(item: Item, walk: Survey) => boolean} */
function isLabelText(item, walk) {
  if (!walk.labels.size) return false;
  const label = closest(elementOf(item.node), (el) => walk.labels.has(el));
  return label !== null && (walk.labels.get(label) ?? '').includes(item.name);
}

/** Returns what stands in an item's place. Its children are tidy already. @type {(item: Item) => Item[]} */
function simplify(item) {
  if (item.partial) return [item];
  if (CONTROL_ROLES.has(item.role)) return [simplifyControl(item)];
  // A tooltip on a thing that has content of its own is no name for it.
  if (item.fromTooltip && item.role !== 'clickable' && item.children.some((child) => child.name)) Object.assign(item, { name: '', fromTooltip: false });
  if (item.spoken && !descendants(item.children).some((inner) => inner.control)) return [{ ...item, name: item.spoken, prose: true, children: [] }];
  if (item.clickable) withdrawIfDelegating(item);
  if (item.role === 'clickable') return item.clickable ? [nameClickable(item)] : simplify({ ...item, role: 'group', name: item.fromTooltip ? '' : item.name });
  // A nameless drawing whose parts have lines of their own.
  if (item.standalone && item.role === 'img' && !item.control && item.children.length) return item.children;
  dropEcho(item);

  const { children, role } = item;
  // A block of nothing but text becomes one line.
  if (!item.name && !item.scrolls && children.length && children.every((child) => child.role === 'text' && (!child.states?.length || role === 'heading'))
    && (BLOCK_ROLES.has(role) && (children.length === 1 || role === 'heading' || CELL_ROLES.has(role)) || item.clickable && BLOCK_ROLES.has(role))) {
    return [{ ...item, name: children.map((child) => child.name).join(' '), prose: true, children: [] }];
  }
  if (item.control || item.name || item.value || item.standalone) return [item];
  if (role === 'row' && children.every((cell) => !cell.name && !cell.control && !cell.children.length)) return [];
  if (!children.length) return STANDALONE_ROLES.has(role) ? [item] : [];
  if (item.states?.length) return [item];
  const holdsOne = children.length === 1 || role === 'listitem' && children.length === 2 && children[1].role === 'list';
  return WRAPPER_ROLES.has(role) || holdsOne && (role === 'listitem' || role === 'cell' || role === 'gridcell') ? children : [item];
}

/** Keeps the content of a control that its name does not cover. @type {(item: Item) => Item} */
function simplifyControl(item) {
  /** @type {(child: Item) => Item[]} */
  const unsaid = (child) => {
    if (child.unspoken && item.name && item.role !== 'combobox') return [];
    if (child.control || child.verbatim || NAME_BARRIERS.has(child.role)) return [child];
    if (child.children.length) return item.fromContent ? child.children.flatMap(unsaid) : [child];
    return item.fromContent || item.name.includes(child.name) || item.name && /^[\p{S}\p{P}]$/u.test(child.name) ? [] : [child];
  };
  const texts = item.children.filter((child) => child.role === 'text' && !child.name.match(/^[\p{S}\p{P}]$/u));
  item.children = item.children.flatMap(unsaid);
  // What a custom drop-down shows is its value.
  if (item.role === 'combobox' && !item.value && item.children.length === 1 && item.children[0].role === 'text') {
    item.value = (texts.includes(item.children[0]) ? texts.filter(({ name }) => name !== item.name) : item.children).map(({ name }) => name).join(' ');
    item.children = [];
  }
  return item;
}

/** Removes a container's name, or its first line, if they say the same. @param {Item} item */
function dropEcho(item) {
  const at = item.name ? item.children.slice(0, 3).findIndex((child) => child.name === item.name && !child.control && !child.children.length) : -1;
  if (at < 0) return;
  if (item.children[at].role === 'heading' && !item.role.endsWith('dialog')) item.name = '';
  else item.children.splice(at, 1);
}

/** Withdraws "clickable" from an element that only listens for the controls in it. @param {Item} item */
function withdrawIfDelegating(item) {
  const all = descendants(item.children);
  const controls = all.filter((inner) => inner.control);
  const ownText = all.some((inner) => !inner.control && inner.name);
  const [only] = controls;
  // A wrapper that says what its one control does is that control.
  const wraps = controls.length === 1 && !ownText && (essence(only.name).includes(essence(item.name)) || item.fromTooltip === true && only.name !== '');
  const hasRows = controls.some((inner) => inner.clickable === 'row');
  const delegates = item.clickable === 'listener' && item.role !== 'row' && item.role !== 'listitem'
    && (controls.length > 3 || controls.some((inner) => VALUE_ROLES.has(inner.role)) || all.length > 30 || item.role.endsWith('dialog'));
  const isForm = item.clickable === 'row' && item.role === 'clickable' && controls.some((inner) => VALUE_ROLES.has(inner.role));
  if (item.role === 'list' || item.role === 'table' || wraps || hasRows || delegates || isForm || controls.length && !ownText && !item.name) {
    if (wraps) item.name = '';
    item.clickable = undefined;
    item.control = item.scrolls;
  }
}

/** Names a clickable element by its text: all of it if short, else the first line. @type {(item: Item) => Item} */
function nameClickable(item) {
  const all = descendants(item.children);
  const text = all.map((inner) => inner.name).filter(Boolean).join(' ');
  if (!all.some((inner) => inner.control || inner.role === 'iframe') && text.length <= CLICKABLE_NAME_LIMIT) {
    if (text && item.name && !item.name.includes(text) && attr(elementOf(item.node), 'aria-label')) return item;
    // A long tooltip says less than the text under it.
    const keepsName = item.name.includes(text) && !(text && item.fromTooltip && item.name.length > CLICKABLE_NAME_LIMIT);
    return { ...item, name: keepsName ? item.name : text, fromTooltip: keepsName && item.fromTooltip, children: [] };
  }
  const at = item.children.findIndex((child) => child.control || child.prose);
  const first = item.children[at];
  if (item.name || !first || first.control) return item;
  return { ...item, name: first.name, prose: true, children: item.children.toSpliced(at, 1) };
}

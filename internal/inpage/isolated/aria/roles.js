// Roles, by WAI-ARIA and HTML-AAM.

import { isEditingHost } from '../dom/fields.js';
import { askHook } from '../dom/hook.js';
import { remembered } from '../dom/memo.js';
import { attr, matches, props, tagOf } from '../dom/nodes.js';
import { setOf } from '../dom/strings.js';
import { closest, parentOf } from '../dom/tree.js';

export const CONTROL_ROLES = setOf(`button checkbox combobox link listbox menuitem menuitemcheckbox menuitemradio option
  radio scrollbar searchbox slider spinbutton switch tab textbox treeitem`);

export const CELL_ROLES = setOf('cell columnheader gridcell rowheader');

export const ARIA_ROLES = new Set([...CONTROL_ROLES, ...setOf(`alert alertdialog application article banner blockquote
  caption cell code columnheader complementary contentinfo definition deletion dialog document emphasis feed figure
  form generic grid gridcell group heading img insertion list listitem log main mark marquee math menu menubar meter
  navigation none note paragraph progressbar radiogroup region row rowgroup rowheader search separator status strong
  subscript superscript table tablist tabpanel term time timer toolbar tooltip tree treegrid`)]);

/** @type {Map<string, string>} */
export const ROLE_SYNONYMS = new Map(Object.entries({
  presentation: 'none', image: 'img', directory: 'list',
  'doc-backlink': 'link', 'doc-biblioref': 'link', 'doc-glossref': 'link', 'doc-noteref': 'link',
}));

/** @type {Map<string, string>} */
export const TAG_ROLES = new Map(Object.entries({
  article: 'article', aside: 'complementary', blockquote: 'blockquote', button: 'button', caption: 'caption',
  dd: 'definition', details: 'group', dialog: 'dialog', dt: 'term', fieldset: 'group', figure: 'figure',
  h1: 'heading', h2: 'heading', h3: 'heading', h4: 'heading', h5: 'heading', h6: 'heading', hr: 'separator',
  main: 'main', math: 'math', menu: 'list', meter: 'meter', nav: 'navigation', ol: 'list', optgroup: 'group',
  option: 'option', output: 'status', p: 'paragraph', progress: 'progressbar', search: 'search',
  textarea: 'textbox', ul: 'list',
  // ARIA has no role for these, and an agent needs to know that they are there.
  audio: 'audio', canvas: 'canvas', frame: 'iframe', iframe: 'iframe', video: 'video',
}));

/** @type {Map<string, string>} */
const INPUT_ROLES = new Map(Object.entries({
  button: 'button', checkbox: 'checkbox', file: 'button', hidden: '', image: 'button', number: 'spinbutton',
  radio: 'radio', range: 'slider', reset: 'button', search: 'searchbox', submit: 'button',
}));

/** Returns an ARIA attribute, or else what a custom element has set in its place. @type {(el: Element, name: string) => string | null} */
export function ariaOf(el, name) {
  const stated = attr(el, name);
  if (stated !== null || !tagOf(el).includes('-')) return stated;
  return remembered(askInternals, el).get(name.replace('-', '')) ?? null;
}

/** Returns what a custom element has said of itself through ElementInternals. See page/hook/internals.js. @type {(el: Element) => Map<string, string>} */
function askInternals(el) {
  const answer = askHook(el, 'internals', 'semantics');
  return new Map([...answer.matchAll(/^(\w+) "(.*)"$/gm)].map(([, property, value]) => [property.toLowerCase(), value.replace(/\\(.)/g, '$1')]));
}

/** Returns an element's role, or '' if it has none. @type {(el: Element) => string} */
export function roleOf(el) {
  const stated = statedRole(el);
  // Whatever else an editable region calls itself, it is used as a text box.
  if (!stated || !CONTROL_ROLES.has(stated) && attr(el, 'contenteditable') !== null && isEditingHost(el)) return implicitRole(el);
  if (stated !== 'none' && stated !== 'generic') return stated;
  // A control cannot be declared decoration.
  const implicit = implicitRole(el);
  return CONTROL_ROLES.has(implicit) || implicit === 'iframe' ? implicit : '';
}

/**
 * The first token of the role attribute that is a known role: ARIA lets authors list fallbacks.
 * @type {(el: Element) => string | undefined}
 */
export function statedRole(el) {
  return ariaOf(el, 'role')?.toLowerCase().split(/\s+/)
    .map((token) => ROLE_SYNONYMS.get(token) ?? token)
    .find((token) => ARIA_ROLES.has(token));
}

/** @type {(el: Element) => string} */
function implicitRole(el) {
  const tag = tagOf(el);
  if (isEditingHost(el) && !/^(input|textarea|select|button)$/.test(tag)) return 'textbox';
  switch (tag) {
    case 'a': case 'area':
      return attr(el, 'href') !== null || attr(el, 'xlink:href') !== null ? 'link' : '';
    case 'input': {
      const role = INPUT_ROLES.get(props(el).type) ?? 'textbox';
      return props(el).list && (role === 'textbox' || role === 'searchbox') ? 'combobox' : role;
    }
    case 'select':
      return props(el).multiple || props(el).size > 1 ? 'listbox' : 'combobox';
    case 'object':
      return props(el).contentWindow ? 'iframe' : '';
    case 'embed':
      return /html|xml/.test(props(el).type) || !props(el).type && !/\.(?!x?html?$)\w+$/i.test(URL.parse(props(el).src)?.pathname ?? '.none') ? 'iframe' : '';
    case 'summary':
      return matches(el, 'details > summary:first-of-type') ? 'button' : '';
    case 'img':
      return attr(el, 'alt') === '' && !hasOwnName(el) ? '' : 'img';
    case 'svg':
      return hasOwnName(el) || el.querySelector(':scope > title') ? 'img' : '';
    case 'form': case 'section':
      if (!hasOwnName(el)) return '';
      return tag === 'form' ? 'form' : 'region';
    case 'header': case 'footer':
      if (closest(el, (outer) => matches(outer, 'article, aside, main, nav, section, dialog, [role=main], [role=dialog]'))) return '';
      return tag === 'header' ? 'banner' : 'contentinfo';
    case 'li': {
      const list = parentOf(el);
      return list && statedRole(list) === 'none' ? '' : 'listitem';
    }
    case 'table':
      return isLayoutTable(el) ? '' : 'table';
    case 'tr': case 'td': case 'th':
      return tablePartRole(el, tag);
    default:
      return TAG_ROLES.get(tag) ?? '';
  }
}

/** @type {(el: Element) => boolean} */
export const hasOwnName = (el) => Boolean(attr(el, 'aria-label') || attr(el, 'aria-labelledby') || attr(el, 'title'));

/** Whether a table only arranges its content. @type {(table: Element) => boolean} */
function isLayoutTable(table) {
  if (hasOwnName(table) || table.querySelector(':scope > caption, :scope > * > tr > th')) return false;
  return props(table).rows?.length < 2 || table.querySelector('table') !== null;
}

/** Rows and cells have a role only in a table that has one. @type {(el: Element, tag: string) => string} */
function tablePartRole(el, tag) {
  const table = el.closest('table');
  if (!table) return '';
  const tableRole = remembered(roleOf, table); // every cell asks for it
  if (tableRole !== 'table' && tableRole !== 'grid' && tableRole !== 'treegrid') return '';
  if (tag === 'tr') return 'row';
  if (tag === 'td') return tableRole === 'table' ? 'cell' : 'gridcell';
  const scope = attr(el, 'scope')?.toLowerCase() ?? '';
  if (scope) return scope.startsWith('row') ? 'rowheader' : 'columnheader';
  return !el.closest('thead') && el.parentElement?.querySelector(':scope > td') ? 'rowheader' : 'columnheader';
}

/** @type {(el: Element) => boolean} */
export const isListRow = (el) => /^(tr|li)$/.test(tagOf(el)) || /^(row|listitem|treeitem|option)$/.test(attr(el, 'role') ?? '');

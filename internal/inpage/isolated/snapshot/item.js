// What a walk makes.

/** @import { Edges } from '../dom/boxes.js' */
/** @import { StyleIndex } from '../dom/sheets.js' */

/**
 * Why an element seems clickable: its cursor, its own listener, or as a row under an ancestor's.
 * @typedef {'pointer' | 'listener' | 'row'} ClickSign
 */

/**
 * One line of a snapshot, with the lines below it.
 * @typedef {object} Item
 * @property {Node} node
 * @property {string} role
 * @property {string} name
 * @property {Item[]} children
 * @property {string[]} [states]
 * @property {string} [value]
 * @property {string} [placeholder]
 * @property {string} [url]
 * @property {string} [hint] set for every control that says nothing of itself
 * @property {boolean} [control] it gets a ref
 * @property {boolean} [folded] it stands for a run of items
 * @property {boolean} [fromTooltip] the name is a title attribute
 * @property {string} [spoken] a heading's name, where that is more than its text
 * @property {boolean} [verbatim] the text is a part of an editor's, and has no node of its own
 * @property {boolean} [continues] the text is on the line of the one before
 * @property {boolean} [unspoken] the text is hidden from screen readers
 * @property {ClickSign} [clickable] why, if its role does not say so
 * @property {boolean} [scrolls] it is a panel that scrolls its content
 * @property {boolean} [prose] the name is running text
 * @property {boolean} [fromContent] the name is the content
 * @property {boolean} [onlyText] and that is known to be nothing but text
 * @property {boolean} [standalone] it is worth a line though it has no name
 * @property {boolean} [inView]
 * @property {boolean} [modal]
 * @property {boolean} [row] it is one of a table or a list; with the role "generic", only that gives it an item
 * @property {boolean} [inert] a person can reach nothing of it
 * @property {boolean} [partial] the walk stopped inside it
 */

/**
 * What a walk knows and finds out, beside its items.
 * @typedef {object} Survey
 * @property {Edges} viewport
 * @property {number} depth of the element that it is at
 * @property {StyleIndex | undefined} index while it is in the document's own tree
 * @property {Map<Node, string>} labels the name that each label has given
 * @property {Set<Element>} rows the elements that an ancestor's listener is meant for
 * @property {Element | undefined} blocker the open modal dialog, which makes the rest inert
 * @property {boolean} hasUnspoken some text is hidden from screen readers, and may be said elsewhere
 */

/** With the common fields there from the start, items have one shape, which reads fast. @type {(node: Node, role: string, name: string, inView: boolean) => Item} */
export const newItem = (node, role, name, inView) => ({
  node, role, name, inView, children: [], control: false, prose: false, unspoken: false, scrolls: false, fromContent: false,
  states: undefined, value: undefined, placeholder: undefined, url: undefined, clickable: undefined, onlyText: undefined, fromTooltip: undefined,
});

/** @type {(items: Item[]) => Item[]} */
export const descendants = (items) => items.flatMap((item) => item.children.length ? [item, ...descendants(item.children)] : item);

/** @type {(items: Item[], found?: Item[]) => Item[]} */
export function controlsIn(items, found = []) {
  for (const item of items) {
    if (item.control) found.push(item);
    if (item.children.length) controlsIn(item.children, found);
  }
  return found;
}

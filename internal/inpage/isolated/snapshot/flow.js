// Joins inline text into the runs that become lines.

import { shows } from '../dom/boxes.js';
import { squeeze } from '../dom/strings.js';
import { newItem } from './item.js';
/** @import { Item } from './item.js' */
/** @import { Scope } from './scope.js' */

/** Collects the items of one parent, and joins inline text into runs. */
export class Flow {
  /** @type {Item[]} */
  items = [];
  /** The text since the last line ended. */
  text = '';
  /** The item that the text will become, from its first word on. @type {Item | undefined} */
  run;
  /** The run has white space that matters. */
  preformatted = false;

  /** The text follows an item on the same line, so its leading space is no indentation. */
  midLine = false;

  /** @param {string} text @param {Node} node @param {Scope} scope */
  write(text, node, scope) {
    const unspoken = scope.ariaHidden === true;
    if (!this.run && /\S/.test(text)) {
      this.run = newItem(node, 'text', '', shows(node, scope.clip));
      this.run.prose = true;
      this.run.unspoken = unspoken;
      if (scope.struck) this.run.states = ['struck'];
    } else if (this.run && this.run.unspoken !== unspoken && /\S/.test(text)) {
      // Whether hidden text is worth saying is decided for itself alone.
      this.endLine();
      this.write(text, node, scope);
      /** @type {Item} */ (this.run).continues = true;
      return;
    }
    this.text += text;
  }

  endLine() {
    if (this.run) {
      const indented = this.preformatted && !this.midLine;
      this.run.name = this.preformatted ? this.text.replace(indented ? /^\s*\n/ : /^\s+/, '').trimEnd().replaceAll('\u00a0', ' ') : squeeze(this.text);
      if (this.run.name) this.items.push(this.run);
    }
    this.midLine = false;
    this.run = undefined;
    this.text = '';
    this.preformatted = false;
  }

  /** @param {Item} item */
  add(item) {
    this.endLine();
    this.items.push(item);
    this.midLine = true;
  }
}

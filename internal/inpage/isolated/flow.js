// Joins inline text into the runs that become lines.

/** Collects the items of one parent, and joins inline text into runs. */
class Flow {
  /** @type {Item[]} */
  items = [];
  /** The text since the last line ended. */
  text = '';
  /** The item that the text will become, from its first word on. @type {Item | undefined} */
  run;
  /** The run has white space that matters. */
  preformatted = false;

  /** @param {string} text @param {Node} node @param {Edges} clip */
  write(text, node, clip) {
    if (!this.run && /\S/.test(text)) this.run = { node, role: 'text', name: '', children: [], prose: true, inView: shows(node, clip) };
    this.text += text;
  }

  endLine() {
    if (this.run) {
      this.run.name = this.preformatted ? this.text.trim() : squeeze(this.text);
      if (this.run.name) this.items.push(this.run);
    }
    this.run = undefined;
    this.text = '';
    this.preformatted = false;
  }

  /** @param {Item} item */
  add(item) {
    this.endLine();
    this.items.push(item);
  }
}

const sharedRange = new Range();

/** Whether a node's box touches a clip. @type {(node: Node, clip: Edges) => boolean} */
function shows(node, clip) {
  if (clip.left > clip.right || clip.top > clip.bottom) return false;
  if (isElement(node)) return touches(plain(node).getBoundingClientRect(), clip);
  sharedRange.selectNode(node);
  return touches(sharedRange.getBoundingClientRect(), clip);
}

/** Returns the first text node in a node that is not blank. @type {(parent: Node) => Text | undefined} */
function firstTextNode(parent) {
  for (let child = plain(parent).firstChild; child; child = child.nextSibling) {
    const found = isText(child) ? child : firstTextNode(child);
    if (found && /\S/.test(found.data)) return found;
  }
  return undefined;
}

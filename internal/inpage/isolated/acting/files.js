// Gives files to inputs, and tells whether a page takes a drop of them.

import { isFileInput } from '../dom/fields.js';
import { listensFor } from '../dom/listeners.js';
import { Refuse } from '../dom/refuse.js';
import { nextFrame } from '../dom/timing.js';
import { elementOf } from '../dom/tree.js';
import { CONTROL_ROLES, roleOf } from '../aria/roles.js';
import { resolve } from '../snapshot/resolve.js';
import { witnessed } from '../watching/watch.js';
import { announceChange } from './act.js';
import { receiverOf } from './guard.js';
/** @import { Binding } from '../snapshot/resolve.js' */

/** The files on their way to an input. Their bytes come with the calls, so the browser may be on another machine. @type {{name: string, options: FilePropertyBag, parts: Blob[]}[]} */
let arriving = [];

/** The input that the files are for. @type {HTMLInputElement | undefined} */
let fileInput;

export const awaitingFiles = () => fileInput;

/** The first file that the input had. @type {File | undefined} */
let filesBefore;

/**
 * Tells how an element takes files: the target, or else the input that has opened a file chooser.
 * @param {{target?: Binding}} options
 * @param {(Node | null)[]} nodes
 */
export function fileTaker({ target }, nodes) {
  const node = target ? resolve(target) : nodes[0];
  arriving = [];
  fileInput = isFileInput(node) ? node : undefined;
  if (fileInput?.disabled) throw new Refuse('refused', 'it is disabled');
  filesBefore = fileInput?.files?.[0];
  if (fileInput) return { input: true, multiple: fileInput.multiple, folder: fileInput.webkitdirectory };
  if (!target || !node) throw new Refuse('refused', 'the page\'s file input is gone');
  const el = elementOf(node);
  return { zone: !CONTROL_ROLES.has(roleOf(el)) && listensFor(el, 'drop') && !listensFor(el, 'click') };
}

/** Takes in the next part of a file, as base64. @param {{index: number, name: string, options: FilePropertyBag, data: string}} part */
export function addFilePart({ index, name, options, data }) {
  const text = atob(data);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  (arriving[index] ??= { name, options, parts: [] }).parts.push(new Blob([bytes]));
}

export function setFiles() {
  const transfer = new DataTransfer();
  for (const { name, options, parts } of arriving.splice(0)) transfer.items.add(new File(parts, name, options));
  if (!fileInput) return;
  fileInput.files = transfer.files;
  announceChange(fileInput);
}

/** The browser lists a folder in the background, and only then tells the page. @param {{patience: number}} options */
export async function folderListed({ patience }) {
  const deadline = performance.now() + patience;
  while (fileInput?.files?.[0] === filesBefore && !witnessed()?.edited.length && performance.now() < deadline) await nextFrame();
}

/** Whether the page would take what is being dragged over it. */
export async function acceptsDrop() {
  await nextFrame();
  const over = witnessed()?.lastDragOver;
  return over !== undefined && (over.defaultPrevented || isFileInput(receiverOf(over)));
}

// What Go may call.

import { nodeOf } from './dom/ids.js';
import { setListeners } from './dom/listeners.js';
import { forgetAnswers } from './dom/memo.js';
import { Refuse } from './dom/refuse.js';
import { takeSuspects } from './dom/suspects.js';
import { adoptRoot, elementOf } from './dom/tree.js';
import { resolve } from './snapshot/resolve.js';
import { pageFacts, snapshot } from './snapshot/snapshot.js';
import { loaded } from './watching/loading.js';
import { inputWork, probe, watchRoots } from './watching/watch.js';
import { aim, arm, blurOf, checkUsable, chooseOption, disarm, focusOn, keyOutcome } from './acting/act.js';
import { aimAtCaret, enterAtCaret, placeCaret } from './acting/caret.js';
import { dragOutcome, dropArea } from './acting/drag.js';
import { readBack, readBackTyped } from './acting/entry.js';
import { offerPaste } from './acting/clipboard.js';
import { passwordInFocus } from './acting/fields.js';
import { acceptsDrop, addFilePart, awaitingFiles, fileTaker, folderListed, setFiles } from './acting/files.js';
import { aimAtField, enterField, focusField, insertBulk, pasteIntoEditor, pinThumb, selectWholeEditor, tookPaste, writeField } from './acting/fill.js';
import { focusedFrame, frameOrigin, throughFrame } from './acting/frames.js';
import { awaitTap, clickDoubt, pressMissed } from './acting/guard.js';
import { listShows, listState } from './acting/list.js';
import { chooseListed, expectTyping, screenSize, takeOpenList, takeTyped } from './acting/person.js';
import { aimAtPoint } from './acting/point.js';
import { awaitWheel, scrollPanel, wheelTook } from './acting/scroll.js';
import { findText, focusText, selectedText, selectText } from './acting/selection.js';
import { assets, extent, rects, reveal } from './inspecting/geometry.js';
import { likeness } from './inspecting/likeness.js';
import { measure } from './inspecting/measure.js';
import { setPaper } from './inspecting/paper.js';
import { pathsTo } from './inspecting/paths.js';
import { beginSweep, endSweep, panelBand, sweepOutcome, sweepTo, uncover } from './inspecting/picture.js';
import { describeOffers, offers, storedItem } from './inspecting/query.js';
import { markup, readable } from './inspecting/read.js';
import { receivers } from './inspecting/receivers.js';
import { tellTimes } from './inspecting/times.js';
/** @import { Binding } from './snapshot/resolve.js' */
/** @import { SnapshotOptions } from './snapshot/snapshot.js' */

/**
 * Gives a function the calling convention of provider.Script: JSON text in and
 * out, with a refusal as a result and not as an exception.
 * @type {(method: (options: any, nodes: (Node | null)[]) => unknown) => (options: string, ...nodes: (Node | null)[]) => Promise<string>}
 */
const exposed = (method) => async (options, ...nodes) => {
  forgetAnswers();
  try {
    return JSON.stringify({ result: await method(JSON.parse(options), nodes) });
  } catch (error) {
    if (error instanceof Refuse) return JSON.stringify({ refusal: { kind: error.kind, reason: error.message, hover: error.hover, now: error.now } });
    throw error;
  }
};

/** Adds the guard's word to a report. @type {(report: (options: any) => Promise<object>) => (options: any) => Promise<object>} */
const withMiss = (report) => async (options) => ({ ...await report(options), missed: pressMissed() });

/** A snapshot ends the action before it, and shows where to watch the next. @param {SnapshotOptions} options */
function endWithSnapshot(options) {
  disarm();
  const { tree, shadowRoots } = snapshot(options);
  watchRoots(shadowRoots, !options.id);
  return tree;
}

function endWithFacts() {
  disarm();
  return pageFacts();
}

export const api = {
  ...Object.fromEntries(Object.entries({
    // For inpage.Actor.
    acceptsDrop, addFilePart, aim, aimAtPoint, arm, awaitTap, awaitWheel, blurOf, checkUsable, chooseOption, clickDoubt, dragOutcome, dropArea,
    fileTaker, focusOn, folderListed, keyOutcome, reveal, scrollPanel, setFiles, setPaper, throughFrame, wheelTook,
    beginSweep, endSweep, panelBand, sweepOutcome, sweepTo, uncover,
    probe: withMiss(probe), inputWork: withMiss(inputWork),
    // For inpage.Typist.
    aimAtCaret, aimAtField, enterAtCaret, enterField, findText, focusField, focusText, insertBulk, listShows, listState, passwordInFocus, pasteIntoEditor, pinThumb, placeCaret,
    readBack, readBackTyped, selectText, selectWholeEditor, selectedText, tookPaste, writeField,
    chooseListed, expectTyping, offerPaste, screenSize, takeOpenList, takeTyped,
    // For inpage.Reader.
    assets, describeOffers, extent, focusedFrame, frameOrigin, likeness, loaded, markup, measure, offers, pageFacts, pathsTo, readable, receivers, rects, setListeners, storedItem, tellTimes,
    snapshot: endWithSnapshot, endWithFacts,
    /** @param {{target: Binding}} options */
    check: ({ target }) => Boolean(resolve(target)),
    /** @param {unknown} _ @param {(Node | null)[]} roots */
    adoptRoots: (_, roots) => roots.forEach(adoptRoot),
  }).map(([name, method]) => [name, exposed(method)])),

  // These return elements, for provider.Script.Inspect.
  suspects: takeSuspects,
  fileInput: () => [awaitingFiles()],
  /** @param {string} list of IDs */
  elements: (list) => JSON.parse(list).map((/** @type {number} */ id) => nodeOf(id) ?? null).map((/** @type {Node | null} */ node) => node && elementOf(node)),
};

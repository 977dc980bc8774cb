// Reports what an action has set going: the hook's journal, animations and
// changes to the DOM. Package settle decides what to wait for.

import { endlessAnimations, runningAnimations } from '../dom/animations.js';
import { hasIds } from '../dom/ids.js';
import { capture, doc } from '../dom/nodes.js';
import { passwordIn } from '../dom/secrets.js';
import { nextFrame, otherTasks } from '../dom/timing.js';
import { elementCount } from '../dom/tree.js';
import { noteNameChanges } from '../snapshot/drift.js';
import { noteTouch } from '../snapshot/touched.js';
import { Journal, tellHook } from './journal.js';
import { isLoaded, plannedRefresh, trackScripts } from './loading.js';
import { Motions } from './motions.js';
import { collectChanges, newSigns, noteRestless, readSigns } from './signs.js';
import { Witness, WITNESSED_EVENTS } from './witness.js';
/** @import { Work } from './journal.js' */

/**
 * @param {boolean} isNew the document began during the action
 * @param {{moving?: Animation[], spinning?: Animation[], roots?: ShadowRoot[]}} [before] what was there before the action
 */
const newWatch = (isNew, { moving = [], spinning = [], roots = [] } = {}) => ({
  isNew,
  journal: new Journal(),
  motions: new Motions(moving),
  signs: newSigns(isNew, spinning, roots),
  witness: new Witness(),
  /** The frame after the latest input, which has often passed by the time of the first probe. @type {Promise<void> | undefined} */
  inputFrame: undefined,
  /** What has been reported, until Go says that it has heard: it may have given a probe up. @type {(Work & {report: number})[]} */
  unheard: [],
  /** The highest count so far: only a page that passes it has grown. */ mostElements: 0,
  /** The DOM has changed since the last probe. */ changed: false,
  changedSinceFrame: false,
  scrolled: false,
  downloading: false,
  /** The script elements that have been added, and have not run. @type {Set<Node>} */
  unrun: new Set(),
});

/** @typedef {ReturnType<typeof newWatch>} Watch */

/** The state of the current action, if there is one. @type {Watch | undefined} */
let watch = newWatch(true);

/** Returns what the current action's input was seen to do. @returns {Readonly<Witness> | undefined} */
export const witnessed = () => watch?.witness;

const mutations = new MutationObserver((records) => {
  if (watch) {
    watch.changed = watch.changedSinceFrame = true;
    watch.witness.seeChange();
    collectChanges(watch.signs, records);
    trackScripts(records, watch.unrun);
  } else {
    noteRestless(records);
  }
  const renames = records.filter(({ attributeName }) => !attributeName || /^(aria-label|value|title)$/.test(attributeName));
  if (renames.length && hasIds()) noteNameChanges(renames, watch !== undefined);
});

/** @param {Node} root */
const observeMutations = (root) => mutations.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });

let observing = false;

/** It waits for the parser, whose every node would cost a record, unless an action or a snapshot comes first. */
function observeDocument() {
  if (!observing) observeMutations(document);
  observing = true;
}
if (doc.readyState === 'loading') doc.addEventListener('readystatechange', observeDocument);
else observeDocument();

/** The shadow roots of the last snapshot. A document does not report their animations or mutations. @type {Set<ShadowRoot>} */
let shadowRoots = new Set();

export const watchedRoots = () => [...shadowRoots];

/**
 * complete says that the roots are of the whole document, and replace those known.
 * @type {(roots: Set<ShadowRoot>, complete: boolean) => void}
 */
export function watchRoots(roots, complete) {
  observeDocument();
  for (const root of roots) if (!shadowRoots.has(root)) observeMutations(root);
  shadowRoots = complete ? roots : shadowRoots.union(roots);
}

function onScroll() {
  if (!watch) return;
  watch.scrolled = true;
  watch.witness.seeScroll();
}

/** The browser says nothing of a link with a download attribute until its server has answered. @param {any} event */
const onNavigate = (event) => { if (watch && event.downloadRequest !== null) watch.downloading = true; };

/** @param {Event} event */
const onInput = (event) => { if (watch && event.isTrusted) watch.inputFrame = passFrame(watch); };

/** @param {Event} event */
function onWitnessed(event) {
  if (event.isTrusted && /^(pointerdown|keydown|input)$/.test(event.type)) noteTouch(event);
  watch?.witness.see(event);
}

/** Begins an action. Call it before the input: whatever is under way by now is background. */
export function startWatching() {
  observeDocument();
  navigation.addEventListener('navigate', onNavigate);
  tellHook('record');
  capture('scroll', onScroll);
  for (const last of ['pointerup', 'keyup', 'beforeinput']) capture(last, onInput);
  for (const type of WITNESSED_EVENTS) capture(type, onWitnessed);
  watch = newWatch(false, { spinning: endlessAnimations(), moving: runningAnimations(watchedRoots()), roots: watchedRoots() });
}

export function stopWatching() {
  navigation.removeEventListener('navigate', onNavigate);
  tellHook('stop');
  watch = undefined;
}

/** Lets a frame pass. It shows all that ended before it began, so that is no longer late. @type {(state: Watch) => Promise<void>} */
const passFrame = (state) => nextFrame(() => {
  if (state !== watch) return;
  state.journal.read();
  state.journal.takeEnded();
  state.changedSinceFrame = false;
});

/** Lets frames pass. One that followed the input counts, if the DOM has stood still since. @type {(state: Watch, frames: number) => Promise<void>} */
async function passFrames(state, frames) {
  const { inputFrame } = state;
  state.inputFrame = undefined;
  if (inputFrame && frames === 1) {
    await inputFrame;
    await otherTasks();
    if (!state.changedSinceFrame) return;
  }
  for (let i = 0; i < frames; i++) await passFrame(state);
}

let lastReport = 0;

/**
 * Reports the work that has begun since the report that Go last heard, and all that is still open.
 * @param {{frames: number, heard?: number}} options how many frames to let pass first, and the last report that Go got
 */
export async function probe({ frames, heard = 0 }) {
  observeDocument();
  await passFrames(watch ??= newWatch(false), frames);
  // Again, because a snapshot or another action may have replaced the watch meanwhile.
  const state = watch ??= newWatch(false);
  const { journal, witness, changed } = state;
  journal.read();
  const open = journal.open().map((work) => work.id);
  const motions = state.motions.read(runningAnimations(watchedRoots()), state.scrolled || Boolean(/** @type {any} */ (doc).activeViewTransition));
  const started = [...journal.takeStarted(), ...motions.started];

  const elements = elementCount();
  const grew = changed && elements > state.mostElements;
  state.mostElements = Math.max(state.mostElements, elements);
  state.changed = state.scrolled = false;
  const report = ++lastReport;
  state.unheard = [...state.unheard.filter((work) => work.report > heard), ...started.map((work) => ({ ...work, report }))];
  return {
    report, started: state.unheard, open: [...open, ...motions.open], late: journal.takeEnded(), changed, grew, elements, refresh: plannedRefresh(),
    ...readSigns(state.signs, witness, open.length > 0, watchedRoots()), overflowed: journal.overflowed, refused: witness.refusedField(),
    downloading: state.downloading, unrun: state.unrun.size > 0, isNew: state.isNew, loading: !isLoaded(), passwords: witness.edited.flatMap((field) => passwordIn(field) ?? []),
  };
}

/**
 * Returns the open work that the input has begun, or that such work has, and leaves it to be reported by the next probe too.
 * @param {{frames: number, after: number}} options how many frames to let pass first, and an ID up to which work is of no interest
 */
export async function inputWork({ frames, after }) {
  if (frames) await nextFrame();
  const { journal } = watch ??= newWatch(false);
  journal.read();
  return { started: journal.open().filter((work) => journal.rootOf(work) > after) };
}

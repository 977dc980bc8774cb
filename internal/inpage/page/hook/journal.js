// The journal of work: the callbacks that the page is waiting for, and which
// callback asked for each. The hook only keeps it; package settle decides.
//
// isolated/watching/journal.js reads it. A record ends with \x1e, and \x1f parts its fields:
//
//   id, cause, kind, delay, site, callback    the work has begun
//   id                                        the work has ended
//
// The kind is a settle.Kind, or 'shared'. The delay is in milliseconds.
// The site is a call stack, by which settle knows a loop; a request has
// "METHOD URL\ndigest" instead, a shared worker its URL, and a task nothing. A stack that
// has been written in this recording is only "#" and the ID of its first work.
// The callback is the start of a slow timer's source text.

import { apply, frameTime, NativeError, nativePostTask, promiseThen } from './natives.js';

/** The cause of whatever no journaled callback asked for, such as what an input handler begins. */
const ACTION = 0;
/** Stands for work that is not journaled. Neither is anything that it causes. */
export const BACKGROUND = -1;
/** With this many characters unread, recording stops until the next action. */
const JOURNAL_LIMIT = 4 << 20;

let recording = true; // a new document is the effect of whatever loaded it
let journal = ''; // a string, because pages replace the methods of arrays
/** IDs are never reused, so work with a lower one than this is from before the action. */
let firstId = 1;
let nextId = 1;
/** The work whose callback is running, or ACTION or BACKGROUND. */
let cause = ACTION;
/** What last ran of the action, until an observer has been told of its changes. */
let unobserved = ACTION;
let resetQueued = false;
/** The frameTime at which the running callback began. @type {number | null} */
let enteredAt = null;
let overflowed = false;
/** The ID of the first work of each stack. @type {Record<string, number>} */
let firstWorkAt = /** @type {any} */ ({ __proto__: null });

export const isRecording = () => recording;

/** Begins afresh. All earlier work becomes background. */
export function startRecording() {
  recording = true;
  overflowed = false;
  firstWorkAt = /** @type {any} */ ({ __proto__: null });
  journal = '';
  firstId = nextId;
  enterAction();
}

export function stopRecording() {
  recording = overflowed = false;
  journal = '';
}

/** Returns the records since the last call; false if they overflowed; null if none are kept. */
export function takeRecords() {
  const records = overflowed ? false : recording ? journal : null;
  journal = '';
  return records;
}

/** The ID that the next work will get. */
export const upcomingId = () => nextId;

export function currentCause() {
  // A frame can come before the reset, with its events and the ends of its animations.
  if (resetQueued && frameTime() !== enteredAt) cause = ACTION;
  return cause;
}

/** @param {number} id */
export function setCause(id) {
  cause = id;
}

export function callStack() {
  const errors = /** @type {any} */ (NativeError);
  const limit = errors.stackTraceLimit;
  try {
    errors.stackTraceLimit = 24;
    const text = `${new NativeError().stack}`;
    errors.stackTraceLimit = limit;
    return text;
  } catch {
    return ''; // the page froze Error, or its prepareStackTrace threw
  }
}

/** Returns the new work's ID, or BACKGROUND. @type {(kind: string, delay?: unknown, site?: string, callback?: string) => number} */
export function beginWork(kind, delay = 0, site = undefined, callback = '') {
  if (!recording || currentCause() === BACKGROUND) return BACKGROUND;
  // Converting an object would call the page's valueOf a second time.
  const ms = typeof delay === 'number' || typeof delay === 'string' ? +delay : 0;
  let place = site ?? (kind === 'task' ? '' : callStack());
  if (place && kind !== 'request' && kind !== 'shared' && (firstWorkAt[place] ??= nextId) !== nextId) place = `#${firstWorkAt[place]}`;
  journal += `${nextId}\x1f${cause}\x1f${kind}\x1f${ms}\x1f${place}\x1f${callback}\x1e`;
  overflowed = journal.length >= JOURNAL_LIMIT;
  recording = !overflowed;
  return nextId++;
}

/** @param {number | undefined} id */
export function endWork(id) {
  if (recording && id !== undefined && id >= firstId) journal += `${id}\x1e`;
}

/** Makes the action itself the cause of what follows. */
export function enterAction() {
  cause = unobserved = ACTION;
}

/** Makes id the cause of what the current task and its microtasks begin. @param {number} id */
export function enterWork(id) {
  cause = id >= firstId ? id : BACKGROUND;
  if (cause !== BACKGROUND) unobserved = cause;
  if (!recording) return;
  enteredAt = frameTime();
  if (resetQueued) return;
  resetQueued = true;
  // Nothing tells when a task's microtasks are over, so an urgent task stands in for that moment.
  const resetCause = () => { resetQueued = false; cause = ACTION; };
  apply(promiseThen, nativePostTask(resetCause, { priority: 'user-blocking' }), [undefined, resetCause]);
}

/**
 * Takes an observer that follows a background callback for an effect of the action, if that has
 * run since the last one. Only then, or a page that resizes in every frame would never be done.
 */
export function enterObserver() {
  if (currentCause() === BACKGROUND) cause = unobserved;
  unobserved = BACKGROUND;
}

/** Ends a work whose callback is about to run, and makes it the cause of what follows. @param {number} id */
export function resumeFrom(id) {
  endWork(id);
  enterWork(id);
}

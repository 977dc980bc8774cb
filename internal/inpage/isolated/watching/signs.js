// What a page shows while an action is waited for: notices that come and go, and
// signs that it is still at work.

import { endlessAnimations, targetOf } from '../dom/animations.js';
import { isFillable } from '../dom/fields.js';
import { doc, isElement, matches, plain, styleOf, tagOf } from '../dom/nodes.js';
import { isRendered, UNRENDERED_TAGS } from '../dom/rendered.js';
import { differInDigits } from '../dom/strings.js';
import { visibleText } from '../dom/text.js';
import { closest, deepElements, elementCount, elementsIn, parentOf } from '../dom/tree.js';
import { nameOf } from '../aria/names.js';
import { CONTROL_ROLES, hasOwnName, roleOf } from '../aria/roles.js';
import { isDisabled } from '../aria/states.js';
import { wasShown } from '../snapshot/snapshot.js';
import { wasTouched } from '../snapshot/touched.js';
import { Progress } from './progress.js';
/** @import { Witness } from './witness.js' */

/** How many changed elements one probe looks at. A toast is a small change. */
const CHANGES_LIMIT = 40;
/** How far above a change its notice may begin, and how much one may say. */
const NOTICE_LEVELS = 5;
const NOTICE_ELEMENTS = 60;
const NOTICE_TEXT = 300;
/** A loader has less to say than this, and fewer elements. */
const LOADER_TEXT = 120;
const LOADER_ELEMENTS = 400;

/** A short text that trails off says that something is under way, in any language: "Saving…", "Lädt... 40%". */
const PROGRESS_TEXT = /^.{0,60}(…|⋯|\.\.\.|。。。|・・・)[\d\s%]*$/;
/** An answer of at most so many elements and characters may say only that work has begun. */
const TERSE_CHANGES = 4;
const TERSE_TEXT = 60;

const LIVE_REGION = '[role=alert], [role=status], [aria-live=polite], [aria-live=assertive], output';

/**
 * @param {boolean} isNew the document began during the action
 * @param {Animation[]} spinning the endless animations from before the action
 * @param {ShadowRoot[]} roots
 */
export const newSigns = (isNew, spinning, roots) => ({
  isNew,
  progress: isNew ? undefined : new Progress(roots),
  alreadySpinning: new Set(spinning),
  /** The elements that have changed since the last probe. @type {Set<Element>} */ changes: new Set(),
  /** Something other than the pressed element has changed. */ answered: false,
  /** The first few of all that have changed. @type {Set<Element>} */ answers: new Set(),
  /** Those whose content has. @type {WeakSet<Element>} */ rewritten: new WeakSet(),
  /** @type {{el: Element, text: string, live: boolean, gone: boolean}[]} */ notices: [],
  /** The elements that have said that the page is at work. @type {Set<Element>} */ busySigns: new Set(),
});

/** The signs of one action, which only this file looks into. @typedef {ReturnType<typeof newSigns>} Signs */

/** The nodes that have changed with no action as their cause, as a ticker's do. @type {WeakSet<Node>} */
const restless = new WeakSet();

/** Takes in changes that came with no action. @param {MutationRecord[]} records */
export function noteRestless(records) {
  if (records.length <= 5) for (const { target } of records) if (!isElement(target) || !plain(target).childElementCount) restless.add(target);
}

/** The attributes whose change a person does not see. */
const UNSEEN_ATTRIBUTE = /^(title|id|tabindex|datetime)$/;

/** It only collects: reading styles here would slow the page down. @type {(state: Signs, records: MutationRecord[]) => void} */
export function collectChanges(state, records) {
  for (const { type, target, addedNodes, attributeName } of records) {
    // Frameworks restyle what is pressed or hovered, which answers nothing.
    state.answered ||= !restless.has(target) && (type !== 'attributes' || !wasTouched(target) && !UNSEEN_ATTRIBUTE.test(attributeName ?? ''));
    if (state.changes.size >= CHANGES_LIMIT) return;
    for (const node of addedNodes.length ? [...addedNodes].slice(0, 3) : [target]) {
      const el = isElement(node) ? node : parentOf(node);
      if (el) state.changes.add(el);
      if (el && type !== 'attributes') state.rewritten.add(el);
    }
  }
}

/** Returns the text of a small element that shows, or ''. @type {(el: Element) => string} */
function smallText(el) {
  if (!plain(el).isConnected || elementsIn(el) > NOTICE_ELEMENTS) return '';
  const text = plain(el).checkVisibility({ visibilityProperty: true, opacityProperty: true }) ? visibleText(el) : '';
  return text.length <= NOTICE_TEXT ? text : '';
}

/** Returns the name of a small element that shows no text and is no control, such as a spinner. @type {(el: Element) => string} */
function signName(el) {
  if (elementsIn(el) > NOTICE_ELEMENTS) return '';
  const sign = hasOwnName(el) ? el : plain(el).querySelector('[aria-label], [title], img[alt]') ?? el;
  return isRendered(sign) && !CONTROL_ROLES.has(roleOf(sign)) && !visibleText(sign) ? nameOf(sign, '').name : '';
}

/** @type {(el: Element) => boolean} */
function isBusySign(el) {
  if (!plain(el).isConnected) return false;
  if (/wait|progress/.test(styleOf(el).cursor)) return isRendered(el);
  // A command that opens a dialog ends with dots too.
  return PROGRESS_TEXT.test(smallText(el) || signName(el)) && !plain(el).closest('[role=menu], [role=listbox], a') && !plain(el).querySelector('a, [role=menuitem], [role=option]');
}

/** Takes in the notice that a change is part of, if any. @type {(state: Signs, changed: Element) => void} */
function findNotice(state, changed) {
  let levels = 0;
  const inner = elementsIn(changed) <= NOTICE_ELEMENTS ? plain(changed).querySelector(LIVE_REGION) : null;
  const region = inner ?? closest(changed, (el) => ++levels > NOTICE_LEVELS || matches(el, LIVE_REGION) || styleOf(el).position === 'fixed');
  if (!region || levels > NOTICE_LEVELS) return;
  const live = matches(region, LIVE_REGION);
  // What floats over a page that is loading is its splash screen.
  if (!live && (state.isNew || matches(region, ':is(dialog, nav, header, [role], :has(input, nav, [role]))'))) return;
  // What is meant for screen readers alone was never on the screen.
  const { width, height } = plain(region).getBoundingClientRect();
  const text = width > 1 && height > 1 ? smallText(region) : '';
  if (!/\p{L}/u.test(text) || PROGRESS_TEXT.test(text) || state.notices.some((notice) => notice.el === region && differInDigits(notice.text, text))) return;
  // What was there already is no news.
  if (!wasShown(text) && state.notices.length < 10) state.notices.push({ el: region, text, live, gone: false });
}

/** Whether the page has answered with a few words and no more. What floats is a toast, whose timer only takes it away. @type {(state: Signs) => boolean} */
function isTerse({ answers, rewritten }) {
  if (answers.size > TERSE_CHANGES) return false;
  /** A count that has changed, or a text that is only restyled, says nothing new. @type {(el: Element, text: string) => boolean} */
  const isNews = (el, text) => /\p{L}/u.test(text) && (rewritten.has(el) && !/\d/.test(text) || text.split(/\d+/).some((words) => !wasShown(words.trim())));
  const worded = [...answers].map((el) => ({ el, text: smallText(el) })).filter(({ el, text }) => isNews(el, text));
  return worded.length > 0 && worded.every(({ el, text }) => text.length <= TERSE_TEXT && !closest(el, (outer) => styleOf(outer).position === 'fixed' && smallText(outer) === text));
}

/** Returns the text of a small document with nothing to use in it, and else nothing. */
function bareText() {
  if (!doc.body || window !== window.top || elementCount() > LOADER_ELEMENTS) return undefined;
  const text = visibleText(doc.body);
  const isUsable = (/** @type {Element} */ el) => (CONTROL_ROLES.has(roleOf(el)) || matches(el, 'canvas, video, iframe')) && isRendered(el);
  return text.length > LOADER_TEXT || deepElements(doc.body).some(isUsable) ? undefined : text;
}

/** Tells whether a new document shows only that it is on its way, or only a few words, which may say so. */
function signsOfLoading() {
  const text = bareText();
  if (text === undefined) return {};
  return {
    loader: text === '' && !doc.querySelector('img, svg') || PROGRESS_TEXT.test(text) || endlessAnimations().length > 0 || doc.querySelector('progress, [role=progressbar]') !== null,
    terse: text.length <= TERSE_TEXT && /\p{L}/u.test(text),
  };
}

/**
 * working says that some of the action's work is open, and roots are the shadow roots to look into.
 * @type {(state: Signs, witness: Readonly<Witness>, working: boolean, roots: ShadowRoot[]) => object}
 */
export function readSigns(state, witness, working, roots) {
  for (const el of state.changes) {
    if (!plain(el).isConnected || UNRENDERED_TAGS.has(tagOf(el))) continue;
    findNotice(state, el);
    if (!state.isNew && isBusySign(el)) state.busySigns.add(el);
    if (state.answers.size <= TERSE_CHANGES) state.answers.add(el);
  }
  state.changes.clear();
  /** @type {(text: string) => string} */
  const words = (text) => text.replace(/\d+/g, '0');
  for (const notice of state.notices) notice.gone = !words(smallText(notice.el)).includes(words(notice.text));
  // One that has only been drawn anew is still there.
  const notices = state.notices.filter(({ text }) => !state.notices.some((other) => !other.gone && other.text !== text && other.text.includes(text)))
    .map(({ text, live }) => ({ text, live, gone: state.notices.every((other) => other.text !== text || other.gone) }));
  if (!working) return { notices };
  const pressed = witness.pressedOn && closest(witness.pressedOn, (el) => matches(el, 'button, input, [role=button]'));
  return {
    notices,
    unchanged: !state.answered,
    typed: witness.edited.some(isFillable),
    busy: state.progress?.isUnderWay(roots) || [...state.busySigns].some(isBusySign) || Boolean(pressed && isDisabled(pressed) && !state.answered)
      || !state.isNew && endlessAnimations().some((animation) => !state.alreadySpinning.has(animation) && !closest(targetOf(animation), isEditorPart)),
    ...state.isNew ? signsOfLoading() : { terse: isTerse(state) },
  };
}

/** An editor's caret blinks without end, and says nothing of work. @type {(el: Element) => boolean} */
const isEditorPart = (el) => styleOf(el).cursor === 'text' || plain(el).querySelector(':scope > [contenteditable=true]') !== null;

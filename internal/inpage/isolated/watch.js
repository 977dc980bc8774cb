// Reports what an action has set going: the hook's journal, animations and
// changes to the DOM. Package settle decides what to wait for.

/** Transitions of these change how a page looks, and nothing that a snapshot says. */
const PAINT_PROPERTIES = /color$|shadow$|^(background|outline|text-decoration|border-.*radius|fill|stroke|filter|backdrop-filter)/;

/** Animations and scrolling have IDs above any of the hook's. */
const FIRST_MOTION_ID = 1e9;

/** @typedef {{id: number, parent: number, kind: string, delay: number, site: string}} Work */

/** The shadow roots of the last snapshot. A document does not report their animations or mutations. @type {Set<ShadowRoot>} */
let watchedRoots = new Set();

/** @param {boolean} isNew the document began during the action */
const newWatch = (isNew) => ({
  isNew,
  /** @type {Set<number>} */ open: new Set(),
  /** @type {Map<Animation, number>} */ animations: new Map(),
  /** The elements that were moving before the action. @type {Set<Element | null>} */ restless: new Set(),
  /** What has been reported, until Go says that it has heard: it may have given a probe up. @type {(Work & {report: number})[]} */
  unheard: [],
  lastMotionId: FIRST_MOTION_ID,
  mostElements: 0,
  changed: false,
  scrolled: false,
  downloading: false,
});

/** The state of the current action, if there is one. @type {ReturnType<typeof newWatch> | undefined} */
let watch = newWatch(true);

const mutations = new MutationObserver((records) => {
  if (watch) watch.changed = true;
  const renames = records.filter(({ attributeName }) => !attributeName || /^(aria-label|value|title)$/.test(attributeName));
  if (renames.length && lastId) noteNameChanges(renames, watch !== undefined);
});

/** @param {Node} root */
const observe = (root) => mutations.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
observe(document);

/** @type {(roots: Set<ShadowRoot>, complete: boolean) => void} */
function watchRoots(roots, complete) {
  for (const root of roots) if (!watchedRoots.has(root)) observe(root);
  watchedRoots = complete ? roots : watchedRoots.union(roots);
}

/** @param {string} type */
const tellHook = (type) => performance.dispatchEvent(new Event(`hook:${type}`));

const onScroll = () => { if (watch) watch.scrolled = true; };

/** The browser says nothing of a link with a download attribute until its server has answered. @param {any} event */
const onNavigate = (event) => { if (watch && event.downloadRequest !== null) watch.downloading = true; };

function startWatching() {
  navigation.addEventListener('navigate', onNavigate);
  tellHook('record');
  capture('scroll', onScroll);
  guard = undefined;
  watch = newWatch(false);
  watch.restless = new Set(runningAnimations().filter((animation) => !isPaintOnly(animation)).map(targetOf));
}

function stopWatching() {
  navigation.removeEventListener('navigate', onNavigate);
  tellHook('stop');
  watch = undefined;
  guard = undefined;
}

/** @type {(animation: Animation) => Element | null} */
const targetOf = (animation) => /** @type {KeyframeEffect | null} */ (animation.effect)?.target ?? null;

/** @type {(animation: Animation) => boolean} */
const isPaintOnly = (animation) => animation instanceof CSSTransition && PAINT_PROPERTIES.test(animation.transitionProperty);

/** Returns the animations that will end by themselves. @returns {Animation[]} */
function runningAnimations() {
  return [doc, ...watchedRoots].flatMap((root) => root.getAnimations()).filter((animation) =>
    animation.playState === 'running' && animation.timeline instanceof DocumentTimeline && Number.isFinite(timeLeft(animation)));
}

/** @type {(animation: Animation) => number} */
function timeLeft(animation) {
  const now = Number(animation.currentTime);
  const end = animation.playbackRate < 0 ? 0 : Number(animation.effect?.getComputedTiming().endTime);
  return (end - now) / animation.playbackRate;
}

/** Shortens a stack to a number for each of the page's own calls. @type {(stack: string) => string} */
function siteOf(stack) {
  const calls = stack.split('\n').slice(1).filter((call) => !call.includes('browser-hook.js') && !call.includes(' at async '));
  return calls.map((call) => {
    // Only the place counts: a function's name depends on how it was called.
    let hash = 0;
    for (const char of call.replace(/^.*[( ]|\)$/g, '')) hash = Math.imul(hash, 31) + char.charCodeAt(0) | 0;
    return `${(hash >>> 0).toString(36)};`;
  }).join('');
}

/** @type {(kind: string, site: string) => string} */
function siteOfKind(kind, site) {
  if (kind === 'shared') return URL.parse(site, doc.baseURI)?.href ?? '';
  return kind === 'request' ? site : siteOf(site);
}

let lastReport = 0;

/** Returns the work begun since the last call, and keeps open up to date. @type {(open: Set<number>) => Work[]} */
function readJournal(open) {
  /** @type {unknown} */
  let journal;
  performance.addEventListener('hook:journal', (event) => { journal = /** @type {CustomEvent} */ (event).detail; }, { once: true });
  tellHook('read');
  if (typeof journal !== 'string') {
    open.clear(); // the journal overflowed, so nothing will be seen to end
    return [];
  }
  /** @type {Work[]} */
  const started = [];
  for (const record of journal.split('\x1e')) {
    const [id, parent, kind, delay, site = ''] = record.split('\x1f');
    if (!kind) {
      open.delete(+id | 0);
      continue;
    }
    open.add(+id | 0);
    // The browser, too, takes a delay as a 32-bit integer.
    started.push({ id: +id | 0, parent: +parent | 0, kind, delay: Math.max(0, +delay | 0), site: siteOfKind(kind, site) });
  }
  return started;
}

/**
 * @param {{frames: number, heard?: number}} options how many frames to let pass first, and the last report that Go got
 */
async function probe({ frames, heard = 0 }) {
  for (let i = 0; i < frames; i++) await nextFrame();
  const state = watch ??= newWatch(false);
  const started = readJournal(state.open);
  const open = [...state.open];
  /** @type {(delay: number) => number} */
  const startMotion = (delay) => {
    started.push({ id: ++state.lastMotionId, parent: 0, kind: 'animation', delay: Math.round(Math.min(delay, 1e9)), site: '' });
    return state.lastMotionId;
  };

  let painting = false;
  for (const animation of runningAnimations()) {
    const target = targetOf(animation);
    if (state.restless.has(target)) continue;
    if (isPaintOnly(animation) && !closest(target, (el) => listensFor(el, 'end'))) {
      painting = true;
      continue;
    }
    if (!state.animations.has(animation)) state.animations.set(animation, startMotion(timeLeft(animation)));
    open.push(/** @type {number} */ (state.animations.get(animation)));
  }
  if (state.scrolled || /** @type {any} */ (doc).activeViewTransition) open.push(startMotion(0));

  const { changed } = state;
  const elements = elementCount();
  const grew = changed && elements > state.mostElements;
  state.mostElements = Math.max(state.mostElements, elements);
  state.changed = state.scrolled = false;
  const report = ++lastReport;
  state.unheard = [...state.unheard.filter((work) => work.report > heard), ...started.map((work) => ({ ...work, report }))];
  return { report, started: state.unheard, open, changed, grew, elements, painting, downloading: state.downloading, isNew: state.isNew, loading: doc.readyState !== 'complete', missed: guard?.missed === true };
}

/** Resolves when the document has reached a state, or after a while. @param {{state: DocumentReadyState, patience: number}} options */
function loaded({ state, patience }) {
  const reached = () => doc.readyState === 'complete' || doc.readyState === state;
  return new Promise((resolve) => {
    if (reached()) {
      resolve(true);
      return;
    }
    const stop = new AbortController();
    const finish = () => {
      stop.abort();
      resolve(reached());
    };
    // In a task of its own, so that the page's handlers for the event have run.
    doc.addEventListener('readystatechange', () => reached() && setTimeout(finish), { signal: stop.signal });
    setTimeout(finish, patience);
  });
}

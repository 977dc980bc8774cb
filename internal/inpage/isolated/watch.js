// Reports what an action has set going: the hook's journal, animations and
// changes to the DOM. Package settle decides what to wait for.

/** Transitions of these change how a page looks, and nothing that a snapshot says. */
const PAINT_PROPERTIES = /color$|shadow$|^(background|outline|text-decoration|border-.*radius|fill|stroke|filter|backdrop-filter)/;

/** Animations and scrolling have IDs above any of the hook's. */
const FIRST_MOTION_ID = 1e9;

/** The shadow roots of the last snapshot. A document does not report their animations or mutations. @type {Set<ShadowRoot>} */
let watchedRoots = new Set();

/** @param {boolean} isNew the document began during the action */
const newWatch = (isNew) => ({
  isNew,
  /** The work that has not ended. @type {Map<number, Work>} */ open: new Map(),
  /** @type {Work[]} */ started: [],
  /** The work that has ended since the last frame began. @type {number[]} */ late: [],
  /** The frame after the latest input, which has often passed by the time of the first probe. @type {Promise<void> | undefined} */
  inputFrame: undefined,
  /** @type {Map<Animation, {id: number, cosmetic: boolean}>} */ animations: new Map(),
  /** The elements that were moving before the action. @type {Set<Element | null>} */ alreadyMoving: new Set(),
  /** What has been reported, until Go says that it has heard: it may have given a probe up. @type {(Work & {report: number})[]} */
  unheard: [],
  lastMotionId: FIRST_MOTION_ID,
  /** The highest count so far: only a page that passes it has grown. */ mostElements: 0,
  /** The DOM has changed since the last probe. */ changed: false,
  changedSinceFrame: false,
  scrolled: false,
  downloading: false,
  overflowed: false,
  /** The site of each work whose stack later ones refer to. @type {Map<string, string>} */ sites: new Map(),
  ...newSigns(),
  ...newWitness(),
});

/** @typedef {ReturnType<typeof newWatch>} Watch */

/** The state of the current action, if there is one. @type {Watch | undefined} */
let watch = newWatch(true);

const mutations = new MutationObserver((records) => {
  if (watch) watch.changed = watch.changedSinceFrame = watch.everChanged = true;
  if (watch) collectChanges(watch, records);
  else if (records.length <= 5) for (const { target } of records) if (!isElement(target) || !plain(target).childElementCount) restless.add(target);
  const renames = records.filter(({ attributeName }) => !attributeName || /^(aria-label|value|title)$/.test(attributeName));
  if (renames.length && lastId) noteNameChanges(renames, watch !== undefined);
});

/** @param {Node} root */
const observeMutations = (root) => mutations.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
observeMutations(document);

/**
 * complete says that the roots are of the whole document, and replace those known.
 * @type {(roots: Set<ShadowRoot>, complete: boolean) => void}
 */
function watchRoots(roots, complete) {
  for (const root of roots) if (!watchedRoots.has(root)) observeMutations(root);
  watchedRoots = complete ? roots : watchedRoots.union(roots);
}

const onScroll = () => { if (watch) watch.scrolled = watch.everScrolled = true; };

/** The browser says nothing of a link with a download attribute until its server has answered. @param {any} event */
const onNavigate = (event) => { if (watch && event.downloadRequest !== null) watch.downloading = true; };

/** @param {Event} event */
const onInput = (event) => { if (watch && event.isTrusted) watch.inputFrame = passFrame(watch); };

/** Begins an action. Call it before the input: whatever is under way by now is background. */
function startWatching() {
  navigation.addEventListener('navigate', onNavigate);
  tellHook('record');
  capture('scroll', onScroll);
  for (const last of ['pointerup', 'keyup', 'beforeinput']) capture(last, onInput);
  listenAsWitness();
  guard = undefined;
  watch = newWatch(false);
  watch.alreadySpinning = new Set(endlessAnimations());
  watch.alreadyMoving = new Set(runningAnimations().filter((animation) => !isPaintOnly(animation)).map(targetOf));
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

/** Lets a frame pass. It shows all that ended before it began, so that is no longer late. @type {(state: Watch) => Promise<void>} */
const passFrame = (state) => nextFrame(() => {
  if (state !== watch) return;
  readJournal(state);
  state.late = [];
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

/** Returns how long after the load a meta element sends the page on, and how long ago that was. */
function plannedRefresh() {
  const content = doc.querySelector('meta[http-equiv=refresh i]')?.getAttribute('content') ?? '';
  const [, seconds, target] = /^\s*(\d{1,6})(?:\.\d*)?\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)/i.exec(content) ?? [];
  if (!target || URL.parse(target, doc.baseURI)?.href === location.href) return undefined;
  const [entry] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
  return { delay: +seconds * 1000, age: entry?.loadEventEnd ? performance.now() - entry.loadEventEnd : 0 };
}

/** A browser's own error page may never call itself complete. */
const isLoaded = () => doc.readyState === 'complete' || /^about:\w+error/.test(doc.documentURI);

let lastReport = 0;

/**
 * Reports the work that has begun since the report that Go last heard, and all that is still open.
 * @param {{frames: number, heard?: number}} options how many frames to let pass first, and the last report that Go got
 */
async function probe({ frames, heard = 0 }) {
  await passFrames(watch ??= newWatch(false), frames);
  // Again, because a snapshot or another action may have replaced the watch meanwhile.
  const state = watch ??= newWatch(false);
  readJournal(state);
  const started = state.started.splice(0);
  const open = [...state.open.keys()];
  /** @type {(delay: number, facts?: {earlier: boolean, cosmetic: boolean}) => number} */
  const startMotion = (delay, facts = undefined) => {
    started.push({ id: ++state.lastMotionId, parent: 0, kind: 'animation', delay: Math.round(Math.min(delay, 1e9)), site: '', ...facts });
    return state.lastMotionId;
  };

  for (const animation of runningAnimations()) {
    const target = targetOf(animation);
    const cosmetic = isPaintOnly(animation) && !closest(target, (el) => listensFor(el, 'end'));
    let known = state.animations.get(animation);
    // One for whose end a listener has turned up is reported afresh.
    if (known?.cosmetic !== cosmetic) {
      known = { id: startMotion(timeLeft(animation), { earlier: state.alreadyMoving.has(target), cosmetic }), cosmetic };
      state.animations.set(animation, known);
    }
    open.push(known.id);
  }
  if (state.scrolled || /** @type {any} */ (doc).activeViewTransition) open.push(startMotion(0));

  const { changed } = state;
  const elements = elementCount();
  const grew = changed && elements > state.mostElements;
  state.mostElements = Math.max(state.mostElements, elements);
  state.changed = state.scrolled = false;
  const report = ++lastReport;
  state.unheard = [...state.unheard.filter((work) => work.report > heard), ...started.map((work) => ({ ...work, report }))];
  return {
    report, started: state.unheard, open, late: state.late.splice(0), changed, grew, elements, refresh: plannedRefresh(),
    ...readSigns(state), overflowed: state.overflowed, refused: refusedField(state),
    downloading: state.downloading, isNew: state.isNew, loading: !isLoaded(), missed: guard?.missed === true,
  };
}

/**
 * Returns the open work that the input itself has begun, and leaves it to be reported by the next probe too.
 * @param {{frames: number, after: number}} options how many frames to let pass first, and an ID up to which work is of no interest
 */
async function directWork({ frames, after }) {
  if (frames) await nextFrame();
  const state = watch ??= newWatch(false);
  readJournal(state);
  return { started: [...state.open.values()].filter((work) => work.parent === 0 && work.id > after), missed: guard?.missed === true };
}

/** Resolves when the document has reached a state, or after a while. @param {{state: DocumentReadyState, patience: number}} options */
function loaded({ state, patience }) {
  const reached = () => isLoaded() || doc.readyState === state;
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

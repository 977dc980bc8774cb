// What the page shows. Every text of a report goes in as text.

/** @type {(id: string) => HTMLElement} */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {(id: string) => HTMLInputElement} */
const control = (id) => /** @type {HTMLInputElement} */ (part(id));
const picture = /** @type {HTMLCanvasElement} */ (part('picture'));

/** The latest, while there is a connection. @type {ViewReport | undefined} */
let shown;
/** What each part was last drawn from. @type {Map<string, string>} */
const drawn = new Map();

const isDriving = () => shown !== undefined && shown.mayDrive && (shown.holder === 'offered' || shown.holder === 'person');

/**
 * Draws a part only when its data differs, which keeps the focus, a selection and a screen reader's peace.
 * @type {<T>(name: string, data: T, draw: (data: T) => void) => void}
 */
function ifChanged(name, data, draw) {
  if (drawn.get(name) !== JSON.stringify(data)) draw(data);
  drawn.set(name, JSON.stringify(data));
}

/** @type {(tag: string, ...content: (Node | string)[]) => HTMLElement} */
function element(tag, ...content) {
  const made = document.createElement(tag);
  made.append(...content);
  return made;
}

/** @param {ImageBitmap} bitmap */
function showPicture(bitmap) {
  if (picture.width !== bitmap.width || picture.height !== bitmap.height) [picture.width, picture.height] = [bitmap.width, bitmap.height];
  picture.getContext('2d')?.drawImage(bitmap, 0, 0);
  bitmap.close();
}

/** Returns the state that the style goes by, and its words. @type {(report: ViewReport) => [string, string, string]} */
function stateOf({ holder, mayDrive }) {
  if (isDriving() && holder === 'offered') return ['driving', 'The agent asks for you', 'The browser is yours as soon as you click or type in it.'];
  if (isDriving()) return ['driving', 'You have the browser', 'The agent can neither act nor look until you hand it back.'];
  if (holder === 'claimed') return ['waiting', 'The agent is ending its step', mayDrive ? 'Then the browser is yours.' : 'Then a person takes over.'];
  const advice = mayDrive ? '' : 'With this link you can only watch.';
  if (holder === '') return ['watching', 'The agent has the browser', advice];
  return ['waiting', holder === 'person' ? 'A person has the browser' : 'The agent waits for a person', advice];
}

/** @type {(state: string, status: string, advice: string) => void} */
function showState(state, status, advice) {
  document.body.dataset.state = state;
  ifChanged('state', [status, advice], () => {
    document.title = `${status} · Live view`;
    part('status').textContent = status;
    part('advice').textContent = advice;
  });
  ifChanged('reason', shown?.reason ?? '', (reason) => {
    part('request').hidden = !reason;
    part('reason').textContent = reason;
  });
  ifChanged('turn', isDriving() ? 'Hand back' : 'Take over', (words) => { part('turn').textContent = words; });
  part('turn').hidden = !shown?.mayDrive;
  part('turn').ariaDisabled = String(shown?.holder === 'claimed');
  part('keyboard').hidden = control('address').readOnly = control('back').disabled = control('answers').disabled = !isDriving();
  showNotes([shown?.refusal ?? '', ...shown?.notes?.slice(-3) ?? []]);
  showDialog(shown?.dialog ?? null);
}

/** @param {string[]} notes */
function showNotes(notes) {
  ifChanged('notes', notes, () => part('notes').replaceChildren(...notes.filter(Boolean).map((note) => element('li', note))));
}

/** Is showState for a page that has no connection. @type {typeof showState} */
function showBreak(state, status, advice) {
  shown = undefined;
  showState(state, status, advice);
}

/** @param {ViewReport} report */
function showReport(report) {
  shown = report;
  part('window').hidden = part('history').hidden = false;
  showState(...stateOf(report));
  const tabs = report.tabs ?? [];
  picture.hidden = tabs.length === 0;
  part('blank').hidden = tabs.length > 0;
  ifChanged('address', [tabs.find((tab) => tab.current)?.url ?? '', isDriving()], ([url]) => { control('address').value = String(url); });
  ifChanged('tabs', [tabs, isDriving()], () => showTabs(tabs));
  ifChanged('steps', report.steps ?? [], (steps) => part('steps').replaceChildren(...steps.toReversed().map(({ at, words, failure }) =>
    element('li', element('time', new Date(at).toLocaleTimeString()), words, failure && element('strong', `Failed: ${failure}`)))));
}

/** It keeps the buttons that there are, one of which may have the focus. @param {NonNullable<ViewReport['tabs']>} tabs */
function showTabs(tabs) {
  const strip = part('tabs');
  while (strip.children.length > tabs.length) strip.lastChild?.remove();
  for (const [index, { title, url, current }] of tabs.entries()) {
    Object.assign(strip.children[index] ?? strip.appendChild(element('button')), {
      textContent: title || url.replace(/^https?:\/\//, ''), ariaCurrent: String(current), disabled: !isDriving(), onclick: () => send({ kind: 'tab', number: index }),
    });
  }
}

/** @param {ViewReport['dialog']} dialog */
function showDialog(dialog) {
  ifChanged('dialog', [dialog, isDriving()], () => {
    const hadFocus = part('dialog').contains(document.activeElement);
    part('dialog').hidden = !dialog;
    if (!dialog) return hadFocus && picture.focus();
    part('asker').textContent = dialog.options ? 'Choose one' : 'The page says';
    part('question').textContent = dialog.type === 'beforeunload' ? 'Leave this page? Changes that you made may be lost.' : dialog.message;
    Object.assign(control('answer'), { hidden: dialog.type !== 'prompt', value: dialog.default });
    part('options').hidden = !dialog.options;
    part('options').replaceChildren(...(dialog.options ?? []).map(({ label, selected, disabled }) => Object.assign(element('option', label), { selected, disabled })));
    part('dismiss').hidden = dialog.type === 'alert';
    part({ prompt: 'answer', list: 'options' }[dialog.type] ?? 'accept').focus();
  });
}

// What the person does, as the gestures of internal/action.

/** In characters. However they are escaped, they then fit in the server's limit on a message. */
const TEXT_LIMIT = 40_000;
/** In milliseconds: two presses of Escape that leave the picture, and a touch that drags where a shorter one scrolls. */
const DOUBLE_ESCAPE = 600, LONG_TOUCH = 350;
/** How far, in pixels, a finger may slip and still tap. */
const TOUCH_SLOP = 8;

const keys = control('keys');
const onMac = /^(Mac|iP)/.test(navigator.platform);

/** @param {object} order */
function gesture(order) {
  if (isDriving()) send(order);
}

/** @type {(kind: string, text: string) => void} */
function enter(kind, text) {
  if (text.length > TEXT_LIMIT) showNotes([`That text was not sent: it has more than ${TEXT_LIMIT} characters.`]);
  else if (text) gesture({ kind, text });
}

/** Returns a place in widths and heights of the picture. @param {{clientX: number, clientY: number}} pointer */
function placeOf({ clientX, clientY }) {
  const { left, top, width, height } = picture.getBoundingClientRect();
  return { x: (clientX - left) / width, y: (clientY - top) / height };
}

/** The key for shortcuts is Meta on a Mac, and the session's browser may be on another system. @param {MouseEvent | KeyboardEvent} event */
const modifiersOf = ({ ctrlKey, metaKey, altKey, shiftKey }) =>
  [(ctrlKey || onMac && metaKey) && 'ControlOrMeta', altKey && 'Alt', shiftKey && 'Shift'].filter(Boolean);

// The mouse. A tap comes as one too.

let pressing = false;
let byTouch = false;

picture.addEventListener('pointerdown', ({ pointerType }) => { byTouch = pointerType === 'touch'; });
picture.addEventListener('mousedown', (event) => {
  const button = ['left', 'middle', 'right'][event.button];
  if (!isDriving() || !button) return;
  event.preventDefault();
  if (!byTouch) keys.focus({ preventScroll: true }); // on a phone, that would bring the keyboard up with every tap
  pressing = true;
  gesture({ kind: 'down', at: placeOf(event), button, count: event.detail, modifiers: modifiersOf(event) });
});
addEventListener('mousemove', (event) => {
  if (pressing || event.target === picture) gesture({ kind: 'move', at: placeOf(event) });
});
addEventListener('mouseup', (event) => {
  if (pressing) gesture({ kind: 'up', at: placeOf(event) });
  pressing = false;
});
picture.addEventListener('contextmenu', (event) => isDriving() && event.preventDefault());
picture.addEventListener('wheel', (event) => {
  if (!isDriving() || event.ctrlKey) return; // that zooms this page
  event.preventDefault();
  const { width, height } = picture.getBoundingClientRect();
  const unit = [1, 20, height][event.deltaMode];
  gesture({ kind: 'wheel', at: placeOf(event), by: { x: event.deltaX * unit / width, y: event.deltaY * unit / height } });
}, { passive: false });

// One finger scrolls, or drags once it has rested.

/** @type {{first: Touch, last: Touch, began: number, does?: 'scroll' | 'drag'} | undefined} */
let finger;

function liftFinger() {
  if (finger?.does === 'drag') gesture({ kind: 'up', at: placeOf(finger.last) });
  finger = undefined;
}

picture.addEventListener('touchstart', ({ touches, timeStamp }) => {
  liftFinger();
  if (touches.length === 1) finger = { first: touches[0], last: touches[0], began: timeStamp };
}, { passive: true });
picture.addEventListener('touchmove', ({ touches: [now], timeStamp }) => {
  if (!finger || !finger.does && Math.hypot(now.clientX - finger.first.clientX, now.clientY - finger.first.clientY) < TOUCH_SLOP) return;
  if (!finger.does) {
    finger.does = timeStamp - finger.began > LONG_TOUCH ? 'drag' : 'scroll';
    if (finger.does === 'drag') gesture({ kind: 'down', at: placeOf(finger.first), button: 'left' });
  }
  const [from, to] = [finger.last, now].map(placeOf);
  finger.last = now;
  gesture(finger.does === 'drag' ? { kind: 'move', at: to } : { kind: 'wheel', at: placeOf(finger.first), by: { x: from.x - to.x, y: from.y - to.y } });
}, { passive: true });
picture.addEventListener('touchend', liftFinger);
picture.addEventListener('touchcancel', liftFinger);

// The keyboard. A character that has no key of its own comes by way of the field below the picture.

let lastEscape = -Infinity;

/** @param {KeyboardEvent} event */
function passKey(event) {
  const { key, code, timeStamp } = event;
  if (!isDriving() || event.isComposing || /^(Process|Unidentified|Dead|Compose|Shift|Control|Alt|AltGraph|Meta|.*Lock)$/.test(key)) return;
  const isCommand = (event.ctrlKey || event.metaKey || event.altKey && !onMac) && !event.getModifierState('AltGraph');
  const isCharacter = [...key].length === 1;
  // With another alphabet, a shortcut goes by its key's place.
  const chord = [...modifiersOf(event), isCharacter && key > '~' ? code : key].join('+');
  if ((isCommand || !isCharacter) && /^(ControlOrMeta\+(Shift\+)?(v|KeyV)|Shift\+Insert)$/i.test(chord)) return; // a paste event follows
  event.preventDefault();
  if (key === 'Escape' && timeStamp - lastEscape < DOUBLE_ESCAPE) return part('turn').focus();
  lastEscape = key === 'Escape' ? timeStamp : -Infinity;
  gesture(isCharacter && !isCommand ? { kind: 'text', text: key } : { kind: 'chord', text: chord });
}

function passComposed() {
  enter('text', keys.value);
  keys.value = '';
}

picture.addEventListener('keydown', passKey);
picture.addEventListener('focus', () => isDriving() && !byTouch && keys.focus({ preventScroll: true }));
keys.addEventListener('keydown', passKey);
keys.addEventListener('compositionend', passComposed);
keys.addEventListener('input', (event) => /** @type {InputEvent} */ (event).isComposing || passComposed());
// A phone's keyboard may send no key for it.
keys.addEventListener('beforeinput', ({ inputType }) => inputType === 'deleteContentBackward' && !keys.value && gesture({ kind: 'chord', text: 'Backspace' }));
document.addEventListener('paste', (event) => {
  if (document.activeElement !== keys && document.activeElement !== picture) return;
  event.preventDefault();
  enter('paste', event.clipboardData?.getData('text/plain') ?? '');
});

// The controls around the picture.

/** @type {(event: Event, accept: boolean) => void} */
function answerDialog(event, accept) {
  event.preventDefault();
  const { selectedIndex } = /** @type {HTMLSelectElement} */ (part('options'));
  if (shown?.dialog?.options) gesture({ kind: 'choose', number: accept ? selectedIndex : -1 });
  else gesture({ kind: 'answer', number: shown?.dialog?.id, accept, text: control('answer').value });
}

part('turn').addEventListener('click', ({ detail }) => {
  // The second click of a double one would undo the first.
  if (shown?.holder !== 'claimed' && detail < 2) send({ kind: isDriving() ? 'handBack' : 'takeOver' });
});
part('back').addEventListener('click', () => gesture({ kind: 'back' }));
part('bar').addEventListener('submit', (event) => {
  event.preventDefault();
  enter('open', control('address').value);
});
part('dialog').addEventListener('submit', (event) => answerDialog(event, true));
part('dismiss').addEventListener('click', (event) => answerDialog(event, false));
part('options').addEventListener('dblclick', (event) => answerDialog(event, true));
part('options').addEventListener('keydown', (event) => event.key === 'Enter' && answerDialog(event, true));
part('dialog').addEventListener('keydown', (event) => event.key === 'Escape' && answerDialog(event, false));

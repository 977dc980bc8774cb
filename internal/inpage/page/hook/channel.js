// The channel to the isolated world: events on an object that both worlds share
// and whose listeners, unlike the window's, survive document.open.
//
//   hook:record   an action begins, and earlier work becomes background
//   hook:stop     the action is over
//   hook:read     is answered at once by hook:journal, whose detail is the records
//                 since the last read; false if they overflowed; null if the hook is stopped

const hookChannel = window.performance;

const INPUT_EVENTS = ['pointermove', 'pointerdown', 'pointerup', 'keydown', 'keyup', 'beforeinput', 'wheel'];

/** Input can arrive before the cause of the task before it has been reset. */
const blameAction = () => { cause = ACTION; };
listen(hookChannel, 'hook:record', () => {
  // Each time, in case of a document.open. Adding a listener twice does nothing.
  for (let i = 0; i < INPUT_EVENTS.length; i++) listen(window, INPUT_EVENTS[i], blameAction);
  recording = true;
  overflowed = false;
  firstWorkAt = /** @type {any} */ ({ __proto__: null });
  journal = '';
  firstId = nextId;
  cause = ACTION;
});
listen(hookChannel, 'hook:stop', () => { recording = overflowed = false; journal = ''; });
listen(hookChannel, 'hook:read', () => {
  const detail = overflowed ? false : recording ? journal : null;
  journal = '';
  apply(nativeDispatch, hookChannel, [new NativeCustomEvent('hook:journal', { detail })]);
});

// The channel to the isolated world: events on an object that both worlds share
// and whose listeners, unlike the window's, survive document.open.
//
//   hook:record   an action begins, and earlier work becomes background
//   hook:stop     the action is over
//   hook:read     is answered at once by hook:journal, whose detail is that of takeRecords

import { enterAction, startRecording, stopRecording, takeRecords } from './journal.js';
import { hookChannel, listen, tell } from './natives.js';

/** Input can arrive before the cause of the task before it has been reset. */
const INPUT_EVENTS = ['pointermove', 'pointerdown', 'pointerup', 'keydown', 'keyup', 'beforeinput', 'wheel'];

listen(hookChannel, 'hook:record', () => {
  // Each time, in case of a document.open. Adding a listener twice does nothing.
  for (let i = 0; i < INPUT_EVENTS.length; i++) listen(window, INPUT_EVENTS[i], enterAction);
  startRecording();
});
listen(hookChannel, 'hook:stop', stopRecording);
listen(hookChannel, 'hook:read', () => tell('hook:journal', takeRecords()));

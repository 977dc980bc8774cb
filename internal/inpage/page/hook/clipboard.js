// The clipboard. Sessions share it, so Go needs to know when this page has written to it.

import { listen } from './natives.js';
import { afterCall, journalPromises } from './wrap.js';

// These may wait for a person's permission.
journalPromises('reply', { Clipboard: 'read readText write writeText' });

// A page may write at any time, and not only while the journal is kept, so this goes by the console.
// inpage.CopySignal is the same text. The throttle of console.js leaves this method alone.
const { dirxml: nativeDirxml } = console;
/** @type {(result?: unknown) => unknown} */
const signalCopy = (result) => { nativeDirxml('\x1fcopied'); return result; };
for (const name of ['write', 'writeText']) afterCall(window.Clipboard?.prototype, name, signalCopy);
for (const type of ['copy', 'cut']) listen(window, type, (event) => event.isTrusted && signalCopy());

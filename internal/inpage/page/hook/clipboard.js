// The clipboard. Sessions share it, so Go needs to know when this page has written to it.

import { listen } from './natives.js';
import { signal } from './signals.js';
import { afterCall, journalPromises } from './wrap.js';

// These may wait for a person's permission.
journalPromises('reply', { Clipboard: 'read readText write writeText' });

/** @type {(result?: unknown) => unknown} */
const signalCopy = (result) => { signal('copied'); return result; };
for (const name of ['write', 'writeText']) afterCall(window.Clipboard?.prototype, name, signalCopy);
for (const type of ['copy', 'cut']) listen(window, type, (event) => event.isTrusted && signalCopy());

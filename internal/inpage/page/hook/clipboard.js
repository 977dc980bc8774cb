// The clipboard. Sessions share it, so Go needs to know when this page has written to it.

// These may wait for a person's permission.
journalPromises('reply', { Clipboard: 'read readText write writeText' });

/** A copy is only noted: it ends as it begins. @type {(result?: unknown) => unknown} */
const journalCopy = (result) => { endWork(beginWork('copy', 0, '')); return result; };
for (const name of ['write', 'writeText']) afterCall(window.Clipboard?.prototype, name, journalCopy);
for (const type of ['copy', 'cut']) listen(window, type, journalCopy);

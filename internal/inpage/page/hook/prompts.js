// The browser's own prompts, which are drawn outside the page.

import { isRecording } from './journal.js';
import { apply } from './natives.js';
import { signal } from './signals.js';
import { afterCall, wrap } from './wrap.js';

// First, since the call may last as long as its dialog.
wrap(window, 'print', { apply(native, self, args) { signal('print'); return apply(native, self, args); } });

for (const name of ['create', 'get']) {
  afterCall(window.CredentialsContainer?.prototype, name, (promise, _, args) => {
    // A conditional request only offers passkeys among a field's suggestions.
    if (args[0]?.publicKey && args[0].mediation !== 'conditional') signal('passkey');
    return promise;
  });
}

// The question whether to open another program would keep all input from the tab. Between actions, a person may be there to answer it.
window.navigation?.addEventListener('navigate', (/** @type {any} */ event) => {
  const { url } = event.destination;
  if (!isRecording() || !event.cancelable || /^(https?|about|blob|data|file|javascript):/.test(url)) return;
  event.preventDefault();
  signal('program ', url);
});

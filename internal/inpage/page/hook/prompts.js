// The browser's own prompts, which are drawn outside the page.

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

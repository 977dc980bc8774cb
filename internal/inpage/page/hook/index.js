// The hook. Each of these wraps its own APIs as it loads, and needs none of the
// others. All reach natives.js through their imports, so that runs before any.

import './channel.js';
import './clipboard.js';
import './drawing.js';
import './events.js';
import './internals.js';
import './messages.js';
import './observers.js';
import './promises.js';
import './prompts.js';
import './requests.js';
import './saving.js';
import './timers.js';

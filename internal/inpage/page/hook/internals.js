// Roles and states that a custom element gives itself through ElementInternals,
// which only its own code can read. The isolated world asks by an event on the
// element, and is answered at once by hook:semantics, with an attribute a line.

import { listen, stringify, tell } from './natives.js';
import { afterCall } from './wrap.js';

const ARIA_PROPERTIES = ['role', 'ariaLabel', 'ariaChecked', 'ariaSelected', 'ariaPressed', 'ariaExpanded', 'ariaDisabled', 'ariaCurrent', 'ariaLevel',
  'ariaHasPopup', 'ariaMultiLine', 'ariaReadOnly', 'ariaRequired', 'ariaInvalid', 'ariaBusy', 'ariaValueNow', 'ariaValueText'];

afterCall(HTMLElement.prototype, 'attachInternals', (internals, element) => {
  listen(element, 'hook:internals', (event) => {
    if (event.eventPhase !== 2) return; // it is for an element inside
    let detail = '';
    for (let i = 0; i < ARIA_PROPERTIES.length; i++) {
      const value = internals[ARIA_PROPERTIES[i]];
      if (typeof value === 'string') detail += `${ARIA_PROPERTIES[i]} ${stringify(value)}\n`;
    }
    tell('hook:semantics', detail);
  });
  return internals;
});

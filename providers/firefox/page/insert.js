/** Replaces the selection as an input method would. @param {string} text */
function insertText(text) {
  /** @type {any} */
  let focused = document.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  // The command raises no beforeinput, by which editors take text in.
  const announcement = new InputEvent('beforeinput', { inputType: 'insertText', data: text, bubbles: true, cancelable: true, composed: true });
  if (focused?.dispatchEvent(announcement)) document.execCommand(text ? 'insertText' : 'delete', false, text);
}

/**
 * Replaces the selection as an input method would, or returns the frame that has the focus.
 * @type {(text: string) => Window | undefined}
 */
function insertText(text) {
  /** @type {any} */
  let focused = document.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  if (focused?.contentWindow) return focused.contentWindow;
  // The command raises no beforeinput, by which editors take text in.
  const announcement = new InputEvent('beforeinput', { inputType: 'insertText', data: text, bubbles: true, cancelable: true, composed: true });
  if (focused?.dispatchEvent(announcement)) document.execCommand(text ? 'insertText' : 'delete', false, text);
  return undefined;
}

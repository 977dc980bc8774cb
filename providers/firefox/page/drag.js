// Carries on a drag of HTML's own kind. Firefox starts one for WebDriver's mouse,
// and then hands it to the window system, which knows nothing of that mouse.

function carryDrags() {
  const { addEventListener: listen, removeEventListener: unlisten } = EventTarget.prototype;
  const MOUSE = ['pointermove', 'pointerover', 'pointerout', 'pointerup', 'mousemove', 'mouseover', 'mouseout', 'mouseup', 'click'];

  /** @param {DragEvent} start */
  function carry(start) {
    const [source] = start.composedPath();
    const dataTransfer = new DataTransfer();
    for (const type of start.dataTransfer?.types ?? []) dataTransfer.setData(type, start.dataTransfer?.getData(type) ?? '');
    // A made one ignores what is assigned to these.
    const effectAllowed = start.dataTransfer?.effectAllowed;
    Object.defineProperties(dataTransfer, { effectAllowed: { value: effectAllowed, writable: true }, dropEffect: { value: 'none', writable: true } });
    /** @type {EventTarget | undefined} */
    let over;
    let accepted = false;

    /** Returns whether the page has cancelled the event. @type {(target: EventTarget, type: string, mouse: MouseEvent) => boolean} */
    const send = (target, type, { clientX, clientY, screenX, screenY }) => !target.dispatchEvent(new DragEvent(type, {
      clientX, clientY, screenX, screenY, dataTransfer, view: window, bubbles: true, composed: true, cancelable: type !== 'dragleave' && type !== 'dragend',
    }));

    /** @param {any} mouse */
    function follow(mouse) {
      if (!mouse.isTrusted) return;
      mouse.stopImmediatePropagation();
      if (mouse.type === 'click') mouse.preventDefault();
      if (mouse.type === 'pointermove') {
        const [under] = mouse.composedPath();
        send(source, 'drag', mouse);
        if (under !== over) {
          send(under, 'dragenter', mouse);
          if (over) send(over, 'dragleave', mouse);
        }
        dataTransfer.dropEffect = effectAllowed === 'copy' || effectAllowed === 'link' ? effectAllowed : 'move';
        accepted = send(over = under, 'dragover', mouse) && String(dataTransfer.dropEffect) !== 'none';
      } else if (mouse.type === 'pointerup') {
        if (!accepted) dataTransfer.dropEffect = 'none';
        if (over) send(over, accepted ? 'drop' : 'dragleave', mouse);
        send(source, 'dragend', mouse);
        // The rest of the release comes in this task.
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => MOUSE.forEach((type) => unlisten.call(window, type, follow, true));
        port2.postMessage(0);
      }
    }
    start.preventDefault();
    MOUSE.forEach((type) => listen.call(window, type, follow, true));
    source.dispatchEvent(new PointerEvent('pointercancel', { bubbles: true, composed: true, pointerType: 'mouse', isPrimary: true }));
  }

  afterPage('dragstart', (start) => start.isTrusted && carry(start));
}

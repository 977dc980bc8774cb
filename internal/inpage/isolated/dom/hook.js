// Questions about an element that only the hook, in the page's own world, can answer.

/**
 * Sends an element an event, which the hook answers at once by another. The page could answer too, so that is only text.
 * @type {(el: Element, question: string, answer: string) => string}
 */
export function askHook(el, question, answer) {
  let detail = '';
  const hear = (/** @type {any} */ event) => { detail = `${event.detail}`; };
  performance.addEventListener(`hook:${answer}`, hear);
  el.dispatchEvent(new Event(`hook:${question}`));
  performance.removeEventListener(`hook:${answer}`, hear);
  return detail;
}

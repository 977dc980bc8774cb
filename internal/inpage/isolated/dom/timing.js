// Waits for the page's tasks and frames.

/** @returns {Promise<void>} after the tasks that are waiting, or soon if the page is never without one */
export function otherTasks() {
  return new Promise((resolve) => {
    setTimeout(resolve, 16);
    /** @type {any} */ (window).scheduler.postTask(resolve, { priority: 'background' });
  });
}

/**
 * @param {() => void} [onStart] is called as the frame begins
 * @returns {Promise<void>} after the next frame and the observers' callbacks that it queues, or soon if this document gets none
 */
export function nextFrame(onStart) {
  return new Promise((resolve) => {
    const fallback = setTimeout(resolve, 100);
    requestAnimationFrame(() => {
      clearTimeout(fallback);
      onStart?.();
      resolve(otherTasks());
    });
  });
}

// Waits for the page's tasks and frames.

const { scheduler } = /** @type {any} */ (window);

/** In a frame whose sandbox forbids scripts, setTimeout only logs an error. @type {(callback: () => void, delay?: number) => void} */
export function later(callback, delay = 0) {
  scheduler.postTask(callback, { delay });
}

/** @returns {Promise<void>} after the tasks that are waiting, or soon if the page is never without one */
export function otherTasks() {
  return new Promise((resolve) => {
    later(resolve, 16);
    scheduler.postTask(resolve, { priority: 'background' });
  });
}

/**
 * @param {() => void} [onStart] is called as the frame begins
 * @returns {Promise<void>} after the next frame and the observers' callbacks that it queues, or soon if this document gets none
 */
export function nextFrame(onStart) {
  return new Promise((resolve) => {
    later(resolve, 100);
    requestAnimationFrame(() => {
      onStart?.();
      resolve(otherTasks());
    });
  });
}

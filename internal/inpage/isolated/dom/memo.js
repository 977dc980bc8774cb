// What is worked out once in a call, during which the DOM stands still.

/** By function, then by argument. @type {Map<Function, Map<unknown, any>>} */
const answers = new Map();

/**
 * Returns compute(key), which it calls only the first time. compute must be the same function each time, so no closure.
 * @template K, V
 * @param {(key: K) => V} compute
 * @param {K} key
 * @returns {V}
 */
export function remembered(compute, key) {
  let known = answers.get(compute);
  if (!known) answers.set(compute, known = new Map());
  let answer = known.get(key);
  if (answer === undefined) known.set(key, answer = compute(key));
  return answer;
}

/** Drops what was remembered of a DOM that may have changed since. */
export const forgetAnswers = () => answers.clear();

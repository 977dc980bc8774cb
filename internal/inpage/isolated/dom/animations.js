// What an animation moves, and for how long.

import { doc } from './nodes.js';

/** Transitions of these change how a page looks, and nothing that a snapshot says. */
const PAINT_PROPERTIES = /color$|shadow$|^(background|outline|text-decoration|border-.*radius|fill|stroke|filter|backdrop-filter)/;

/** @type {(animation: Animation) => Element | null} */
export const targetOf = (animation) => /** @type {KeyframeEffect | null} */ (animation.effect)?.target ?? null;

/** @type {(animation: Animation) => boolean} */
export const isPaintOnly = (animation) => animation instanceof CSSTransition && PAINT_PROPERTIES.test(animation.transitionProperty);

/** @type {(animation: Animation) => number} */
export function timeLeft(animation) {
  const now = Number(animation.currentTime);
  const end = animation.playbackRate < 0 ? 0 : Number(animation.effect?.getComputedTiming().endTime);
  return (end - now) / animation.playbackRate;
}

/** @returns {Animation[]} */
export const endlessAnimations = () => doc.getAnimations().filter((animation) => animation.playState === 'running' && !Number.isFinite(timeLeft(animation)));

/** Returns the animations that will end by themselves, in the document and in some shadow roots. @type {(roots: ShadowRoot[]) => Animation[]} */
export function runningAnimations(roots) {
  return [doc, ...roots].flatMap((root) => root.getAnimations()).filter((animation) =>
    animation.playState === 'running' && animation.timeline instanceof DocumentTimeline && Number.isFinite(timeLeft(animation)));
}

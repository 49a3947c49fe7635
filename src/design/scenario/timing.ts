// The run's time step, and the steps at which the coils' waveforms may bend.
import { clamp } from 'es-toolkit';
import type { Keyframe } from '../../formats/scenario';
import { InputError } from '../../model/text/problems';
import { MAX_STEPS } from '../../solver/specValues';

const STEPS = { usual: 1000, most: 2500, inAnInterval: 4 };
const KNOTS = { inAll: 110, inAnInterval: 20, growth: 1.3 };

/** A round one that puts every keyframe on a step, if there is one. */
export function timeStepFor(keyframes: readonly Keyframe[]): number {
  const times = keyframes.map(({ time }) => time - keyframes[0].time);
  const duration = times.at(-1)!;
  const shortest = Math.min(...times.slice(1).map((time, i) => time - times[i]));
  const longest = Math.min(
    shortest,
    Math.max(shortest / STEPS.inAnInterval, duration / STEPS.most),
    (1.3 * duration) / STEPS.usual,
  );
  const decade = Math.floor(Math.log10(longest));
  const round = [0, -1, -2]
    .flatMap((shift) => [5, 4, 2.5, 2, 1].map((digits) => Number(`${digits}e${decade + shift}`)))
    .filter((step) => step <= 1.000001 * longest);
  const fits = (step: number): boolean =>
    times.every((time) => Math.abs(time / step - Math.round(time / step)) < 1e-6);
  return round.find((step) => duration / step <= STEPS.most && fits(step)) ?? round[0];
}

/** Throws an `InputError` unless each has a step of its own. */
export function keyframeSteps(keyframes: readonly Keyframe[], timeStep: number): number[] {
  const steps = keyframes.map(({ time }) => Math.round((time - keyframes[0].time) / timeStep));
  if (steps.at(-1)! < MAX_STEPS && new Set(steps).size === steps.length) return steps;
  const message = `keyframes lie too close together: each needs a step of its own, and a run has at most ${MAX_STEPS}`;
  throw new InputError([{ path: 'keyframes', message }]);
}

/** Every keyframe's, and between them closest after each, when the plasma settles. */
export function knotSteps(keySteps: readonly number[]): number[] {
  const perInterval = clamp(KNOTS.inAll / (keySteps.length - 1), 1, KNOTS.inAnInterval);
  const knots = [0];
  let stride = keySteps[1] / perInterval / 3;
  for (const [i, end] of keySteps.slice(1).entries()) {
    const longest = Math.max(keySteps.at(-1)! / 250, (end - keySteps[i]) / perInterval);
    while (knots.at(-1)! < end) {
      stride = Math.max(1, Math.min(longest, stride * KNOTS.growth));
      const next = knots.at(-1)! + Math.round(stride);
      knots.push(next > end - stride / 2 ? end : next);
    }
  }
  return knots;
}

// What stands in the way of a scenario, in sentences.
import { maxBy, minBy } from 'es-toolkit';
import { extentOf } from '../../formats/scenario';
import { MU0 } from '../../model/constants';
import { distanceToCurve } from '../../model/geometry/curves';
import type { Machine } from '../../model/machine';
import { quantity, rounded } from '../../model/text/digits';
import { listed } from '../../model/text/listed';
import type { Reached } from './guidedPass';
import type { KeyframeErrors } from './misses';
import type { Allowance, Planned } from './programme';
import type { Sample } from './samples';
import type { Blendable } from './targets';
import { missedTargets, TARGET_NAMES, TOLERANCES } from './tolerances';

export interface Obstacle {
  /** In the scenario's own time [s]. */
  time: number;
  reason: string;
}

/** What a plan may add to the misfit of the shape, at a keyframe and between them, and lack of the plasma's own flux. */
const STRAIN = { atKeyframe: 0.012, between: 0.05, flux: 0.02 };
/** Of a range: this near an end, a coil is at its limit. */
const AT_LIMIT = 0.005;

/** What driving the current costs a plan against one that only keeps the shape; above 1, too much. Its last knot counts as a keyframe. */
export function strainOf(
  planned: readonly Planned[],
  knots: readonly Reached[],
  keySteps: readonly number[],
  undriven?: readonly Planned[],
): number {
  const strains = planned.flatMap(({ addedMisfit, missingFlux }, k) => {
    const { step, axis, sample } = knots[k];
    const isJudged = keySteps.includes(step) || k === planned.length - 1;
    return [
      (addedMisfit - (undriven?.[k].addedMisfit ?? 0)) / (isJudged ? STRAIN.atKeyframe : STRAIN.between),
      Math.abs(missingFlux / (STRAIN.flux * MU0 * axis[0] * sample.ip)),
    ];
  });
  return Math.max(...strains);
}

const isAtEnd = (value: number, [least, most]: Allowance['current']): boolean =>
  Math.min(value - least, most - value) < AT_LIMIT * (most - least);

/** A sentence, with a space before it, or nothing. */
export function coilsAtLimits(
  { coils }: Machine,
  allowances: readonly Allowance[],
  planned: readonly Planned[],
): string {
  const parts = (['current', 'voltage'] as const).flatMap((key) => {
    const names = coils.flatMap(({ name }, i) =>
      planned.some((knot) => isAtEnd(knot[`${key}s`][i], allowances[i][key])) ? name : [],
    );
    return names.length > 0
      ? `${listed(names, 6)} ${names.length > 1 ? 'are at their limits' : 'is at its limit'} of ${key}`
      : [];
  });
  return parts.length > 0 ? ` ${parts.join('; ')}.` : '';
}

/** @param reached the last knot that can be planned @param beyond the plan's end if it goes one knot further */
export function lackOfDrive(
  machine: Machine,
  allowances: readonly Allowance[],
  solenoid: readonly number[],
  reached: Sample,
  beyond: Planned,
  all: readonly Sample[],
): Obstacle {
  const { time, flux_consumed } = reached;
  const atEnd = (key: 'current' | 'voltage'): number =>
    solenoid.filter((i) => isAtEnd(beyond[`${key}s`][i], allowances[i][key])).length;
  const most = maxBy([...all], (sample) => sample.flux_consumed)!;
  const need = `the plasma has consumed ${quantity(flux_consumed, 'Wb')} by then, and needs ${quantity(most.flux_consumed, 'Wb')} by ${quantity(most.time, 's')}`;
  const [next, after] = all.filter((sample) => sample.time >= time);
  const loopVoltage = (after.flux_consumed - next.flux_consumed) / (after.time - time);
  const name = `the solenoid (${listed(
    solenoid.map((i) => machine.coils[i].name),
    6,
  )})`;
  const lack =
    solenoid.length === 0
      ? `the coils can no longer drive the current and keep the shape, as none of them is a solenoid: ${need}`
      : atEnd('voltage') > 0 && atEnd('voltage') >= atEnd('current')
        ? `${name} lacks the voltage to change the current this fast: the plasma needs ${quantity(Math.abs(loopVoltage), 'V', 2)} a turn`
        : atEnd('current') > 0
          ? `${name} runs out of flux: ${need}`
          : `${name} can give no more flux without spoiling the shape: ${need}`;
  return {
    time,
    reason: `At ${quantity(time, 's')} ${lack}.${coilsAtLimits(machine, allowances, [beyond])}`,
  };
}

/** @param limits from `coilsAtLimits` @param isReachable whether ideal actuators met that keyframe */
export function missedKeyframe(
  errors: KeyframeErrors,
  shape: Blendable,
  { limiter }: Machine,
  limits: string,
  isReachable: boolean,
): Obstacle {
  const percent = (share: number): string => `${rounded(100 * share, 2)} %`;
  const misses = missedTargets(errors).map(
    (target) =>
      `the ${TARGET_NAMES[target]} is ${percent(errors[target]!)}${target === 'ip' ? '' : ' of the minor radius'} from its target, where ${percent(TOLERANCES[target])} is allowed`,
  );
  const gap = distanceToCurve(
    minBy(shape.outline, (point) => distanceToCurve(point, limiter))!,
    limiter,
  );
  const floats =
    shape.xPoints.every(({ strength }) => strength === 0) && gap > 0.02 * extentOf(shape.outline).minorRadius;
  const why = floats
    ? ` A shape without X-points rests on the limiter, and this one is ${quantity(gap, 'm', 2)} from it.`
    : (errors.x_point !== null && !errors.diverted ? ' The plasma rests on the limiter.' : '') + limits ||
      (isReachable
        ? ' The feedback does not keep up with the plasma; give the change more time.'
        : ' These coils cannot make that shape with the profiles that the plasma has then.');
  return { time: errors.time, reason: `At ${quantity(errors.time, 's')} ${listed(misses)}.${why}` };
}

// What the control system had against it when a plasma was lost.
import type { Machine } from '../model/machine';
import { quantity } from '../model/text/digits';
import { listed } from '../model/text/listed';
import type { PassedLimit } from './limits';
import type { RunSpec } from './runSpec';
import { suppliesOf } from './supplies';

/** Saturation within this share of the run's time, or within two steps, counts as at its end. */
const LATELY = 0.2;

export interface LastMoments {
  time: number;
  limits: readonly PassedLimit[];
  /** Of each coil, how long it was saturated in the step that failed. */
  saturatedTimes: readonly number[];
  /** Whether the linear model has no stable gains for the vertical loop. */
  isLoopUnstable: boolean;
}

/** Whole sentences, or none. */
export function describeHandicaps(machine: Machine, spec: RunSpec, last: LastMoments): string[] {
  const supplies = suppliesOf(machine, spec);
  const sensors = Object.entries(spec.sensors ?? {});
  const since = last.time - Math.max(LATELY * last.time, 2.5 * spec.timeStep);
  const overloads = last.limits.flatMap((each) => (each.limit === 'saturation' ? each.coils : []));
  const coilsWhere = (holds: (coil: number) => boolean): string[] =>
    machine.coils.flatMap(({ name }, i) => (holds(i) ? name : []));
  const saturated = coilsWhere(
    (i) =>
      last.saturatedTimes[i] > 0 ||
      overloads.some(({ name, worstTime }) => name === machine.coils[i].name && worstTime > since),
  );
  const failed = [
    ...coilsWhere((i) => supplies[i].failsAt < last.time).map((name) => `the supply of ${name}`),
    ...sensors.flatMap(([name, { failsAt = Infinity }]) =>
      failsAt < last.time ? `the sensor of ${name}` : [],
    ),
  ];
  const longest = (key: 'delay' | 'lag'): number =>
    Math.max(...supplies.map((supply) => supply[key])) +
    Math.max(0, ...sensors.map(([, sensor]) => sensor[key] ?? 0));
  const latencies = (['delay', 'lag'] as const).flatMap((key) =>
    longest(key) > 0 ? `a ${key} of ${quantity(longest(key), 's')}` : [],
  );
  return [
    latencies.length > 0 &&
      (last.isLoopUnstable
        ? `With ${listed(latencies)} in its supplies and sensors, no gains of the vertical loop are stable.`
        : `Its supplies and sensors have up to ${listed(latencies)}.`),
    saturated.length > 0 &&
      `The ${saturated.length > 1 ? 'supplies' : 'supply'} of ${listed(saturated, 6)} had saturated.`,
    failed.length > 0 && `By then ${listed(failed)} had failed.`,
  ].filter((sentence) => sentence !== false);
}

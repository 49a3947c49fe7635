// What a run asks of its supplies beyond their limits: feedback that they hold back, and signals that run all the same.
import type { Machine } from '../model/machine';
import { quantity } from '../model/text/digits';
import { listed } from '../model/text/listed';
import { Scalar, type FrameLayout } from './frame';
import type { RunSpec } from './runSpec';
import { suppliesOf } from './supplies';

/** A step reports its mean induced voltage beside its last current, which may pass a limit that every substep kept. */
const TOLERANCE = { current: 1.001, voltage: 1.03 };

export interface CoilOverload {
  name: string;
  /** When it began, and when it was worst; for saturation, when it last was [s]. */
  time: number;
  worstTime: number;
  /** The seconds that it was saturated, or its excess in amperes per turn or volts. */
  worst: number;
  /** The limit that it passed, and whether that is only the twin's estimate. */
  bound?: number;
  isEstimate: boolean;
}

export interface Overload {
  limit: 'saturation' | 'current' | 'voltage';
  /** When the first coil met it [s]. */
  time: number;
  coils: CoilOverload[];
}

export const OVERLOAD_LABELS = {
  saturation: 'Saturation',
  current: 'Current limit',
  voltage: 'Voltage limit',
};
export const OVERLOAD_OPENINGS = {
  saturation: 'Supplies are saturated',
  current: 'Following the signals passes a limit on current',
  voltage: 'Following the signals passes a limit on voltage',
};

/** @returns what brings a list of overloads up to date with the next frame */
export function overloadWatcher(
  machine: Machine,
  spec: RunSpec,
  layout: FrameLayout,
): (listFor: (limit: Overload['limit'], time: number) => Overload, frame: Float64Array) => void {
  const supplies = suppliesOf(machine, spec);
  const checks = supplies.flatMap((supply, coil) =>
    (['current', 'voltage'] as const).flatMap((limit) => {
      const [least, most] = supply[limit];
      const slack = (TOLERANCE[limit] - 1) * Math.max(-least, most);
      const slot = (limit === 'current' ? layout.coilCurrents : layout.coilVoltages).offset + coil;
      const [floor, ceiling] = [-Math.abs(least) - slack, Math.abs(most) + slack];
      return spec.drives[coil] === 'passive' ? [] : { limit, coil, slot, floor, ceiling };
    }),
  );
  function entry({ coils }: Overload, coil: number, time: number, isEstimate: boolean): CoilOverload {
    const { name } = machine.coils[coil];
    const known = coils.find((each) => each.name === name);
    return known ?? coils[coils.push({ name, time, worstTime: time, worst: 0, isEstimate }) - 1];
  }
  return (listFor, frame) => {
    const time = frame[Scalar.time];
    for (let coil = 0, slot = layout.coilSaturation.offset; coil < supplies.length; coil++, slot++) {
      if (!(frame[slot] > 0)) continue;
      const { current, voltage } = supplies[coil].isEstimate;
      const saturated = entry(listFor('saturation', time), coil, time, current || voltage);
      saturated.worst += frame[slot] * spec.timeStep;
      saturated.worstTime = time;
    }
    for (let i = 0; i < checks.length; i++) {
      const value = frame[checks[i].slot];
      if (!(value > checks[i].ceiling || value < checks[i].floor)) continue;
      const { limit, coil } = checks[i];
      const supply = supplies[coil];
      if (time > supply.failsAt) continue;
      const bound = supply[limit][value > 0 ? 1 : 0];
      const excess = Math.abs(value - bound);
      const passed = entry(listFor(limit, time), coil, time, supply.isEstimate[limit]);
      if (excess > passed.worst) Object.assign(passed, { worst: excess, worstTime: time, bound });
    }
  };
}

export function describeOverload({ limit, time, coils }: Overload): string {
  const from = time === 0 ? 'from the start' : `first at ${quantity(time, 's')}`;
  const estimates = coils.some(({ isEstimate }) => isEstimate) ? " This twin's limits are estimates." : '';
  const worstFirst = [...coils].sort((a, b) => b.worst - a.worst);
  if (limit === 'saturation') {
    const each = worstFirst.map(({ name, worst }) => `${name} for ${quantity(worst, 's', 2)}`);
    return `${OVERLOAD_OPENINGS[limit]} ${from}: ${listed(each, 6)}.${estimates}`;
  }
  const unit = limit === 'current' ? 'A' : 'V';
  const each = worstFirst.map(
    ({ name, worst, bound, worstTime }) =>
      `${name} by ${quantity(worst, unit)} beyond its ${quantity(bound!, unit)} at ${quantity(worstTime, 's')}`,
  );
  return `${OVERLOAD_OPENINGS[limit]} ${from}, and they run as given: ${listed(each, 6)}.${estimates}`;
}

// The operating limits that real plasmas have and this model does not. A run that passes one goes on, and says so.
import { mapValues } from 'es-toolkit/object';
import type { Machine } from '../model/machine';
import { quantity } from '../model/text/digits';
import { Scalar, type FrameLayout } from './frame';
import {
  describeOverload,
  OVERLOAD_LABELS,
  OVERLOAD_OPENINGS,
  overloadWatcher,
  type Overload,
} from './overloads';
import type { RunSpec } from './runSpec';

interface Limit {
  slot: number;
  bound: number;
  /** 1 for an upper limit, −1 for a lower. */
  side: 1 | -1;
  /** For a mark on a time axis. */
  label: string;
  passing: string;
  reaching(worst: string): string;
  consequence: string;
}

const LIMITS = {
  kink: {
    slot: Scalar.q95,
    bound: 2,
    side: -1,
    label: 'q95 limit',
    passing: 'q95 is below 2',
    reaching: (worst) => `falls to ${worst}`,
    consequence: 'A real plasma would disrupt by the external kink',
  },
  greenwald: {
    slot: Scalar.greenwaldFraction,
    bound: 1,
    side: 1,
    label: 'Greenwald limit',
    passing: 'The line-averaged density is above the Greenwald limit',
    reaching: (worst) => `reaches ${worst} times it`,
    consequence: 'A real plasma would probably disrupt',
  },
  troyon: {
    slot: Scalar.normalisedBeta,
    bound: 2.8,
    side: 1,
    label: 'Troyon limit',
    passing: 'βN is above the Troyon limit of 2.8',
    reaching: (worst) => `reaches ${worst}`,
    consequence: 'A real plasma may be unstable there',
  },
} satisfies Record<string, Limit>;
const KEYS = Object.keys(LIMITS) as (keyof typeof LIMITS)[];

export const OPERATING_BOUNDS = mapValues(LIMITS, ({ bound }) => bound);

export type PassedLimit = PlasmaLimit | Overload;

interface PlasmaLimit {
  limit: keyof typeof LIMITS;
  /** When it was first passed [s]. */
  time: number;
  /** The value farthest beyond it, and its time. */
  worst: number;
  worstTime: number;
}

function watchPlasma(passed: PassedLimit[], frame: Float64Array): void {
  for (const limit of KEYS) {
    const { slot, bound, side } = LIMITS[limit];
    const [value, time] = [frame[slot], frame[Scalar.time]];
    if (!(side * value > side * bound)) continue;
    const known = passed.find((each): each is PlasmaLimit => each.limit === limit);
    if (!known) passed.push({ limit, time, worst: value, worstTime: time });
    else if (side * value > side * known.worst) Object.assign(known, { worst: value, worstTime: time });
  }
}

export type LimitWatcher = (passed: PassedLimit[], frame: Float64Array) => void;

/** @returns what brings a run's list up to date with its next frame */
export function limitWatcher(machine: Machine, spec: RunSpec, layout: FrameLayout): LimitWatcher {
  const watchSupplies = overloadWatcher(machine, spec, layout);
  return (passed, frame) => {
    watchPlasma(passed, frame);
    watchSupplies((limit, time) => {
      if (!passed.some((each) => each.limit === limit)) passed.push({ limit, time, coils: [] });
      return passed.find((each): each is Overload => each.limit === limit)!;
    }, frame);
  };
}

export const labelOfLimit = (passed: PassedLimit): string =>
  'coils' in passed ? OVERLOAD_LABELS[passed.limit] : LIMITS[passed.limit].label;

export function describeLimit(passed: PassedLimit): string {
  if ('coils' in passed) return describeOverload(passed);
  const { limit, time, worst, worstTime } = passed;
  const { passing, reaching, consequence } = LIMITS[limit];
  const from = time === 0 ? 'from the start' : `first at ${quantity(time, 's')}`;
  const at = worstTime === time ? '' : ` at ${quantity(worstTime, 's')}`;
  return `${passing} ${from}, and ${reaching(worst.toFixed(2))}${at}. ${consequence}, which the model leaves out.`;
}

export function tellsOfLimit(warning: string): boolean {
  const openings = [...KEYS.map((limit) => LIMITS[limit].passing), ...Object.values(OVERLOAD_OPENINGS)];
  return openings.some((opening) => warning.startsWith(opening));
}

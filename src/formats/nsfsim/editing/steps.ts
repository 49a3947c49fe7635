// A draft's steps: what is in force between them, and changes, each of which returns a new list.
import { omit } from 'es-toolkit';
import { isNumberList } from '../../../model/text/decimal';
import { blendLists, Track } from '../../../solver/track';
import { blendHeaters } from '../blending';
import { isAbsent } from '../../../model/text/asSchemaAsks';
import { STEP_FIELDS, type StepFieldKey } from '../parameters';
import type { Steps } from './draft';

type Numbers = readonly number[];

const tracks = new WeakMap<Steps, Map<StepFieldKey, Track<Numbers>>>();

/** An entry that is no number leaves only its own column unknown. */
const orNaN = (value: unknown): number => (typeof value === 'number' ? value : NaN);

function trackOf(steps: Steps, key: StepFieldKey): Track<Numbers> {
  const track = new Track(STEP_FIELDS[key].section === 'heating' ? blendHeaters : blendLists);
  for (const { step, [key]: value } of steps) {
    if (typeof step !== 'number' || isAbsent(value)) continue;
    track.set(step, isNumberList(value) ? value : [value].flat().map(orNaN));
  }
  return track;
}

/**
 * A field's numbers at any step: linear between the steps that give it, and nothing before the first.
 * One that depends on an empty or refused entry is NaN.
 */
export function inForce(steps: Steps, key: StepFieldKey, step: unknown): Numbers | undefined {
  const known = tracks.get(steps) ?? new Map<StepFieldKey, Track<Numbers>>();
  tracks.set(steps, known);
  if (!known.has(key)) known.set(key, trackOf(steps, key));
  return typeof step === 'number' ? known.get(key)!.at(step) : undefined;
}

/** Enough to drop the noise of interpolation, as in 0.30000000000000004. */
const FILLED_DIGITS = 12;
/** A list's entry that waits for a number. The check refuses it, so that no other value runs in its place. */
export const EMPTY = '';
export const tidy = (value: number): number | typeof EMPTY =>
  Number.isNaN(value) ? EMPTY : Number(value.toPrecision(FILLED_DIGITS));

export function setField(steps: Steps, row: number, key: string, value: unknown): Steps {
  return steps.with(row, value === undefined ? omit(steps[row], [key]) : { ...steps[row], [key]: value });
}

export function rowOf(steps: Steps, number: number): number {
  return steps.findIndex(({ step }) => step === number);
}

/** Adds a step, with all its parts null, unless it is listed already. */
export function addStep(steps: Steps, number: number): Steps {
  if (rowOf(steps, number) >= 0) return steps;
  const next = steps.findIndex(({ step }) => typeof step === 'number' && step > number);
  return steps.toSpliced(next < 0 ? steps.length : next, 0, { step: number });
}

/** Sets a step's signals and moves those of later steps by as much, so that the waveforms keep their shapes. */
export function shiftSignals(steps: Steps, number: number, signals: readonly number[]): Steps {
  const before = inForce(steps, 'signals', number) ?? signals;
  const shifted = (value: unknown, i: number): unknown =>
    typeof value === 'number' && before[i] !== signals[i] && i < Math.min(before.length, signals.length)
      ? tidy(value - before[i] + signals[i])
      : value;
  return addStep(steps, number).map((step) => {
    if (step.step === number) return { ...step, signals };
    return Number(step.step) > number && Array.isArray(step.signals)
      ? { ...step, signals: step.signals.map(shifted) }
      : step;
  });
}

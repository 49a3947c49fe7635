// A value over time: a constant, or straight lines between given points.
import { z } from 'zod';
import { blend, blendLists, blendTables, Track, type RadialTable } from './track';

export type WaveformValue = number | readonly number[] | RadialTable;

/** It has no value before its first time, nor from a null until the next point. After its last it is constant. */
export interface Points<Value> {
  /** Rising [s]. */
  times: readonly number[];
  values: readonly (Value | null)[];
  /** A factor on all the values. */
  scale?: number;
}

export type Waveform<Value> = Value | Points<Value>;

const MAX_POINTS = 100_000;
/** A time this near a whole step, in steps, is on it. Times rarely divide by the step exactly. */
const ON_A_STEP = 1e-6;

export function rises(values: readonly number[]): boolean {
  return values.every((value, i) => i === 0 || value > values[i - 1]);
}

export function hasPoints<Value>(waveform: Waveform<Value>): waveform is Points<Value> {
  return typeof waveform === 'object' && waveform !== null && 'times' in waveform;
}

export function scaled<Value extends WaveformValue>(value: Value, factor: number): Value;
export function scaled(value: WaveformValue, factor: number): WaveformValue {
  if (factor === 1) return value;
  if (typeof value === 'number') return value * factor;
  if ('rho' in value) return { rho: value.rho, values: scaled(value.values, factor) };
  return value.map((each) => each * factor);
}

/** The values at all its points. */
export function valuesOf<Value extends WaveformValue>(waveform: Waveform<Value> | undefined): Value[] {
  if (waveform === undefined) return [];
  if (!hasPoints(waveform)) return [waveform];
  return waveform.values.flatMap((value) => (value === null ? [] : [scaled(value, waveform.scale ?? 1)]));
}

/** For each waveform's schema, that of one value. */
export const VALUE_SCHEMAS = new WeakMap<z.ZodType, z.ZodType>();

/** `what` names one value in a refusal. With `isAlwaysGiven`, it must have a value from time 0 on. */
export function waveformOf<Value extends WaveformValue>(
  value: z.ZodType<Value>,
  what: string,
  isAlwaysGiven = false,
): z.ZodType<Waveform<Value>, Waveform<Value>> {
  const must = (text: string): { params: { must: string } } => ({ params: { must: text } });
  const points = z
    .strictObject({
      times: z.array(z.number()).min(1).max(MAX_POINTS).refine(rises, must('rise from each to the next')),
      values: z.array(value.nullable()).max(MAX_POINTS),
      scale: z.number().positive().optional(),
    })
    .refine(({ times, values }) => times.length === values.length, must('have as many values as times'))
    .refine(
      (given) => given.scale === undefined || valuesOf(given).every((each) => value.safeParse(each).success),
      must('stay within its range when scaled'),
    )
    .refine(
      ({ times, values }) => !isAlwaysGiven || (times[0] <= 0 && !values.includes(null)),
      must('have a value from time 0 on'),
    );
  const schema = z.union([value, points], `It must be ${what}, or {times, values} of those.`);
  VALUE_SCHEMAS.set(schema, value);
  return schema as z.ZodType<Waveform<Value>, Waveform<Value>>;
}

function blendValues(
  from: WaveformValue | null,
  to: WaveformValue | null,
  share: number,
): WaveformValue | null {
  if (from === null || to === null) return from;
  if (typeof from === 'number') return blend(from, to as number, share);
  return 'rho' in from
    ? blendTables(from, to as RadialTable, share)
    : blendLists(from, to as number[], share);
}

/** @returns its value at the end of each step. While that stays, it is the same object. */
export function sampler<Value extends WaveformValue>(
  waveform: Waveform<Value> | undefined,
  timeStep: number,
): (step: number) => Value | undefined {
  if (waveform === undefined || !hasPoints(waveform)) return () => waveform;
  const { times, values, scale = 1 } = waveform;
  const track = new Track(blendValues);
  times.forEach((time, i) => {
    const step = time / timeStep;
    track.set(Math.abs(step - Math.round(step)) < ON_A_STEP ? Math.round(step) : step, values[i]);
  });
  let unscaled: WaveformValue | undefined;
  let value: WaveformValue | undefined;
  return (step) => {
    const next = track.at(step) ?? undefined;
    if (next !== unscaled) value = next === undefined ? undefined : scaled(next, scale);
    unscaled = next;
    return value as Value | undefined;
  };
}

/** A step from which its value stays as it is. */
export function steadyFrom<Value>(waveform: Waveform<Value>, timeStep: number): number {
  return hasPoints(waveform) ? Math.ceil(waveform.times.at(-1)! / timeStep) : 0;
}

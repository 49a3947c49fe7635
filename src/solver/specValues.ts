// The kinds of number in a run's description. The upper limits lie far beyond any tokamak: they catch a wrong unit.
import { z } from 'zod';
import type { RadialTable } from './track';
import { rises, waveformOf, type Waveform } from './waveform';

export const MAX_STEPS = 30_000;
export const MAX_TABLE_POINTS = 1025;

type WaveformSchema<Value> = z.ZodType<Waveform<Value>, Waveform<Value>>;

const nonZero = (limit: number): z.ZodNumber =>
  z
    .number()
    .min(-limit)
    .max(limit)
    .refine((value) => value !== 0, { params: { must: 'not be 0' } });

/** [A] */
export const Current = nonZero(1e9);
/** [T] */
export const Field = nonZero(100);
/** [eV] */
export const Temperature = z.number().positive().max(1e6);
export const Charge = z.number().min(1).max(100);
/** [1/m³] */
export const Density = z.number().min(0).max(1e25);

export const table = (value: z.ZodNumber = z.number()): z.ZodArray<z.ZodNumber> =>
  z.array(value).max(MAX_TABLE_POINTS);

/** A number that may change in time, and need not have a value at all times. */
export const varying = (value: z.ZodNumber): WaveformSchema<number> => waveformOf(value, 'a number');

export const alwaysGiven = (value: z.ZodNumber): WaveformSchema<number> =>
  waveformOf(value, 'a number', true);

export const profileOf = (value: z.ZodNumber): z.ZodType<RadialTable, RadialTable> =>
  z
    .strictObject({
      rho: table(z.number().min(0).max(1))
        .min(1)
        .refine(rises, { params: { must: 'rise from each number to the next' } }),
      values: table(value),
    })
    .refine(({ rho, values }) => rho.length === values.length, {
      params: { must: 'have as many values as rho' },
    });

export const varyingProfile = (value: z.ZodNumber): WaveformSchema<RadialTable> =>
  waveformOf<RadialTable>(profileOf(value), 'a profile {rho, values}');

/** Items under names of the user's choice. */
export const named = <Item extends z.ZodType>(item: Item, most: number): z.ZodRecord<z.ZodString, Item> =>
  z
    .record(z.string().regex(/^[a-z]\w{0,63}$/i), item, {
      error: ({ code }) =>
        code === 'invalid_key'
          ? 'A name must be a letter and then up to 63 letters, digits or _.'
          : undefined,
    })
    .refine((items) => Object.keys(items).length <= most, { params: { must: `number at most ${most}` } });

type Tagged = z.ZodObject<{ kind: z.ZodLiteral<string> }, z.core.$strict>;

/** A choice of models, told apart by `kind`. */
export function oneOf<const Members extends readonly [Tagged, ...Tagged[]]>(
  ...members: Members
): z.ZodDiscriminatedUnion<Members, 'kind'> {
  const kinds = members.map(({ shape }) => shape.kind.value).join(', ');
  return z.discriminatedUnion('kind', members, `It must be an object whose kind is one of ${kinds}.`);
}

// A source names an array in one text: `/path`, `/table//field`, `/array//[:,1]` or `/table//field//[:,1]`.
// No HDF5 path holds two slashes in a row, so any name can be written as it is.
import { z } from 'zod';
import type { DatasetAddress } from './dataset';

/** 0, 1, 2… along an axis. */
export const INDEX_SOURCE = '@index';
/** t0 + i·dt, from the attributes of the dataset that is plotted. */
export const SAMPLING_SOURCE = '@sampling';
/** Stands for the time of a file that holds one frame. */
export const SINGLE_SOURCE = '@single';

export const isSpecialSource = (source: string): boolean =>
  [INDEX_SOURCE, SAMPLING_SOURCE, SINGLE_SOURCE].includes(source);

export interface SourceAddress extends DatasetAddress {
  /** For each stored axis, the one index to take, or null for all. */
  slice?: (number | null)[];
}

export function parseSource(source: string): SourceAddress {
  const [, named = source, indices] = /^(.*)\/\/\[((?::|\d+)(?:,(?::|\d+))*)\]$/s.exec(source) ?? [];
  const cut = named.indexOf('//');
  return {
    ...(cut < 0 ? { path: named } : { path: named.slice(0, cut), field: named.slice(cut + 2) }),
    ...(indices && { slice: indices.split(',').map((index) => (index === ':' ? null : Number(index))) }),
  };
}

export function formatSource({ path, field, slice }: SourceAddress): string {
  const indices = slice?.some((index) => index !== null) && `[${slice.map((index) => index ?? ':').join()}]`;
  return [path, field, indices].filter(Boolean).join('//');
}

/** A short name for a legend or an axis. */
export function sourceName(source: string): string {
  if (source === INDEX_SOURCE) return 'Index';
  if (source === SAMPLING_SOURCE) return 'Time';
  const { path, field, slice } = parseSource(source);
  const names = path.split(/[/&]/).filter((name) => name !== '' && name !== '*');
  const isBland = /^(data|values?|dim_?\d)$/.test(names.at(-1) ?? '');
  const name =
    field ??
    names
      .slice(isBland ? -2 : -1)
      .join('/')
      .replace(/\/(data|values?)$/, '');
  return slice ? `${name}[${slice.map((index) => index ?? ':').join(', ')}]` : name;
}

const SOURCE_LENGTH = 2000;
const UNIT_LENGTH = 200;

export const SourceText = z
  .string({ error: 'Source must be text' })
  .max(SOURCE_LENGTH, `Source must be at most ${SOURCE_LENGTH} characters long`)
  .refine((text) => !text.includes('\0'), 'Source must not hold a null character');

export const UnitText = z
  .string({ error: 'Unit must be text' })
  .max(UNIT_LENGTH, `Unit must be at most ${UNIT_LENGTH} characters long`);

export const Source = z.object({
  path: z.string().describe('What a mapping gives as its source'),
  name: z.string(),
  unit: z.string().nullable().describe('As the file states it, or as its layout implies'),
  dimension: z.number().describe('How many of its axes are longer than 1'),
  shape: z.array(z.number()),
  is_special: z.boolean().describe('It is no dataset, and fixes its own unit'),
  preview: z.array(z.number().nullable()).describe('Up to three of its first values'),
  problem: z.string().optional().describe('Why it cannot be plotted'),
});
export type Source = z.infer<typeof Source>;

export const SourceList = z.object({
  sources: z.array(Source),
  complete: z.boolean().describe('False when the file holds more than could be listed'),
});
export type SourceList = z.infer<typeof SourceList>;

/** What the reader knows of one source. */
export interface SourceDetails {
  shape: number[];
  unit: string | null;
  /** The source of each axis's coordinate, where one is certain. */
  axes: ({ source: string; unit: string | null } | null)[];
}

/** An axis of length 1 may count or not: (401, 1) is a vector, and (1, 65, 65) a map at one time. */
export function hasDimension(
  { dimension, shape }: Pick<Source, 'dimension' | 'shape'>,
  wanted: number,
): boolean {
  return dimension <= wanted && wanted <= shape.length;
}

// What the reader says of a dataset. These keys are printed by `separatrix inspect`, so scripts rely on them.

export type MessageCode =
  | 'no_data'
  | 'not_numeric'
  | 'broken_link'
  | 'link_cycle'
  | 'external_link'
  | 'unsupported_filter'
  | 'unsupported_type'
  | 'corrupt_data'
  | 'mismatched_series'
  | 'too_large'
  | 'not_found'
  | 'bad_index';

/** A dataset, whose path may hold `*` for a number, or one column of it. */
export interface DatasetAddress {
  path: string;
  field?: string;
}

export interface DatasetFacts {
  /** As stored, followed by the axes of an element that is itself an array. */
  shape: number[];
  /** Without the axes of length 1. */
  shown_shape: number[];
  type: string;
  unit: string | null;
  /** Known from the file's layout, where the file states none. */
  implied_unit: string | null;
  /** The coordinate dataset of each axis of `shape`; null where none is certain. */
  axes: (string | null)[];
  /** The axes whose coordinate has one value more: the edges of their intervals. */
  edge_axes?: number[];
  /** The column of the same table that holds the time. */
  axis_field?: string;
  /** An even time axis that attributes describe. */
  sampling?: { start: number; step: number };
  /** The writer, MATLAB, shows the axes in the opposite order. */
  reversed_axes?: true;
  /** The numeric columns of a table. */
  fields?: string[];
  /** The names along the last axis. */
  columns?: string[];
  series?: true;
  text?: string;
  /** The path or the other file that a link names. */
  target?: string;
}

/** Numbers have every required fact. Anything else has `text` or a `message`, and the facts that are known. */
export interface DatasetInfo extends DatasetAddress, Partial<DatasetFacts> {
  message?: MessageCode;
  detail?: string;
}

export class DatasetError extends Error {
  constructor(
    readonly code: MessageCode,
    detail: string,
    readonly facts: Partial<DatasetFacts> = {},
  ) {
    super(detail);
  }
}

export interface Block {
  /** In C order and unpacked, with NaN for what is missing. */
  values: Float64Array;
  /** The same values unrounded, of a dataset of 64-bit integers. Meaningless where `values` is NaN. */
  integers?: BigInt64Array | BigUint64Array;
}

/** Subtracts before rounding: a double resolves only 256 ns of a time counted from 1970. */
export function valuesRelativeTo({ values, integers }: Block, origin: bigint): Float64Array {
  return values.map((value, i) =>
    integers && !Number.isNaN(value) ? Number(integers[i] - origin) : value - Number(origin),
  );
}

/** What JSON cannot hold as a number is text: "NaN", "Infinity", "-Infinity" and integers from 2^53 on. */
export type JsonNumber = number | string;

export interface Summary {
  first: JsonNumber;
  last: JsonNumber;
  /** Of the finite values; null if there are none. */
  min: JsonNumber | null;
  max: JsonNumber | null;
  not_finite: number;
  /** The exact `max` − `min` of 64-bit integers. */
  span?: JsonNumber;
}

export function toJsonNumber(value: number | bigint): JsonNumber {
  const fits = typeof value === 'bigint' ? Number.isSafeInteger(Number(value)) : Number.isFinite(value);
  return fits ? Number(value) : String(value);
}

export function elementOf({ values, integers }: Block, index: number): JsonNumber {
  return toJsonNumber(integers && !Number.isNaN(values[index]) ? integers[index] : values[index]);
}

// Missing values and packing, after the netCDF attribute conventions and CF, sections 2.5.1 and 8.1.
import type { Metadata } from 'h5wasm';
import { DatasetError, type Block } from '../../model/files/dataset';
import { TypeClass } from './elementTypes';
import type { StoredDataset } from './storedDataset';

export type StoredNumber = number | bigint;

/** What netCDF leaves in a sample that was never written. Bytes are left out: every value of one is plausible. */
const DEFAULT_FILLS: Partial<Record<string, StoredNumber>> = {
  i2: -32767,
  u2: 65535,
  i4: -2147483647,
  u4: 4294967295,
  i8: -9223372036854775806n,
  u8: 18446744073709551614n,
  f4: 9.969209968386869e36,
  f8: 9.969209968386869e36,
};

export const isMarkedUnsigned = ({ attributes }: StoredDataset): boolean =>
  attributes.text('_Unsigned')?.toLowerCase() === 'true';

function defaultFills(
  { attributes, storage }: StoredDataset,
  { type, size, signed }: Metadata,
): StoredNumber[] {
  const isFloat = type === TypeClass.float;
  const fill = DEFAULT_FILLS[`${isFloat ? 'f' : signed ? 'i' : 'u'}${size}`];
  if (fill === undefined || attributes.names.includes('_FillValue')) return [];
  // No measurement equals the float, so it needs no proof that netCDF wrote the file.
  if (isFloat || storage.format === 'classic netCDF') return [fill];
  const names = [...attributes.names, ...storage.attributes('').names];
  return names.some((name) => /^_(Netcdf4|NCProperties|nc3_strict)/.test(name)) ? [fill] : [];
}

function numbersOf({ attributes }: StoredDataset, name: string): StoredNumber[] {
  return attributes.values(name).flatMap((value) => {
    if (typeof value !== 'string') return [value];
    return value.trim() === '' || Number.isNaN(Number(value)) ? [] : [Number(value)];
  });
}

function packingConstant(stored: StoredDataset, name: string, neutral: number): number {
  if (!stored.attributes.names.includes(name)) return neutral;
  const constants = numbersOf(stored, name).map(Number);
  if (constants.length === 1 && Number.isFinite(constants[0])) return constants[0];
  throw new DatasetError(
    'unsupported_type',
    `Its ${name} is not one number, so its values cannot be unpacked.`,
  );
}

/** Turns stored numbers into what they stand for, in place. `markers` are the layout's own missing values. */
export function unpacker(
  stored: StoredDataset,
  type: Metadata,
  markers: readonly StoredNumber[],
): (block: Block) => Block {
  const isFloat = type.type === TypeClass.float;
  const wraps = !isFloat && isMarkedUnsigned(stored);
  const asStored = (value: StoredNumber): StoredNumber => {
    if (isFloat) return type.size === 4 ? Math.fround(Number(value)) : Number(value);
    return wraps && Number.isInteger(Number(value)) ? BigInt.asUintN(8 * type.size, BigInt(value)) : value;
  };
  const stated = (name: string): StoredNumber[] => numbersOf(stored, name).map(asStored);
  const exactFills = [
    ...stated('_FillValue'),
    ...stated('missing_value'),
    ...defaultFills(stored, type).map(asStored),
    ...markers,
  ];
  const fills = Float64Array.from(exactFills, Number);
  const range = stated('valid_range');
  const lowest = Number((range.length === 2 ? range[0] : stated('valid_min')[0]) ?? -Infinity);
  const highest = Number((range.length === 2 ? range[1] : stated('valid_max')[0]) ?? Infinity);
  const [scale, offset] = [
    packingConstant(stored, 'scale_factor', 1),
    packingConstant(stored, 'add_offset', 0),
  ];
  const isPacked = scale !== 1 || offset !== 0;

  return ({ values, integers }) => {
    fills.forEach((fill, k) => {
      for (let i = values.indexOf(fill); i >= 0; i = values.indexOf(fill, i + 1)) {
        // Neighbouring 64-bit integers round to the same double.
        if (!integers || integers[i] === BigInt(exactFills[k])) values[i] = NaN;
      }
    });
    if (isPacked || lowest > -Infinity || highest < Infinity) {
      for (let i = 0; i < values.length; i++) {
        values[i] = values[i] < lowest || values[i] > highest ? NaN : values[i] * scale + offset;
      }
    }
    return integers && !isPacked ? { values, integers } : { values };
  };
}

import type { Metadata } from 'h5wasm';
import { DatasetError, type Block } from '../../model/files/dataset';
import { TypeClass } from './elementTypes';
import type { BitLayout, FloatLayout } from './objectHeader';

export interface NumberFormat extends Pick<Metadata, 'type' | 'size' | 'signed' | 'littleEndian'> {
  /** Without it, every bit is used and floats are IEEE 754. */
  bits?: BitLayout;
}

/** Takes the numbers at `offsets` out of each `rowBytes` bytes. */
export type Decoder = (bytes: Uint8Array, rowBytes: number, offsets: ArrayLike<number>) => Block;

type Getter<Value> = (view: DataView, at: number) => Value;

const ieee = (exponentBits: number, mantissaBits: number): FloatLayout => ({
  signAt: exponentBits + mantissaBits,
  exponentAt: mantissaBits,
  exponentBits,
  mantissaAt: 0,
  mantissaBits,
  bias: 2 ** (exponentBits - 1) - 1,
  hasHiddenBit: true,
});
const IEEE: Partial<Record<number, FloatLayout>> = { 2: ieee(5, 10), 4: ieee(8, 23), 8: ieee(11, 52) };

function wordGetter({ size, littleEndian }: NumberFormat): Getter<bigint> {
  return (view, at) => {
    let word = 0n;
    for (let i = 0; i < size; i++)
      word = (word << 8n) | BigInt(view.getUint8(at + (littleEndian ? size - 1 - i : i)));
    return word;
  };
}

function floatOf(word: bigint, layout: FloatLayout): number {
  const { exponentBits, mantissaBits, hasHiddenBit } = layout;
  const field = (at: number, length: number): number => Number(BigInt.asUintN(length, word >> BigInt(at)));
  const sign = field(layout.signAt, 1) ? -1 : 1;
  const exponent = field(layout.exponentAt, exponentBits);
  const fractionBits = hasHiddenBit ? mantissaBits : mantissaBits - 1;
  if (exponent === 2 ** exponentBits - 1)
    return field(layout.mantissaAt, fractionBits) ? NaN : sign * Infinity;
  const significand =
    field(layout.mantissaAt, mantissaBits) / 2 ** fractionBits + (hasHiddenBit && exponent ? 1 : 0);
  return sign * significand * 2 ** (Math.max(exponent, 1) - layout.bias);
}

const halfTables = new Map<string, Float64Array>();

/** Two bytes have few enough values to work them all out once. */
function halfTable(layout: FloatLayout): Float64Array {
  const key = JSON.stringify(layout);
  const table =
    halfTables.get(key) ?? new Float64Array(2 ** 16).map((_, word) => floatOf(BigInt(word), layout));
  if (halfTables.size < 4) halfTables.set(key, table);
  return table;
}

function unsupported({ size }: NumberFormat, kind: string): DatasetError {
  return new DatasetError(
    'unsupported_type',
    `Its ${8 * size}-bit ${kind} cannot be read. Save them with 64 bits.`,
  );
}

function floatGetter(format: NumberFormat): Getter<number> {
  const { size, littleEndian } = format;
  const layout = format.bits?.float ?? IEEE[size];
  if (!layout || size > 16) throw unsupported(format, 'floats');
  if (size === 2) {
    let table: Float64Array | undefined;
    return (view, at) => (table ??= halfTable(layout))[view.getUint16(at, littleEndian)];
  }
  const isIeee = Object.entries(layout).every(
    ([key, value]) => IEEE[size]?.[key as keyof FloatLayout] === value,
  );
  if (isIeee && size === 4) return (view, at) => view.getFloat32(at, littleEndian);
  if (isIeee) return (view, at) => view.getFloat64(at, littleEndian);
  const word = wordGetter(format);
  return (view, at) => floatOf(word(view, at), layout);
}

const usesEveryBit = ({ size, bits }: NumberFormat): boolean => !bits || bits.precision === 8 * size;

function bigIntegerGetter(format: NumberFormat): Getter<bigint> {
  const { size, signed, littleEndian } = format;
  if (size > 8) throw unsupported(format, 'integers');
  if (size === 8 && usesEveryBit(format)) {
    return (view, at) => (signed ? view.getBigInt64(at, littleEndian) : view.getBigUint64(at, littleEndian));
  }
  const { offset, precision } = format.bits ?? { offset: 0, precision: 8 * size };
  const word = wordGetter(format);
  return (view, at) => (signed ? BigInt.asIntN : BigInt.asUintN)(precision, word(view, at) >> BigInt(offset));
}

function integerGetter(format: NumberFormat): Getter<number> {
  const { size, signed, littleEndian } = format;
  if (usesEveryBit(format)) {
    if (size === 1) return (view, at) => (signed ? view.getInt8(at) : view.getUint8(at));
    if (size === 2)
      return (view, at) => (signed ? view.getInt16(at, littleEndian) : view.getUint16(at, littleEndian));
    if (size === 4)
      return (view, at) => (signed ? view.getInt32(at, littleEndian) : view.getUint32(at, littleEndian));
  }
  const big = bigIntegerGetter(format);
  return (view, at) => Number(big(view, at));
}

export function decoderOf(format: NumberFormat): Decoder {
  const isFloat = format.type === TypeClass.float;
  const getNumber = isFloat ? floatGetter(format) : integerGetter(format);
  const getExact = !isFloat && format.size > 6 ? bigIntegerGetter(format) : undefined;
  return (bytes, rowBytes, offsets) => {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const values = new Float64Array((bytes.length / rowBytes) * offsets.length);
    const integers = getExact && new (format.signed ? BigInt64Array : BigUint64Array)(values.length);
    for (let row = 0, to = 0; row < bytes.length; row += rowBytes) {
      for (let i = 0; i < offsets.length; i++, to++) {
        if (integers) values[to] = Number((integers[to] = getExact(view, row + offsets[i])));
        else values[to] = getNumber(view, row + offsets[i]);
      }
    }
    return integers ? { values, integers } : { values };
  };
}

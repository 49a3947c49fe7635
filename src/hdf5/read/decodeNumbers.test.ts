import { expect, test } from 'vitest';
import { decoderOf, type NumberFormat } from './decodeNumbers';
import { TypeClass } from './elementTypes';

/** Each word is written with its most significant byte first. */
function decode(words: string, format: Partial<NumberFormat>) {
  const size = words.split(' ')[0].length / 2;
  const decoder = decoderOf({ type: TypeClass.float, size, signed: true, littleEndian: false, ...format });
  return [...decoder(Buffer.from(words.replaceAll(' ', ''), 'hex'), size, [0]).values];
}

test('half precision, with its subnormals and infinities', () => {
  expect(decode('3c00 c000 7bff 0001 0400 8000 7c00 fc00 7e00', {})).toEqual([
    1,
    -2,
    65504,
    2 ** -24,
    2 ** -14,
    -0,
    Infinity,
    -Infinity,
    NaN,
  ]);
});

test('bfloat16 is not taken for half precision', () => {
  const float = {
    signAt: 15,
    exponentAt: 7,
    exponentBits: 8,
    mantissaAt: 0,
    mantissaBits: 7,
    bias: 127,
    hasHiddenBit: true,
  };
  expect(decode('3f80 4049', { bits: { offset: 0, precision: 16, float } })).toEqual([1, 3.140625]);
});

test('the 80-bit long double, whose leading bit is stored', () => {
  const float = {
    signAt: 79,
    exponentAt: 64,
    exponentBits: 15,
    mantissaAt: 0,
    mantissaBits: 64,
    bias: 16383,
    hasHiddenBit: false,
  };
  const words = '4000c90fdaa22168c235 ffff8000000000000000';
  expect(decode(words, { bits: { offset: 0, precision: 80, float } })).toEqual([Math.PI, -Infinity]);
  expect(() => decode(words, {})).toThrow('80-bit floats cannot be read');
});

test('an integer that uses 12 of its 16 bits keeps its sign', () => {
  const format = { type: TypeClass.integer, bits: { offset: 2, precision: 12 } };
  expect(decode('3ffc 1ffc 2000', format)).toEqual([-1, 2047, -2048]);
});

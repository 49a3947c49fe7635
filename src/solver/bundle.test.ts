import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromBundle, toBundle } from './bundle';

const content = fc.record({
  text: fc.string({ unit: 'grapheme' }),
  arrays: fc.array(fc.oneof(fc.uint8Array(), fc.float32Array(), fc.float64Array())),
});

test('any text and arrays come back as they were, from any offset of a buffer', () => {
  const property = fc.property(content, fc.nat(7), (given, offset) => {
    const bytes = Buffer.concat([Buffer.alloc(offset), toBundle(given)]).subarray(offset);
    expect(fromBundle(bytes)).toEqual(given);
  });
  fc.assert(property, { seed: 3, numRuns: 200 });
});

test('bytes that are cut short are refused', () => {
  expect(() => fromBundle(toBundle({ values: Float64Array.of(1, 2) }).subarray(0, -8))).toThrow('cut short');
});

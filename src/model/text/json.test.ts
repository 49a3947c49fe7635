import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resultsJson } from './json';

test('large results are written as floats, and counts and text stay as they are', () => {
  const text = 'a "b\\",30000000000000000000,';
  expect(resultsJson({ edens: [3e19, -1e20, 1e21, 0.12345678901234568], steps: 1001, n: 9.3e18, text })).toBe(
    `{"edens":[30000000000000000000.0,-100000000000000000000.0,1e+21,0.12345678901234568],"steps":1001,"n":9300000000000000000.0,"text":${JSON.stringify(text)}}`,
  );
});

test('they read back as the same values', () => {
  const values = fc.array(fc.oneof(fc.jsonValue(), fc.double({ min: -1e22, max: 1e22 })));
  const property = fc.property(values, (value) => {
    expect(JSON.parse(resultsJson(value))).toEqual(JSON.parse(JSON.stringify(value)));
  });
  fc.assert(property, { seed: 3 });
});

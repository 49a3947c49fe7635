import { expect, test } from 'vitest';
import { brokenAtJumps } from './pointPath';

test('a path is broken where an X-point changes ends, and nowhere else', () => {
  const { x, y } = brokenAtJumps({
    x: Float64Array.of(1.1, 1.2, 1.1, NaN, 1.1),
    y: Float64Array.of(0.4, 0.5, -0.4, NaN, 0.4),
  });
  expect([...x]).toEqual([1.1, 1.2, NaN, 1.1, NaN, 1.1]);
  expect([...y]).toEqual([0.4, 0.5, NaN, -0.4, NaN, 0.4]);
});

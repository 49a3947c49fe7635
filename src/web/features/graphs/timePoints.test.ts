import fc from 'fast-check';
import { expect, test } from 'vitest';
import { indexAtOrAbove, mergePoints, pointText } from './timePoints';

/** Tenths of a millisecond, in seconds, with the noise that summing gives them. */
const TIMES = Array.from({ length: 95 }, (_, step) => step * 0.1 * 1e-3);

test('a typed value goes to the closest point at or above it, else the last', () => {
  const at = (ms: number) => indexAtOrAbove(TIMES, ms / 1e3);
  expect([-5, 0, 0.3, 0.31, 0.39, 9.4, 1e9].map(at)).toEqual([0, 0, 3, 4, 4, 94, 94]);
  expect(TIMES.map((_, step) => at(step / 10))).toEqual(TIMES.map((_, step) => step));
});

test('times that differ only by noise are one point', () => {
  const single = Float32Array.from(TIMES.slice(10, 20));
  const merged = mergePoints([TIMES, single, [NaN, 0.00025]]);
  expect(merged).toHaveLength(96);
  expect(merged[3]).toBe(0.00025);
});

test('a point is shown without its noise, and told from its neighbours', () => {
  expect([0, 3, 94].map((step) => pointText(TIMES, step, 1e3))).toEqual(['0', '0.3', '9.4']);
  const grids = fc.record({
    start: fc.integer({ min: -1e6, max: 1e6 }),
    step: fc.double({ min: 1e-6, max: 10, noNaN: true }),
  });
  fc.assert(
    fc.property(grids, ({ start, step }) => {
      const points = [0, 1, 2, 3].map((i) => start + i * step);
      points.forEach((point, i) =>
        expect(Math.abs(Number(pointText(points, i, 1)) - point)).toBeLessThan(step / 50),
      );
    }),
    { seed: 5, numRuns: 200 },
  );
});

import { expect, test } from 'vitest';
import { misfits } from '../cases/compare';
import { fails, passes } from './check';
import { perturbations } from './perturbations';
import { scenarioVariations } from './scenarios';
import { SUITES } from './suites';

const SLOW = /Growth rate|Confinement|QLKNN|faults|under control|Saturation|scenarios|noisy|Runs from/;
/** Fewer cases of what takes minutes in full. */
const SHORTENED = {
  'Varied scenarios': () => scenarioVariations(6),
  'Random perturbations': () => perturbations(70),
};

for (const [name, run] of Object.entries({ ...SUITES, ...SHORTENED })) {
  test(name, { timeout: 600_000, tags: SLOW.test(name) ? ['long'] : [] }, async ({ skip }) => {
    const { checks, skipped } = await run();
    if (skipped) skip(skipped);
    expect(checks.length).toBeGreaterThan(0);
    expect(checks.filter(fails)).toEqual([]);
  });
}

test('a comparison fails on what is off, missing or not a number', () => {
  const expected = {
    axis: [1, 0],
    ip: [1, 2],
    li: 1,
    q95: 3,
    diverted: true,
    x_points: [
      [1, 1],
      [1, -1],
    ],
  };
  const tolerance = { axis: 0.1, ip: [1, 0.25], li: 0.1, q95: 0.1, x_points: 0.5 };
  const ours = {
    axis: [1.3, 0.4],
    ip: [1.5, 2.5],
    li: NaN,
    diverted: false,
    x_points: [
      [1, -1],
      [1, 1.25],
    ],
  };
  expect(misfits(ours, expected, tolerance)).toEqual({
    axis: expect.closeTo(5),
    ip: 2,
    li: Infinity,
    q95: Infinity,
    diverted: Infinity,
    x_points: 0.5,
  });
  expect(passes({ name: '', value: NaN, unit: '', atMost: 1 })).toBe(false);
});

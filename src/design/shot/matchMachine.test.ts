import { expect, test } from 'vitest';
import type { Point } from '../../model/geometry/curves';
import { loadMachine } from '../../twins';
import { matchMachines } from './matchMachine';

const [d3d, mastu, nstxu] = await Promise.all(['d3d2024', 'mastu', 'nstxu'].map(loadMachine));
/** It fits into both spherical tokamaks. */
const boundary = Array.from({ length: 32 }, (_, i): Point => [
  0.85 + 0.45 * Math.cos((i * Math.PI) / 16),
  0.8 * Math.sin((i * Math.PI) / 16),
]);
const box: Point[] = [
  [0.3, -1],
  [1.4, -1],
  [1.4, 1],
  [0.3, 1],
];

test('a limiter names its machine', () => {
  expect(matchMachines({ boundary, limiter: nstxu.limiter }, [d3d, mastu, nstxu]).known).toBe(2);
  expect(matchMachines({ boundary, limiter: mastu.limiter }, [d3d, mastu, nstxu]).known).toBe(1);
});

test.each([[[]], [box]])('a plasma that only fits into a machine is not taken for its own', (limiter) => {
  expect(matchMachines({ boundary, limiter }, [d3d, mastu, nstxu])).toEqual({ possible: [1, 2] });
  expect(matchMachines({ boundary, limiter }, [mastu])).toEqual({ possible: [0] });
});

test('a box does name a machine whose limiter it is', () => {
  expect(matchMachines({ boundary, limiter: box }, [mastu, { ...nstxu, limiter: box }]).known).toBe(1);
});

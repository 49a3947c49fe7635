import fc from 'fast-check';
import { expect, test } from 'vitest';
import { eachLine, evenlySpaced } from '../model/geometry/polylines';
import { loadInlineContourer } from './contourInline';

const contourer = await loadInlineContourer();

function signedArea(line: ArrayLike<number>) {
  let twice = 0;
  for (let i = 2; i < line.length; i += 2) twice += line[i - 2] * line[i + 1] - line[i] * line[i - 1];
  return twice / 2;
}

function isInside(rings: Float32Array[], x: number, y: number) {
  let inside = false;
  for (const ring of rings) {
    for (let i = 2; i < ring.length; i += 2) {
      const [x0, y0, x1, y1] = ring.subarray(i - 2);
      if (y0 > y !== y1 > y && x < x0 + ((y - y0) / (y1 - y0)) * (x1 - x0)) inside = !inside;
    }
  }
  return inside;
}

test('the regions of a bowl are the square less a disc, and then its four corners', () => {
  const axis = evenlySpaced(-1, 1, 201);
  const values = Float32Array.from({ length: 201 ** 2 }, (_, node) =>
    Math.hypot(axis[node % 201], axis[Math.floor(node / 201)]),
  );
  const regions = contourer.regions({ values, x: axis, y: axis }, [-1, 0.5, 1.2, 2]);
  const areas = [0, 0, 0, 0];
  eachLine(regions).forEach((ring, i) => (areas[regions.levelIndices[i]] += signedArea(ring)));
  const cap = 1.2 ** 2 * Math.acos(1 / 1.2) - Math.sqrt(1.2 ** 2 - 1);
  [4, 4 - Math.PI / 4, 4 - Math.PI * 1.2 ** 2 + 4 * cap, 0].forEach((exact, level) =>
    expect(areas[level]).toBeCloseTo(exact, 3),
  );
  expect([...regions.levelIndices]).toEqual([0, 1, 1, 2, 2, 2, 2]);
});

test('in any field with gaps, rings close, hold the high corners, and leave out the rest', () => {
  const value = fc.oneof(
    { weight: 9, arbitrary: fc.integer({ min: 0, max: 3 }) },
    { weight: 1, arbitrary: fc.constantFrom(NaN, Infinity) },
  );
  const levels = [-3e38, 0.5, 1.5, 2.5];
  fc.assert(
    fc.property(
      fc.integer({ min: 2, max: 19 }),
      fc.array(value, { minLength: 95, maxLength: 95 }),
      (n, all) => {
        const values = Float32Array.from(all.slice(0, 5 * n));
        const regions = contourer.regions(
          { values, x: evenlySpaced(0, n - 1, n), y: evenlySpaced(0, 4, 5) },
          levels,
        );
        const wrong: string[] = [];
        levels.forEach((level, index) => {
          const rings = eachLine(regions).filter((_, i) => regions.levelIndices[i] === index);
          for (const ring of rings)
            if (ring[0] !== ring.at(-2) || ring[1] !== ring.at(-1)) wrong.push('open');
          for (let cell = 0; cell < 4 * n; cell++) {
            if (cell % n === n - 1) continue;
            const corners = [0, 1, n, n + 1].map((offset) => values[cell + offset]);
            corners.forEach((corner, k) => {
              const [x, y] = [
                (cell % n) + (k & 1 ? 0.98 : 0.02),
                Math.floor(cell / n) + (k & 2 ? 0.97 : 0.03),
              ];
              if (isInside(rings, x, y) !== (corners.every(Number.isFinite) && corner >= level))
                wrong.push(`${x}, ${y} at ${level}`);
            });
          }
        });
        expect(wrong).toEqual([]);
      },
    ),
    { seed: 5, numRuns: 200 },
  );
});

test('extremes are those of the finite values', () => {
  const value = fc.oneof(fc.float(), fc.constantFrom(NaN, Infinity, -Infinity)).map((each) => each + 0);
  const exact = (run: number[]) => [Math.min, Math.max].map((pick) => pick(...run.filter(Number.isFinite)));
  fc.assert(
    fc.property(fc.array(fc.array(value)), (runs) => {
      let end = 0;
      const ends = runs.map((run) => (end += run.length));
      expect([...contourer.extremes(runs, ends)]).toEqual(runs.flatMap(exact));
      expect(contourer.range(Float32Array.from(runs.flat()))).toEqual(exact(runs.flat()));
    }),
    { seed: 6 },
  );
});

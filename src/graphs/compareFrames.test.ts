import fc from 'fast-check';
import { expect, test } from 'vitest';
import { evenlySpaced } from '../model/geometry/polylines';
import { compareFrames, framesAround, type Between } from './compareFrames';
import type { GraphFrame } from './data';
import { curveDifference } from './differences';

const BASE = { index: 0, time: null, xRange: null, yRange: null };
const still = (frame: GraphFrame): Between<GraphFrame> => ({ from: frame, to: frame, share: 0 });

function lines(x: ArrayLike<number>, named: Record<string, (x: number, i: number) => number>): GraphFrame {
  const along = Float64Array.from(x);
  return {
    ...BASE,
    kind: 'lines',
    lines: Object.entries(named).map(([name, y]) => ({ name, x: along, y: along.map(y), sorted: false })),
  };
}

function map(x: Float64Array, y: Float64Array, value: (r: number, z: number) => number): GraphFrame {
  const values = Float32Array.from([...y].flatMap((z) => [...x].map((r) => value(r, z))));
  return { ...BASE, kind: 'map', grid: { x, y, values }, isEven: true, valueRange: null, plasma: null };
}

test('straight lines differ by a straight line, however each is sampled and ordered', () => {
  const samples = fc.uniqueArray(fc.integer({ min: -50, max: 50 }), { minLength: 2 });
  fc.assert(
    fc.property(samples, samples, (a, b) => {
      const { x, y } = curveDifference(
        { x: a, y: a.map((t) => 3 * t + 1) },
        { x: b, y: b.map((t) => t - 2) },
      );
      const [from, to] = [Math.max(Math.min(...a), Math.min(...b)), Math.min(Math.max(...a), Math.max(...b))];
      const counts = [a, b].map((list) => list.filter((t) => t >= from && t <= to).length);
      expect(x).toHaveLength(Math.max(...counts));
      x.forEach((t, i) => expect(y[i]).toBeCloseTo(2 * t + 3, 9));
    }),
    { seed: 5, numRuns: 200 },
  );
});

test('a gap in either file is a gap, and times that differ by rounding are the same', () => {
  const x = [0, 0.1, 0.2, 0.1 + 0.2];
  const { y } = curveDifference({ x, y: [5, 5, 5, 5] }, { x: [0, 0.1, 0.2, 0.3], y: [1, NaN, 2, 3] });
  expect([...y]).toEqual([4, NaN, 3, 2]);
});

test('a time lies between two frames, in whatever order they are stored', () => {
  expect(framesAround([4, 0, NaN, 2], 2.5)).toEqual({ from: 3, to: 0, share: 0.25 });
  expect(framesAround([0, 2], 2)).toEqual({ from: 1, to: 1, share: 0 });
  expect(framesAround([0, 2], 2.1)).toBeNull();
});

test('maps on other grids and at other times are interpolated to the first', () => {
  // Bilinear in R and Z and linear in time, so interpolation is exact.
  const flux = (t: number) => (r: number, z: number) => (1 + t) * (r + 2 * z + r * z);
  const [r, z] = [evenlySpaced(1, 3, 9), evenlySpaced(-1, 1, 5)];
  const other = (t: number) => map(evenlySpaced(0.5, 2.6, 4), evenlySpaced(-2, 2, 7), flux(t));
  const result = compareFrames('map', still(map(r, z, flux(3))), {
    from: other(0),
    to: other(4),
    share: 0.25,
  });
  if (result.kind !== 'map') throw new Error('Not a map');
  result.grid.values.forEach((value, node) => {
    const [atR, atZ] = [r[node % 9], z[Math.floor(node / 9)]];
    if (atR > 2.6) expect(value).toBeNaN();
    else expect(value).toBeCloseTo(flux(3)(atR, atZ) - flux(1)(atR, atZ), 4);
  });
  expect(result.spread.largest).toBeCloseTo(2 * (2.5 + 2 + 2.5), 4);
});

test('signals are paired by name, and never by position where that would mix them up', () => {
  const first = still(lines([0, 1], { F1: () => 10, F2: () => 20 }));
  const differences = (named: Parameters<typeof lines>[1]) => {
    const result = compareFrames('traces', first, still(lines([0, 1], named)));
    return result.kind === 'lines' && result.lines.map(({ name, y }) => `${name} ${y[0]}`);
  };
  expect(differences({ F2: () => 2, F3: () => 3 })).toEqual(['F2 18']);
  expect(differences({ a: () => 1, b: () => 2 })).toEqual(['F1 9', 'F2 18']);
  expect(differences({ a: () => 1 })).toEqual([]);
});

test('two circles about one centre lie apart by the difference of their radii', () => {
  const circle = (radius: number, points: number) => {
    const angles = evenlySpaced(0, 2 * Math.PI, points);
    return lines(
      angles.map((angle) => 2 + radius * Math.cos(angle)),
      { boundary: (_, i) => radius * Math.sin(angles[i]) },
    );
  };
  const result = compareFrames('outline', still(circle(0.5, 200)), {
    from: circle(0.4, 150),
    to: circle(0.48, 150),
    share: 0.5,
  });
  // A chord of 1/149 of a turn lies 1e-4 inside its circle.
  expect(result).toEqual({ kind: 'distance', distance: expect.closeTo(0.06, 3) });
});

/** A D-shaped boundary, from an angle on and in either direction. */
function boundary({ points = 64, start = 0, turn = 1, z = 0, size = 1 }) {
  const angles = evenlySpaced(start, start + 2 * Math.PI * turn, points + 1);
  return lines(
    angles.map((angle) => 1.7 + 0.6 * size * Math.cos(angle + 0.4 * Math.sin(angle))),
    { boundary: (_, i) => z + 1.1 * size * Math.sin(angles[i]) },
  );
}

const distance = (...args: Parameters<typeof compareFrames>) =>
  (compareFrames(...args) as { distance: number }).distance;

test('an outline moves between frames as a shape, wherever it starts, whichever way it runs and however it is sampled', () => {
  const sampling = fc.record({
    points: fc.integer({ min: 150, max: 200 }),
    start: fc.double({ min: 0, max: 6, noNaN: true }),
    turn: fc.constantFrom(1, -1),
  });
  const between = (min: number, max: number) => fc.double({ min, max, noNaN: true });
  fc.assert(
    fc.property(
      sampling,
      sampling,
      between(0, 1),
      between(-0.5, 0.5),
      between(0.7, 1.3),
      (one, next, share, z, size) => {
        const expected = boundary({ points: 200, z: share * z, size: 1 + share * (size - 1) });
        const moving = { from: boundary(one), to: boundary({ ...next, z, size }), share };
        // Chords of 1/150 of a turn lie up to 0.4 mm inside this curve, and each side has its own.
        expect(distance('outline', moving, still(expected))).toBeLessThan(1e-3);
      },
    ),
    { seed: 5, numRuns: 40 },
  );
  const rolled = { from: boundary({}), to: boundary({ start: Math.PI / 2 }), share: 0.5 };
  expect(distance('outline', rolled, still(boundary({})))).toBeLessThan(1e-12);
});

test('a point moves in a straight line, but not through the plasma when an X-point changes ends', () => {
  const at = (z: number) => lines([1.4], { point: () => z });
  expect(distance('point', { from: at(-1.1), to: at(-1), share: 0.3 }, still(at(-1.1)))).toBeCloseTo(
    0.03,
    12,
  );
  expect(distance('point', { from: at(-1.1), to: at(1.1), share: 0.3 }, still(at(-1.1)))).toBe(0);
  expect(distance('point', { from: at(-1.1), to: at(NaN), share: 0.7 }, still(at(-1.1)))).toBeNaN();
});

test('flux maps of opposite conventions are compared in the first one', () => {
  const signed = (sign: number) =>
    still({
      ...map(Float64Array.of(1, 2, 3), Float64Array.of(0, 1), (r, z) => sign * (r + z)),
      plasma: { axis: sign, boundary: 3 * sign },
    });
  for (const sign of [1, -1])
    expect(compareFrames('map', signed(1), signed(sign))).toMatchObject({
      isReversed: sign < 0,
      spread: { rms: 0 },
    });
});

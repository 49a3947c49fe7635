import { expect, test } from 'vitest';
import { eachLine, evenlySpaced, type FluxMap } from '../model/geometry/polylines';
import { type Point } from '../model/geometry/curves';
import { traceFluxLines } from './contourFlux';
import { loadInlineContourer } from './contourInline';

const contourer = await loadInlineContourer();

// ψ = −(u² + v² + 2v³/3) about the axis has a saddle of −1/3 at v = −1: a lower single null.
const AXIS: Point = [1.703, 0.211];
const X_POINT: Point = [AXIS[0], AXIS[1] - 1];
const flux = (r: number, z: number) =>
  -((r - AXIS[0]) ** 2 + (z - AXIS[1]) ** 2 + (2 / 3) * (z - AXIS[1]) ** 3);
const FLOOR = -1.1;
const WALL: Point[] = [
  [0.9, FLOOR],
  [2.5, FLOOR],
  [2.5, 1],
  [0.9, 1],
];

function singleNull(sign: number): FluxMap {
  const x = evenlySpaced(0.8, 2.6, 65);
  const y = evenlySpaced(-1.4, 1.2, 65);
  const values = Float32Array.from(
    { length: 65 * 65 },
    (_, n) => sign * flux(x[n % 65], y[Math.floor(n / 65)]),
  );
  return {
    psi: { x, y, values },
    psiAxis: 0,
    psiSeparatrix: -sign / 3,
    axis: AXIS,
    xPoints: [X_POINT],
    diverted: true,
  };
}

const pointsOf = (line: Float32Array) =>
  Array.from({ length: line.length / 2 }, (_, i) => [line[2 * i], line[2 * i + 1]] as const);

test.each([
  [1, 1],
  [-1, 1],
  [1, 1.0003],
  [1, 0.9997],
])('the separatrix crosses at the X-point and ends on the wall (sign %i, level × %f)', (sign, error) => {
  const map = singleNull(sign);
  const lines = traceFluxLines(contourer, { ...map, psiSeparatrix: map.psiSeparatrix * error }, WALL);
  const pieces = eachLine(lines.separatrix).map(pointsOf);
  const atXPoint = ([r, z]: Point) => Math.hypot(r - X_POINT[0], z - X_POINT[1]) < 1e-6;
  const arms = pieces.flatMap((points) =>
    points.slice(1).filter((to, i) => atXPoint(to) !== atXPoint(points[i])),
  );
  expect(arms).toHaveLength(4);

  // At the floor, u² = 1/3 − v² − 2v³/3.
  const v = FLOOR - AXIS[1];
  const halfGap = Math.sqrt(1 / 3 - v * v - (2 / 3) * v ** 3);
  const strikes = pieces.flat().filter(([, z]) => z < FLOOR + 1e-6);
  expect(strikes.map(([r]) => r - AXIS[0]).sort((a, b) => a - b)).toEqual([
    expect.closeTo(-halfGap, 3),
    expect.closeTo(halfGap, 3),
  ]);
  for (const [r, z] of pieces.flat()) expect(flux(r, z)).toBeCloseTo(-1 / 3, 3);
});

test('only the nine surfaces round the axis count as closed, not the private flux of the same levels', () => {
  const { closed, open } = traceFluxLines(contourer, singleNull(1), WALL);
  const levels = eachLine(closed).map((line) => -3 * flux(line[0], line[1]));
  expect(levels).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9].map((tenths) => expect.closeTo(tenths / 10, 2)));
  expect(eachLine(open).some((line) => -3 * flux(line[0], line[1]) < 0.95)).toBe(true);
});

test('a limited plasma has one closed boundary and no legs', () => {
  const limited = { ...singleNull(1), psiSeparatrix: -0.25, diverted: false };
  const [boundary, ...others] = eachLine(traceFluxLines(contourer, limited, WALL).separatrix).map(pointsOf);
  expect(others).toEqual([]);
  expect(boundary.at(-1)).toEqual(boundary[0]);
  expect(Math.max(...boundary.map(([r]) => r))).toBeCloseTo(AXIS[0] + 0.5, 3);
});

test('a double null has four legs', () => {
  // u² + v² − v⁴/2 has saddles of 1/2 at v = ±1.
  const axis = evenlySpaced(-1.31, 1.33, 65);
  const values = Float32Array.from({ length: 65 * 65 }, (_, n) => {
    const [u, v] = [axis[n % 65], axis[Math.floor(n / 65)]];
    return u * u + v * v - v ** 4 / 2;
  });
  const xPoints: Point[] = [
    [0, -1],
    [0, 1],
  ];
  const wall: Point[] = [
    [-1, -1.25],
    [1, -1.25],
    [1, 1.25],
    [-1, 1.25],
  ];
  const map: FluxMap = {
    psi: { x: axis, y: axis, values },
    psiAxis: 0,
    psiSeparatrix: 0.5,
    axis: [0, 0],
    xPoints,
    diverted: true,
  };
  const points = eachLine(traceFluxLines(contourer, map, wall).separatrix).flatMap(pointsOf);
  expect(points.filter(([, z]) => Math.abs(z) === 1.25)).toHaveLength(4);
  expect(points).toEqual(expect.arrayContaining(xPoints));
});

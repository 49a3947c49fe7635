import { expect, test } from 'vitest';
import { enclosedCurrent, parseGeqdsk } from '../../../tests/support/geqdsk';
import { traceBoundary } from './boundary';
import { formatGeqdsk } from './geqdsk';

const MU0 = 4e-7 * Math.PI;
const [R0, A] = [100, 0.5];
const line = (from: number, to: number, size = 65) =>
  Float64Array.from({ length: size }, (_, i) => from + ((to - from) * i) / (size - 1));

/** A thin ring of uniform current, for which ψ = −μ0 ip R0 ρ²/(4π A²). `height` gives ρ² its part in Z. */
function ring(ip: number, toroidalField: number, size = 65, height = (z: number) => z * z) {
  const edge = (-MU0 * ip * R0) / (4 * Math.PI);
  const psi = Array.from({ length: size * size }, (_, i) => {
    const [x, z] = [(1.6 * (i % size)) / (size - 1) - 0.8, (2.4 * Math.floor(i / size)) / (size - 1) - 1.3];
    return (edge * (x * x + height(z))) / (A * A);
  });
  const flux = {
    psi: { values: psi, x: line(R0 - 0.8, R0 + 0.8, size), y: line(-1.3, 1.1, size) },
    axis: [R0, 0] as const,
    psiAxis: 0,
    psiSeparatrix: edge,
  };
  return {
    ...flux,
    time: 0.0123,
    ip,
    toroidalField,
    fieldRadius: R0,
    diverted: false,
    xPoints: [],
    boundary: traceBoundary(flux, [R0 - A, 0]),
    limiter: [
      [R0 - A, -1],
      [R0 + 0.7, 0],
      [R0 - A, 1],
      [R0 - A, -1],
    ],
    tables: {
      pprime: line(4, 2),
      ffprime: line(1, 1e-120),
      pressure: line(128, 0),
      f: line(2, 3),
      q: line(1, 3),
    },
  };
}

test.each([
  [1e6, 2],
  [-1e6, 2],
  [1e6, -2],
  [-1e6, -2],
])('ip %d and field %d are written in COCOS 1', (ip, field) => {
  const g = parseGeqdsk(formatGeqdsk(ring(ip, field), 'ring'));
  expect(g).toMatchObject({ current: ip, bcentr: field, rcentr: R0, rmaxis: R0, zmid: -0.1 });
  expect(Math.sign(g.sibry - g.simag)).toBe(Math.sign(ip));
  expect(g.qpsi[64]).toBe(3 * Math.sign(ip * field));
  expect([g.pprime[0], g.ffprim[0], g.ffprim[64]]).toEqual([-4, -1, 0]);
  // A 128-gon holds 4e-4 less than its circle.
  expect(enclosedCurrent(g) / ip).toBeCloseTo(0.9996, 3);
});

test('the header and the lines keep their widths, and tables follow the size of the grid', () => {
  const text = formatGeqdsk(ring(1e6, 2, 129), 'ring\nβ');
  const g = parseGeqdsk(text);
  expect(g.header).toBe('Separatrix COCOS=1 12.3ms ring__'.padEnd(48) + '   0 129 129');
  expect(text.split('\n').filter((row) => row.length > 80)).toEqual([]);
  expect(g.pres).toEqual(Array.from({ length: 129 }, (_, i) => 128 - i));
  expect(g.limiter).toHaveLength(4);
});

test('the boundary closes at an X-point and stays out of the private flux beyond it', () => {
  // 3z² + 4z³ peaks at z = −A with the value A², which makes a saddle on the boundary.
  const height = (z: number) => (z < 0 ? 3 * z * z + 4 * z ** 3 : z * z);
  const boundary = traceBoundary(ring(1e6, 2, 65, height), [R0, -A]);
  expect([boundary[0], boundary.at(-1)]).toEqual([
    [R0, -A],
    [R0, -A],
  ]);
  for (const [r, z] of boundary) {
    expect(z).toBeGreaterThanOrEqual(-A);
    expect(((r - R0) ** 2 + height(z)) / A ** 2).toBeCloseTo(1, 2);
  }
});

test('a value that is not a number is refused, not written', () => {
  expect(() => formatGeqdsk({ ...ring(1e6, 2), ip: NaN }, 'ring')).toThrow('not a finite number');
});

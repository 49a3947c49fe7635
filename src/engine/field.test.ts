import { expect, test, vi } from 'vitest';
import type { FieldCoil } from '../model/geometry/vacuumField';
import { loadInlineField } from './fieldInline';
import { FieldMapper } from './fieldMap';

const MU0 = 4e-7 * Math.PI;
const field = await loadInlineField();

// prettier-ignore
const coil = (r: number, z: number, width: number, height: number, ampereTurns: number): FieldCoil => ({
  corners: [[r - width / 2, z - height / 2], [r + width / 2, z - height / 2], [r + width / 2, z + height / 2]],
  ampereTurns,
});

/** A thin ring's vector potential and field by the Biot–Savart law, summed round the ring. */
function biotSavart(a: number, r: number, dz: number) {
  const pieces = 4000;
  let [flux, radial, vertical] = [0, 0, 0];
  for (let i = 0; i < pieces; i++) {
    const cosine = Math.cos((2 * Math.PI * i) / pieces);
    const distance = Math.sqrt(a * a + r * r + dz * dz - 2 * a * r * cosine);
    const element = (MU0 * a) / (2 * pieces);
    flux += (element * r * cosine) / distance;
    radial += (element * dz * cosine) / distance ** 3;
    vertical += (element * (a - r * cosine)) / distance ** 3;
  }
  return { flux, radial, vertical };
}

test.each([
  [0.002, 0.7],
  [0.5, -0.4],
  [1.19, 0.32],
  [2, 1.5],
  [40, 9],
])('a ring gives the Biot–Savart field at R = %f m, Z = %f m', (r, z) => {
  const values = field.at([coil(1.2, 0.3, 1e-4, 1e-4, 1)], [[r, z]]);
  const exact = biotSavart(1.2, r, z - 0.3);
  // Single precision places a point to 1e-7 m, which is 1e-5 of the nearest one's distance.
  for (const name of ['flux', 'radial', 'vertical'] as const)
    expect(Math.abs(values[name][0] / exact[name] - 1), name).toBeLessThan(3e-5);
});

test('a solenoid has its textbook field in the middle', () => {
  const { vertical } = field.at([coil(0.5, 0, 0.01, 3, 1e5)], [[0, 0]]);
  expect(vertical[0] / ((MU0 * 1e5) / Math.hypot(3, 2 * 0.5))).toBeCloseTo(1, 4);
});

test("a map that follows a drag equals a fresh one, at the cost of the dragged coil's rings", async () => {
  const area = { left: 0, right: 3, bottom: -2, top: 2 };
  const still = Array.from({ length: 9 }, (_, i) => coil(0.4 + i / 4, 1, 0.1, 0.1, 1e4 * (i - 3.5)));
  const mapper = new FieldMapper(field);
  const evaluate = vi.spyOn(field, 'evaluate');
  let dragged = still[0];
  for (let move = 0; move < 20; move++) {
    dragged = coil(1 + move / 20, -1, 0.1, 0.1, move === 5 ? 1e12 : 3e4);
    await mapper.map([...still, dragged], area, 31, 41);
  }
  // Four rings of four floats, taken away and put back.
  expect(evaluate.mock.lastCall![0]).toHaveLength(2 * 4 * 4);
  const followed = await mapper.map([...still, dragged], area, 31, 41);
  const fresh = await new FieldMapper(field).map([...still, dragged], area, 31, 41);
  for (const name of ['flux', 'strength'] as const) {
    const errors = followed[name].values.map((value, i) => Math.abs(value - fresh[name].values[i]));
    expect(Math.max(...errors)).toBeLessThan(1e-5 * Math.max(...fresh[name].values));
  }
});

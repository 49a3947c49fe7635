// What the run does where the input's coils cannot do as it asks.
import { expect, test } from 'vitest';
import { loadMachine, simulate } from '../../src/library';
import { loadPreset } from '../../src/twins';

const machine = await loadMachine('d3d2024');
const preset: any = (await loadPreset('d3d2024', 'heating-pulse')).input;
const run = (changes: object, on: object = machine) =>
  simulate({ machine: on, input: { ...preset, steps_num: 80, ...changes } });

test('coils that cannot steer give way to some that can', async () => {
  const { status, warnings, final } = await run({
    z_control_coils: [0],
    z_control_ref: preset.z_control_ref + 1,
  });
  expect([status, final!.artificial_br]).toEqual(['done', 0]);
  expect(warnings).toEqual([expect.stringMatching(/z_control_coils cannot steer.*drives F\d[AB]/)]);
  expect(100 * final!.zmaxis! - preset.z_control_ref).toBeCloseTo(1, 0);
});

test('a missing vertical field is made by the radial feedback’s coils, and the output shows it', async () => {
  const { signals } = preset.steps[0];
  const coils: number[] = preset.r_control_coils;
  const weakened = signals.map((signal: number, i: number) => (coils.includes(i) ? 0.6 * signal : signal));
  const { warnings, final } = await run({ steps_num: 1, steps: [{ step: 0, signals: weakened }] });
  expect(warnings.join()).toContain(`changes the current of ${machine.coils[coils[0]].name}`.slice(0, -1));
  const total = (values: number[]) => coils.reduce((sum, i) => sum + values[i], 0);
  expect(total(final!.coil_currents as number[]) / total(signals)).toBeCloseTo(1, 1);
  expect([final!.artificial_br, final!.artificial_bz]).toEqual([0, 0]);
});

test('a coil of polygons is the same coil as its rectangles, and one that crosses itself is refused', async () => {
  const asPolygons = (order: number[]) => ({
    ...machine,
    coils: machine.coils.map((coil) => ({
      ...coil,
      parts: coil.parts.map(({ r, z, width, height, turns }: any) => ({
        turns,
        polygon: order.map((k) => [r + width * (((k + 1) & 2) / 2 - 0.5), z + height * ((k & 2) / 2 - 0.5)]),
      })),
    })),
  });
  const [plain, clockwise] = [
    await run({ steps_num: 2 }),
    await run({ steps_num: 2 }, asPolygons([3, 2, 1, 0])),
  ];
  expect(clockwise.final!.rmaxis).toBeCloseTo(plain.final!.rmaxis!, 5);
  expect((await run({}, asPolygons([0, 2, 1, 3]))).reason).toContain('has a polygon in parts[0] that');
});

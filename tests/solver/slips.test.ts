// Inputs that run, but not as their author meant.
import { describe, expect, test } from 'vitest';
import { loadMachine, simulate, startRun } from '../../src/library';
import { loadPreset } from '../../src/twins';

const preset: any = (await loadPreset('d3d2024', 'heating-pulse')).input;
const [first] = preset.steps;
const run = (changes: object, machine?: object) =>
  simulate({
    ...(machine ? { machine } : { twin: 'd3d2024' }),
    input: { ...preset, steps_num: 2, ...changes },
  });
const times = (values: number[], factor: number) => values.map((value) => value * factor);

test('a sound input has no warning, and needs no density_mode that it does not use', async () => {
  expect(await run({ kinetics_mode: 1, density_mode: null })).toMatchObject({ status: 'done', warnings: [] });
  expect((await run({ density_mode: null })).reason).toBe('density_mode must be provided');
});

test('temperatures in keV are refused, whether the density is given or not', async () => {
  const keV = { t_e_axis: 2.5, t_i_axis: 2, t_e_bndry: 0.1, t_i_bndry: 0.1 };
  expect(await run({ ...keV, separatrix: null })).toMatchObject({
    status: 'failed',
    steps: 0,
    final: null,
    reason: expect.stringMatching(/t_e_axis at 2.5 eV.*e\+2\d m⁻³.*not keV/),
  });
  expect((await run(keV)).reason).toMatch(/t_e_axis at 2.5 eV.*not keV/);
});

test.each([0.5, 2 * Math.PI])(
  'tables that are off by %d give the same plasma, and the factor',
  async (slip) => {
    const sound = await run({});
    const { final, warnings } = await run({
      plasma_pressure_derivative: times(preset.plasma_pressure_derivative, slip),
      plasma_current_derivative: times(preset.plasma_current_derivative, slip),
    });
    expect(final!.betap).toBeCloseTo(sound.final!.betap!, 6);
    expect(warnings).toEqual([expect.stringContaining(`multiplied by ${(1 / slip).toPrecision(2)} `)]);
  },
);

test('an axis far from its guess is named', async () => {
  expect((await run({ r_mag: preset.r_mag - 0.12 })).warnings).toEqual([
    expect.stringContaining('12 cm from r_mag'),
  ]);
});

test('a limit is named with the time at which it was passed, and its worst value', async () => {
  const steps = [
    { ...first, ne_avg: 3.5 },
    { step: 20, ne_avg: 8.5 },
    { step: 30, ne_avg: 7.5 },
  ];
  const ramp = await startRun({ twin: 'd3d2024', input: { ...preset, steps_num: 31, steps } });
  const history = Array.from(ramp, () => ({
    time: ramp.read('time'),
    fraction: ramp.read('greenwald_fraction'),
  }));
  const worst = history.reduce((a, b) => (b.fraction > a.fraction ? b : a));
  const { time } = history.find(({ fraction }) => fraction > 1)!;
  expect(ramp.limits).toEqual([{ limit: 'greenwald', time, worst: worst.fraction, worstTime: worst.time }]);
  expect(ramp.warnings).toEqual([
    expect.stringMatching(
      `Greenwald limit first at .* ms, and reaches ${worst.fraction.toFixed(2)} times it`,
    ),
  ]);
  expect((await run({ b_tor: 0.3 })).warnings).toEqual([
    expect.stringContaining('q95 is below 2 from the start'),
    expect.stringContaining('Troyon'),
  ]);
});

describe('a solid inside the limiter', async () => {
  const machine = await loadMachine('d3d2024');
  const withPlate = (r: number, z: number) => ({
    ...machine,
    passives: [
      ...machine.passives,
      {
        name: 'Plate',
        resistivity: 1,
        polygon: [
          [r, z],
          [r + 0.002, z],
          [r + 0.002, z + 0.05],
          [r, z + 0.05],
        ],
      },
    ],
  });

  test('ends a run whose plasma it reaches into, even if it carries nothing', async () => {
    expect(await run({}, withPlate(2, 0))).toMatchObject({
      steps: 0,
      reason: expect.stringContaining('overlaps the wall segment "Plate"'),
    });
    const coil = {
      name: 'Inner',
      resistance: 1,
      parts: [{ r: 1.9, z: 0.1, width: 0.01, height: 0.01, turns: 1 }],
    };
    const report = await run(
      { steps: [{ ...first, signals: [...first.signals, 0] }] },
      { ...machine, coils: [...machine.coils, coil] },
    );
    expect(report.reason).toContain('overlaps the coil "Inner"');
  });

  test('lets a plasma run until it arrives there, and keeps the step before', async () => {
    const { input } = await loadPreset('d3d2024', 'feedback-off');
    const falling = await startRun({ machine: withPlate(1.5, -1.15), input });
    const steps = Array.from(falling);
    expect(falling.failure).toMatchObject({
      cause: 'wall-contact',
      reason: expect.stringContaining('"Plate"'),
    });
    expect(steps.length).toBeGreaterThan(100);
    expect(falling.read('time')).toBe(steps.at(-1)! * falling.spec.timeStep);
    expect(Math.min(...falling.read('separatrix').map(([, z]) => z))).toBeLessThan(-1.05);
  });
});

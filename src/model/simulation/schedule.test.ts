import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadMachine, loadPreset } from '../../twins';
import { readInput } from './readInput';
import { StepSchedule } from './schedule';

const machine = await loadMachine('d3d2024');
const base: any = (await loadPreset('d3d2024')).input;
const signals = Array(20).fill(116);
function schedule(steps: object[], changes: object = {}) {
  const [first, ...later] = steps;
  const raw = { ...base, ...changes, steps: [{ step: 0, signals, ...first }, ...later] };
  return new StepSchedule(readInput(raw, machine).input, machine);
}

test('currents are divided by the turns of the coil, and voltages are not', () => {
  expect(machine.coils[2].signal_turns).toBe(58);
  expect(schedule([]).controlsAt(0).signals[2]).toBe(2);
  expect(schedule([], { control_mode: 1 }).controlsAt(0).signals[2]).toBe(116);
});

test('each field reaches its control in SI units', () => {
  const step = {
    ech3: [2, 0.3, 0.1, 2],
    inj1: [1, 0, 0.5, 1],
    bt_evolution: 2,
    ip_evolution: 9e5,
    n0_bndry: 0.5,
    ne_avg: 4,
    r_evolution: 1.7,
    z_evolution: -0.1,
    external_profile_norm_coords: [0, 1],
    ne_profile: [5, 1],
    nz_profile: [0.5, 0],
    te_profile: [900, 20],
    ti_profile: [800, 10],
  };
  const rho = [0, 1];
  expect(schedule([step]).controlsAt(7)).toEqual({
    signals: expect.anything(),
    heaters: [
      { species: 'electrons', power: 2e6, position: 0.3, halfWidth: 0.1, degree: 2 },
      { species: 'ions', power: 1e6, position: 0, halfWidth: 0.5, degree: 1 },
    ],
    toroidalField: 2,
    plasmaCurrent: 9e5,
    edgeNeutralDensity: 5e19,
    averageDensity: 4e19,
    targetR: 1.7,
    targetZ: -0.1,
    electronDensity: { rho, values: [5e19, 1e19] },
    impurityDensity: { rho, values: [5e18, 0] },
    electronTemperature: { rho, values: [900, 20] },
    ionTemperature: { rho, values: [800, 10] },
  });
});

test('ip is held for ip_fixed_steps, unless ip_evolution says otherwise', () => {
  const currents = (steps: object[]) =>
    [0, 1, 2, 3].map((n) => schedule(steps, { ip: 1e6, ip_fixed_steps: 3 }).controlsAt(n).plasmaCurrent);
  expect(currents([])).toEqual([1e6, 1e6, 1e6, undefined]);
  expect(currents([{}, { step: 2, ip_evolution: 9e5 }])).toEqual([1e6, 1e6, 9e5, 9e5]);
});

test('a heater ramps down to zeros in its own shape, and is then off', () => {
  const ramp = schedule([{ ech1: [4, 0.5, 0.1, 2] }, { step: 4, ech1: [0, 0, 0, 0] }]);
  expect(ramp.controlsAt(3).heaters).toEqual([
    { species: 'electrons', power: 1e6, position: 0.5, halfWidth: 0.1, degree: 2 },
  ]);
  expect(ramp.controlsAt(4).heaters).toBeUndefined();
});

test('profiles blend across different coordinates, which later steps inherit', () => {
  const profiles = schedule([
    { external_profile_norm_coords: [0, 1], te_profile: [100, 20] },
    { step: 2, external_profile_norm_coords: [0.25, 0.5], te_profile: [200, 100] },
    { step: 3, te_profile: [7, 5] },
  ]);
  expect(profiles.controlsAt(1).electronTemperature).toEqual({
    rho: [0, 0.25, 0.5, 1],
    values: [150, 140, 80, 60],
  });
  expect(profiles.controlsAt(9).electronTemperature).toEqual({ rho: [0.25, 0.5], values: [7, 5] });
});

const listedSteps = fc.uniqueArray(
  fc.record(
    {
      step: fc.integer({ min: 1, max: 40 }),
      ne_avg: fc.integer({ min: 1, max: 9 }),
      bt_evolution: fc.integer({ min: 1, max: 3 }),
    },
    { requiredKeys: ['step'] },
  ),
  { selector: ({ step }) => step },
);

test('a field follows the straight lines through its own listed values, in any order of listing', () => {
  const property = fc.property(listedSteps, fc.nat(50), (steps, n) => {
    const given = steps.filter((step) => step.bt_evolution).sort((a, b) => a.step - b.step);
    const before = given.findLast(({ step }) => step <= n);
    const after = given.find(({ step }) => step > n);
    const field = schedule([{}, ...steps]).controlsAt(n).toroidalField;
    if (!before || !after) return void expect(field).toBe(before?.bt_evolution);
    const weighted = before.bt_evolution! * (after.step - n) + after.bt_evolution! * (n - before.step);
    expect(field).toBeCloseTo(weighted / (after.step - before.step), 12);
  });
  fc.assert(property, { seed: 4, numRuns: 300 });
});

test('a posted step overrides the list, and what it leaves out is held', () => {
  const posted = schedule([{ ne_avg: 2, bt_evolution: 2 }]);
  posted.add({ step: 0, ne_avg: 3 });
  expect(posted.controlsAt(0)).toMatchObject({ averageDensity: 3e19, toroidalField: 2 });
  posted.add({ step: 1, bt_evolution: 1 });
  expect(posted.controlsAt(1)).toMatchObject({ averageDensity: 3e19, toroidalField: 1 });
});

test('30,000 listed steps each give their own signals', () => {
  const steps = Array.from({ length: 30_000 }, (_, step) => ({ step, signals: signals.with(2, 58 * step) }));
  const long = schedule(steps);
  expect(steps.every(({ step }) => long.controlsAt(step).signals[2] === step)).toBe(true);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { valuesAt } from '../../../tests/support/specs';
import { readSpec } from '../../solver/readSpec';
import { sampler } from '../../solver/waveform';
import { loadMachine, loadPreset, loadPresets, TWINS } from '../../twins';
import { toInput } from './fromSpec';
import { readInput } from './readInput';
import { StepSchedule } from './schedule';
import { toChanges, toRunSpec } from './toSpec';

const machine = await loadMachine('d3d2024');
const base: any = (await loadPreset('d3d2024')).input;
const signals = Array(20).fill(116);
function inputOf(steps: object[], changes: object = {}) {
  const [first, ...later] = steps;
  const raw = { ...base, ...changes, steps: [{ step: 0, signals, ...first }, ...later] };
  return readInput(raw, machine).input;
}
const specOf = (steps: object[], changes?: object) => toRunSpec(inputOf(steps, changes), machine);

test('each field reaches its waveform in SI units', () => {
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
  expect(valuesAt(specOf([step]), 7)).toEqual({
    signals,
    sources: {
      ech3: { power: 2e6, position: 0.3, halfWidth: 0.1, degree: 2 },
      inj1: { power: 1e6, position: 0, halfWidth: 0.5, degree: 1 },
    },
    controllers: { radial: { target: 1.7 }, vertical: { target: -0.1 } },
    imposed: {
      toroidalField: 2,
      plasmaCurrent: 9e5,
      edgeNeutralDensity: 5e19,
      averageDensity: 4e19,
      electronDensity: { rho, values: [5e19, 1e19] },
      impurityDensity: { rho, values: [5e18, 0] },
      electronTemperature: { rho, values: [900, 20] },
      ionTemperature: { rho, values: [800, 10] },
    },
  });
  expect(specOf([step]).sources).toMatchObject({ ech3: { species: 'electrons' }, inj1: { species: 'ions' } });
});

test('ip is held for ip_fixed_steps, unless ip_evolution says otherwise', () => {
  const currents = (steps: object[]) =>
    [0, 1, 2, 3].map((n) => valuesAt(specOf(steps, { ip: 1e6, ip_fixed_steps: 3 }), n).imposed.plasmaCurrent);
  expect(currents([])).toEqual([1e6, 1e6, 1e6, undefined]);
  expect(currents([{}, { step: 2, ip_evolution: 9e5 }])).toEqual([1e6, 1e6, 9e5, 9e5]);
  expect(currents([{}, { step: 3, ip_evolution: 9e5 }])).toEqual([1e6, 1e6, 1e6, 9e5]);
  expect(currents([{}, { step: 4, ip_evolution: 9e5 }])).toEqual([1e6, 1e6, 1e6, undefined]);
});

test('a heater ramps down to zeros in its own shape, and is then off', () => {
  const ramp = specOf([{ ech1: [4, 0.5, 0.1, 2] }, { step: 4, ech1: [0, 0, 0, 0] }]);
  expect(valuesAt(ramp, 3).sources.ech1).toEqual({ power: 1e6, position: 0.5, halfWidth: 0.1, degree: 2 });
  expect(valuesAt(ramp, 4).sources.ech1).toEqual({ power: 0 });
});

test('profiles blend across different coordinates, which later steps inherit', () => {
  const profiles = specOf([
    { external_profile_norm_coords: [0, 1], te_profile: [100, 20] },
    { step: 2, external_profile_norm_coords: [0.25, 0.5], te_profile: [200, 100] },
    { step: 3, te_profile: [7, 5] },
  ]);
  expect(valuesAt(profiles, 1).imposed.electronTemperature).toEqual({
    rho: [0, 0.25, 0.5, 1],
    values: [150, 140, 80, 60],
  });
  expect(valuesAt(profiles, 9).imposed.electronTemperature).toEqual({ rho: [0.25, 0.5], values: [7, 5] });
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
    const field = valuesAt(specOf([{}, ...steps]), n).imposed.toroidalField;
    if (!before || !after) return void expect(field).toBe(before?.bt_evolution);
    const weighted = before.bt_evolution! * (after.step - n) + after.bt_evolution! * (n - before.step);
    expect(field).toBeCloseTo(weighted / (after.step - before.step), 12);
  });
  fc.assert(property, { seed: 4, numRuns: 300 });
});

test('a whole run and a stepped one give each step the same values, to the bit', () => {
  const amount = fc.integer({ min: 1, max: 6 }).map((n) => n / 7);
  const heater = fc.oneof(fc.tuple(amount, amount, amount, amount), fc.constant([0, 0, 0, 0]));
  const step = fc.record(
    {
      step: fc.integer({ min: 1, max: 20 }),
      signals: fc.array(amount, { minLength: 20, maxLength: 20 }),
      ech1: heater,
      inj2: heater,
      ne_avg: amount,
      ip_evolution: amount,
      z_evolution: amount,
      ne_profile: fc.tuple(amount, amount),
    },
    { requiredKeys: ['step'] },
  );
  const property = fc.property(fc.uniqueArray(step, { selector: (each) => each.step }), (steps) => {
    const input = inputOf([{ external_profile_norm_coords: [0, 1] }, ...steps], {
      time_step: 3e-4,
      ip_fixed_steps: 5,
    });
    const [whole, stepped] = [toRunSpec(input, machine), toRunSpec(input, machine, true)];
    expect(readSpec(whole, machine)).toEqual(whole);
    for (let n = 0; n < 23; n++) {
      const own = valuesAt(stepped, n);
      const changes = toChanges(new StepSchedule(input).fieldsAt(n));
      expect(valuesAt(whole, n)).toEqual({
        ...changes,
        imposed: { ...own.imposed, ...changes.imposed },
        controllers: { ...own.controllers, ...changes.controllers },
      });
    }
  });
  fc.assert(property, { seed: 5, numRuns: 100 });
});

test('a posted step overrides the list, and what it leaves out is held', () => {
  const posted = new StepSchedule(inputOf([{ ne_avg: 2, bt_evolution: 2 }]));
  posted.add({ step: 0, ne_avg: 3 });
  expect(toChanges(posted.fieldsAt(0)).imposed).toEqual({ averageDensity: 3e19, toroidalField: 2 });
  posted.add({ step: 1, bt_evolution: 1 });
  expect(toChanges(posted.fieldsAt(1)).imposed).toEqual({ averageDensity: 3e19, toroidalField: 1 });
});

test('30,000 listed steps each give their own signals', () => {
  const steps = Array.from({ length: 30_000 }, (_, step) => ({ step, signals: signals.with(2, step) }));
  const long = specOf(steps);
  const signalsAt = sampler(long.signals, long.timeStep);
  expect(steps.every(({ step }) => signalsAt(step)![2] === step)).toBe(true);
});

test.each(TWINS)('each preset of $key is a valid spec', async ({ key }) => {
  const own = await loadMachine(key);
  for (const { input } of await loadPresets(key)) {
    const spec = toRunSpec(readInput(input, own).input, own);
    expect(readSpec(spec, own)).toEqual(spec);
  }
});

test("what NSFsim's keys cannot say goes under our own, and comes back", () => {
  const plain = specOf([]);
  const spec = {
    ...plain,
    plasma: { ...plain.plasma, transport: { kind: 'uniform', diffusivity: 2 } },
    sources: { pellet: { kind: 'fuelling', rate: 1e20, position: 0.5, halfWidth: 0.2, degree: 1 } },
    controllers: { radial: plain.controllers.radial },
    imposed: {},
  } as typeof plain;
  const input = toInput(spec);
  expect(input.vertical_stability_mode).toBe(1);
  expect(toRunSpec(readInput(input, machine).input, machine)).toEqual(spec);
  expect(toInput({ ...plain, imposed: {} })).not.toHaveProperty('separatrix');
});

const heating = { kind: 'heating', species: 'ions', power: 1e6, position: 0, halfWidth: 0.3, degree: 1 };
test.each([
  [{ sorces: {} }, {}, 'separatrix must not have the key "sorces"'],
  [{ sources: { beam: { ...heating, kind: 'nbi' } } }, {}, 'kind is one of heating, beam,'],
  [{ sources: { beam: { ...heating, power: -1 } } }, {}, 'separatrix.sources.beam.power must be at least 0'],
  [{ sources: { ech1: heating } }, {}, 'separatrix.sources.ech1 must have another name'],
  [{ sources: { beam: heating } }, { kinetics_mode: 0 }, 'separatrix.sources.beam has no effect'],
  [{ controllers: { radial: { kind: 'artificialField' } } }, {}, 'already set by vertical_stability_mode'],
])('our own key %j is refused by name', (separatrix, changes, message) => {
  expect(() => inputOf([], { ...changes, separatrix })).toThrow(message);
});

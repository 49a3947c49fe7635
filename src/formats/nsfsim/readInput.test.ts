import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { describeWithShared, readSharedJson } from '../../../tests/support/shared';
import { InputError } from '../../model/text/problems';
import { loadMachine, loadPreset } from '../../twins';
import { PARAMETERS, STEP_FIELDS } from './parameters';
import { readInput, readStep } from './readInput';
import { StepRules } from './stepRules';
import { toRunSpec } from './toSpec';

const machine = await loadMachine('d3d2024');
const base: any = (await loadPreset('d3d2024')).input;
const { signals } = base.steps[0];
const read = (changes: object) => readInput({ ...base, ...changes }, machine);
const specWith = (changes: object) => toRunSpec(read(changes).input, machine);
const atStart = (fields: object) => ({ steps: [{ step: 0, signals, ...fields }] });
const coords = { external_profile_norm_coords: [0, 0.5, 1] };

describe('refuses, naming the field', () => {
  test.each<[object, string]>([
    [{ ip: 0 }, 'ip must not be 0'],
    [{ b_tor: 0 }, 'b_tor must not be 0'],
    [{ time_step: 0 }, 'time_step must be above 0, not 0'],
    [{ time_step: '0,001' }, 'time_step must be a number, not the text "0,001"'],
    [{ time_step: null }, 'time_step must be provided'],
    [{ steps_num: 30001 }, 'steps_num must be at most 30000, not 30001'],
    [{ steps_num: 1.5 }, 'steps_num must be an integer, not 1.5'],
    [{ t_i_bndry: -1 }, 't_i_bndry must be above 0'],
    [{ zeff_axis: 0.9 }, 'zeff_axis must be at least 1'],
    [{ param_mode: 3 }, 'param_mode must be one of 1, 2, 6, not 3'],
    [{ param_mode: 1, alpha_ff: null }, 'alpha_ff must be a number'],
    [{ param_mode: 1, beta_ff: [] }, 'beta_ff must be a number'],
    [{ param_mode: 2, alpha_p: null }, 'alpha_p must be a number'],
    [{ param_mode: 2, beta_p: null }, 'beta_p must be a number'],
    [{ param_mode: 1, alpha_p: 0, beta_p: 0, alpha_ff: 0, beta_ff: 0 }, 'no current flows'],
    [
      { rho_initial: [0, 1] },
      'rho_initial, plasma_pressure_derivative, and plasma_current_derivative must be of the same length',
    ],
    [{ rho_initial: base.rho_initial.toReversed() }, 'rho_initial must rise'],
    [{ r_mag: 173 }, 'r_mag must lie inside the limiter'],
    [{ r_mag: 2.3, z_mag: 1.3 }, 'r_mag and z_mag must lie inside the limiter'],
    [{ center: 0 }, 'center must lie inside the limiter'],
    [{ grid_coef: 0.01 }, 'grid_coef must be nearer 1'],
    [{ r_control_ref: null }, 'r_control_ref must be provided'],
    [{ r_control_ref: 1.75 }, 'r_control_ref must lie inside the limiter'],
    [{ z_control_coils: [] }, 'z_control_coils must name one or two coils'],
    [
      { z_control_coils: [5, 20] },
      'z_control_coils must hold coil indices from 0 (ecoilA) to 19 (F9B), not 20',
    ],
    [{ z_control_coils: [5, 5] }, 'z_control_coils names coil 5 twice'],
    [{ control_mode: 2, passive_coils: [8] }, 'r_control_coils names coil 8 (F7A), which passive_coils'],
    [{ vertical_stability_mode: 2 }, 'vertical_stability_mode 2 does not run here: use 1'],
    [{ vertical_stability_mode: 5, r_coefficients: [1] }, 'r_coefficients must have 20 numbers'],
    [{ kinetics_mode: 4, ...atStart({}) }, 'kinetics_mode 4 takes its profiles from the steps'],
    [{ steps: [] }, 'At least one step (number 0) and one signals array are required'],
    [{ steps: [{ step: 1, signals }] }, 'At least one step (number 0) and one signals array are required'],
    [{ steps: [base.steps[0], { step: 0 }] }, 'steps[1].step: Step number must be unique'],
    [{ steps: [{ step: 0.5, signals }] }, 'steps[0].step: Must be a valid integer number'],
    [{ steps: Array(30001).fill({}) }, 'steps must have at most 30000 items'],
    [atStart({ signals: signals.slice(2) }), 'steps[0].signals: Expected 20 values (ecoilA … F9B), got 18.'],
    [atStart({ signals: signals.with(3, null) }), 'steps[0].signals[3] must be a number, not null'],
    [atStart({ ech2: [1, 0.2, 0.1] }), 'steps[0].ech2 must have exactly 4 numbers, not 3'],
    [atStart({ inj1: [-1, 0.2, 0.1, 2] }), 'steps[0].inj1 must have a power from 0'],
    [atStart({ inj1: [1, 0.2, 0, 2] }), 'steps[0].inj1 must have a half-width above 0'],
    [atStart({ inj1: [1, 1.2, 0.1, 2] }), 'steps[0].inj1 lies wholly outside the plasma'],
    [atStart({ ip_evolution: -1e6 }), 'steps[0].ip_evolution must have the sign of ip'],
    [atStart({ r_evolution: 175 }), 'steps[0].r_evolution must lie inside the limiter'],
    [atStart({ ne_avg: 5e19 }), 'steps[0].ne_avg must be at most'],
    [atStart({ te_profile: [3, 2, 1] }), 'external_profile_norm_coords must be provided with te_profile'],
    [atStart({ ...coords, te_profile: [3, 2] }), 'steps[0].te_profile must have 3 numbers'],
    [atStart({ ...coords, te_profile: [3, 2, 0] }), 'steps[0].te_profile[2] must be above 0'],
    [atStart({ external_profile_norm_coords: [0, 1, 0.5], te_profile: [3, 2, 1] }), 'coords must rise'],
    [
      atStart({ ...coords, nz_profile: [0, 0, 0], zeff_profile: [2, 2, 2] }),
      'Provide only one: nz_profile or zeff_profile',
    ],
    [{ steps: [base.steps[0], { step: 5, ...coords, nz_profile: [0, 0, 0] }] }, 'Provide only one'],
  ])('%#: $1', (changes, message) => {
    expect(() => read(changes)).toThrow(message);
  });
});

test('a misspelt key is named beside the key that is missing', () => {
  expect(() => read({ time_step: undefined, time_stp: 1e-4 })).toThrow(
    expect.objectContaining({
      issues: [{ path: 'time_step', message: 'time_step must be provided' }],
      warnings: ['The unknown key "time_stp" is ignored. Did you mean "time_step"?'],
    }),
  );
});

test.each<[object, string]>([
  [{ IP: 1 }, 'Did you mean "ip"?'],
  [{ kineticsMode: 1 }, 'Did you mean "kinetics_mode"?'],
  [{ t_e_boundry: 1 }, 'Did you mean "t_e_bndry"?'],
  [{ ech1: [1, 0, 0.1, 2] }, 'It belongs in a step.'],
  [atStart({ signls: [] }), 'in the steps is ignored. Did you mean "signals"?'],
  [atStart({ heating: { ECH1: [] } }), 'Did you mean "ech1"?'],
  [{ id: 1 }, '"id" is ignored.'],
  [{ machine: 1 }, '"machine" is ignored.'],
])('the warning for %j ends: %s', (changes, ending) => {
  expect(read(changes).warnings.map((warning) => warning.slice(-ending.length))).toEqual([ending]);
});

test('numbers written as text read as the numbers', () => {
  const asText = JSON.stringify(base, (_, value) => (typeof value === 'number' ? ` ${value}` : value));
  expect(readInput(JSON.parse(asText), machine)).toEqual(read({}));
});

test('what the modes do not use may be nonsense', () => {
  const unused = {
    vertical_stability_mode: 1,
    r_control_ref: 9e9,
    z_control_coils: [77],
    passive_coils: [-3],
  };
  const { controllers, drives } = specWith({ ...unused, param_mode: 2, rho_initial: [7] });
  expect([controllers, drives]).toEqual([{}, Array(20).fill('current')]);
});

test('a field of a step that the modes do not use is warned of, and not passed on', () => {
  const { input, warnings } = read({ kinetics_mode: 0 });
  expect(warnings).toEqual(['ech1 has no effect: it is used only with kinetics_mode 1 or 3.']);
  expect(toRunSpec(input, machine).sources).toEqual({});
});

test('an init body, grouped fields and each form of a steps file read alike', () => {
  const { input } = read(atStart({ ech1: [1, 0.2, 0.1, 2], ne_avg: 3 }));
  const grouped = {
    step: 0,
    signals,
    heating: { ech1: [1, 0.2, 0.1, 2] },
    average_parameters: { ne_avg: 3 },
    external_profiles: null,
  };
  const body = { digital_twin: 1, input: { ...base, steps: null } };
  for (const steps of [grouped, [grouped], { steps: [grouped] }]) {
    expect(readInput(body, machine, { steps })).toMatchObject({ input, warnings: [] });
  }
});

test('comments are kept in the document, which reads back to the same input', () => {
  const { input, document } = read({
    ip_comment: 'from shot 1 – rough',
    ...atStart({ 'ech1-10_comment': 'none' }),
  });
  expect(document).toMatchObject({
    ip_comment: 'from shot 1 – rough',
    steps: [{ 'ech1-10_comment': 'none' }],
  });
  expect(readInput(JSON.parse(JSON.stringify(document)), machine).input).toEqual(input);
});

test('a stepwise run needs no listed step, and checks each posted one', () => {
  const { input } = readInput({ ...base, steps: undefined }, machine, { stepwise: true });
  const rules = new StepRules(input, machine);
  expect(readStep({ step: 0, signals, ne_avg: [] }, rules).step).toEqual({ step: 0, signals });
  expect(() => readStep({ step: 1, signals: [1] }, rules)).toThrow('signals: Expected 20 values');
});

test('the modes become the parts of the spec that they name', () => {
  const evolving = [0, 1, 2, 3, 4].map((kinetics_mode) => {
    const plasma: any = specWith({ kinetics_mode }).plasma;
    return [plasma.evolveTemperatures, plasma.evolveDensity, plasma.holdAverageDensity].map(Number).join('');
  });
  expect(evolving).toEqual(['000', '100', '011', '111', '000']);
  expect(specWith({ r_control_ref: 175, z_control_ref: -2 })).toMatchObject({
    controllers: {
      radial: { kind: 'feedback', coils: [8, 17], target: 1.75 },
      vertical: { kind: 'feedback', coils: [5, 14], target: -0.02 },
    },
    mesh: { ratio: 0.95, outlinePoints: 63 },
  });
  expect(specWith({ virtual_stability_key: true }).controllers.vertical).toEqual({ kind: 'artificialField' });
  expect(Object.keys(specWith({ vertical_stability_mode: 6, r_control_ref: null }).controllers)).toEqual([
    'vertical',
  ]);
  expect(specWith({ control_mode: 1 }).drives).toEqual(Array(20).fill('voltage'));
  expect(specWith({ control_mode: 2, passive_coils: 1 }).drives).toEqual(
    Array(20).fill('current').with(1, 'passive'),
  );
  expect(
    specWith({ param_mode: 1, alpha_p: 1, beta_p: 2, alpha_ff: 3, beta_ff: 4 }).start.currentProfile,
  ).toEqual({ kind: 'quadratic', pressure: [1, 2], field: [3, 4] });
});

test('any JSON in any field is refused by name or gives a finite spec', () => {
  const key = (table: object) => fc.constantFrom(...Object.keys(table), 'step', 'steps', 'input');
  const value = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.integer({ min: -1, max: 7 }),
    fc.array(fc.double({ min: 0, max: 2 }), { maxLength: 4 }),
  );
  const changes = fc.oneof(
    fc.dictionary(key(PARAMETERS), value, { maxKeys: 2 }),
    fc.dictionary(key(STEP_FIELDS), value, { maxKeys: 2 }).map(atStart),
  );
  const property = fc.property(changes, (change) => {
    let input;
    try {
      input = read(change).input;
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      for (const issue of (error as InputError).issues) expect(issue.path).not.toBe('');
      return;
    }
    JSON.stringify(toRunSpec(input, machine), (_, item) => {
      if (typeof item === 'number') expect(Number.isFinite(item)).toBe(true);
      return item;
    });
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

describeWithShared("the inputs of NSFsim's clients", () => {
  const file = (path: string) => readSharedJson(`files/api-inputs/${path}.json`);
  test.each<[string, string | undefined, string, RegExp[]]>([
    ['diii-d/init', 'diii-d/step', 'd3d2024', []],
    [
      'diii-d-older/init',
      'diii-d-older/step',
      'd3d2024',
      [
        /unknown key "id"/,
        /boundary_size.*64/,
        /profile_size.*24/,
        /virtual_stability_key.*0/,
        /rho_initial.*uniform/,
      ],
    ],
    ['isttok/init', undefined, 'isttok2024', [/beta_p is -0.334411.*0.01 is used/]],
    ['smart/init', 'smart/step', 'smart2024', [/tables are empty, so mode 1/]],
    ['matlab/init', 'matlab/step', 'd3d2024', []],
    ['matlab/init-round-trip', undefined, 'd3d2024', []],
    ['matlab/init-round-trip', 'matlab/step-round-trip', 'd3d2024', [/replace those inside/]],
  ])('%s with %s is accepted with its warnings', async (init, steps, twin, expected) => {
    const { warnings } = readInput(file(init), await loadMachine(twin), { steps: steps && file(steps) });
    expect(warnings).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  });

  test("DIII-D's first preset has the example's numbers", () => {
    const { input } = readInput(file('diii-d/init'), machine, { steps: file('diii-d/step') });
    expect(read({ steps_num: 100 }).input).toEqual(input);
  });
});

// Each input parameter, changed alone, must move the result the way that physics says.
import { describe, expect, test } from 'vitest';
import lowerNull from '../../bench/reference/static-d3d-lsn.json';
import { runInput } from '../../bench/runInput';
import { solverFor } from '../../bench/solvers';
import { HEATER_KEYS } from '../../src/formats/nsfsim/input';
import { Scalar as S, slice } from '../../src/solver/frame';
import type { PROFILES } from '../../src/solver/quantities';
import { loadPreset } from '../../src/twins';
import { butSaturation } from '../support/warnings';

type ProfileSlot = keyof typeof PROFILES;

const solver = await solverFor('d3d2024');
const { coils } = solver.machine;
const { psi_norm, pprime, ffprime, coil_currents } = lowerNull.input;
const signals = coil_currents.map((current, i) => current * coils[i].signal_turns);
const voltages = coil_currents.map((current, i) => current * coils[i].resistance);
const index = (name: string) => coils.findIndex((coil) => coil.name === name);
const plus = (values: number[], names: string[], extra: number) =>
  values.map((value, i) => value + (names.includes(coils[i].name) ? extra : 0));
const scaled = (values: number[], factor: number) => values.map((value) => value * factor);

const heated = (await loadPreset('d3d2024')).input;
const BASE = {
  ...heated,
  steps_num: 50,
  ip: 1.2e6,
  b_tor: 2,
  center: 1.6955,
  r_mag: 1.74,
  z_mag: -0.03,
  rho_initial: psi_norm,
  plasma_pressure_derivative: pprime,
  plasma_current_derivative: ffprime,
  t_e_axis: 3000,
  t_i_axis: 2000,
  density_mode: 0,
  vertical_stability_mode: 1,
};

/** Runs the base input with changes to its parameters and to step 0, and with any later steps. */
function run(changes = {}, firstStep = {}, ...laterSteps: object[]) {
  const steps = [{ step: 0, signals, ...firstStep }, ...laterSteps];
  const { frames, layout, failure, warnings } = runInput(solver, { ...BASE, ...changes, steps });
  expect(failure).toBeUndefined();
  const at = (step: number) => frames.at(step)!;
  return {
    frames,
    layout,
    warnings,
    first: at(0),
    last: at(-1),
    profile: (which: ProfileSlot, step = -1) => Array.from(slice(at(step), layout[which])),
    coil: (name: string, step = -1) => slice(at(step), layout.coilCurrents)[index(name)],
    voltage: (name: string, step = -1) => slice(at(step), layout.coilVoltages)[index(name)],
  };
}
type Run = ReturnType<typeof run>;
const first = (scalar: number) => (result: Run) => result.first[scalar];
const last = (scalar: number) => (result: Run) => result.last[scalar];
const point =
  (which: ProfileSlot, at: number, step = -1) =>
  (result: Run) =>
    result.profile(which, step).at(at)!;
const base = run();

const MODE_1 = { param_mode: 1, alpha_p: 0.3, beta_p: -0.3, alpha_ff: 1, beta_ff: -1.2, steps_num: 1 };
const MODE_2 = { param_mode: 2, alpha_p: 0.3, beta_p: 0.45, steps_num: 1 };
const STEERED = { vertical_stability_mode: 3, r_control_ref: 174.4, z_control_ref: -2.8, steps_num: 100 };

describe('a parameter', () => {
  // What rises, the value that makes it rise, what is measured, and the modes that use the parameter.
  test.each<[string, object, (result: Run) => number, object?]>([
    ['time_step: the end time', { time_step: 2e-4 }, last(S.time)],
    ['steps_num: the end time', { steps_num: 60 }, last(S.time)],
    ['ip: the poloidal flux', { ip: 1.22e6 }, first(S.psiAxis)],
    ['b_tor: q', { b_tor: 2.2 }, first(S.q95)],
    ['center: q, through F = b_tor·center', { center: 1.8 }, first(S.q95)],
    ['p′: beta', { plasma_pressure_derivative: scaled(pprime, 1.1) }, first(S.poloidalBeta)],
    ['FF′: 1/beta', { plasma_current_derivative: scaled(ffprime, 1.1) }, (r) => 1 / r.first[S.poloidalBeta]],
    [
      'rho_initial, drawn inward: li',
      { rho_initial: psi_norm.map((x) => x ** 1.1) },
      first(S.internalInductance),
    ],
    ['mode 1 alpha_p: beta', { alpha_p: 0.35 }, first(S.poloidalBeta), MODE_1],
    ['mode 1 beta_p: beta', { beta_p: -0.2 }, first(S.poloidalBeta), MODE_1],
    ['mode 1 alpha_ff: 1/beta', { alpha_ff: 1.1 }, (r) => 1 / r.first[S.poloidalBeta], MODE_1],
    ['mode 1 beta_ff, lowered: li', { beta_ff: -1.5 }, first(S.internalInductance), MODE_1],
    ['mode 2 alpha_p: li', { alpha_p: 0.6 }, first(S.internalInductance), MODE_2],
    ['mode 2 beta_p: the Shafranov shift', { beta_p: 0.5 }, first(S.axisR), MODE_2],
    ['t_e_axis: conductance', { t_e_axis: 4000 }, (r) => 1 / r.first[S.plasmaResistance]],
    ['t_e_bndry: the edge temperature', { t_e_bndry: 100 }, point('electronTemperature', -2)],
    ['t_i_axis, lowered: the density that makes the pressure', { t_i_axis: 1000 }, first(S.averageDensity)],
    ['t_i_bndry: the edge temperature', { t_i_bndry: 200 }, point('ionTemperature', -2)],
    ['zeff_axis: radiation', { zeff_axis: 3 }, last(S.radiatedPower)],
    ['zeff_bndry: resistance', { zeff_bndry: 3 }, first(S.plasmaResistance)],
    ['grid_coef: Te next to the edge', { grid_coef: 1 }, point('electronTemperature', -2, 0)],
    ['profile_size: points', { profile_size: 64 }, (r) => r.profile('q').length],
    ['boundary_size: points', { boundary_size: 100 }, (r) => r.layout.outline.length],
    ['r_control_ref: R', { r_control_ref: 176 }, last(S.axisR), { ...STEERED, steps_num: 400 }],
    ['z_control_ref: Z', { z_control_ref: -1 }, last(S.axisZ), STEERED],
    [
      'z_control_ref in mode 6: Z',
      { z_control_ref: -1 },
      last(S.axisZ),
      { ...STEERED, vertical_stability_mode: 6 },
    ],
  ])('%s rises', (_, change, measure, modes) => {
    const before = measure(modes ? run(modes) : base);
    expect(measure(run({ ...modes, ...change }))).toBeGreaterThan(before + 1e-3 * Math.abs(before));
  });

  test('r_mag and z_mag choose between two equilibria of the same currents', () => {
    // FreeGSNKE 3.1.0 finds both on 129×129: (1.7428, 0.0483) m, diverted, and (1.7914, 0.0782) m, limited.
    const from = (r_mag: number, z_mag: number) =>
      runInput(solver, { ...heated, steps_num: 1, r_mag, z_mag }).frames[0];
    const [inner, outer] = [from(1.72, 0.03), from(1.8, 0.09)];
    expect(Math.hypot(inner[S.axisR] - 1.7428, inner[S.axisZ] - 0.0483)).toBeLessThan(0.0025);
    expect(Math.hypot(outer[S.axisR] - 1.7914, outer[S.axisZ] - 0.0782)).toBeLessThan(0.0025);
    expect([inner[S.diverted], outer[S.diverted]]).toEqual([1, 0]);
  });

  test('the mesh settings refine the answer without changing it', () => {
    for (const mesh of [
      { profile_size: 64, grid_coef: 1 },
      { profile_size: 16, grid_coef: 0.8 },
    ]) {
      expect(run(mesh).last[S.storedEnergy] / base.last[S.storedEnergy]).toBeCloseTo(1, 1);
    }
    for (const mesh of [
      { profile_size: 8, boundary_size: 16 },
      { profile_size: 64, grid_coef: 0.8 },
    ]) {
      expect(run(mesh).last[S.ip] / base.last[S.ip]).toBeCloseTo(1, 1);
    }
  });

  test('ip_fixed_steps holds the current with a loop voltage, and then lets it decay', () => {
    const { frames } = run({ ip_fixed_steps: 25 });
    expect(frames[24][S.ip] / 1.2e6).toBeCloseTo(1, 5);
    expect(frames[24][S.artificialVoltage]).toBeGreaterThan(0);
    expect(frames[49][S.ip]).toBeLessThan(1.2e6 - 100);
    expect(frames[49][S.artificialVoltage]).toBe(0);
  });

  test('reversing the current or the field mirrors the signs and nothing else', () => {
    const reversed = run({ ip: -1.2e6, b_tor: -2 }, { signals: scaled(signals, -1) });
    for (const odd of [S.ip, S.psiAxis, S.loopVoltage, S.bootstrapCurrent, S.toroidalField]) {
      expect(reversed.last[odd]).toBe(-base.last[odd]);
    }
    for (const even of [S.axisR, S.axisZ, S.q95, S.storedEnergy])
      expect(reversed.last[even]).toBe(base.last[even]);
    for (const part of ['loops', 'probes', 'coilVoltages', 'passiveCurrents'] as const) {
      expect(slice(reversed.last, base.layout[part])).toEqual(
        slice(base.last, base.layout[part]).map((x) => -x),
      );
    }
    expect(run({ b_tor: -2 }).last[S.axisZ]).toBe(base.last[S.axisZ]);
  });
});

describe('the modes', () => {
  test.each([
    [0, false, false],
    [1, true, false],
    [2, false, true],
    [3, true, true],
  ])('kinetics_mode %i evolves temperatures: %s, density: %s', (kinetics_mode, temperatures, density) => {
    const result = run({ kinetics_mode });
    const evolved = (which: ProfileSlot) =>
      result.profile(which).some((value, i) => value !== result.profile(which, 0)[i]);
    expect(['electronTemperature', 'ionTemperature', 'electronDensity'].map(evolved)).toEqual([
      temperatures,
      temperatures,
      density,
    ]);
    expect(evolved('currentDensity')).toBe(true);
  });

  test('kinetics_mode 4 takes its profiles from the steps, and the equilibrium follows their pressure', () => {
    const given = (te: number) => ({
      external_profile_norm_coords: [0, 0.5, 1],
      ne_profile: [7, 5, 1],
      te_profile: [te, 0.6 * te, 50],
      ti_profile: [2000, 1200, 60],
      zeff_profile: [1.2, 2, 3],
    });
    const result = run({ kinetics_mode: 4, external_profiles_size: 3 }, given(3000), {
      step: 40,
      ...given(4000),
    });
    expect(result.profile('electronTemperature', 20)[0]).toBeCloseTo(3500, 6);
    expect(result.profile('electronDensity')[0] / 7e19).toBeCloseTo(1, 9);
    expect(result.profile('ionTemperature').at(-1)).toBeCloseTo(60, 9);
    expect(result.profile('effectiveCharge').at(-1)).toBeCloseTo(3, 9);
    // β_p = 4 ∫p dV/(μ0 Ip² R), and the stored energy is 3/2 of the same integral.
    const { last } = result;
    const beta = (4 * last[S.storedEnergy]) / 1.5 / (4e-7 * Math.PI * last[S.ip] ** 2 * last[S.geometricR]);
    expect(Math.abs(last[S.poloidalBeta] / beta - 1)).toBeLessThan(0.03);
    expect(last[S.poloidalBeta]).toBeGreaterThan(1.1 * result.frames[1][S.poloidalBeta]);
  });

  test('density_mode 1 holds the average density that mode 0 lets drift', () => {
    expect(base.last[S.averageDensity] / base.first[S.averageDensity]).not.toBeCloseTo(1, 3);
    expect(run({ density_mode: 1 }).last[S.averageDensity] / base.first[S.averageDensity]).toBeCloseTo(1, 9);
  });

  test('control_mode 0 reports the voltages that, in control_mode 1, make the same currents', () => {
    const ramp = run({}, {}, { step: 50, signals: plus(signals, ['F6A', 'F6B'], -20_000) });
    const steps = ramp.frames.map((frame, step) => ({
      step,
      signals: Array.from(slice(frame, ramp.layout.coilVoltages)),
    }));
    const driven = run({ control_mode: 1 }, steps[0], ...steps.slice(1));
    const change = ramp.coil('F6A') - ramp.coil('F6A', 0);
    expect(Math.abs((driven.coil('F6A') - ramp.coil('F6A')) / change)).toBeLessThan(0.01);
    expect(ramp.last[S.axisR]).toBeLessThan(base.last[S.axisR] - 0.002);
    expect(driven.last[S.axisR]).toBeCloseTo(ramp.last[S.axisR], 3);
  });

  test('control_mode 2 lets passive_coils carry only what is induced in them', () => {
    const result = run(
      { control_mode: 2, passive_coils: [index('F1A')] },
      {},
      { step: 50, signals: plus(signals, ['F2A'], 20_000) },
    );
    expect(result.coil('F1A', 0)).toBe(0);
    expect(result.coil('F1A')).toBeLessThan(-5);
    expect(result.voltage('F1A')).toBe(0);
  });

  const targets = { ...STEERED, r_control_ref: 175.5, z_control_ref: -1.5, steps_num: 600 };
  test.each([
    ['currents', {}, {}],
    ['voltages', { control_mode: 1, separatrix: { supplyLimits: 'none' } }, { signals: voltages }],
    [
      'other coils',
      { r_control_coils: [index('F6A'), index('F6B')], z_control_coils: [index('F7A'), index('F7B')] },
      {},
    ],
    ['long steps', { time_step: 5e-3, steps_num: 13 }, {}],
  ])('feedback through %s brings the axis to its targets', (_, changes, firstStep) => {
    const result = run({ ...targets, ...changes }, { ...firstStep, ech1: [3, 0.2, 0.3, 2] });
    expect(butSaturation(result.warnings)).toEqual([]);
    expect(Math.abs(result.last[S.axisR] - 1.755)).toBeLessThan(0.003);
    expect(Math.abs(result.last[S.axisZ] + 0.015)).toBeLessThan(0.003);
    expect([result.last[S.artificialRadialField], result.last[S.artificialVerticalField]]).toEqual([0, 0]);
  });

  test('feedback moves its own coils alone, and mode 6 leaves the radial pair', () => {
    const moved = (changes: object) => {
      const result = run({ ...targets, steps_num: 20, ...changes });
      return coils.map(({ name }) => name).filter((name) => result.coil(name) !== result.coil(name, 0));
    };
    expect(moved({})).toEqual(['F4A', 'F7A', 'F4B', 'F7B']);
    expect(moved({ vertical_stability_mode: 6, z_control_coils: [index('F6A'), index('F6B')] })).toEqual([
      'F6A',
      'F6B',
    ]);
  });

  test('virtual_stability_key holds the height with an artificial field against a push', () => {
    const push = { step: 10, signals: plus(signals, ['F7A'], 10_000) };
    const [free, held] = [0, 1].map((virtual_stability_key) => run({ virtual_stability_key }, {}, push));
    expect(free.last[S.axisZ]).toBeGreaterThan(free.first[S.axisZ] + 0.003);
    expect(held.last[S.axisZ]).toBeCloseTo(held.first[S.axisZ], 5);
    // j × B: with the current along +φ, an outward field pushes down.
    expect(held.last[S.artificialRadialField]).toBeGreaterThan(1e-4);
  });
});

describe('a step', () => {
  test.each(HEATER_KEYS)('%s gives its power to its own species', (key) => {
    const short = { steps_num: 5 };
    const [cold, warm] = [run(short), run(short, { [key]: [4, 0, 0.4, 1] })];
    const gain = (which: ProfileSlot) => warm.profile(which)[0] - cold.profile(which)[0];
    const [own, other] = key.startsWith('ech')
      ? ['electronTemperature', 'ionTemperature']
      : ['ionTemperature', 'electronTemperature'];
    expect(gain(own)).toBeGreaterThan(20 * Math.abs(gain(other)));
    // A little of the energy goes into pushing the plasma outward.
    const kept = (warm.last[S.storedEnergy] - cold.last[S.storedEnergy]) / (4e6 * 4e-4);
    expect(kept).toBeGreaterThan(0.9);
    expect(kept).toBeLessThan(1);
  });

  test("a heater's position, width and degree shape its deposition", () => {
    const cold = run({ steps_num: 2 }).profile('electronTemperature');
    const rise = (...heater: number[]) =>
      run({ steps_num: 2 }, { ech1: heater })
        .profile('electronTemperature')
        .map((te, i) => te - cold[i]);
    const peak = (values: number[]) => values.indexOf(Math.max(...values));
    expect(peak(rise(5, 0.6, 0.1, 2))).toBeGreaterThan(peak(rise(5, 0.3, 0.1, 2)) + 4);
    expect(rise(5, 0, 0.2, 2)[0] / rise(5, 0, 0.4, 2)[0]).toBeGreaterThan(3.5);
    // The integral of (1 − x²)^n over a disc is 1/(n + 1).
    expect(rise(5, 0, 0.4, 3)[0] / rise(5, 0, 0.4, 1)[0]).toBeCloseTo(2, 0);
  });

  test('bt_evolution compresses the plasma, whose q stays frozen', () => {
    const result = run({}, { bt_evolution: 2 }, { step: 49, bt_evolution: 2.2 });
    expect(result.last[S.toroidalField]).toBeCloseTo(2.2, 9);
    expect(result.profile('electronTemperature')[0]).toBeGreaterThan(
      1.04 * base.profile('electronTemperature')[0],
    );
    expect(Math.abs(result.last[S.q0] / base.last[S.q0] - 1)).toBeLessThan(0.02);
    expect(result.last[S.q95]).toBeGreaterThan(1.03 * base.last[S.q95]);
  });

  test('ip_evolution ramps the current between listed steps, from the edge in', () => {
    const result = run({}, { ip_evolution: 1.2e6 }, { step: 40, ip_evolution: 1.24e6 });
    expect(result.frames[20][S.ip] / 1.22e6).toBeCloseTo(1, 5);
    expect(result.last[S.ip] / 1.24e6).toBeCloseTo(1, 5);
    expect(result.last[S.internalInductance]).toBeLessThan(base.last[S.internalInductance] - 0.02);
  });

  test('n0_bndry fuels the edge', () => {
    const [little, much] = [1e-5, 1e-3].map((n0_bndry) => run({}, { n0_bndry }));
    expect(much.last[S.averageDensity]).toBeGreaterThan(1.02 * little.last[S.averageDensity]);
  });

  test('ne_avg sets the average density, and the added gas cools the plasma', () => {
    const start = base.first[S.averageDensity] / 1e19;
    const result = run({}, { ne_avg: start }, { step: 40, ne_avg: 1.3 * start });
    expect(result.last[S.averageDensity] / 1e19 / start).toBeCloseTo(1.3, 9);
    expect(result.profile('electronTemperature')[0]).toBeLessThan(
      0.85 * base.profile('electronTemperature')[0],
    );
  });

  test('r_evolution and z_evolution replace the targets', () => {
    const byStep = run(STEERED, { r_evolution: 1.76, z_evolution: -0.01 });
    const byInput = run({ ...STEERED, r_control_ref: 176, z_control_ref: -1 });
    expect(byStep.last[S.axisR]).toBeCloseTo(byInput.last[S.axisR], 6);
    expect(byStep.last[S.axisZ]).toBeCloseTo(byInput.last[S.axisZ], 6);
    expect(byStep.last[S.axisZ]).toBeGreaterThan(run(STEERED).last[S.axisZ] + 0.003);
  });

  test('nz_profile sets Zeff as carbon does, which raises the resistance', () => {
    const result = run(
      { external_profiles_size: 2 },
      { external_profile_norm_coords: [0, 1], nz_profile: [0.3, 0.05] },
    );
    const density = result.profile('electronDensity', 0)[0];
    expect(result.profile('effectiveCharge', 0)[0]).toBeCloseTo(1 + (30 * 0.3e19) / density, 9);
    expect(result.first[S.plasmaResistance]).toBeGreaterThan(1.2 * base.first[S.plasmaResistance]);
  });
});

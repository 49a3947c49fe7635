// The build of the solver that has assertions and bounds checks, and exports its formulae.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { framesOf } from '../../bench/runInput';
import { solverFor } from '../../bench/solvers';
import { inputSpec } from '../../src/formats/nsfsim/inputSpec';
import { measureShape } from '../../src/model/geometry/targetShape';
import { PlasmaInstance } from '../../src/solver/bridge/instance';
import { Solver } from '../../src/solver/solver';
import { loadMachine, loadPreset, loadPresets, TWINS } from '../../src/twins';

const checked = await WebAssembly.compile(readFileSync('build/wasm/plasma.checked.wasm'));
const isttok = await loadMachine('isttok2024');
const formulae = new PlasmaInstance(checked, () => {}).exports as any;

/** The checks make a step some fifty times slower, so only a short preset that loses its plasma may run past `most`. */
async function expectSameAsProduct(twin: string, most: number, toTheLoss = false) {
  const product = await solverFor(twin);
  const solver = new Solver(checked, product.machine);
  for (const { input } of await loadPresets(twin)) {
    const spec = inputSpec(product.machine, input);
    const isLost = toTheLoss && spec.steps < 1500 && framesOf(product.start(spec)).length < spec.steps;
    const steps = isLost ? spec.steps : most;
    const [ours, theirs] = [solver, product].map((each) =>
      framesOf(each.start({ ...spec, steps: Math.min(steps, spec.steps) })),
    );
    expect([ours.length, ours.at(-1)]).toEqual([theirs.length, theirs.at(-1)]);
  }
}

test.each(TWINS)('each preset of $key starts within its arrays', ({ key }) => expectSameAsProduct(key, 10));

test.for(TWINS)(
  'each preset of $key stays within them for 150 steps, or until its plasma is lost',
  { tags: ['long'], timeout: 600_000 },
  ({ key }) => expectSameAsProduct(key, 150, true),
);

test('so do the flux map, the linear model, the fit, every source and the largest mesh', async () => {
  const shape = { position: 0.3, halfWidth: 0.2, degree: 2 };
  const sources = {
    gas: { kind: 'fuelling', rate: 1e18, ...shape },
    puff: { kind: 'gasPuff', rate: 1e17 },
    ice: { kind: 'pellets', frequency: 4e4, size: 1e13, ...shape },
    beam: { kind: 'beam', power: 100, energy: 1e4, pitch: 0, ...shape },
    gyrotron: { kind: 'electronCyclotron', power: 100, efficiency: 0, ...shape },
    wave: { kind: 'currentDrive', current: 100, ...shape },
  };
  const input = {
    ...(await loadPreset('isttok2024')).input,
    steps_num: 3,
    profile_size: 64,
    boundary_size: 100,
    separatrix: { sources, plasma: { fuel: 'DT', mode: 'H' } },
  };
  const run = new Solver(checked, isttok).start(inputSpec(isttok, input));
  expect(framesOf(run)).toHaveLength(3);
  expect(run.read('ip_driven')).toBeCloseTo(100, 0);
  expect(run.linearModel().A.length).toBeGreaterThan(0);
  expect(run.fitShape({ shape: measureShape(run.equilibrium().boundary, []) }).ok).toBe(true);
});

test('an index outside an array, or outside the array behind a view, is caught', () => {
  expect([formulae.readVector(3, 2), formulae.readView(1000, 900, 99)]).toEqual([0, 0]);
  for (const read of [
    () => formulae.readVector(3, 3),
    () => formulae.readVector(3, -1),
    () => formulae.readView(1000, 900, 100),
  ])
    expect(read).toThrow('An index lies outside its array');
});

describe('formulae', () => {
  // ITER's inductive scenario, as commonly quoted.
  const [ip, field, r, a, volume] = [15e6, 5.3, 6.2, 2, 831];

  test("ITER's Greenwald density is 1.19e20 m⁻³", () => {
    expect(formulae.greenwaldDensity(ip, a) / 1e20).toBeCloseTo(1.19, 2);
  });

  test("ITER's toroidal beta of 2.5 % is a normalised beta of 1.77", () => {
    const pressure = (0.025 * field ** 2) / (8e-7 * Math.PI);
    expect(formulae.normalisedBeta(pressure, ip, field, a)).toBeCloseTo(1.77, 2);
  });

  test('IPB98(y,2) gives ITER about 3.7 s with a loss of 87 MW, in D–T', () => {
    const time = formulae.ipb98Time(ip, field, 1.01e20, 87e6, r, a, volume, 2.5);
    expect(Math.abs(time / 3.7 - 1)).toBeLessThan(0.05);
  });

  test('bremsstrahlung is that of the NRL formulary, 1.69e-38 n² √T[eV]', () => {
    expect(formulae.bremsstrahlung(1e4, 1) / (1.69e-38 * 100)).toBeCloseTo(1, 2);
  });

  test("the D–T reactivity is that of Bosch and Hale's table", () => {
    for (const [keV, published] of [
      [1, 6.857e-27],
      [10, 1.136e-22],
      [20, 4.33e-22],
    ])
      expect(formulae.reactivity(1e3 * keV) / published).toBeCloseTo(1, 2);
  });

  test("the ions' share of a fast ion's energy is the integral of their drag", () => {
    for (const u of [0.04, 0.5, 1, 3]) {
      const shares = Array.from({ length: 2000 }, (_, i) => 1 / (1 + (((i + 0.5) * u * u) / 2000) ** 1.5));
      expect(formulae.ionShare(u)).toBeCloseTo(shares.reduce((a, b) => a + b) / 2000, 4);
    }
  });

  test("ITER's L–H threshold in deuterium is Martin's 52 MW at 5e19 m⁻³, and does not fall at low density", () => {
    const threshold = (density: number) => formulae.thresholdPower(ip, field, density, r, a, 678, 2);
    expect(threshold(5e19) / 52e6).toBeCloseTo(1, 1);
    expect(threshold(1e19)).toBe(threshold(2e19));
  });

  test("ITER's pedestal is within a fifth of EPED's 92 kPa", () => {
    expect(Math.abs(formulae.pedestalPressure(ip, field, a, 18.2) / 92e3 - 1)).toBeLessThan(0.2);
  });

  test('the Coulomb logarithm is within 3 % of the NRL formulary, 24 − ln(√n[cm⁻³]/T)', () => {
    expect(Math.abs(formulae.coulombLogarithm(1e20, 1e4) / (24 - Math.log(1e7 / 1e4)) - 1)).toBeLessThan(
      0.03,
    );
  });

  // Sauter's published fit lies 4.4 % below the integral here.
  test('the trapped fraction at ε = 0.3 is within 5 % of its defining integral over a round surface', () => {
    const mean = (term: (x: number) => number) =>
      Array.from({ length: 500 }, (_, i) => term((i + 0.5) / 500)).reduce((a, b) => a + b) / 500;
    // B ∝ 1/R over its largest value, and averages are weighted by R.
    const radius = (x: number) => 1 + 0.3 * Math.cos(Math.PI * x);
    const average = (term: (b: number) => number) => mean((x) => radius(x) * term(0.7 / radius(x)));
    const exact =
      1 - 0.75 * average((b) => b * b) * mean((pitch) => pitch / average((b) => Math.sqrt(1 - pitch * b)));
    expect(Math.abs(formulae.trappedFraction(0.3, 0) / exact - 1)).toBeLessThan(0.05);
  });
});

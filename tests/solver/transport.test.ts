// Each input of the transport models takes effect as the manual says, or is refused.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { runInput } from '../../bench/runInput';
import { solverFor } from '../../bench/solvers';
import { simulate } from '../../src/library';
import { CORONAL_FITS, type CoronalFit } from '../../src/solver/bridge/coronalFits';
import { Scalar, slice } from '../../src/solver/frame';
import { loadPreset } from '../../src/twins';
import { describeWithShared, sharedPath } from '../support/shared';

const solver = await solverFor('d3d2024');
const preset: any = (await loadPreset('d3d2024', 'heating-pulse')).input;
const SHAPE = { position: 0.3, halfWidth: 0.2, degree: 2 };

function run(own: any, changes: object = {}) {
  const start = { ...preset.separatrix.start, ...own.start };
  const separatrix = { ...own, start, plasma: { mode: 'L', ...own.plasma } };
  const held = { time_step: 0.01, steps_num: 21, ip_fixed_steps: 1000, steps: preset.steps.slice(0, 1) };
  const result = runInput(solver, JSON.parse(JSON.stringify({ ...preset, ...held, separatrix, ...changes })));
  const [first, end] = [result.frames[0], result.frames.at(-1)!];
  const profile = (slot: string, frame = end) => slice(frame, (result.layout as any)[slot]);
  return { ...result, first, end, profile };
}

describe('models', () => {
  const plain = run({}).end[Scalar.storedEnergy];

  test('a factor on confinement scales the stored energy by about itself', () => {
    const ratio = run({ plasma: { confinementFactor: 0.7 } }).end[Scalar.storedEnergy] / plain;
    expect(ratio).toBeGreaterThan(0.65);
    expect(ratio).toBeLessThan(0.85);
  });

  test('given coefficients are those in force outside the sawteeth', () => {
    const ionHeat = { rho: [0, 1], values: [1, 3] };
    const { profile } = run({
      plasma: { transport: { kind: 'given', electronHeat: 0.7, ionHeat, particles: 0.2 } },
    });
    expect(profile('electronDiffusivity').at(-2)).toBeCloseTo(0.7, 10);
    expect(profile('ionDiffusivity').at(-1)).toBeCloseTo(3, 1);
  });

  test.each(['bohmGyroBohm', 'criticalGradient'])('%s runs, and differs from the default', (kind) => {
    const { failure, end } = run({ plasma: { transport: { kind } } });
    expect(failure).toBeUndefined();
    expect(Math.abs(end[Scalar.storedEnergy] / plain - 1)).toBeGreaterThan(0.05);
  });

  test('a given pedestal holds its values in a forced H-mode', () => {
    const pedestal = { kind: 'given', rho: 0.91, electronTemperature: 500, ionTemperature: 400 };
    const { end } = run({ plasma: { mode: 'H', pedestal } });
    expect([end[Scalar.hMode], end[Scalar.pedestalRho]]).toEqual([1, 0.91]);
    expect(end[Scalar.pedestalTemperature] / 500).toBeCloseTo(1, 1);
  });

  test('hydrogen needs twice the power of deuterium for an H-mode, and only D–T burns', () => {
    const [h, d, dt] = ['H', 'D', 'DT'].map((fuel) => run({ plasma: { fuel } }, { steps_num: 1 }).first);
    expect(h[Scalar.thresholdPower] / d[Scalar.thresholdPower]).toBeCloseTo(2, 1);
    expect(d[Scalar.fusionPower]).toBe(0);
    expect(dt[Scalar.fusionPower]).toBeGreaterThan(0);
  });

  test('carbon at Zeff 3 leaves two ions for three electrons', () => {
    const energy = (zeff: number) =>
      run(
        {},
        {
          steps_num: 1,
          zeff_axis: zeff,
          zeff_bndry: zeff,
          t_e_axis: 2001,
          t_e_bndry: 2000,
          t_i_axis: 2001,
          t_i_bndry: 2000,
        },
      ).first;
    const [pure, dirty] = [1, 3]
      .map(energy)
      .map((frame) => frame[Scalar.storedEnergy] / frame[Scalar.electrons]);
    expect(dirty / pure).toBeCloseTo((1 + 2 / 3) / 2, 3);
  });

  test('tungsten brings a radiative collapse, which is named', () => {
    const { failure } = run({ plasma: { impurities: { W: 1 } } }, { zeff_axis: 4, zeff_bndry: 4 });
    expect(failure).toMatchObject({
      cause: 'radiative-collapse',
      reason: expect.stringContaining('radiated'),
    });
  });

  test.each([
    [
      { plasma: { pedestal: { kind: 'given', rho: 0.9, electronTemperature: 500 } } },
      {},
      'pedestal has no effect in L-mode',
    ],
    [{ plasma: { mode: 'H' } }, { kinetics_mode: 0 }, 'mode has no effect unless the temperatures evolve'],
    [{ plasma: { impurities: { Xx: 1 } } }, {}, 'It must give shares of any of He'],
    [{ start: { density: 3.5 } }, {}, 'separatrix.start.density must be at least'],
    [{ start: { densityPeaking: 1.5 } }, {}, 'cannot be given beside densityProfile'],
    [{ start: { wallCurrents: { nowhere: 1 } } }, {}, '"nowhere", which is no wall segment'],
    [{ start: { mode: 'H' } }, {}, 'must agree with plasma.mode'],
  ])('%j is refused', (own, changes, message) => expect(() => run(own, changes)).toThrow(message));
});

describe('sources', () => {
  test("a beam's current follows its pitch, and its fast ions count in the equilibrium's pressure", () => {
    const beam = (pitch: number) =>
      run(
        { sources: { beam: { kind: 'beam', power: 3e6, energy: 80e3, pitch, ...SHAPE } } },
        { steps_num: 1 },
      ).first;
    const [co, counter, none] = [beam(0.6), beam(-0.6), run({}, { steps_num: 1 }).first];
    expect(co[Scalar.drivenCurrent]).toBeGreaterThan(2e4);
    expect(counter[Scalar.drivenCurrent]).toBeCloseTo(-co[Scalar.drivenCurrent], 0);
    const perEnergy = (frame: Float64Array) =>
      frame[Scalar.poloidalBeta] / (frame[Scalar.storedEnergy] + frame[Scalar.fastEnergy]);
    expect(co[Scalar.fastEnergy]).toBeGreaterThan(0.15 * co[Scalar.storedEnergy]);
    expect(perEnergy(co) / perEnergy(none)).toBeCloseTo(1, 1);
  });

  test('electron-cyclotron waves on the axis drive ζ P Te/(32.7 n20 R)', () => {
    const waves = {
      kind: 'electronCyclotron',
      power: 1e6,
      efficiency: 0.2,
      position: 0,
      halfWidth: 0.02,
      degree: 1,
    };
    const { first, profile } = run({ sources: { waves } }, { steps_num: 1 });
    const [keV, n20] = [profile('electronTemperature')[0] / 1e3, profile('electronDensity')[0] / 1e20];
    expect(
      first[Scalar.drivenCurrent] / ((0.2e6 * keV) / (32.7 * n20 * first[Scalar.geometricR])),
    ).toBeCloseTo(1, 2);
  });

  test('pellets arrive whole, one each period', () => {
    const ice = { kind: 'pellets', frequency: 200, size: 2e19, ...SHAPE };
    const free = { density_mode: 0, time_step: 1e-3, steps_num: 12 };
    const [fuelled, plain] = [run({ sources: { ice } }, free), run({}, free)];
    const gained = fuelled.frames.map(
      (frame, i) => Math.round((frame[Scalar.electrons] - plain.frames[i][Scalar.electrons]) / 2e19) + 0,
    );
    expect(gained).toEqual([0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 2, 2]);
  });
});

describe('the first state', () => {
  test('has the given profiles and wall current, and is in force balance with them', () => {
    const table = (axis: number, edge: number) => ({ rho: [0, 1], values: [axis, edge] });
    const start = {
      density: undefined,
      densityProfile: table(5e19, 2e19),
      electronTemperatureShape: undefined,
      electronTemperatureProfile: table(1500, 30),
      wallCurrents: 2e4,
    };
    const { first, frames, profile } = run({ start }, { time_step: 1e-5, steps_num: 2 });
    expect([profile('electronDensity', first)[0], profile('electronTemperature', first)[0]]).toEqual([
      5e19, 1500,
    ]);
    expect(profile('passiveCurrents', first).reduce((a, b) => a + b)).toBeCloseTo(2e4, 3);
    expect(Math.abs(frames[1][Scalar.axisR] - first[Scalar.axisR])).toBeLessThan(2e-4);
  });

  test('temperatures in keV are named beside a given density too', () => {
    expect(run({}, { t_e_axis: 2.3, t_e_bndry: 0.06 }).failure?.reason).toMatch(/t_e_axis .* not keV/);
  });

  test('a density that follows from the pressure is reported', async () => {
    const input = { steps_num: 1 };
    const derived = await simulate({ twin: 'd3d2024', preset: 'heated-single-null', input });
    expect(derived.derived_density).toBe(derived.final!.edens_avg);
    expect((await simulate({ twin: 'd3d2024', preset: 'h-mode', input })).derived_density).toBeNull();
  });
});

test.each(Object.entries(CORONAL_FITS))("%s's fits join at their breaks", (_, { charge, cooling }) => {
  const gaps = ({ breaks, coefficients }: CoronalFit) =>
    breaks.map((te, i) => {
      const at = (row: readonly number[]) =>
        row.reduce((sum, c, power) => sum + c * Math.log10(te / 1e3) ** power, 0);
      return Math.abs(at(coefficients[i]) - at(coefficients[i + 1]));
    });
  expect(Math.max(0, ...gaps(charge))).toBeLessThan(0.5);
  expect(Math.max(0, ...gaps(cooling))).toBeLessThan(0.05);
});

const withNetwork = {
  steps_num: 3,
  separatrix: { ...preset.separatrix, plasma: { transport: { kind: 'qlknn' } } },
};

test('QLKNN says where to get its weights, and takes no other file', async () => {
  const options = { twin: 'd3d2024', preset: 'heating-pulse', input: withNetwork };
  expect((await simulate(options)).reason).toMatch(/needs its weights.*fusion_surrogates/);
  expect((await simulate({ ...options, qlknn: new Uint8Array(296_958) })).reason).toMatch(
    /not the published file/,
  );
});

describeWithShared('with the published weights', () => {
  test('it runs', async () => {
    const qlknn = readFileSync(sharedPath('models/qlknn/qlknn_7_11.qlknn'));
    const report = await simulate({ twin: 'd3d2024', preset: 'heating-pulse', input: withNetwork, qlknn });
    expect(report).toMatchObject({ status: 'done', steps: 3 });
  });
});

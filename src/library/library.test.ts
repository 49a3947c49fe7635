import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { framesOf } from '../../bench/runInput';
import { distanceToCurve, greatestDistance } from '../model/geometry/curves';
import { measureShape } from '../model/geometry/targetShape';
import { CheckpointError, InputError, loadMachine, restoreRun, simulate, startRun, type Run } from '.';

const DEUTERON = 2.014;
const d3d = (input: object = {}, preset = 'heated-single-null') =>
  startRun({ twin: 'd3d2024', preset, input: { steps_num: 40, ...input } });
function advance(run: Run, steps: number) {
  for (let i = 0; i < steps; i++) expect(run.step()).toBe(true);
  return run;
}

describe('simulate', () => {
  test('reports progress, and stops when told to', async () => {
    const stop = new AbortController();
    const report = await simulate({
      twin: 'isttok2024',
      signal: stop.signal,
      onProgress: (steps, total) => steps > 1 && total > steps && stop.abort(),
    });
    expect(report).toMatchObject({
      status: 'failed',
      reason: expect.stringContaining(`after ${report.steps} of`),
    });
    expect(report.final!.time).toBeGreaterThan(0);
  });

  test.each([
    [{}, 'either a twin or a machine'],
    [{ twin: 'd3d' }, 'Unknown twin "d3d"'],
    [{ twin: 'd3d2024', presets: 'x' }, 'options must not have the key "presets"'],
    [{ twin: 'd3d2024', preset: 'heated-single-null', input: { ip: 0 } }, 'ip must not be 0'],
  ])('reports the bad options %j as a failure', async (options, reason) => {
    expect(await simulate(options)).toMatchObject({
      status: 'failed',
      steps: 0,
      reason: expect.stringContaining(reason),
      final: null,
    });
  });

  test("a run's spec repeats it, also on its machine as a file", async () => {
    const run = await d3d();
    const spec = JSON.parse(JSON.stringify(run.spec));
    const { final } = await simulate({ machine: await loadMachine('d3d2024'), spec });
    expect(final!.li).toBe(advance(run, 40).read('li'));
  });
});

test('runs on one machine take turns, among fits and linear models, and each equals itself alone', async () => {
  const inputs = [{}, { profile_size: 12, ip: 9.5e5 }];
  const alone = [];
  for (const input of inputs) alone.push(framesOf(await d3d(input)));
  const runs = await Promise.all(inputs.map((input) => d3d(input)));
  const together = runs.map((): Float64Array[] => []);
  for (let step = 0; step < 40; step++) {
    runs.forEach((run, i) => together[i].push(advance(run, 1).frame.slice()));
    if (step === 7) runs[0].linearModel();
    if (step === 9) runs[0].fitShape({ shape: measureShape(runs[1].read('separatrix'), []) });
  }
  expect(together).toEqual(alone);
});

test('a restored run fits a shape as the saved one does, and has it once the wall’s currents have died', async () => {
  const run = advance(await d3d({ separatrix: { plasma: { mode: 'L' } } }), 20);
  const { outline, xPoints } = run.boundary();
  const present = measureShape(outline, xPoints);
  const shape = { ...present, upper: { ...present.upper, triangularity: present.upper.triangularity + 0.1 } };
  const fit = run.fitShape({ shape });
  if (!fit.ok) throw new Error(fit.reason);
  expect((await restoreRun(await run.save())).fitShape({ shape })).toEqual(fit);
  const plain = await restoreRun(await run.save());
  run.step({ signals: fit.signals });
  const gain = advance(run, 300).read('tri_upper') - advance(plain, 301).read('tri_upper');
  expect(Math.abs(gain - 0.1)).toBeLessThan(0.03);
});

test('more runs than can have an instance each still take turns', async () => {
  const start = (ip: number) =>
    startRun({ twin: 'isttok2024', preset: 'ohmic-circular', input: { steps_num: 3, ip } });
  const { plasmaCurrent } = (await startRun({ twin: 'isttok2024' })).spec.start;
  const currents = Array.from({ length: 40 }, (_, i) => plasmaCurrent * (1 + i / 1e3));
  const runs = await Promise.all(currents.map(start));
  for (let step = 0; step < 3; step++) for (const run of runs) advance(run, 1);
  for (const i of [0, 37, 39]) expect(runs[i].frame).toEqual(framesOf(await start(currents[i]))[2]);
});

describe('a saved run', () => {
  test.each([0, 15])('goes on from step %i to the bit, with the changes that it held', async (steps) => {
    const run = await d3d();
    if (steps > 0) advance(run, steps - 1).step({ sources: { ech1: { power: 3e6 } } });
    const restored = await restoreRun(await run.save());
    expect([restored.steps, restored.results()]).toEqual([steps, run.results()]);
    expect(framesOf(restored)).toEqual(framesOf(run));
    expect(restored.read('power_heating')).toBe(steps > 0 ? 3e6 : 10e6);
    expect(restored.equilibrium()).toEqual(run.equilibrium());
  });

  test('is refused if it is damaged, or if another solver made it', async () => {
    const bytes = await advance(await d3d(), 2).save();
    const damaged = bytes.with(bytes.length >> 1, bytes[bytes.length >> 1] ^ 1);
    await expect(restoreRun(damaged)).rejects.toThrow(CheckpointError);
    await expect(restoreRun(new TextEncoder().encode('{}'))).rejects.toThrow('not a saved run');
    const plain = gunzipSync(bytes);
    plain[plain.indexOf('"maker":"') + 9] ^= 1;
    await expect(restoreRun(gzipSync(plain))).rejects.toThrow('Another version of the solver');
  });
});

describe('changes', () => {
  test('hold until null hands a waveform back to the spec', async () => {
    const run = advance(await d3d(), 1);
    const powerAfter = (changes?: object) => (run.step(changes), run.read('power_heating'));
    const power = (value: number | null) => ({ sources: { ech1: { power: value } } });
    expect([powerAfter(power(2e6)), powerAfter(), powerAfter(power(null))]).toEqual([2e6, 2e6, 10e6]);
  });

  test.each([
    [{ signals: [1, 2] }, 'signals must have 20 numbers'],
    [{ signals: Array(20).fill(NaN) }, 'signals[0] must be a number'],
    [{ sources: { ech2: { power: 1 } } }, 'sources.ech2 is not among the waveforms'],
    [{ sources: { ech1: { rate: 1 } } }, 'sources.ech1.rate is not among the waveforms'],
    [{ timeStep: 1 }, 'timeStep is not among the waveforms'],
    [{ imposed: { plasmaCurrent: -1e6 } }, 'must have the sign of start.plasmaCurrent'],
    [{ controllers: { vertical: { target: 9 } } }, 'controllers.vertical.target must lie inside the limiter'],
  ])('%j are refused, and leave the run as it was', async (changes, message) => {
    const run = advance(await d3d(), 1);
    const bad = { ...changes, imposed: { toroidalField: 1, ...(changes as any).imposed } };
    expect(() => run.step(bad as object)).toThrow(InputError);
    expect(() => run.step(bad as object)).toThrow(message);
    expect(advance(run, 1).read('btor')).toBe(run.spec.start.toroidalField);
  });
});

test.each([
  [{ drives: ['current'] }, 'drives must have 20 entries'],
  [{ signals: { times: [1], values: [Array(20).fill(0)] } }, 'signals must have a value from time 0 on'],
  [{ imposed: { averageDensity: { times: [0, 0], values: [1, 2] } } }, 'times must rise'],
  [
    { imposed: { averageDensity: 'high' } },
    'imposed.averageDensity: It must be a number, or {times, values}',
  ],
  [{ plasma: { kind: 'lumped', resistance: 0 } }, 'sources.ech1 has no effect on a lumped plasma'],
  [{ controllers: { radial: { kind: 'feedback', coils: [20] } } }, 'must hold indices from 0 to 19'],
])('a spec with %j is refused by name', async (changes, message) => {
  const spec = { ...(await d3d()).spec, ...changes } as any;
  await expect(startRun({ twin: 'd3d2024', spec })).rejects.toThrow(message);
});

describe('the figures that researchers quote', async () => {
  const run = advance(await d3d({ steps_num: 200 }), 199);
  const energyBefore = run.read('stored_energy');
  const results = advance(run, 1).results();
  const { ip, rgeo, aminor, volume, stored_energy, edens_line, kappa } = results;
  const field = (results.btor * run.spec.start.fieldRadius) / rgeo;

  test('the separatrix passes through the X-point, on the flux of the boundary, and round bdry', () => {
    const { separatrix, bdry, rxpt1, zxpt1 } = results;
    expect(separatrix).toContainEqual([rxpt1, zxpt1]);
    expect(distanceToCurve([rxpt1, zxpt1], bdry)).toBeGreaterThan(0.05);
    // The finer outline lacks the corner itself.
    expect(greatestDistance(separatrix, [...run.lastClosedSurface(4096)])).toBeLessThan(2e-3);
  });

  test('the line-averaged density is that along the midplane of the flux map', () => {
    const { psi, axis, psiAxis, psiSeparatrix, tables } = run.equilibrium();
    const [columns, row] = [psi.x.length, (axis[1] - psi.y[0]) / (psi.y[1] - psi.y[0])];
    const at = (values: ArrayLike<number>, x: number, stride = 1, first = 0) =>
      values[first + stride * Math.floor(x)] * (1 - (x % 1)) +
      values[first + stride * Math.ceil(x)] * (x % 1);
    const midplane = Array.from(psi.x, (_, i) => at(psi.values, row, columns, i));
    // ρ² is the integral of q over the poloidal flux.
    const toroidal = [0];
    for (let i = 1; i < tables.q.length; i++) toroidal.push(toroidal[i - 1] + tables.q[i - 1] + tables.q[i]);
    const densities = Array.from(
      { length: 6300 },
      (_, i) => (at(midplane, i / 100) - psiAxis) / (psiSeparatrix - psiAxis),
    )
      .filter((level, i) => level < 1 && Math.abs(at(psi.x, i / 100) - rgeo) < aminor)
      .map((level) => Math.sqrt(at(toroidal, Math.max(0, level) * 64) / toroidal[64]))
      .map((rho) => {
        const next = Math.max(
          1,
          results.rho.findIndex((point) => point >= rho),
        );
        return at(
          results.edens,
          next - 1 + (rho - results.rho[next - 1]) / (results.rho[next] - results.rho[next - 1]),
        );
      });
    expect(densities.reduce((a, b) => a + b) / densities.length / edens_line).toBeCloseTo(1, 1);
    expect(edens_line).toBeGreaterThan(1.2 * results.edens_avg);
  });

  test('the limits and confinement factors follow their published definitions', () => {
    const [megamps, n19] = [ip / 1e6, edens_line / 1e19];
    const megawatts =
      (results.power_heating + results.power_ohmic - (stored_energy - energyBefore) / 1e-4) / 1e6;
    const beta = (100 * 8e-7 * Math.PI * stored_energy) / (1.5 * volume * field ** 2);
    const shaping = (aminor / rgeo) ** 0.58 * (volume / (2 * Math.PI ** 2 * rgeo * aminor ** 2)) ** 0.78;
    const ipb98 =
      0.0562 *
      megamps ** 0.93 *
      field ** 0.15 *
      n19 ** 0.41 *
      megawatts ** -0.69 *
      rgeo ** 1.97 *
      shaping *
      DEUTERON ** 0.19;
    const iter89 =
      0.048 *
      megamps ** 0.85 *
      field ** 0.2 *
      (n19 / 10) ** 0.1 *
      rgeo ** 1.2 *
      aminor ** 0.3 *
      Math.sqrt((DEUTERON * kappa) / megawatts);
    const time = stored_energy / 1e6 / megawatts;
    expect(results).toMatchObject({
      greenwald_fraction: expect.closeTo((n19 / 10) * ((Math.PI * aminor ** 2) / megamps), 9),
      betan: expect.closeTo((beta * aminor * field) / megamps, 9),
      tau_e: expect.closeTo(time, 9),
      h98: expect.closeTo(time / ipb98, 9),
      h89: expect.closeTo(time / iter89, 9),
    });
    // By the energy balance, the same power leaves.
    expect((results.power_edge + results.power_radiated) / 1e6 / megawatts).toBeCloseTo(1, 1);
  });

  test('the linear model has them too', () => {
    const { output_names, y0 } = run.linearModel();
    for (const name of ['stored_energy', 'q95', 'betan', 'rxpt1', 'flux_consumed'] as const)
      expect(y0[output_names.indexOf(name)]).toBe(results[name]);
    expect(y0[output_names.indexOf('etemp.3')]).toBe(results.etemp[3]);
  });
});

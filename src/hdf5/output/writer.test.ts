import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Dataset, File, ready } from 'h5wasm/node';
import { afterAll, expect, test } from 'vitest';
import { describeWithShared, sharedPath } from '../../../tests/support/shared';
import { readInput } from '../../formats/nsfsim/readInput';
import { FLUX_TABLE_POINTS } from '../../solver/bridge/codes';
import { frameLayout, Scalar } from '../../solver/frame';
import type { FrameBatch } from '../../solver/frameBatcher';
import type { RunResult } from '../../solver/record';
import { loadMachine, loadPreset } from '../../twins';
import { outputBytes } from './toBytes';
import { createOutputFile } from './toDisk';

await ready;
const folder = mkdtempSync(join(tmpdir(), 'separatrix-'));
afterAll(() => rmSync(folder, { recursive: true }));

const machine = await loadMachine('d3d2024');
const request = { machine, ...readInput((await loadPreset('d3d2024')).input, machine) };
const layout = frameLayout(machine, { mesh: { profilePoints: 24, outlinePoints: 63 } });
const start = {
  layout,
  rho: Float64Array.from({ length: 24 }, (_, i) => i / 24),
  gridSize: 65 as const,
  stepCount: 9000,
};
const failed = (steps: number): RunResult => ({
  status: 'failed',
  steps,
  reason: 'Lost at ρ = 1.',
  warnings: ['One.', 'Two – β.'],
});

/** Every number tells its step and its place, so a misplaced one shows. */
const tagged = (step: number, place: number) => 1000 * step + place;
function* batches(steps: number): Generator<FrameBatch> {
  for (let firstStep = 0; firstStep < steps; firstStep += 50) {
    const count = Math.min(50, steps - firstStep);
    const rows = (size: number) =>
      Float64Array.from({ length: count * size }, (_, i) =>
        tagged(firstStep + Math.floor(i / size), i % size),
      );
    const table = (tag: number) => new Float64Array(FLUX_TABLE_POINTS).fill(tagged(firstStep, tag));
    const psi = Float32Array.from({ length: 65 * 65 }, (_, i) => firstStep + i);
    const flux = {
      step: firstStep,
      time: tagged(firstStep, 0),
      psi,
      pprime: table(1),
      ffprime: table(2),
      pressure: table(3),
      f: table(4),
      q: table(5),
    };
    yield { firstStep, count, frames: rows(layout.size), signals: rows(20), fluxFrames: [flux] };
  }
}

const dataset = (file: File, path: string) => file.get(path) as Dataset;
const datasetPaths = (file: File) => file.paths().filter((path) => file.get(path) instanceof Dataset);

function expectLastStep(file: File, steps: number) {
  const step = steps - 1;
  const last = (name: string, part = 'data') => {
    const found = dataset(file, `/NSFS/${name}/${part}`);
    expect(found.shape![0]).toBe(steps);
    return found.slice([[step, steps]]) as Float64Array;
  };
  expect(last('OUTPUT/IP')[0]).toBe(tagged(step, Scalar.ip));
  expect(last('OUTPUT/PROBES076', 'dim_0')[0]).toBe(1e3 * tagged(step, Scalar.time));
  expect(last('OUTPUT/PROBES076')[0]).toBe(tagged(step, layout.probes.offset + 75));
  expect(last('OUTPUT/PMAG')[0]).toBe(1e5 * tagged(step, Scalar.psiAxis));
  expect(last('OUTPUT/F03')[0]).toBe(58 * tagged(step, layout.coilCurrents.offset + 2));
  expect(last('INPUT/F03')[0]).toBe(tagged(step, 2));
  expect(last('OUTPUT/EDENS')[5]).toBe(1e-19 * tagged(step, layout.electronDensity.offset + 5));
  expect(last('OUTPUT/BDRY')[125]).toBe(tagged(step, layout.outline.offset + 125));
  expect(last('OUTPUT/SEPARATRIX')[3]).toBe(tagged(step, layout.separatrix.offset + 3));
  expect(last('OUTPUT/CD_CD')[2]).toBe(1e-7 * tagged(step, layout.drivenCurrentDensity.offset + 2));

  const map = Math.floor(step / 50);
  const psi = dataset(file, '/NSFS/OUTPUT/PSIRZ/data');
  expect(psi.metadata).toMatchObject({ shape: [map + 1, 65, 65], chunks: [1, 65, 65], size: 8 });
  expect(
    psi.slice([
      [map, map + 1],
      [2, 3],
      [7, 8],
    ]),
  ).toEqual(Float64Array.of(1e5 * (50 * map + 2 * 65 + 7)));
  expect((dataset(file, '/NSFS/OUTPUT/EQ_F/data').value as Float64Array).at(-1)).toBe(tagged(50 * map, 4));
  expect((dataset(file, '/NSFS/OUTPUT/EQ_F/dim_0').value as Float64Array).at(-1)).toBe(
    1e3 * tagged(50 * map, 0),
  );
}

test('a run of several blocks keeps every number in its place, and is readable after a flush', async () => {
  const path = join(folder, 'long.h5');
  const writer = await createOutputFile(path, request, start);
  for (const batch of batches(8500)) {
    writer.append(batch);
    if (batch.firstStep !== 100) continue;
    writer.flush();
    cpSync(path, `${path}.killed`);
  }
  writer.finish(failed(8500));
  expectLastStep(new File(path, 'r'), 8500);
  const killed = new File(`${path}.killed`, 'r');
  expectLastStep(killed, 150);
  expect(killed.attrs.status.value).toBe('running');
});

const shortPath = join(folder, 'short.h5');
writeFileSync(shortPath, await outputBytes({ request, start, batches: batches(70), result: failed(70) }));
const short = new File(shortPath, 'r');

test('a file built in memory holds the steps, the input and how the run ended', () => {
  expectLastStep(short, 70);
  const attributes = Object.fromEntries(
    Object.entries(short.attrs).map(([name, { value }]) => [name, value]),
  );
  expect(attributes).toMatchObject({
    format_version: 1,
    twin: 'd3d2024',
    status: 'failed',
    steps: 70,
    reason: 'Lost at ρ = 1.',
  });
  expect(dataset(short, '/SEPARATRIX/warnings').value).toEqual(['One.', 'Two – β.']);
  const stored = JSON.parse(dataset(short, '/SEPARATRIX/input').value as string);
  expect(readInput(stored, machine).input).toEqual(request.input);
});

test('every dataset says its unit and meaning, and a numbered one its part', () => {
  const unlabelled = datasetPaths(short).filter(
    (path) => !['units', 'long_name'].every((name) => name in dataset(short, path).attrs),
  );
  expect(unlabelled).toEqual([]);
  expect(dataset(short, '/NSFS/OUTPUT/F03/data').attrs.name.value).toBe('F1A');
  expect(dataset(short, '/NSFS/OUTPUT/PSIRZ/data').attrs.units.value).toBe('1e-5 Wb/rad');
});

test('the map is (Z, R), and outlines are closed and parted by NaN', () => {
  const values = (path: string) => Array.from(dataset(short, `/NSFS/OUTPUT/${path}`).value as Float64Array);
  expect([values('PSIRZ/dim_1')[0], values('PSIRZ/dim_2')[0]]).toEqual([-1.6, 0.84]);
  const [r, z] = [values('VESSELS/dim_0'), values('VESSELS/data')];
  const { polygon } = machine.passives[0];
  expect(r.slice(0, polygon.length + 2).map((_, i) => [r[i], z[i]])).toEqual([
    ...polygon,
    polygon[0],
    [NaN, NaN],
  ]);
  expect(z.filter(Number.isNaN)).toHaveLength(machine.passives.length - 1);
});

describeWithShared("beside NSFsim's own file", () => {
  test('each of its datasets is in ours, with the same type, axes and attributes', () => {
    const theirs = new File(sharedPath('files/hdf5/nsfsim-example.hdf5'), 'r');
    const paths = datasetPaths(theirs);
    expect(paths).toHaveLength(316);
    for (const path of paths) {
      const [their, our] = [dataset(theirs, path), dataset(short, path)];
      expect([path, our?.dtype, our?.shape?.length, our?.shape?.slice(1)]).toEqual([
        path,
        their.dtype,
        their.shape!.length,
        their.shape!.slice(1),
      ]);
      for (const [name, { value }] of Object.entries(their.attrs)) expect(our.attrs[name].value).toBe(value);
    }
  });
});

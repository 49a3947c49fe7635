// Files written here, in which every number tells its place.
import fc from 'fast-check';
import type { File } from 'h5wasm';
import { expect, test } from 'vitest';
import { adaptMapping } from '../../src/graphs/read/checkMapping';
import { templateOf } from '../../src/graphs/read/fileGraphs';
import { csvHeader, csvRows } from '../../src/graphs/read/graphCsv';
import { listSources } from '../../src/graphs/read/listSources';
import { rangeSource } from '../../src/graphs/read/rangeSource';
import { frameAt } from '../../src/graphs/times';
import { bytesSource } from '../../src/hdf5/byteSource';
import { formatSource, parseSource } from '../../src/model/files/source';
import { sampleFile } from '../support/sampleFile';
import { expectClose, items, openGraphs, put, range } from './support';

const SEEDED = { seed: 5, numRuns: 60 };
const MAP = { y: '/psi', x: '/a', extra_dimension2: '/b', extra_dimension1: '/c' };
const tag = (t: number, z: number, r: number) => 1e4 * t + 100 * z + r;

/** Every index of an array, in C order. */
const indices = (shape: number[]): number[][] =>
  shape.reduce<number[][]>(
    (all, length) => all.flatMap((outer) => range(length).map((i) => [...outer, i])),
    [[]],
  );

/** `order` lists the stored axes, with 0 for time, 1 for Z and 2 for R. Their names give no hint. */
function mapFile(
  lengths: number[],
  order: number[],
  { chunks = undefined as number[] | undefined, falls = [false, false] } = {},
) {
  const shape = order.map((axis) => lengths[axis]);
  const coordinates = lengths.map((length, axis) =>
    falls[axis - 1] ? range(length).reverse() : range(length),
  );
  return sampleFile((file) => {
    const data = indices(shape).map((at) =>
      tag(...(coordinates.map((own, axis) => own[at[order.indexOf(axis)]]) as [0, 0, 0])),
    );
    put(file, '/psi', data, {
      shape,
      chunks: chunks?.map((length, axis) => Math.min(length, shape[axis])),
      units: 'Wb',
    });
    ['/a', '/b', '/c'].forEach((path, axis) =>
      put(file, path, coordinates[axis], { units: axis ? 'cm' : 'ms' }),
    );
  });
}

test('a map is the same in any order, direction and chunking, or its order of axes is asked for', async () => {
  const lengths = fc.tuple(
    fc.integer({ min: 1, max: 6 }),
    fc.integer({ min: 2, max: 6 }),
    fc.integer({ min: 2, max: 6 }),
  );
  const chunks = fc.option(fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 3, maxLength: 3 }), {
    nil: undefined,
  });
  const order = fc.shuffledSubarray([0, 1, 2], { minLength: 3 });
  await fc.assert(
    fc.asyncProperty(
      lengths,
      order,
      chunks,
      fc.tuple(fc.boolean(), fc.boolean()),
      async (lengths, order, chunks, falls) => {
        const { byHand } = await openGraphs(await mapFile(lengths, order, { chunks, falls }));
        const input = items(MAP);
        if (new Set(lengths).size < 3) {
          expect(() => byHand('MEP', input)).toThrow('the file does not say which is which');
          const names = ['x', 'extra_dimension2', 'extra_dimension1'] as const;
          input[0].axes = order.filter((axis) => lengths[axis] > 1).map((axis) => names[axis]);
        }
        for (const t of range(lengths[0])) {
          const { grid, time } = byHand('MEP', input).map(t);
          expect([...grid.values]).toEqual(indices(lengths.slice(1)).map(([z, r]) => tag(t, z, r)));
          expect([time, ...grid.x]).toEqual([t / 1000, ...range(lengths[2]).map((r) => r / 100)]);
        }
      },
    ),
    SEEDED,
  );
});

test('playing reads each chunk once, and a jump reads only its own', async () => {
  const shape = [96, 130, 130];
  const bytes = await sampleFile((file) => {
    put(file, '/psi', Float32Array.from(range(96 * 130 * 130)), {
      shape,
      chunks: [12, 130, 130],
      units: 'Wb',
    });
    put(file, '/a', range(96), { units: 's' });
  });
  let read = 0;
  const source = bytesSource(bytes);
  const { byHand } = await openGraphs({
    ...source,
    read: (target, at) => ((read += target.length), source.read(target, at)),
  });
  const { map } = byHand('MEP', items({ ...MAP, extra_dimension1: '@index', extra_dimension2: '@index' }));
  read = 0;
  expect(map(50).grid.values[0]).toBe(50 * 130 * 130);
  expect(read / bytes.length).toBeCloseTo(1 / 8, 2);
  for (const t of range(96)) expect(map(t).grid.values[1]).toBe(t * 130 * 130 + 1);
  expect(read / bytes.length).toBeCloseTo(1, 2);
});

/** The same plasma in either form. Time, R, Z, ρ and the coils all have 3 entries, so no length gives an axis away. */
function imasFile(form: 'OMAS' | 'backend') {
  return sampleFile((file: File) => {
    /** `node` has [] for each of the first axes, and the others are the leaf's. */
    function write(node: string, shape: number[], value: (...at: number[]) => number | string) {
      const outer = node.split('[]').length - 1;
      const leaf = shape.slice(outer);
      if (form === 'backend') {
        const stored = [...shape.slice(0, outer), ...leaf.toReversed()];
        const data = indices(stored).map((at) => value(...at.slice(0, outer), ...at.slice(outer).reverse()));
        return put(file, node.replace(/(?<=\/.*)\//g, '&'), data, { shape: stored });
      }
      for (const at of indices(shape.slice(0, outer))) {
        const data = indices(leaf).map((inner) => value(...at, ...inner));
        const path = at.reduce((text, index) => text.replace('[]', `/${index}`), node);
        if (data[0] !== -9e40)
          put(file, path, leaf.length ? data : data[0], leaf.length ? { shape: leaf } : {});
      }
    }
    for (const ids of ['equilibrium', 'core_profiles', 'pf_active', 'wall']) {
      write(`${ids}/ids_properties/homogeneous_time`, [], () => 1);
      write(`${ids}/time`, [3], (t) => 0.5 + t);
    }
    const slice = 'equilibrium/time_slice[]';
    write(`${slice}/profiles_2d[]/psi`, [3, 1, 3, 3], (t, _, r, z) => tag(t, z, r));
    write(`${slice}/profiles_2d[]/grid/dim1`, [3, 1, 3], (_t, _, r) => 1 + r);
    write(`${slice}/profiles_2d[]/grid/dim2`, [3, 1, 3], (_t, _, z) => z - 1);
    write(`${slice}/global_quantities/psi_axis`, [3], (t) => 7 + t);
    write(`${slice}/global_quantities/psi_boundary`, [3], (t) => 70 + t);
    write(`${slice}/boundary/x_point[]/r`, [3, 2], (t, k) => (t === 0 && k === 1 ? -9e40 : 1 + k + t / 10));
    write(`${slice}/boundary/x_point[]/z`, [3, 2], (t, k) => (t === 0 && k === 1 ? -9e40 : 2 * k - 1));
    write('core_profiles/profiles_1d[]/grid/rho_tor_norm', [3, 3], (t, i) => (i * (4 - t)) / 8);
    write('core_profiles/profiles_1d[]/electrons/temperature', [3, 3], (t, i) => 1000 * t + i);
    write('pf_active/coil[]/name', [3], (k) => `PF${k + 1}`);
    write('pf_active/coil[]/current/data', [3, 3], (k, t) => 10 * k + t);
    const geometry = 'pf_active/coil[]/element[]/geometry';
    for (const [name, size] of Object.entries({ r: 5, z: 1, width: 2, height: 4 }))
      write(`${geometry}/rectangle/${name}`, [3, 1], (k) => (k === 1 ? size : -9e40));
    for (const name of 'rz')
      write(`${geometry}/outline/${name}`, [3, 1, 3], (k, _, i) => (k === 0 ? i + 1 : -9e40));
    for (const name of 'rz')
      write(`wall/description_2d[]/limiter/unit[]/outline/${name}`, [1, 2, 2], (_, k, i) => 1 + 2 * k + i);
  });
}

test.each(['OMAS', 'backend'] as const)(
  'IMAS in the form of %s is mapped with its axes and units',
  async (form) => {
    const { auto, found, graphs } = await openGraphs(await imasFile(form));
    expect(Object.keys(found.certain)).toEqual([
      'MEP',
      'TCC',
      'TCL',
      'XP1PE',
      'XP2PE',
      'ETEMP',
      'COIL_CURRENTS',
    ]);
    const { grid, plasma, time } = auto('MEP').map(2);
    expect([...grid.values]).toEqual(indices([3, 3]).map(([z, r]) => tag(2, z, r)));
    expect([time, plasma, [...grid.x], [...grid.y]]).toEqual([
      2.5,
      { axis: 9, boundary: 72 },
      [1, 2, 3],
      [-1, 0, 1],
    ]);
    expect(auto('MEP').map(2, { value: 'Wb/rad' }).plasma!.axis).toBeCloseTo(9 / (2 * Math.PI), 12);
    expectClose(auto('XP2PE').describe().track!.x, [NaN, 2.1, 2.2]);
    const [profile] = auto('ETEMP').lines(2, { y: 'keV' });
    expectClose([...profile.x, ...profile.y], [0, 0.25, 0.5, 2, 2.001, 2.002]);
    const coil = auto('COIL_CURRENTS').lines()[2];
    expect([coil.name, [...coil.x], [...coil.y]]).toEqual(['PF3', [0.5, 1.5, 2.5], [20, 21, 22]]);
    expectClose(auto('TCC').lines()[0].x, [1, 2, 3, 1, NaN, 4, 6, 6, 4, 4]);
    expectClose(auto('TCL').lines()[0].x, [1, 2, NaN, 3, 4]);
    // The mapping panel can show what was mapped.
    const listed = listSources(graphs.file, () => true).sources.map(({ path }) => path);
    for (const { source } of found.certain.ETEMP.mapping) expect(listed).toContain(source);
  },
);

test('NSFsim signals that request voltages are not drawn among the currents', async () => {
  const requesting = async (values: number[]) => {
    const bytes = await sampleFile((file) => {
      for (const [group, data] of Object.entries({ INPUT: values, OUTPUT: [1e5, 2e5] })) {
        for (const coil of ['F01', 'F02', 'F03']) {
          put(file, `/NSFS/${group}/${coil}/data`, data);
          put(file, `/NSFS/${group}/${coil}/dim_0`, [0, 1]);
        }
      }
    });
    return (await openGraphs(bytes)).auto('COIL_CURRENTS').lines().length;
  };
  expect([await requesting([1e5, 2e5]), await requesting([1e5, 300])]).toEqual([6, 3]);
});

test("an offered mapping takes the next file's own units, and a correction only where the mistake is the same", async () => {
  const checked = { mapping: items({ y: '/ip kA', x: '/t ms' }) as any, statedUnits: { y: 'A', x: 'ms' } };
  async function unitsFor(ip?: string, t?: string) {
    const bytes = await sampleFile((file) => [
      put(file, '/ip', [1, 2], { units: ip }),
      put(file, '/t', [0, 1], { units: t }),
    ]);
    return adaptMapping((await openGraphs(bytes)).graphs, templateOf('IP'), checked)?.map(
      ({ source_unit }) => source_unit,
    );
  }
  expect(await unitsFor('A', 's')).toEqual(['kA', 's']);
  expect(await unitsFor('MA', 'ms')).toEqual(['MA', 'ms']);
  expect(await unitsFor('A', undefined)).toBeUndefined();
  expect(await unitsFor('V', 'ms')).toBeUndefined();
});

test('a free graph converts a file of another unit, and refuses one of another quantity or order', async () => {
  const bytes = await sampleFile((file) => {
    put(file, '/=a', [1, 2, NaN, 4], { shape: [2, 2], units: 'kA' }).create_attribute('axes', 'time r');
    put(file, '/time', [0, 10], { units: 'ms' });
    put(file, '/r', [5, 6], { units: 'm' });
  });
  const { view } = await openGraphs(bytes);
  const axes = [
    { role: 'frame', source: '/time', unit: 's' },
    { role: 'x', source: '/r', unit: 'cm' },
  ] as const;
  const free = (unit: string, order = [...axes]) =>
    view({ free: { version: 1, id: 'free-a', name: '', value: { source: '/=a', unit }, axes: order } });
  const { plan } = free('A');
  expect([csvHeader(plan, {}), ...csvRows(plan, 'a, "b".h5', 1, {})].join('').split('\r\n')).toEqual([
    "File,Trace,time (s),r (cm),'=a (A)",
    `"a, ""b"".h5",'=a,0.01,500,`,
    `"a, ""b"".h5",'=a,0.01,600,4000`,
    '',
  ]);
  expect(() => free('V')).toThrow('/=a is in kA in this file, which cannot be shown in V.');
  expect(() => free('A', axes.toReversed())).toThrow('In this file, /r belongs to axis 1 of /=a.');
});

test('any path, field and slice survive being written as a source', () => {
  const name = fc.string({ minLength: 1, unit: fc.constantFrom(...'a1 []:,#&*ψ\n') });
  const slice = fc.tuple(fc.nat(), fc.option(fc.nat()));
  const address = fc.record(
    { path: name.map((own) => `/g/${own}`), field: name.map((own) => `f${own}`), slice },
    { requiredKeys: ['path'] },
  );
  fc.assert(
    fc.property(address, (given) => void expect(parseSource(formatSource(given))).toEqual(given)),
    SEEDED,
  );
});

test('the nearest frame is found among rising, repeated, unordered and missing times', () => {
  const times = fc.array(
    fc.oneof({ arbitrary: fc.integer({ min: -20, max: 20 }), weight: 20 }, fc.constant(NaN)),
  );
  fc.assert(
    fc.property(times, fc.boolean(), fc.double({ min: -30, max: 30, noNaN: true }), (given, sorts, time) => {
      const values = Float64Array.of(...given, 0);
      if (sorts) values.sort();
      const distances = [...values].filter(Number.isFinite).map((own) => Math.abs(own - time));
      expect(Math.abs(values[frameAt(values, time)] - time)).toBe(Math.min(...distances));
    }),
    { ...SEEDED, numRuns: 500 },
  );
});

test('ranges give the bytes of a 6 GB file, from a cache that forgets, in few requests when read through', () => {
  const size = 6e9 + 7;
  const fetched: number[] = [];
  const byteAt = (position: number) => position % 251;
  const pattern = Uint8Array.from({ length: 2 ** 22 + 251 }, (_, i) => byteAt(i));
  const source = rangeSource(
    size,
    (start, end) => (fetched.push(end - start), pattern.subarray(byteAt(start), byteAt(start) + end - start)),
  );
  const position = fc.oneof(
    fc.integer({ min: 0, max: 1e6 }),
    fc.nat(3e5).map((back) => size - back),
  );
  fc.assert(
    fc.property(position, fc.nat(3e5), (from, length) => {
      const target = new Uint8Array(length);
      const count = source.read(target, from);
      expect(count).toBe(Math.min(length, size - from));
      expect(target.subarray(0, count).every((byte, i) => byte === byteAt(from + i))).toBe(true);
    }),
    SEEDED,
  );
  const requestsOf = (work: () => unknown) => ((fetched.length = 0), work(), fetched.length);
  const readHeader = () => source.read(new Uint8Array(10), 0);
  const readThrough = (from: number, count: number, length: number) => () =>
    range(count, from, length).forEach((at) => source.read(new Uint8Array(length), at));
  readHeader();
  // Frames pass without pushing the metadata out, but nothing stays without bound.
  expect(requestsOf(readThrough(1e9, 400, 250_000))).toBeLessThan(110);
  expect([requestsOf(readHeader), requestsOf(readThrough(1e9, 1, 250_000))]).toEqual([0, 1]);
  expect(requestsOf(readThrough(2e9, 5000, 16_000))).toBeLessThan(90);
  expect(requestsOf(readHeader)).toBe(1);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { indexFile } from '../../src/graphs/read/indexFile';
import { bytesSource } from '../../src/hdf5/byteSource';
import { inspectFile } from '../../src/hdf5/inspectFile';
import { offsetsOf, sizeOf, stridesOf } from '../../src/model/files/box';
import { installedPlugins } from '../../workers/installedPlugins';
import { openGraphs, range } from '../graphData/support';
import { classicNetcdf, type ClassicFile } from '../support/classicNetcdf';
import { openForTest } from '../support/dataFile';

const SEEDED = { seed: 11, numRuns: 200 };
const check = (bytes: Uint8Array) => indexFile(bytesSource(bytes), Infinity);

/** As TRANSP writes it: units in capitals and padded, and a radius for each time. */
const transp = classicNetcdf({
  dimensions: { TIME3: 2, X: 2 },
  variables: {
    TIME3: { along: ['TIME3'], data: ['float', [1.5, 2]], attributes: { units: 'SECONDS    ' } },
    X: { along: ['TIME3', 'X'], data: ['float', [0.25, 0.75, 0.5, 1]], attributes: { units: '     ' } },
    NE: {
      along: ['TIME3', 'X'],
      data: ['double', [4e13, 3e13, 2e13, 1e13]],
      attributes: { units: 'N/CM**3  ' },
    },
  },
});

test('any box of any variable is read, among any others, with either size of offset', async () => {
  const length = fc.integer({ min: 1, max: 5 });
  const variable = fc.record({
    along: fc.subarray(['time', 'a', 'b']),
    type: fc.constantFrom('byte', 'short', 'int', 'float', 'double' as const),
    cuts: fc.array(fc.tuple(fc.nat(), fc.nat()), { minLength: 3, maxLength: 3 }),
  });
  const dimensions = fc.record({ a: length, time: length, b: length });
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(1, 2),
      dimensions,
      fc.array(variable, { minLength: 1, maxLength: 4 }),
      async (version, dimensions, all) => {
        const shapes = all.map(({ along }) => along.map((name) => dimensions[name as 'a']));
        const variables = Object.fromEntries(
          all.map(({ along, type }, i) => [
            `v${i}`,
            { along, data: [type, range(sizeOf(shapes[i]), -60 - i)] },
          ]),
        );
        const file = await openForTest(classicNetcdf({ version, dimensions, variables } as ClassicFile));
        all.forEach(({ cuts }, i) => {
          const start = shapes[i].map((own, axis) => cuts[axis][0] % own);
          const box = {
            start,
            count: shapes[i].map((own, axis) => 1 + (cuts[axis][1] % (own - start[axis]))),
          };
          expect(file.read({ path: `/v${i}` }, box).values).toEqual(
            offsetsOf(box, stridesOf(shapes[i])).map((at) => at - 60 - i),
          );
        });
      },
    ),
    SEEDED,
  );
});

test('values are unpacked, fills are gaps, and characters are text', async () => {
  const packing: ClassicFile['attributes'] = {
    scale_factor: ['float', [0.5]],
    add_offset: ['double', [10]],
    _FillValue: ['byte', [-1]],
    units: 'µs',
  };
  const file = await openForTest(
    classicNetcdf({
      dimensions: { time: 3, letters: 5 },
      attributes: { history: 'x'.repeat(100_000) },
      variables: {
        time: { along: ['time'], data: ['double', [0, 1, 2]] },
        τ: { along: ['time'], data: ['byte', [-4, -1, 6]], attributes: packing },
        counts: { along: ['time'], data: ['short', [1, -32767, 3]] },
        pixels: { along: ['time'], data: ['byte', [1, -2, 3]], attributes: { _Unsigned: 'true' } },
        device: { along: ['letters'], data: ['char', 'JET  '] },
        names: { along: ['time', 'letters'], data: ['char', 'one\0\0two\0\0three'] },
      },
    }),
  );
  const values = (path: string) => [...file.read({ path }).values];
  expect(['/τ', '/counts', '/pixels'].map(values)).toEqual([
    [8, NaN, 13],
    [1, NaN, 3],
    [1, 254, 3],
  ]);
  expect(
    ['/τ', '/time', '/device', '/names', '/', '/letters'].map((path) => file.describe({ path })),
  ).toMatchObject([
    { unit: 'µs', type: 'int8', axes: ['/time'] },
    { axes: [null] },
    { text: 'JET' },
    { message: 'not_numeric', shape: [3] },
    { message: 'not_numeric' },
    { message: 'not_found' },
  ]);
});

test("TRANSP's profiles are offered in SI units, each on the radius of its own time", async () => {
  const [{ x, y }] = (await openGraphs(transp)).auto('EDENS').lines(1);
  expect([...x, ...y.map((density) => Math.round(density / 1e19))]).toEqual([0.5, 1, 2, 1]);
});

test('a frame of a 6 GB file costs its own bytes, with or without a count of records', async () => {
  const [records, width] = [1_500_000, 1000];
  const small = classicNetcdf({
    version: 2,
    dimensions: { time: 1, x: width },
    variables: { a: { along: ['time', 'x'], data: ['float', range(width)] } },
  });
  const size = small.length + 4 * width * (records - 1);
  for (const stated of [records, 0xffffffff]) {
    small.writeUInt32BE(stated, 4);
    let read = 0;
    const file = await openForTest({
      size,
      read(target, at) {
        read += target.length;
        return at < small.length
          ? bytesSource(small).read(target, at) && target.length
          : bytesSource(small).read(target, at - size + small.length);
      },
    });
    expect([...file.read({ path: '/a' }, { start: [records - 1, 0], count: [1, width] }).values]).toEqual(
      range(width),
    );
    expect(read).toBeLessThan(50_000);
  }
});

test('a file that is cut short or of a later kind is refused, and one without variables is empty', async () => {
  for (const length of range(transp.length - 4, 4))
    expect((await check(transp.subarray(0, length))).open).toBe('truncated');
  expect(await check(Buffer.from(transp).fill(5, 3, 4))).toMatchObject({
    open: 'not_hdf5',
    detail: expect.stringContaining('nccopy'),
  });
  expect(await check(classicNetcdf({ dimensions: {}, variables: {} }))).toMatchObject({
    index: { entries: [], complete: true },
  });
});

test('a damaged header gives a refusal or a listing, and never an exception', async () => {
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 4, max: transp.length - 1 }), fc.nat(255), async (at, byte) => {
      const source = bytesSource(Buffer.from(transp).fill(byte, at, at + 1));
      const inspection = await inspectFile(source, installedPlugins, undefined, Infinity);
      expect('detail' in inspection ? inspection.detail : 'listed').toMatch(
        /listed|classic netCDF|truncated/,
      );
    }),
    { ...SEEDED, numRuns: 500 },
  );
});

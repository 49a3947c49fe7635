// OMAS files of many slices: their surveys, and searches that run out of time.
import { rmSync } from 'node:fs';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { mappingSearch } from '../../src/graphs/read/autoMap/autoMap';
import { describeGraph } from '../../src/graphs/read/describeGraph';
import { FileGraphs } from '../../src/graphs/read/fileGraphs';
import { readFrame } from '../../src/graphs/read/readFrame';
import { bytesSource } from '../../src/hdf5/byteSource';
import { installedPlugins } from '../../workers/installedPlugins';
import { Client, signUp } from '../support/client';
import { openForTest } from '../support/dataFile';
import { sampleFile } from '../support/sampleFile';
import { newDataDir, startServer } from '../support/server';
import { query } from '../support/stored';
import { imasFile } from './imasForms';
import { openGraphs, put, range } from './support';

const SLICES = 300;
const GRAPHS = ['MEP', 'PBP', 'IP'];
const axis = range(17, 1);
const omas = await imasFile('OMAS', {
  equilibrium: {
    ids_properties: { homogeneous_time: 0 },
    time_slice: range(SLICES).map((t) => ({
      time: t / 8,
      global_quantities: { ...(t !== 100 && { ip: t }), psi_axis: t, psi_boundary: t + 1 },
      boundary: { outline: { r: range(t === 211 ? 9 : 3, 1), z: range(t === 211 ? 9 : 3) } },
      profiles_2d: [{ grid: { dim1: axis, dim2: axis }, psi: axis.map((r) => axis.map(() => r + t)) }],
    })),
  },
});

test('a long series has the shape and the values of its members, whatever their types, units and links', async () => {
  const member = fc.record({
    kind: fc.constantFrom('plain', 'plain', 'int', 'kA', 'soft', 'broken', 'absent', 'missing'),
    length: fc.integer({ min: 1, max: 4 }),
  });
  await fc.assert(
    fc.asyncProperty(
      fc.array(member, { minLength: 33, maxLength: 40 }),
      fc.boolean(),
      async (members, isScalar) => {
        const valuesOf = (i: number) => range(isScalar ? 1 : members[i].length, i);
        const bytes = await sampleFile((file) =>
          members.forEach(({ kind }, i) => {
            const [path, shape] = [`/s/${i}/a`, isScalar ? [] : [members[i].length]];
            put(file, `/s/${i}/other`, valuesOf(i), { shape });
            if (i === 0) put(file, path, valuesOf(i), { shape, units: 'A' });
            else if (kind === 'soft' || kind === 'broken')
              file.create_soft_link(`/s/${i}/${kind === 'soft' ? 'other' : 'gone'}`, path);
            else if (kind === 'int') put(file, path, Int16Array.from(valuesOf(i)), { shape });
            else if (kind === 'missing') put(file, path, valuesOf(i).fill(9.969209968386869e36), { shape });
            else if (kind !== 'absent')
              put(file, path, valuesOf(i), { shape, units: kind === 'kA' ? kind : undefined });
          }),
        );
        const file = await openForTest(bytes);
        const rows = members.map((_, i) => {
          const { message, unit } = file.describe({ path: `/s/${i}/a` });
          return message
            ? []
            : [...file.read({ path: `/s/${i}/a` }).values].map((value) => value * (unit === 'kA' ? 1000 : 1));
        });
        const width = Math.max(...rows.map(({ length }) => length));
        expect(file.describe({ path: '/s/*/a' }).shape).toEqual([
          members.length,
          ...(isScalar ? [] : [width]),
        ]);
        expect([...file.read({ path: '/s/*/a' }).values]).toEqual(
          rows.flatMap((row) => range(width).map((i) => row[i] ?? NaN)),
        );
      },
    ),
    { seed: 3, numRuns: 20 },
  );
});

test(
  'a search that never has time still ends, a slice at a time, with the same graphs',
  { tags: 'long' },
  async () => {
    const graphs = new FileGraphs(await openForTest(omas));
    const search = mappingSearch(graphs, graphs.file.list().entries);
    let turns = 1;
    while (!search(() => false).complete) turns++;
    const { found } = await openGraphs(omas);
    expect([Object.keys(found.certain), search(() => false)]).toEqual([GRAPHS, found]);
    expect(turns).toBeGreaterThan(SLICES);
  },
);

test('with the stored surveys, a frame reads only its own slice, and a signal none', async () => {
  const { found } = await openGraphs(omas);
  let reads = 0;
  const source = bytesSource(omas);
  const graphs = await FileGraphs.open(
    { ...source, read: (target, at) => (reads++, source.read(target, at)) },
    installedPlugins,
    () => JSON.parse(JSON.stringify(found.surveys)),
  );
  onTestFinished(() => graphs.file.close());
  const [map, boundary, current] = GRAPHS.map((template) =>
    graphs.plan({ template, mapping: found.certain[template].mapping }),
  );
  expect(describeGraph(map).times).toHaveLength(SLICES);
  expect(readFrame(map, 200)).toMatchObject({ time: 25, valueRange: [201, 217], plasma: { axis: 200 } });
  expect(readFrame(boundary, 211).xRange).toEqual([1, 9]);
  expect(readFrame(current, 0)).toMatchObject({
    lines: [{ y: Float64Array.from(range(SLICES).with(100, NaN)) }],
  });
  expect(reads).toBeLessThan(SLICES);
});

test('a search that timed out is not taken for finished, and the listing is made again too', async () => {
  const DATA_DIR = newDataDir();
  const [server, hasty] = [
    await startServer({ DATA_DIR }),
    await startServer({ DATA_DIR, FILE_CHECK_SECONDS: '0.001' }),
  ];
  onTestFinished(async () => {
    await Promise.all([server.stop(), hasty.stop()]);
    rmSync(DATA_DIR, { recursive: true });
  });
  const owner = await signUp(server.url, 'Owner');
  const { id } = (await owner.upload(owner.workspaceId, 'omas.h5', omas)).body;
  const at = `/workspaces/${owner.workspaceId}/files/${id}`;
  const index = await owner.ok(`GET ${at}/contents/`);
  await query(DATA_DIR, 'update files set auto_map_version = 0 where id = ?', id);
  await query(DATA_DIR, "delete from graph_mappings where graph_id != 'MEP' and file_id = ?", id);
  expect([index.complete, index.entries.length > 10 * SLICES]).toEqual([true, true]);
  const cut = JSON.stringify({ ...index, entries: [], complete: false });
  await query(DATA_DIR, 'update file_indexes set search = null, text = ? where file_id = ?', cut, id);

  expect(Object.keys(await new Client(hasty.url, owner.headers).ok(`GET ${at}/mappings/`))).toEqual(['MEP']);
  expect(Object.keys(await owner.ok(`GET ${at}/mappings/`))).toEqual(GRAPHS);
  expect(await owner.ok(`GET ${at}/contents/`)).toEqual(index);
  const [time, other] = ['time', 'profiles_2d/*/psi'].map((node) => `/equilibrium/time_slice/*/${node}`);
  expect((await owner.ok(`GET ${at}/surveys/`)).series[time].values).toEqual(range(SLICES, 0, 1 / 8));
  expect((await owner.ok(`GET ${at}/surveys/?path=${other}`)).series).toEqual({
    [other]: { shape: [SLICES, 1, 17, 17], first: 0 },
  });
  expect(server.log() + hasty.log()).toBe('');
});

import { rmSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { classicNetcdf, type ClassicFile } from '../support/classicNetcdf';
import { admit, Client, signUp } from '../support/client';
import { sampleFile } from '../support/sampleFile';
import { newDataDir, startServer } from '../support/server';
import { query } from '../support/stored';
import { imasFile } from './imasForms';
import { items, put, range } from './support';

const DATA_DIR = newDataDir();
const server = await startServer({ DATA_DIR });
afterAll(async () => {
  await server.stop();
  rmSync(DATA_DIR, { recursive: true });
  expect(server.log()).toBe('');
});
const [owner, viewer] = await Promise.all([signUp(server.url, 'Owner'), signUp(server.url, 'Viewer')]);
const FILES = `/workspaces/${owner.workspaceId}/files`;

async function upload(name: string, bytes: Uint8Array) {
  const { body } = await owner.upload(owner.workspaceId, name, bytes);
  return { ...body, at: `${FILES}/${body.id}` };
}

const run = await sampleFile((file) => {
  const signal = (name: string, data: number[], ...axes: number[][]) => {
    put(file, `/NSFS/OUTPUT/${name}/data`, data, { shape: axes.map(({ length }) => length) });
    axes.forEach((values, i) => put(file, `/NSFS/OUTPUT/${name}/dim_${i}`, values));
  };
  const times = range(3, 0.1, 0.1);
  signal('IP', range(1000).with(437, 9e6).with(2, NaN), range(1000));
  signal('EDENS', range(6, 1), times, [0, 1]);
  signal('PSIRZ', range(12, 0, 1e5), times, [-1, 1], [1, 2]);
  signal('BDRY', range(18, 1), times, range(3), range(2));
  for (const name of ['PROBES001', 'PROBES002']) signal(name, range(3), times);
});

const shot = (timeUnit: string) =>
  sampleFile((file) => {
    put(file, '/rogowski', [1.23456, 2, 3, 4]);
    put(file, '/short', [1, 2, 3], { units: 'V' });
    put(file, '/matrix', range(20), { shape: [4, 5] });
    put(file, '/clock', [0, 1, 2, 3], { units: timeUnit });
    put(file, '/note', 'text');
  });

test('the catalogue is served in both spellings, in order', async () => {
  const visitor = new Client(server.url);
  const templates = await visitor.ok('GET /dicts/graph_templates/');
  expect(await visitor.ok('GET /dicts/graph-templates')).toEqual(templates);
  expect(
    templates
      .slice(0, 8)
      .map(({ key, type }: any) => `${key} ${type.name}`)
      .join(),
  ).toBe('MEP 2D,TCV XY,TCC XY,TCL XY,PBP PB,MCE XY,XP1PE XY,XP2PE XY');
  const groups = await visitor.ok('GET /dicts/group-templates/');
  expect(groups.map(({ name }: any) => name).join()).toBe(
    'Equilibrium,Global,Shape,Profiles,Coils,Magnetics,Energy,Pedestal,Density,Flux,Solver',
  );
});

test('an upload comes back mapped, and scripts read its graphs in SI units', async () => {
  const file = await upload('run.h5', run);
  expect(file.graphs).toEqual(['MEP', 'PBP', 'IP', 'EDENS', 'PROBES']);
  expect((await owner.ok(`GET ${FILES}/?page=1&pageSize=1000`)).results[0].graphs).toEqual(file.graphs);
  const read = (graph: string) => owner.ok(`GET ${file.at}/graphs/${graph}`);

  const map = await read('MEP?firstFrame=true');
  expect(map).toMatchObject({
    graph: { key: 'MEP' },
    frames: [0],
    units: { x: 's', y: 'Wb' },
    shape: { x: 3, extra_dimension1: 2 },
  });
  expect(map.data).toMatchObject({ extra_dimension1: [1, 2], extra_dimension2: [-1, 1] });
  expect([map.data.x.length, map.data.y.length, map.data.y[0][1][0]]).toEqual([
    3,
    1,
    expect.closeTo(4 * Math.PI, 9),
  ]);
  // The last time is 0.30000000000000004 ms.
  expect((await read('MEP/?first_frame=false&x_min=0.0002&x_max=0.0003')).frames).toEqual([1, 2]);
  expect((await read('EDENS?frame=2')).data).toMatchObject({ x: [0, 1], y: [[5e19, 6e19]] });
  expect((await read('PBP?limit=2')).data.y[1]).toEqual([
    [13, 14],
    [15, 16],
    [17, 18],
    [13, 14],
  ]);
  expect(await read('PROBES')).toMatchObject({
    traces: ['PROBES001', 'PROBES002'],
    data: {
      y: [
        [0, 1, 2],
        [0, 1, 2],
      ],
    },
  });
  expect((await read('IP?xMax=0.003')).data).toMatchObject({
    x: [0, 0.001, 0.002, 0.003],
    y: [0, 1, null, 3],
  });
  const { data } = await read('IP?limit=10');
  expect([data.x.length, data.x[data.y.indexOf(9e6)]]).toEqual([10, 0.437]);

  for (const [graph, status, text] of [
    ['IP?limit=0', 400, 'limit must be a whole number'],
    ['IP?x_min=soon', 400, 'x_min must be a number'],
    ['IP?first_frame=maybe', 400, 'first_frame must be true or false'],
    ['MEP?frame=3', 400, 'There is no frame 3'],
    ['VLOOP', 404, 'not mapped'],
    ['NOPE', 404, 'Graph not found'],
  ] as const) {
    const answer = await owner.call(`GET ${file.at}/graphs/${graph}`);
    expect([answer.status, answer.body.errors[0].detail], graph).toEqual([
      status,
      expect.stringContaining(text),
    ]);
  }
});

test('a reply past the limit is refused, and a part of it is given', async () => {
  const bytes = await sampleFile((file) => put(file, '/adc', new Int8Array(1_100_000)));
  const file = await upload('long.h5', bytes);
  await owner.ok(`POST ${file.at}/graphs/IP/map`, items({ y: '/adc A', x: '@index' }));
  expect((await owner.call(`GET ${file.at}/graphs/IP`)).body.errors[0].detail).toMatch(
    /2,200,000 values, and the limit is 2,000,000/,
  );
  expect(await owner.ok(`GET ${file.at}/graphs/IP?x_min=1099998`)).toMatchObject({
    data: { x: [1099998, 1099999] },
    units: { x: null },
  });
});

test('a mapping is checked, saved, offered to the next file in its own units, and removed', async () => {
  const first = await upload('first.h5', await shot('ms'));
  const MAP = `${first.at}/graphs/IP/map`;
  const { sources, variables, mapping } = await owner.ok(`GET ${MAP}`);
  expect([first.graphs, mapping, variables[0].units]).toEqual([[], [], ['A', 'kA', 'MA']]);
  expect(sources.map(({ path }: any) => path)).toEqual([
    '/clock',
    '/matrix',
    '/rogowski',
    '/short',
    '@index',
    '@sampling',
  ]);
  expect(sources[2]).toMatchObject({
    name: 'rogowski',
    unit: null,
    dimension: 1,
    is_special: false,
    preview: [1.23456, 2, 3],
  });

  const good = items({ y: '/rogowski kA', x: '/clock' });
  for (const [body, attr, text] of [
    [{ y: '/rogowski' }, null, 'must be a JSON list'],
    [[{ variable: 'z', source: '/clock' }], '0.variable', 'Variable must be'],
    [good.slice(0, 1), 'x', 'Time needs a source'],
    [[...good, good[0]], 'y', 'given twice'],
    [items({ y: '/rogowski kA', x: '/clock', y2: '/clock' }), 'y2', 'has no variable y2'],
    [items({ y: '/rogowski', x: '/clock' }), 'y', 'needs a unit'],
    [items({ y: '/rogowski V', x: '/clock' }), 'y', '"V" is not a unit of Ip'],
    [items({ y: '/short', x: '/clock' }), 'y', 'The source is in V'],
    [items({ y: '/gone A', x: '/clock' }), 'y', 'nothing at /gone'],
    [items({ y: '/note A', x: '/clock' }), 'y', 'It is text'],
    [items({ y: '@index', x: '/clock' }), 'y', 'cannot come from @index'],
    [items({ y: '/matrix//[9,:] A', x: '/clock' }), 'y', 'The slice does not fit'],
    [items({ y: '/matrix A', x: '/clock' }), null, 'too many dimensions'],
    [items({ y: '/short A', x: '/clock' }), null, 'The lengths differ'],
    [items({ y: '/rogowski A', x: '@sampling s' }), null, 'no attributes t0 and dt'],
  ] as const) {
    const answer = await owner.call(`POST ${MAP}`, body);
    expect([answer.status, answer.body.type, answer.body.errors], text).toMatchObject([
      400,
      'validation_error',
      [{ attr, detail: expect.stringContaining(text) }],
    ]);
  }
  expect((await owner.ok(`GET ${first.at}/`)).graphs).toEqual([]);
  expect(await owner.ok(`POST ${MAP}/`, good)).toEqual(items({ y: '/rogowski kA', x: '/clock ms' }));
  expect((await owner.ok(`GET ${first.at}/graphs/IP/`)).data).toMatchObject({
    x: [0, 0.001, 0.002, 0.003],
    y: [expect.closeTo(1234.56, 9), 2000, 3000, 4000],
  });

  const next = await upload('next.h5', await shot('s'));
  expect(await owner.ok(`GET ${next.at}/mapping-offers`)).toEqual([
    {
      graph: 'IP',
      mapping: items({ y: '/rogowski kA', x: '/clock s' }),
      from: { id: first.id, original_name: 'first.h5' },
    },
  ]);
  const elsewhere = (await viewer.upload(viewer.workspaceId, 'next.h5', await shot('s'))).body;
  expect(
    await viewer.ok(`GET /workspaces/${viewer.workspaceId}/files/${elsewhere.id}/mapping_offers/`),
  ).toEqual([]);

  await owner.ok(`POST ${MAP}`, []);
  expect([
    (await owner.ok(`GET ${first.at}/`)).graphs,
    await owner.ok(`GET ${next.at}/mapping_offers/`),
  ]).toEqual([[], []]);
  await owner.ok(`DELETE ${first.at}/`);
  expect((await owner.call(`GET ${MAP}`)).status).toBe(404);
});

test('a file stored before mapping existed is mapped when it is opened, but for what was unmapped by hand', async () => {
  const file = await upload('old.h5', run);
  await query(DATA_DIR, "update files set graphs = '[]', auto_map_version = 0 where id = ?", file.id);
  await query(DATA_DIR, 'delete from graph_mappings where file_id = ?', file.id);
  await owner.ok(`POST ${file.at}/graphs/PBP/map`, []);
  expect(Object.keys(await owner.ok(`GET ${file.at}/mappings/`))).toEqual(['MEP', 'IP', 'EDENS', 'PROBES']);
  expect((await owner.ok(`GET ${file.at}/`)).graphs).toHaveLength(4);
});

test('the wrong times that release 0.1.0 stored are corrected, but not where they were mapped by hand', async () => {
  const time_slice = [0.3, 0.4].map((time) => ({ time, global_quantities: { ip: 1, q_95: 3 } }));
  const equilibrium = { ids_properties: { homogeneous_time: 0 }, time: [0, 1], time_slice };
  const file = await upload('own.h5', await imasFile('backend', { equilibrium }));
  // As that release wrote it.
  const stored = (node: string, unit: string) =>
    `{"mapping":[{"variable":"y","source":"/equilibrium/time_slice[]&global_quantities&${node}","source_unit":"${unit}"},{"variable":"x","source":"/equilibrium/time","source_unit":"s"}],"statedUnits":{"y":"${unit}","x":"s"}}`;
  await query(DATA_DIR, 'update files set auto_map_version = 1 where id = ?', file.id);
  await query(DATA_DIR, 'update file_indexes set search = null where file_id = ?', file.id);
  for (const row of [
    ['layout', stored('ip', 'A'), 'IP'],
    ['hand', stored('q_95', '1'), 'Q95'],
  ]) {
    await query(
      DATA_DIR,
      'update graph_mappings set origin = ?, text = ? where graph_id = ? and file_id = ?',
      ...row,
      file.id,
    );
  }
  const timesOf = async (key: string) => (await owner.ok(`GET ${file.at}/graphs/${key}`)).data.x;
  expect([await timesOf('IP'), await timesOf('Q95')]).toEqual([
    [0.3, 0.4],
    [0, 1],
  ]);
  await owner.ok(`POST ${file.at}/graphs/Q95/map/automatic`);
  expect(await timesOf('Q95')).toEqual([0.3, 0.4]);
});

test("a layout's mapping can be had back after it was removed or replaced", async () => {
  const file = await upload('again.h5', run);
  const [MAP, automatic] = [`${file.at}/graphs/IP/map`, (await owner.ok(`GET ${file.at}/mappings/`)).IP];
  for (const byHand of [[], items({ y: '/NSFS/OUTPUT/IP/data kA', x: '@index' })]) {
    await owner.ok(`POST ${MAP}`, byHand);
    expect(await owner.ok(`GET ${MAP}/automatic`)).toEqual(automatic);
    expect(await owner.ok(`POST ${MAP}/automatic`)).toEqual(automatic);
    expect([(await owner.ok(`GET ${MAP}`)).mapping, (await owner.ok(`GET ${file.at}/`)).graphs]).toEqual([
      automatic,
      file.graphs,
    ]);
  }
  const NONE = `${file.at}/graphs/VLOOP/map/automatic`;
  expect(await owner.ok(`GET ${NONE}`)).toEqual([]);
  expect(await owner.call(`POST ${NONE}`)).toMatchObject({
    status: 404,
    body: { errors: [{ code: 'not_mapped' }] },
  });
});

test('a TRANSP file in classic netCDF is taken, mapped and read', async () => {
  const variables: ClassicFile['variables'] = {
    time: { along: ['time'], data: ['double', [1, 2]], attributes: { units: 'SECONDS' } },
    PCUR: { along: ['time'], data: ['float', [3, 4]], attributes: { units: 'KAMPS' } },
  };
  const file = await upload('12345A01.CDF', classicNetcdf({ dimensions: { time: 2 }, variables }));
  const [{ graph, mapping }] = await owner.ok(`GET ${file.at}/mapping_offers/`);
  await owner.ok(`POST ${file.at}/graphs/${graph}/map`, mapping);
  expect((await owner.ok(`GET ${file.at}/graphs/IP`)).data).toMatchObject({ x: [1, 2], y: [3000, 4000] });
});

test('readers read, only editors map, and a file is not found through another workspace', async () => {
  const file = await upload('shared.h5', run);
  const visitor = new Client(server.url);
  const statuses = async (client: Client, at = file.at) => {
    const reads = ['graphs/IP', 'graphs/IP/map', 'mappings', 'mapping_offers', 'sources'].map((path) =>
      client.call(`GET ${at}/${path}`),
    );
    const distinct = new Set((await Promise.all(reads)).map(({ status }) => status));
    return [...distinct, (await client.call(`POST ${at}/graphs/Q/map`, [])).status];
  };
  expect([await statuses(viewer), await statuses(visitor)]).toEqual([
    [404, 404],
    [403, 403],
  ]);
  expect(await statuses(viewer, `/workspaces/${viewer.workspaceId}/files/${file.id}`)).toEqual([404, 404]);
  await admit(owner, owner.workspaceId, viewer, 'VIEWER');
  await owner.ok(`PATCH /workspaces/${owner.workspaceId}/`, { access: 'READONLY' });
  expect([await statuses(owner), await statuses(viewer), await statuses(visitor)]).toEqual([
    [200, 200],
    [200, 403],
    [200, 403],
  ]);
});

test('a read that passes the deadline is ended, and the server goes on', async () => {
  const file = await upload('slow.h5', run);
  const hasty = await startServer({ DATA_DIR, FILE_CHECK_SECONDS: '0.001' });
  try {
    const client = new Client(hasty.url, owner.headers);
    expect((await client.call(`GET ${file.at}/graphs/IP`)).body.errors[0].code).toBe('read_timed_out');
    expect(Object.keys(await client.ok(`GET ${file.at}/mappings/`))).toEqual(file.graphs);
  } finally {
    await hasty.stop();
  }
});

import { rmSync } from 'node:fs';
import { range } from 'es-toolkit';
import { afterAll, expect, test } from 'vitest';
import { signUp } from '../support/client';
import { Scans, singleRun, smallScan } from '../support/scans';
import { newDataDir, startServer } from '../support/server';
import { presetInput, Simulations } from '../support/simulations';

const settings = { DATA_DIR: newDataDir(), RUN_WORKERS: '1' };
let server = await startServer(settings);
afterAll(async () => {
  await server.stop();
  rmSync(settings.DATA_DIR, { recursive: true });
});
const [ada, bo] = await Promise.all(['Ada', 'Bo'].map((name) => signUp(server.url, name)));
const scans = new Scans(ada, ada.workspaceId);

test('a scan survives a kill and a stop, and has each single run once', async () => {
  const scan = await smallScan(100);
  const id = await scans.start(scan);
  await scans.until(id, ({ finished }) => finished > 5);
  await server.stop('SIGKILL');
  server = await startServer(settings);
  ada.url = bo.url = server.url;
  const stopped = await ada.ok(`POST ${scans.path}/${id}/stop/`);
  expect([stopped.status, stopped.finished < 100]).toEqual(['stopped', true]);
  await Promise.all([0, 1].map(() => ada.ok(`POST ${scans.path}/${id}/submit/`)));

  const { points, finished } = await scans.done(id);
  expect([finished, points.map(({ index }: any) => index).sort((a: number, b: number) => a - b)]).toEqual([
    100,
    range(100),
  ]);
  for (const point of [points[0], points[50], points[99]])
    expect(point).toMatchObject(await singleRun(scan, point.values));
  expect((await scans.read(id, 98)).points).toEqual(points.slice(98));
});

test("a long scan is one user's turn, and lets that user's own runs through", async () => {
  const id = await scans.start(await smallScan(5000, 200));
  await scans.until(id, ({ finished }) => finished > 0);
  const other = new Scans(bo, bo.workspaceId);
  const own = new Simulations(ada, ada.workspaceId);
  const run = await own.start('isttok2024', { ...(await presetInput('isttok2024')), steps_num: 2 });
  await other.done(await other.start(await smallScan(2)));
  expect((await own.ended(run)).status.name).toBe('done');
  expect((await scans.read(id, 10_000)).finished).toBeLessThan(2500);
  await ada.ok(`DELETE ${scans.path}/${id}/`);
  expect((await ada.call(`GET ${scans.path}/${id}/`)).status).toBe(404);
});

test('results found elsewhere are stored once, and the server runs only the rest', async () => {
  const scan = await smallScan(3);
  const { points } = await scans.done(await scans.start(scan));
  const id = await scans.start(scan, false);
  const marked = { ...points[0], warnings: ['From the page'] };
  const store = (list: object[]) => ada.call(`POST ${scans.path}/${id}/points/`, { points: list });
  await store([marked, marked]);
  expect((await store([points[0]])).body).toMatchObject({ status: 'stopped', finished: 1 });
  expect((await store([{ ...marked, index: 3 }])).body.errors[0].attr).toBe('points.0.index');
  await ada.ok(`POST ${scans.path}/${id}/submit/`);
  expect((await scans.done(id)).points).toEqual(expect.arrayContaining([marked, points[1], points[2]]));
});

test.each([
  [
    { vary: [{ key: 'ip', from: 1, to: 2, count: 1e9 }] },
    'scan',
    /1,000,000,000 runs, which would take about/,
  ],
  [{ vary: [{ key: 'ipp', values: [1, 2] }] }, 'scan.ipp', /Did you mean "ip"/],
  [{ twin: 'absent' }, 'scan.twin', /no digital twin/],
  [{ name: ' ' }, 'scan.name', /required/],
])('%j is refused by its field', async (change, attr, detail) => {
  const { status, body } = await ada.call(`POST ${scans.path}/`, {
    scan: { ...(await smallScan(2)), ...change },
  });
  expect([status, body.errors[0].attr, body.errors[0].detail]).toEqual([
    400,
    attr,
    expect.stringMatching(detail),
  ]);
});

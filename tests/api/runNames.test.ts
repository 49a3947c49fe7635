import { rmSync } from 'node:fs';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { up } from '../../src/store/migrations/006-run-names';
import { openStore } from '../../src/store/store';
import { signUp } from '../support/client';
import { enginesFor } from '../support/engines';
import { newDataDir, startServer, type TestServer } from '../support/server';
import { presetInput, Simulations } from '../support/simulations';

const TWIN = 'isttok2024';
const input = { ...(await presetInput(TWIN)), steps_num: 2 };
let server: TestServer;

beforeAll(async () => void (server = await startServer()));
afterAll(() => server.stop());

async function newRuns(name: string) {
  const user = await signUp(server.url, name);
  const runs = new Simulations(user, user.workspaceId);
  const rename = (id: string, name: unknown) => user.call(`PATCH ${runs.path}/${id}/`, { name });
  const found = async (query: Record<string, string>) =>
    (await user.ok(`GET ${runs.path}/?${new URLSearchParams(query)}`)).results.map(({ name }: any) => name);
  return { user, runs, rename, found };
}

test('a run and its file share a name, by which both are found', async () => {
  const { user, runs, rename, found } = await newRuns('Namer');
  const unnamed = await runs.ended(await runs.start(TWIN, input, { name: [] }));
  const standard = `ISTTOK ${unnamed.id.slice(0, 8)}`;
  expect([unnamed.name, unnamed.file.original_name]).toEqual([standard, `${standard}.h5`]);
  const named = await runs.ended(await runs.start(TWIN, input, { name: ' 50% Ökonomie ' }));
  expect(named.file.original_name).toBe('50% Ökonomie.h5');

  expect(await found({ search: '% ök' })).toEqual(['50% Ökonomie']);
  expect(await found({ search: '_' })).toEqual([]);
  expect(await found({ search: 'isttok' })).toEqual(['50% Ökonomie', standard]);
  expect(await found({ file_id: unnamed.file.id })).toEqual([standard]);

  expect((await rename(named.id, 'Ip 3/4')).body).toMatchObject({
    name: 'Ip 3/4',
    file: { original_name: 'Ip 3-4.h5' },
  });
  expect([await found({ search: 'ök' }), await found({ search: 'ip 3' })]).toEqual([[], ['Ip 3/4']]);
  expect((await user.ok(`GET /workspaces/${user.workspaceId}/files/?search=IP 3`)).count).toBe(1);

  for (const name of [' ', 'a\nb', 'x'.repeat(101), 7]) {
    const { status, body } = await rename(named.id, name);
    expect([status, body.errors[0].attr]).toEqual([400, 'name']);
  }
  const tooLong = await user.call(`POST ${runs.path}/`, { digital_twin: TWIN, input, name: 'x'.repeat(101) });
  expect(tooLong.body.errors).toMatchObject([
    { attr: 'name', detail: 'Name must be at most 100 characters long' },
  ]);
  const stranger = await newRuns('Stranger');
  expect((await stranger.rename(named.id, 'Mine')).status).toBe(404);
  expect(await stranger.found({ file_id: named.file.id })).toEqual([]);
});

test('a run that is renamed while it runs gives its file the new name', async () => {
  const { runs, rename } = await newRuns('Hasty');
  const id = await runs.start(TWIN, { ...input, steps_num: 30_000, time_step: 1e-7 }, { name: 'Before' });
  await runs.until(id, ({ progress }) => progress.steps > 0);
  expect((await rename(id, 'After')).body.file).toBe(null);
  await runs.abort(id);
  expect((await runs.ended(id)).file.original_name).toBe('After.h5');
});

test('the migration names earlier runs as new ones are named', async () => {
  const DATA_DIR = newDataDir();
  const own = await startServer({ DATA_DIR, RUN_WORKERS: '0' });
  onTestFinished(() => own.stop().then(() => rmSync(DATA_DIR, { recursive: true })));
  const user = await signUp(own.url, 'Early');
  const runs = new Simulations(user, user.workspaceId);
  const suites = await user.ok('GET /dicts/simulation_suites/');
  await runs.start(TWIN, input, {
    preset: suites.find((suite: any) => suite.digital_twin.id === TWIN).preset.id,
  });
  await runs.start('d3d2024', await presetInput('d3d2024'));
  await own.stop();

  const store = await openStore({ DATA_DIR, ...(await enginesFor(DATA_DIR)) });
  onTestFinished(() => store.close());
  const names = () =>
    store.db.selectFrom('simulations').select(['name', 'search_name']).orderBy('id').execute();
  const before = await names();
  expect(before).toHaveLength(2);
  for (const column of ['name', 'search_name'])
    await store.db.schema.alterTable('simulations').dropColumn(column).execute();
  await up(store.db as any);
  expect(await names()).toEqual(before);
});

import { execFile, execFileSync, spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import {
  appendFileSync,
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { readSettings } from '../../src/api/settings';
import { withBlobsPinned } from '../../src/store/looseBlobs';
import { openStore } from '../../src/store/store';
import { loadPreset } from '../../src/twins';
import { scratchFolder } from '../support/cli';
import { admit, Client, signUp } from '../support/client';
import { blobsIn } from '../support/dataDir';
import { freshEngines, withoutEngines } from '../support/engines';
import { sampleFile } from '../support/sampleFile';
import { Scans, smallScan } from '../support/scans';
import { startServer } from '../support/server';
import { PATIENTLY } from '../support/tab';

type Environment = Record<string, string>;
const { path } = scratchFolder();
const source = { DATA_DIR: path('source') };
let server = await startServer(source);
afterAll(() => server.stop());

const cli = (env: Environment, ...args: string[]) =>
  new Promise<{ code: unknown; stdout: string; stderr: string }>((resolve) =>
    execFile(process.execPath, ['bin/separatrix.js', ...args], { env }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    ),
  );
const SUCCESS = { code: 0, stderr: expect.not.stringMatching(/error|warning/) };
const sha256 = (bytes: Uint8Array) => createHash('sha256').update(bytes).digest('hex');

const owner = await signUp(server.url, 'Owner');
const W = `/workspaces/${owner.workspaceId}`;
const bytes = await sampleFile();
const input = { ...(await loadPreset('isttok2024')).input, steps_num: 5 };
const { signals } = (input as any).steps[0];
const submit = (parent_id?: string) =>
  owner.ok(`POST ${W}/simulations/`, { digital_twin: 'isttok2024', input, parent_id });
const allEnded = (client: Client) =>
  expect
    .poll(
      async () =>
        (await client.ok(`GET ${W}/simulations/`)).results.filter((run: any) => run.status.name !== 'done'),
      PATIENTLY,
    )
    .toEqual([]);

await admit(owner, owner.workspaceId, await signUp(server.url, 'Guest'), 'EDITOR');
await owner.ok('PUT /me/preferences/', { preferences: '{"graphSettings":"ψ"}' });
await owner.ok(`POST ${W}/collaborators/invitees/`, { role: 'VIEWER' });
const { key } = await owner.ok(`POST ${W}/api_keys/`, { alias: 'script' });
// More than one batch of the file indexes.
for (let i = 0; i < 20; i++) await owner.upload(owner.workspaceId, `shot ${i}.h5`, bytes);
await submit((await submit()).id);
const scans = new Scans(owner, owner.workspaceId);
await scans.done(await scans.start(await smallScan(2)));
const stepped = await owner.ok(`POST ${W}/simulations/init/`, { digital_twin: 'isttok2024', input });
const step = (client: Client, step: number) =>
  client.ok(`POST ${W}/simulations/step/${stepped.id}/`, { step, signals });
for (const number of [0, 1]) await step(owner, number);

async function serve(env: Environment) {
  const started = await startServer(env);
  onTestFinished(() => started.stop());
  return new Client(started.url, owner.headers);
}

/** Every row that lasts, and every byte that the rows name. */
async function contents(env: Environment) {
  const store = await openStore(readSettings(env));
  const rows: Record<string, unknown> = {};
  const sqlite = new Sqlite(join(source.DATA_DIR, 'separatrix.sqlite'));
  const tables = sqlite.prepare("select name from sqlite_master where type = 'table'").pluck().all() as any[];
  sqlite.close();
  for (const table of tables.filter((name) => !/^(kysely_|rate_counters|loose_blobs|run_queue)/.test(name))) {
    rows[table] = (await store.db.selectFrom(table).selectAll().execute())
      .map((row) => JSON.stringify(row))
      .sort();
  }
  for (const name of readdirSync(join(source.DATA_DIR, 'files'))) {
    rows[name] = sha256(Buffer.concat(await (await store.blobs.read(name)).toArray()));
  }
  await store.close();
  return rows;
}

test('a file that is deleted during a backup keeps its bytes until the backup ends', async () => {
  const count = () => readdirSync(join(source.DATA_DIR, 'files')).length;
  await allEnded(owner);
  const before = count();
  const { body: file } = await owner.upload(owner.workspaceId, 'brief.h5', bytes);
  const store = await openStore(readSettings(source));
  onTestFinished(() => store.close());
  await withBlobsPinned(store.db, async () => {
    await owner.ok(`DELETE ${W}/files/${file.id}/`);
    expect(count()).toBe(before + 1);
  });
  await store.tidy();
  expect(count()).toBe(before);
});

test('a backup taken under load restores whole', async () => {
  let isLoaded = true;
  let changes = 0;
  const load = [0, 1, 2].map(async () => {
    for (; isLoaded; changes++) {
      const { body } = await owner.upload(owner.workspaceId, 'churn.h5', bytes);
      await owner.ok(`PATCH ${W}/`, { description: `Change ${changes}` });
      await owner.ok(`DELETE ${W}/files/${body.id}/`);
    }
  });
  await expect.poll(() => changes, PATIENTLY).toBeGreaterThan(0);
  for (let i = 0; i < 4; i++) await submit();
  const before = changes;
  const saved = await cli(source, 'backup', path('loaded'));
  isLoaded = false;
  await Promise.all(load);
  expect(saved).toMatchObject(SUCCESS);
  expect(changes).toBeGreaterThan(before);

  const target = { DATA_DIR: path('restored') };
  expect(await cli(target, 'restore', path('loaded'))).toMatchObject(SUCCESS);
  const client = await serve(target);
  await allEnded(client);
  const { results } = await new Client(client.url, { 'x-api-key': key }).ok(`GET ${W}/files/`);
  expect(results.filter((file: any) => file.original_name.startsWith('shot'))).toHaveLength(20);
  expect(results.filter((file: any) => file.file_source === 'simulated')).toHaveLength(6);
  for (const file of results) {
    const download = await client.ok(`GET ${W}/files/${file.id}/download/`);
    expect(download.length).toBe(file.original_size);
    if (file.file_source !== 'simulated') expect(sha256(download)).toBe(sha256(bytes));
  }
  expect(await step(client, 2)).toEqual(await step(owner, 2));
  await allEnded(owner);
});

test('what is damaged, newer or in the way is refused, and nothing is changed', async () => {
  const edit = (file: string, change: (manifest: any) => object) =>
    writeFileSync(file, JSON.stringify(change(JSON.parse(readFileSync(file, 'utf8')))));
  const blob = (folder: string) => join(folder, 'files', readdirSync(join(folder, 'files'))[0]);
  const damages: [RegExp, (folder: string) => void][] = [
    [/not a finished backup/, (folder) => rmSync(join(folder, 'backup.json'))],
    [/damaged: its separatrix.sqlite/, (folder) => appendFileSync(join(folder, 'separatrix.sqlite'), 'x')],
    [/damaged: the .* has changed/, (folder) => appendFileSync(blob(folder), 'x')],
    [/damaged: the .* is missing/, (folder) => rmSync(blob(folder))],
    [
      /newer release/,
      (folder) => edit(join(folder, 'backup.json'), (manifest) => ({ ...manifest, version: 2 })),
    ],
    [
      /newer release \(migration 999/,
      (folder) => {
        const file = join(folder, 'separatrix.sqlite');
        new Sqlite(file).exec("insert into kysely_migration values ('999-future', '9999')").close();
        edit(join(folder, 'backup.json'), (manifest) => ({
          ...manifest,
          database: sha256(readFileSync(file)),
        }));
      },
    ],
  ];
  const target = { DATA_DIR: path('second try') };
  for (const [i, [message, damage]] of damages.entries()) {
    cpSync(path('loaded'), path(`damaged ${i}`), { recursive: true });
    damage(path(`damaged ${i}`));
    expect(await cli(target, 'restore', path(`damaged ${i}`))).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(message),
    });
  }
  expect(blobsIn(target.DATA_DIR).filter((name) => name.startsWith('incoming'))).toEqual([]);
  expect((await cli(target, 'restore', path('loaded'))).code).toBe(0);
  expect((await cli(target, 'restore', path('loaded'))).stderr).toMatch(/already has accounts/);
  expect((await cli(source, 'backup', path('loaded'))).stderr).toMatch(/not empty/);
  expect((await cli({ DATA_DIR: path('misspelt') }, 'backup', path('none'))).stderr).toMatch(/no database/);

  rmSync(blob(target.DATA_DIR));
  expect(await cli(target, 'backup', path('partial'))).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/is missing from the source/),
  });
});

test("a backup clears the folders of killed ones, and leaves a running one's and other people's", async () => {
  // A named pipe in place of a file holds a backup up in mid-copy.
  const held = { DATA_DIR: path('held') };
  await cli(held, 'restore', path('loaded'));
  const pipe = join(held.DATA_DIR, 'files', readdirSync(join(held.DATA_DIR, 'files'))[0]);
  rmSync(pipe);
  execFileSync('mkfifo', [pipe]);
  const place = (name = '') => join(path('backups'), name);
  const parts = () =>
    readdirSync(place())
      .filter((name) => name.includes('.part-'))
      .sort();
  for (const [name, entry] of [
    ['before a reboot.part-abc123', 'files'],
    ['thesis.part-abc123', 'chapters'],
  ]) {
    mkdirSync(join(place(name), entry), { recursive: true });
    utimesSync(place(name), 0, 0);
  }
  const child = spawn(process.execPath, ['bin/separatrix.js', 'backup', place('monday')], { env: held });
  onTestFinished(() => void child.kill('SIGKILL'));
  await expect.poll(() => readdirSync(place(parts()[0])), PATIENTLY).toContain('incoming');

  expect(await cli(source, 'backup', place('tuesday'))).toMatchObject(SUCCESS);
  expect(parts()).toEqual([expect.stringMatching(/^monday/), 'thesis.part-abc123']);
  child.kill('SIGKILL');
  await once(child, 'exit');
  expect(await cli(source, 'backup', place('wednesday'))).toMatchObject(SUCCESS);
  expect(parts()).toEqual(['thesis.part-abc123']);
  expect(readdirSync(place('wednesday')).sort()).toEqual(['backup.json', 'files', 'separatrix.sqlite']);
});

test('a migrated installation equals its source, and so does its backup on SQLite again', async ({
  skip,
}) => {
  skip(!!withoutEngines, withoutEngines);
  const { DATABASE_URL, ...s3 } = await freshEngines();
  const migrate = () => cli({ ...source, ...s3 }, 'migrate', '--to', DATABASE_URL);
  expect((await migrate()).stderr).toMatch(/A server is using/);
  await server.stop();
  const original = await contents(source);
  expect(await migrate()).toMatchObject(SUCCESS);
  expect(await contents(source)).toEqual(original);

  const cluster = { DATA_DIR: path('cluster'), DATABASE_URL, ...s3 };
  expect(await contents(cluster)).toEqual(original);
  expect((await cli(cluster, 'backup', path('of cluster'))).code).toBe(0);
  expect((await cli({ DATA_DIR: path('back') }, 'restore', path('of cluster'))).code).toBe(0);
  expect(await contents({ DATA_DIR: path('back') })).toEqual(original);

  server = await startServer(source);
  expect(await step(await serve(cluster), 3)).toEqual(await step(new Client(server.url, owner.headers), 3));
});

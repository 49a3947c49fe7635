// What release 0.1.0 stored opens whole. README.md says how the data was made.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { mapValues, omit } from 'es-toolkit';
import { expect, onTestFinished, test } from 'vitest';
import { graphLayoutSettings, graphSettings } from '../../src/graphs/graphSettings';
import { graphSaverPresets } from '../../src/graphs/imagePreset';
import { readPreference } from '../../src/model/platform/preferences';
import { importDrawing } from '../../src/model/replica/file';
import { savedReplicas } from '../../src/model/replica/savedList';
import { scratchFolder } from '../support/cli';
import { Client, logIn, signUp } from '../support/client';
import { withDatabase } from '../support/dataDir';
import { freshEngines, withoutEngines } from '../support/engines';
import { askPostgres } from '../support/engineServers';
import { startServer } from '../support/server';
import { Simulations } from '../support/simulations';

type Environment = Record<string, string>;
const { folder, path } = scratchFolder();
execFileSync('tar', ['-xzf', join(import.meta.dirname, '0.1.0.tar.gz'), '--no-same-owner', '-C', folder]);
const facts = JSON.parse(readFileSync(path('facts.json'), 'utf8'));
const W = `/workspaces/${facts.workspaceId}`;

/** The physics has been corrected since, which moves these first 75 µs by a few thousandths. */
const nearly = (values: number[]) =>
  values.map((value) => expect.closeTo(value, -Math.log10(1e-2 * Math.max(...values.map(Math.abs)))));

/** Log-ins and invites last a month, and the archive is older. */
async function prolongTokens({ DATA_DIR, DATABASE_URL }: Environment) {
  const text = "update invites set expires_at = '2999'; update user_tokens set expires_at = '2999'";
  if (DATABASE_URL) await askPostgres(DATABASE_URL, text);
  else withDatabase(DATA_DIR, (db) => db.exec(text));
}

async function checkRecords(url: string) {
  const as = (who: string) => new Client(url, facts.accounts[who]?.headers);
  for (const { who, path, body } of facts.answers) {
    // A file may gain graphs, which `checkFiles` allows for.
    const lasting = JSON.parse(JSON.stringify(body), (_, value) =>
      value?.original_name ? omit(value, ['graphs', 'last_update_time']) : value,
    );
    expect(await as(who).ok(`GET ${path}`), `${path} for ${who}`).toMatchObject(lasting);
  }
  for (const [who, { email, key }] of Object.entries<any>(facts.accounts)) {
    expect((await new Client(url, { 'x-api-key': key }).ok(`GET ${W}/`)).role).toBe(who.toUpperCase());
    expect((await (await logIn(url, email)).ok('GET /auth/user/')).first_name).toBe(who);
  }
  const newcomer = await signUp(url, 'Newcomer');
  expect((await newcomer.ok(`POST /workspaces/collaborators/verify/?token=${facts.inviteToken}`)).role).toBe(
    'VIEWER',
  );

  const { preferences } = await as('Owner').ok('GET /me/preferences/');
  expect(readPreference(preferences, graphSettings).lineWidth).toBe(4);
  expect(readPreference(preferences, graphLayoutSettings)).toMatchObject({
    columns: 3,
    hiddenGraphs: ['TCV'],
  });
  expect(readPreference(preferences, graphSaverPresets).presets.map(({ title }) => title)).toEqual([
    'preset',
    'Paper',
  ]);
  const [{ data }] = savedReplicas(
    (await as('Owner').ok('GET /me/replica_builder_persistence/')).persistence,
  );
  expect(importDrawing(data).shapes).toMatchObject((data as any).shapes);
}

async function checkFiles(client: Client) {
  for (const { id, sha256, graphs, data } of facts.files) {
    const at = `${W}/files/${id}`;
    expect(
      createHash('sha256')
        .update(await client.ok(`GET ${at}/download/`))
        .digest('hex'),
    ).toBe(sha256);
    for (const graph in data)
      expect((await client.ok(`GET ${at}/graphs/${graph}/`)).data).toEqual(data[graph]);
    expect((await client.ok(`GET ${at}/`)).graphs).toEqual(expect.arrayContaining(graphs));
  }
  const mappings = await client.ok(`GET ${W}/files/${facts.uploadId}/mappings/`);
  expect(mapValues(mappings, ([{ source }]) => source)).toEqual({
    IP: '/rogowski',
    VLOOP: '/NSFS/OUTPUT/VLOOP/data',
  });
}

async function checkUnfinished(client: Client) {
  const runs = new Simulations(client, facts.workspaceId);
  const { finished, waiting, open } = facts.simulations;
  async function currentOf(id: string) {
    const { status, file } = await runs.ended(id);
    expect(status.name).toBe('done');
    return (await client.ok(`GET ${W}/files/${file.id}/graphs/IP/`)).data;
  }
  const released = await currentOf(finished);
  expect(await currentOf(waiting)).toEqual({ ...released, y: nearly(released.y) });

  const given = facts.given.slice(0, 2);
  // The first of these repeats a step whose reply might have been lost.
  for (const posted of facts.posted.slice(1)) {
    const results = await runs.take(open, posted);
    const { ip, loops } = facts.given[posted.step];
    expect(Object.keys(results)).toEqual(expect.arrayContaining(Object.keys(facts.given[0])));
    expect(results).toMatchObject({ ip: nearly([ip])[0], loops: nearly(loops) });
    given[posted.step] ??= results;
  }
  expect((await currentOf(open)).y).toEqual(nearly(given.map(({ ip }: any) => ip)));
  expect((await runs.ended(open)).warnings).toContainEqual(expect.stringContaining('solved again'));
  expect((await client.ok(`GET ${W}/simulations/${open}/`)).input.steps).toMatchObject(facts.posted);
}

async function checkWhole(env: Environment) {
  await prolongTokens(env);
  // Without workers, the run that was waiting still waits.
  let server = await startServer({ ...env, RUN_WORKERS: '0' });
  onTestFinished(() => server.stop());
  await checkRecords(server.url);
  await checkFiles(new Client(server.url, facts.accounts.Viewer.headers));
  await server.stop();
  expect(server.log()).toBe('');

  server = await startServer(env);
  await checkUnfinished(new Client(server.url, { 'x-api-key': facts.accounts.Editor.key }));
  expect(server.log()).toBe('');
}

async function restoreAndCheck(env: Environment) {
  execFileSync(process.execPath, ['bin/separatrix.js', 'restore', path('backup')], { env, stdio: 'pipe' });
  await checkWhole(env);
}

test('its DATA_DIR opens whole', () => checkWhole({ DATA_DIR: path('data') }));

test('its backup restores whole', () => restoreAndCheck({ DATA_DIR: path('restored') }));

test('its backup restores whole on PostgreSQL and S3', async ({ skip }) => {
  skip(!!withoutEngines, withoutEngines);
  await restoreAndCheck({ DATA_DIR: path('cluster'), ...(await freshEngines()) });
});

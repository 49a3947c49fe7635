// Callers that arrive at the same moment, at two servers that share their data.
import { rmSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { LIMITS } from '../../src/model/platform/limits';
import { Client, logIn, registration, type Answer } from '../support/client';
import { sampleFile } from '../support/sampleFile';
import { newDataDir, startServer, type TestServer } from '../support/server';
import { presetInput } from '../support/simulations';
import { query, storedBlobs } from '../support/stored';

const DATA_DIR = newDataDir();
const input = { ...(await presetInput('isttok2024')), steps_num: 2 };
const submission = { digital_twin: 'isttok2024', input };

let servers: TestServer[];
let owner: Client;
beforeAll(async () => {
  const env = { DATA_DIR, REGISTRATION: 'invite', RUN_WORKERS: '0', MAX_STEP_SESSIONS: '2' };
  // They also race to create the tables.
  servers = await Promise.all([startServer(env), startServer(env)]);
});
afterAll(async () => {
  await Promise.all(servers.map((server) => server.stop()));
  rmSync(DATA_DIR, { recursive: true });
  expect(servers.map((server) => server.log()).join('')).toBe('');
});

function atOnce(who: Client, count: number, call: (client: Client, index: number) => Promise<Answer>) {
  return Promise.all(
    Array.from({ length: count }, (_, i) => call(new Client(servers[i % 2].url, who.headers), i)),
  );
}
const statuses = (answers: Answer[]) => answers.map(({ status }) => status).sort();
const newWorkspace = async () =>
  `/workspaces/${(await owner.ok('POST /workspaces/', { name: crypto.randomUUID() })).id}`;

test('only one account is the first, which needs no invite', async () => {
  const answers = await atOnce(new Client(''), 4, (client) =>
    client.call('POST /auth/user/', registration('First')),
  );
  expect(statuses(answers)).toEqual([201, 403, 403, 403]);
  owner = await logIn(servers[0].url, answers.find(({ status }) => status === 201)!.body.email);
});

test('a name is given once', async () => {
  const answers = await atOnce(owner, 6, (client) => client.call('POST /workspaces/', { name: 'Wanted' }));
  expect(statuses(answers)).toEqual([201, 400, 400, 400, 400, 400]);
});

test('somebody who opens several invites joins once, and uses up one', async () => {
  const invite = async (at: string) =>
    (await owner.ok(`POST ${at}/collaborators/invitees/`, { role: 'VIEWER' })).token;
  const account = { ...registration('Guest'), invite: await invite(await newWorkspace()) };
  const { email } = await new Client(servers[0].url).ok('POST /auth/user/', account);
  const guest = await logIn(servers[0].url, email);
  const at = await newWorkspace();
  const tokens = await Promise.all(Array(6).fill(at).map(invite));
  const answers = await atOnce(guest, 6, (client, i) =>
    client.call(`POST /workspaces/collaborators/verify/?token=${tokens[i]}`),
  );
  expect(answers.map(({ body }) => body.role)).toEqual(Array(6).fill('VIEWER'));
  expect(await owner.ok(`GET ${at}/collaborators/invitees/`)).toHaveLength(5);
});

test('the caps on stepped simulations and on queued runs hold exactly', async () => {
  const at = await newWorkspace();
  const inits = await atOnce(owner, 8, (client) => client.call(`POST ${at}/simulations/init/`, submission));
  expect(statuses(inits)).toEqual([201, 201, ...Array(6).fill(429)]);

  const { id } = await owner.ok(`POST ${at}/simulations/`, submission);
  const [row] = await query(DATA_DIR, 'select * from simulations where id = ?', id);
  const columns = Object.keys(row).filter((name) => !['id', 'job_key'].includes(name));
  await query(
    DATA_DIR,
    `with recursive copies(n) as (select 1 union all select n + 1 from copies where n < ${LIMITS.queuedRuns - 3})
    insert into simulations (id, job_key, ${columns}) select id || n, job_key || n, ${columns}
    from simulations, copies where id = ?`,
    id,
  );
  const runs = await atOnce(owner, 8, (client) => client.call(`POST ${at}/simulations/`, submission));
  expect(statuses(runs)).toEqual([201, 201, ...Array(6).fill(429)]);
  await query(DATA_DIR, 'delete from simulations where id like ?', `${id}_%`);
  await owner.ok(`DELETE ${at}/`);
});

test('a workspace that is deleted while files and runs arrive goes with all of them', async () => {
  const bytes = await sampleFile();
  for (let round = 0; round < 3; round++) {
    const at = await newWorkspace();
    const arrivals: Promise<Answer>[] = [];
    const answers = atOnce(owner, 8, (client, i) => {
      arrivals.push(
        i < 2
          ? client.upload(at.split('/')[2], 'a.h5', bytes)
          : client.call(`POST ${at}/simulations/`, submission),
      );
      return arrivals[i];
    });
    await Promise.race(arrivals);
    await owner.ok(`DELETE ${at}/`);
    expect(statuses(await answers).filter((status) => status !== 201 && status !== 404)).toEqual([]);
    expect(await storedBlobs(DATA_DIR)).toEqual([]);
  }
});

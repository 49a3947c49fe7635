// What the queue and the claims promise to runners that share a store.
import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { sql } from 'kysely';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { resolveSuite } from '../../src/api/twinCatalogue';
import { claimBlob } from '../../src/store/looseBlobs';
import { claimRun, finishRun, reportProgress } from '../../src/store/runClaims';
import { findSimulation, insertSimulation } from '../../src/store/simulations';
import { closeSession, insertSession } from '../../src/store/stepSessions';
import { openStore, type Store } from '../../src/store/store';
import { DAY, HOUR } from '../../src/store/time';
import { insertUser } from '../../src/store/users';
import { changeWorkspace, insertWorkspace } from '../../src/store/workspaces';
import { enginesFor, onEngines } from '../support/engines';
import { newDataDir } from '../support/server';

let dataDir: string;
let store: Store;
beforeEach(async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  dataDir = newDataDir();
  store = await openStore({ DATA_DIR: dataDir, ...(await enginesFor(dataDir)) });
});
afterEach(async () => {
  vi.useRealTimers();
  await store.close();
  rmSync(dataDir, { recursive: true });
});

async function pass(milliseconds: number) {
  vi.setSystemTime(Date.now() + milliseconds);
  // pg-boss goes by the database's clock.
  const earlier = sql`started_on - ${milliseconds} * interval '1 ms'`;
  if (onEngines) await sql`update pgboss.job set started_on = ${earlier}`.execute(store.db);
}

const done = { result: { status: 'done', steps: 1, reason: null } } as const;

const owners = new Map<string, string>();

/** A new user's, unless it names another workspace of its owner. */
async function newWorkspace(sibling?: string) {
  const names = { first_name: 'Test', last_name: 'Person', organization: '' };
  const email = `${randomUUID()}@example.test`;
  const ownerId = sibling
    ? owners.get(sibling)!
    : (await insertUser(store.db, { ...names, email, password_hash: '', verified_at: null })).id;
  const id = await insertWorkspace(store.db, ownerId, { name: sibling ? email : 'Tested' });
  owners.set(id, ownerId);
  return id;
}

async function add(
  workspace_id: string,
  kind: 'queued' | 'stepped' = 'queued',
  submitted_by = owners.get(workspace_id)!,
) {
  const { db, queue } = store;
  const { choice } = await resolveSuite(db, workspace_id, { digital_twin: 'isttok2024' });
  const given = { workspace_id, submitted_by, kind, steps_num: 1, parent_id: null, choice, warnings: [] };
  const is_saved = kind === 'queued' ? 1 : 0;
  const row = await insertSimulation(db, { ...given, is_saved, job_key: await claimBlob(db) });
  await (kind === 'queued' ? queue.add(db, 'runs', row) : insertSession(db, row));
  await pass(1);
  return row.id;
}

async function start() {
  const delivery = (await store.queue.take('runs'))!;
  const run = (await claimRun(store.db, delivery.jobId))!;
  await pass(1);
  return { delivery, run };
}

test('workspaces take turns, each in its own order', async () => {
  const [a, b, c] = [await newWorkspace(), await newWorkspace(), await newWorkspace()];
  const as = [await add(a), await add(a), await add(a), await add(a)];
  const order: string[] = [];
  async function runNext() {
    const { delivery, run } = await start();
    order.push(run.id);
    await finishRun(store.db, run, done);
    await delivery.finish();
  }
  await runNext();
  const [bs, cs] = [[await add(b), await add(b)], [await add(c)]];
  for (let i = 0; i < 6; i++) await runNext();
  expect(order).toEqual([as[0], cs[0], bs[0], as[1], bs[1], as[2], as[3]]);
  expect(await store.queue.take('runs')).toBeUndefined();
});

test('more workspaces give a user no more turns, and share that user’s', async () => {
  const [a, b] = [await newWorkspace(), await newWorkspace()];
  const [second, third] = [await newWorkspace(a), await newWorkspace(a)];
  const as = [await add(a), await add(second), await add(third), await add(a)];
  // The last is in the other user's workspace, behind that user's own runs.
  const bs = [await add(b), await add(a, 'queued', owners.get(b))];
  const order: string[] = [];
  while (order.length < 6) {
    const { delivery, run } = await start();
    order.push(run.id);
    await finishRun(store.db, run, done);
    await delivery.finish();
  }
  expect(order).toEqual([bs[0], as[1], bs[1], as[2], as[0], as[3]]);
});

test('a user with a run going waits, in every workspace, for one with none', async () => {
  const [a, b] = [await newWorkspace(), await newWorkspace()];
  await add(a);
  await start();
  await add(await newWorkspace(a));
  const ids = [await add(b), await add(b)];
  expect((await start()).run.id).toBe(ids[0]);
});

test('a workspace with a long run going waits for one with none', async () => {
  const [a, b] = [await newWorkspace(), await newWorkspace()];
  await add(a);
  await start();
  await add(a);
  for (let i = 0; i < 2; i++) {
    const id = await add(b);
    const { delivery, run } = await start();
    expect(run.id).toBe(id);
    await delivery.finish();
  }
});

test('a run that falls silent is delivered again within a minute, and only the last attempt counts', async () => {
  const workspaceId = await newWorkspace();
  const id = await add(workspaceId);
  const stalled = await start();
  await pass(20_000);
  await stalled.delivery.renew();
  await pass(20_000);
  expect(await store.queue.take('runs')).toBeUndefined();
  await pass(11_000);
  const next = await start();
  expect(next.run.id).toBe(id);

  expect(await reportProgress(store.db, stalled.run, 5)).toBe('discard');
  await finishRun(store.db, stalled.run, done);
  await stalled.delivery.finish();
  expect(await findSimulation(store.db, workspaceId, id)).toMatchObject({ status: 'running', steps_done: 0 });
  await next.delivery.giveBack();
  await finishRun(store.db, (await start()).run, done);
  expect((await findSimulation(store.db, workspaceId, id))?.status).toBe('done');
  expect(await claimRun(store.db, id)).toBeUndefined();
});

test('an unsaved simulation is forgotten a day after it is closed', async () => {
  const workspaceId = await newWorkspace();
  const [closed, open] = [await add(workspaceId, 'stepped'), await add(workspaceId, 'stepped')];
  await closeSession(store.db, store.queue, closed, () => 'Aborted.');
  const known = async () => {
    await store.tidy();
    return (await store.db.selectFrom('simulations').select('id').orderBy('created_at').execute()).map(
      ({ id }) => id,
    );
  };
  await pass(HOUR);
  expect(await known()).toEqual([closed, open]);
  await pass(DAY);
  expect(await known()).toEqual([open]);
});

test('only a transaction that asks for it skips the wait for the disk', async () => {
  const asked = onEngines ? sql<any>`show synchronous_commit` : sql<any>`pragma synchronous`;
  const level = async (db = store.db) => Object.values((await asked.execute(db)).rows[0])[0];
  const [NORMAL, FULL] = onEngines ? ['off', 'on'] : [1, 2];
  for (let round = 0; round < 2; round++) {
    expect(await Promise.all([store.unsynced(level), level()])).toEqual([NORMAL, FULL]);
    await expect(store.unsynced(() => Promise.reject(new Error('Failed')))).rejects.toThrow('Failed');
    expect(await store.transaction(level)).toBe(FULL);
  }
  if (onEngines) return;
  // A select leaves SQLite's setting as the last write had it.
  const ofLastWrite = async () => (await sql`select * from pragma_synchronous`.execute(store.db)).rows;
  await store.unsynced(level);
  expect(await ofLastWrite()).toEqual([{ synchronous: NORMAL }]);
  await store.db.deleteFrom('rate_counters').execute();
  expect(await ofLastWrite()).toEqual([{ synchronous: FULL }]);
});

test('runners that ask at the same moment each get another run', async () => {
  const workspaceId = await newWorkspace();
  const ids = [];
  while (ids.length < 6) ids.push(await add(workspaceId));
  const deliveries = await Promise.all(Array.from({ length: 8 }, () => store.queue.take('runs')));
  expect(deliveries.flatMap((delivery) => delivery?.jobId ?? []).sort()).toEqual(ids.sort());
});

test('a run whose transaction fails is not queued', async () => {
  const workspace_id = await newWorkspace();
  const id = await add(workspace_id, 'stepped');
  const adding = store.transaction(async (db) => {
    await store.queue.add(db, 'runs', { id, workspace_id });
    throw new Error('Refused');
  });
  await expect(adding).rejects.toThrow('Refused');
  expect(await store.queue.take('runs')).toBeUndefined();
});

test('an empty queue is filled again with what is pending, in its order', async () => {
  const workspaceId = await newWorkspace();
  const ids = [];
  while (ids.length < 5) ids.push(await add(workspaceId));
  await finishRun(store.db, (await start()).run, done);
  await start();
  await sql`delete from ${sql.table(onEngines ? 'pgboss.job' : 'run_queue')}`.execute(store.db);
  await store.requeue();
  for (const id of ids.slice(1)) expect((await start()).run.id).toBe(id);
  expect(await store.queue.take('runs')).toBeUndefined();
});

test('a snapshot sees one moment while another process writes', async () => {
  const other = await openStore({ DATA_DIR: dataDir, ...(await enginesFor(dataDir)) });
  const workspaceId = await newWorkspace();
  const names = (db = store.db) => db.selectFrom('workspaces').select('name').execute();
  await store.snapshot(async (db) => {
    await names(db);
    await other.transaction((db) => changeWorkspace(db, workspaceId, { name: 'Renamed' }));
    expect(await names(db)).toEqual([{ name: 'Tested' }]);
  });
  await other.close();
  expect(await names()).toEqual([{ name: 'Renamed' }]);
});

// pg-boss keeps the jobs, hands them out and takes back those that expire. Version 10 can neither take turns nor
// prolong a job, so those two read and write its documented table `pgboss.job`.
import { randomUUID } from 'node:crypto';
import { CompiledQuery, sql } from 'kysely';
import PgBoss from 'pg-boss';
import type { Transact } from '../engine';
import { diedOnThisMachine, THIS_PROCESS } from '../holders';
import { takeTurns } from '../locks';
import { nextInTurn, type QueueEntry } from '../nextInTurn';
import { LANES, LEASE_MS, type Delivery, type Lane, type RunQueue } from '../runQueue';
import type { Database } from '../tables';
import { now } from '../time';

/** The simulation's row decides when a run is given up. */
const RETRY_LIMIT = 2 ** 30;

const ENTRIES = sql<QueueEntry>`(select id, name as lane,
  data->>'simulation_id' as simulation_id, data->>'workspace_id' as workspace_id, data->>'queued_at' as queued_at,
  case state when 'active' then data->>'holder' end as holder
  from pgboss.job where state <= 'active')`;

export async function startBoss(db: PgBoss.Db): Promise<PgBoss> {
  // Nothing runs on a timer: a finished job is deleted, and `take` asks for expiry when it is due.
  const boss = await new PgBoss({ db, supervise: false, schedule: false }).start();
  for (const name of LANES) await boss.createQueue(name);
  return boss;
}

function within(transaction: Database): PgBoss.ConnectionOptions {
  return { db: { executeSql: (text, values) => transaction.executeQuery(CompiledQuery.raw(text, values)) } };
}

export function bossQueue(boss: PgBoss, db: Database, transaction: Transact): RunQueue {
  function delivery(lane: Lane, id: string, holder: string): Omit<Delivery, 'jobId'> {
    const held = sql`name = ${lane} and id = ${id} and state = 'active' and data->>'holder' = ${holder}`;
    const whileHeld = (work: (options: PgBoss.ConnectionOptions) => Promise<unknown>): Promise<void> =>
      transaction(async (db) => {
        const { rows } = await sql`select from pgboss.job where ${held} for update`.execute(db);
        if (rows.length > 0) await work(within(db));
      });
    return {
      renew: async () => void (await sql`update pgboss.job set started_on = now() where ${held}`.execute(db)),
      finish: () => whileHeld((options) => boss.deleteJob(lane, id, options)),
      giveBack: () => whileHeld((options) => boss.fail(lane, id, {}, options)),
    };
  }

  /** Leases run by the database's clock, so the machines' clocks need not agree. */
  async function freeAbandoned(lane: Lane): Promise<void> {
    const { rows } = await sql<{ id: string; holder: string; overdue: boolean }>`
      select id, data->>'holder' as holder, started_on + expire_in < now() as overdue
      from pgboss.job where name = ${lane} and state = 'active'`.execute(db);
    if (rows.some(({ overdue }) => overdue)) await boss.expire();
    for (const { id, holder } of rows) {
      if (diedOnThisMachine(holder)) await delivery(lane, id, holder).giveBack();
    }
  }

  async function fetchInTurn(db: Database, lane: Lane): Promise<Delivery | undefined> {
    await takeTurns(db, `queue ${lane}`);
    const next = await nextInTurn(db, ENTRIES, lane);
    if (!next) return undefined;
    // A process that has stalled may take a job a second time, and the two deliveries must not be confused.
    const holder = `${THIS_PROCESS} ${randomUUID()}`;
    const chosen = sql`name = ${lane} and id = ${next.id}`;
    // The priority makes pg-boss fetch this job, and is gone before anybody else sees it.
    await sql`update pgboss.job set priority = 1, data = data || ${{ holder }} where ${chosen}`.execute(db);
    const [job] = await boss.fetch(lane, { ...within(db), ignoreStartAfter: true });
    await sql`update pgboss.job set priority = 0 where ${chosen}`.execute(db);
    if (job?.id !== next.id) throw new Error(`pg-boss did not hand out the job ${next.id}.`);
    return { jobId: next.simulation_id, ...delivery(lane, next.id, holder) };
  }

  return {
    async add(transaction, lane, { id, workspace_id }, queued_at = now()) {
      const terms = { expireInSeconds: LEASE_MS / 1000, retryLimit: RETRY_LIMIT };
      const data = { simulation_id: id, workspace_id, queued_at };
      if (!(await boss.send(lane, data, { ...terms, ...within(transaction) }))) {
        throw new Error(`pg-boss has no queue "${lane}".`);
      }
    },

    async take(lane) {
      await freeAbandoned(lane);
      const { rows } =
        await sql`select from pgboss.job where name = ${lane} and state < 'active' limit 1`.execute(db);
      return rows.length === 0 ? undefined : transaction((db) => fetchInTurn(db, lane));
    },
  };
}

// Lists in a large workspace against a small one, and 100 people browsing the large one at once.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { chunk, median, range } from 'es-toolkit';
import { sql } from 'kysely';
import { withoutEngines } from '../scripts/engines.js';
import { addMember } from '../src/store/members';
import { openStore, type Store } from '../src/store/store';
import { fromNow, MINUTE } from '../src/store/time';
import { insertUser } from '../src/store/users';
import { issueToken } from '../src/store/userTokens';
import { loadPreset } from '../src/twins';
import { Client, signUp } from '../tests/support/client';
import { askPostgres, startPostgres } from '../tests/support/engineServers';
import { startServer } from '../tests/support/server';
import { markdownTable } from './docs';

const [SMALL, LARGE] = [100, 10_000];
const USERS = 100;
const ROUNDS = 30;
/** What the app's lists ask for at a time. */
const PAGE = 10;

interface Site {
  at: string;
  size: number;
  people: Client[];
}

/** Copies the one real run and its output, until there are `size` of each. */
async function multiply({ db }: Store, size: number): Promise<void> {
  const file = await db.selectFrom('files').selectAll().executeTakeFirstOrThrow();
  const run = await db.selectFrom('simulations').selectAll().executeTakeFirstOrThrow();
  for (const ages of chunk(range(1, size), 500)) {
    const files = ages.map((age) => {
      const name = `shot ${age} ${age % (size / PAGE) === 1 ? 'wanted' : 'other'}.h5`;
      const created_at = fromNow(-age * MINUTE);
      return { ...file, id: randomUUID(), blob_key: randomUUID(), name, search_name: name, created_at };
    });
    const runs = files.map(({ id, created_at }) => ({
      ...run,
      id: randomUUID(),
      job_key: randomUUID(),
      file_id: id,
      created_at,
    }));
    await db.insertInto('files').values(files).execute();
    await db.insertInto('simulations').values(runs).execute();
  }
  await db.updateTable('workspaces').set({ file_count: size, simulation_count: size }).execute();
}

function admitPeople(store: Store, url: string, workspaceId: string): Promise<Client[]> {
  return store.transaction(async (db) => {
    const people: Client[] = [];
    while (people.length < USERS) {
      const names = { first_name: 'Test', last_name: 'Person', organization: '' };
      const email = `${randomUUID()}@example.test`;
      const { id } = await insertUser(db, { ...names, email, password_hash: '', verified_at: null });
      await addMember(db, workspaceId, id, 'VIEWER');
      people.push(new Client(url, { cookie: `separatrix_session=${await issueToken(db, id, 'session')}` }));
    }
    return people;
  });
}

/** Each size is an installation of its own, so that reading a whole table would show. */
async function withSite<Result>(
  size: number,
  postgres: string | undefined,
  work: (site: Site) => Promise<Result>,
): Promise<Result> {
  if (postgres) await askPostgres(postgres, `create database site_${size}`);
  const env: Record<string, string> = postgres
    ? { DATABASE_URL: new URL(`/site_${size}`, postgres).href }
    : {};
  const server = await startServer(env);
  const store = await openStore({ DATA_DIR: server.dataDir, ...env });
  try {
    const owner = await signUp(server.url, 'Owner');
    const at = `/workspaces/${owner.workspaceId}`;
    const input = { ...(await loadPreset('isttok2024')).input, steps_num: 2 };
    const { id } = await owner.ok(`POST ${at}/simulations/`, { digital_twin: 'isttok2024', input });
    while (!(await owner.ok(`GET ${at}/simulations/${id}/status/`)).finished_at) await sleep(100);
    await multiply(store, size);
    // What autovacuum does by itself to tables that grow over months.
    if (postgres) await sql`vacuum analyze`.execute(store.db);
    return await work({ at, size, people: await admitPeople(store, server.url, owner.workspaceId) });
  } finally {
    await store.close();
    await server.stop();
  }
}

/** The middle page is the slowest, since a page is counted off from the nearer end. */
const LISTS: Record<string, (size: number) => string> = {
  'Files, first page': () => 'files2/?page=1',
  'Files, middle page': (size) => `files2/?page=${size / PAGE / 2}`,
  'Files, search': () => 'files2/?search=wanted',
  'Runs, first page': () => 'simulations/?page=1',
  'Runs, middle page': (size) => `simulations/?page=${size / PAGE / 2}`,
};

/** Milliseconds for each site. They take turns, so that other load meets them alike. */
async function timeList(sites: Site[], path: (size: number) => string): Promise<number[]> {
  const times = sites.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, { at, size, people }] of sites.entries()) {
      const start = performance.now();
      const { results } = await people[0].ok(`GET ${at}/${path(size)}&page_size=${PAGE}`);
      times[index].push(performance.now() - start);
      if (results.length < PAGE) throw new Error(`${path(size)} gave only ${results.length} items.`);
    }
  }
  return times.map(median);
}

/** Nobody pauses between two requests. */
async function browseAtOnce({ at, size, people }: Site): Promise<string> {
  const times: number[] = [];
  let errors = 0;
  const began = performance.now();
  await Promise.all(
    people.map(async (person, index) => {
      async function get(path: string): Promise<{ results?: { id: string }[] }> {
        const start = performance.now();
        const answer = await person.call(`GET ${at}/${path}`).catch(() => undefined);
        times.push(performance.now() - start);
        if (answer?.status !== 200) errors++;
        return answer?.body ?? {};
      }
      await get('');
      for (const page of [1, 1 + ((index * 37) % (size / PAGE))]) {
        const files = await get(`files2/?page=${page}&page_size=${PAGE}`);
        await get(`files/${files.results?.[0].id}/`);
        const runs = await get(`simulations/?page=${page}&page_size=${PAGE}`);
        await get(`simulations/${runs.results?.[0].id}/status/`);
      }
      await get(`files2/?search=shot+${index}&page_size=${PAGE}`);
    }),
  );
  const rate = (1000 * times.length) / (performance.now() - began);
  return `${errors} errors in ${times.length} requests, ${rate.toFixed(0)} a second, with a median wait of ${median(times).toFixed(0)} ms`;
}

function measure(engine: string, postgres?: string): Promise<{ rows: string[][]; crowd: string }> {
  return withSite(SMALL, postgres, (small) =>
    withSite(LARGE, postgres, async (large) => {
      const crowd = `On ${engine}, ${USERS} people browsing the larger workspace at once got ${await browseAtOnce(large)}.`;
      // The small one's code is to be as warm.
      await browseAtOnce(small);
      const rows: string[][] = [];
      for (const [list, path] of Object.entries(LISTS)) {
        const [few, many] = await timeList([small, large], path);
        rows.push([
          engine,
          list,
          `${few.toFixed(1)} ms`,
          `${many.toFixed(1)} ms`,
          `${(many / few).toFixed(2)}×`,
        ]);
      }
      return { rows, crowd };
    }),
  );
}

export async function benchBrowsing(): Promise<string> {
  const results = [await measure('SQLite')];
  if (withoutEngines) {
    results.push({ rows: [], crowd: `PostgreSQL was not measured: that ${withoutEngines}.` });
  } else {
    const postgres = await startPostgres();
    results.push(await measure('PostgreSQL', postgres.url).finally(postgres.stop));
  }
  const head = ['Database', `Page of ${PAGE}`, '100 files and runs', '10,000 of each', 'Ratio'];
  return [
    markdownTable(
      head,
      results.flatMap(({ rows }) => rows),
    ),
    ...results.map(({ crowd }) => crowd),
  ].join('\n\n');
}

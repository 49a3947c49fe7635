// Two API processes behind a proxy, and two runners. Each has a folder of its own, as on a machine of its own.
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { Client, signUp } from '../support/client';
import { freshEngines, objectsIn, withoutEngines, type EngineSettings } from '../support/engines';
import { askPostgres, startPostgres } from '../support/engineServers';
import { Scans, singleRun, smallScan } from '../support/scans';
import { newDataDir, startRunner, startServer, type TestServer } from '../support/server';
import { inProcess, presetInput, Simulations } from '../support/simulations';

const RUNS = 50;
const KILLS = 6;
const PATIENTLY = { timeout: 400_000, interval: 200 };
const isttok = await presetInput('isttok2024');

describe.skipIf(withoutEngines)('a cluster', () => {
  const folders = Array.from({ length: 4 }, newDataDir);
  let postgres: Awaited<ReturnType<typeof startPostgres>>;
  let engines: EngineSettings;
  let apis: TestServer[] = [];
  let runners: TestServer[] = [];
  let runs: Simulations;

  let turn = 0;
  const proxy = createServer((asked, answer) => {
    const { method, headers } = asked;
    const onward = request(apis[turn++ % apis.length].url + asked.url, { method, headers }, (reply) =>
      reply.pipe(answer.writeHead(reply.statusCode!, reply.headers)),
    );
    asked.pipe(onward).on('error', () => answer.destroy());
  });

  const runner = (index: number) =>
    startRunner({ ...engines, DATA_DIR: folders[2 + index], RUN_WORKERS: '1' });
  const count = async (where: string) =>
    Number((await askPostgres(postgres.url, `select count(*) from ${where}`))[0].count);
  const statuses = (route: string) =>
    Promise.all([...apis, ...runners].map(async ({ url }) => (await new Client(url).call(route)).status));

  beforeAll(async () => {
    // Its own, since it is restarted.
    postgres = await startPostgres();
    engines = { ...(await freshEngines()), DATABASE_URL: postgres.url };
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    const PUBLIC_URL = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
    const api = (index: number) =>
      startServer({ ...engines, DATA_DIR: folders[index], PUBLIC_URL, RUN_WORKERS: '0' });
    [apis, runners] = await Promise.all([Promise.all([0, 1].map(api)), Promise.all([0, 1].map(runner))]);
    const ada = await signUp(PUBLIC_URL, 'Ada');
    runs = new Simulations(ada, ada.workspaceId);
  });
  afterAll(async () => {
    proxy.close().closeAllConnections();
    await Promise.all([...apis, ...runners].map((process) => process.stop()));
    await postgres.stop();
    for (const folder of folders) rmSync(folder, { recursive: true });
  });

  test(
    `${RUNS} runs each get one output while runners are killed and PostgreSQL crashes`,
    { tags: 'long', timeout: 900_000 },
    async () => {
      const ids: string[] = [];
      while (ids.length < RUNS)
        ids.push(await runs.start('isttok2024', { ...isttok, steps_num: 1 + (ids.length % 3) }));

      const kill = fc.record({ victim: fc.nat(1), delay: fc.nat(600) });
      const plan = fc.sample(fc.noBias(kill), { seed: 10, numRuns: KILLS });
      for (const [round, { victim, delay }] of plan.entries()) {
        const due = (RUNS * (round + 1)) / (KILLS + 2);
        await vi.waitUntil(async () => (await count('files')) >= due, PATIENTLY);
        await sleep(delay);
        await runners[victim].stop('SIGKILL');
        runners[victim] = await runner(victim);
        if (round !== KILLS / 2) continue;
        await postgres.crash(async () => {
          const { status, headers, body } = await runs.client.call(`GET ${runs.path}/`);
          expect([status, headers.get('retry-after'), body.errors[0].code]).toEqual([
            503,
            '5',
            'unavailable',
          ]);
          expect(await statuses('GET /readyz')).toEqual([503, 503, 503, 503]);
          await sleep(2000);
          expect(await statuses('GET /healthz')).toEqual([200, 200, 200, 200]);
        });
      }
      await vi.waitUntil(async () => (await count('pgboss.job')) === 0, PATIENTLY);
      expect(await statuses('GET /readyz')).toEqual([200, 200, 200, 200]);

      const { results } = await runs.client.ok(`GET ${runs.path}/`);
      expect(
        results.map(({ id, status, progress }: any) => [id, status.name, progress.steps]).reverse(),
      ).toEqual(ids.map((id, index) => [id, 'done', 1 + (index % 3)]));
      const files = await runs.client.ok(`GET /workspaces/${runs.workspaceId}/files/`);
      expect(files.count).toBe(RUNS);
      expect(new Set(results.map(({ file }: any) => file.id)).size).toBe(RUNS);
      for (const file of files.results) expect((await runs.download(file)).length).toBe(file.original_size);
      // A job and an output for each, and nothing of the attempts that were cut short.
      await vi.waitFor(async () => expect(await objectsIn(engines)).toHaveLength(2 * RUNS), PATIENTLY);
      expect(
        await count('simulations where starts > 1'),
        'the kills must have met real work',
      ).toBeGreaterThan(0);
      expect(await count('simulations where crashes > 0')).toBe(0);

      const log = [...apis, ...runners].map((process) => process.log()).join('');
      expect(log).toContain('The database does not answer');
      expect(log).not.toContain(new URL(postgres.url).password);
    },
  );

  test(
    'each point of a scan is its single run, while runners are killed at random',
    { tags: 'long', timeout: 400_000 },
    async () => {
      const scans = new Scans(runs.client, runs.workspaceId);
      const scan = await smallScan(100);
      const id = await scans.start(scan);
      const plan = fc.sample(fc.noBias(fc.record({ victim: fc.nat(1), delay: fc.nat(60) })), {
        seed: 21,
        numRuns: 3,
      });
      for (const [round, { victim, delay }] of plan.entries()) {
        await scans.until(id, ({ finished }) => finished > 12 * (round + 1));
        await sleep(delay);
        await runners[victim].stop('SIGKILL');
        if (round === 0)
          expect((await scans.read(id)).status, 'the kills must meet real work').toBe('running');
        runners[victim] = await runner(victim);
      }
      const { points } = await scans.done(id);
      expect(new Set(points.map(({ index }: any) => index)).size).toBe(100);
      for (const point of points) expect(point).toMatchObject(await singleRun(scan, point.values));
      await vi.waitUntil(async () => (await count('pgboss.job')) === 0, PATIENTLY);
    },
  );

  test('a runner that is told to stop hands its run to the other at once', async () => {
    const [leaving, staying] = runners;
    await staying.stop();
    const id = await runs.start('d3d2024', { ...(await presetInput('d3d2024')), steps_num: 30_000 });
    const first = await runs.until(id, ({ progress }) => progress.steps > 0);
    expect(String(await new Client(leaving.url).ok('GET /metrics'))).toContain(
      'kind="queued",status="running"} 1',
    );
    await leaving.stop();
    expect([leaving.child.exitCode, await count("pgboss.job where state = 'retry'")]).toEqual([0, 1]);
    runners = [await runner(1)];
    await runs.until(id, ({ started_at }) => started_at !== first.started_at);
    await runs.abort(id);
    expect((await runs.ended(id)).status.name).toBe('cancelled');
  });

  test('a stepped simulation goes from process to process, and on when one dies', async () => {
    const { signals } = isttok.steps[0];
    const steps = Array.from({ length: 8 }, (_, step) => ({
      step,
      signals: signals.map((value: number) => value * (1 + step / 1e4)),
    }));
    const input = { ...isttok, steps_num: steps.length, steps };
    const expected = await inProcess('isttok2024', input);
    const id = await runs.init('isttok2024', { ...input, steps: undefined }, true);
    for (const step of steps) {
      // It is the one that took the last step.
      if (step.step === 5) await apis.splice((turn - 1) % 2, 1)[0].stop('SIGKILL');
      expect(await runs.take(id, step)).toEqual(expected[step.step]);
    }
    expect(await runs.ended(id)).toMatchObject({
      status: { name: 'done' },
      file: { file_source: 'simulated' },
    });
  });
});

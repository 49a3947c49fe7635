// What a simulation keeps through a kill, an upgrade and a full disk.
import { spawnSync } from 'node:child_process';
import { rmSync, statfsSync, writeFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { encodeJob } from '../../src/formats/nsfsim/job';
import { startRun } from '../../src/library';
import { fromBundle, toBundle } from '../../src/solver/bundle';
import { loadMachine } from '../../src/twins';
import { openOutput, scratchFolder } from '../support/cli';
import { Client, signUp } from '../support/client';
import { newDataDir, startServer } from '../support/server';
import { presetInput, Simulations } from '../support/simulations';
import { overwriteBlob, query, storedBlobs } from '../support/stored';

const scratch = scratchFolder();
const twin = 'd3d2024';
const preset = await presetInput(twin);

async function series(runs: Simulations, file: { id: string }, name: string) {
  const { file: opened, values } = await openOutput(scratch.save(`${file.id}.h5`, await runs.download(file)));
  onTestFinished(() => void opened.close());
  return values(name);
}

async function installation() {
  const DATA_DIR = newDataDir();
  let server = await startServer({ DATA_DIR });
  onTestFinished(async () => {
    await server.stop();
    rmSync(DATA_DIR, { recursive: true });
  });
  const ada = await signUp(server.url, 'Ada');
  const runs = () => new Simulations(new Client(server.url, ada.headers), ada.workspaceId);
  const checkpoints = (id: string) =>
    query(DATA_DIR, 'select * from checkpoints where simulation_id = ? order by steps', id);
  return {
    DATA_DIR,
    runs,
    checkpoints,
    async restart(meanwhile: () => Promise<unknown>) {
      await server.stop('SIGKILL');
      await meanwhile();
      server = await startServer({ DATA_DIR });
    },
    /** Only step 0 reads this temperature, so whatever is solved from there gives other numbers from now on. */
    async spoilStart(id: string, input: object) {
      const [{ job_key }] = await query(DATA_DIR, 'select job_key from simulations where id = ?', id);
      const job = encodeJob(await loadMachine(twin), { ...input, t_e_axis: 0.8 * preset.t_e_axis });
      await overwriteBlob(DATA_DIR, job_key, new TextDecoder().decode(job));
    },
    /** As after an upgrade. */
    async disown(id: string) {
      for (const { blob_key } of await checkpoints(id)) {
        const state = { state: { maker: 'another solver' }, memory: new Uint8Array(8) };
        await overwriteBlob(DATA_DIR, blob_key, toBundle({ version: 1, checkpoint: state, run: state }));
      }
    },
    expectCheckpointsGone: () =>
      vi.waitFor(async () => {
        expect(await query(DATA_DIR, 'select * from checkpoints')).toEqual([]);
        const [{ count }] = await query(
          DATA_DIR,
          'select count(job_key) + count(posted_key) + count(file_id) as count from simulations',
        );
        expect(await storedBlobs(DATA_DIR)).toHaveLength(Number(count));
      }, 30_000),
  };
}

test.for([
  ['goes on from its last checkpoint', false],
  ['starts afresh if another solver made that', true],
] as const)('a run that is killed %s', { tags: ['long'], timeout: 300_000 }, async ([, isUpgraded]) => {
  const site = await installation();
  const input = { ...preset, steps_num: 30_000, time_step: 1e-3, ip_fixed_steps: 30_000 };
  const id = await site.runs().start(twin, input);
  const { steps: stored } = await vi.waitUntil(async () => (await site.checkpoints(id))[0], {
    timeout: 60_000,
  });
  await site.restart(async () => {
    await site.spoilStart(id, input);
    await query(site.DATA_DIR, 'update simulations set steps_done = 0');
    if (isUpgraded) await site.disown(id);
  });
  await site.runs().until(id, ({ progress }) => progress.steps > (isUpgraded ? 0 : stored + 10));
  await site.runs().abort(id);

  const heights = await series(site.runs(), (await site.runs().ended(id)).file, 'ZMAXIS');
  const own = { ...input, steps_num: heights.length, ...(isUpgraded && { t_e_axis: 0.8 * preset.t_e_axis }) };
  const run = await startRun({ twin, input: own });
  expect(heights).toEqual(Array.from(run, () => run.read('zmaxis')));
  await site.expectCheckpointsGone();
});

test('a stepped simulation goes on from its checkpoint, and after an upgrade its file holds what was given', async () => {
  const site = await installation();
  // Long steps are slow to solve, which brings the first checkpoint soon.
  const input = { ...preset, steps_num: 30_000, time_step: 5e-3, ip_fixed_steps: 30_000 };
  const id = await site.runs().init(twin, input, true);
  const run = await startRun({ twin, input });
  const given: number[] = [];
  async function take(fields: object = {}, changes?: object) {
    const results = await site.runs().take(id, { step: given.length, ...fields }, '?only=li,power_heating');
    run.step(changes);
    expect(results).toEqual({ li: run.read('li'), power_heating: run.read('power_heating') });
    given.push(results.li);
  }
  await take(
    { ech1: [2, 0.2, 0.1, 2] },
    { sources: { ech1: { power: 2e6, position: 0.2, halfWidth: 0.1, degree: 2 } } },
  );
  while ((await site.checkpoints(id)).length === 0) for (let i = 0; i < 10; i++) await take();
  await take();

  await site.restart(() => site.spoilStart(id, input));
  await take();
  await take();

  await site.restart(() => site.disown(id));
  const refused = await site.runs().step(id, { step: given.length });
  expect([refused.status, refused.body.errors[0].detail]).toEqual([409, expect.stringContaining('upgraded')]);
  const { file, status } = await site.runs().ended(id);
  expect(status.name).toBe('cancelled');
  expect(await series(site.runs(), file, 'LI')).toEqual(given);
  await site.expectCheckpointsGone();
});

test('results that were stored with another table of quantities keep their names', async () => {
  const site = await installation();
  const id = await site.runs().init(twin, { ...preset, steps_num: 9 }, true);
  const given = await site.runs().take(id, { step: 0 });
  const [{ record }] = await query(site.DATA_DIR, 'select record from step_journal');
  const stored = fromBundle<any>(record);
  const { q0, q95, ...others } = { ...stored.layout, h98: undefined };
  const older = toBundle({ ...stored, layout: { ...others, q0: q95, q95: q0 } });
  await query(site.DATA_DIR, 'update step_journal set record = ?', Buffer.from(older));
  await site.runs().abort(id);
  const { file } = await site.runs().ended(id);
  for (const [name, value] of Object.entries({ Q0: given.q95, Q95: given.q0, LI: given.li, H98: NaN }))
    expect(await series(site.runs(), file, name)).toEqual([value]);
});

test('a journal is kept until its file fits the disk', async ({ skip }) => {
  const canMount = spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'tmpfs', '/tmp']).status === 0;
  skip(
    !canMount || !!process.env.TEST_ON_ENGINES,
    'needs Linux user namespaces, and a folder as the file store',
  );
  const server = await startServer({}, [
    'unshare',
    '-rm',
    'sh',
    '-c',
    'mount -t tmpfs -o size=40m tmpfs "$DATA_DIR" && exec "$@"',
    'sh',
  ]);
  onTestFinished(() => server.stop());
  const ada = await signUp(server.url, 'Ada');
  const runs = new Simulations(ada, ada.workspaceId);
  const id = await runs.init(twin, { ...preset, steps_num: 100 }, true);
  const given = [];
  for (let step = 0; step < 99; step++) given.push((await runs.take(id, { step })).li);
  const disk = `/proc/${server.child.pid}/root${server.dataDir}`;
  const { bavail, bsize } = statfsSync(disk);
  writeFileSync(`${disk}/other`, Buffer.alloc(bavail * bsize - 3e6));
  given.push((await runs.take(id, { step: 99 })).li);
  expect(await runs.status(id)).toMatchObject({
    status: { name: 'running' },
    reason: expect.stringMatching(/disk is full.*steps are kept/),
    file: null,
  });

  rmSync(`${disk}/other`);
  const ended = await runs.ended(id);
  expect(ended).toMatchObject({ status: { name: 'done' }, reason: null });
  expect(await series(runs, ended.file, 'LI')).toEqual(given);
});

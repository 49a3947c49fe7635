import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { rmSync, statfsSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { signUp, type Person } from '../support/client';
import { blobsIn, withDatabase } from '../support/dataDir';
import { sampleFileOfSize } from '../support/sampleFile';
import { newDataDir, startServer } from '../support/server';
import { presetInput, Simulations } from '../support/simulations';

const KILLS = 20;
const digest = (bytes: Buffer) => createHash('sha256').update(bytes).digest('hex');

/** Repeats `step` until the server is gone. Any other failure is the test's. */
async function untilKilled(step: () => Promise<void>) {
  try {
    for (;;) await step();
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    if (!/fetch failed|terminated/.test(message) && !/^(ECONN|EPIPE)/.test(code ?? '')) throw error;
  }
}

test(
  `${KILLS} kills during uploads and edits lose nothing acknowledged and leave no half file`,
  { tags: 'long', timeout: 300_000 },
  async () => {
    const DATA_DIR = newDataDir();
    let server = await startServer({ DATA_DIR });
    onTestFinished(async () => {
      await server.stop();
      rmSync(DATA_DIR, { recursive: true });
    });
    const owner = await signUp(server.url, 'Owner');
    const at = `/workspaces/${owner.workspaceId}`;
    const contents = await Promise.all([1, 2, 3].map((seed) => sampleFileOfSize(seed * 400_000, seed)));

    const stored = new Set<string>();
    const deleted = new Set<string>();
    const keys = new Set<string>();
    let uploads = 0;
    let revision = 0;
    let halfFiles = 0;
    let onUploaded = () => {};

    async function upload(slowly: boolean) {
      const variant = uploads++ % contents.length;
      const { request, finish } = owner.beginUpload(owner.workspaceId, `${variant}.h5`);
      request.write(contents[variant].subarray(0, 200_000));
      if (slowly) await sleep(300);
      request.write(contents[variant].subarray(200_000));
      const { status, body } = await finish();
      expect(status).toBe(201);
      stored.add(body.id);
      onUploaded();
    }

    async function edit() {
      await owner.ok(`PATCH ${at}/`, { description: String(revision + 1) });
      revision++;
      keys.add((await owner.ok(`POST ${at}/api_keys/`, { alias: 'Key' })).id);
      if (stored.size > 8) {
        // Until the answer comes, the file may rightly be there or not.
        const [oldest] = stored;
        stored.delete(oldest);
        await owner.ok(`DELETE ${at}/files/${oldest}/`);
        deleted.add(oldest);
      }
      await sleep(10);
    }

    async function checkEverything() {
      const { results } = await owner.ok(`GET ${at}/files2/?page_size=1000`);
      const ids = results.map(({ id }: any) => id);
      expect(ids).toEqual(expect.arrayContaining([...stored]));
      expect(ids.filter((id: string) => deleted.has(id))).toEqual([]);
      for (const { id, original_name } of results) {
        expect(digest(await owner.ok(`GET ${at}/files/${id}/download/`))).toBe(
          digest(contents[parseInt(original_name)]),
        );
      }
      expect(blobsIn(DATA_DIR)).toHaveLength(results.length);

      expect([revision, revision + 1]).toContain(Number((await owner.ok(`GET ${at}/`)).description));
      const keyIds = new Set((await owner.ok(`GET ${at}/api_keys/`)).map(({ id }: any) => id));
      expect([...keys].filter((id) => !keyIds.has(id))).toEqual([]);
    }

    const delays = fc.sample(fc.noBias(fc.integer({ min: 0, max: 400 })), { seed: 4, numRuns: KILLS });
    for (const [round, delay] of delays.entries()) {
      const uploaded = new Promise<void>((resolve) => (onUploaded = resolve));
      const traffic = Promise.all([() => upload(false), () => upload(true), edit].map(untilKilled));
      // Every other round lets an upload through first, however slow the machine is.
      if (round % 2 === 0) await Promise.race([uploaded, traffic]);
      await sleep(delay);
      await server.stop('SIGKILL');
      await traffic;
      halfFiles += blobsIn(DATA_DIR).filter((path) => path.startsWith('incoming/')).length;

      server = await startServer({ DATA_DIR });
      owner.url = server.url;
      await checkEverything();
    }

    expect(withDatabase(DATA_DIR, (db) => db.pragma('integrity_check', { simple: true }))).toBe('ok');
    expect(Math.min(halfFiles, deleted.size, revision), 'the kills must have met real work').toBeGreaterThan(
      0,
    );
  },
);

/** A 12 MB disk that only the server sees, which Linux lets any user mount. */
const SMALL_DISK = [
  'unshare',
  '-rm',
  'sh',
  '-c',
  'mount -t tmpfs -o size=12m tmpfs "$DATA_DIR" && exec "$@"',
  'sh',
];
const canMount = spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'tmpfs', '/tmp']).status === 0;

test('a full disk gives a clear error, loses nothing, and can be cleared from the app', async ({ skip }) => {
  skip(!canMount, 'needs Linux user namespaces to mount a small disk');
  const server = await startServer({}, SMALL_DISK);
  onTestFinished(() => server.stop());
  const disk = `/proc/${server.child.pid}/root${server.dataDir}`;
  const owner: Person = await signUp(server.url, 'Owner');
  const at = `/workspaces/${owner.workspaceId}`;
  const content = await sampleFileOfSize(6_000_000);
  const full = {
    status: 507,
    body: { errors: [{ code: 'disk_full', detail: expect.stringContaining('disk is full') }] },
  };

  const { body: kept } = await owner.upload(owner.workspaceId, 'kept.h5', content);
  expect(await owner.upload(owner.workspaceId, 'announced.h5', content)).toMatchObject(full);
  const { request, finish } = owner.beginUpload(owner.workspaceId, 'unannounced.h5');
  request.write(content);
  expect(await finish()).toMatchObject(full);
  expect(blobsIn(disk)).toHaveLength(1);

  // Now something else takes the last byte, so that even the database cannot grow.
  expect(() => writeFileSync(`${disk}/other`, Buffer.alloc(12_000_000))).toThrow('ENOSPC');
  expect(
    await owner.call('PUT /me/preferences/', { preferences: JSON.stringify('x'.repeat(500_000)) }),
  ).toMatchObject(full);
  expect(await owner.call('POST /workspaces/', { name: 'No room' })).toMatchObject(full);
  expect(content.equals(await owner.ok(`GET ${at}/files/${kept.id}/download/`))).toBe(true);

  await owner.ok(`DELETE ${at}/files/${kept.id}/`);
  expect((await owner.upload(owner.workspaceId, 'fits.h5', await sampleFileOfSize(4_000_000))).status).toBe(
    201,
  );
});

test('uploads leave a reserve, in which the rest goes on', async ({ skip }) => {
  skip(!canMount, 'needs Linux user namespaces to mount a small disk');
  const server = await startServer({ DISK_RESERVE_GB: '0.005' }, SMALL_DISK);
  onTestFinished(() => server.stop());
  const owner = await signUp(server.url, 'Owner');
  const unannounced = (content: Buffer) => {
    const { request, finish } = owner.beginUpload(owner.workspaceId, 'unannounced.h5');
    request.write(content);
    return finish();
  };
  const large = await sampleFileOfSize(7_000_000);
  expect((await owner.upload(owner.workspaceId, 'announced.h5', large)).status).toBe(507);
  expect((await unannounced(large)).status).toBe(507);
  const small = await sampleFileOfSize(600_000);
  let stored = 0;
  while ((await unannounced(small)).status === 201) stored++;
  expect(stored).toBeGreaterThan(3);
  const { bavail, bsize } = statfsSync(`/proc/${server.child.pid}/root${server.dataDir}`);
  expect(bavail * bsize).toBeGreaterThan(4_500_000);

  const runs = new Simulations(owner, owner.workspaceId);
  const id = await runs.start('isttok2024', { ...(await presetInput('isttok2024')), steps_num: 20 });
  expect((await runs.ended(id)).status.name).toBe('done');
});

test('a run whose output does not fit the disk fails with that reason, and frees the space', async ({
  skip,
}) => {
  skip(!canMount, 'needs Linux user namespaces to mount a small disk');
  const server = await startServer({}, SMALL_DISK);
  onTestFinished(() => server.stop());
  const owner = await signUp(server.url, 'Owner');
  const runs = new Simulations(owner, owner.workspaceId);
  const input = await presetInput('d3d2024');

  const tooLarge = await runs.ended(await runs.start('d3d2024', { ...input, steps_num: 1000 }));
  expect(tooLarge).toMatchObject({
    status: { name: 'failed' },
    reason: expect.stringContaining('disk is full'),
  });
  const fitting = await runs.ended(await runs.start('d3d2024', { ...input, steps_num: 2 }));
  expect(await runs.files()).toEqual([fitting.file]);
});

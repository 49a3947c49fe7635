// A server whose database or bucket is set up wrongly, or goes away.
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CreateMultipartUploadCommand, ListMultipartUploadsCommand } from '@aws-sdk/client-s3';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { readSettings } from '../../src/api/settings';
import { claimBlob } from '../../src/store/looseBlobs';
import { s3Client } from '../../src/store/s3/client';
import { openStore } from '../../src/store/store';
import { DAY } from '../../src/store/time';
import { signUp, type Person } from '../support/client';
import { freshEngines, objectsIn, withoutEngines, type EngineSettings } from '../support/engines';
import { askPostgres } from '../support/engineServers';
import { startRelay } from '../support/relay';
import { sampleFile, sampleFileOfSize } from '../support/sampleFile';
import { newDataDir, startRunner, startServer, type TestServer } from '../support/server';
import { presetInput, Simulations } from '../support/simulations';

const DATA_DIR = newDataDir();
afterAll(() => rmSync(DATA_DIR, { recursive: true }));

async function refusal(env: Record<string, string>) {
  try {
    await (await openStore(readSettings({ DATA_DIR, ...env }))).close();
    return 'It was opened.';
  } catch (error) {
    return (error as Error).message;
  }
}

test('settings that are malformed or incomplete are named, and no secret is repeated', async () => {
  for (const DATABASE_URL of [
    'mysql://me:hush@db.test/a',
    'postgres://me:hush@db.test',
    'postgres:///hush',
    'hush',
  ]) {
    expect(() => readSettings({ DATABASE_URL })).toThrow(/^DATABASE_URL must be like postgres:(?!.*hush)/);
  }
  expect(() => readSettings({ S3_ENDPOINT: 'https://me:hush@s3.test' })).toThrow(
    /^S3_ENDPOINT must have no (?!.*hush)/,
  );
  expect(await refusal({ S3_BUCKET: 'lab', S3_SECRET_ACCESS_KEY: 'hush' })).toBe(
    'S3_BUCKET is set, so S3_ENDPOINT, S3_ACCESS_KEY_ID must be set too.',
  );
  await expect(startRunner({})).rejects.toThrow('There is no database');
});

describe.skipIf(withoutEngines)('on PostgreSQL and S3', () => {
  let engines: EngineSettings;
  let toDatabase: Awaited<ReturnType<typeof startRelay>>;
  let toBucket: typeof toDatabase;
  let server: TestServer;
  let ada: Person;
  let files: string;
  beforeAll(async () => {
    engines = await freshEngines();
    [toDatabase, toBucket] = await Promise.all([engines.DATABASE_URL, engines.S3_ENDPOINT].map(startRelay));
    server = await startServer({ ...engines, DATABASE_URL: toDatabase.url, S3_ENDPOINT: toBucket.url });
    ada = await signUp(server.url, 'Ada');
    files = `/workspaces/${ada.workspaceId}/files`;
  });
  afterAll(async () => {
    await server.stop();
    await Promise.all([toDatabase.stop(), toBucket.stop()]);
    expect(server.log()).not.toContain(engines.S3_SECRET_ACCESS_KEY);
  });

  test('a start that the servers refuse says which setting to look at', async () => {
    const database = (change: object) => ({
      DATABASE_URL: Object.assign(new URL(engines.DATABASE_URL), change).href,
    });
    await askPostgres(
      engines.DATABASE_URL,
      `create database latin encoding 'LATIN1' locale_provider libc template template0`,
    );
    for (const [change, message] of [
      [database({ password: 'hush' }), /^DATABASE_URL .* password authentication failed/],
      [database({ pathname: '/absent' }), /^DATABASE_URL .*"absent" does not exist/],
      [database({ pathname: '/latin' }), /encoding must be UTF8/],
      [{ S3_SECRET_ACCESS_KEY: 'hush' }, /^S3 .* Access is denied/],
      [{ S3_BUCKET: 'absent' }, /^S3 .* no such bucket/],
    ] as const) {
      const said = await refusal({ ...engines, ...change });
      expect(said).toMatch(message);
      expect(said).not.toMatch(/hush|[\da-f-]{36}/);
    }
  });

  test('a file of many parts comes back whole, and across the joints', async () => {
    const bytes = await sampleFileOfSize(17_000_000);
    const download = `GET ${files}/${(await ada.upload(ada.workspaceId, 'parts.h5', bytes)).body.id}/download/`;
    expect(bytes.equals(await ada.ok(download))).toBe(true);
    const across = await ada.with({ range: 'bytes=5242000-10486000' }).ok(download);
    expect(bytes.subarray(5_242_000, 10_486_001).equals(across)).toBe(true);
  });

  test('a process that would keep its files elsewhere does not start', async () => {
    await expect(startRunner({ DATABASE_URL: engines.DATABASE_URL })).rejects.toThrow(
      /The files that .* are not in/,
    );
  });

  test('an upload whose commit is never answered keeps its bytes', async () => {
    const bytes = await sampleFile();
    let isInserted = false;
    toDatabase.cut(
      (sent) => (isInserted ||= sent.includes('insert into "files"')) && sent.includes('commit'),
    );
    expect((await ada.upload(ada.workspaceId, 'unsure.h5', bytes)).status).toBe(503);
    toDatabase.mend();
    const [file] = (await ada.ok(`GET ${files}/?search=unsure`)).results;
    expect(bytes.equals(await ada.ok(`GET ${files}/${file.id}/download/`))).toBe(true);
  });

  test('without the bucket lists work, files give 503, and a finished run waits to be stored', async () => {
    const runs = new Simulations(ada, ada.workspaceId);
    const [file] = await runs.files();
    const before = await objectsIn(engines);
    toBucket.cut(() => true);
    const refused = [
      await ada.call(`GET ${files}/${file.id}/download/`),
      await ada.call(`GET ${files}/${file.id}/sources/`),
      await ada.upload(ada.workspaceId, 'lost.h5', await sampleFile()),
      await ada.call('GET /readyz'),
    ];
    expect(refused.map(({ status }) => status)).toEqual([503, 503, 503, 503]);
    await ada.ok(`DELETE ${files}/${file.id}/`);

    // More often than the client itself tries, and than a run may crash.
    let puts = 0;
    toBucket.cut((sent) => sent.subarray(0, 4).toString() === 'PUT ' && ++puts > 1 && puts < 12);
    const id = await runs.start('isttok2024', { ...(await presetInput('isttok2024')), steps_num: 2 });
    expect((await runs.ended(id)).status.name).toBe('done');
    expect(puts).toBe(12);
    expect(await askPostgres(engines.DATABASE_URL, 'select starts, crashes from simulations')).toEqual([
      { starts: 1, crashes: 0 },
    ]);
    await expect.poll(() => objectsIn(engines), { timeout: 60_000 }).toHaveLength(before.length - 1 + 2);
  });

  test("a dead machine's staged file and unfinished parts go, and those being written stay", async () => {
    const store = await openStore({ DATA_DIR, ...engines });
    onTestFinished(() => store.close());
    const client = s3Client({ DATA_DIR, ...engines });
    const [Bucket, Prefix] = [engines.S3_BUCKET, `${engines.S3_PREFIX}/files/`];
    const keys = [await claimBlob(store.db), 'scrap'];
    for (const key of keys) {
      writeFileSync(join(DATA_DIR, 'incoming', key), 'half');
      await client.send(new CreateMultipartUploadCommand({ Bucket, Key: Prefix + key }));
    }
    const left = async () => {
      await store.tidy();
      const { Uploads = [] } = await client.send(new ListMultipartUploadsCommand({ Bucket, Prefix }));
      const staged = keys.filter((key) => existsSync(join(DATA_DIR, 'incoming', key)));
      return [staged, keys.filter((key) => Uploads.some(({ Key }) => Key === Prefix + key))];
    };
    expect(await left()).toEqual([keys, keys]);
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + DAY });
    onTestFinished(() => void vi.useRealTimers());
    expect(await left()).toEqual([[keys[0]], [keys[0]]]);
  });
});

// A test's own database and place in a bucket, on the servers that `engineSetup.ts` starts.
import { randomUUID } from 'node:crypto';
import { askPostgres, type Bucket } from './engineServers';

export { withoutEngines } from '../../scripts/engines.js';

export type EngineSettings = Bucket & { DATABASE_URL: string; S3_PREFIX: string };

/** In the project "engines" of vitest.config.ts every test server uses PostgreSQL and S3. */
export const onEngines = process.env.TEST_ON_ENGINES === '1';

const made = new Map<string, Promise<EngineSettings>>();

/** The environment of an empty installation. Begin the test with `skip(!!withoutEngines, withoutEngines)`. */
export async function freshEngines(): Promise<EngineSettings> {
  const { url, bucket } = JSON.parse(process.env.TEST_ENGINES!) as { url: string; bucket: Bucket };
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  await askPostgres(url, `create database ${name}`);
  return { DATABASE_URL: new URL(`/${name}`, url).href, ...bucket, S3_PREFIX: name };
}

/** The engines that go with a data folder, so that servers which share that folder share these too. */
export async function enginesFor(dataDir: string): Promise<EngineSettings | undefined> {
  if (onEngines && !made.has(dataDir)) made.set(dataDir, freshEngines());
  return made.get(dataDir);
}

/** Their names are as in a data folder: `files/…`. */
export async function objectsIn(engines: Omit<EngineSettings, 'DATABASE_URL'>): Promise<string[]> {
  const { paginateListObjectsV2 } = await import('@aws-sdk/client-s3');
  const { s3Client } = await import('../../src/store/s3/client');
  const client = s3Client({ DATA_DIR: '', ...engines });
  const Prefix = `${engines.S3_PREFIX}/`;
  const names: string[] = [];
  for await (const { Contents = [] } of paginateListObjectsV2(
    { client },
    { Bucket: engines.S3_BUCKET, Prefix },
  )) {
    names.push(...Contents.map(({ Key }) => Key!.slice(Prefix.length)));
  }
  client.destroy();
  return names;
}

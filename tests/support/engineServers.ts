// PostgreSQL and SeaweedFS for the tests: on loopback, in temporary folders, and with passwords of their own.
import { execFile, spawn, type SpawnOptions } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import pg from 'pg';
import { findProgram } from '../../scripts/engines.js';
import type { S3Settings } from '../../src/store/storeSettings';

const START_MS = 100_000;
const NOBODY = 65534;

export type Bucket = Pick<
  S3Settings,
  'S3_ENDPOINT' | 'S3_BUCKET' | 'S3_ACCESS_KEY_ID' | 'S3_SECRET_ACCESS_KEY'
>;

async function freePorts(count: number) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/** Resolves, once `answers` does, with the function that ends the program. */
async function launch(name: string, args: string[], options: SpawnOptions, answers: () => Promise<unknown>) {
  const child = spawn(findProgram(name)!, args, { ...options, env: {}, stdio: ['ignore', 'ignore', 'pipe'] });
  let log = '';
  child.stderr!.on('data', (text) => (log = (log + text).slice(-4000)));
  const closed = once(child, 'close');
  const end = async (signal: NodeJS.Signals) => void (child.kill(signal), await closed);
  for (const deadline = Date.now() + START_MS; ; await sleep(100)) {
    try {
      await answers();
      return end;
    } catch (error) {
      if (child.exitCode === null && Date.now() < deadline) continue;
      await end('SIGKILL');
      throw new Error(`${name} did not start. ${log}`, { cause: error });
    }
  }
}

export async function askPostgres(url: string, text: string, values: unknown[] = []) {
  const client = new pg.Client(url).on('error', () => {});
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

export async function startPostgres() {
  const cwd = mkdtempSync(join(tmpdir(), 'separatrix-postgres-'));
  // PostgreSQL refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) chownSync(cwd, user.uid, user.gid);
  const password = randomUUID();
  writeFileSync(join(cwd, 'password'), password, { mode: 0o644 });
  // Real servers sort by a language's rules, unlike SQLite.
  const locale = ['--encoding=UTF8', '--no-locale', '--locale-provider=icu', '--icu-locale=en-US'];
  const access = ['--username=tester', '--pwfile=password', '--auth=scram-sha-256'];
  await promisify(execFile)(findProgram('initdb')!, ['--pgdata=data', '--no-sync', ...locale, ...access], {
    cwd,
    env: {},
    ...user,
  });

  const [port] = await freePorts(1);
  const url = `postgres://tester:${password}@127.0.0.1:${port}/postgres`;
  // Without fsync it still outlives its own crash, which is all that a test can do to it.
  const args = ['-D', 'data', '-h', '127.0.0.1', '-p', String(port), '-k', '', '-N', '200', '-F'];
  const start = () => launch('postgres', args, { cwd, ...user }, () => askPostgres(url, 'select'));
  let end = await start();
  return {
    url,
    /** Ends it without a checkpoint, and starts it again once `meanwhile` is done. */
    async crash(meanwhile: () => Promise<unknown>) {
      await end('SIGQUIT');
      try {
        await meanwhile();
      } finally {
        end = await start();
      }
    },
    async stop() {
      await end('SIGQUIT');
      rmSync(cwd, { recursive: true });
    },
  };
}

export async function startSeaweed() {
  const cwd = mkdtempSync(join(tmpdir(), 'separatrix-s3-'));
  const parts = ['s3', 'master', 'volume', 'filer'].flatMap((part) => [`${part}.port`, `${part}.port.grpc`]);
  const ports = await freePorts(parts.length);
  const bucket: Bucket = {
    S3_ENDPOINT: `http://127.0.0.1:${ports[0]}`,
    S3_BUCKET: 'tests',
    S3_ACCESS_KEY_ID: 'tester',
    S3_SECRET_ACCESS_KEY: randomUUID(),
  };
  const credentials = [{ accessKey: bucket.S3_ACCESS_KEY_ID, secretKey: bucket.S3_SECRET_ACCESS_KEY }];
  const identities = [{ name: 'tester', credentials, actions: ['Admin', 'Read', 'Write', 'List'] }];
  writeFileSync(join(cwd, 's3.json'), JSON.stringify({ identities }));
  const args = [
    ...[
      'server',
      '-dir=.',
      '-ip=127.0.0.1',
      '-ip.bind=127.0.0.1',
      '-master.telemetry=false',
      '-master.peers=none',
    ],
    ...['-master.volumeSizeLimitMB=10000', '-volume.max=20', '-volume.minFreeSpace=0'],
    ...['-s3', '-s3.config=s3.json', '-s3.iam=false', '-s3.ip.bind=127.0.0.1', '-s3.port.iceberg=0'],
    ...['-s3.localSocket=s3.sock', '-filer.localSocket=filer.sock'],
    ...parts.map((part, index) => `-${part}=${ports[index]}`),
  ];
  const { s3Client } = await import('../../src/store/s3/client');
  const { CreateBucketCommand, PutObjectCommand } = await import('@aws-sdk/client-s3');
  const client = s3Client({ DATA_DIR: cwd, ...bucket });
  const Bucket = bucket.S3_BUCKET;
  let created: unknown;
  const end = await launch('weed', args, { cwd }, async () => {
    created ??= await client.send(new CreateBucketCommand({ Bucket }));
    await client.send(new PutObjectCommand({ Bucket, Key: 'ready', Body: 'yes' }));
  });
  client.destroy();
  return {
    bucket,
    async stop() {
      await end('SIGKILL');
      rmSync(cwd, { recursive: true });
      for (const [index, part] of parts.entries()) {
        rmSync(`/tmp/seaweedfs-${part.replace('.port.', '-')}-${ports[index]}.sock`, { force: true });
      }
    },
  };
}

import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Unavailable } from '../../src/store/failures';
import { s3BlobStore } from '../../src/store/s3/blobStore';
import { scratchFolder } from '../support/cli';

const WHOLE = Buffer.alloc(2_000_000, 7);
/** A bucket whose object `stalls` ends in silence after its first bytes. */
const bucket = createServer((request, response) => {
  if (request.method !== 'GET') return void request.resume().on('end', () => response.end());
  response.writeHead(200, { 'content-length': WHOLE.length });
  if (request.url!.includes('stalls')) response.write(WHOLE.subarray(0, 10));
  else response.end(WHOLE);
}).listen(0, '127.0.0.1');
await once(bucket, 'listening');
afterAll(() => bucket.close().closeAllConnections());
const blobs = await s3BlobStore({
  DATA_DIR: scratchFolder().folder,
  S3_ENDPOINT: `http://127.0.0.1:${(bucket.address() as AddressInfo).port}`,
  S3_BUCKET: 'tests',
  S3_ACCESS_KEY_ID: 'tester',
  S3_SECRET_ACCESS_KEY: 'hush',
});
beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] }));
afterEach(() => void vi.useRealTimers());

test('a reply that stalls in mid-body fails after 30 seconds', async () => {
  const body = await blobs.read('stalls');
  await once(body, 'data');
  await new Promise(setImmediate);
  vi.advanceTimersByTime(29_000);
  expect(body.destroyed).toBe(false);
  vi.advanceTimersByTime(1000);
  expect(body.errored).toBeInstanceOf(Unavailable);
});

test('a reader that pauses for longer loses nothing', async () => {
  const body = await blobs.read('whole');
  while (body.readableLength < body.readableHighWaterMark) await new Promise(setImmediate);
  vi.advanceTimersByTime(120_000);
  expect(Buffer.concat(await body.toArray()).equals(WHOLE)).toBe(true);
});

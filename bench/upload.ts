import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { signUp, type Person } from '../tests/support/client';
import { sampleFile } from '../tests/support/sampleFile';
import { newDataDir, startServer } from '../tests/support/server';

export interface Latency {
  medianMs: number;
  p99Ms: number;
  requests: number;
}

export interface UploadFigures {
  bytes: number;
  seconds: number;
  /** The server's peak resident memory, its checking worker included, less what it had before. */
  addedMemoryMB: number;
  /** Listing the workspace's files, before and during the upload. */
  idleRead: Latency;
  busyRead: Latency;
  /** Renaming the workspace, a synced commit, before and during the upload. */
  idleWrite: Latency;
  busyWrite: Latency;
}

const IDLE_PROBES = 50;
const PROBE_PAUSE_MS = 10;

/** Linux keeps the exact peak. Elsewhere the present size stands in, and the caller keeps the largest. */
export function residentBytes(pid: number, kind: 'VmRSS' | 'VmHWM'): number {
  const status = `/proc/${pid}/status`;
  const kibibytes = existsSync(status)
    ? new RegExp(`${kind}:\\s*(\\d+)`).exec(readFileSync(status, 'utf8'))![1]
    : execFileSync('ps', ['-o', 'rss=', '-p', String(pid)], { encoding: 'utf8' });
  return 1024 * Number(kibibytes);
}

function latency(milliseconds: number[]): Latency {
  const sorted = milliseconds.toSorted((a, b) => a - b);
  const at = (share: number): number => sorted[Math.floor(share * sorted.length)];
  return { medianMs: at(0.5), p99Ms: at(0.99), requests: sorted.length };
}

async function probe(
  person: Person,
  goOn: (count: number) => boolean,
): Promise<[read: Latency, write: Latency]> {
  const reads: number[] = [];
  const writes: number[] = [];
  do {
    const start = performance.now();
    await person.ok(`GET /workspaces/${person.workspaceId}/files2/`);
    const between = performance.now();
    await person.ok(`PATCH /workspaces/${person.workspaceId}/`, { name: `Probe ${start}` });
    reads.push(between - start);
    writes.push(performance.now() - between);
    await sleep(PROBE_PAUSE_MS);
  } while (goOn(reads.length));
  return [latency(reads), latency(writes)];
}

/** A small HDF5 file and then noise, which HDF5 allows. The check reads no data, so it costs what a real file's does. */
async function upload(person: Person, bytes: number): Promise<void> {
  const head = await sampleFile();
  const noise = randomBytes(1_000_000);
  const { request, finish } = person.beginUpload(person.workspaceId, 'large.h5');
  request.write(head);
  for (let sent = head.length; sent < bytes; sent += noise.length) {
    if (!request.write(noise.subarray(0, bytes - sent))) await once(request, 'drain');
  }
  const { status, body } = await finish();
  if (status !== 201 || body.original_size !== bytes)
    throw new Error(`The upload gave ${status}: ${JSON.stringify(body)}`);
}

/** Uploads over loopback to the built server, while another client reads and writes. */
export async function measureUpload(bytes = 2_000_000_000): Promise<UploadFigures> {
  const DATA_DIR = newDataDir();
  let server = await startServer({ DATA_DIR });
  try {
    const person = await signUp(server.url, 'Uploader');
    // A new process, so that the peak does not include hashing the password.
    await server.stop();
    server = await startServer({ DATA_DIR });
    person.url = server.url;
    const pid = server.child.pid!;

    const [idleRead, idleWrite] = await probe(person, (count) => count < IDLE_PROBES);
    const before = residentBytes(pid, 'VmRSS');
    let peak = before;
    let seconds = 0;
    const start = performance.now();
    const [[busyRead, busyWrite]] = await Promise.all([
      probe(person, () => {
        const isRunning = seconds === 0;
        peak = Math.max(peak, residentBytes(pid, 'VmHWM'));
        return isRunning;
      }),
      upload(person, bytes).finally(() => (seconds = (performance.now() - start) / 1000)),
    ]);
    return { bytes, seconds, addedMemoryMB: (peak - before) / 1e6, idleRead, busyRead, idleWrite, busyWrite };
  } finally {
    await server.stop();
    rmSync(DATA_DIR, { recursive: true, force: true });
  }
}

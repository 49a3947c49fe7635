import { createHash } from 'node:crypto';
import type { Readable } from 'node:stream';
import type { BlobStore } from '../blobStore';
import { isMissingFile } from '../failures';
import type { Database } from '../tables';

export interface OwnedBlob {
  key: string;
  /** For messages. */
  owner: string;
}

export interface Progress {
  signal?: AbortSignal;
  onFile?(done: number, total: number): void;
}

/** SHA-256 in hexadecimal, by the key of a blob. */
export type Checksums = Record<string, string>;

export async function ownedBlobs(db: Database): Promise<OwnedBlob[]> {
  const files = await db.selectFrom('files').select(['blob_key', 'name', 'workspace_id']).execute();
  const simulations = await db.selectFrom('simulations').select(['id', 'job_key', 'posted_key']).execute();
  return [
    ...files.map(({ blob_key, name, workspace_id }) => ({
      key: blob_key,
      owner: `file ${JSON.stringify(name)} of workspace ${workspace_id}`,
    })),
    ...simulations.flatMap(({ id, job_key, posted_key }) =>
      [job_key, posted_key].flatMap((key) => (key ? [{ key, owner: `input of simulation ${id}` }] : [])),
    ),
  ];
}

export async function checksum(content: AsyncIterable<Uint8Array>, signal?: AbortSignal): Promise<string> {
  const hash = createHash('sha256');
  for await (const bytes of content) {
    signal?.throwIfAborted();
    hash.update(bytes);
  }
  return hash.digest('hex');
}

/** Undefined if there is no such blob. */
function readIfPresent(blobs: Pick<BlobStore, 'read'>, key: string): Promise<Readable | undefined> {
  return blobs
    .read(key)
    .catch((error: unknown) => (isMissingFile(error) ? undefined : Promise.reject(error)));
}

/** Reads the source once, and keeps the copy only if it has the expected checksum. */
async function copyBlob(
  { key, owner }: OwnedBlob,
  from: Pick<BlobStore, 'read'>,
  to: BlobStore,
  expected: string | undefined,
  signal: AbortSignal | undefined,
): Promise<string | undefined> {
  function checked<Found extends string | undefined>(found: Found): Found {
    if (!expected || found === expected) return found;
    throw new Error(`The backup is damaged: the ${owner} (files/${key}) is missing or has changed.`);
  }

  // An interrupted copy goes on where it was, and the two stores may even be one.
  const present = await readIfPresent(to, key).then((copy) => copy && checksum(copy, signal));
  const content = await readIfPresent(from, key);
  if (!content) return checked(undefined);
  if (present) {
    if (present === checked(await checksum(content, signal))) return present;
    throw new Error(`The target already has other bytes under the name ${key}.`);
  }

  const hash = createHash('sha256');
  async function* hashed(pieces: Readable): AsyncGenerator<Uint8Array> {
    for await (const bytes of pieces) {
      signal?.throwIfAborted();
      hash.update(bytes);
      yield bytes;
    }
  }
  try {
    await to.remove(key);
    await to.stage(key, hashed(content));
    const copied = checked(hash.digest('hex'));
    await to.keep(key);
    return copied;
  } catch (error) {
    content.destroy();
    // The first failure is the one to report, and a repeated copy removes what is left.
    await to.remove(key).catch(() => {});
    throw error;
  }
}

/** A blob that the source has lost gets no checksum, so that one loss does not prevent saving the rest. */
export async function copyBlobs(
  blobs: OwnedBlob[],
  from: Pick<BlobStore, 'read'>,
  to: BlobStore,
  { signal, onFile }: Progress,
  expected?: Checksums,
): Promise<Checksums> {
  const checksums: Checksums = {};
  for (const [i, blob] of blobs.entries()) {
    signal?.throwIfAborted();
    const copied = await copyBlob(blob, from, to, expected?.[blob.key], signal);
    if (copied) checksums[blob.key] = copied;
    onFile?.(i + 1, blobs.length);
  }
  return checksums;
}

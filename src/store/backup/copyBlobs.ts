import { createHash } from 'node:crypto';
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
function checksumIn(
  blobs: Pick<BlobStore, 'read'>,
  key: string,
  signal?: AbortSignal,
): Promise<string | undefined> {
  return blobs.read(key).then(
    (content) => checksum(content, signal),
    (error: unknown) => (isMissingFile(error) ? undefined : Promise.reject(error)),
  );
}

async function copyBlob(
  key: string,
  from: Pick<BlobStore, 'read'>,
  to: BlobStore,
  signal?: AbortSignal,
): Promise<string> {
  // An interrupted copy goes on where it was, and the two stores may even be one.
  const present = await checksumIn(to, key, signal);
  if (present) {
    if (present === (await checksum(await from.read(key), signal))) return present;
    throw new Error(`The target already has other bytes under the name ${key}.`);
  }
  const content = await from.read(key);
  const hash = createHash('sha256');
  async function* hashed(): AsyncGenerator<Uint8Array> {
    for await (const bytes of content) {
      signal?.throwIfAborted();
      hash.update(bytes);
      yield bytes;
    }
  }
  await to.remove(key);
  await to.stage(key, hashed());
  await to.keep(key);
  return hash.digest('hex');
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
  for (const [i, { key, owner }] of blobs.entries()) {
    signal?.throwIfAborted();
    if (expected?.[key] && (await checksumIn(from, key, signal)) !== expected[key]) {
      throw new Error(`The backup is damaged: the ${owner} (files/${key}) is missing or has changed.`);
    }
    const exists = await from.read(key).then(
      (content) => Boolean(content.destroy()),
      (error: unknown) => (isMissingFile(error) ? false : Promise.reject(error)),
    );
    if (exists) checksums[key] = await copyBlob(key, from, to, signal);
    onFile?.(i + 1, blobs.length);
  }
  return checksums;
}

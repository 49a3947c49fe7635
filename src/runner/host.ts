import type { Context } from '../api/context';
import type { BlobStore } from '../store/blobStore';

/** What the runner needs of the process that it lives in, which need not serve the API. */
export interface Host extends Pick<Context, 'settings' | 'store' | 'checkFile'> {
  /** The built script of one of `workers/`. */
  worker(name: string): URL;
  logError(error: unknown, message: string): void;
}

export async function readBlob(blobs: BlobStore, key: string): Promise<Uint8Array> {
  return Buffer.concat(await (await blobs.read(key)).toArray());
}

export async function storeBlob(blobs: BlobStore, key: string, bytes: Uint8Array): Promise<void> {
  await blobs.stage(key, [bytes]);
  await blobs.keep(key);
}

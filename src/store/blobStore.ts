import { mkdir, open, rename, rm, statfs, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';

export interface StagedBlob {
  path: string;
  size: number;
}

/** Where files' bytes live. Keys are ours, never a user's text. */
export interface BlobStore {
  /** Writes to a local file, so that it can be checked before it is kept. */
  stage(key: string, content: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): Promise<StagedBlob>;
  /** The same for a library that wants a path. `write` finds an empty file there, and must close it. */
  stageByPath(key: string, write: (path: string) => Promise<void>): Promise<StagedBlob>;
  /** Once this resolves, the staged blob survives a power cut. */
  keep(key: string, unwanted?: AbortSignal): Promise<void>;
  /** `end` is inclusive. */
  read(key: string, range?: { start: number; end: number }): Promise<Readable>;
  /** Removes the blob, staged or kept, if it exists. */
  remove(key: string): Promise<void>;
  /** Throws when the blobs cannot be reached. */
  ping(): Promise<void>;
  /** Of the disk on which blobs are staged. */
  freeBytes(): Promise<number>;
  /** The size of that disk. */
  diskBytes(): Promise<number>;
  /** Clears what a process that died has left where `remove`, called on another machine, does not reach. */
  removeScraps?(isClaimed: (key: string) => Promise<boolean>): Promise<void>;
}

/** Syncing gigabytes in one go would hold up the database's commits on the same disk. */
const SYNC_EVERY_BYTES = 32_000_000;

async function syncFolder(path: string): Promise<void> {
  // Windows cannot open a folder, and journals a rename by itself.
  if (process.platform === 'win32') return;
  const folder = await open(path);
  await folder.sync().finally(() => folder.close());
}

type Staging = Pick<BlobStore, 'stage' | 'stageByPath' | 'freeBytes' | 'diskBytes'> & { folder: string };

export async function stagingFolder(root: string): Promise<Staging> {
  const incoming = join(root, 'incoming');
  await mkdir(incoming, { recursive: true });

  return {
    folder: incoming,

    async stage(key, content) {
      const path = join(incoming, key);
      const file = await open(path, 'wx', 0o600);
      let size = 0;
      let syncedSize = 0;
      try {
        for await (const bytes of content) {
          // Unlike `write`, this goes on after a short write, which is how a full disk first shows.
          await file.writeFile(bytes);
          size += bytes.length;
          if (size - syncedSize < SYNC_EVERY_BYTES) continue;
          await file.datasync();
          syncedSize = size;
        }
        await file.sync();
      } finally {
        await file.close();
      }
      return { path, size };
    },

    async stageByPath(key, write) {
      const path = join(incoming, key);
      await writeFile(path, '', { flag: 'wx', mode: 0o600 });
      await write(path);
      const file = await open(path, 'r+');
      try {
        await file.sync();
        return { path, size: (await file.stat()).size };
      } finally {
        await file.close();
      }
    },

    async freeBytes() {
      const { bavail, bsize } = await statfs(incoming);
      return bavail * bsize;
    },

    async diskBytes() {
      const { blocks, bsize } = await statfs(incoming);
      return blocks * bsize;
    },
  };
}

export async function folderBlobStore(root: string): Promise<BlobStore> {
  const { folder: incoming, ...staging } = await stagingFolder(root);
  const kept = join(root, 'files');
  await mkdir(kept, { recursive: true });
  await syncFolder(root);

  return {
    ...staging,

    async keep(key) {
      await rename(join(incoming, key), join(kept, key));
      await syncFolder(kept);
    },

    ping: async () => void (await Promise.all([statfs(incoming), statfs(kept)])),

    async read(key, range) {
      return (await open(join(kept, key))).createReadStream(range);
    },

    async remove(key) {
      await rm(join(incoming, key), { force: true });
      await rm(join(kept, key), { force: true });
    },
  };
}

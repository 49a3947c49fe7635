// Uploads leave a reserve of the disk, so that log-ins, edits and the outputs of runs go on when they have filled the rest.
import type { BlobStore } from '../store/blobStore';
import { diskFull } from './errors';
import type { Settings } from './settings';

/** Unless it is set, the reserve is the smaller of these. */
const USUAL_RESERVE = { bytes: 5e9, shareOfDisk: 0.1 };
/** Each upload in progress can reach this far into the reserve. */
const CHECK_EVERY_BYTES = 250_000;

export interface UploadRoom {
  /** Throws unless this many more bytes fit. */
  require(bytes: number): Promise<void>;
  /** Passes the chunks on while they fit. An upload need not state its length, and others arrive beside it. */
  whileFitting(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array>;
}

export function uploadRoom(blobs: BlobStore, { DISK_RESERVE_GB }: Settings): UploadRoom {
  let reserve = DISK_RESERVE_GB === undefined ? undefined : DISK_RESERVE_GB * 1e9;

  async function require(bytes: number): Promise<void> {
    reserve ??= Math.min(USUAL_RESERVE.bytes, USUAL_RESERVE.shareOfDisk * (await blobs.diskBytes()));
    if (bytes > (await blobs.freeBytes()) - reserve) throw diskFull();
  }

  return {
    require,
    async *whileFitting(chunks) {
      let unchecked = 0;
      for await (const chunk of chunks) {
        unchecked += chunk.length;
        if (unchecked > CHECK_EVERY_BYTES) {
          await require(chunk.length);
          unchecked = 0;
        }
        yield chunk;
      }
    },
  };
}

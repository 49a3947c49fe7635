import type { ByteSource } from '../hdf5/byteSource';
import { damagedFile } from '../hdf5/libraryErrors';
import { checkSuperblock } from '../hdf5/superblock';
import { FILE_INDEX_VERSION, type FileCheck } from '../model/fileIndex';

export type { ByteSource };

/**
 * Checks a file and lists what it holds, for as long as `listingMs` allows. A damaged file can make the
 * library spin, so the caller runs this in a worker that it can end.
 */
export async function indexFile(source: ByteSource, listingMs: number): Promise<FileCheck> {
  const refusal = checkSuperblock(source);
  if (refusal) return refusal;

  const [{ withUpload }, { listEntries }] = await Promise.all([
    import('../hdf5/openUpload'),
    import('../hdf5/listEntries'),
  ]);
  try {
    return await withUpload(source, (upload) => {
      const end = performance.now() + listingMs;
      const listing = listEntries(upload, () => performance.now() < end);
      return {
        open: 'ok',
        index: { version: FILE_INDEX_VERSION, ...listing, unclean_close: upload.uncleanClose },
      };
    });
  } catch (error) {
    return damagedFile(error);
  }
}

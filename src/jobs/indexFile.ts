import type { ByteSource } from '../hdf5/byteSource';
import { checkSuperblock } from '../hdf5/superblock';
import { FILE_INDEX_VERSION, type FileCheck } from '../model/fileIndex';

export type { ByteSource };

/** The library reports a stack of causes, of which the innermost says what is wrong. */
function innermostCause(error: unknown): string {
  const causes = [...String(error).matchAll(/ in \w+\(\): (.+)/g)];
  return causes.at(-1)?.[1].trim() ?? 'its structure cannot be read';
}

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
    return { open: 'damaged', detail: `The file is HDF5, but damaged: ${innermostCause(error)}.` };
  }
}

import { damagedFile } from '../hdf5/libraryErrors';
import { FILE_INDEX_VERSION, type FileCheck } from '../model/fileIndex';
import { autoMap } from './graphs/autoMap/autoMap';
import { FileGraphs } from './graphs/fileGraphs';
import { openDataFile, type ByteSource, type PluginSource } from './openDataFile';
import { timeLimit } from './timeLimit';

export type { ByteSource };

const NO_PLUGINS: PluginSource = (fileName) => {
  throw new Error(`${fileName} is not installed.`);
};

/**
 * Checks a file, lists what it holds and maps it to graphs, each of the two for as long as `listingMs` allows.
 * A damaged file can make the library spin, so the caller runs this in a worker that it can end.
 */
export async function indexFile(
  source: ByteSource,
  listingMs: number,
  plugins = NO_PLUGINS,
): Promise<FileCheck> {
  const opened = await openDataFile(source, plugins);
  if (opened.open !== 'ok') return opened;
  const { file } = opened;
  try {
    const listing = file.list(timeLimit(listingMs));
    const found = autoMap(new FileGraphs(file), listing.entries, timeLimit(listingMs));
    const { twin } = file;
    file.close();
    const index = { version: FILE_INDEX_VERSION, ...listing, unclean_close: file.uncleanClose } as const;
    return { open: 'ok', index: { ...index, autoMap: found, ...(twin && { twin }) } };
  } catch (error) {
    return damagedFile(error);
  }
}

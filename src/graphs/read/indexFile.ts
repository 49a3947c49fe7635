import { damagedFile } from '../../hdf5/libraryErrors';
import { openDataFile, type ByteSource, type PluginSource } from '../../hdf5/openDataFile';
import { timeLimit } from '../../hdf5/timeLimit';
import { FILE_INDEX_VERSION } from '../../model/files/fileIndex';
import { type FileCheck } from '../fileCheck';
import { listForSearch, mappingSearch } from './autoMap/autoMap';
import { FileGraphs } from './fileGraphs';

const NO_PLUGINS: PluginSource = (fileName) => {
  throw new Error(`${fileName} is not installed.`);
};

/**
 * Checks a file, lists what it holds and maps it to graphs, for as long as `workMs` allows.
 * A damaged file can make the library spin, so the caller runs this in a worker that it can end.
 */
export async function indexFile(
  source: ByteSource,
  workMs: number,
  plugins = NO_PLUGINS,
): Promise<FileCheck> {
  const hasTime = timeLimit(workMs);
  const opened = await openDataFile(source, plugins);
  if (opened.open !== 'ok') return opened;
  const { file } = opened;
  try {
    const listing = listForSearch(file, hasTime);
    // A search of entries that were cut short would pass for complete.
    const found = hasTime() ? mappingSearch(new FileGraphs(file), listing.entries)(hasTime) : undefined;
    const { twin } = file;
    file.close();
    const index = { version: FILE_INDEX_VERSION, ...listing, unclean_close: file.uncleanClose } as const;
    return { open: 'ok', index: { ...index, autoMap: found, ...(twin && { twin }) } };
  } catch (error) {
    return damagedFile(error);
  }
}

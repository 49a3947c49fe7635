import type { ByteSource } from '../hdf5/byteSource';
import { damagedFile } from '../hdf5/libraryErrors';
import type { DataFile } from '../hdf5/read/dataFile';
import type { PluginSource } from '../hdf5/read/filters';
import { checkSuperblock } from '../hdf5/superblock';
import type { Refusal } from '../model/fileIndex';

export type { ByteSource, DataFile, PluginSource };

/** Loads the HDF5 library before it is needed. */
export async function loadReader(): Promise<void> {
  const [{ libraryReady }] = await Promise.all([
    import('../hdf5/openUpload'),
    import('../hdf5/read/dataFile'),
  ]);
  await libraryReady;
}

/** Opens a file for reading, or says why not. What its first bytes refuse never loads the HDF5 library. */
export async function openDataFile(
  source: ByteSource,
  pluginSource: PluginSource,
): Promise<{ open: 'ok'; file: DataFile } | Refusal> {
  const refusal = checkSuperblock(source);
  if (refusal) return refusal;
  const { DataFile } = await import('../hdf5/read/dataFile');
  try {
    return { open: 'ok', file: await DataFile.open(source, pluginSource) };
  } catch (error) {
    return damagedFile(error);
  }
}

import type { ByteSource } from '../hdf5/byteSource';
import { damagedFile } from '../hdf5/libraryErrors';
import type { DataFile } from '../hdf5/read/dataFile';
import type { PluginSource } from '../hdf5/read/filters';
import type { Storage } from '../hdf5/read/storage';
import { checkSuperblock, isClassicNetcdf } from '../hdf5/superblock';
import type { Refusal } from '../model/fileIndex';
import { NO_SURVEYS, type SurveySource } from '../model/surveys';

export type { ByteSource, DataFile, PluginSource };

/** Loads the HDF5 library before it is needed. */
export async function loadReader(): Promise<void> {
  const [{ libraryReady }] = await Promise.all([
    import('../hdf5/openUpload'),
    import('../hdf5/read/hdf5Storage'),
    import('../hdf5/read/dataFile'),
  ]);
  await libraryReady;
}

async function openClassic(source: ByteSource): Promise<Storage | Refusal> {
  const [{ readClassicHeader }, { ClassicStorage }] = await Promise.all([
    import('../hdf5/read/classic/header'),
    import('../hdf5/read/classic/classicStorage'),
  ]);
  const header = readClassicHeader(source);
  return 'open' in header ? header : new ClassicStorage(source, header);
}

async function openHdf5(source: ByteSource, pluginSource: PluginSource): Promise<Storage | Refusal> {
  const refusal = checkSuperblock(source);
  if (refusal) return refusal;
  const [{ openUpload }, { Hdf5Storage }] = await Promise.all([
    import('../hdf5/openUpload'),
    import('../hdf5/read/hdf5Storage'),
  ]);
  try {
    return new Hdf5Storage(await openUpload(source), source, pluginSource);
  } catch (error) {
    return damagedFile(error);
  }
}

/** Opens a file for reading, or says why not. What its first bytes refuse never loads the HDF5 library. */
export async function openDataFile(
  source: ByteSource,
  pluginSource: PluginSource,
  surveySource: SurveySource = () => NO_SURVEYS,
): Promise<{ open: 'ok'; file: DataFile } | Refusal> {
  const storage = await (isClassicNetcdf(source) ? openClassic(source) : openHdf5(source, pluginSource));
  if ('open' in storage) return storage;
  const { DataFile } = await import('../hdf5/read/dataFile');
  return { open: 'ok', file: new DataFile(storage, surveySource) };
}

import type { Refusal } from '../model/files/fileIndex';
import { NO_SURVEYS, type SurveySource } from '../model/files/surveys';
import type { ByteSource } from './byteSource';
import { damagedFile } from './libraryErrors';
import type { DataFile } from './read/dataFile';
import type { PluginSource } from './read/filters';
import type { Storage } from './read/storage';
import { checkSuperblock, isClassicNetcdf } from './superblock';

export type { ByteSource, DataFile, PluginSource };

/** Loads the HDF5 library before it is needed. */
export async function loadReader(): Promise<void> {
  const [{ libraryReady }] = await Promise.all([
    import('./openUpload'),
    import('./read/hdf5Storage'),
    import('./read/dataFile'),
  ]);
  await libraryReady;
}

async function openClassic(source: ByteSource): Promise<Storage | Refusal> {
  const [{ readClassicHeader }, { ClassicStorage }] = await Promise.all([
    import('./read/classic/header'),
    import('./read/classic/classicStorage'),
  ]);
  const header = readClassicHeader(source);
  return 'open' in header ? header : new ClassicStorage(source, header);
}

async function openHdf5(source: ByteSource, pluginSource: PluginSource): Promise<Storage | Refusal> {
  const refusal = checkSuperblock(source);
  if (refusal) return refusal;
  const [{ openUpload }, { Hdf5Storage }] = await Promise.all([
    import('./openUpload'),
    import('./read/hdf5Storage'),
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
  const { DataFile } = await import('./read/dataFile');
  return { open: 'ok', file: new DataFile(storage, surveySource) };
}

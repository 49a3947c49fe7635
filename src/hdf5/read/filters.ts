import type { Filter, Metadata } from 'h5wasm';
import { sizeOf } from '../../model/files/box';
import { DatasetError } from '../../model/files/dataset';
import type { Library, OpenUpload } from '../openUpload';
import { columnsOf } from './elementTypes';
import { withGuardedPlugins } from './pluginGuard';

/** Gives the bytes of a file in the `plugins` folder of h5wasm-plugins, such as libH5Zlzf.so. */
export type PluginSource = (fileName: string) => Uint8Array;

export interface Plugin {
  id: number;
  install(): void;
  /** What it must unpack of each chunk, where that is known. */
  bytes?: number;
}

const CHECKSUM_BYTES = 4;
/** gzip, shuffle, Fletcher-32, szip, n-bit and scale-offset. */
const LAST_BUILT_IN = 6;

/**
 * By the identifiers that the HDF Group has registered. The plugins for ZFP and JPEG are left out: they call
 * functions that h5wasm does not export.
 */
const PLUGINS: Partial<Record<number, string>> = {
  307: 'bz2',
  32000: 'lzf',
  32001: 'blosc',
  32004: 'lz4',
  32008: 'bshuf',
  32015: 'zstd',
  32022: 'bitgroom',
  32023: 'bitround',
  32026: 'blosc2',
};

const BLOSC_CODEC_AT = 6;
const MISSING_BLOSC_CODECS: Partial<Record<number, string>> = { 3: 'snappy', 4: 'zlib' };

function pluginFileOf({ id, name, cd_values }: Filter): string {
  const plugin = PLUGINS[id];
  const codec = plugin?.startsWith('blosc') && MISSING_BLOSC_CODECS[cd_values[BLOSC_CODEC_AT]];
  if (plugin && !codec) return `libH5Z${plugin}.so`;
  const known = codec ? `${plugin} with ${codec}` : name;
  const filter = known ? `${id} (${known})` : id;
  const detail = `It is stored through filter ${filter}, which Separatrix does not have. Save it again with gzip.`;
  throw new DatasetError('unsupported_filter', detail);
}

function chunkBytesOf(metadata: Metadata): number | undefined {
  // These have another size in the file than in memory.
  const holdsAddresses = columnsOf(metadata).some(({ type }) => type.vlen || type.vlen_type || type.ref_type);
  return metadata.chunks && !holdsAddresses ? sizeOf(metadata.chunks) * metadata.size : undefined;
}

/** The plugins that a dataset needs. */
export function pluginsOf(
  { library, file }: OpenUpload,
  path: string,
  metadata: Metadata,
  source: PluginSource,
): Plugin[] {
  const plugins: Plugin[] = [];
  let bytes = chunkBytesOf(metadata);
  for (const filter of library.get_dataset_filters(file.file_id, path)) {
    if (filter.id > LAST_BUILT_IN) {
      const fileName = pluginFileOf(filter);
      plugins.push({ id: filter.id, install: () => install(library, fileName, source), bytes });
    }
    if (filter.id === library.H5Z_FILTER_FLETCHER32) bytes &&= bytes + CHECKSUM_BYTES;
    else if (filter.id !== library.H5Z_FILTER_SHUFFLE) bytes = undefined;
  }
  return plugins;
}

function install(library: Library, fileName: string, source: PluginSource): void {
  const fileSystem = library.FS as typeof library.FS & { mkdirTree(path: string): void };
  const [folder] = library.get_plugin_search_paths();
  fileSystem.mkdirTree(folder);
  if (fileSystem.readdir(folder).includes(fileName)) return;
  try {
    fileSystem.writeFile(`${folder}/${fileName}`, source(fileName));
  } catch {
    throw new DatasetError('unsupported_filter', `Its filter's plugin, ${fileName}, could not be loaded.`);
  }
}

/** Does a read that needs these plugins. Together they are 4 MB, so each is fetched when it is first needed. */
export function withPlugins<Result>({ plugins }: { plugins: Plugin[] }, read: () => Result): Result {
  if (plugins.length === 0) return read();
  for (const plugin of plugins) plugin.install();
  const fits = (filterId: number, length: number): boolean =>
    plugins.some(({ id, bytes = length }) => id === filterId && bytes === length);
  return withGuardedPlugins(fits, read);
}

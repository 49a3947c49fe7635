import { ready } from 'h5wasm';
import { onTestFinished } from 'vitest';
import { bytesSource, type ByteSource } from '../../src/hdf5/byteSource';
import { openDataFile } from '../../src/hdf5/openDataFile';
import { installedPlugins } from '../../workers/installedPlugins';
import { sampleFile } from './sampleFile';

/** Opens a file for the rest of the test. */
export async function openForTest(content: Uint8Array | ByteSource) {
  const opened = await openDataFile(
    content instanceof Uint8Array ? bytesSource(content) : content,
    installedPlugins,
  );
  if (opened.open !== 'ok') throw new Error(opened.detail);
  onTestFinished(() => opened.file.close());
  return opened.file;
}

/** A file whose dataset `/a` goes through a plugin's filter. Its last chunk ends the file. */
export async function filteredFile(plugin: string, compression: number, data: number[]) {
  const library = await ready;
  const [folder] = library.get_plugin_search_paths();
  const name = `libH5Z${plugin}.so`;
  (library.FS as any).mkdirTree(folder);
  library.FS.writeFile(`${folder}/${name}`, installedPlugins(name));
  return sampleFile((file) =>
    file.create_dataset({ name: 'a', data, dtype: '<d', chunks: [2000], compression, compression_opts: [] }),
  );
}

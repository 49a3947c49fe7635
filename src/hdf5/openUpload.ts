// The plain build, never `h5wasm/node`: it has no access to the host's disk, so the external links, external
// storage and virtual datasets of an upload can reach no other file.
import { File, ready } from 'h5wasm';
import type { ByteSource } from './byteSource';
import { planOpening } from './uncleanClose';

export { ready as libraryReady };

export type Library = Awaited<typeof ready>;

export interface OpenUpload {
  library: Library;
  file: File;
  uncleanClose: boolean;
  close(): void;
}

/** The part of Emscripten's file system that h5wasm's types leave out. */
interface MountableFileSystem {
  createFile(
    folder: string,
    name: string,
    properties: object,
    read: boolean,
    write: boolean,
  ): { stream_ops: object };
  unlink(path: string): void;
}

function mount(fileSystem: MountableFileSystem, name: string, source: ByteSource): void {
  const node = fileSystem.createFile('/', name, {}, true, false);
  Object.defineProperty(node, 'usedBytes', { get: () => source.size });
  node.stream_ops = {
    ...node.stream_ops,
    read: (_stream: unknown, heap: Int8Array, offset: number, length: number, position: number) =>
      source.read(new Uint8Array(heap.buffer, heap.byteOffset + offset, length), position),
  };
}

/** Opens somebody's file. Links do reach other mounted files, so the name of this one cannot be guessed. */
export async function openUpload(source: ByteSource): Promise<OpenUpload> {
  const library = await ready;
  // Without it, a damaged file yields stale memory instead of an error.
  library.activate_throwing_error_handler();
  const fileSystem = library.FS as unknown as MountableFileSystem;
  // A page that is served over plain HTTP has no `randomUUID`.
  const name = `${crypto.getRandomValues(new Uint32Array(4)).join('-')}.h5`;
  const { source: readable, mode, uncleanClose } = planOpening(source);
  mount(fileSystem, name, readable);
  try {
    const file = new File(`/${name}`, mode);
    const close = (): void => {
      file.close();
      fileSystem.unlink(`/${name}`);
    };
    return { library, file, uncleanClose, close };
  } catch (error) {
    fileSystem.unlink(`/${name}`);
    throw error;
  }
}

/** Opens somebody's file for the length of `read`. */
export async function withUpload<Result>(
  source: ByteSource,
  read: (upload: OpenUpload) => Result,
): Promise<Result> {
  const upload = await openUpload(source);
  try {
    return read(upload);
  } finally {
    upload.close();
  }
}

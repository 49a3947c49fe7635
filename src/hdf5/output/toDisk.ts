// This build of h5wasm reaches the host's disk, so it only ever writes our own files.
import { File, ready } from 'h5wasm/node';
import type { RunRequest } from '../../formats/nsfsim/runRequest';
import type { RunStart } from '../../solver/record';
import { NewFile } from './newFile';
import { OutputWriter } from './writer';

/** For Node. Replaces any file at `path`. */
export async function createOutputFile(
  path: string,
  request: RunRequest,
  start: RunStart,
): Promise<OutputWriter> {
  const library = await ready;
  // Without it, a failed write is only logged.
  library.activate_throwing_error_handler();
  return new OutputWriter(new NewFile(library, new File(path, 'w')), request, start);
}

import { File, ready } from 'h5wasm';
import type { RunRequest } from '../../formats/nsfsim/runRequest';
import type { FrameBatch } from '../../solver/frameBatcher';
import type { RunResult, RunStart } from '../../solver/record';
import { NewFile } from './newFile';
import { OutputWriter } from './writer';

export interface RecordedRun {
  request: RunRequest;
  start: RunStart;
  batches: Iterable<FrameBatch>;
  result: RunResult;
}

/** A file that is built in memory, and that `write` closes. h5wasm is 4 MB, so import this lazily. */
export async function inMemory(write: (file: NewFile) => void): Promise<Uint8Array<ArrayBuffer>> {
  const library = await ready;
  // Without it, a failed write is only logged.
  library.activate_throwing_error_handler();
  const path = '/output.h5';
  const file = new File(path, 'w');
  try {
    write(new NewFile(library, file));
    return library.FS.readFile(path) as Uint8Array<ArrayBuffer>;
  } finally {
    library.FS.unlink(path);
  }
}

/** A run's output file, for download. */
export function outputBytes({
  request,
  start,
  batches,
  result,
}: RecordedRun): Promise<Uint8Array<ArrayBuffer>> {
  return inMemory((file) => {
    const writer = new OutputWriter(file, request, start);
    for (const batch of batches) writer.append(batch);
    writer.finish(result);
  });
}

import { setFlagsFromString } from 'node:v8';
import type { RunRequest } from '../formats/nsfsim/runRequest';
import type { OutputWriter } from '../hdf5/output/writer';
import type { FrameBatch } from '../solver/frameBatcher';
import type { RunResult, RunSink, RunStart } from '../solver/record';
import type { PendingFile } from './files';
import { ProgressBar } from './progress';

/** The most work that a killed process loses from its unfinished file. */
const FLUSH_MS = 30_000;
/** Bytes of code that a function runs before V8 optimises it. Its default is under 2 million. */
const PATIENT_TIERING = 100_000_000;

/** Shows a run's progress, and writes it to the file if there is one. */
export class RunRecorder implements RunSink {
  private readonly progress: ProgressBar;
  private writer?: OutputWriter;
  private flushedAt = performance.now();

  constructor(
    private readonly request: RunRequest,
    private readonly file?: PendingFile,
  ) {
    this.progress = new ProgressBar(request.input.steps_num);
  }

  async start(start: RunStart): Promise<void> {
    const { file, request } = this;
    await file?.write(async () => {
      // Optimising the HDF5 library costs more than it saves in one run. The solver is loaded by now.
      setFlagsFromString(`--wasm-tiering-budget=${PATIENT_TIERING}`);
      const { createOutputFile } = await import('../hdf5/output/toDisk');
      this.writer = await createOutputFile(file.temporaryPath, request, start);
    });
  }

  async batch(batch: FrameBatch): Promise<void> {
    this.progress.update(batch.firstStep + batch.count);
    await this.file?.write(() => {
      this.writer?.append(batch);
      if (performance.now() - this.flushedAt < FLUSH_MS) return;
      this.writer?.flush();
      this.flushedAt = performance.now();
    });
  }

  /** Whether a file was written. A run without a step has nothing to keep, and leaves an earlier file alone. */
  async finish(result: RunResult): Promise<boolean> {
    const { file, writer } = this;
    if (!file || !writer) return false;
    await file.write(() => writer.finish(result));
    await file.commit();
    return true;
  }

  close(): void {
    this.progress.clear();
    this.file?.discard();
  }
}

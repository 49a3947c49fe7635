// For Node: solves a queued job into a file, a part at a time. A part holds its steps and the solver's state after
// them, so the parts so far let any process go on.
import type { RunRequest } from '../formats/nsfsim/runRequest';
import { createOutputFile } from '../hdf5/output/toDisk';
import type { OutputWriter } from '../hdf5/output/writer';
import { fromBundle, toBundle } from '../solver/bundle';
import type { Checkpoint } from '../solver/checkpoint';
import type { FrameBatch } from '../solver/frameBatcher';
import { recordRun, startOf, type RunResult } from '../solver/record';
import type { Run } from '../solver/run';

/** The most work that an interruption loses. Shorter runs store nothing but their file. */
const PART_MS = 3000;

export interface SolvingTask {
  path: string;
  /** Shared with the host: the run counts its steps in the first, and stops once the second is not 0. */
  progress: Int32Array;
  stop: Int32Array;
  maxMinutes: number;
}

export interface Recording {
  result: RunResult;
  /** A run that fails at step 0 has no file. */
  isWritten: boolean;
}

export interface StoredPart {
  /** Of the whole run, at the part's end. */
  steps: number;
  bytes: Uint8Array<ArrayBuffer>;
}

interface Part {
  version: 1;
  batches: FrameBatch[];
  checkpoint: Checkpoint;
}

export class FileSolver {
  private writer?: OutputWriter;
  private readonly deadline: number;

  constructor(
    private readonly run: Run,
    private readonly request: RunRequest,
    private readonly task: SolvingTask,
  ) {
    this.deadline = performance.now() + task.maxMinutes * 60_000;
  }

  /** Give it an earlier attempt's parts in order. @returns false, at the first, if another version made them */
  async takeOver(bytes: Uint8Array): Promise<boolean> {
    const { version, batches, checkpoint } = fromBundle<Part>(bytes);
    if (version !== 1 || !this.run.canResume(checkpoint)) return false;
    await this.open();
    for (const batch of batches) this.append(batch);
    this.run.resume(checkpoint);
    return true;
  }

  async advance(): Promise<StoredPart | Recording> {
    const { run, task } = this;
    const partEnd = performance.now() + PART_MS;
    const pause = new AbortController();
    const batches: FrameBatch[] = [];
    const batch = (next: FrameBatch): void => {
      this.append(next);
      batches.push(next);
      if (Atomics.load(task.stop, 0) !== 0) pause.abort('stop');
      else if (performance.now() > this.deadline) pause.abort('overtime');
      else if (performance.now() > partEnd) pause.abort('part');
    };
    let result = await recordRun(run, { start: () => this.open(), batch }, { signal: pause.signal });
    const why = result.status === 'cancelled' && pause.signal.reason;
    if (why === 'part')
      return {
        steps: run.steps,
        bytes: toBundle({ version: 1, batches, checkpoint: run.checkpoint() } satisfies Part),
      };
    if (why === 'overtime') {
      const reason = `The run was stopped after ${run.steps} of ${run.spec.steps} steps, at this server's limit of ${task.maxMinutes} minutes.`;
      result = { ...result, status: 'failed', reason };
    }
    this.writer?.finish(result);
    return { result, isWritten: this.writer !== undefined };
  }

  private async open(): Promise<void> {
    this.writer ??= await createOutputFile(this.task.path, this.request, startOf(this.run));
  }

  private append(batch: FrameBatch): void {
    this.writer!.append(batch);
    Atomics.store(this.task.progress, 0, batch.firstStep + batch.count);
  }
}

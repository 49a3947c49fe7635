// For Node: solves a stored job into a file.
import { createOutputFile } from '../hdf5/output/toDisk';
import type { OutputWriter } from '../hdf5/output/writer';
import type { InputStep } from '../model/simulation/input';
import { decodeJob, encodeJob } from '../model/simulation/job';
import { listPostedSteps } from '../model/simulation/postedSteps';
import type { RunRequest, RunResult } from '../model/simulation/recording';
import type { RunSink, Simulator } from './simulate';

type Ending = Pick<RunResult, 'status' | 'reason'>;

export interface RecordingTask {
  /** Those given when it was submitted. The stored input has been put right, and would give fewer. */
  warnings: string[];
  path: string;
  /** For a stepped simulation: its journal, and how it ended. */
  posted?: { journal: string[]; ending: Ending };
  /** Shared with the host: the run counts its steps in the first, and stops once the second is not 0. */
  progress: Int32Array;
  stop: Int32Array;
  maxMinutes: number;
}

export interface Recording {
  result: RunResult;
  /** A run that fails at step 0 has no file. */
  isWritten: boolean;
  /** The job that lists the posted steps. */
  postedJob?: Uint8Array<ArrayBuffer>;
}

function withPostedSteps(request: RunRequest, journal: string[]): RunRequest {
  const { input, document, machine } = request;
  const posted = journal.map((text) => JSON.parse(text) as InputStep);
  const listed = { steps_num: posted.length, steps: listPostedSteps(input, machine, posted) };
  return { ...request, input: { ...input, ...listed }, document: { ...document, ...listed } };
}

export async function recordRun(
  simulator: Simulator,
  job: Uint8Array,
  task: RecordingTask,
): Promise<Recording> {
  const { posted, maxMinutes } = task;
  const submitted = { ...decodeJob(job), warnings: task.warnings };
  const request = posted ? withPostedSteps(submitted, posted.journal) : submitted;
  const deadline = performance.now() + maxMinutes * 60_000;
  const stop = new AbortController();
  let writer: OutputWriter | undefined;
  const sink: RunSink = {
    start: async (start) => void (writer = await createOutputFile(task.path, request, start)),
    batch(batch) {
      writer!.append(batch);
      Atomics.store(task.progress, 0, batch.firstStep + batch.count);
      if (Atomics.load(task.stop, 0) !== 0) stop.abort();
      else if (performance.now() > deadline) stop.abort('overtime');
    },
  };

  let result = await simulator.run(request, sink, stop.signal);
  if (result.status === 'cancelled' && stop.signal.reason === 'overtime') {
    const reason = `The run was stopped after ${result.steps} of ${request.input.steps_num} steps, at this server's limit of ${maxMinutes} minutes.`;
    result = { ...result, status: 'failed', reason };
  } else if (posted && result.status === 'done') {
    result = { ...result, ...posted.ending };
  }
  // A second recording of a stepped simulation is handed the warnings of the first.
  result.warnings = [...new Set(result.warnings)];
  writer?.finish(result);
  const postedJob = posted && encodeJob(request.machine, request.document);
  return { result, isWritten: writer !== undefined, postedJob };
}

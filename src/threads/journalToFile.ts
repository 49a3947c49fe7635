// For Node: writes a stepped simulation's file from the results that its client was given.
import type { InputStep } from '../formats/nsfsim/input';
import { encodeJob } from '../formats/nsfsim/job';
import { listPostedSteps } from '../formats/nsfsim/postedSteps';
import type { RunRequest } from '../formats/nsfsim/runRequest';
import { SteppedRun } from '../formats/nsfsim/steppedRun';
import {
  agreesWith,
  fluxStride,
  readStepRecord,
  writeStepRecord,
  type StepRecord,
} from '../formats/nsfsim/stepRecord';
import { createOutputFile } from '../hdf5/output/toDisk';
import type { OutputWriter } from '../hdf5/output/writer';
import type { FluxFrame } from '../solver/equilibrium';
import { frameConverter } from '../solver/frame';
import { FrameBatcher } from '../solver/frameBatcher';
import {
  describeLimit,
  limitWatcher,
  tellsOfLimit,
  type LimitWatcher,
  type PassedLimit,
} from '../solver/limits';
import { startOf, type RunResult } from '../solver/record';
import type { Solver } from '../solver/solver';
import type { Recording } from './solveToFile';

export interface JournalTask {
  path: string;
  /** The posted steps as JSON, a failed one included. */
  journal: string[];
  ending: Pick<RunResult, 'status' | 'steps' | 'reason'>;
  checkpoint?: Uint8Array;
}

export interface JournalRecording extends Recording {
  /** The job that lists the posted steps. */
  postedJob: Uint8Array<ArrayBuffer>;
}

const SOLVED_AGAIN =
  'Its first steps were taken by release 0.1.0, which kept no results. They were solved again, so they differ from those that its client was given.';

export class JournalWriter {
  private readonly posted: InputStep[];
  private readonly request: RunRequest;
  private readonly stepped: SteppedRun;
  private readonly batcher: FrameBatcher;
  private readonly warnings: Set<string>;
  private readonly limits: PassedLimit[] = [];
  private readonly watchLimits: LimitWatcher;
  private writer?: OutputWriter;
  private convert?: (frame: Float64Array) => Float64Array;
  private steps = 0;

  constructor(
    solver: Solver,
    submitted: RunRequest,
    private readonly task: JournalTask,
  ) {
    const { input, document, machine } = submitted;
    this.posted = task.journal.map((text) => JSON.parse(text) as InputStep);
    const listed = { steps_num: this.posted.length, steps: listPostedSteps(input, this.posted) };
    this.request = { ...submitted, input: { ...input, ...listed }, document: { ...document, ...listed } };
    this.stepped = new SteppedRun(solver, submitted);
    this.watchLimits = limitWatcher(machine, this.stepped.run.spec, this.stepped.run.layout);
    this.batcher = new FrameBatcher(this.stepped.run.layout.size, machine.coils.length);
    // A second recording is handed the warnings of the first, whose limits may since have been passed further.
    this.warnings = new Set(submitted.warnings.filter((warning) => !tellsOfLimit(warning)));
  }

  /** The records of the next steps that succeeded. A step from before migration 008 has none, and is solved again. */
  async add(records: (Uint8Array | null)[]): Promise<void> {
    const { task, stepped, batcher } = this;
    const { steps } = task.ending;
    const writer = (this.writer ??= await createOutputFile(task.path, this.request, {
      ...startOf(stepped.run),
      stepCount: steps,
    }));
    for (const bytes of records) {
      const step = this.steps++;
      if (!bytes) {
        stepped.take(this.posted[step]);
        this.warnings.add(SOLVED_AGAIN);
      }
      const record = readStepRecord(bytes ?? writeStepRecord(stepped.run, true, step === 0));
      if (record.layout) this.convert = frameConverter(record.layout, stepped.run.layout);
      for (const warning of record.warnings ?? []) this.warnings.add(warning);
      const isLast = step === this.posted.length - 1;
      const flux = isLast
        ? (record.flux ?? this.lastFlux(record))
        : step % fluxStride(steps) === 0
          ? record.flux
          : undefined;
      const frame = this.convert!(record.frame!);
      this.watchLimits(this.limits, frame);
      batcher.add(frame, record.signals!, flux);
      if (batcher.isFull || this.steps === steps) writer.append(batcher.take());
    }
  }

  finish(): JournalRecording {
    const result = { ...this.task.ending, warnings: [...this.warnings, ...this.limits.map(describeLimit)] };
    this.writer?.finish(result);
    const postedJob = encodeJob(this.request.machine, this.request.document, this.request.weights);
    return { result, isWritten: this.writer !== undefined, postedJob };
  }

  /** Nobody knew that this step would be the last, so its state is rebuilt. Another solver may not find it again. */
  private lastFlux(record: StepRecord): FluxFrame | undefined {
    const { stepped, task } = this;
    if (task.checkpoint && stepped.length === 0) stepped.resume(task.checkpoint);
    for (const step of this.posted.slice(stepped.length)) stepped.take(step);
    return agreesWith(stepped.run, record) ? stepped.run.fluxFrame() : undefined;
  }
}

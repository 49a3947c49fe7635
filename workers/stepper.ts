// Node only. It holds one stepped simulation at a time, and writes the JSON of its replies.
import { transfer } from 'comlink';
import { decodeJob } from '../src/formats/nsfsim/job';
import type { FieldChoice } from '../src/formats/nsfsim/outParams';
import { SteppedRun } from '../src/formats/nsfsim/steppedRun';
import { agreesWith, readStepRecord, writeStepRecord } from '../src/formats/nsfsim/stepRecord';
import { resultsJson } from '../src/model/text/json';
import { compileInlinePlasma } from '../src/solver/bridge/inline';
import { NoLinearModel } from '../src/solver/linearise';
import { Solvers } from '../src/solver/solver';
import { judge, type Verdict } from '../src/threads/verdict';
import { exposeToHost } from './exposeToHost';

export type StepResult = ReturnType<SteppedRun['result']>;

export interface TakenStep {
  /** Null unless it failed. */
  reason: string | null;
  /** For the journal; null if it failed. */
  record: Uint8Array | null;
  isCheckpointDue: boolean;
}

export interface PostedStep {
  step: number;
  /** For the journal. Bodies that mean the same have the same text. */
  text: string;
  warnings: string[];
  taken?: TakenStep;
}

/** Solving time between checkpoints, and so about the longest that it takes to rebuild a state. */
const CHECKPOINT_MS = 500;

const solvers = new Solvers(compileInlinePlasma());
let stepped: SteppedRun;
let isSaved = false;
let tookPosted = false;
/** False where the journal's last record may be another solver's. */
let wroteLastRecord = false;
let msSinceCheckpoint = 0;

/** From the text, so that a replay gets the very same numbers: JSON has no negative zero. */
function take(text: string): void {
  const start = performance.now();
  stepped.take(JSON.parse(text));
  msSinceCheckpoint += performance.now() - start;
}

const api = {
  /** @returns the steps that it begins with: the checkpoint's, or none if another version made that */
  async open(job: Uint8Array, saves: boolean, checkpoint?: Uint8Array): Promise<number> {
    const request = decodeJob(job);
    stepped = new SteppedRun(await solvers.get(request.machine), request);
    if (checkpoint) stepped.resume(checkpoint);
    [isSaved, wroteLastRecord, msSinceCheckpoint] = [saves, false, 0];
    return stepped.length;
  },

  replay(journal: string[]): void {
    wroteLastRecord = false;
    journal.forEach(take);
  },

  agreesWith: (record: Uint8Array): boolean => agreesWith(stepped.run, readStepRecord(record)),

  /** Reads a body, and takes the step if it is the next and `mayTake` allows. */
  post(body: Uint8Array, mayTake: boolean): Verdict<PostedStep> {
    tookPosted = false;
    return judge(() => {
      const { step, warnings } = stepped.read(body);
      const posted = { step: step.step, text: JSON.stringify(step), warnings };
      if (!mayTake || step.step !== stepped.length) return posted;
      take(posted.text);
      const { run } = stepped;
      const record = run.failure ? null : writeStepRecord(run, isSaved, !wroteLastRecord);
      tookPosted = wroteLastRecord = true;
      const isCheckpointDue = !run.failure && msSinceCheckpoint > CHECKPOINT_MS;
      return { ...posted, taken: { reason: run.failure?.reason ?? null, record, isCheckpointDue } };
    });
  },

  /** Ask for it together with `post`: it is then written while the host journals the step. */
  postedResult: (choice: FieldChoice): StepResult | undefined =>
    tookPosted ? stepped.result(choice) : undefined,

  result: (choice: FieldChoice): StepResult => stepped.result(choice),

  checkpoint(): Uint8Array {
    const bytes = stepped.checkpoint();
    msSinceCheckpoint = 0;
    return transfer(bytes, [bytes.buffer]);
  },

  linearModel(): { json: string } | { refusal: string } {
    try {
      return { json: resultsJson(stepped.run.linearModel()) };
    } catch (error) {
      if (error instanceof NoLinearModel) return { refusal: error.message };
      throw error;
    }
  },
};

export type StepperWorker = typeof api;
exposeToHost(api);

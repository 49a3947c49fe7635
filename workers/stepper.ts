// Node only. It holds one stepped simulation at a time, and writes the JSON of its replies.
import { isEqual } from 'es-toolkit/predicate';
import { PlasmaSolver } from '../src/engine/plasma';
import { compileInlinePlasma } from '../src/engine/plasmaInline';
import { SteppedRun } from '../src/jobs/steppedRun';
import { judge, type Verdict } from '../src/jobs/verdict';
import { decodeJob } from '../src/model/simulation/job';
import type { ExtraField } from '../src/model/simulation/outParams';
import { exposeToHost } from './exposeToHost';

export interface StepResult {
  /** A `StepOutput`. */
  json: string;
  warnings: readonly string[];
}

export interface PostedStep {
  step: number;
  /** For the journal. Bodies that mean the same have the same text. */
  text: string;
  warnings: string[];
  /** Present if the step was taken. The reason is null unless it failed. */
  taken?: { reason: string | null };
}

const plasma = compileInlinePlasma();
let solver: PlasmaSolver | undefined;
let run: SteppedRun;
let tookPosted = false;

const api = {
  async open(job: Uint8Array): Promise<void> {
    const request = decodeJob(job);
    if (!solver || !isEqual(solver.machine, request.machine)) {
      solver = new PlasmaSolver(await plasma, request.machine);
    }
    run = new SteppedRun(solver, request);
  },

  replay(journal: string[]): void {
    for (const text of journal) run.take(JSON.parse(text));
  },

  /** Reads a body, and takes the step if it is the next and `mayTake` allows. */
  post(body: Uint8Array, mayTake: boolean): Verdict<PostedStep> {
    tookPosted = false;
    return judge(() => {
      const { step, warnings } = run.read(body);
      const posted = { step: step.step, text: JSON.stringify(step), warnings };
      if (!mayTake || step.step !== run.length) return posted;
      // From the text, so that a replay gets the very same numbers: JSON has no negative zero.
      api.replay([posted.text]);
      tookPosted = true;
      return { step: posted.step, text: posted.text, warnings, taken: { reason: run.failure } };
    });
  },

  /** Ask for it together with `post`: it is then written while the host journals the step. */
  postedResult: (fields: ExtraField[]): StepResult | undefined =>
    tookPosted ? api.result(fields) : undefined,

  result(fields: ExtraField[]): StepResult {
    const { output, warnings } = run.result(fields);
    return { json: JSON.stringify(output), warnings };
  },

  linearModel: (): string => JSON.stringify(run.linearModel()),
};

export type StepperWorker = typeof api;
exposeToHost(api);

import { InputError } from '../model/text/problems';
import type { RunResult } from '../solver/record';
import { outParams, type OutParams } from '../solver/results';
import type { Run } from '../solver/run';

/** What `simulate` gives and `run --json` prints. Scripts rely on these keys. */
export interface RunReport {
  status: 'done' | 'failed';
  steps: number;
  reason: string | null;
  warnings: string[];
  /** The average density of step 0 [1/m³], if the input gave none and it is p/(Te + Ti); otherwise null. */
  derived_density: number | null;
  /** The last good step; null if there was none. */
  final: OutParams | null;
}

/** Whatever goes wrong in starting or finishing the run becomes its reason. */
export async function reportOn(
  start: () => Promise<Run>,
  finish: (run: Run) => Promise<RunResult>,
): Promise<RunReport> {
  let run: Run | undefined;
  let reason: string | null;
  let warnings: readonly string[] = [];
  try {
    run = await start();
    ({ reason } = await finish(run));
  } catch (error) {
    reason = error instanceof Error ? error.message : String(error);
    if (error instanceof InputError) ({ warnings } = error);
  }
  return {
    status: reason === null ? 'done' : 'failed',
    steps: run?.steps ?? 0,
    reason,
    warnings: run?.warnings ?? [...warnings],
    derived_density: run?.derivedDensity ?? null,
    final: run?.steps ? outParams(run.frame, run) : null,
  };
}

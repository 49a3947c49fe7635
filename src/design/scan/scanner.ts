// Runs the points of a scan, one at a time. The page, the command line, the library and the runners all use it.
import { pick } from 'es-toolkit';
import type { JsonObject } from '../../formats/nsfsim/normalise';
import { pointsOf, type PointSummary } from '../../formats/scan';
import { readPoint, type ReadPoint, type ScanJob } from '../../formats/scan/job';
import type { Machine } from '../../model/machine';
import { InputError } from '../../model/text/problems';
import { provideWeights } from '../../solver/qlknn';
import { SCALARS } from '../../solver/quantities';
import { outParams, type OutParams } from '../../solver/results';
import type { Run } from '../../solver/run';
import type { Solver, Solvers } from '../../solver/solver';
import { designing, steeringOf } from '../scenario';
import { finish, finishInSlices, type Slicing, type Work } from '../work';
import { Traces } from './traces';

/** With all of the last good step, as `simulate` gives it. */
export type ScanRun = Omit<PointSummary, 'final'> & { final: OutParams | null };

type Outcome = Pick<ScanRun, 'reason' | 'cause' | 'warnings'> & { run?: Run };

const SCALAR_NAMES = Object.values(SCALARS).map(({ name }) => name);

export const summaryOf = ({ final, ...rest }: ScanRun): PointSummary => ({
  ...rest,
  final: final && pick(final, SCALAR_NAMES),
});

export class Scanner {
  private readonly valuesAt: (index: number) => Record<string, number>;
  /** The last run, whose memory the next on its machine takes over. */
  private last?: { solver: Solver; run: Run };

  constructor(
    private readonly solvers: Solvers,
    private readonly job: ScanJob,
  ) {
    provideWeights(job.weights);
    this.valuesAt = pointsOf(job.scan);
  }

  /** Without `slicing` it keeps the thread until it is done. Whatever goes wrong is the result's reason. */
  async run(index: number, slicing?: Slicing): Promise<ScanRun> {
    const values = this.valuesAt(index);
    const traces = new Traces(this.job.scan.traces);
    const { run, ...outcome } = await this.solve(values, traces, slicing);
    return {
      index,
      values,
      status: outcome.reason === null ? 'done' : 'failed',
      ...outcome,
      steps: run?.steps ?? 0,
      limits: run?.limits.map(({ limit }) => limit) ?? [],
      final: run?.steps ? outParams(run.frame, run) : null,
      ...traces.kept,
    };
  }

  /** What a point runs, for running it alone. It throws if it has no input. */
  async inputOf(index: number): Promise<{ machine: Machine; input: JsonObject }> {
    const { machine, document, scenario } = readPoint(this.job, this.valuesAt(index));
    if (!scenario) return { machine, input: document };
    const solver = await this.solvers.get(machine);
    const { input, reason } = finish(designing(solver, scenario, steeringOf(solver, this.job.preset)));
    if (!input) throw new Error(reason!);
    return { machine, input };
  }

  private async solve(values: Record<string, number>, traces: Traces, slicing?: Slicing): Promise<Outcome> {
    try {
      const point = readPoint(this.job, values);
      const work = this.solving(await this.solvers.get(point.machine, this.job.scan.grid), point, traces);
      return slicing ? await finishInSlices(work, slicing) : finish(work);
    } catch (error) {
      slicing?.signal?.throwIfAborted();
      if (error instanceof InputError)
        return { reason: error.message, cause: 'refused', warnings: [...error.warnings] };
      // A trap may have left the solver in any state.
      this.solvers.clear();
      return { reason: error instanceof Error ? error.message : String(error), cause: 'error', warnings: [] };
    }
  }

  private *solving(solver: Solver, point: ReadPoint, traces: Traces): Work<Outcome> {
    if (point.scenario) {
      let run: Run | undefined;
      const { reason, warnings } = yield* designing(
        solver,
        point.scenario,
        steeringOf(solver, this.job.preset),
        {
          onStep: (proof, time) => traces.add((run = proof), time),
        },
      );
      return { run, reason, warnings, cause: reason && (run?.failure?.cause ?? 'scenario-missed') };
    }
    const { spec, warnings } = point;
    const { last } = this;
    this.last = undefined;
    const run = last?.solver === solver ? last.run.successor(spec, warnings) : solver.start(spec, warnings);
    this.last = { solver, run };
    for (const step of run) {
      traces.add(run, step * spec.timeStep);
      yield step / spec.steps;
    }
    const { reason = null, cause = null } = run.failure ?? {};
    return { run, reason, cause, warnings: run.warnings };
  }
}

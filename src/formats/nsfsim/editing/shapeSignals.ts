// The inverse solve in the terms of a draft: a shape at one of its steps in, and what to fill in out.
import { pick } from 'es-toolkit';
import { greatestDistance, type Point } from '../../../model/geometry/curves';
import { isInsideLimiter } from '../../../model/geometry/limiter';
import {
  measureShape,
  reshaped,
  targetShape,
  type ShapeParameters,
  type TargetShape,
} from '../../../model/geometry/targetShape';
import { InputError } from '../../../model/text/problems';
import type { Checkpoint } from '../../../solver/checkpoint';
import type { Run } from '../../../solver/run';
import type { Unfitted } from '../../../solver/shapeFit';
import { hasSize, TOO_SMALL, type SignalTarget } from '../../../solver/signalFit';
import type { Solver } from '../../../solver/solver';
import { inputSpec } from '../inputSpec';
import { readInput } from '../readInput';
import { toRunSpec } from '../toSpec';
import type { Draft } from './draft';
import { applyFit, rampEnds, type Filling, type FitPlacement } from './shapeEdits';
import { inForce } from './steps';

export interface DraftTarget extends FitPlacement, Pick<SignalTarget, 'kept'> {
  /** Without it, the shape that the run has at that step, or else `fallback`. */
  shape?: ShapeParameters;
  fallback: ShapeParameters;
}

/** What a fit aims at. */
interface Aim {
  shape: ShapeParameters;
  target: TargetShape;
}

interface Fitted extends Filling {
  ok: true;
  /** The last closed surface, and the farthest that a target point lies from it [m]. After step 0, the run's own. */
  boundary: readonly Point[];
  error: number;
  /** [A] After step 0: the run's plasma current at that step, before and with the fit. */
  currents?: [before: number, after: number];
}
export type DraftFit = Aim & (Fitted | Unfitted);

/** Trial 0 is the run as it stands. */
export interface FitProgress {
  trial: number;
  step: number;
}
type Fitting<Result> = Generator<FitProgress, Result, undefined>;

const MOST_TRIALS = 6;
/** A further trial is made while the last cut the miss to this share, down to this miss. */
const LEAST_GAIN = 0.93;
const CLOSE_ENOUGH = 0.005;

const axisOf = (run: Run): Point => [run.read('rmaxis'), run.read('zmaxis')];

function* runTo(run: Run, step: number, trial: number): Fitting<boolean> {
  while (run.steps <= step && run.step()) yield { trial, step: run.steps - 1 };
  return !run.failure;
}

function toMend(part: string, error: unknown): Unfitted {
  if (!(error instanceof InputError)) throw error;
  return { ok: false, reason: `Mend the ${part} first: ${error.message}` };
}

/** Fits shapes to one draft. It keeps that draft's run up to the last step that it was asked for. */
export class DraftFitter {
  private known?: { step: number; atRampStart: Checkpoint; atStep: Checkpoint };

  constructor(
    private readonly solver: Solver,
    private readonly draft: Draft,
  ) {}

  /** It yields after each step of a run, and may be dropped there. */
  *fit(request: DraftTarget): Fitting<DraftFit> {
    const reached = yield* this.reach(request.step);
    const present = reached.ok ? reached.run.boundary() : undefined;
    const shape =
      request.shape ?? (present ? measureShape(present.outline, present.xPoints) : request.fallback);
    const aim = { shape, target: present ? reshaped(present, shape) : targetShape(shape) };
    if (!hasSize(shape)) return { ...aim, ...TOO_SMALL };
    if (!isInsideLimiter(this.solver.machine, shape.r, shape.z))
      return { ...aim, ok: false, reason: 'The centre of the shape lies outside the limiter.' };
    if (request.step === 0) return { ...aim, ...this.fitFirst(aim, request) };
    return { ...aim, ...(reached.ok ? yield* this.fitLater(reached.run, aim, request) : reached) };
  }

  /** The draft's run, just after a step. */
  private *reach(step: number): Fitting<{ ok: true; run: Run } | Unfitted> {
    let run: Run;
    try {
      run = this.start(this.draft);
    } catch (error) {
      return toMend('input', error);
    }
    if (step >= run.spec.steps) return { ok: false, reason: `The run ends at step ${run.spec.steps - 1}.` };
    if (this.known?.step === step) run.resume(this.known.atStep);
    else {
      yield* runTo(run, rampEnds(this.draft.steps, step)[0], 0);
      const atRampStart = run.checkpoint();
      if (!(yield* runTo(run, step, 0)))
        return { ok: false, reason: `The run does not reach step ${step}. ${run.failure!.reason}` };
      this.known = { step, atRampStart, atStep: run.checkpoint() };
    }
    return { ok: true, run };
  }

  /** The steps need not be sound yet, nor the parameters of position and feedback. */
  private fitFirst({ shape, target }: Aim, { kept }: DraftTarget): Fitted | Unfitted {
    const { solver } = this;
    const { parameters, steps } = this.draft;
    const placed = {
      ...parameters,
      ip: inForce(steps, 'ip_evolution', 0)?.[0] ?? parameters.ip,
      b_tor: inForce(steps, 'bt_evolution', 0)?.[0] ?? parameters.b_tor,
      r_mag: shape.r,
      z_mag: shape.z,
      vertical_stability_mode: 1,
    };
    try {
      const { input } = readInput(placed, solver.machine, { stepwise: true });
      const fit = solver.fitSignals(toRunSpec(input, solver.machine), { shape: target, kept });
      return fit.ok ? pick(fit, ['ok', 'signals', 'axis', 'boundary', 'error']) : fit;
    } catch (error) {
      return toMend('parameters', error);
    }
  }

  /** Each trial fits from where the last run ended, and runs the ramp again with what it found. */
  private *fitLater(
    present: Run,
    { shape, target }: Aim,
    placement: DraftTarget,
  ): Fitting<Fitted | Unfitted> {
    const { step, kept } = placement;
    const [rampStart] = rampEnds(this.draft.steps, step);
    const { atRampStart } = this.known!;
    let run = present;
    const plasmaCurrent = run.read('ip');
    const near = inForce(this.draft.steps, 'signals', step) ?? run.signals;
    const request = {
      shape: target,
      kept,
      near,
      plasmaCurrent,
      rampTime: (step - rampStart) * run.spec.timeStep,
    };
    let filled: Filling = { signals: near, axis: axisOf(run) };
    let best: { fit: Fitted; miss: number } | undefined;
    for (let trial = 1; trial <= MOST_TRIALS; trial++) {
      const fit = run.fitShape(request);
      if (!fit.ok) return best?.fit ?? fit;
      // The feedback lags behind a moving target, so that moves by what the axis still lacks.
      const [[r, z], [aimR, aimZ]] = [axisOf(run), filled.axis];
      filled = { signals: fit.signals, axis: [aimR + fit.axis[0] - r, aimZ + fit.axis[1] - z] };
      run = this.start(applyFit(this.draft, filled, placement));
      run.resume(atRampStart);
      if (!(yield* runTo(run, step, trial)))
        return (
          best?.fit ?? { ok: false, reason: `The run fails on its way to this shape. ${run.failure!.reason}` }
        );

      const boundary = run.boundary().outline;
      const error = greatestDistance(target.outline, boundary);
      const miss = error / shape.minorRadius + Math.abs(run.read('ip') / plasmaCurrent - 1);
      const before = best?.miss ?? Infinity;
      if (miss < before)
        best = {
          fit: { ok: true, ...filled, boundary, error, currents: [plasmaCurrent, run.read('ip')] },
          miss,
        };
      if (miss > LEAST_GAIN * before || miss < CLOSE_ENOUGH) break;
    }
    return best!.fit;
  }

  private start({ parameters, steps }: Draft): Run {
    return this.solver.start(inputSpec(this.solver.machine, { ...parameters, steps }));
  }
}

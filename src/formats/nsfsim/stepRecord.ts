// What the journal keeps of a posted step's results, so that no later solver has to find them again.
import { fromBundle, toBundle } from '../../solver/bundle';
import type { FluxFrame } from '../../solver/equilibrium';
import { Scalar, type FrameLayout } from '../../solver/frame';
import { DEFAULT_FLUX_FRAMES } from '../../solver/record';
import type { Run } from '../../solver/run';

/** How nearly a rebuilt state must agree, relatively. Builds that only round differently stay well within it. */
const AGREEMENT = 1e-6;

export interface StepRecord {
  version: 1;
  /** Plasma current, energy, and the axis's R and R + Z: enough to tell whether a rebuilt state is the same. */
  witness: number[];
  /** The rest is there for a saved simulation only. */
  frame?: Float64Array;
  signals?: Float64Array;
  flux?: FluxFrame;
  /** Of this frame and those that follow, until another is given. */
  layout?: FrameLayout;
  /** Of step 0. Those of limits follow from the frames. */
  warnings?: string[];
}

const witnessOf = ({ frame }: Run): number[] => [
  frame[Scalar.ip],
  frame[Scalar.storedEnergy],
  frame[Scalar.axisR],
  frame[Scalar.axisR] + frame[Scalar.axisZ],
];

/**
 * Steps between the flux maps of a simulation of this length. Nobody knows that length while it is stepped, so
 * this is a power of two: the maps that a longer one needs are then among those that a shorter one has kept.
 */
export function fluxStride(steps: number): number {
  let stride = 1;
  while (stride * DEFAULT_FLUX_FRAMES < steps) stride *= 2;
  return stride;
}

/** Of the run's last step, which succeeded. */
export function writeStepRecord(run: Run, isSaved: boolean, statesLayout: boolean): Uint8Array<ArrayBuffer> {
  const record: StepRecord = { version: 1, witness: witnessOf(run) };
  if (!isSaved) return toBundle(record);
  const { steps, frame, layout, progress } = run;
  const keepsFlux = steps === run.spec.steps || (steps - 1) % fluxStride(steps) === 0;
  return toBundle({
    ...record,
    frame,
    signals: Float64Array.from(run.signals),
    ...(keepsFlux && { flux: run.fluxFrame() }),
    ...(statesLayout && { layout }),
    ...(steps === 1 && { warnings: progress.notes }),
  } satisfies StepRecord);
}

export const readStepRecord = fromBundle<StepRecord>;

export function agreesWith(run: Run, { witness }: StepRecord): boolean {
  const isNear = (value: number, i: number): boolean =>
    Math.abs(value - witness[i]) <= AGREEMENT * Math.abs(witness[i]);
  return !run.failure && witnessOf(run).every(isNear);
}

import { bisector } from 'd3-array';
import { evenlySpaced, type FluxMap, type Point } from '../../../model/polylines';
import { Scalar } from '../../../model/simulation/codes';
import type { InputOutline } from '../../../model/simulation/draft';
import { slice } from '../../../model/simulation/frame';
import type { PackedRun } from '../../../model/simulation/packedRun';
import type { FrameBatch, RunStart, StoredFlux } from '../../../model/simulation/recording';

export interface PreviewRequest extends PackedRun {
  input: InputOutline;
  warnings: readonly string[];
}

/** X-points that lie this close in ψN both shape the boundary. */
const BALANCED = 0.002;

const byFirstStep = bisector((batch: FrameBatch) => batch.firstStep);
const byStep = bisector((flux: StoredFlux) => flux.step);

/** The frames of one run, as far as it has come. What it holds never changes; it only grows. */
export class Recording {
  readonly batches: FrameBatch[] = [];
  /** The least and greatest value so far of each `Profile`, so that axes hold still during playback. */
  readonly profileRanges: [number, number][];
  steps = 0;
  private readonly fluxFrames: StoredFlux[] = [];

  constructor(
    readonly request: PreviewRequest,
    readonly start: RunStart,
  ) {
    this.profileRanges = start.layout.profiles.map(() => [Infinity, -Infinity]);
  }

  add(batch: FrameBatch): void {
    this.batches.push(batch);
    this.fluxFrames.push(...batch.fluxFrames);
    this.steps += batch.count;
    const { profiles, size } = this.start.layout;
    profiles.forEach(({ offset, length }, profile) => {
      const range = this.profileRanges[profile];
      for (let first = offset; first < batch.frames.length; first += size) {
        for (let i = first; i < first + length; i++) {
          if (batch.frames[i] < range[0]) range[0] = batch.frames[i];
          if (batch.frames[i] > range[1]) range[1] = batch.frames[i];
        }
      }
    });
  }

  frameAt(step: number): Float64Array {
    const { frames, firstStep } = this.batches[byFirstStep.right(this.batches, step) - 1];
    const { size } = this.start.layout;
    return frames.subarray((step - firstStep) * size, (step - firstStep + 1) * size);
  }

  /** The plasma's boundary, as a closed curve. */
  outlineAt(step: number): Point[] {
    const pairs = slice(this.frameAt(step), this.start.layout.outline);
    return Array.from({ length: pairs.length / 2 }, (_, i) => [pairs[2 * i], pairs[2 * i + 1]]);
  }

  /** The X-points that shape the boundary: none, one, or both of a double null. */
  activeXPointsAt(step: number): Point[] {
    const frame = this.frameAt(step);
    if (frame[Scalar.diverted] !== 1) return [];
    const first: Point = [frame[Scalar.xPoint1R], frame[Scalar.xPoint1Z]];
    const edge = frame[Scalar.psiSeparatrix];
    const isBalanced =
      Math.abs((frame[Scalar.psiXPoint2] - edge) / (frame[Scalar.psiAxis] - edge)) < BALANCED;
    return isBalanced ? [first, [frame[Scalar.xPoint2R], frame[Scalar.xPoint2Z]]] : [first];
  }

  /** The last flux map at or before a step. A long run keeps only some. */
  fluxAt(step: number): StoredFlux {
    return this.fluxFrames[byStep.right(this.fluxFrames, step) - 1];
  }

  /** A flux map with the axis and X-points of its own step. */
  toFluxMap({ psi, step }: StoredFlux): FluxMap {
    const frame = this.frameAt(step);
    const { r_min, r_max, z_min, z_max } = this.request.machine.domain;
    const { gridSize } = this.start;
    const diverted = frame[Scalar.diverted] === 1;
    // The first point of a limited plasma is where it touches the wall.
    const xPoints: Point[] = diverted ? [[frame[Scalar.xPoint1R], frame[Scalar.xPoint1Z]]] : [];
    if (Number.isFinite(frame[Scalar.xPoint2R]))
      xPoints.push([frame[Scalar.xPoint2R], frame[Scalar.xPoint2Z]]);
    return {
      psi: { values: psi, x: evenlySpaced(r_min, r_max, gridSize), y: evenlySpaced(z_min, z_max, gridSize) },
      psiAxis: frame[Scalar.psiAxis],
      psiSeparatrix: frame[Scalar.psiSeparatrix],
      axis: [frame[Scalar.axisR], frame[Scalar.axisZ]],
      xPoints,
      diverted,
    };
  }
}

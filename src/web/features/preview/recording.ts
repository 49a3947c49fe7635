import { bisector } from 'd3-array';
import { mapValues } from 'es-toolkit/object';
import type { InputOutline } from '../../../formats/nsfsim/editing/draft';
import type { PackedRun } from '../../../formats/nsfsim/packedRun';
import type { Point } from '../../../model/geometry/curves';
import { boundaryXPoints, equilibriumOf, type Equilibrium } from '../../../solver/equilibrium';
import { pointsOf, slice } from '../../../solver/frame';
import type { FrameBatch, StoredFlux } from '../../../solver/frameBatcher';
import type { PassedLimit } from '../../../solver/limits';
import { PROFILES, rowsOf } from '../../../solver/quantities';
import type { RunStart } from '../../../solver/record';

export interface PreviewRequest extends PackedRun {
  input: InputOutline;
  warnings: readonly string[];
}

const byFirstStep = bisector((batch: FrameBatch) => batch.firstStep);
const byStep = bisector((flux: StoredFlux) => flux.step);

/** The frames of one run, as far as it has come. What it holds never changes; it only grows. */
export class Recording {
  readonly batches: FrameBatch[] = [];
  /** The least and greatest value so far of each profile, so that axes hold still during playback. */
  readonly profileRanges = mapValues(PROFILES, (): [number, number] => [Infinity, -Infinity]);
  limits: readonly PassedLimit[] = [];
  steps = 0;
  private readonly fluxFrames: StoredFlux[] = [];

  constructor(
    readonly request: PreviewRequest,
    readonly start: RunStart,
  ) {}

  add(batch: FrameBatch): void {
    this.batches.push(batch);
    this.fluxFrames.push(...batch.fluxFrames);
    this.steps += batch.count;
    const { layout } = this.start;
    this.limits = batch.limits ?? [];
    for (const [profile, range] of rowsOf(this.profileRanges)) {
      const { offset, length } = layout[profile];
      for (let first = offset; first < batch.frames.length; first += layout.size) {
        for (let i = first; i < first + length; i++) {
          if (batch.frames[i] < range[0]) range[0] = batch.frames[i];
          if (batch.frames[i] > range[1]) range[1] = batch.frames[i];
        }
      }
    }
  }

  frameAt(step: number): Float64Array {
    const { frames, firstStep } = this.batches[byFirstStep.right(this.batches, step) - 1];
    const { size } = this.start.layout;
    return frames.subarray((step - firstStep) * size, (step - firstStep + 1) * size);
  }

  /** The plasma's boundary, as a closed curve. */
  outlineAt(step: number): Point[] {
    return pointsOf(slice(this.frameAt(step), this.start.layout.outline));
  }

  /** The X-points that shape the boundary: none, one, or both of a double null. */
  activeXPointsAt(step: number): Point[] {
    return boundaryXPoints(this.frameAt(step));
  }

  /** The last flux map at or before a step. A long run keeps only some. */
  fluxAt(step: number): StoredFlux {
    return this.fluxFrames[byStep.right(this.fluxFrames, step) - 1];
  }

  equilibriumAt(flux: StoredFlux): Equilibrium {
    const { machine, input } = this.request;
    return equilibriumOf(this.frameAt(flux.step), flux, { machine, layout: this.start.layout }, input.center);
  }
}

import { Vector } from '../math/arrays';

/** How steadily a profile changes from one substep to the next. */
@final
export class ProfileDrift {
  private accepted: Vector;
  private trial: Vector;

  constructor(points: i32) {
    this.accepted = Vector.of(points);
    this.trial = Vector.of(points);
  }

  /** @returns by how much the last substep's rates miss this one's end, relative to the peak */
  miss(before: Vector, after: Vector, dt: f64): f64 {
    let largest: f64 = 0;
    let peak: f64 = 0;
    for (let i = 0; i < after.length; i++) {
      const miss = abs(after[i] - before[i] - dt * this.accepted[i]);
      this.trial[i] = (after[i] - before[i]) / dt;
      if (miss > largest) largest = miss;
      if (after[i] > peak) peak = after[i];
    }
    return largest / peak;
  }

  commit(): void {
    this.accepted.copyFrom(this.trial);
  }
}

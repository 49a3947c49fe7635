// Straight lines between given values, in time and along ρ.

/** Values on rising ρ; linear between the points and constant beyond them. */
export interface RadialTable {
  readonly rho: readonly number[];
  readonly values: readonly number[];
}

export const blend = (from: number, to: number, share: number): number => from + (to - from) * share;

/** A table's values at rising points: linear between its own, and constant beyond them. */
export function resample({ rho, values }: RadialTable, points: ArrayLike<number>): number[] {
  const result: number[] = [];
  for (let i = 0, next = 0; i < points.length; i++) {
    while (next < rho.length && rho[next] <= points[i]) next++;
    const isBeyond = next === 0 || next === rho.length;
    const last = Math.max(next - 1, 0);
    result.push(
      isBeyond
        ? values[last]
        : blend(values[last], values[next], (points[i] - rho[last]) / (rho[next] - rho[last])),
    );
  }
  return result;
}

export function blendLists(from: readonly number[], to: readonly number[], share: number): readonly number[] {
  return from.map((value, i) => blend(value, to[i], share));
}

/** Exact for piecewise linear tables, since the result has the corners of both. */
export function blendTables(from: RadialTable, to: RadialTable, share: number): RadialTable {
  const rho = [...new Set([...from.rho, ...to.rho])].sort((a, b) => a - b);
  return { rho, values: blendLists(resample(from, rho), resample(to, rho), share) };
}

/** One field over the steps: absent before its first value, blended between two, constant after its last. */
export class Track<T> {
  private readonly steps: number[] = [];
  private readonly values: T[] = [];

  constructor(private readonly blend: (from: T, to: T, share: number) => T) {}

  set(step: number, value: T): void {
    const i = this.countUpTo(step);
    if (this.steps[i - 1] === step) {
      this.values[i - 1] = value;
    } else {
      this.steps.splice(i, 0, step);
      this.values.splice(i, 0, value);
    }
  }

  at(step: number): T | undefined {
    const { steps, values } = this;
    const i = this.countUpTo(step);
    if (i === 0) return undefined;
    if (i === steps.length || steps[i - 1] === step) return values[i - 1];
    return this.blend(values[i - 1], values[i], (step - steps[i - 1]) / (steps[i] - steps[i - 1]));
  }

  points(): [step: number, value: T][] {
    return this.steps.map((step, i) => [step, this.values[i]]);
  }

  /** How many values lie at or before a step, by bisection. */
  private countUpTo(step: number): number {
    let low = 0;
    let high = this.steps.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.steps[middle] <= step) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

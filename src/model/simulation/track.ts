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

import type { Plan } from './plan';
import { frameCount } from './readFrame';

/** A longer step is a jump of the slider, after which the next frame cannot be foreseen. */
const LONGEST_STEP = 16;

/** Reads the frame that playback will want next into the cache, while the page draws the present one. */
export class Prefetcher {
  private readonly lastIndex = new WeakMap<Plan, number>();
  private readonly timers = new WeakMap<Plan, ReturnType<typeof setTimeout>>();

  follow(plan: Plan, index: number): void {
    const step = index - (this.lastIndex.get(plan) ?? index);
    this.lastIndex.set(plan, index);
    clearTimeout(this.timers.get(plan));
    const next = index + step;
    if (step === 0 || Math.abs(step) > LONGEST_STEP || next < 0 || next >= frameCount(plan)) return;
    const read = (): void => {
      try {
        (plan.value ?? plan.y).quantity.frame(next);
      } catch {
        // It is reported if that frame is ever asked for.
      }
    };
    this.timers.set(plan, setTimeout(read));
  }
}

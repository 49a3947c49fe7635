import { Integers, Vector } from '../math/arrays';
import * as host from '../spec/host';

/** One step's results, written by the names that src/solver/quantities.ts gives them. */
@final
export class Frame {
  readonly values: Vector = Vector.of(host.frameSize());
  /** One more than each name's slot, by the name's address: a literal lies in static memory, at a multiple of 16. */
  private readonly slots: Integers = Integers.of(((__heap_base >> 4) as i32) + 1);

  @inline slot(quantity: string): i32 {
    const key = (changetype<usize>(quantity) >> 4) as i32;
    if (this.slots[key] == 0) this.slots[key] = host.slotOf(quantity) + 1;
    return this.slots[key] - 1;
  }

  get(quantity: string): f64 {
    return this.values[this.slot(quantity)];
  }

  set(quantity: string, value: f64): void {
    this.values[this.slot(quantity)] = value;
  }

  setList(quantity: string, list: Vector, factor: f64 = 1): void {
    const slot = this.slot(quantity);
    for (let i = 0, n = list.length; i < n; i++) this.values[slot + i] = factor * list[i];
  }
}

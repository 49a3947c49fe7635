import { Vector } from './arrays';
import { mix } from './scalars';

/** Points that are kept of one delay's worth of the past, and room for them. */
const RESOLUTION: f64 = 64;
const CAPACITY = 128;

/** A pure delay and then a first-order lag, for substeps of any length. */
@final
export class Latency {
  /** The past, as departures from the first input: the input itself, or its integral if it is held. */
  private readonly times: Vector;
  private readonly values: Vector;
  private newest: i32 = 0;
  private first: f64 = 0;
  /** As of the last accepted substep: what left the delay, and the lag's state. */
  private delayed: f64 = 0;
  private lagged: f64 = 0;
  private length: f64 = 0;
  /** What leaves the delay in this substep is known + weight·input. */
  private known: f64 = 0;
  private weight: f64 = 1;
  /** exp(−length/lag), and its mean over the substep. */
  private decay: f64 = 0;
  private meanDecay: f64 = 0;

  /** @param isHeld whether a value holds for its substep, as a voltage does, and is not the end of a ramp */
  constructor(
    readonly delay: f64,
    readonly lag: f64,
    private readonly isHeld: bool,
  ) {
    this.times = Vector.of(delay > 0 ? CAPACITY : 0);
    this.values = Vector.of(delay > 0 ? CAPACITY : 0);
  }

  /** The input has always had this value. */
  start(input: f64): void {
    this.first = input;
  }

  begin(length: f64): void {
    this.length = length;
    if (this.lag > 0) {
      this.decay = Math.exp(-length / this.lag);
      this.meanDecay = (-Math.expm1(-length / this.lag) * this.lag) / length;
    }
    if (this.delay == 0) return;
    const now = this.times[this.newest];
    const reached = this.past(min(now, now + length - this.delay));
    this.weight = max(0, 1 - this.delay / length);
    this.known = this.isHeld ? (reached - this.past(now - this.delay)) / length : (1 - this.weight) * reached;
  }

  private past(time: f64): f64 {
    if (time <= 0) return 0;
    let later = this.newest;
    let earlier = (later + CAPACITY - 1) % CAPACITY;
    while (this.times[earlier] > time) {
      later = earlier;
      earlier = (later + CAPACITY - 1) % CAPACITY;
    }
    const share = (time - this.times[earlier]) / (this.times[later] - this.times[earlier]);
    return mix(this.values[earlier], this.values[later], share);
  }

  pass(input: f64): f64 {
    if (this.delay == 0 && this.lag == 0) return input;
    const x = this.known + this.weight * (input - this.first);
    return this.first + (this.isHeld ? x + (this.lagged - x) * this.meanDecay : this.laggedAfter(x));
  }

  private laggedAfter(x: f64): f64 {
    const from = this.isHeld ? x : this.delayed;
    return x - (x - from) * this.meanDecay + (this.lagged - from) * this.decay;
  }

  commit(input: f64): void {
    const departure = input - this.first;
    const x = this.known + this.weight * departure;
    this.lagged = this.laggedAfter(x);
    this.delayed = x;
    if (this.delay == 0) return;
    const now = this.times[this.newest];
    const value = this.isHeld ? this.values[this.newest] + this.length * departure : departure;
    const before = this.times[(this.newest + CAPACITY - 1) % CAPACITY];
    if (now == 0 || now - before >= this.delay / RESOLUTION) this.newest = (this.newest + 1) % CAPACITY;
    this.times[this.newest] = now + this.length;
    this.values[this.newest] = value;
  }
}

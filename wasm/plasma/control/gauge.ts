import { Latency } from '../math/latency';
import { TWO_PI } from '../math/scalars';
import { Spec } from '../spec/spec';

/* eslint-disable no-loss-of-precision -- these are 64-bit integers in AssemblyScript */
/** Evenly in (0, 1), by the finaliser of SplitMix64: Steele, Lea and Flood, OOPSLA 2014. */
function scrambled(key: u64): f64 {
  let bits = key * 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return ((((bits ^ (bits >> 31)) >> 11) as f64) + 0.5) / 9007199254740992.0;
}

/** What a real sensor makes of a true value. Its noise depends only on its seed and the step. */
@final
export class Gauge {
  readonly latency: Latency;
  /** The last accepted reading, and that less the true value. */
  reading: f64 = 0;
  error: f64 = 0;
  hasFailed: bool = false;
  private readonly noise: f64;
  private readonly offset: f64;
  private readonly seed: u64;
  private readonly failureTime: f64;
  /** What it reads after that, or NaN if it keeps its last reading. */
  private readonly failedValue: f64;
  private bias: f64 = 0;

  /** @param spec may be absent, for a perfect one */
  constructor(
    spec: Spec,
    private readonly timeStep: f64,
  ) {
    this.latency = new Latency(spec.numberOr('delay', 0), spec.numberOr('lag', 0), false);
    this.noise = spec.numberOr('noise', 0);
    this.offset = spec.numberOr('offset', 0);
    this.seed = spec.numberOr('seed', 0) as u64;
    this.failureTime = spec.numberOr('failsAt', Infinity);
    this.failedValue = spec.numberOr('failsTo', NaN);
  }

  start(value: f64): void {
    this.latency.start(value);
    this.enter(0);
    this.reading = value + this.bias;
    if (this.hasFailed && !isNaN(this.failedValue)) this.reading = this.failedValue;
    this.error = this.reading - value;
  }

  /** @param time at the start of the substep */
  begin(time: f64, length: f64): void {
    this.latency.begin(length);
    this.enter(ceil((time + length / 2) / this.timeStep));
  }

  private enter(step: f64): void {
    this.hasFailed = (step + 1e-6) * this.timeStep >= this.failureTime;
    this.bias = this.offset;
    if (this.noise == 0) return;
    const key = (this.seed << 32) + 2 * (step as u64);
    this.bias += this.noise * sqrt(-2 * Math.log(scrambled(key))) * Math.cos(TWO_PI * scrambled(key + 1));
  }

  read(value: f64): f64 {
    if (this.hasFailed) return isNaN(this.failedValue) ? this.reading : this.failedValue;
    return this.latency.pass(value) + this.bias;
  }

  commit(value: f64): void {
    this.reading = this.read(value);
    this.error = this.reading - value;
    this.latency.commit(value);
  }
}

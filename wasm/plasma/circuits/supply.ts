import { Latency } from '../math/latency';
import { clamp } from '../math/scalars';
import { Spec } from '../spec/spec';

/** The least and the most that a quantity may be. */
@final
export class Range {
  least: f64 = -Infinity;
  most: f64 = Infinity;

  set(least: f64, most: f64): Range {
    this.least = least;
    this.most = most;
    return this;
  }

  /** The smaller of its two reaches from zero, or the one that it has. */
  get size(): f64 {
    const reach = min(-this.least, this.most);
    return reach > 0 ? reach : max(-this.least, this.most);
  }

  clamp(value: f64): f64 {
    return clamp(value, this.least, this.most);
  }

  /** Into the range, or no farther from it than `allowed` lies. */
  clampBeside(value: f64, allowed: f64): f64 {
    return clamp(value, min(this.least, allowed), max(this.most, allowed));
  }
}

/** For a positive plasma current, like all else in the solver. */
function readRange(spec: Spec, name: string, sign: f64): Range {
  const ends = spec.numbers(name);
  return sign > 0 ? new Range().set(ends[0], ends[1]) : new Range().set(-ends[1], -ends[0]);
}

/** One coil's power supply. It is commanded in amperes or in volts, and must keep both within their limits. */
@final
export class Supply {
  readonly current: Range;
  readonly voltage: Range;
  /** What the slew rate, or a failure, leaves of that in this substep. */
  readonly reachable: Range = new Range();
  /** Of the whole command, and of the signal's part in it. */
  readonly latency: Latency;
  readonly signalLatency: Latency;
  /** A supply that has failed is a short circuit. */
  hasFailed: bool = false;
  /** As of the last accepted substep. */
  lastVoltage: f64 = 0;
  /** [V/s] and [s] */
  private readonly slew: f64;
  private readonly failureTime: f64;

  constructor(spec: Spec, sign: f64, isVoltage: bool) {
    this.current = readRange(spec, 'current', sign);
    this.voltage = readRange(spec, 'voltage', sign);
    this.latency = new Latency(spec.number('delay'), spec.number('lag'), isVoltage);
    this.signalLatency = new Latency(spec.number('delay'), spec.number('lag'), isVoltage);
    this.slew = spec.number('slew');
    this.failureTime = spec.number('failsAt');
  }

  /** Whether the slew rate may be what limits it in this substep. */
  get isSlewing(): bool {
    return (
      isFinite(this.slew) && this.voltage.least < this.lastVoltage && this.lastVoltage < this.voltage.most
    );
  }

  begin(time: f64, length: f64): void {
    const swing = this.slew * length;
    const present = this.voltage.clamp(this.lastVoltage);
    this.hasFailed = time + length / 2 > this.failureTime;
    if (this.hasFailed) this.reachable.set(0, 0);
    else this.reachable.set(this.voltage.clamp(present - swing), this.voltage.clamp(present + swing));
    this.latency.begin(length);
    this.signalLatency.begin(length);
  }
}

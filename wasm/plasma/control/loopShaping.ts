import { Vector } from '../math/arrays';
import { distance, square } from '../math/scalars';
import { Motion } from './motion';

const FREQUENCIES = 76;
const FREQUENCY_RATIO: f64 = 1.33;
/** Poles slower than this [1/s] do not matter within a discharge; superconductors bring such poles. */
const SLOWEST: f64 = 0.2;
const FASTEST_INTEGRAL: f64 = 1000;

/**
 * Chooses the gains of u = gain·(1 + integralRate/s)·error for the plant (stiffness(s) − drive)·x = force(s)·u.
 * Among stable loops with nearly the best peak of sensitivity and complementary sensitivity, it takes the one
 * that removes an offset fastest.
 */
@final
export class LoopShaping {
  gain: f64 = 0;
  integralRate: f64 = 0;
  /** How fast the loop removes an error [1/s]. */
  speed: f64 = 0;
  /** Where the last loop that was tried stops halving errors [1/s]. */
  private bandwidth: f64 = 0;
  /** force(s) = direct + Σ couplingₘ·(resistiveₘ + s·inductiveₘ)/(s + decayₘ), over the conductors' modes. */
  direct: f64 = 0;
  readonly resistive: Vector;
  readonly inductive: Vector;
  /** Of the sensor and the supplies [s]. */
  delay: f64 = 0;
  sensorLag: f64 = 0;
  supplyLag: f64 = 0;
  /** Real and imaginary parts along s = SLOWEST + iω. */
  private readonly omega: Vector = Vector.of(FREQUENCIES);
  private readonly plant: Vector = Vector.of(2 * FREQUENCIES);
  private readonly force: Vector = Vector.of(2 * FREQUENCIES);
  /** At 10 /s: past the superconductors' time constants and short of the wall's. */
  private slowForce: f64 = 0;
  private sampledDelay: f64 = 0;

  constructor(private readonly motion: Motion) {
    this.resistive = Vector.of(motion.modalCoupling.length);
    this.inductive = Vector.of(motion.modalCoupling.length);
    for (let i = 1; i < FREQUENCIES; i++)
      this.omega[i] = i == 1 ? SLOWEST / 4 : this.omega[i - 1] * FREQUENCY_RATIO;
  }

  /**
   * @param stiffest the most stiffness [N/m] that the loop may add
   * @param promptness the share of the delay and lags that counts
   * @returns whether any gains are stable; if none are, the last ones stay
   */
  tune(stiffest: f64, promptness: f64): bool {
    this.sample(promptness);
    const unit = stiffest / abs(this.slowForce);
    let lowest = Infinity;
    let integralGain: f64 = 0;
    for (let pass = 0; pass < 2; pass++) {
      const allowed = max(1.5, 1.15 * lowest);
      for (let k = 0; k < 32; k++) {
        const gain = (k & 1 ? -unit : unit) * Math.pow(0.75, k >> 1);
        for (let rate = FASTEST_INTEGRAL; rate > 0.5; rate *= 0.6) {
          if (pass == 1 && abs(gain) * rate <= integralGain) break;
          const peak = this.peak(gain, rate);
          if (pass == 0) lowest = min(lowest, peak);
          if (pass == 0 || peak > allowed) continue;
          integralGain = abs(gain) * rate;
          this.speed = min(rate, this.bandwidth);
          this.gain = gain;
          this.integralRate = rate;
        }
      }
      if (lowest == Infinity) return false;
    }
    return true;
  }

  private sample(promptness: f64): void {
    const motion = this.motion;
    const decay = motion.modes.decayRates;
    for (let i = 0; i < FREQUENCIES; i++) {
      const omega = this.omega[i];
      let plant = f64x2(-motion.drive, 0);
      let force = f64x2(this.direct, 0);
      for (let m = 0; m < decay.length; m++) {
        const coupling = motion.modalCoupling[m];
        const pole = SLOWEST + decay[m];
        const size = square(pole) + square(omega);
        const lowPass = f64x2(pole / size, -omega / size);
        const highPass = f64x2((SLOWEST * pole + square(omega)) / size, (omega * decay[m]) / size);
        plant = f64x2.add(plant, f64x2.mul(highPass, f64x2.splat(square(coupling))));
        force = f64x2.add(force, f64x2.mul(lowPass, f64x2.splat(coupling * this.resistive[m])));
        force = f64x2.add(force, f64x2.mul(highPass, f64x2.splat(coupling * this.inductive[m])));
      }
      this.plant.setPair(2 * i, plant);
      if (i == 20) this.slowForce = f64x2.extract_lane(force, 0);
      this.force.setPair(2 * i, this.delayed(force, promptness * omega));
    }
    this.sampledDelay = promptness * this.delay;
  }

  /** Times exp(−iω·delay)/((1 + iω·sensorLag)(1 + iω·supplyLag)). */
  private delayed(value: v128, omega: f64): v128 {
    if (this.delay + this.sensorLag + this.supplyLag == 0) return value;
    const angle = omega * this.delay + Math.atan(omega * this.sensorLag) + Math.atan(omega * this.supplyLag);
    const size = distance(1, omega * this.sensorLag) * distance(1, omega * this.supplyLag);
    const cosine = Math.cos(angle) / size;
    const sine = Math.sin(angle) / size;
    const real = f64x2.extract_lane(value, 0);
    const imaginary = f64x2.extract_lane(value, 1);
    return f64x2(real * cosine + imaginary * sine, imaginary * cosine - real * sine);
  }

  /** With the present gains: ω and the open loop's real and imaginary part, at each frequency. */
  openLoop(): Vector {
    const result = Vector.of(3 * FREQUENCIES);
    this.sample(1);
    for (let i = 0; i < FREQUENCIES; i++) {
      const loop = this.controlled(i, this.gain, this.integralRate);
      const real = f64x2.extract_lane(loop, 0);
      const imaginary = f64x2.extract_lane(loop, 1);
      const size = square(this.plant[2 * i]) + square(this.plant[2 * i + 1]);
      result[3 * i] = this.omega[i];
      result[3 * i + 1] = (real * this.plant[2 * i] + imaginary * this.plant[2 * i + 1]) / size;
      result[3 * i + 2] = (imaginary * this.plant[2 * i] - real * this.plant[2 * i + 1]) / size;
    }
    return result;
  }

  /** The force that the loop makes of a unit of error. */
  @inline private controlled(i: i32, gain: f64, integralRate: f64): v128 {
    const integral = integralRate / (square(SLOWEST) + square(this.omega[i]));
    const a = gain * (1 + integral * SLOWEST);
    const b = -gain * integral * this.omega[i];
    return f64x2(
      a * this.force[2 * i] - b * this.force[2 * i + 1],
      a * this.force[2 * i + 1] + b * this.force[2 * i],
    );
  }

  /** Infinite for an unstable loop: one whose characteristic function winds round zero, or ends negative. */
  private peak(gain: f64, integralRate: f64): f64 {
    let peak: f64 = 0;
    let winding = 0;
    this.bandwidth = Infinity;
    let lastReal: f64 = 0;
    let lastImaginary: f64 = 0;
    for (let i = 0; i < FREQUENCIES; i++) {
      const loop = this.controlled(i, gain, integralRate);
      const loopReal = f64x2.extract_lane(loop, 0);
      const loopImaginary = f64x2.extract_lane(loop, 1);
      const real = this.plant[2 * i] + loopReal;
      const imaginary = this.plant[2 * i + 1] + loopImaginary;
      if (i == 0 && !(loopReal > 0 && real > 0)) return Infinity;
      const loopSize = square(loopReal) + square(loopImaginary);
      const plantSize = square(this.plant[2 * i]) + square(this.plant[2 * i + 1]);
      // Beyond this the delay turns the loop faster than the samples can follow, so it must have let go.
      if (this.omega[i] * this.sampledDelay > Math.PI && loopSize > plantSize) return Infinity;
      if (i > 1 && imaginary > 0 != lastImaginary > 0) {
        const crossing = (lastReal * imaginary - real * lastImaginary) / (imaginary - lastImaginary);
        if (crossing < 0) winding += imaginary > 0 ? 1 : -1;
      }
      const size = square(real) + square(imaginary);
      const sensitivity = plantSize / size;
      if (sensitivity > 0.25) this.bandwidth = min(this.bandwidth, max(1, this.omega[i]));
      peak = max(peak, max(sensitivity, loopSize / size));
      lastReal = real;
      lastImaginary = imaginary;
    }
    return winding == 0 && lastReal > 0 ? sqrt(peak) : Infinity;
  }
}

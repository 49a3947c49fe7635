import { Vector } from '../math/arrays';
import { square } from '../math/scalars';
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
  /** Real and imaginary parts along s = SLOWEST + iω. */
  private readonly omega: Vector = Vector.of(FREQUENCIES);
  private readonly plant: Vector = Vector.of(2 * FREQUENCIES);
  private readonly force: Vector = Vector.of(2 * FREQUENCIES);

  constructor(private readonly motion: Motion) {
    this.resistive = Vector.of(motion.modalCoupling.length);
    this.inductive = Vector.of(motion.modalCoupling.length);
    for (let i = 1; i < FREQUENCIES; i++)
      this.omega[i] = i == 1 ? SLOWEST / 4 : this.omega[i - 1] * FREQUENCY_RATIO;
  }

  /**
   * @param stiffest the most stiffness [N/m] that the loop may add
   * @returns whether any gains are stable; if none are, the last ones stay
   */
  tune(stiffest: f64): bool {
    this.sample();
    // The force at 10 /s: past the superconductors' time constants and short of the wall's.
    const unit = stiffest / abs(this.force[2 * 20]);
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

  private sample(): void {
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
      this.force.setPair(2 * i, force);
    }
  }

  /** Infinite for an unstable loop: one whose characteristic function winds round zero, or ends negative. */
  private peak(gain: f64, integralRate: f64): f64 {
    let peak: f64 = 0;
    let winding = 0;
    this.bandwidth = Infinity;
    let lastReal: f64 = 0;
    let lastImaginary: f64 = 0;
    for (let i = 0; i < FREQUENCIES; i++) {
      const integral = integralRate / (square(SLOWEST) + square(this.omega[i]));
      const a = gain * (1 + integral * SLOWEST);
      const b = -gain * integral * this.omega[i];
      const loopReal = a * this.force[2 * i] - b * this.force[2 * i + 1];
      const loopImaginary = a * this.force[2 * i + 1] + b * this.force[2 * i];
      const real = this.plant[2 * i] + loopReal;
      const imaginary = this.plant[2 * i + 1] + loopImaginary;
      if (i == 0 && !(loopReal > 0 && real > 0)) return Infinity;
      if (i > 1 && imaginary > 0 != lastImaginary > 0) {
        const crossing = (lastReal * imaginary - real * lastImaginary) / (imaginary - lastImaginary);
        if (crossing < 0) winding += imaginary > 0 ? 1 : -1;
      }
      const size = square(real) + square(imaginary);
      const sensitivity = (square(this.plant[2 * i]) + square(this.plant[2 * i + 1])) / size;
      if (sensitivity > 0.25) this.bandwidth = min(this.bandwidth, max(1, this.omega[i]));
      peak = max(peak, max(sensitivity, (square(loopReal) + square(loopImaginary)) / size));
      lastReal = real;
      lastImaginary = imaginary;
    }
    return winding == 0 && lastReal > 0 ? sqrt(peak) : Infinity;
  }
}

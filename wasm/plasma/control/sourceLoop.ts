import { clamp } from '../math/scalars';
import { Spec } from '../spec/spec';
import { Waveform } from '../spec/waveforms';
import { Kinetics } from '../transport/kinetics';
import { Source } from '../transport/sources/source';
import { Gauges } from './gauges';

/** In confinement times: in which the proportional part would remove an error, and the integral times. */
const RESPONSE: f64 = 0.3;
const ENERGY_RESET: f64 = 0.7;
const DENSITY_RESET: f64 = 1.5;

/** Holds the stored energy or the average density through one source, by proportional and integral control. */
@final
export class SourceLoop {
  private readonly source: Source;
  private readonly wanted: Waveform;
  /** In the source's own unit, like the next two. */
  private readonly most: f64;
  private integral: f64 = 0;
  private nextIntegral: f64 = 0;
  private readonly sensor: i32;
  private target: f64 = NaN;

  constructor(
    spec: Spec,
    private readonly kinetics: Kinetics,
    private readonly gauges: Gauges,
    private readonly holdsEnergy: bool,
  ) {
    this.source = kinetics.core.sources[spec.number('source') as i32];
    this.wanted = spec.waveform('target');
    this.most = spec.number('most');
    this.sensor = spec.number('sensor') as i32;
  }

  begin(length: f64): void {
    const kinetics = this.kinetics;
    const level = this.source.level;
    const value = this.holdsEnergy ? kinetics.energy : kinetics.averageDensity;
    if (this.wanted.isGiven) this.target = this.wanted.value;
    else if (isNaN(this.target)) this.target = value;
    level.added = 0;
    if (!level.isGiven) return;

    const error = this.target - value - this.gauges.errorOf(this.sensor);
    const lacking = this.holdsEnergy ? error : error * kinetics.core.mesh.totalVolume;
    const time = kinetics.confinement.time;
    // It acts on the last substep's error, so a long one takes smaller gains.
    const proportional = lacking / (this.source.yieldPerUnit * (RESPONSE * time + 2 * length));
    const reset = (this.holdsEnergy ? ENERGY_RESET : DENSITY_RESET) * time;
    const integral = this.integral + (proportional * length) / (reset + length);
    const asked = level.value + integral + proportional;
    const given = clamp(asked, 0, max(this.most, level.value));
    this.nextIntegral = (asked - given) * error > 0 ? this.integral : integral;
    level.added = given - level.value;
  }

  commit(): void {
    this.integral = this.nextIntegral;
  }
}

import { clamp, mix } from '../math/scalars';
import { Spec } from '../spec/spec';
import { Core } from './core';
import { Bound } from './diffusion';
import { Geometry } from './geometry';
import { GivenPedestal, Pedestal, PredictedPedestal } from './pedestal';
import { Profiles } from './profiles';
import { ipb98Time, thresholdPower } from './scalings';

/**
 * An H-mode lasts down to this share of the threshold, and while the limiter cuts off less flux than this. Its own
 * pressure may push it onto the wall, and without a margin it would then come and go.
 */
const BACK_THRESHOLD: f64 = 0.8;
const WIDEST_GAP: f64 = 0.15;
const LEAST_TRIANGULARITY: f64 = -0.1;
/** In confinement times: the smoothing of the edge's power, the fall of the barrier, and the approach to a limit. */
const SMOOTHING: f64 = 0.3;
const COLLAPSE: f64 = 0.5;
const APPROACH: f64 = 0.1;
/** Of the loop that meets a target H98, and the range of its factor. */
const GAIN: f64 = 1.5;
const LEAST_FACTOR: f64 = 0.2;
const MOST_FACTOR: f64 = 4;

/** The mode of confinement, its pedestal, and the factor by which a user scales both. */
@final
export class Confinement {
  isHMode: bool;
  /** Of the L–H transition [W]. */
  threshold: f64 = 0;
  /** Diffusivities go as its inverse square and the pedestal's pressure as itself, so the energy about as itself. */
  factor: f64;
  readonly pedestal: Pedestal;
  private readonly isForced: bool;
  private readonly targetH98: f64;
  /** The barrier, from 0 to 1. It rises over a confinement time, or its growth would starve the edge. */
  private depth: f64;
  /** IPB98(y,2) at the present heating [s]. */
  time: f64 = 0;
  private smoothedPower: f64 = 0;
  /**
   * Of the heating without its ohmic part, over the threshold [W]. Ohmic heating falls in H-mode and returns in L-mode,
   * so a starved H-mode would come and go for ever unless more were asked of the rest.
   */
  private neededMargin: f64 = -Infinity;
  private shortfall: f64 = NaN;

  constructor(
    run: Spec,
    private readonly core: Core,
    private readonly geometry: Geometry,
  ) {
    const spec = run.at('plasma');
    const mode = spec.at('mode');
    const pedestal = spec.at('pedestal');
    const isHMode = mode.is('H') || run.at('start').at('mode').is('H');
    this.isForced = !mode.is('auto');
    this.isHMode = isHMode;
    this.depth = isHMode ? 1 : 0;
    this.factor = spec.numberOr('confinementFactor', 1);
    this.targetH98 = spec.numberOr('targetH98', NaN);
    this.pedestal = pedestal.isKind('given')
      ? (new GivenPedestal(pedestal, core) as Pedestal)
      : (new PredictedPedestal(core, geometry) as Pedestal);
  }

  /** @param heating all that heats the plasma [W] */
  start(profiles: Profiles, heating: f64): void {
    this.measure(profiles, heating);
    this.smoothedPower = this.isHMode ? this.threshold : 0;
    this.begin(profiles, 0);
  }

  /** Prepares the core for a step. @param elapsed at its end, since the last commit [s] */
  begin(profiles: Profiles, dt: f64, elapsed: f64 = dt): void {
    const turbulence = this.core.turbulence;
    turbulence.factor = 1 / (this.factor * this.factor);
    turbulence.setting.hMode = this.depthAfter(elapsed);
    if (turbulence.setting.hMode == 0) return this.pedestal.release();
    const approach = APPROACH * this.time;
    this.pedestal.impose(profiles, approach / (approach + dt), this.threshold, this.factor);
  }

  /** In the time that a small motion takes, the pedestal's limits undo much of what it does to the profiles there. */
  mendPedestal(before: Profiles, after: Profiles, time: f64): void {
    const equations = this.core.heat.equations;
    const mended = time / (APPROACH * this.time + time);
    for (let i = 0; i < before.density.length; i++) {
      const ratio = before.density[i] / after.density[i];
      if (equations.first.bounds[i] != Bound.none)
        after.electronTemperature[i] = mix(
          after.electronTemperature[i],
          ratio * before.electronTemperature[i],
          mended,
        );
      if (equations.second.bounds[i] != Bound.none)
        after.ionTemperature[i] = mix(after.ionTemperature[i], ratio * before.ionTemperature[i], mended);
    }
  }

  private depthAfter(dt: f64): f64 {
    return clamp(this.depth + dt / (this.isHMode ? this.time : -COLLAPSE * this.time), 0, 1);
  }

  /** @param edgePower the heat that crossed the edge in the step [W] */
  commit(profiles: Profiles, dt: f64, heating: f64, edgePower: f64): void {
    const geometry = this.geometry;
    this.depth = this.depthAfter(dt);
    this.measure(profiles, heating);
    if (!isNaN(this.targetH98)) this.followTarget(profiles, dt, heating);

    // What an H-mode keeps to build up its own energy does not count against it, nor for an L-mode what it sheds.
    const net = heating - this.core.heat.radiated;
    const power = this.isHMode ? max(edgePower, net) : min(edgePower, net);
    this.smoothedPower += ((power - this.smoothedPower) * dt) / (SMOOTHING * this.time + dt);
    if (this.isForced || this.depth != (this.isHMode ? 1 : 0)) return;
    const deposition = this.core.deposition;
    const margin = deposition.power + deposition.alphaPower - this.threshold;
    if (this.isHMode) {
      const isStarved = this.smoothedPower < BACK_THRESHOLD * this.threshold;
      if (isStarved) this.neededMargin = margin + (1 - BACK_THRESHOLD) * this.threshold;
      this.isHMode =
        !isStarved && geometry.xPointGap < WIDEST_GAP && geometry.triangularity > LEAST_TRIANGULARITY;
    } else if (this.smoothedPower > this.threshold && margin > this.neededMargin) {
      this.isHMode = geometry.xPointGap == 0 && geometry.triangularity > 0;
    }
  }

  private measure(profiles: Profiles, heating: f64): void {
    const geometry = this.geometry;
    const mesh = this.core.mesh;
    const mass = this.core.ions.mass;
    const density = mesh.lineAverage(profiles.density);
    const a = mesh.edgeRadius;
    const ip = geometry.current;
    this.threshold = thresholdPower(ip, mesh.field, density, mesh.radius, a, geometry.surface, mass);
    const power = max(heating, 0.1 * this.threshold);
    this.time = ipb98Time(ip, mesh.field, density, power, mesh.radius, a, mesh.totalVolume, mass);
  }

  /** Proportional and integral on the logarithm. A step longer than the plasma's answer is all integral. */
  private followTarget(profiles: Profiles, dt: f64, heating: f64): void {
    const time = this.targetH98 * this.time;
    const shortfall = Math.log((time * max(heating, 1)) / profiles.energy(this.core.mesh.volume));
    const reach = dt / (time + dt);
    const rise = isNaN(this.shortfall) ? 0 : shortfall - this.shortfall;
    const change = GAIN * (1 - reach) * rise + (GAIN - reach) * reach * clamp(shortfall, -1, 1);
    this.shortfall = shortfall;
    this.factor = clamp(this.factor * Math.exp(clamp(change, -0.2, 0.2)), LEAST_FACTOR, MOST_FACTOR);
  }
}

import { Equilibrium } from '../equilibrium/equilibrium';
import { INTERVALS, newTable, readTable, tableLevels } from '../equilibrium/fluxFunctions';
import { Splines } from '../equilibrium/splines';
import { Vector } from '../math/arrays';
import { resample } from '../math/scalars';
import { Mesh } from './mesh';
import { Profiles } from './profiles';

/**
 * Turns the profiles' pressure into the equilibrium's −dp/dψn: the first equilibrium's, scaled with the mean
 * pressure, plus a smooth fit to the rest. So the first step brings no jump.
 */
@final
export class PressureLink {
  private readonly firstPressure: Vector = newTable();
  private readonly firstSlope: Vector = newTable();
  private firstMean: f64 = 0;
  /** What the first profiles held beyond the first equilibrium's pressure: a little, at the edge. */
  private readonly excess: Vector;
  private readonly accepted: Vector;
  private readonly pressure: Vector;
  /**
   * What the last equilibrium's own geometry did to the slope. The next substep takes up only half of it:
   * at high beta, taking all of it overshoots and rings from substep to substep.
   */
  private readonly lag: Vector = newTable();
  /** [s] What is left of the substep that made the lag. A shorter one takes up less, or no length would be short enough. */
  private lagTime: f64 = 0;
  private readonly remainder: Vector;
  private readonly levels: Vector = tableLevels();
  private readonly rest: Vector = newTable();
  private readonly slopes: Vector = Vector.of(INTERVALS);

  constructor(
    private readonly mesh: Mesh,
    private readonly splines: Splines,
  ) {
    this.excess = Vector.of(mesh.points);
    this.accepted = Vector.of(mesh.points);
    this.remainder = Vector.of(mesh.points);
    this.pressure = Vector.of(mesh.points);
  }

  /** @param profiles those that go with the equilibrium's pressure */
  start(equilibrium: Equilibrium, profiles: Profiles): void {
    this.firstPressure.copyFrom(equilibrium.functions.pressure);
    this.firstSlope.combine(equilibrium.topology.depth, equilibrium.functions.pprime, 0, this.firstSlope);
    for (let i = 0; i < this.mesh.points; i++) this.accepted[i] = profiles.totalPressure(i);
    this.firstMean = this.mesh.average(this.accepted);
    for (let i = 0; i < this.mesh.points; i++) {
      this.excess[i] = this.accepted[i] - readTable(this.firstPressure, this.mesh.psiNorm[i]);
    }
  }

  /** The slope of profiles that no equilibrium has held yet. */
  fitAfresh(profiles: Profiles, slope: Vector): void {
    for (let i = 0; i < this.mesh.points; i++) this.remainder[i] = profiles.totalPressure(i);
    slope.clear();
    this.addFitOfRemainder(slope);
  }

  /** The slope that profiles would ask for, without any effect on the run. */
  slopeOf(profiles: Profiles, slope: Vector): void {
    for (let i = 0; i < this.mesh.points; i++) this.pressure[i] = profiles.totalPressure(i);
    this.fit(this.pressure, slope);
  }

  /** @returns the largest change of pressure, relative to its peak */
  publish(profiles: Profiles, slope: Vector, dt: f64): f64 {
    const mesh = this.mesh;
    const pressure = this.pressure;
    let change: f64 = 0;
    let peak: f64 = 0;
    for (let i = 0; i < mesh.points; i++) {
      pressure[i] = profiles.totalPressure(i);
      change = max(change, abs(pressure[i] - this.accepted[i]));
      peak = max(peak, max(pressure[i], this.accepted[i]));
    }
    this.fit(pressure, slope);
    slope.addScaled(0.5 * min(1, dt / this.lagTime) - 1, this.lag);
    return change / peak;
  }

  /** @param slope what the accepted equilibrium was solved with */
  commit(profiles: Profiles, slope: Vector, dt: f64): void {
    this.lagTime = max(dt, this.lagTime - dt);
    for (let i = 0; i < this.mesh.points; i++) this.accepted[i] = profiles.totalPressure(i);
    this.fit(this.accepted, this.lag);
    this.lag.addScaled(-1, slope);
  }

  /** From now on each substep takes up half of the lag, however short it is. */
  hurry(): void {
    this.lagTime = 0;
  }

  private fit(pressure: Vector, slope: Vector): void {
    const mesh = this.mesh;
    const scale = this.mesh.average(pressure) / this.firstMean;
    for (let i = 0; i < mesh.points; i++) {
      this.remainder[i] =
        pressure[i] - scale * (readTable(this.firstPressure, mesh.psiNorm[i]) + this.excess[i]);
    }
    slope.combine(scale, this.firstSlope, 0, this.firstSlope);
    this.addFitOfRemainder(slope);
  }

  private addFitOfRemainder(slope: Vector): void {
    resample(this.mesh.psiNorm, this.remainder, this.levels, this.rest);
    for (let i = 0; i < INTERVALS; i++) this.slopes[i] = INTERVALS * (this.rest[i] - this.rest[i + 1]);
    this.splines.addFit(this.slopes, slope);
  }
}

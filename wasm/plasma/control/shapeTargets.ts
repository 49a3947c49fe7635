import { Equilibrium } from '../equilibrium/equilibrium';
import { FluxProbe } from '../equilibrium/fluxProbe';
import { Gaps } from '../equilibrium/gaps';
import { Rays } from '../equilibrium/rays';
import { Solution } from '../equilibrium/solution';
import { Integers, Vector } from '../math/arrays';
import { clamp, distance } from '../math/scalars';
import { Spec } from '../spec/spec';
import { Waveform } from '../spec/waveforms';
import { Gauges } from './gauges';

/** Of a boundary that is kept as it is. Its X-points count up to this normalised flux. */
const KEPT_POINTS = 24;
const KEPT_X_POINTS = 2;
const NEAR: f64 = 1.02;
/** Against one point of the outline. */
const GAP_WEIGHT: f64 = 4;
const X_POINT_WEIGHT: f64 = 0.5;
/** In normalised flux. */
const MOST_INSISTENCE: f64 = 0.15;

/**
 * Isoflux conditions: points that are to have the boundary's flux, and X-points at which the field is to vanish too.
 * Each misfit is a weighted distance. The points are the outline's, then the X-points, then one on each gap's line.
 */
@final
export class ShapeTargets {
  /** One for each point, and two more for each X-point. */
  readonly rows: i32;
  private readonly equilibrium: Equilibrium;
  private readonly rays: Rays;
  private readonly outlinePoints: i32;
  private readonly xPoints: i32;
  /** As given for the end of the step, or empty. */
  private readonly outlineR: Vector;
  private readonly outlineZ: Vector;
  private readonly nullR: Vector;
  private readonly nullZ: Vector;
  private readonly gapTargets: Array<Waveform> = [];
  private readonly gapSensors: Integers;
  /** NaN for a point that is not in use. */
  private readonly r: Vector;
  private readonly z: Vector;
  /** Where they were when the scales were taken. */
  private readonly aimedR: Vector;
  private readonly aimedZ: Vector;
  /** How far outside the boundary each is to lie, in normalised flux. */
  private readonly levels: Vector;
  private readonly scales: Vector;
  private referenceZ: f64 = 0;

  /** @param spec of the shape loop, which may be absent */
  constructor(
    private readonly solution: Solution,
    private readonly gaps: Gaps,
    private readonly gauges: Gauges,
    spec: Spec,
  ) {
    const given = spec.numberOr('outlinePoints', 0) as i32;
    const givenNulls = spec.numberOr('xPointCount', 0) as i32;
    const outlinePoints = given > 0 ? given : KEPT_POINTS;
    const xPoints = givenNulls > 0 || given > 0 ? givenNulls : KEPT_X_POINTS;
    const points = outlinePoints + xPoints + gaps.count;
    const gapSensors = Integers.of(gaps.count);
    this.equilibrium = solution.equilibrium;
    this.rays = new Rays(solution.equilibrium, KEPT_POINTS);
    this.outlinePoints = outlinePoints;
    this.xPoints = xPoints;
    this.rows = points + 2 * xPoints;
    this.outlineR = given > 0 ? spec.at('outline').listWaveform('r', given) : Vector.of(0);
    this.outlineZ = given > 0 ? spec.at('outline').listWaveform('z', given) : Vector.of(0);
    this.nullR = givenNulls > 0 ? spec.at('xPoints').listWaveform('r', givenNulls) : Vector.of(0);
    this.nullZ = givenNulls > 0 ? spec.at('xPoints').listWaveform('z', givenNulls) : Vector.of(0);
    this.gapSensors = gapSensors;
    this.r = Vector.of(points);
    this.z = Vector.of(points);
    this.aimedR = Vector.of(points);
    this.aimedZ = Vector.of(points);
    this.levels = Vector.of(points);
    this.scales = Vector.of(points + 2 * xPoints);
    for (let i = 0; i < gaps.count && spec.exists; i++) {
      this.gapTargets.push(spec.at('gaps').item(i).asWaveform());
      gapSensors[i] = spec.numbers('gapSensors')[i] as i32;
    }
  }

  /** Takes what is not given from the present plasma. */
  keepPresent(): void {
    const topology = this.equilibrium.topology;
    const rays = this.rays;
    this.r.fill(NaN);
    rays.aim();
    for (let i = 0; i < this.outlinePoints && this.outlineR.length == 0; i++) {
      const reach = rays.cast(i, topology.boundary.psi, 0, 0);
      this.r[i] = topology.axis.r + reach * rays.cosine[i];
      this.z[i] = topology.axis.z + reach * rays.sine[i];
    }
    for (let k = 0; k < min(this.xPoints, topology.xPointCount) && this.nullR.length == 0; k++) {
      const point = topology.xPoints[k];
      const level = (topology.axis.psi - point.psi) / topology.depth;
      if (level > NEAR) break;
      this.r[this.outlinePoints + k] = point.r;
      this.z[this.outlinePoints + k] = point.z;
      this.levels[this.outlinePoints + k] = level - 1;
    }
  }

  /** Reads the waveforms. @returns whether the conditions have changed too much for the last `aim` */
  follow(): bool {
    const first = this.outlinePoints;
    for (let i = 0; i < this.outlineR.length; i++) this.place(i, this.outlineR[i], this.outlineZ[i]);
    for (let k = 0; k < this.nullR.length; k++) this.place(first + k, this.nullR[k], this.nullZ[k]);
    for (let i = 0; i < this.gapTargets.length; i++) {
      const gap = this.gapTargets[i].value - this.gauges.errorOf(this.gapSensors[i]);
      this.place(first + this.xPoints + i, this.gaps.rAt(i, gap), this.gaps.zAt(i, gap));
    }
    const a = this.solution.shape.minorRadius;
    let hasMoved = abs(this.equilibrium.topology.boundary.z - this.referenceZ) > 0.2 * a;
    for (let i = 0; i < this.r.length; i++) {
      const moved = distance(this.r[i] - this.aimedR[i], this.z[i] - this.aimedZ[i]);
      hasMoved = hasMoved || moved > 0.05 * a || isNaN(this.r[i]) != isNaN(this.aimedR[i]);
    }
    return hasMoved;
  }

  /** The outline resists a gap's target. Asking for more, little by little, makes that up. */
  insist(share: f64): void {
    const topology = this.equilibrium.topology;
    const probe = this.equilibrium.probe;
    for (let i = this.outlinePoints + this.xPoints; i < this.r.length; i++) {
      if (isNaN(this.r[i])) continue;
      probe.slope(this.r[i], this.z[i]);
      const excess = (probe.value - topology.boundary.psi) / topology.depth;
      this.levels[i] = clamp(this.levels[i] + share * excess, -MOST_INSISTENCE, MOST_INSISTENCE);
    }
  }

  /** The flux is known only in and near the limiter. */
  private place(point: i32, r: f64, z: f64): void {
    this.r[point] = this.equilibrium.grid.covers(r, z) ? r : NaN;
    this.z[point] = z;
  }

  /** Takes the scales that turn flux into distance. */
  aim(): void {
    const probe = this.equilibrium.probe;
    const a = this.solution.shape.minorRadius;
    const typical = this.equilibrium.topology.depth / a;
    const points = this.r.length;
    this.referenceZ = this.equilibrium.topology.boundary.z;
    this.aimedR.copyFrom(this.r);
    this.aimedZ.copyFrom(this.z);
    for (let i = 0; i < points; i++) {
      if (isNaN(this.r[i])) continue;
      const k = i - this.outlinePoints;
      probe.curvature(this.r[i], this.z[i]);
      this.scales[i] =
        (k >= this.xPoints ? GAP_WEIGHT : 1) / max(0.3 * typical, distance(probe.dr, probe.dz));
      if (k < 0 || k >= this.xPoints) continue;
      const bend = max((0.2 * typical) / a, distance((probe.drr - probe.dzz) / 2, probe.drz));
      this.scales[points + 2 * k] = this.scales[points + 2 * k + 1] = X_POINT_WEIGHT / bend;
    }
  }

  /** The first `rows` of the result, for a change of the flux. */
  effectOf(change: FluxProbe, result: Vector): void {
    const boundary = this.equilibrium.topology.boundary;
    change.slope(boundary.r, boundary.z);
    this.read(change, change.value, 0, result);
  }

  misfit(result: Vector): void {
    const topology = this.equilibrium.topology;
    this.read(this.equilibrium.probe, topology.boundary.psi, topology.depth, result);
  }

  private read(probe: FluxProbe, reference: f64, depth: f64, result: Vector): void {
    const points = this.r.length;
    for (let i = 0; i < this.rows; i++) result[i] = 0;
    for (let i = 0; i < points; i++) {
      if (isNaN(this.r[i])) continue;
      const k = i - this.outlinePoints;
      probe.slope(this.r[i], this.z[i]);
      result[i] = this.scales[i] * (probe.value - reference + this.levels[i] * depth);
      if (k < 0 || k >= this.xPoints) continue;
      result[points + 2 * k] = this.scales[points + 2 * k] * probe.dr;
      result[points + 2 * k + 1] = this.scales[points + 2 * k + 1] * probe.dz;
    }
  }
}

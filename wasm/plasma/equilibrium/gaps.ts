import { Vector } from '../math/arrays';
import { distance } from '../math/scalars';
import { Spec } from '../spec/spec';
import { Equilibrium } from './equilibrium';

/** Lines from a place on the wall toward the plasma. A gap is the distance along one to the last closed surface. */
@final
export class Gaps {
  readonly count: i32;
  /** Of each line: R and Z of its start, a unit vector along it, and its length. */
  private readonly r: Vector;
  private readonly z: Vector;
  private readonly alongR: Vector;
  private readonly alongZ: Vector;
  private readonly lengths: Vector;

  constructor(
    private readonly equilibrium: Equilibrium,
    list: Spec,
  ) {
    const count = list.count;
    const r = Vector.of(count), z = Vector.of(count), lengths = Vector.of(count); // prettier-ignore
    const alongR = Vector.of(count), alongZ = Vector.of(count); // prettier-ignore
    for (let i = 0; i < count; i++) {
      const from = list.item(i).numbers('from');
      const toward = list.item(i).numbers('toward');
      r[i] = from[0];
      z[i] = from[1];
      lengths[i] = distance(toward[0] - from[0], toward[1] - from[1]);
      alongR[i] = (toward[0] - from[0]) / lengths[i];
      alongZ[i] = (toward[1] - from[1]) / lengths[i];
    }
    this.count = count;
    this.r = r;
    this.z = z;
    this.alongR = alongR;
    this.alongZ = alongZ;
    this.lengths = lengths;
  }

  rAt(line: i32, gap: f64): f64 {
    return this.r[line] + gap * this.alongR[line];
  }

  zAt(line: i32, gap: f64): f64 {
    return this.z[line] + gap * this.alongZ[line];
  }

  /** It walks out from the line's inner end, since flux may rise again behind an X-point. NaN if that end is outside. */
  measure(line: i32): f64 {
    const grid = this.equilibrium.grid;
    const probe = this.equilibrium.probe;
    const topology = this.equilibrium.topology;
    const level = topology.boundary.psi;
    const stride = 1 / distance(this.alongR[line] / grid.dr, this.alongZ[line] / grid.dz);
    let inside = NaN;
    let outside = this.lengths[line];
    for (; outside > -2 * stride; outside -= stride) {
      const r = this.rAt(line, outside);
      const z = this.zAt(line, outside);
      if (!grid.covers(r, z)) return NaN;
      if (probe.rough(r, z) > level + 0.05 * topology.depth) {
        if (topology.isFencedOff(r, z)) break;
      } else if (!this.isInside(r, z)) break;
      inside = outside;
    }
    if (isNaN(inside)) return NaN;
    let gap = (inside + outside) / 2;
    for (let i = 0; i < 30; i++) {
      if (this.isInside(this.rAt(line, gap), this.zAt(line, gap))) inside = gap;
      else outside = gap;
      const next =
        gap - (probe.value - level) / (probe.dr * this.alongR[line] + probe.dz * this.alongZ[line]);
      const isNewton = next >= outside && next <= inside;
      if (isNewton && abs(next - gap) < 1e-3 * stride) return next;
      gap = isNewton && i < 8 ? next : (inside + outside) / 2;
    }
    return gap;
  }

  private isInside(r: f64, z: f64): bool {
    const topology = this.equilibrium.topology;
    this.equilibrium.probe.slope(r, z);
    return this.equilibrium.probe.value > topology.boundary.psi && !topology.isFencedOff(r, z);
  }
}

import { Grid } from '../machine/grid';
import { Limiter } from '../machine/limiter';
import { List, Vector } from '../math/arrays';
import { clamp, distance, mix } from '../math/scalars';
import { FluxProbe } from './fluxProbe';

const MAX_SADDLES = 24;
/** X-points up to this normalised flux fence off the private flux behind them. */
const FENCE_REACH: f64 = 1.2;
const FENCE_SLOPE: f64 = 0.3;
/** Two X-points that differ by less normalised flux than this are a balanced double null. */
export const BALANCE: f64 = 2e-4;

@final
export class FluxPoint {
  r: f64 = 0;
  z: f64 = 0;
  psi: f64 = 0;
  /** At an X-point, a unit vector toward the plasma. */
  inwardR: f64 = 0;
  inwardZ: f64 = 0;

  set(r: f64, z: f64, psi: f64): void {
    this.r = r;
    this.z = z;
    this.psi = psi;
  }

  /** How far a point lies ahead of this X-point, toward the plasma. */
  @inline ahead(r: f64, z: f64): f64 {
    return (r - this.r) * this.inwardR + (z - this.z) * this.inwardZ;
  }

  /**
   * How far a point lies on the plasma's side of this X-point's fence. The fence is a wide wedge round the
   * private flux: a straight line could cut through the plasma farther off.
   */
  @inline depth(r: f64, z: f64): f64 {
    return this.ahead(r, z) + FENCE_SLOPE * abs((r - this.r) * this.inwardZ - (z - this.z) * this.inwardR);
  }
}

/** The magnetic axis, the X-points and the point that bounds the plasma, followed from map to map. */
@final
export class Topology {
  readonly axis: FluxPoint = new FluxPoint();
  /** The X-point or limiter contact on the last closed surface. */
  readonly boundary: FluxPoint = new FluxPoint();
  diverted: bool = false;
  /** The X-points that face the plasma, nearest in flux first. The first `fences` of them are close. */
  readonly xPoints: List<FluxPoint> = List.of<FluxPoint>(MAX_SADDLES + 1);
  xPointCount: i32 = 0;
  fences: i32 = 0;
  /** The height of the last X-point that bounded the plasma; at first, far below. */
  private side: f64 = -1e3;
  /** Rough, at each point of the limiter. */
  readonly wallFlux: Vector;

  constructor(
    private readonly grid: Grid,
    private readonly limiter: Limiter,
    private readonly probe: FluxProbe,
  ) {
    this.wallFlux = Vector.of(limiter.r.length);
    for (let i = 0; i <= MAX_SADDLES; i++) this.xPoints[i] = new FluxPoint();
  }

  /** Flux between the boundary and the axis [Wb/rad]. */
  @inline get depth(): f64 {
    return this.axis.psi - this.boundary.psi;
  }

  /**
   * @param search whether to look for X-points everywhere, not only where they were
   * @returns whether the map holds closed surfaces inside the limiter
   */
  update(search: bool): bool {
    if (!this.findAxis()) return false;
    if (search || !this.followSaddles()) this.searchSaddles();
    this.diverted = this.xPointCount > 0;
    this.boundary.psi = -Infinity;
    this.fences = 0;
    if (this.diverted) {
      this.boundAtXPoint();
      const reach = this.axis.psi - FENCE_REACH * this.depth;
      while (this.fences < this.xPointCount && this.xPoints[this.fences].psi > reach) this.fences++;
    }
    this.touchLimiter();
    return this.depth > 0 && isFinite(this.depth);
  }

  /** Of a balanced pair, the one on the side of the last boundary point stays first, or noise would swap them. */
  private boundAtXPoint(): void {
    const points = this.xPoints;
    const first = points[0];
    const second = points[1];
    const isBalanced = this.xPointCount > 1 && first.psi - second.psi < BALANCE * (this.axis.psi - first.psi);
    if (isBalanced && abs(second.z - this.side) < abs(first.z - this.side)) {
      points[0] = second;
      points[1] = first;
    }
    this.boundary.set(points[0].r, points[0].z, first.psi);
  }

  /** Call it on an accepted state. */
  rememberSide(): void {
    if (this.diverted) this.side = this.boundary.z;
  }

  /** Whether the surfaces round the axis are over four times as tall as wide. */
  get axisIsSplitting(): bool {
    this.probe.curvature(this.axis.r, this.axis.z);
    return this.probe.drr < 16 * this.probe.dzz;
  }

  isFencedOff(r: f64, z: f64): bool {
    for (let i = 0; i < this.fences; i++) if (this.xPoints[i].depth(r, z) < 0) return true;
    return false;
  }

  private findAxis(): bool {
    const r = this.axis.r;
    const z = this.axis.z;
    if (!(this.settle(this.axis, r, z) && this.isPeak()) && !this.climb(r, z)) return false;
    return this.limiter.contains(this.axis.r, this.axis.z);
  }

  private isPeak(): bool {
    const probe = this.probe;
    return probe.drr < 0 && probe.drr * probe.dzz > probe.drz * probe.drz;
  }

  /** Walks uphill over the nodes to the nearest peak. */
  private climb(r: f64, z: f64): bool {
    const grid = this.grid;
    const psi = this.probe.psi;
    let node =
      (nearest((z - grid.zMin) / grid.dz) as i32) * grid.stride + (nearest((r - grid.rMin) / grid.dr) as i32);
    for (let from = -1; from != node;) {
      from = node;
      r = grid.radius[max(0, from) % grid.stride];
      z = grid.height(from / grid.stride);
      if (!grid.covers(r, z)) return false;
      for (let k = 0; k < 9; k++) {
        const neighbour = from + (k / 3 - 1) * grid.stride + (k % 3) - 1;
        if (psi[neighbour] > psi[node]) node = neighbour;
      }
    }
    return this.settle(this.axis, r, z) && this.isPeak();
  }

  /** Newton's method for a point of zero gradient. It leaves the probe there. */
  private settle(point: FluxPoint, r: f64, z: f64): bool {
    const grid = this.grid;
    const probe = this.probe;
    for (let i = 0; i < 16 && grid.covers(r, z); i++) {
      probe.curvature(r, z);
      const determinant = probe.drr * probe.dzz - probe.drz * probe.drz;
      const dr = (probe.drz * probe.dz - probe.dzz * probe.dr) / determinant;
      const dz = (probe.drz * probe.dr - probe.drr * probe.dz) / determinant;
      const cells = distance(dr / grid.dr, dz / grid.dz);
      if (cells < 1e-6) {
        point.set(r + dr, z + dz, probe.value);
        return true;
      }
      // The curvature jumps from cell to cell, which can set full steps cycling.
      const damping = min(i < 6 ? 1 : 0.7, 1 / cells);
      r += damping * dr;
      z += damping * dz;
    }
    return false;
  }

  private followSaddles(): bool {
    const count = this.xPointCount;
    this.xPointCount = 0;
    for (let i = 0; i < count; i++) if (!this.addSaddle(this.xPoints[i].r, this.xPoints[i].z)) return false;
    return true;
  }

  /** Tries every cell in which both components of the gradient change sign. */
  private searchSaddles(): void {
    const grid = this.grid;
    const psi = this.probe.psi;
    const stride = grid.stride;
    this.xPointCount = 0;
    for (let row = 1; row < grid.points - 2; row++) {
      const end = min(grid.rowEnd[row], grid.points) - 1;
      let before = 0;
      for (let column = grid.rowStart[row] + 1; column < end; column++) {
        const node = row * stride + column;
        const above = node + stride;
        const lowerSigns =
          (psi[node + 1] > psi[node - 1] ? 1 : 2) | (psi[above] > psi[node - stride] ? 4 : 8);
        const upperSigns =
          (psi[above + 1] > psi[above - 1] ? 1 : 2) | (psi[above + stride] > psi[node] ? 4 : 8);
        const signs = lowerSigns | upperSigns;
        if (before && (signs | before) == 15 && this.xPointCount < MAX_SADDLES) {
          this.addSaddle(grid.radius[column] - grid.dr / 2, grid.height(row) + grid.dz / 2);
        }
        before = signs;
      }
    }
  }

  private addSaddle(r: f64, z: f64): bool {
    const points = this.xPoints;
    const probe = this.probe;
    const point = points[this.xPointCount];
    if (!this.settle(point, r, z) || probe.drr * probe.dzz >= probe.drz * probe.drz) return false;
    for (let i = 0; i < this.xPointCount; i++) {
      if (distance(points[i].r - point.r, points[i].z - point.z) < 0.01 * this.grid.dr) return false;
    }
    const towardR = this.axis.r - point.r;
    const towardZ = this.axis.z - point.z;
    // The interpolant's own curvature jumps from cell to cell, and the fence, with its current, must not.
    const acrossR = this.grid.dr / 2;
    const acrossZ = copysign<f64>(this.grid.dz / 2, towardZ);
    probe.slope(point.r + acrossR, point.z);
    const drr = probe.dr / acrossR;
    const dzr = probe.dz / acrossR;
    probe.slope(point.r, point.z + acrossZ);
    const dzz = probe.dz / acrossZ;
    const drz = (dzr + probe.dr / acrossZ) / 2;
    // The curvature's rising direction: that of the axis, with the falling direction projected out.
    const falling = (drr + dzz) / 2 - distance((drr - dzz) / 2, drz);
    const inwardR = (drr - falling) * towardR + drz * towardZ;
    const inwardZ = drz * towardR + (dzz - falling) * towardZ;
    // Halfway to the axis's direction, since a nearly degenerate X-point may face any way.
    const weight = distance(inwardR, inwardZ) / distance(towardR, towardZ);
    const length = distance(inwardR + weight * towardR, inwardZ + weight * towardZ);
    point.inwardR = (inwardR + weight * towardR) / length;
    point.inwardZ = (inwardZ + weight * towardZ) / length;
    if (!(length > 0) || !this.facesAxis(point.r, point.z, point.psi)) return false;

    let slot = this.xPointCount++;
    for (; slot > 0 && points[slot - 1].psi < point.psi; slot--) points[slot] = points[slot - 1];
    points[slot] = point;
    return true;
  }

  /** Whether no valley of flux lies between the axis and a point. */
  private facesAxis(r: f64, z: f64, psi: f64): bool {
    const axis = this.axis;
    const floor = psi - 0.01 * (axis.psi - psi);
    for (let i: f64 = 3; i < 12; i++) {
      if (this.probe.rough(mix(axis.r, r, i / 12), mix(axis.z, z, i / 12)) < floor) return false;
    }
    return psi < axis.psi;
  }

  /** Moves the boundary in to the highest flux on the wall that the plasma can reach. */
  private touchLimiter(): void {
    const r = this.limiter.r;
    const z = this.limiter.z;
    const flux = this.wallFlux;
    const n = flux.length;
    this.limiter.read(this.probe.psi, flux);
    // The rough values may be off by a per cent or two, so near misses are looked at closely too.
    let least = this.boundary.psi - 0.03 * this.depth;
    for (let i = 0; i < n; i++) {
      if (
        !(flux[i] > least) ||
        this.isOutdone(i, i > 0 ? i - 1 : n - 1) ||
        this.isOutdone(i, i < n - 1 ? i + 1 : 0)
      )
        continue;
      if (this.isFencedOff(r[i], z[i]) || !this.facesAxis(r[i], z[i], flux[i])) continue;
      for (let k = -2; k < 2; k++) this.touchSegment((i + k + n) % n, (i + k + 1 + n) % n);
      least = this.boundary.psi - 0.03 * this.depth;
    }
  }

  @inline private isOutdone(point: i32, neighbour: i32): bool {
    const limiter = this.limiter;
    return (
      this.wallFlux[point] < this.wallFlux[neighbour] &&
      !this.isFencedOff(limiter.r[neighbour], limiter.z[neighbour])
    );
  }

  private touchSegment(from: i32, to: i32): void {
    const probe = this.probe;
    const r = this.limiter.r[from];
    const z = this.limiter.z[from];
    const dr = this.limiter.r[to] - r;
    const dz = this.limiter.z[to] - z;
    let t: f64 = 0.5;
    for (let i = 0; i < 3; i++) {
      probe.curvature(r + t * dr, z + t * dz);
      const slope = probe.dr * dr + probe.dz * dz;
      const bend = probe.drr * dr * dr + 2 * probe.drz * dr * dz + probe.dzz * dz * dz;
      const next = clamp(bend < 0 ? t - slope / bend : slope > 0 ? 1 : 0, 0, 1);
      const moved = abs(next - t);
      t = next;
      if (moved < 1e-3) break;
    }
    probe.slope(r + t * dr, z + t * dz);
    if (probe.value <= this.boundary.psi || this.isFencedOff(r + t * dr, z + t * dz)) return;
    this.boundary.set(r + t * dr, z + t * dz, probe.value);
    this.diverted = false;
  }
}

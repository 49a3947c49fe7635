import { Equilibrium } from '../equilibrium/equilibrium';
import { Rays } from '../equilibrium/rays';
import { OUTLINE_LEVEL, SURFACES, Surfaces } from '../equilibrium/surfaces';
import { Vector } from '../math/arrays';
import { Frame } from './frame';

/** The 99.5 % surface and the last closed one, each anticlockwise from the outboard side and back to its start. */
@final
export class Outlines {
  private readonly rays: Rays;
  /** From the axis along each ray to the first, and from there on to the second. */
  private readonly distances: Vector;
  private readonly gaps: Vector;

  constructor(
    private readonly equilibrium: Equilibrium,
    private readonly surfaces: Surfaces,
    points: i32,
  ) {
    this.rays = new Rays(equilibrium, points - 1);
    this.distances = Vector.of(points - 1);
    this.gaps = Vector.of(points - 1);
  }

  write(frame: Frame): void {
    const topology = this.equilibrium.topology;
    const level = topology.axis.psi - OUTLINE_LEVEL * topology.depth;
    const rays = this.rays;
    const traced = this.surfaces.distances[SURFACES - 1];
    const out = frame.values;
    const inner = frame.slot('outline');
    const outer = frame.slot('separatrix');
    rays.aim();
    const corner = topology.diverted ? rays.nearestTo(topology.boundary.r, topology.boundary.z) : -1;
    for (let i = 0; i < rays.count; i++) {
      // The last distance is the better guess, unless the plasma has moved far since.
      const nearby = traced[(i * traced.length) / rays.count];
      const last = this.distances[i];
      const s = rays.cast(i, level, 0, abs(last - nearby) < 0.1 * nearby ? last : 0.9 * nearby);
      this.distances[i] = s;
      this.put(out, inner, i, s);
      if (i == corner) {
        out[outer + 2 * i] = topology.boundary.r;
        out[outer + 2 * i + 1] = topology.boundary.z;
      } else {
        const edge = rays.cast(i, topology.boundary.psi, s, s + this.gaps[i]);
        this.gaps[i] = edge - s;
        this.put(out, outer, i, edge);
      }
    }
    for (let k = 0; k < 2; k++) {
      out[inner + 2 * rays.count + k] = out[inner + k];
      out[outer + 2 * rays.count + k] = out[outer + k];
    }
  }

  @inline private put(out: Vector, slot: i32, ray: i32, distance: f64): void {
    const axis = this.equilibrium.topology.axis;
    out[slot + 2 * ray] = axis.r + distance * this.rays.cosine[ray];
    out[slot + 2 * ray + 1] = axis.z + distance * this.rays.sine[ray];
  }
}

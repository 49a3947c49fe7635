import { Vector } from '../math/arrays';
import { square, TWO_PI } from '../math/scalars';
import { FarField } from './farField';
import { Patch } from './patch';
import { Places } from './places';
import { Sensor } from './sensor';

/** From eight times their spread, any parts act as their first moments do, to 1e-4. */
const FAR: f64 = 64;
const PAIR = new Places(2);

/** A coil's circuit or a segment of wall. */
@final
export class Conductor {
  private readonly patches: Array<Patch> = [];
  private readonly far: FarField = new FarField();

  /** @param turns of all its parts, without their signs @param signalTurns a current signal is amperes times this */
  constructor(
    readonly resistance: f64,
    readonly turns: f64,
    readonly signalTurns: f64,
  ) {}

  /** @param points R, Z pairs round the polygon @param density turns over its signed area */
  addPolygon(points: Vector, density: f64): void {
    const last = points.length - 2;
    for (let i = 2; i < last; i += 4)
      this.patches.push(new Patch(points, 0, i, i + 2, min(i + 4, last), density));
  }

  /** Once it has all its polygons. */
  complete(): void {
    const nodes = Vector.of(12 * this.patches.length);
    for (let i = 0; i < this.patches.length; i++) this.patches[i].writeNodes(0, 0, 1, 1, nodes, 12 * i);
    this.far.fit(nodes, 0);
    let spread: f64 = 0;
    for (let i = 0; i < nodes.length; i += 3)
      spread = max(spread, square(nodes[i] - this.far.r) + square(nodes[i + 1] - this.far.z));
    this.far.fit(nodes, FAR * spread);
  }

  /** Per ampere, at places that have begun. */
  writeFlux(places: Places): void {
    for (let i = 0; i < places.flux.length; i += 2) places.flux.setPair(i, f64x2.splat(0));
    if (this.far.addFlux(places)) return;
    for (let i = 0; i < this.patches.length; i++) unchecked(this.patches[i]).addFlux(places);
  }

  /** [Wb/rad per A] */
  fluxAt(r: f64, z: f64): f64 {
    return this.reading(Sensor.loop(r, z)) / TWO_PI;
  }

  /** Per ampere. */
  reading(sensor: Sensor): f64 {
    PAIR.r.setPair(0, sensor.r);
    PAIR.z.setPair(0, sensor.z);
    PAIR.begin();
    this.writeFlux(PAIR);
    return sensor.read(PAIR.flux.pair(0));
  }

  /** [H] */
  mutualInductance(other: Conductor): f64 {
    const far = this.far.linkage(other.far, PAIR);
    if (!isNaN(far)) return TWO_PI * far;
    let sum: f64 = 0;
    for (let i = 0; i < this.patches.length; i++) {
      const patch = unchecked(this.patches[i]);
      // Within one conductor, each pair counts both ways.
      for (let j = 0, end = other == this ? i + 1 : other.patches.length; j < end; j++)
        sum += (other == this && j < i ? 2 : 1) * patch.linkage(unchecked(other.patches[j]));
    }
    return TWO_PI * sum;
  }
}

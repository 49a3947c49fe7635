import { Integers, Matrix, newMatrix, Vector } from '../math/arrays';
import { narrow } from '../math/simd';
import { Conductor } from './greens';
import { GreenTable } from './greenTable';
import { Grid } from './grid';
import { Limiter } from './limiter';
import { Poisson } from './poisson';
import { ringFlux } from './ringFlux';
import { Sensor } from './sensor';

/** Everything that geometry alone decides. Conductors are the coils and then the wall's segments. */
@final
export class Tokamak {
  readonly poisson: Poisson;
  /** [H] */
  readonly inductance: Matrix;
  readonly resistance: Vector;
  /** Flux on the grid per ampere of each conductor. */
  readonly conductorFlux: GreenTable;
  /** Each sensor's reading per ampere at a node, and per ampere of a conductor. */
  readonly plasmaReadings: GreenTable;
  readonly conductorReadings: Matrix;
  readonly allQuads: Integers;

  constructor(
    readonly grid: Grid,
    readonly limiter: Limiter,
    readonly conductors: Array<Conductor>,
    readonly coils: i32,
    readonly sensors: Array<Sensor>,
  ) {
    const count = conductors.length;
    this.poisson = new Poisson(grid);
    this.inductance = newMatrix(count, count);
    this.resistance = Vector.of(count);
    this.conductorFlux = new GreenTable(grid, count);
    this.plasmaReadings = new GreenTable(grid, sensors.length);
    this.conductorReadings = newMatrix(sensors.length, count);
    this.allQuads = Integers.of((grid.points * grid.stride) >> 2);
    for (let k = 0; k < this.allQuads.length; k++) this.allQuads[k] = 4 * k;

    grid.activate(limiter.r, limiter.z);
    for (let i = 0; i < count; i++) this.tabulateConductor(i);
    for (let i = 0; i < sensors.length; i++) this.tabulateSensor(i);
  }

  private tabulateConductor(index: i32): void {
    const grid = this.grid;
    const conductor = this.conductors[index];
    this.resistance[index] = conductor.resistance;
    for (let other = 0; other <= index; other++) {
      const mutual = conductor.mutualInductance(this.conductors[other]);
      this.inductance[index][other] = mutual;
      this.inductance[other][index] = mutual;
    }
    for (let row = 0; row < grid.points; row++) {
      const z = f64x2.splat(grid.height(row));
      for (let i = 0; i < grid.stride; i += 4) {
        const lower = conductor.flux(grid.radius.pair(i), z);
        const upper = i + 2 < grid.points ? conductor.flux(grid.radius.pair(i + 2), z) : lower;
        this.conductorFlux.set(row * grid.stride + i, index, narrow(lower, upper));
      }
    }
  }

  private tabulateSensor(index: i32): void {
    const grid = this.grid;
    const sensor = this.sensors[index];
    for (let i = 0; i < this.conductors.length; i++) {
      this.conductorReadings[index][i] = sensor.read(this.conductors[i].flux(sensor.r, sensor.z));
    }
    for (let k = 0; k < grid.activeQuads.length; k++) {
      const node = grid.activeQuads[k];
      const r = grid.radius[node % grid.stride];
      const z = grid.height(node / grid.stride);
      const lower = f64x2(this.reading(sensor, r, z), this.reading(sensor, r + grid.dr, z));
      const upper = f64x2(this.reading(sensor, r + 2 * grid.dr, z), this.reading(sensor, r + 3 * grid.dr, z));
      this.plasmaReadings.set(node, index, narrow(lower, upper));
    }
  }

  /** A node stands for its whole cell, so it must not look singular to a sensor that lies in that cell. */
  private reading(sensor: Sensor, r: f64, z: f64): f64 {
    const dr = r - f64x2.extract_lane(sensor.r, 0);
    const dz = z - f64x2.extract_lane(sensor.z, 0);
    const softening = max(0, this.grid.cellArea / 4 - dr * dr - dz * dz);
    return sensor.read(ringFlux(r, z, sensor.r, sensor.z, softening));
  }
}

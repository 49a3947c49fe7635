import { Integers, Matrix, newMatrix, Vector } from '../math/arrays';
import { narrow } from '../math/simd';
import { Conductor } from './conductor';
import { GreenTable } from './greenTable';
import { Grid } from './grid';
import { Limiter } from './limiter';
import { ModeTable } from './modeTable';
import { Places } from './places';
import { Poisson } from './poisson';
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
  /** The last normal modes that were asked for, which the next run will probably want too. */
  readonly modeTable: ModeTable;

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
    this.modeTable = new ModeTable(count);
    for (let k = 0; k < this.allQuads.length; k++) this.allQuads[k] = 4 * k;

    grid.activate(limiter.r, limiter.z);
    this.tabulateCircuits();
    this.tabulateConductorFlux();
    this.tabulateSensors();
  }

  private tabulateCircuits(): void {
    for (let i = 0; i < this.conductors.length; i++) {
      this.conductors[i].complete();
      this.resistance[i] = this.conductors[i].resistance;
      for (let j = 0; j <= i; j++)
        this.inductance[i][j] = this.inductance[j][i] = this.conductors[i].mutualInductance(
          this.conductors[j],
        );
    }
  }

  /** A quad of nodes in each of two rows at a time. The last row and column stand alone. */
  private tabulateConductorFlux(): void {
    const grid = this.grid;
    const last = grid.points - 1;
    const block = new Places(8);
    const quad = new Places(4);
    const pair = new Places(2);
    for (let row = 0; row <= last; row += 2) {
      for (let column = 0; column <= last; column += 4) {
        const places = column == last ? pair : row == last ? quad : block;
        const width = column == last ? 1 : 4;
        for (let k = 0; k < places.r.length; k++) {
          places.r[k] = grid.radius[column + (k % width)];
          places.z[k] = grid.height(row + k / width);
        }
        places.begin();
        for (let i = 0; i < this.conductors.length; i++) {
          unchecked(this.conductors[i]).writeFlux(places);
          for (let up = 0; up < 2 && row + up <= last; up++) {
            const values = width == 4 ? places.flux.narrowed(4 * up) : f32x4.splat(places.flux[up] as f32);
            this.conductorFlux.set((row + up) * grid.stride + column, i, values);
          }
        }
      }
    }
  }

  private tabulateSensors(): void {
    const grid = this.grid;
    for (let index = 0; index < this.sensors.length; index++) {
      for (let i = 0; i < this.conductors.length; i++)
        this.conductorReadings[index][i] = this.conductors[i].reading(this.sensors[index]);
    }
    for (let k = 0; k < grid.activeQuads.length; k++) {
      const node = grid.activeQuads[k];
      const column = node % grid.stride;
      const z = f64x2.splat(grid.height(node / grid.stride));
      for (let index = 0; index < this.sensors.length; index++) {
        const sensor = unchecked(this.sensors[index]);
        const lower = sensor.readRings(grid.radius.pair(column), z, grid.cellArea);
        const upper = sensor.readRings(grid.radius.pair(column + 2), z, grid.cellArea);
        this.plasmaReadings.set(node, index, narrow(lower, upper));
      }
    }
  }
}

import { Integers, Vector } from '../math/arrays';

/** Cells beyond the limiter in which the flux is kept current, for interpolation and nearby X-points. */
const MARGIN = 3;

/** The square grid. Node (iz, ir) has index iz·stride + ir, and rows are padded to whole quads. */
@final
export class Grid {
  readonly stride: i32;
  /** Length of an array of nodes. */
  readonly size: i32;
  readonly dr: f64;
  readonly dz: f64;
  readonly cellArea: f64;
  /** Of each column. */
  readonly radius!: Vector;
  /** Each row's active columns, from `rowStart` up to `rowEnd`: the limiter's extent and a margin. */
  readonly rowStart!: Integers;
  readonly rowEnd!: Integers;
  /** The first node of each active quad. */
  activeQuads: Integers = Integers.of(0);
  /** A staggered lattice of a few hundred active nodes, which is enough to compare smooth fluxes. */
  sampleNodes: Integers = Integers.of(0);

  constructor(
    readonly points: i32,
    readonly rMin: f64,
    rMax: f64,
    readonly zMin: f64,
    zMax: f64,
  ) {
    this.stride = points + 3;
    this.size = (points * (points + 3) + 7) & ~7;
    this.dr = (rMax - rMin) / (points - 1);
    this.dz = (zMax - zMin) / (points - 1);
    this.cellArea = this.dr * this.dz;
    this.radius = Vector.of(points + 3);
    this.rowStart = Integers.of(points);
    this.rowEnd = Integers.of(points);
    for (let i = 0; i < this.stride; i++) this.radius[i] = rMin + i * this.dr;
  }

  @inline height(row: i32): f64 {
    return this.zMin + row * this.dz;
  }

  /** Activates the nodes inside and near an outline, given by points less than a cell apart. */
  activate(r: Vector, z: Vector): void {
    for (let row = 0; row < this.points; row++) this.rowStart[row] = this.stride;
    for (let i = 0; i < r.length; i++) {
      const column = ((r[i] - this.rMin) / this.dr) as i32;
      const middle = ((z[i] - this.zMin) / this.dz) as i32;
      for (let row = max(0, middle + 1 - MARGIN); row <= min(this.points - 1, middle + MARGIN); row++) {
        this.rowStart[row] = min(this.rowStart[row], max(0, column + 1 - MARGIN) & ~3);
        this.rowEnd[row] = max(this.rowEnd[row], min(this.stride, (column + MARGIN + 4) & ~3));
      }
    }
    let count = 0;
    for (let row = 0; row < this.points; row++) count += max(0, this.rowEnd[row] - this.rowStart[row]) >> 2;
    this.activeQuads = Integers.of(count);
    for (let row = 0, k = 0; row < this.points; row++) {
      for (let i = this.rowStart[row]; i < this.rowEnd[row]; i += 4)
        this.activeQuads[k++] = row * this.stride + i;
    }
    this.chooseSamples();
  }

  private chooseSamples(): void {
    const spacing = max(2, this.points >> 5);
    const nodes: Array<i32> = [];
    for (let row = 1, shift = 0; row < this.points; row += spacing, shift = spacing - shift) {
      const end = min(this.rowEnd[row], this.points);
      for (let i = 1 + shift; i < end; i += 2 * spacing)
        if (i >= this.rowStart[row]) nodes.push(row * this.stride + i);
    }
    this.sampleNodes = Integers.of(nodes.length);
    for (let i = 0; i < nodes.length; i++) this.sampleNodes[i] = nodes[i];
  }

  /** Whether all 4×4 nodes that interpolate at a point are active. */
  covers(r: f64, z: f64): bool {
    const x = (r - this.rMin) / this.dr;
    const y = (z - this.zMin) / this.dz;
    if (!(x >= 1 && x < this.points - 2 && y >= 1 && y < this.points - 2)) return false;
    const column = x as i32;
    for (let row = (y as i32) - 1; row <= (y as i32) + 2; row++) {
      if (column - 1 < this.rowStart[row] || column + 2 >= this.rowEnd[row]) return false;
    }
    return true;
  }
}

// Marching squares that follows each line from cell to cell, so its points come out joined and in order.
// A line keeps higher values on its left. The grid gets a border of gaps, which makes its rim and the rim
// of missing data one case.
import { classifyRow, GAP, markHoles } from './bands';
import { Scratch, View } from './scratch';
import { NONE, Seeds } from './seeds';

// Corners count anticlockwise from the lower left, and side k runs from corner k to corner k + 1.
const BOTTOM = 0;
const RIGHT = 1;
const TOP = 2;
const LEFT = 3;

@final
export class Tracer {
  /** x, y pairs of all lines. */
  readonly positions: Scratch = new Scratch();
  /** Each line's first point, and then the number of points. */
  readonly starts: Scratch = new Scratch();
  readonly lineLevels: Scratch = new Scratch();
  pointCount: i32 = 0;
  lineCount: i32 = 0;

  readonly bands: Scratch = new Scratch();
  readonly holes: Scratch = new Scratch();
  /** The cells that have a hole beside them. */
  readonly rim: Scratch = new Scratch();
  rimCount: i32 = 0;
  /** Of the bordered grid, on which cells are numbered. */
  stride: i32 = 0;

  /** The last level, plus one, whose line entered a cell from below. */
  private visits: Scratch = new Scratch();
  private openSeeds: Seeds = new Seeds();
  private loopSeeds: Seeds = new Seeds();
  private columns: i32 = 0;
  private values: View<f32> = changetype<View<f32>>(0);
  private x: View<f32> = changetype<View<f32>>(0);
  private y: View<f32> = changetype<View<f32>>(0);
  private levels: View<f32> = changetype<View<f32>>(0);

  /** `input` holds the values by rows, x, y, and at most 254 rising levels. */
  begin(input: View<f32>, columns: i32, rows: i32, levelCount: i32): void {
    this.values = input;
    this.x = input.from(columns * rows);
    this.y = this.x.from(columns);
    this.levels = this.y.from(rows);
    this.columns = columns;
    this.stride = columns + 2;
    this.pointCount = this.lineCount = this.rimCount = 0;
    this.classify(input, rows, this.levels, levelCount);
    this.findSeeds(rows, levelCount);
  }

  traceOpenLines(level: i32): void {
    const seeds = this.openSeeds;
    for (let seed = seeds.first(level); seed != NONE; seed = seeds.next(seed)) {
      const start = this.pointCount;
      this.follow(seeds.cell(seed), seeds.side(seed), level);
      this.endLine(start, level);
    }
  }

  /** Comes after the level's open lines, so that any seed left unvisited lies on a loop. */
  traceLoops(level: i32): void {
    const seeds = this.loopSeeds;
    const visits = this.visits.view<u8>();
    for (let seed = seeds.first(level); seed != NONE; seed = seeds.next(seed)) {
      if (<i32>visits[seeds.cell(seed)] == level + 1) continue;
      const start = this.pointCount;
      this.follow(seeds.cell(seed), BOTTOM, level);
      this.endLine(start, level);
    }
  }

  /** Returns the number of lines. */
  finish(): i32 {
    this.starts.reserve(4 * (this.lineCount + 1));
    this.starts.view<i32>()[this.lineCount] = this.pointCount;
    return this.lineCount;
  }

  private classify(values: View<f32>, rows: i32, levels: View<f32>, levelCount: i32): void {
    const columns = this.columns;
    const stride = this.stride;
    const nodes = stride * (rows + 2);
    this.bands.reserve(nodes + 16);
    this.holes.reserve(nodes + 16);
    this.visits.reserve(nodes);
    const bands = this.bands.view<u8>();
    bands.fillBytes(GAP, stride + 1);
    for (let row = 0; row < rows; row++) {
      const rowBands = bands.from((row + 1) * stride + 1);
      classifyRow(values.from(row * columns), columns, levels, levelCount, rowBands);
      rowBands[columns] = GAP;
      rowBands[columns + 1] = GAP;
    }
    bands.from(nodes - stride).fillBytes(GAP, stride + 32);
    markHoles(bands, stride, nodes - stride, this.holes.view<u8>());
    this.visits.view<u8>().fillBytes(0, nodes);
  }

  private findSeeds(rows: i32, levelCount: i32): void {
    const stride = this.stride;
    const bands = this.bands.view<u8>();
    const holes = this.holes.view<u8>();
    this.openSeeds.clear(levelCount);
    this.loopSeeds.clear(levelCount);
    for (let block = stride; block < stride * rows; block += 16) {
      const hole = holes.vector(block);
      // Every loop climbs through the bottom of some cell.
      const falling = i8x16.gt_u(bands.vector(block), bands.vector(block + 1));
      for (let bits = i8x16.bitmask(v128.andnot(falling, hole)); bits; bits &= bits - 1) {
        const cell = block + ctz(bits);
        this.loopSeeds.add(cell, BOTTOM, bands[cell + 1], bands[cell]);
      }
      const besideHole = v128.or(
        v128.or(holes.vector(block - 1), holes.vector(block + 1)),
        v128.or(holes.vector(block - stride), holes.vector(block + stride)),
      );
      for (let bits = i8x16.bitmask(v128.andnot(besideHole, hole)); bits; bits &= bits - 1) {
        const cell = block + ctz(bits);
        if (cell >= stride * rows) break;
        const above = cell + stride;
        this.rim.reserve(4 * (this.rimCount + 1));
        this.rim.view<i32>()[this.rimCount++] = cell;
        if (holes[cell - stride]) this.openSeeds.add(cell, BOTTOM, bands[cell + 1], bands[cell]);
        if (holes[cell + 1]) this.openSeeds.add(cell, RIGHT, bands[above + 1], bands[cell + 1]);
        if (holes[above]) this.openSeeds.add(cell, TOP, bands[above], bands[above + 1]);
        if (holes[cell - 1]) this.openSeeds.add(cell, LEFT, bands[cell], bands[above]);
      }
    }
  }

  /** Follows a line until it meets a hole or closes. Returns 4 × the cell that it ends on, plus the side. */
  follow(firstCell: i32, firstSide: i32, level: i32): i32 {
    const values = this.values;
    const x = this.x;
    const y = this.y;
    const height = this.levels[level];
    const columns = this.columns;
    const stride = this.stride;
    const holes = this.holes.view<u8>();
    const visits = this.visits.view<u8>();
    let cell = firstCell;
    let side = firstSide;
    let i = (cell % stride) - 1;
    let j = cell / stride - 1;
    let moved = false;
    let lastX: f32 = NaN;
    let lastY: f32 = NaN;

    while (true) {
      // The crossing of the side that the line enters by, always measured from its lower or left node.
      const edgeI = i + i32(side == RIGHT);
      const edgeJ = j + i32(side == TOP);
      const node = edgeJ * columns + edgeI;
      const from = <f64>values[node];
      let pointX = x[edgeI];
      let pointY = y[edgeJ];
      if (side & 1) {
        pointY = <f32>(
          (pointY + ((height - from) / (values[node + columns] - from)) * (<f64>y[edgeJ + 1] - pointY))
        );
      } else {
        pointX = <f32>(pointX + ((height - from) / (values[node + 1] - from)) * (<f64>x[edgeI + 1] - pointX));
      }
      // A line through a node crosses several sides there.
      if (pointX != lastX || pointY != lastY) this.addPoint((lastX = pointX), (lastY = pointY));
      if (holes[cell] || (moved && cell == firstCell && side == firstSide)) break;
      if (side == BOTTOM) visits[cell] = <u8>(level + 1);

      const exit = inline.always(exitSide(values.from(j * columns + i), columns, height, side));
      const stepI = i32(exit == RIGHT) - i32(exit == LEFT);
      const stepJ = i32(exit == TOP) - i32(exit == BOTTOM);
      i += stepI;
      j += stepJ;
      cell += stepJ * stride + stepI;
      side = exit ^ 2;
      moved = true;
    }
    return (cell << 2) | side;
  }

  /** Adds a node, by its number on the bordered grid, to the line. */
  addNode(node: i32): void {
    this.addPoint(this.x[(node % this.stride) - 1], this.y[node / this.stride - 1]);
  }

  @inline private addPoint(x: f32, y: f32): void {
    this.positions.reserve(8 * (this.pointCount + 1));
    const point = this.positions.view<f32>().from(2 * this.pointCount++);
    point[0] = x;
    point[1] = y;
  }

  endLine(start: i32, level: i32): void {
    if (this.pointCount - start < 2) {
      this.pointCount = start;
      return;
    }
    this.starts.reserve(4 * (this.lineCount + 1));
    this.lineLevels.reserve(4 * (this.lineCount + 1));
    this.starts.view<i32>()[this.lineCount] = start;
    this.lineLevels.view<i32>()[this.lineCount++] = level;
  }
}

/** The side by which a line leaves the cell whose lower left value is `corner[0]`. */
function exitSide(corner: View<f32>, columns: i32, height: f32, entry: i32): i32 {
  const v0 = corner[0];
  const v1 = corner[1];
  const v2 = corner[columns + 1];
  const v3 = corner[columns];
  const high =
    i32(v0 >= height) | (i32(v1 >= height) << 1) | (i32(v2 >= height) << 2) | (i32(v3 >= height) << 3);
  if (high != 0b0101 && high != 0b1010) {
    // The one side that runs from a low corner to a high one.
    return ctz(~high & ((high >> 1) | (high << 3)));
  }
  // The high corners are joined if the bilinear surface is high at its saddle (Nielson and Hamann's
  // asymptotic decider), and then the line turns right, round a low corner.
  const h = <f64>height;
  const diagonals = (v0 - h) * (v2 - h) - (v1 - h) * (v3 - h);
  const highJoined = high == 0b0101 ? diagonals >= 0 : diagonals <= 0;
  return (entry + (highJoined ? 1 : 3)) & 3;
}

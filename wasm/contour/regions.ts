// Closes the isolines that end at a hole into rings, by walking along the holes' rim from one to the next.
// Like an isoline, the walk keeps the high values on its left.
import { Tracer } from './isolines';
import { Scratch } from './scratch';

@final
export class RimWalker {
  /** For each side of a rim cell, the last level, plus one, whose ring ran along it. */
  private visits: Scratch = new Scratch();

  constructor(private tracer: Tracer) {}

  begin(rows: i32): void {
    const tracer = this.tracer;
    this.visits.reserve(4 * tracer.stride * (rows + 2));
    for (let i = 0; i < tracer.rimCount; i++) this.visits.view<u32>()[tracer.rim.view<i32>()[i]] = 0;
  }

  traceRings(level: i32): void {
    const tracer = this.tracer;
    for (let i = 0; i < tracer.rimCount; i++) {
      const cell = tracer.rim.view<i32>()[i];
      for (let side = 0; side < 4; side++) {
        if (this.isRim(cell, side) && this.isHigh(cell, side, level) && !this.isVisited(cell, side, level)) {
          this.walk(cell, side, level);
        }
      }
    }
  }

  /** Starts on a side of the rim whose first corner is high. */
  private walk(cell: i32, side: i32, level: i32): void {
    const tracer = this.tracer;
    const start = tracer.pointCount;
    while (true) {
      tracer.addNode(this.corner(cell, side));
      if (this.isVisited(cell, side, level)) break;
      this.visits.view<u8>()[(cell << 2) | side] = <u8>(level + 1);
      if (!this.isHigh(cell, (side + 1) & 3, level)) {
        const end = tracer.follow(cell, side, level);
        cell = this.across(end >> 2, end & 3);
        side = (end & 3) ^ 2;
      }
      // At the side's end the rim turns left, runs on, or turns right.
      side = (side + 1) & 3;
      while (!this.isRim(cell, side)) {
        cell = this.across(cell, side);
        side = (side + 3) & 3;
      }
    }
    tracer.endLine(start, level);
  }

  @inline private corner(cell: i32, corner: i32): i32 {
    return cell + i32(corner == 1 || corner == 2) + (corner >> 1) * this.tracer.stride;
  }
  @inline private across(cell: i32, side: i32): i32 {
    return cell + (side & 1 ? 2 - side : (side - 1) * this.tracer.stride);
  }
  @inline private isRim(cell: i32, side: i32): bool {
    return this.tracer.holes.view<u8>()[this.across(cell, side)] != 0;
  }
  @inline private isHigh(cell: i32, corner: i32, level: i32): bool {
    return <i32>this.tracer.bands.view<u8>()[this.corner(cell, corner)] > level;
  }
  @inline private isVisited(cell: i32, side: i32, level: i32): bool {
    return <i32>this.visits.view<u8>()[(cell << 2) | side] == level + 1;
  }
}

// Lines and rings are cut to the plot in 64 bits, so that what reaches 32-bit floats is small and exact.
import { joinLines, type Polylines } from '../model/geometry/polylines';
import type { Box } from './description';

/** How far a simplified line may stray from its samples [px]. */
const TOLERANCE = 0.08;
/** Beyond this, differences could overflow [px]. */
const FARTHEST = 1e300;

/** The least and greatest x, and then y. */
type Bounds = readonly [number, number, number, number];

function boundsOf({ left, top, width, height }: Box, margin: number): Bounds {
  return [left - margin, left + width + margin, top - margin, top + height + margin];
}

/** Collects the parts of lines that lie in a box, or within a margin of it. */
export class Pen {
  /** x, y pairs of the samples that had a gap on both sides. */
  readonly lone: number[] = [];
  private readonly lines: number[][] = [];
  private readonly bounds: Bounds;
  private line: number[] = [];
  private x = NaN;
  private y = NaN;
  private samples = 0;

  constructor(box: Box, margin: number) {
    this.bounds = boundsOf(box, margin);
  }

  /** A point that is not finite lifts the pen. */
  lineTo(x: number, y: number): void {
    if (!(Math.abs(x) + Math.abs(y) < FARTHEST)) return this.lift();
    const isInside = this.contains(x, y);
    if (this.samples > 0 && !(isInside && this.line.length > 0)) this.cross(x, y, isInside);
    if (isInside) this.line.push(x, y);
    this.x = x;
    this.y = y;
    this.samples++;
  }

  /** A point at which the line runs into something else, so that it is no lone sample. */
  joinAt(x: number, y: number): void {
    this.lineTo(x, y);
    if (this.samples > 0) this.samples++;
  }

  lift(): void {
    if (this.samples === 1) this.lone.push(...this.line);
    this.endLine();
    this.samples = 0;
  }

  finish(): Polylines {
    this.lift();
    return joinLines(this.lines);
  }

  private contains(x: number, y: number): boolean {
    const { bounds } = this;
    return x >= bounds[0] && x <= bounds[1] && y >= bounds[2] && y <= bounds[3];
  }

  /** Adds the points at which a segment enters and leaves (Liang and Barsky). */
  private cross(x: number, y: number, endsInside: boolean): void {
    const [left, right, top, bottom] = this.bounds;
    const dx = x - this.x;
    const dy = y - this.y;
    const [xIn, xOut] = dx >= 0 ? [left, right] : [right, left];
    const [yIn, yOut] = dy >= 0 ? [top, bottom] : [bottom, top];
    // Along an axis the quotient is infinite, with the right sign, or else 0 / 0.
    const enter = Math.max(0, (xIn - this.x) / dx || 0, (yIn - this.y) / dy || 0);
    const leave = Math.min(
      1,
      ...[(xOut - this.x) / dx, (yOut - this.y) / dy].filter((t) => !Number.isNaN(t)),
    );
    if (enter > leave) return this.endLine();
    const add = (t: number): number =>
      this.line.push(
        Math.min(right, Math.max(left, this.x + t * dx)),
        Math.min(bottom, Math.max(top, this.y + t * dy)),
      );
    if (this.line.length === 0) add(enter);
    if (endsInside) return;
    add(leave);
    this.endLine();
  }

  private endLine(): void {
    if (this.line.length > 2) this.lines.push(simplify(this.line));
    if (this.line.length > 0) this.line = [];
  }
}

/** The part of a ring that lies in a box or just round it (Sutherland and Hodgman), simplified. */
export function clipRing(ring: number[], box: Box): number[] {
  const bounds = boundsOf(box, 2);
  let isInside = true;
  for (let i = 0; isInside && i < ring.length; i += 2)
    isInside =
      ring[i] >= bounds[0] && ring[i] <= bounds[1] && ring[i + 1] >= bounds[2] && ring[i + 1] <= bounds[3];
  if (isInside) return simplify(ring);
  if (!ring.every((pixel) => Math.abs(pixel) < FARTHEST)) return [];
  bounds.forEach((limit, side) => {
    const [along, sign] = [side >> 1, side & 1 ? -1 : 1];
    const depth = (i: number): number => sign * (ring[i + along] - limit);
    let outside = 0;
    while (outside < ring.length && depth(outside) >= 0) outside += 2;
    if (outside === ring.length) return;
    const kept: number[] = [];
    for (let i = 0, before = ring.length - 2; i < ring.length; before = i, i += 2) {
      if (depth(before) < 0 !== depth(i) < 0) {
        const t = depth(before) / (depth(before) - depth(i));
        const other = ring[before + 1 - along] + t * (ring[i + 1 - along] - ring[before + 1 - along]);
        kept.push(along ? other : limit, along ? limit : other);
      }
      if (depth(i) >= 0) kept.push(ring[i], ring[i + 1]);
    }
    ring = kept;
  });
  return simplify(ring);
}

/** Drops points while the line keeps moving forward within a narrow strip (Reumann and Witkam). */
function simplify(points: number[]): number[] {
  const kept = points.slice(0, 2);
  for (let from = 0, to = 2; to < points.length; from = to, to += 2) {
    const dx = points[to] - points[from];
    const dy = points[to + 1] - points[from + 1];
    const strip = TOLERANCE * Math.sqrt(dx * dx + dy * dy);
    for (; to + 2 < points.length; to += 2) {
      const aside = (points[to + 2] - points[from]) * dy - (points[to + 3] - points[from + 1]) * dx;
      const ahead = (points[to + 2] - points[to]) * dx + (points[to + 3] - points[to + 1]) * dy;
      if (Math.abs(aside) > strip || ahead < 0 || strip === 0) break;
    }
    kept.push(points[to], points[to + 1]);
  }
  return kept;
}

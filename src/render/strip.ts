import { eachLine, joinLines, type Polylines } from '../model/geometry/polylines';

/** A vertex: its point; the way to the line's edge, in half-widths; and its side, 1 for left or −1 for right. */
export const STRIP_FLOATS = 5;
/** The cosine of the sharpest turn that is mitred. At a sharper one, each segment ends square. */
const SHARPEST_MITRE = -0.2;

/** One triangle strip for all lines. Repeated vertices join them by triangles that have no area. */
export function toStrip(lines: Polylines): Float32Array {
  const strip = new Float32Array(STRIP_FLOATS * (2 * lines.positions.length + 2 * lines.starts.length));
  let length = 0;
  const add = (x: number, y: number, leftX: number, leftY: number, side: number): void => {
    strip[length++] = x;
    strip[length++] = y;
    strip[length++] = side * leftX;
    strip[length++] = side * leftY;
    strip[length++] = side;
  };

  for (const line of eachLine(lines)) {
    // The left normal of the segment before, which is NaN at the line's start.
    let [beforeX, beforeY] = [NaN, NaN];
    for (let i = 0; i < line.length; i += 2) {
      const x = line[i];
      const y = line[i + 1];
      const isLast = i === line.length - 2;
      const span = Math.sqrt((line[i + 2] - x) ** 2 + (line[i + 3] - y) ** 2);
      if (span === 0 || (isLast && Number.isNaN(beforeX))) continue;
      const leftX = isLast ? beforeX : (y - line[i + 3]) / span;
      const leftY = isLast ? beforeY : (line[i + 2] - x) / span;
      const turn = beforeX * leftX + beforeY * leftY;
      if (turn > SHARPEST_MITRE) {
        add(x, y, (beforeX + leftX) / (1 + turn), (beforeY + leftY) / (1 + turn), 1);
        add(x, y, (beforeX + leftX) / (1 + turn), (beforeY + leftY) / (1 + turn), -1);
      } else {
        if (Number.isNaN(turn)) {
          add(x, y, leftX, leftY, 1);
        } else {
          add(x, y, beforeX, beforeY, 1);
          add(x, y, beforeX, beforeY, -1);
        }
        add(x, y, leftX, leftY, 1);
        add(x, y, leftX, leftY, -1);
      }
      if (isLast) add(x, y, leftX, leftY, -1);
      beforeX = leftX;
      beforeY = leftY;
    }
  }
  return strip.subarray(0, length);
}

/** The pieces of lines that a pattern of drawn and left-out lengths keeps. */
export function cutDashes(lines: Polylines, pattern: readonly number[]): Polylines {
  if (pattern.length === 0) return lines;
  const dashes: number[][] = [];
  for (const line of eachLine(lines)) {
    let [part, left] = [0, pattern[0]];
    dashes.push([line[0], line[1]]);
    for (let i = 2; i < line.length; i += 2) {
      const [dx, dy] = [line[i] - line[i - 2], line[i + 1] - line[i - 1]];
      const span = Math.sqrt(dx * dx + dy * dy);
      for (; left < span; left += pattern[++part % pattern.length]) {
        if (part % 2 === 1) dashes.push([]);
        dashes.at(-1)!.push(line[i - 2] + (dx * left) / span, line[i - 1] + (dy * left) / span);
      }
      left -= span;
      if (part % 2 === 0) dashes.at(-1)!.push(line[i], line[i + 1]);
    }
  }
  return joinLines(dashes);
}

import { eachLine, joinLines, type FluxLines, type FluxMap } from '../model/geometry/polylines';
import { type Point } from '../model/geometry/curves';
import type { Contourer } from './contour';

type Line = ArrayLike<number>;

/** Normalised fluxes ψN of the lines: tenths through the plasma and as far again outside, then wider. */
const LEVELS = [
  ...Array.from({ length: 15 }, (_, i) => (i + 1) / 10),
  ...Array.from({ length: 8 }, (_, i) => 1.75 + i / 4),
];
/** Cells each way from which lines look smooth: the ordinary ones, and the separatrix. */
const SMOOTH_CELLS = 128;
const SEPARATRIX_CELLS = 256;

/** The lines that picture an equilibrium, at levels that follow the plasma rather than the coils. */
export function traceFluxLines(contourer: Contourer, map: FluxMap, wall: readonly Point[]): FluxLines {
  const { x, y, values } = map.psi;
  const span = map.psiSeparatrix - map.psiAxis;
  const normalised = { x, y, values: values.map((psi) => (psi - map.psiAxis) / span) };
  const factorFor = (cells: number): number => Math.ceil(cells / (Math.max(x.length, y.length) - 1));

  const isolines = contourer.isolines(contourer.refine(normalised, factorFor(SMOOTH_CELLS)), LEVELS);
  const closed: Line[] = [];
  const open: Line[] = [];
  eachLine(isolines).forEach((line, index) => {
    const confined = LEVELS[isolines.levelIndices[index]] < 1 && encloses(line, map.axis);
    (confined ? closed : open).push(line);
  });

  const edge = eachLine(contourer.isolines(contourer.refine(normalised, factorFor(SEPARATRIX_CELLS)), [1]));
  let separatrix: Line[] = edge.filter((line) => encloses(line, map.axis));
  if (map.diverted) {
    const reach = Math.max(Math.abs(x[1] - x[0]), Math.abs(y[1] - y[0])) / 2;
    const touchesPlasma = (piece: Line): boolean =>
      map.xPoints.some((point) => passesThrough(piece, point)) || encloses(piece, map.axis);
    // A second X-point is reached only in a balanced double null.
    separatrix = edge
      .map((line) => map.xPoints.reduce<Line>((pinned, point) => pinTo(pinned, point, reach), line))
      .flatMap((line) => clipToPolygon(line, wall))
      .filter(touchesPlasma);
  }
  return { closed: joinLines(closed), open: joinLines(open), separatrix: joinLines(separatrix) };
}

function isClosed(line: Line): boolean {
  return line[0] === line[line.length - 2] && line[1] === line[line.length - 1];
}

function encloses(line: Line, [x, y]: Point): boolean {
  if (!isClosed(line)) return false;
  let inside = false;
  for (let i = 2; i < line.length; i += 2) {
    const y0 = line[i - 1];
    const y1 = line[i + 1];
    if (y0 > y !== y1 > y && x < line[i - 2] + ((y - y0) / (y1 - y0)) * (line[i] - line[i - 2]))
      inside = !inside;
  }
  return inside;
}

function passesThrough(line: Line, [x, y]: Point): boolean {
  for (let i = 0; i < line.length; i += 2) if (line[i] === x && line[i + 1] === y) return true;
  return false;
}

/**
 * An error δ in the level parts the branches at a saddle by √δ, so even a tiny one shows as a gap. This
 * replaces each stretch within `reach` of the saddle by the saddle itself.
 */
function pinTo(line: Line, [x, y]: Point, reach: number): number[] {
  const pinned: number[] = [];
  let wasNear = false;
  for (let i = 0; i < line.length; i += 2) {
    const near = (line[i] - x) ** 2 + (line[i + 1] - y) ** 2 < reach ** 2;
    if (!near) pinned.push(line[i], line[i + 1]);
    else if (!wasNear) pinned.push(x, y);
    wasNear = near;
  }
  return pinned;
}

/** The pieces of a line that lie inside a polygon. */
function clipToPolygon(line: Line, polygon: readonly Point[]): number[][] {
  const rim = [...polygon, polygon[0]].flat();
  const pieces: number[][] = [];
  let inside = encloses(rim, [line[0], line[1]]);
  const startsInside = inside;
  if (inside) pieces.push([line[0], line[1]]);
  for (let i = 2; i < line.length; i += 2) {
    const from: Point = [line[i - 2], line[i - 1]];
    const to: Point = [line[i], line[i + 1]];
    for (const t of crossings(from, to, rim)) {
      inside = !inside;
      if (inside) pieces.push([]);
      pieces.at(-1)!.push(from[0] + t * (to[0] - from[0]), from[1] + t * (to[1] - from[1]));
    }
    if (inside) pieces.at(-1)!.push(...to);
  }
  // A loop's seam is no end: its last piece runs on into its first.
  if (startsInside && pieces.length > 1 && isClosed(line))
    pieces[0] = [...pieces.pop()!, ...pieces[0].slice(2)];
  return pieces;
}

/** Where a segment crosses a closed line, as rising fractions of its length. */
function crossings([x, y]: Point, [toX, toY]: Point, rim: Line): number[] {
  const fractions: number[] = [];
  const sideOf = (i: number): number => (toX - x) * (rim[i + 1] - y) - (toY - y) * (rim[i] - x);
  for (let i = 2, before = sideOf(0); i < rim.length; i += 2) {
    const after = sideOf(i);
    if (before > 0 !== after > 0) {
      const t = ((rim[i - 2] - x) * (rim[i + 1] - y) - (rim[i - 1] - y) * (rim[i] - x)) / (after - before);
      if (t >= 0 && t < 1) fractions.push(t);
    }
    before = after;
  }
  return fractions.sort((a, b) => a - b);
}

import { rounded } from '../text/digits';
import type { Point } from './curves';
import { areaAndCentroid, boundsOf, edgesOf, type Outline } from './outline';

/** Upright, and centred on (r, z). */
export type WoundRectangle = Record<'r' | 'z' | 'width' | 'height' | 'turns', number>;

const SLICES = 6;

/** The part of an outline on one side of a coordinate. */
function clip(outline: Outline, axis: number, bound: number, side: 1 | -1): Point[] {
  return edgesOf(outline).flatMap(([from, to]): Point[] => {
    const [depth, nextDepth] = [from, to].map((point) => side * (point[axis] - bound));
    const t = depth / (depth - nextDepth);
    const crossing: Point = [from[0] + t * (to[0] - from[0]), from[1] + t * (to[1] - from[1])];
    return [...(depth >= 0 ? [from] : []), ...(depth * nextDepth < 0 ? [crossing] : [])];
  });
}

function boxArea(outline: Outline): number {
  const { left, right, bottom, top } = boundsOf(outline);
  return (right - left) * (top - bottom);
}

function slice(outline: Outline, axis: number, count: number): { pieces: Outline[]; thickness: number } {
  const { left, right, bottom, top } = boundsOf(outline);
  const [start, end] = axis === 0 ? [left, right] : [bottom, top];
  const thickness = (end - start) / count;
  const pieces = Array.from({ length: count }, (_, i) =>
    clip(clip(outline, axis, start + i * thickness, 1), axis, start + (i + 1) * thickness, -1),
  );
  return { pieces, thickness };
}

/**
 * A winding as a stack of upright rectangles, cut whichever way fits it better. Each keeps its slice's area, centroid
 * and share of the turns.
 */
export function asRectangles(outline: Outline, turns: number): WoundRectangle[] {
  const whole = areaAndCentroid(outline).area;
  const count = whole > 0.999 * boxArea(outline) ? 1 : SLICES;
  const cuts = [0, 1].map((axis) => slice(outline, axis, count));
  const [looseR, looseZ] = cuts.map(({ pieces }) => pieces.reduce((sum, piece) => sum + boxArea(piece), 0));
  const isUpright = looseR < looseZ;
  const { pieces, thickness } = cuts[isUpright ? 0 : 1];
  return pieces.map((piece) => {
    const { area, centroid } = areaAndCentroid(piece);
    const [width, height] = isUpright ? [thickness, area / thickness] : [area / thickness, thickness];
    // To a nanometre, which gives an unmoved part of a twin the numbers that it came with.
    const tidy = (length: number): number => Math.round(length * 1e9) / 1e9 + 0;
    return {
      r: tidy(centroid[0]),
      z: tidy(centroid[1]),
      width: tidy(width),
      height: tidy(height),
      turns: rounded((turns * area) / whole, 10),
    };
  });
}

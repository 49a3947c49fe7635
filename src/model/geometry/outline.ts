// Measures of closed outlines, whose last point joins their first.
import { polygonArea, polygonCentroid } from 'd3-polygon';
import type { Point } from './curves';

export type Outline = readonly Point[];

export interface Bounds {
  left: number;
  right: number;
  bottom: number;
  top: number;
}

export function boundsOf(points: Outline): Bounds {
  const bounds = { left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity };
  for (const [r, z] of points) {
    bounds.left = Math.min(bounds.left, r);
    bounds.right = Math.max(bounds.right, r);
    bounds.bottom = Math.min(bounds.bottom, z);
    bounds.top = Math.max(bounds.top, z);
  }
  return bounds;
}

export function edgesOf(outline: Outline): [from: Point, to: Point][] {
  return outline.map((point, i) => [point, outline[(i + 1) % outline.length]]);
}

export function distance([r0, z0]: Point, [r1, z1]: Point): number {
  return Math.sqrt((r1 - r0) ** 2 + (z1 - z0) ** 2);
}

/** The centroid is NaN where the area is 0. */
export function areaAndCentroid(outline: Outline): { area: number; centroid: Point } {
  // Measured from a corner, so that a thin outline far from the origin loses no digits.
  const [originR, originZ] = outline[0] ?? [0, 0];
  const corners = outline.map(([r, z]): [number, number] => [r - originR, z - originZ]);
  const [r, z] = polygonCentroid(corners);
  return { area: Math.abs(polygonArea(corners)), centroid: [originR + r, originZ + z] };
}

/** By the even–odd rule. */
export function encloses(outline: Outline, [r, z]: Point): boolean {
  let inside = false;
  for (let i = 0; i < outline.length; i++) {
    const [r0, z0] = outline[i];
    const [r1, z1] = outline[(i + 1) % outline.length];
    if (z0 > z !== z1 > z && r < r0 + ((z - z0) * (r1 - r0)) / (z1 - z0)) inside = !inside;
  }
  return inside;
}

/** A corner near which two edges pass through each other. Edges that only touch do not count. */
export function selfCrossing(outline: Outline): Point | undefined {
  const parts = ([a, b]: [Point, Point], [p, q]: [Point, Point]): boolean => {
    const side = ([r, z]: Point): number => (b[0] - a[0]) * (z - a[1]) - (b[1] - a[1]) * (r - a[0]);
    const rounding = 1e-9 * ((b[0] - a[0]) ** 2 + (b[1] - a[1]) ** 2);
    const [first, second] = [side(p), side(q)];
    return Math.min(first, second) < -rounding && Math.max(first, second) > rounding;
  };
  const edges = edgesOf(outline);
  const lowest = ([from, to]: [Point, Point]): number => Math.min(from[1], to[1]);
  // Only edges that share a height can cross.
  edges.sort((a, b) => lowest(a) - lowest(b));
  for (let i = 0; i < edges.length; i++) {
    const highest = Math.max(edges[i][0][1], edges[i][1][1]);
    for (let j = i + 1; j < edges.length && lowest(edges[j]) < highest; j++)
      if (parts(edges[i], edges[j]) && parts(edges[j], edges[i])) return edges[j][0];
  }
  return undefined;
}

// A vessel's outline is the middle of a thin wall, which the solver takes as straight toroidal rings.
import { distanceToCurve, type Point } from '../../model/geometry/curves';
import { boundsOf, distance, edgesOf, type Outline } from '../../model/geometry/outline';
import type { Shape } from '../../model/replica/drawing';
import { rounded } from '../../model/text/digits';
import { shapeSettings } from './physics';
import { MILLIMETRE, outlineOf } from './shapes';

/** No segment is longer than the outline over this. */
const LEAST_SEGMENTS = 40;
const MOST_CORNERS = 48;
/** A default thickness over the vessel's width: 22 mm for DIII-D's, and 85 mm for ITER's. */
const THICKNESS_SHARE = 0.015;

/** The smaller of its width and height [mm]. */
export function vesselSize(vessel: Shape): number {
  const { left, right, bottom, top } = boundsOf(outlineOf(vessel));
  return Math.min(right - left, top - bottom) / MILLIMETRE;
}

/** [mm] */
export function wallThickness(vessel: Shape): number {
  return shapeSettings(vessel).thickness ?? rounded(THICKNESS_SHARE * vesselSize(vessel), 2);
}

/** Keeps adding the corner that lies farthest from the outline so far, until that is near enough. */
function mainCorners(outline: Outline, tolerance: number): Point[] {
  const kept = [0];
  while (kept.length < MOST_CORNERS) {
    let [farthest, gap] = [-1, tolerance];
    kept.forEach((start, k) => {
      const end = kept[k + 1] ?? outline.length;
      const chord = [outline[start], outline[end % outline.length]];
      for (let i = start + 1; i < end; i++) {
        const away = distanceToCurve(outline[i], chord);
        if (away > gap) [farthest, gap] = [i, away];
      }
    });
    if (farthest < 0) break;
    kept.push(farthest);
    kept.sort((a, b) => a - b);
  }
  return kept.map((i) => outline[i]);
}

/** Rectangles along the outline, whose areas add up to its length times the thickness [m]. */
export function wallSegments(outline: Outline, thickness: number): Point[][] {
  const perimeter = edgesOf(outline).reduce((sum, edge) => sum + distance(...edge), 0);
  return edgesOf(mainCorners(outline, 3e-4 * perimeter)).flatMap(([from, to]) => {
    const length = distance(from, to);
    if (length < 1e-4 * perimeter) return [];
    const count = Math.ceil((LEAST_SEGMENTS * length) / perimeter - 1e-9);
    const [dr, dz] = [to[0] - from[0], to[1] - from[1]];
    const at = (piece: number, side: number): Point => [
      rounded(from[0] + (dr * piece) / count + (side * thickness * dz) / (2 * length), 9),
      rounded(from[1] + (dz * piece) / count - (side * thickness * dr) / (2 * length), 9),
    ];
    return Array.from({ length: count }, (_, i) => [at(i, 1), at(i + 1, 1), at(i + 1, -1), at(i, -1)]);
  });
}

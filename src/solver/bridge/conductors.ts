import type { Point } from '../../model/geometry/curves';
import type { Machine } from '../../model/machine';

/**
 * Signed area, positive when anticlockwise, and the centroid's radius. A library's sums round otherwise, and then
 * a journal from before migration 008, which holds no results, would not replay to the bit.
 */
export function measure(polygon: readonly Point[]): { area: number; radius: number } {
  let area = 0;
  let moment = 0;
  polygon.forEach(([r, z], i) => {
    const [nextR, nextZ] = polygon[(i + 1) % polygon.length];
    const cross = r * nextZ - nextR * z;
    area += cross / 2;
    moment += ((r + nextR) * cross) / 6;
  });
  return { area, radius: moment / area };
}

/** Of a wall segment as one closed loop [Ω]. */
export function passiveResistance({ polygon, resistivity }: Machine['passives'][number]): number {
  const { area, radius } = measure(polygon);
  return (2 * Math.PI * radius * resistivity) / Math.abs(area);
}

/** R and Z [m]. */
export type Point = readonly [number, number];

/** From the nearest point of a closed curve to this one. */
export function offsetFromCurve([r, z]: Point, curve: readonly Point[]): Point {
  let least = Infinity;
  let offset: Point = [Infinity, Infinity];
  curve.forEach(([r0, z0], i) => {
    const [r1, z1] = curve[(i + 1) % curve.length];
    const [dr, dz] = [r1 - r0, z1 - z0];
    const along = ((r - r0) * dr + (z - z0) * dz) / (dr * dr + dz * dz);
    const t = Math.max(0, Math.min(1, along || 0));
    const [gapR, gapZ] = [r - r0 - t * dr, z - z0 - t * dz];
    const square = gapR * gapR + gapZ * gapZ;
    if (square < least || Number.isNaN(square)) [least, offset] = [square, [gapR, gapZ]];
  });
  return offset;
}

/** To the nearest point of a closed curve. */
export function distanceToCurve(point: Point, curve: readonly Point[]): number {
  const [gapR, gapZ] = offsetFromCurve(point, curve);
  return Math.sqrt(gapR * gapR + gapZ * gapZ);
}

/** The greatest distance from one of the points to a closed curve. */
export function greatestDistance(points: readonly Point[], curve: readonly Point[]): number {
  return Math.max(...points.map((point) => distanceToCurve(point, curve)));
}

const distance = ([r0, z0]: Point, [r1, z1]: Point): number =>
  Math.sqrt((r1 - r0) * (r1 - r0) + (z1 - z0) * (z1 - z0));

/** A closed curve that also passes through these points, each by the shortest detour. */
export function passingThrough(curve: readonly Point[], corners: readonly Point[]): Point[] {
  return corners.reduce<Point[]>(
    (points, corner) => {
      const detours = points.map((from, i) => {
        const to = points[(i + 1) % points.length];
        return distance(from, corner) + distance(corner, to) - distance(from, to);
      });
      return points.toSpliced(detours.indexOf(Math.min(...detours)) + 1, 0, corner);
    },
    [...curve],
  );
}

interface Path {
  x: Float64Array;
  y: Float64Array;
}

/** A step longer than this share of R is a jump, as when the two X-points of a double null change roles. */
const LONGEST_STEP = 0.25;

/** A point's places in (R, Z) with a gap at each jump, so that no line is drawn where the point never was. */
export function brokenAtJumps({ x, y }: Path): Path {
  const [rs, zs]: number[][] = [[], []];
  x.forEach((r, i) => {
    if (i > 0 && Math.hypot(r - x[i - 1], y[i] - y[i - 1]) > LONGEST_STEP * r) {
      rs.push(NaN);
      zs.push(NaN);
    }
    rs.push(r);
    zs.push(y[i]);
  });
  return { x: Float64Array.from(rs), y: Float64Array.from(zs) };
}

import type { Point } from '../../model/geometry/curves';
import type { Equilibrium } from '../../solver/equilibrium';

export type Flux = Pick<Equilibrium<ArrayLike<number>>, 'psi' | 'psiAxis' | 'psiSeparatrix' | 'axis'>;

const RAYS = 128;
const BISECTIONS = 30;
/** A ray that passes beside an X-point peaks just under ψN = 1. A peak further in is no boundary. */
const NEAR_SEPARATRIX = 0.98;

/** Catmull–Rom weights of four neighbouring nodes, at `t` between the middle two. */
function cubicWeights(t: number): number[] {
  const s = 1 - t;
  return [-0.5 * t * s * s, 1 + t * t * (1.5 * t - 2.5), 1 + s * s * (1.5 * s - 2.5), -0.5 * s * t * t];
}

const span = (axis: ArrayLike<number>): number => axis[axis.length - 1] - axis[0];

const cubicSlopes = (t: number): number[] => [
  -0.5 + t * (2 - 1.5 * t),
  t * (4.5 * t - 5),
  0.5 + t * (4 - 4.5 * t),
  t * (1.5 * t - 1),
];

/** Bicubic: ψ, ∂ψ/∂R and ∂ψ/∂Z. NaN outside the grid. */
export function fluxAndSlopes(
  { values, x: radii, y: heights }: Flux['psi'],
  r: number,
  z: number,
): [number, number, number] {
  const [columns, rows] = [radii.length, heights.length];
  const [perR, perZ] = [(columns - 1) / span(radii), (rows - 1) / span(heights)];
  const [x, y] = [perR * (r - radii[0]), perZ * (z - heights[0])];
  if (!(x >= 0 && x <= columns - 1 && y >= 0 && y <= rows - 1)) return [NaN, NaN, NaN];
  const [alongR, slopesR, alongZ, slopesZ] = [
    cubicWeights(x % 1),
    cubicSlopes(x % 1),
    cubicWeights(y % 1),
    cubicSlopes(y % 1),
  ];
  let [value, slopeR, slopeZ] = [0, 0, 0];
  for (let j = 0; j < 4; j++) {
    const row = columns * Math.min(rows - 1, Math.max(0, Math.floor(y) + j - 1));
    for (let i = 0; i < 4; i++) {
      const node = values[row + Math.min(columns - 1, Math.max(0, Math.floor(x) + i - 1))];
      value += alongZ[j] * alongR[i] * node;
      slopeR += alongZ[j] * slopesR[i] * node;
      slopeZ += slopesZ[j] * alongR[i] * node;
    }
  }
  return [value, slopeR * perR, slopeZ * perZ];
}

export const fluxAt = (psi: Flux['psi'], [r, z]: Point): number => fluxAndSlopes(psi, r, z)[0];

/** Where a ray from the axis meets a surface of normalised flux. */
export function surfaceAlong(
  { axis, psi, psiAxis, psiSeparatrix }: Flux,
  angle: number,
  level: number,
): Point {
  const pointAt = (distance: number): Point => [
    axis[0] + distance * Math.cos(angle),
    axis[1] + distance * Math.sin(angle),
  ];
  const psiNorm = (distance: number): number =>
    (fluxAt(psi, pointAt(distance)) - psiAxis) / (psiSeparatrix - psiAxis);

  // About an eighth of a cell.
  const stride = (span(psi.x) + span(psi.y)) / (16 * psi.x.length);
  let inside = 0;
  for (let here = 0, next = psiNorm(stride); next < level; next = psiNorm(inside + stride)) {
    if (next < here && here > NEAR_SEPARATRIX) return pointAt(inside);
    inside += stride;
    here = next;
  }
  let outside = inside + stride;
  for (let i = 0; i < BISECTIONS; i++) {
    const middle = (inside + outside) / 2;
    if (psiNorm(middle) < level) inside = middle;
    else outside = middle;
  }
  return pointAt(inside);
}

/** The last closed flux surface, anticlockwise from the X-point or contact that sets it and back to that point. */
export function traceBoundary(flux: Flux, boundaryPoint: Point): Point[] {
  const { axis } = flux;
  const first = Math.atan2(boundaryPoint[1] - axis[1], boundaryPoint[0] - axis[0]);
  return Array.from({ length: RAYS + 1 }, (_, ray) =>
    ray % RAYS === 0 ? boundaryPoint : surfaceAlong(flux, first + (2 * Math.PI * ray) / RAYS, 1),
  );
}

/** Newton's method for a point of zero slope; nothing unless it is a saddle. */
function saddleFrom(psi: Flux['psi'], start: Point): Point | undefined {
  const [dr, dz] = [psi.x, psi.y].map((nodes) => (nodes[1] - nodes[0]) / 2);
  let [r, z] = start;
  for (let i = 0; i < BISECTIONS; i++) {
    const at = (across: number, up: number): number => fluxAt(psi, [r + across * dr, z + up * dz]);
    const [gr, gz] = [(at(1, 0) - at(-1, 0)) / 2, (at(0, 1) - at(0, -1)) / 2];
    const [rr, zz] = [at(1, 0) - 2 * at(0, 0) + at(-1, 0), at(0, 1) - 2 * at(0, 0) + at(0, -1)];
    const rz = (at(1, 1) - at(1, -1) - at(-1, 1) + at(-1, -1)) / 4;
    const determinant = rr * zz - rz * rz;
    const [across, up] = [(rz * gz - zz * gr) / determinant, (rz * gr - rr * gz) / determinant];
    const size = Math.hypot(across, up);
    if (size < 1e-4) return determinant < 0 ? [r, z] : undefined;
    [r, z] = [r + (across * dr) / Math.max(1, size), z + (up * dz) / Math.max(1, size)];
  }
  return undefined;
}

/** Those at the top and the bottom of a boundary that have its flux, the nearer in flux first. */
export function xPointsNear({ psi, psiAxis, psiSeparatrix }: Flux, boundary: readonly Point[]): Point[] {
  const gap = (point: Point): number =>
    Math.abs((fluxAt(psi, point) - psiSeparatrix) / (psiSeparatrix - psiAxis));
  const tips = [-1, 1].map((side) =>
    boundary.reduce((tip, point) => (side * point[1] > side * tip[1] ? point : tip)),
  );
  const saddles = tips.flatMap((tip) => {
    const saddle = saddleFrom(psi, tip);
    return saddle && gap(saddle) < 1 - NEAR_SEPARATRIX ? [saddle] : [];
  });
  return saddles.sort((a, b) => gap(a) - gap(b));
}

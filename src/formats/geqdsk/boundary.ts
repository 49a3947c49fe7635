import type { Point } from '../../model/geometry/curves';
import type { Equilibrium } from '../../solver/equilibrium';

export type Flux = Pick<Equilibrium<ArrayLike<number>>, 'psi' | 'psiAxis' | 'psiSeparatrix' | 'axis'>;

const RAYS = 128;
const BISECTIONS = 30;
/** A ray that passes beside an X-point peaks just under ψN = 1. A peak further in is no boundary. */
const NEAR_SEPARATRIX = 0.98;
const CORE = 0.8;

const span = (axis: ArrayLike<number>): number => axis[axis.length - 1] - axis[0];

/** Catmull–Rom weights of four neighbouring nodes at `t` between the middle two, and then their slopes. */
function setWeights(weights: Float64Array, t: number): void {
  const s = 1 - t;
  weights[0] = -0.5 * t * s * s;
  weights[1] = 1 + t * t * (1.5 * t - 2.5);
  weights[2] = 1 + s * s * (1.5 * s - 2.5);
  weights[3] = -0.5 * s * t * t;
  weights[4] = -0.5 + t * (2 - 1.5 * t);
  weights[5] = t * (4.5 * t - 5);
  weights[6] = 0.5 + t * (4 - 4.5 * t);
  weights[7] = t * (1.5 * t - 1);
}

const [alongR, alongZ] = [new Float64Array(8), new Float64Array(8)];

/** A flux map between its nodes, bicubically. An export asks for 35,000 points a map, so it makes no arrays. */
export class FluxInterpolant {
  /** ∂ψ/∂R and ∂ψ/∂Z at the last point. */
  slopeR = NaN;
  slopeZ = NaN;
  private readonly perR: number;
  private readonly perZ: number;

  constructor(private readonly psi: Flux['psi']) {
    this.perR = (psi.x.length - 1) / span(psi.x);
    this.perZ = (psi.y.length - 1) / span(psi.y);
  }

  /** NaN outside the grid. */
  at(r: number, z: number): number {
    const { values, x: radii, y: heights } = this.psi;
    const columns = radii.length;
    const x = this.perR * (r - radii[0]);
    const y = this.perZ * (z - heights[0]);
    if (!(x >= 0 && x <= columns - 1 && y >= 0 && y <= heights.length - 1))
      return (this.slopeR = this.slopeZ = NaN);
    const column = x | 0;
    const row = y | 0;
    setWeights(alongR, x - column);
    setWeights(alongZ, y - row);
    const before = Math.max(0, column - 1);
    const next = Math.min(columns - 1, column + 1);
    const after = Math.min(columns - 1, column + 2);
    let value = 0;
    let slopeR = 0;
    let slopeZ = 0;
    for (let j = 0; j < 4; j++) {
      const start = columns * Math.min(heights.length - 1, Math.max(0, row + j - 1));
      const a = values[start + before];
      const b = values[start + column];
      const c = values[start + next];
      const d = values[start + after];
      const inRow = alongR[0] * a + alongR[1] * b + alongR[2] * c + alongR[3] * d;
      value += alongZ[j] * inRow;
      slopeR += alongZ[j] * (alongR[4] * a + alongR[5] * b + alongR[6] * c + alongR[7] * d);
      slopeZ += alongZ[4 + j] * inRow;
    }
    this.slopeR = slopeR * this.perR;
    this.slopeZ = slopeZ * this.perZ;
    return value;
  }
}

export const fluxAt = (psi: Flux['psi'], [r, z]: Point): number => new FluxInterpolant(psi).at(r, z);

/** Where a ray from the axis meets a surface of normalised flux. */
export function surfaceAlong(
  { axis, psi, psiAxis, psiSeparatrix }: Flux,
  angle: number,
  level: number,
): Point {
  const [cosine, sine, map] = [Math.cos(angle), Math.sin(angle), new FluxInterpolant(psi)];
  const pointAt = (distance: number): Point => [axis[0] + distance * cosine, axis[1] + distance * sine];
  const psiNorm = (distance: number): number =>
    (map.at(axis[0] + distance * cosine, axis[1] + distance * sine) - psiAxis) / (psiSeparatrix - psiAxis);

  // About an eighth of a cell.
  const stride = (span(psi.x) + span(psi.y)) / (16 * psi.x.length);
  let inside = 0;
  // No X-point is near in the core, so it is crossed half a cell at a time.
  while (psiNorm(inside + 4 * stride) < CORE * level) inside += 4 * stride;
  for (let here = 0, next = psiNorm(inside + stride); next < level; next = psiNorm(inside + stride)) {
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

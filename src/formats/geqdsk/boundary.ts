import type { Point } from '../../model/geometry/curves';
import type { Equilibrium } from '../../solver/equilibrium';

type Flux = Pick<Equilibrium<ArrayLike<number>>, 'psi' | 'psiAxis' | 'psiSeparatrix' | 'axis'>;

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

/** Bicubic; NaN outside the grid. */
function fluxAt({ values, x: radii, y: heights }: Flux['psi'], [r, z]: Point): number {
  const [columns, rows] = [radii.length, heights.length];
  const x = ((columns - 1) * (r - radii[0])) / span(radii);
  const y = ((rows - 1) * (z - heights[0])) / span(heights);
  if (!(x >= 0 && x <= columns - 1 && y >= 0 && y <= rows - 1)) return NaN;
  const node = (position: number, offset: number, count: number): number =>
    Math.min(count - 1, Math.max(0, Math.floor(position) + offset - 1));
  const alongR = cubicWeights(x % 1);
  return cubicWeights(y % 1).reduce(
    (sum, weight, j) =>
      sum +
      weight *
        alongR.reduce((row, w, i) => row + w * values[node(y, j, rows) * columns + node(x, i, columns)], 0),
    0,
  );
}

function boundaryAlong({ axis, psi, psiAxis, psiSeparatrix }: Flux, angle: number): Point {
  const pointAt = (distance: number): Point => [
    axis[0] + distance * Math.cos(angle),
    axis[1] + distance * Math.sin(angle),
  ];
  const psiNorm = (distance: number): number =>
    (fluxAt(psi, pointAt(distance)) - psiAxis) / (psiSeparatrix - psiAxis);

  // About an eighth of a cell.
  const stride = (span(psi.x) + span(psi.y)) / (16 * psi.x.length);
  let inside = 0;
  for (let here = 0, next = psiNorm(stride); next < 1; next = psiNorm(inside + stride)) {
    if (next < here && here > NEAR_SEPARATRIX) return pointAt(inside);
    inside += stride;
    here = next;
  }
  let outside = inside + stride;
  for (let i = 0; i < BISECTIONS; i++) {
    const middle = (inside + outside) / 2;
    if (psiNorm(middle) < 1) inside = middle;
    else outside = middle;
  }
  return pointAt(inside);
}

/** The last closed flux surface, anticlockwise from the X-point or contact that sets it and back to that point. */
export function traceBoundary(flux: Flux, boundaryPoint: Point): Point[] {
  const { axis } = flux;
  const first = Math.atan2(boundaryPoint[1] - axis[1], boundaryPoint[0] - axis[0]);
  return Array.from({ length: RAYS + 1 }, (_, ray) =>
    ray % RAYS === 0 ? boundaryPoint : boundaryAlong(flux, first + (2 * Math.PI * ray) / RAYS),
  );
}

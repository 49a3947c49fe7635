import type { Equilibrium, FluxMap, Point } from './equilibrium';

const RAYS = 128;
const BISECTIONS = 30;
/** A ray that passes beside an X-point peaks just under ψN = 1. A peak further in is no boundary. */
const NEAR_SEPARATRIX = 0.98;

/** Catmull–Rom weights of four neighbouring nodes, at `t` between the middle two. */
function cubicWeights(t: number): number[] {
  const s = 1 - t;
  return [-0.5 * t * s * s, 1 + t * t * (1.5 * t - 2.5), 1 + s * s * (1.5 * s - 2.5), -0.5 * s * t * t];
}

/** Bicubic; NaN outside the grid. */
function fluxAt({ domain, size, psi }: FluxMap, [r, z]: Point): number {
  const last = size - 1;
  const x = (last * (r - domain.r_min)) / (domain.r_max - domain.r_min);
  const y = (last * (z - domain.z_min)) / (domain.z_max - domain.z_min);
  if (!(x >= 0 && x <= last && y >= 0 && y <= last)) return NaN;
  const node = (position: number, offset: number): number =>
    Math.min(last, Math.max(0, Math.floor(position) + offset - 1));
  const alongR = cubicWeights(x % 1);
  return cubicWeights(y % 1).reduce(
    (sum, weight, j) =>
      sum + weight * alongR.reduce((row, w, i) => row + w * psi[node(y, j) * size + node(x, i)], 0),
    0,
  );
}

function boundaryAlong(equilibrium: Equilibrium, angle: number): Point {
  const { axis, domain, size, psiAxis, psiSeparatrix } = equilibrium;
  const pointAt = (distance: number): Point => [
    axis[0] + distance * Math.cos(angle),
    axis[1] + distance * Math.sin(angle),
  ];
  const psiNorm = (distance: number): number =>
    (fluxAt(equilibrium, pointAt(distance)) - psiAxis) / (psiSeparatrix - psiAxis);

  // About an eighth of a cell.
  const stride = (domain.r_max - domain.r_min + domain.z_max - domain.z_min) / (16 * size);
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

/** The last closed flux surface, anticlockwise from the point that sets it and back to that point. */
export function traceBoundary(equilibrium: Equilibrium): Point[] {
  const { axis, boundaryPoint } = equilibrium;
  const first = Math.atan2(boundaryPoint[1] - axis[1], boundaryPoint[0] - axis[0]);
  return Array.from({ length: RAYS + 1 }, (_, ray) =>
    ray % RAYS === 0 ? boundaryPoint : boundaryAlong(equilibrium, first + (2 * Math.PI * ray) / RAYS),
  );
}

import { range } from 'es-toolkit';
import type { Point } from '../../model/geometry/curves';
import type { Equilibrium } from '../../solver/equilibrium';
import { fluxAt, surfaceAlong } from '../geqdsk/boundary';
import { extentOf } from './outline';
import type { ScenarioShape } from './schema';

const POINTS = 36;
/** Of the stored boundary, by which a scenario is judged. */
const LEVEL = 0.995;
/** In normalised flux: a second X-point this near counts as a double null's. */
const BALANCED = 0.003;

/** To a tenth of a millimetre. */
export const tidy = ([r, z]: readonly number[]): [number, number] => [
  Math.round(1e4 * r) / 1e4,
  Math.round(1e4 * z) / 1e4 + 0,
];

export function shapeOfEquilibrium(equilibrium: Equilibrium<ArrayLike<number>>): ScenarioShape {
  const { psi, psiAxis, psiSeparatrix, xPoints, diverted, boundary } = equilibrium;
  const { minorRadius, halfHeight } = extentOf(boundary);
  const outline = range(POINTS).map((i) => {
    const angle = (2 * Math.PI * i) / POINTS;
    return surfaceAlong(
      equilibrium,
      Math.atan2(halfHeight * Math.sin(angle), minorRadius * Math.cos(angle)),
      LEVEL,
    );
  });
  const isBalanced = (point: Point): boolean =>
    Math.abs((fluxAt(psi, point) - fluxAt(psi, xPoints[0])) / (psiSeparatrix - psiAxis)) < BALANCED;
  return { outline: outline.map(tidy), x_points: diverted ? xPoints.filter(isBalanced).map(tidy) : [] };
}

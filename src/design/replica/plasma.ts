// The drawn plasma as the solver's target, and the other way round.
import { isEqual, minBy, range } from 'es-toolkit';
import { typicalCurrent, typicalField } from '../../formats/machine/nominal';
import { greatestDistance, type Point } from '../../model/geometry/curves';
import { areaAndCentroid, boundsOf, encloses, type Outline } from '../../model/geometry/outline';
import type { TargetShape } from '../../model/geometry/targetShape';
import type { Machine } from '../../model/machine';
import type { Drawing, Shape } from '../../model/replica/drawing';
import {
  DEFAULT_PLASMA_SHAPE,
  plasmaOutline,
  plasmaPoint,
  type PlasmaShape,
} from '../../model/replica/plasmaShape';
import { rounded } from '../../model/text/digits';
import { drawingSettings } from './physics';
import { limiterShape, MILLIMETRE, outlineOf, toMetres } from './shapes';

const TARGET_POINTS = 32;

/** An end with a corner asks for an X-point there. */
export function targetOf(shape: PlasmaShape): TargetShape {
  const outline = range(TARGET_POINTS).map((i) =>
    toMetres(plasmaPoint(shape, (2 * Math.PI * i) / TARGET_POINTS)),
  );
  const tips = [shape.upperXPointSeverity > 0 ? [1] : [], shape.lowerXPointSeverity > 0 ? [3] : []].flat();
  return { outline, xPoints: tips.map((quarter) => outline[(quarter * TARGET_POINTS) / 4]) };
}

/** The drawn plasma with its current and field. Those that are unset suit its size. */
export function nominalOf(drawing: Drawing): Machine['nominal'] {
  const shape = drawing.plasmaShape;
  const size = {
    r0: rounded(shape.R * MILLIMETRE),
    a: rounded(shape.a * MILLIMETRE),
    kappa: rounded((shape.upperElongation + shape.lowerElongation) / 2),
    delta: rounded((shape.upperTriangularity + shape.lowerTriangularity) / 2),
  };
  const { toroidalField = typicalField(size.r0), plasmaCurrent } = drawingSettings(drawing);
  return { ...size, ip: plasmaCurrent ?? typicalCurrent(size, toroidalField), b_tor: toroidalField };
}

const tenths = (metres: number): number => Math.round((10 * metres) / MILLIMETRE) / 10 + 0;
const thousandths = (ratio: number): number => Math.round(1000 * ratio) / 1000 + 0;

/** The shape nearest a solved boundary [m], with corners at the X-points that lie on it. */
export function shapeLike(boundary: Outline, xPoints: readonly Point[]): PlasmaShape {
  const points = [...boundary, ...xPoints];
  const { left, right } = boundsOf(points);
  const [r, a] = [(left + right) / 2, (right - left) / 2];
  const z = minBy(points, ([radius]) => -radius)![1];
  const [top, bottom] = [-1, 1].map((sign) => minBy(points, ([, height]) => sign * height)!);
  const severities = (sign: number): number[] =>
    xPoints.some(([, height]) => sign * (height - z) > 0)
      ? range(4, 13).map((quarters) => quarters / 4)
      : [0];
  const candidates = severities(1).flatMap((upperXPointSeverity) =>
    severities(-1).map((lowerXPointSeverity) => ({
      show: true,
      R: tenths(r),
      Z: tenths(z),
      a: tenths(a),
      upperElongation: thousandths((top[1] - z) / a),
      lowerElongation: thousandths((z - bottom[1]) / a),
      upperTriangularity: thousandths((r - top[0]) / a),
      lowerTriangularity: thousandths((r - bottom[0]) / a),
      upperXPointSeverity,
      lowerXPointSeverity,
    })),
  );
  const misfit = (shape: PlasmaShape): number =>
    targetOf(shape).outline.reduce((sum, point) => sum + greatestDistance([point], boundary) ** 2, 0);
  return minBy(candidates, misfit)!;
}

/** A rounded plasma, mildly shaped so that few coils can hold it, and as large as the limiter allows. */
export function shapeFilling(limiter: Outline): PlasmaShape {
  const { left, right, bottom, top } = boundsOf(limiter);
  const [r, z] = areaAndCentroid(limiter).centroid;
  const elongation = thousandths(Math.max(1, Math.min(1.4, (0.9 * (top - bottom)) / (right - left))));
  const triangularity = thousandths(0.4 * (elongation - 1));
  const sized = (centre: number, a: number): PlasmaShape => ({
    show: true,
    R: tenths(centre),
    Z: tenths(z),
    a: tenths(a),
    upperElongation: elongation,
    lowerElongation: elongation,
    upperTriangularity: triangularity,
    lowerTriangularity: triangularity,
    upperXPointSeverity: 0,
    lowerXPointSeverity: 0,
  });
  const largest = (centre: number): PlasmaShape => {
    let [fits, tooLarge] = [0, (right - left) / 2];
    for (let halving = 0; halving < 12; halving++) {
      const a = (fits + tooLarge) / 2;
      const outline = plasmaOutline(sized(centre, a)).filter((_, i) => i % 5 === 0);
      if (outline.every((point) => encloses(limiter, toMetres(point)))) fits = a;
      else tooLarge = a;
    }
    return sized(centre, fits);
  };
  // Set a little inward, it leans on the inner wall, where a plasma is radially stable.
  return largest(Math.min(r, (left + right) / 2) - 0.03 * (right - left));
}

/** The panel asks at every edit, and a limiter may have thousands of corners. */
const placements = new WeakMap<Shape, { outline: Outline; filling: PlasmaShape }>();

/**
 * Fills the limiter if the plasma shape is still the default, unless that is shown and lies inside it. So it does
 * if the shape is hidden and its centre lies outside, where nobody would see why it cannot be fitted.
 */
export function withPlacedPlasma(drawing: Drawing): Drawing {
  const { plasmaShape } = drawing;
  const isDefault = isEqual({ ...plasmaShape, show: false }, DEFAULT_PLASMA_SHAPE);
  const limiter = (isDefault || !plasmaShape.show) && limiterShape(drawing)?.shape;
  if (!limiter) return drawing;
  if (!placements.has(limiter)) {
    const outline = outlineOf(limiter);
    placements.set(limiter, { outline, filling: shapeFilling(outline) });
  }
  const { outline, filling } = placements.get(limiter)!;
  const stays = isDefault
    ? plasmaShape.show && targetOf(plasmaShape).outline.every((point) => encloses(outline, point))
    : encloses(outline, toMetres({ x: plasmaShape.R, y: plasmaShape.Z }));
  return stays || !(filling.a > 0) ? drawing : { ...drawing, plasmaShape: filling };
}

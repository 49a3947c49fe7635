// What a scenario asks of the plasma at any time.
import { range, sortBy } from 'es-toolkit';
import {
  extentOf,
  outlineOf,
  type Keyframe,
  type Scenario,
  type ScenarioShape,
} from '../../formats/scenario';
import { distanceToCurve, offsetFromCurve, passingThrough, type Point } from '../../model/geometry/curves';
import { distance, edgesOf } from '../../model/geometry/outline';
import { TOLERANCES, type Target } from './tolerances';

const POINTS = 48;
/** In normalised flux. An outline is judged by the stored boundary, which lies this far inside the separatrix. */
const INSIDE_SEPARATRIX = 0.005;
/** In minor radii. Nearer an X-point than this, the stored boundary turns away from the separatrix. */
export const NEAR_X_POINT = 0.35;
/** Against the whole outline. */
const WEIGHT = { between: 0.4, xFlux: 3, xField: 0.13, strike: 0.2, contact: 1 };
/** Of a tolerance: the error from which its cost steepens. */
const EASY = 0.6;

/** An X-point or strike point that is wanted to a degree, from 0 to 1. */
interface Mark {
  at: Point;
  strength: number;
}

/** Shapes in this form blend point by point. */
export interface Blendable {
  outline: Point[];
  /** The points by which a result is judged. */
  judged: Point[];
  /** Less for a point that only lies between the given ones. */
  weights: number[];
  /** Lower, upper; inner, outer. */
  xPoints: Mark[];
  strikePoints: Mark[];
  /** Falls from 1 to 0 amid a blend, whose outline the coils need not be able to make. */
  strictness: number;
}

const mix = (from: number, to: number, share: number): number => from + share * (to - from);
const mixPoints = (from: Point, to: Point, share: number): Point => [
  mix(from[0], to[0], share),
  mix(from[1], to[1], share),
];

/** With a point more on each edge, by the four-point scheme of Dyn, Levin and Gregory, held back beside uneven edges. */
function refined(outline: Point[]): Point[] {
  const at = (i: number): Point => outline.at(i % outline.length)!;
  return outline.flatMap((from, i): Point[] => {
    const [before, to, after] = [at(i - 1), at(i + 1), at(i + 2)];
    const [left, right] = [distance(before, from), distance(to, after)].map((length) =>
      Math.min(1, distance(from, to) / length),
    );
    const middle = (k: number): number =>
      (from[k] + to[k]) / 2 +
      (left * (from[k] - before[k]) + right * (to[k] - after[k]) + (right - left) * (to[k] - from[k])) / 16;
    return [from, [middle(0), middle(1)]];
  });
}

function resampled(outline: Point[], corners: Point[]): Pick<Blendable, 'outline' | 'weights'> {
  const { r, z, minorRadius, halfHeight } = extentOf(outline);
  const missing = corners.filter((corner) =>
    outline.every((point) => distance(point, corner) > 1e-3 * minorRadius),
  );
  const edges = edgesOf(
    outline.length > 2 * POINTS ? outline : refined(refined(passingThrough(outline, missing))),
  );
  const rayOf = (point: Point): number =>
    (POINTS / (2 * Math.PI)) * Math.atan2((point[1] - z) / halfHeight, (point[0] - r) / minorRadius);
  const given = new Map(outline.map((point) => [(Math.round(rayOf(point)) + POINTS) % POINTS, point]));
  const points = range(POINTS).map((i): Point => {
    if (given.has(i)) return given.get(i)!;
    const angle = (2 * Math.PI * i) / POINTS;
    const [dr, dz] = [minorRadius * Math.cos(angle), halfHeight * Math.sin(angle)];
    const reaches = edges.map(([[r0, z0], [r1, z1]]) => {
      const cross = dr * (z1 - z0) - dz * (r1 - r0);
      const share = ((r0 - r) * dz - (z0 - z) * dr) / cross;
      return Math.abs(share - 0.5) <= 0.5 + 1e-9 ? ((r0 - r) * (z1 - z0) - (z0 - z) * (r1 - r0)) / cross : 0;
    });
    const reach = Math.max(...reaches);
    return [r + reach * dr, z + reach * dz];
  });
  return { outline: points, weights: points.map((_, i) => (given.has(i) ? 1 : WEIGHT.between)) };
}

function blendable(shape: ScenarioShape): Blendable {
  const { outline, weights } = resampled(outlineOf(shape), shape.x_points);
  const { r, z } = extentOf(outline);
  const mark = (at: Point | undefined): Mark => ({ at: at ?? [r, z], strength: at ? 1 : 0 });
  const strikes = sortBy(shape.strike_points ?? [], [([radius]) => radius]);
  const isOuter = strikes.length === 1 && strikes[0][0] > shape.x_points[0][0];
  return {
    outline,
    weights,
    judged: outlineOf(shape),
    strictness: 1,
    xPoints: [-1, 1].map((side) => mark(shape.x_points.find(([, height]) => side * (height - z) > 0))),
    strikePoints: (isOuter ? [undefined, strikes[0]] : [strikes[0], strikes[1]]).map(mark),
  };
}

/** A mark that only one side has stays in its place, and counts late: the sharpening outline draws its X-point in. */
function blend(from: Blendable, to: Blendable, ofTime: number): Blendable {
  // It starts and ends at rest, so that the wall's currents and the feedback have settled by a keyframe.
  const share = ofTime * ofTime * (3 - 2 * ofTime);
  const marks = (key: 'xPoints' | 'strikePoints'): Mark[] =>
    from[key].map((first, i) => {
      const last = to[key][i];
      return {
        at: mixPoints(first.strength ? first.at : last.at, last.strength ? last.at : first.at, share),
        strength: mix(first.strength, last.strength, share) ** 4,
      };
    });
  const outline = from.outline.map((point, i) => mixPoints(point, to.outline[i], share));
  const weights = from.weights.map((weight, i) => mix(weight, to.weights[i], share));
  return {
    outline,
    weights,
    judged: outline.filter((_, i) => weights[i] >= (1 + WEIGHT.between) / 2),
    strictness: (2 * share - 1) ** 2,
    xPoints: marks('xPoints'),
    strikePoints: marks('strikePoints'),
  };
}

/** Linear between the keyframes that give a value, and constant after the last. */
export function following<Value>(
  keyframes: Keyframe[],
  read: (keyframe: Keyframe) => Value | undefined,
  between: (from: Value, to: Value, share: number) => Value,
): (time: number) => Value {
  const given = keyframes.flatMap((keyframe) => {
    const value = read(keyframe);
    return value === undefined ? [] : { time: keyframe.time, value };
  });
  return (time) => {
    const next = given.findIndex((each) => each.time > time);
    if (next <= 0) return given.at(next)!.value;
    const [from, to] = [given[next - 1], given[next]];
    return from.value === to.value || time === from.time
      ? from.value
      : between(from.value, to.value, (time - from.time) / (to.time - from.time));
  };
}

export interface Targets {
  current(time: number): number;
  shape(time: number): Blendable;
}

export function targetsOf({ keyframes, shapes }: Pick<Scenario, 'keyframes' | 'shapes'>): Targets {
  const used = new Map(
    [...new Set(keyframes.flatMap(({ shape }) => shape ?? []))].map((name) => [
      name,
      blendable(shapes[name]),
    ]),
  );
  return {
    current: following(keyframes, ({ ip }) => ip, mix),
    shape: following(keyframes, ({ shape }) => used.get(shape!), blend),
  };
}

/** The numbers of each condition, as wasm/plasma/design/guide.ts reads them. */
export function conditionsOf(
  { outline, weights, xPoints, strikePoints, strictness }: Blendable,
  limiter: readonly Point[],
): number[][] {
  const { minorRadius } = extentOf(outline);
  const steepening = (target: Target, share: number): number =>
    (share * strictness) / (EASY * TOLERANCES[target] * minorRadius);
  const onSurface = (at: Point, weight: number, outward = 0, steep = 0): number[] => [
    ...at,
    weight,
    0,
    0,
    weight * outward,
    steep,
  ];
  const nearness = (point: Point): number =>
    Math.max(
      ...xPoints.map(({ at, strength }) =>
        distance(point, at) < 0.9 * NEAR_X_POINT * minorRadius ? strength : 0,
      ),
    );
  // A limited plasma has the flux of its contact, so that point sets the level.
  const gaps = outline.map((point) => distanceToCurve(point, limiter) / minorRadius);
  const gap = Math.min(...gaps);
  const contact =
    WEIGHT.contact *
    Math.max(0, 1 - gap / TOLERANCES.outline) *
    (1 - Math.max(...xPoints.map(({ strength }) => strength)));
  const nearest = outline[gaps.indexOf(gap)];
  const [dr, dz] = offsetFromCurve(nearest, limiter);
  return [
    onSurface([nearest[0] - dr, nearest[1] - dz], contact, INSIDE_SEPARATRIX),
    ...outline.map((point, i) => {
      const weight = weights[i] * (1 - nearness(point));
      return onSurface(point, weight / Math.sqrt(POINTS), 0, steepening('outline', Math.max(weight, 1e-6)));
    }),
    ...strikePoints.map(({ at, strength }) => onSurface(at, WEIGHT.strike * strength, INSIDE_SEPARATRIX)),
    ...xPoints.flatMap(({ at, strength }) => {
      const [lever, steep] = [WEIGHT.xField * strength * minorRadius, steepening('x_point', strength)];
      return [
        onSurface(at, WEIGHT.xFlux * strength, INSIDE_SEPARATRIX),
        [...at, 0, lever, 0, 0, steep],
        [...at, 0, 0, lever, 0, steep],
      ];
    }),
  ];
}

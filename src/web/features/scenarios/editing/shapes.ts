// Edits of a scenario's shapes.
import { maxBy, pick, range } from 'es-toolkit';
import { targetsOf } from '../../../../design/scenario/targets';
import { extentOf, outlineOf, type Scenario, type ScenarioShape } from '../../../../formats/scenario';
import { tidy } from '../../../../formats/scenario/shapeOfEquilibrium';
import type { Point } from '../../../../model/geometry/curves';
import { distance } from '../../../../model/geometry/outline';
import { measureShape, reshaped, type ShapeParameters } from '../../../../model/geometry/targetShape';
import { withKeyframe } from './keyframes';

/** In minor radii: how far a handle takes the outline along. Coils cannot make a sharper bump. */
const REACH = 0.9;
const DIRECTIONS = [
  'outer',
  'upper outer',
  'top',
  'upper inner',
  'inner',
  'lower inner',
  'bottom',
  'lower outer',
];

export interface Handle {
  kind: 'centre' | 'outline' | 'x-point' | 'strike';
  name: string;
  at: Point;
}

export function handlesOf(shape: ScenarioShape): Handle[] {
  const outline = outlineOf(shape);
  const { r, z, minorRadius, halfHeight } = extentOf(outline);
  const onOutline = DIRECTIONS.map((name, i): Handle => {
    const [cosine, sine] = [Math.cos((i * Math.PI) / 4), Math.sin((i * Math.PI) / 4)];
    return {
      kind: 'outline',
      name: `Outline, ${name}`,
      at: maxBy(outline, (point) => (cosine * point[0]) / minorRadius + (sine * point[1]) / halfHeight)!,
    };
  });
  return [
    { kind: 'centre', name: 'Whole shape', at: [r, z] },
    ...onOutline.filter(({ at }) =>
      shape.x_points.every((xPoint) => distance(at, xPoint) > 0.3 * minorRadius),
    ),
    ...shape.x_points.map((at): Handle => ({
      kind: 'x-point',
      name: `${at[1] > z ? 'Upper' : 'Lower'} X-point`,
      at,
    })),
    ...(shape.strike_points ?? []).map((at, i): Handle => ({
      kind: 'strike',
      name: `Strike point ${i + 1}`,
      at,
    })),
  ];
}

/** Strike points lie on the wall, so only their own handles move them. */
export function dragged(shape: ScenarioShape, { kind, at }: Handle, to: Point): ScenarioShape {
  if (kind === 'strike')
    return {
      ...shape,
      strike_points: shape.strike_points!.map((point) => (distance(point, at) === 0 ? tidy(to) : point)),
    };
  const outline = outlineOf(shape);
  const reach = kind === 'centre' ? Infinity : REACH * extentOf(outline).minorRadius;
  const moved = (point: Point): [number, number] => {
    const share = Math.exp(-((distance(point, at) / reach) ** 2));
    return tidy([point[0] + share * (to[0] - at[0]), point[1] + share * (to[1] - at[1])]);
  };
  return {
    ...pick(shape, ['strike_points']),
    outline: outline.map(moved),
    x_points: shape.x_points.map(moved),
  };
}

export const parametersOf = (shape: ScenarioShape): ShapeParameters =>
  measureShape(outlineOf(shape), shape.x_points);

export function withParameters(shape: ScenarioShape, parameters: ShapeParameters): ScenarioShape {
  const { outline, xPoints } = reshaped({ outline: outlineOf(shape), xPoints: shape.x_points }, parameters);
  const keepsLegs = xPoints.length === shape.x_points.length;
  return {
    ...(keepsLegs && pick(shape, ['strike_points'])),
    outline: outline.map(tidy),
    x_points: xPoints.map(tidy),
  };
}

export function withShape(scenario: Scenario, name: string, shape: ScenarioShape): Scenario {
  return { ...scenario, shapes: { ...scenario.shapes, [name]: shape } };
}

/** Gives a keyframe a new shape, like the one that it has by name or by blending. */
export function withOwnShape(scenario: Scenario, index: number): Scenario {
  const { time, shape: present } = scenario.keyframes[index];
  const { outline, xPoints } = targetsOf(scenario).shape(time);
  const blended = {
    outline: outline.map(tidy),
    x_points: xPoints.flatMap(({ at, strength }) => (strength > 0.5 ? [tidy(at)] : [])),
  };
  const name = range(1, Object.keys(scenario.shapes).length + 2)
    .map((number) => `shape ${number}`)
    .find((each) => !Object.hasOwn(scenario.shapes, each))!;
  return withKeyframe(
    withShape(scenario, name, present === undefined ? blended : scenario.shapes[present]),
    index,
    { shape: name },
  );
}

/** The shape that holds at a keyframe without blending: its own, or the one that is given on both sides. */
export function shapeNameAt({ keyframes }: Scenario, index: number): string | undefined {
  const before = keyframes.slice(0, index + 1).findLast(({ shape }) => shape)!.shape;
  return (keyframes.slice(index).find(({ shape }) => shape)?.shape ?? before) === before ? before : undefined;
}

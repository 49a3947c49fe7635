// A drawing's shapes in the solver's terms.
import type { Point } from '../../model/geometry/curves';
import {
  metadataNumber,
  shapeName,
  type Drawing,
  type Position,
  type Shape,
} from '../../model/replica/drawing';
import { ELEMENTS, METADATA_FIELDS, type ElementName, type MetadataKey } from '../../model/replica/elements';
import { boundsOf, flatten, signedArea } from '../../model/replica/outline';
import { rounded } from '../../model/text/digits';
import { quote, type Findings } from '../../model/text/problems';

export const MILLIMETRE = 1e-3;
/** How far a flattened curve may stray, as a share of its shape's size. */
const CURVE_SHARE = 2e-4;

export const toMetres = ({ x, y }: Position): Point => [rounded(x * MILLIMETRE), rounded(y * MILLIMETRE)];
export const toPosition = ([r, z]: Point): Position => ({
  x: rounded(r / MILLIMETRE),
  y: rounded(z / MILLIMETRE),
});

/** [m] */
export function outlineOf({ points }: Shape): Point[] {
  const { left, right, bottom, top } = boundsOf(points);
  return flatten(points, CURVE_SHARE * Math.max(right - left, top - bottom, 1)).map(toMetres);
}

export interface NamedShape {
  shape: Shape;
  name: string;
}

/** Those without a name are numbered. */
export function shapesOf({ shapes }: Drawing, element: ElementName): NamedShape[] {
  return shapes
    .filter((shape) => shape.element === element)
    .map((shape, i) => ({ shape, name: shapeName(shape).trim() || `${ELEMENTS[element].label} ${i + 1}` }));
}

/** The limiter, or in its absence the smallest vessel. */
export function limiterShape(drawing: Drawing): NamedShape | undefined {
  const area = ({ shape }: NamedShape): number => Math.abs(signedArea(shape.points));
  return shapesOf(drawing, 'limiter')[0] ?? shapesOf(drawing, 'vessel').sort((a, b) => area(a) - area(b))[0];
}

/** The subject of a message: `Coil "PF1"`, or `Coil 3`. */
export function titleOf({ shape, name }: NamedShape): string {
  return shapeName(shape).trim() ? `${ELEMENTS[shape.element].label} ${quote(name)}` : name;
}

/** A number of the shape's metadata, or 0 if it is unset or refused. Only turns may be negative. */
export function checkedNumber(named: NamedShape, key: MetadataKey, findings: Findings): number {
  const value = metadataNumber(named.shape, key);
  if (value >= 0 || (key === 'turns' && value < 0)) return value;
  const { label, unit } = METADATA_FIELDS[key];
  const given = named.shape.metadata?.[key];
  const fault = Number.isNaN(value)
    ? `must be one number${unit && ` in ${unit}`}, such as 1200 or 1.2e-3, not ${quote(typeof given === 'string' ? given : JSON.stringify(given))}`
    : `must not be negative, but is ${value}`;
  findings.refuse('', `${titleOf(named)}: ${label.toLowerCase()} ${fault}.`);
  return 0;
}

// The export format. It takes what people and other programs write, and keeps the keys that it does not know.
import { z } from 'zod';
import { parseTypedNumber } from '../text/decimal';
import { quote } from '../text/problems';
import { DRAWING_LIMITS, kindOf, type Position } from './drawing';
import { ELEMENT_NAMES } from './elements';
import { DEFAULT_PLASMA_SHAPE, type PlasmaShape } from './plasmaShape';

function describe(value: unknown): string {
  if (typeof value === 'string') return quote(value);
  if (typeof value !== 'object' || value === null) return String(value);
  return Array.isArray(value) ? 'a list' : 'an object';
}

const expected = (what: string): { error(issue: { input?: unknown }): string } => ({
  error: ({ input }) =>
    input === undefined ? `is missing; expected ${what}` : `must be ${what}, but is ${describe(input)}`,
});

function numberIfText(value: unknown): unknown {
  const number = typeof value === 'string' ? parseTypedNumber(value) : NaN;
  return Number.isNaN(number) ? value : number;
}

const FARTHEST = DRAWING_LIMITS.millimetres;
const IN_RANGE = expected(`from -${FARTHEST} to ${FARTHEST}`);
const Quantity = z.preprocess(
  numberIfText,
  z.number(expected('a number')).min(-FARTHEST, IN_RANGE).max(FARTHEST, IN_RANGE),
);
const Flag = z
  .boolean(expected('true or false'))
  .nullish()
  .transform((value) => value ?? false);

const FilePoint = z.looseObject(
  { x: Quantity, y: Quantity, isCurveControl: Flag },
  expected('a point with x and y'),
);

/** Allows for corners that were rounded when they were written. */
function isParallelogram([p0, p1, p2, p3]: Position[]): boolean {
  const gap = Math.hypot(p0.x + p2.x - p1.x - p3.x, p0.y + p2.y - p1.y - p3.y);
  return gap <= 0.01 * (Math.hypot(p2.x - p0.x, p2.y - p0.y) + Math.hypot(p3.x - p1.x, p3.y - p1.y));
}

const POINT_COUNTS = { parallelogram: 4, vector: 2, point: 1 };

function pointsProblem({ element, points, physics }: z.output<typeof UncheckedShape>): string | undefined {
  // A twin's conductors need not be parallelograms.
  const isFreeForm = kindOf({ element }) === 'parallelogram' && physics !== undefined;
  const kind = isFreeForm ? 'polygon' : kindOf({ element });
  const anchors = points.filter((point) => !point.isCurveControl).length;
  if (kind === 'polygon') {
    if (anchors < 3) return `must hold at least 3 corners for a ${element}, but holds ${anchors}`;
    if (points[0].isCurveControl) return 'must not begin with a curve control point';
    const second = points.findIndex((point, i) => point.isCurveControl && points[i - 1].isCurveControl);
    return second < 0 ? undefined : `has two curve control points in a row, at ${second - 1} and ${second}`;
  }
  if (points.length !== POINT_COUNTS[kind])
    return `must hold ${POINT_COUNTS[kind]} for a ${element}, but holds ${points.length}`;
  if (anchors < points.length) return `must not hold a curve control point for a ${element}`;
  if (kind === 'parallelogram' && !isParallelogram(points))
    return `must go round a parallelogram for a ${element}`;
}

const UncheckedShape = z.looseObject(
  {
    element: z.preprocess(
      (name) => (typeof name === 'string' ? name.trim().toLowerCase() : name),
      z.enum(ELEMENT_NAMES, expected(`one of ${ELEMENT_NAMES.join(', ')}`)),
    ),
    points: z.array(FilePoint, expected('a list of points')),
    metadata: z.record(z.string(), z.unknown(), expected('an object or null')).nullish(),
    physics: z.unknown().optional(),
  },
  expected('a shape with an element and points'),
);

const FileShape = UncheckedShape.superRefine((shape, context) => {
  const message = pointsProblem(shape);
  if (message) context.addIssue({ code: 'custom', path: ['points'], message });
});

const plasmaNumber = (key: Exclude<keyof PlasmaShape, 'show'>): z.ZodDefault<typeof Quantity> =>
  Quantity.default(DEFAULT_PLASMA_SHAPE[key]);

const FilePlasmaShape = z.looseObject(
  {
    show: Flag,
    R: plasmaNumber('R'),
    Z: plasmaNumber('Z'),
    a: plasmaNumber('a'),
    upperElongation: plasmaNumber('upperElongation'),
    lowerElongation: plasmaNumber('lowerElongation'),
    upperTriangularity: plasmaNumber('upperTriangularity'),
    lowerTriangularity: plasmaNumber('lowerTriangularity'),
    upperXPointSeverity: plasmaNumber('upperXPointSeverity'),
    lowerXPointSeverity: plasmaNumber('lowerXPointSeverity'),
  },
  expected('an object'),
);

export const ReplicaFile = z.looseObject({
  shapes: z
    .array(FileShape, expected('a list of shapes'))
    .refine(
      (shapes) => shapes.filter(({ element }) => element === 'limiter').length <= 1,
      'holds more than one limiter',
    ),
  plasmaShape: FilePlasmaShape.nullish(),
  physics: z.unknown().optional(),
});

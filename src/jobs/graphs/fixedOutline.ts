import { chunk, dropRightWhile, isEqual } from 'es-toolkit';
import { sizeOf } from '../../model/box';
import { GraphError } from '../../model/graphs/data';
import { assignAxes, ROLES } from './assignAxes';
import { listQuantity, storedQuantity, type Quantity, type Reader } from './quantity';
import { openAxes, openIfPresent, openShape, withShape, type SourceArray } from './sourceArray';

type Point = [r: number, z: number];

const MAX_POINTS = 1_000_000;
/** IMAS gives most coils as a centre, a width and a height. */
const RECTANGLE_CENTRE = /(?<=rectangle[/&])r$/;
const CORNERS: Point[] = [
  [-0.5, -0.5],
  [0.5, -0.5],
  [0.5, 0.5],
  [-0.5, 0.5],
];

const isPoint = ([r, z]: Point): boolean => Number.isFinite(r + z);

function valuesOf(reader: Reader, array: SourceArray): Float64Array {
  if (sizeOf(openShape(array)) > MAX_POINTS)
    throw new GraphError(`${withShape(array)} is too large for an outline.`);
  const roles = ROLES.slice(0, openAxes(array).length);
  const view = assignAxes(
    array,
    roles.map((role) => ({ role, label: role })),
  );
  return storedQuantity(reader, view, null).whole();
}

function rectangles(reader: Reader, r: SourceArray, centres: Point[]): Point[][] | undefined {
  if (!RECTANGLE_CENTRE.test(r.source)) return undefined;
  const [widths, heights] = ['width', 'height'].map((name) => {
    const array = openIfPresent(reader.file, r.source.replace(RECTANGLE_CENTRE, name));
    if (!array || !isEqual(array.shape, r.shape))
      throw new GraphError(`${r.source} has no ${name} beside it.`);
    return valuesOf(reader, array);
  });
  return centres.map(([x, y], i) =>
    CORNERS.map(([right, up]) => [x + right * widths[i], y + up * heights[i]]),
  );
}

/** R and Z of one shape as a single curve. Each row along the last axis is a piece of it, and NaN parts the pieces. */
export function fixedOutline(
  reader: Reader,
  [r, z]: [SourceArray, SourceArray],
  units: (string | null)[],
  closesRows: boolean,
): Quantity[] {
  const heights = valuesOf(reader, z);
  const points = Array.from(valuesOf(reader, r), (radius, i): Point => [radius, heights[i]]);
  const rows = (rectangles(reader, r, points) ?? chunk(points, openShape(r).at(-1) ?? 1))
    .map((row) => dropRightWhile(row, (point) => !isPoint(point)))
    .filter((row) => row.length > 0)
    .map((row) =>
      closesRows && row.every(isPoint) && !isEqual(row[0], row.at(-1)) ? [...row, row[0]] : row,
    );
  const curve = rows.flatMap((row): Point[] => [[NaN, NaN], ...row]).slice(1);
  return units.map((unit, axis) =>
    listQuantity(
      curve.map((point) => point[axis]),
      unit,
    ),
  );
}

import { chunk, dropRightWhile, isEqual } from 'es-toolkit';
import { sizeOf } from '../../model/box';
import { GraphError } from '../../model/graphs/data';
import { assignAxes, ROLES } from './assignAxes';
import { listQuantity, storedQuantity, type Quantity, type Reader } from './quantity';
import { openAxes, openIfPresent, openShape, withShape, type SourceArray } from './sourceArray';

type Point = [r: number, z: number];

const MAX_POINTS = 1_000_000;
/** IMAS gives each element of a coil either an outline, or a centre with a width and a height. */
const IMAS_SHAPE = /(?<=geometry[/&])(?:outline|rectangle)([/&])r$/;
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

function piecesOf(reader: Reader, r: SourceArray, z: SourceArray): Point[][] {
  const heights = valuesOf(reader, z);
  const points = Array.from(valuesOf(reader, r), (radius, i): Point => [radius, heights[i]]);
  return chunk(points, openShape(r).at(-1) ?? 1);
}

function imasShapes(reader: Reader, source: string): Point[][] {
  const at = (shape: string, names: string[]): SourceArray[] =>
    names.flatMap(
      (name) => openIfPresent(reader.file, source.replace(IMAS_SHAPE, `${shape}$1${name}`)) ?? [],
    );
  const [outline, rectangle] = [at('outline', ['r', 'z']), at('rectangle', ['r', 'z', 'width', 'height'])];
  const [r = [], z, width, height] =
    rectangle.length === 4 ? rectangle.map((array) => valuesOf(reader, array)) : [];
  return [
    ...(outline.length === 2 ? piecesOf(reader, outline[0], outline[1]) : []),
    ...Array.from(r, (_, i) =>
      CORNERS.map(([right, up]): Point => [r[i] + right * width[i], z[i] + up * height[i]]),
    ),
  ];
}

/** R and Z of one shape as a single curve. Each row along the last axis is a piece of it, and NaN parts the pieces. */
export function fixedOutline(
  reader: Reader,
  [r, z]: [SourceArray, SourceArray],
  units: (string | null)[],
  closesRows: boolean,
): Quantity[] {
  const rows = (IMAS_SHAPE.test(r.source) ? imasShapes(reader, r.source) : piecesOf(reader, r, z))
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

import { chunk, dropRightWhile, isEqual } from 'es-toolkit';
import { sizeOf } from '../../model/files/box';
import { GraphError } from '../data';
import { GRAPH_LIMITS } from '../limits';
import { assignAxes, ROLES } from './assignAxes';
import type { Point } from './elementShapes';
import { imasElements } from './imasElements';
import { listQuantity, storedQuantity, type Quantity, type Reader } from './quantity';
import { openAxes, openShape, withShape, type SourceArray } from './sourceArray';

const isPoint = ([r, z]: Point): boolean => Number.isFinite(r + z);

function valuesOf(reader: Reader, array: SourceArray): Float64Array {
  if (sizeOf(openShape(array)) > GRAPH_LIMITS.outlinePoints)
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

/** R and Z of one shape as a single curve. Each row along the last axis is a piece of it, and NaN parts the pieces. */
export function fixedOutline(
  reader: Reader,
  [r, z]: [SourceArray, SourceArray],
  units: (string | null)[],
  closesRows: boolean,
): { curve: Quantity[]; notes: string[] } {
  const elements = imasElements(reader, r);
  const rows = (elements?.rings ?? piecesOf(reader, r, z))
    .map((row) => dropRightWhile(row, (point) => !isPoint(point)))
    .filter((row) => row.length > 0)
    .map((row) =>
      (closesRows || elements) && row.every(isPoint) && !isEqual(row[0], row.at(-1)) ? [...row, row[0]] : row,
    );
  const points = rows.flatMap((row): Point[] => [[NaN, NaN], ...row]).slice(1);
  const curve = units.map((unit, axis) =>
    listQuantity(
      points.map((point) => point[axis]),
      unit,
    ),
  );
  return { curve, notes: elements?.notes ?? [] };
}

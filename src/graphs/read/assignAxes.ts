// Which axis of an array is its time, which its R and so on. A guess here would draw wrong numbers without an error.
import { isEqual } from 'es-toolkit';
import { GraphError } from '../data';
import { isCoordinateOf, openAxes, openShape, withShape, type SourceArray } from './sourceArray';

/** In the order in which a frame holds its values, slowest first. */
export const ROLES = ['frame', 'trace', 'y', 'x'] as const;
export type Role = (typeof ROLES)[number];

/** An array with the stored axis of each role. A role that it leaves out has length 1. */
export interface View {
  array: SourceArray;
  axes: Partial<Record<Role, number>>;
  /** Where it is longer than the array that it belongs to, the length that counts. */
  cutTo?: number;
  /** It is a coordinate that holds the edges of that array's intervals. */
  isEdges?: true;
}

export interface Want {
  role: Role;
  label: string;
  /** Without one, an axis of any length will do. */
  coordinate?: SourceArray;
}

export function lengthOf({ array, axes, cutTo }: View, role: Role): number {
  const axis = axes[role];
  return axis === undefined ? 1 : (cutTo ?? array.shape[axis]);
}

/** One value too many is more often a mistake, so the file has to say so, by NeXus's rules or by the name. */
function holdsEdges({ array, axes }: View, role: Role, coordinate: SourceArray): boolean {
  const axis = axes[role]!;
  if (array.info.edge_axes?.includes(axis) && isCoordinateOf(array, axis, coordinate)) return true;
  return /(?<![a-z])edges?$/i.test(coordinate.address.path);
}

/** The view of a coordinate that fits one axis of `view`. It may differ from frame to frame, or from trace to trace. */
export function fitCoordinate(view: View, role: Role, coordinate: SourceArray): View | undefined {
  const [own, axes, lengths] = [lengthOf(view, role), openAxes(coordinate), openShape(coordinate)];
  if (own === 1) return axes.length === 0 ? { array: coordinate, axes: {} } : undefined;
  if (axes.length === 1) {
    const fitted = { array: coordinate, axes: { [role]: axes[0] } };
    if (lengths[0] === own) return fitted;
    if (lengths[0] === own + 1 && holdsEdges(view, role, coordinate)) return { ...fitted, isEdges: true };
    // A netCDF variable may end before its unlimited dimension does.
    const isLonger = lengths[0] > own && isCoordinateOf(view.array, view.axes[role]!, coordinate);
    return isLonger ? { ...fitted, cutTo: own } : undefined;
  }
  if (axes.length !== 2 || role === 'frame') return undefined;
  for (const outer of ['frame', 'trace'] as const) {
    if (view.axes[outer] === undefined) continue;
    const asStored = view.axes[outer] < view.axes[role]! ? [outer, role] : [role, outer];
    const order = [asStored, asStored.toReversed()].find((roles) =>
      roles.every((each, i) => lengthOf(view, each) === lengths[i]),
    );
    if (order) return { array: coordinate, axes: { [order[0]]: axes[0], [order[1]]: axes[1] } };
  }
  return undefined;
}

/** Every way to give `count` axes a role each, beginning with those that keep the roles' order. */
function* arrangements(roles: readonly Role[], count: number): Generator<Role[]> {
  if (count === 0) return yield [];
  for (const role of roles) {
    const others = roles.filter((other) => other !== role);
    for (const rest of arrangements(others, count - 1)) yield [role, ...rest];
  }
}

export function misfit(array: SourceArray, wants: readonly Want[]): GraphError {
  const coordinates = wants.flatMap(({ label, coordinate }) =>
    coordinate ? `${label}, ${withShape(coordinate)}` : [],
  );
  return new GraphError(
    `The lengths differ: ${withShape(array)} does not fit ${coordinates.join(', and ')}.`,
  );
}

/**
 * Goes by the coordinates' lengths, then by what `stated` allows for each open axis or, without it, by what the file
 * says of its axes. It refuses where that leaves more than one reading.
 */
export function assignAxes(
  array: SourceArray,
  wants: readonly Want[],
  stated?: readonly (readonly Role[])[],
): View {
  const open = openAxes(array);
  if (open.length > wants.length) {
    const room = `${wants.length} ${wants.length === 1 ? 'axis' : 'axes'}`;
    throw new GraphError(`${withShape(array)} has too many dimensions: this variable takes ${room}.`);
  }
  if (stated && stated.length !== open.length) {
    throw new GraphError(
      `${withShape(array)} needs ${open.length} names in axes, one for each axis longer than 1.`,
    );
  }
  const roles = ROLES.filter((role) => wants.some((want) => want.role === role));
  const bound = wants.flatMap(({ role, coordinate }) => (coordinate ? { role, coordinate } : []));
  let views = [...arrangements(roles, open.length)]
    .filter((order) => !stated || order.every((role, i) => stated[i].includes(role)))
    .map((order): View => ({ array, axes: Object.fromEntries(order.map((role, i) => [role, open[i]])) }))
    .filter((view) => bound.every(({ role, coordinate }) => fitCoordinate(view, role, coordinate)));
  if (views.length === 0) {
    throw stated
      ? new GraphError(`The order of axes does not fit ${withShape(array)}.`)
      : misfit(array, wants);
  }
  const keep = (isKept: (view: View) => boolean): void => {
    if (views.length > 1 && views.some(isKept)) views = views.filter(isKept);
  };
  for (const { role, coordinate } of bound) {
    keep(({ axes }) => axes[role] !== undefined && isCoordinateOf(array, axes[role], coordinate));
  }
  keep(({ axes }) => axes.x !== undefined);

  const reading = ({ axes }: View): unknown => bound.map(({ role }) => axes[role]);
  if (views.every((view) => isEqual(reading(view), reading(views[0])))) return views[0];
  throw new GraphError(
    `${withShape(array)} has axes of equal length, and the file does not say which is which. Give the order of its axes.`,
  );
}

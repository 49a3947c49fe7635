import { GraphError, type GraphFrame, type Line, type MapFrame, type Range, type Units } from '../data';
import { finiteRange, isSorted } from '../times';
import { axisFacts, convert, type Plan, type PlanAxis } from './plan';
import type { Quantity } from './quantity';

/** How many frames are looked through for a grid to lend to one that has none. */
const GRID_SEARCH = 1000;
/** Of a cell. It allows for a grid that was stored with 32 bits. */
const EVEN_TOLERANCE = 1e-3;

const shownUnit = (axis: PlanAxis, wanted?: string): string | null => axisFacts(axis, wanted).unit;

const frameOf = (quantity: Quantity, index: number, unit: string | null): Float64Array =>
  convert(quantity.frame(index), quantity.unit, unit);

/** A ragged array is filled up with NaN. */
function unpadded(values: Float64Array): Float64Array {
  const length = values.findLastIndex((value) => !Number.isNaN(value)) + 1;
  return length === values.length ? values : values.slice(0, length);
}

function rowsOf(values: Float64Array, count: number): Float64Array[] {
  const length = values.length / count;
  return count === 1
    ? [values]
    : Array.from({ length: count }, (_, i) => values.slice(i * length, (i + 1) * length));
}

function linesOf(names: readonly string[], xs: Float64Array, xRows: number, ys: Float64Array): Line[] {
  const abscissae = rowsOf(xs, xRows)
    .map(unpadded)
    .map((x) => ({ x, sorted: isSorted(x) }));
  return rowsOf(ys, names.length).map((y, i) => {
    const { x, sorted } = abscissae[i] ?? abscissae[0];
    return { name: names[i], x, y: y.length === x.length ? y : y.slice(0, x.length), sorted };
  });
}

/** Codes write (0, 0), or a negative R, for an X-point or a boundary that is not there. In place. */
export function blankAbsent(r: Float64Array, z: Float64Array): void {
  r.forEach((radius, i) => {
    if (!(radius >= 0 && Number.isFinite(z[i])) || (radius === 0 && z[i] === 0)) r[i] = z[i] = NaN;
  });
}

function geometryLine({ kind, frame, traces: [name] }: Plan, r: Float64Array, z: Float64Array): Line {
  if (kind === 'point' || frame) blankAbsent(r, z);
  if (kind === 'point' || !frame) return { name, x: r, y: z, sorted: false };
  const last = unpadded(r).length - 1;
  const isOpen = last > 1 && (r[0] !== r[last] || z[0] !== z[last]);
  const closed = (values: Float64Array): Float64Array =>
    Float64Array.from({ length: last + (isOpen ? 2 : 1) }, (_, i) => values[i > last ? 0 : i]);
  return { name, x: closed(r), y: closed(z), sorted: false };
}

function readLines(plan: Plan, index: number, units: Units): Line[] {
  const [xUnit, yUnit] = [shownUnit(plan.x, units.x), shownUnit(plan.y, units.y)];
  const [xs, ys] = [frameOf(plan.x.quantity, index, xUnit), frameOf(plan.y.quantity, index, yUnit)];
  if (plan.kind === 'outline' || plan.kind === 'point') return [geometryLine(plan, xs, ys)];
  const lines = linesOf(plan.traces, xs, plan.x.quantity.lengths.trace, ys);
  if (!plan.requested) return lines;
  const { x, y } = plan.requested;
  const names = plan.traces.map((name) => `${name} (requested)`);
  const requested = linesOf(names, frameOf(x, index, xUnit), x.lengths.trace, frameOf(y, index, yUnit));
  return [...lines, ...requested.map((line, requestedFor) => ({ ...line, requestedFor }))];
}

export interface GridAxis {
  /** Rising. */
  values: Float64Array;
  isReversed: boolean;
}

export function gridAxis(axis: PlanAxis, index: number, wanted?: string): GridAxis {
  const read = (frame: number): Float64Array =>
    unpadded(frameOf(axis.quantity, frame, shownUnit(axis, wanted)));
  const frames = Math.min(axis.quantity.lengths.frame, GRID_SEARCH);
  let values = read(index);
  for (let other = 0; values.length === 0 && other < frames; other++) values = read(other);
  const isReversed = values[0] > values[values.length - 1];
  if (isReversed) values.reverse();
  if (values.length < 2 || !isSorted(values) || values.some((value, i) => value === values[i - 1])) {
    throw new GraphError(
      `${axis.label} must have at least two values, and keep rising or falling, to be an axis of a map.`,
    );
  }
  return { values, isReversed };
}

function isEven(values: Float64Array): boolean {
  const step = (values[values.length - 1] - values[0]) / (values.length - 1);
  return values.every((value, i) => Math.abs(value - values[0] - i * step) <= EVEN_TOLERANCE * step);
}

function readMap(plan: Plan, index: number, units: Units): Omit<MapFrame<Float64Array>, 'index' | 'time'> {
  const [x, y] = [gridAxis(plan.x, index, units.x), gridAxis(plan.y, index, units.y)];
  const [{ quantity }, unit] = [plan.value!, shownUnit(plan.value!, units.value)];
  const stored = frameOf(quantity, index, unit);
  const [width, height, storedWidth] = [x.values.length, y.values.length, quantity.lengths.x];
  let values = stored;
  if (x.isReversed || y.isReversed || width * height !== stored.length) {
    values = new Float64Array(width * height);
    for (let row = 0; row < height; row++) {
      const line = stored.subarray(row * storedWidth, row * storedWidth + width);
      values.set(x.isReversed ? line.reverse() : line, (y.isReversed ? height - 1 - row : row) * width);
    }
  }
  const fluxes = plan.plasma?.();
  const pair = Float64Array.of(fluxes?.axis[index] ?? NaN, fluxes?.boundary[index] ?? NaN);
  const [axis, boundary] = convert(pair, quantity.unit, unit);
  return {
    kind: 'map',
    grid: { values, x: x.values, y: y.values },
    isEven: isEven(x.values) && isEven(y.values),
    xRange: finiteRange(x.values),
    yRange: finiteRange(y.values),
    valueRange: finiteRange(values),
    plasma: Number.isFinite(axis + boundary) && axis !== boundary ? { axis, boundary } : null,
  };
}

const timesOfPlans = new WeakMap<Plan, Float64Array>();

/** The slider's values. They are kept with the plan, and must not be changed. */
export function timesOf(plan: Plan): Float64Array | undefined {
  const { frame } = plan;
  if (frame && !timesOfPlans.has(plan)) {
    timesOfPlans.set(plan, convert(frame.quantity.whole(), frame.quantity.unit, shownUnit(frame)));
  }
  return timesOfPlans.get(plan);
}

export const frameCount = ({ frame }: Plan): number => frame?.quantity.lengths.frame ?? 1;

export function readFrame(plan: Plan, index: number, units: Units = {}): GraphFrame<Float64Array> {
  if (!Number.isInteger(index) || index < 0 || index >= frameCount(plan)) {
    throw new GraphError(`There is no frame ${index}: they run from 0 to ${frameCount(plan) - 1}.`);
  }
  const time = timesOf(plan)?.[index] ?? null;
  if (plan.kind === 'map') return { index, time, ...readMap(plan, index, units) };
  const lines = readLines(plan, index, units);
  const rangeOf = (axis: 'x' | 'y'): Range | null =>
    [...new Set(lines.map((line) => line[axis]))].reduce<Range | null>(
      (range, values) => finiteRange(values, range ?? undefined),
      null,
    );
  return { kind: 'lines', index, time, lines, xRange: rangeOf('x'), yRange: rangeOf('y') };
}

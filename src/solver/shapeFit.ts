import { greatestDistance, type Point } from '../model/geometry/curves';
import { limiterSpan } from '../model/geometry/limiter';
import { targetShape, type ShapeParameters, type TargetShape } from '../model/geometry/targetShape';
import { signalPerAmpere, totalTurns, type Machine } from '../model/machine';
import type { PlasmaInstance } from './bridge/instance';
import { Task } from './bridge/task';
import { equilibriumOf, type Equilibrium } from './equilibrium';
import { frameLayout, Scalar, slice } from './frame';
import type { GridSize, RunSpec } from './runSpec';

interface Setting {
  machine: Machine;
  gridSize: GridSize;
}

export interface ShapeRequest extends TargetShape, Omit<RunSpec['start'], 'guess'> {
  /** Each coil's range in amperes per turn, if it has one. Equal bounds fix a current. */
  limits?: readonly ({ min: number; max: number } | undefined)[];
  /** The relative flux error that is worth a coil's carrying the plasma's current. More gives smaller currents. */
  economy?: number;
}

interface Fitted {
  ok: true;
  axis: Point;
  /** The last closed surface, and the farthest that a target point lies from it [m]. */
  boundary: Point[];
  error: number;
  equilibrium: Equilibrium;
  q95: number;
  /** li(3). */
  internalInductance: number;
  poloidalBeta: number;
}
type Unfitted = { ok: false; reason: string };

/** The currents are amperes per turn. */
export type ShapeFit = (Fitted & { coilCurrents: number[] }) | Unfitted;
export type SignalFit = (Fitted & { signals: number[] }) | Unfitted;

export interface SignalTarget {
  shape: ShapeParameters;
  /** For each coil, the signal that it must keep, or nothing if it is free. */
  kept?: readonly (number | undefined)[];
}

const MESH = { profilePoints: 0, outlinePoints: 99 };
/** Finer than any supply could follow, and short enough to read. */
const SIGNAL_DIGITS = 7;
const DEFAULT_ECONOMY = 5e-3;
/** μ0/4π: times current and radius, the order of a plasma's flux. */
const FLUX_SCALE = 1e-7;

function refusal(
  machine: Machine,
  { outline, xPoints, limits = [], plasmaCurrent }: ShapeRequest,
): string | undefined {
  if (outline.length < 4) return 'A target shape needs at least 4 points.';
  if (!(Math.abs(plasmaCurrent) > 0)) return 'The plasma current must not be zero.';
  const within = (value: number, axis: 'r' | 'z'): boolean => {
    const [low, high] = limiterSpan(machine, axis);
    return value >= low - 1e-3 && value <= high + 1e-3;
  };
  const stray = [...outline, ...xPoints].find(([r, z]) => !within(r, 'r') || !within(z, 'z'));
  if (stray)
    return `The target point R = ${stray[0].toFixed(3)} m, Z = ${stray[1].toFixed(3)} m lies outside the limiter.`;
  const reversed = machine.coils.find((_, i) => limits[i] && !(limits[i].min <= limits[i].max));
  return reversed && `The lower limit of ${reversed.name} is above its upper limit.`;
}

/** @internal */
export function fitShape(
  instance: PlasmaInstance,
  { machine, gridSize }: Setting,
  request: ShapeRequest,
): ShapeFit {
  const reason = refusal(machine, request);
  if (reason) return { ok: false, reason };
  const { outline, xPoints, limits = [], economy = DEFAULT_ECONOMY } = request;
  const [[r, halfWidth], [z, halfHeight]] = [0, 1].map((axis) => {
    const values = outline.map((point) => point[axis]);
    return [(Math.max(...values) + Math.min(...values)) / 2, (Math.max(...values) - Math.min(...values)) / 2];
  });
  // The module works with a positive plasma current.
  const sign = Math.sign(request.plasmaCurrent);
  const ranges = machine.coils.map((_, i) => [
    sign * (limits[i]?.min ?? -Infinity),
    sign * (limits[i]?.max ?? Infinity),
  ]);
  const costOfTurn = economy * FLUX_SCALE * r * Math.sqrt(outline.length);

  const spec = {
    start: { ...request, guess: { r, z, halfWidth: 0.9 * halfWidth, halfHeight: 0.8 * halfHeight } },
    mesh: MESH,
    outline: outline.flat(),
    xPoints: xPoints.flat(),
    lowest: ranges.map((range) => Math.min(...range)),
    highest: ranges.map((range) => Math.max(...range)),
    costs: machine.coils.map((coil) => costOfTurn * totalTurns(coil)),
  };
  const layout = frameLayout(machine, MESH);
  const task = new Task(instance, spec, layout, 'fitShape');
  if (task.address === 0) {
    return {
      ok: false,
      reason: 'No equilibrium near this shape was found with these coils and their limits.',
    };
  }
  const frame = task.readFrame();
  const equilibrium = equilibriumOf(
    frame,
    task.fluxFrame(gridSize),
    { machine, layout },
    request.fieldRadius,
  );
  const boundary = task.lastClosedSurface(256);
  return {
    ok: true,
    coilCurrents: Array.from(slice(frame, layout.coilCurrents)),
    axis: equilibrium.axis,
    boundary,
    error: greatestDistance(outline, boundary),
    equilibrium,
    q95: frame[Scalar.q95],
    internalInductance: frame[Scalar.internalInductance],
    poloidalBeta: frame[Scalar.poloidalBeta],
  };
}

/** @internal */
export function fitSignals(
  instance: PlasmaInstance,
  setting: Setting,
  { start, drives }: RunSpec,
  { shape, kept = [] }: SignalTarget,
): SignalFit {
  if (![shape.minorRadius, shape.upper.elongation, shape.lower.elongation].every((size) => size > 0))
    return { ok: false, reason: 'The minor radius and the elongations must be above 0.' };
  const perAmpere = setting.machine.coils.map((coil, i) => signalPerAmpere(coil, drives[i] === 'voltage'));
  const limits = drives.map((drive, i) => {
    // A passive coil carries nothing in a steady state.
    const signal = drive === 'passive' ? 0 : kept[i];
    return signal === undefined ? undefined : { min: signal / perAmpere[i], max: signal / perAmpere[i] };
  });
  const fit = fitShape(instance, setting, { ...start, ...targetShape(shape), limits });
  if (!fit.ok) return fit;
  const { coilCurrents, ...found } = fit;
  const signals = coilCurrents.map(
    (current, i) => kept[i] ?? Number((current * perAmpere[i]).toPrecision(SIGNAL_DIGITS)),
  );
  return { ...found, signals };
}

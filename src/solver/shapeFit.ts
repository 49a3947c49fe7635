import { greatestDistance, passingThrough, type Point } from '../model/geometry/curves';
import { limiterSpan } from '../model/geometry/limiter';
import type { TargetShape } from '../model/geometry/targetShape';
import { totalTurns, type Machine } from '../model/machine';
import type { PlasmaInstance } from './bridge/instance';
import type { RunTask } from './bridge/runTask';
import { Task } from './bridge/task';
import { boundaryXPoints, equilibriumOf, type Equilibrium } from './equilibrium';
import { frameLayout, Scalar, slice, type FrameLayout } from './frame';
import type { GridSize, RunSpec } from './runSpec';

export interface Setting {
  machine: Machine;
  gridSize: GridSize;
}

interface Conditions extends TargetShape {
  plasmaCurrent: number;
  /** Each coil's range in amperes per turn, if it has one. Equal bounds fix a current. */
  limits?: readonly ({ min: number; max: number } | undefined)[];
  /** The relative flux error that is worth a coil's carrying the plasma's current. More gives smaller currents. */
  economy?: number;
}

export type ShapeRequest = Conditions & Omit<RunSpec['start'], 'guess'>;

export interface Fitted {
  ok: true;
  axis: Point;
  /** The last closed surface, and the farthest that a target point lies from it [m]. */
  boundary: readonly Point[];
  error: number;
  equilibrium: Equilibrium;
  q95: number;
  /** li(3). */
  internalInductance: number;
  poloidalBeta: number;
}
export type Unfitted = { ok: false; reason: string };

/** The currents are amperes per turn. */
export type ShapeFit = (Fitted & { coilCurrents: number[] }) | Unfitted;

const MESH = { profilePoints: 0, outlinePoints: 99 };
const BOUNDARY_POINTS = 256;
const DEFAULT_ECONOMY = 5e-3;
/** μ0/4π: times current and radius, the order of a plasma's flux. */
const FLUX_SCALE = 1e-7;

const NOT_FOUND: Unfitted = {
  ok: false,
  reason: 'No equilibrium near this shape was found with these coils and their limits.',
};

function refusal(
  machine: Machine,
  { outline, xPoints, limits = [], plasmaCurrent }: Conditions,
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

/** The middle and the half-length of a target's extent in R and in Z. */
function extent({ outline }: TargetShape): Point[] {
  return [0, 1].map((axis) => {
    const values = outline.map((point) => point[axis]);
    return [(Math.max(...values) + Math.min(...values)) / 2, (Math.max(...values) - Math.min(...values)) / 2];
  });
}

/** What both of the module's inverse solves read. It works with a positive plasma current. */
function conditions(machine: Machine, request: Conditions): object {
  const { outline, xPoints, limits = [], economy = DEFAULT_ECONOMY } = request;
  const [[r, halfWidth]] = extent(request);
  const sign = Math.sign(request.plasmaCurrent);
  const ranges = machine.coils.map((_, i) => [
    sign * (limits[i]?.min ?? -Infinity),
    sign * (limits[i]?.max ?? Infinity),
  ]);
  const costOfTurn = economy * FLUX_SCALE * r * Math.sqrt(outline.length);
  return {
    outline: outline.flat(),
    xPoints: xPoints.flat(),
    lever: 0.9 * halfWidth,
    lowest: ranges.map((range) => Math.min(...range)),
    highest: ranges.map((range) => Math.max(...range)),
    costs: machine.coils.map((coil) => costOfTurn * totalTurns(coil)),
  };
}

/** @internal The last closed surface, with its corners. */
export function boundaryOf(task: Task): TargetShape {
  const xPoints = boundaryXPoints(task.latestFrame);
  return { outline: passingThrough(task.lastClosedSurface(BOUNDARY_POINTS), xPoints), xPoints };
}

function readFit(
  task: Task,
  { machine, gridSize, layout }: Setting & { layout: FrameLayout },
  { outline }: TargetShape,
  fieldRadius: number,
): ShapeFit {
  const frame = task.latestFrame.slice();
  const equilibrium = equilibriumOf(frame, task.fluxFrame(gridSize), { machine, layout }, fieldRadius);
  const boundary = boundaryOf(task).outline;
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
export function fitShape(
  instance: PlasmaInstance,
  { machine, gridSize }: Setting,
  request: ShapeRequest,
): ShapeFit {
  const reason = refusal(machine, request);
  if (reason) return { ok: false, reason };
  const [[r, halfWidth], [z, halfHeight]] = extent(request);
  const spec = {
    start: { ...request, guess: { r, z, halfWidth: 0.9 * halfWidth, halfHeight: 0.8 * halfHeight } },
    mesh: MESH,
    ...conditions(machine, request),
  };
  const layout = frameLayout(machine, spec);
  const task = new Task(instance, spec, layout, 'fitShape');
  if (task.address === 0) return NOT_FOUND;
  return readFit(task, { machine, gridSize, layout }, request, request.fieldRadius);
}

/**
 * @internal See wasm/plasma/circuits/shapeChange.ts. The limits are on the offsets: how far each coil's current is from
 * the one that it should stay near [A per turn].
 */
export function fitChange(
  task: RunTask,
  setting: Setting & { layout: FrameLayout; spec: RunSpec },
  request: Conditions & { offsets: readonly number[]; rampTime: number },
): ShapeFit {
  const reason = refusal(setting.machine, request);
  if (reason) return { ok: false, reason };
  const { plasmaCurrent, rampTime } = request;
  const offsets = request.offsets.map((offset) => Math.sign(plasmaCurrent) * offset);
  const spec = { ...conditions(setting.machine, request), plasmaCurrent, rampTime, offsets };
  return (
    task.inOtherShape(spec, () => readFit(task, setting, request, setting.spec.start.fieldRadius)) ??
    NOT_FOUND
  );
}

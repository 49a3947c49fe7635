import { greatestDistance, type Point } from '../model/curves';
import { totalTurns, type Machine } from '../model/machine';
import { limiterSpan } from '../model/simulation/limiter';
import type { SolverSettings } from '../model/simulation/settings';
import type { TargetShape } from '../model/targetShape';
import type { PlasmaModule } from './plasmaModule';

export interface ShapeRequest
  extends
    TargetShape,
    Pick<SolverSettings, 'plasmaCurrent' | 'toroidalField' | 'fieldRadius' | 'currentProfile'> {
  /** Each coil's range in amperes per turn, if it has one. Equal bounds fix a current. */
  limits?: readonly ({ min: number; max: number } | undefined)[];
  /** The relative flux error that is worth a coil's carrying the plasma's current. More gives smaller currents. */
  economy?: number;
}

export type ShapeFit =
  | {
      ok: true;
      /** Amperes per turn. */
      coilCurrents: number[];
      axis: Point;
      /** The last closed surface that they give, and the farthest that a target point lies from it [m]. */
      boundary: Point[];
      error: number;
    }
  | { ok: false; reason: string };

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

export function fitShape(module: PlasmaModule, machine: Machine, request: ShapeRequest): ShapeFit {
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

  module.beginTask();
  module.useProfile(request.currentProfile, request.fieldRadius);
  const address = module.exports.fitShape(
    Math.abs(request.plasmaCurrent),
    Math.abs(request.toroidalField) * request.fieldRadius,
    module.vector([r, z, 0.9 * halfWidth, 0.8 * halfHeight]),
    module.vector(outline.flat()),
    module.vector(xPoints.flat()),
    module.vector(ranges.map((range) => Math.min(...range))),
    module.vector(ranges.map((range) => Math.max(...range))),
    module.vector(machine.coils.map((coil) => costOfTurn * totalTurns(coil))),
  );
  const result = Array.from(module.view(address));
  if (result.length === 0) {
    return {
      ok: false,
      reason: 'No equilibrium near this shape was found with these coils and their limits.',
    };
  }
  const [axisR, axisZ] = result.splice(machine.coils.length);
  const boundary = module.lastClosedSurface(256);
  const coilCurrents = result.map((current) => sign * current);
  return {
    ok: true,
    coilCurrents,
    axis: [axisR, axisZ],
    boundary,
    error: greatestDistance(outline, boundary),
  };
}

// Whether an equilibrium can be from a machine. Files do not name theirs.
import { median, minBy } from 'es-toolkit';
import { distanceToCurve } from '../../model/geometry/curves';
import { isInsideLimiter } from '../../model/geometry/limiter';
import { boundsOf } from '../../model/geometry/outline';
import type { Machine } from '../../model/machine';
import { quantity } from '../../model/text/digits';
import type { Equilibrium } from '../../solver/equilibrium';

/** In the machine's minor radii: how far a plasma may cross the limiter, and how far two limiters may usually differ. */
const OVERLAP = 0.05;
const OTHER_WALL = 0.15;
/** Fewer make a box round the plasma, and no wall. */
const WALL_POINTS = 8;

/** Why it cannot be; nothing if it can. */
export function machineProblem(
  { boundary, limiter }: Pick<Equilibrium, 'boundary' | 'limiter'>,
  machine: Machine,
): string | undefined {
  const { a } = machine.nominal;
  const beyond = Math.max(
    ...boundary.map((point) =>
      isInsideLimiter(machine, ...point) ? 0 : distanceToCurve(point, machine.limiter),
    ),
  );
  if (beyond > OVERLAP * a) return `its plasma lies up to ${quantity(beyond, 'm', 2)} outside the limiter`;
  const { left, right } = boundsOf(boundary);
  if (right - left < 0.5 * a) return `its plasma is only ${quantity(right - left, 'm', 2)} wide`;
  const apart =
    limiter.length < WALL_POINTS
      ? 0
      : median(limiter.map((point) => distanceToCurve(point, machine.limiter)));
  return apart > OTHER_WALL * a
    ? `its limiter lies about ${quantity(apart, 'm', 2)} from that one's`
    : undefined;
}

/** The index of the one whose limiter is most like the equilibrium's, of those that it can be from; −1 for none. */
export function likeliestMachine(
  equilibrium: Pick<Equilibrium, 'boundary' | 'limiter'>,
  machines: readonly Machine[],
): number {
  const outline = equilibrium.limiter.length < WALL_POINTS ? equilibrium.boundary : equilibrium.limiter;
  const possible = machines.filter((machine) => machineProblem(equilibrium, machine) === undefined);
  return machines.indexOf(
    minBy(possible, ({ limiter }) => median(outline.map((point) => distanceToCurve(point, limiter))))!,
  );
}

// Whether an equilibrium can be from a machine. Files do not name theirs.
import { median, minBy, range } from 'es-toolkit';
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
/** Within this many minor radii, even such a box is the machine's own limiter. */
const SAME_WALL = 0.01;

type Outlines = Pick<Equilibrium, 'boundary' | 'limiter'>;

/** Why it cannot be; nothing if it can. */
export function machineProblem({ boundary, limiter }: Outlines, machine: Machine): string | undefined {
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

/** Without a limiter to compare, a plasma of MAST fits into MAST-U as well as its own do. */
export const hasWallToCompare = ({ limiter }: Outlines, machine: Machine): boolean =>
  limiter.length >= WALL_POINTS ||
  (limiter.length > 0 &&
    limiter.every((point) => distanceToCurve(point, machine.limiter) < SAME_WALL * machine.nominal.a));

/** Indices of machines. */
export interface Match {
  /** Those that the equilibrium can be from. */
  possible: number[];
  /** The one of them whose limiter is most like its own, if it has one to compare. */
  known?: number;
}

export function matchMachines(equilibrium: Outlines, machines: readonly Machine[]): Match {
  const possible = range(machines.length).filter((i) => !machineProblem(equilibrium, machines[i]));
  const known = minBy(
    possible.filter((i) => hasWallToCompare(equilibrium, machines[i])),
    (i) => median(equilibrium.limiter.map((point) => distanceToCurve(point, machines[i].limiter))),
  );
  return { possible, known };
}

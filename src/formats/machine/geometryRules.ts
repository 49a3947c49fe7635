// What the solver needs of a machine's geometry, beyond the range of each number.
import { sumBy } from 'es-toolkit/math';
import {
  areaAndCentroid,
  boundsOf,
  distance,
  edgesOf,
  selfCrossing,
  type Outline,
} from '../../model/geometry/outline';
import { cornersOf, totalTurns, type Machine } from '../../model/machine';
import { rounded } from '../../model/text/digits';
import { quote, type Findings } from '../../model/text/problems';
import { domainFault, domainRound } from './domain';
import { MACHINE_LIMITS } from './limits';

const metres = (length: number): string => `${rounded(length, 4)} m`;

function outlineFault(outline: Outline): string | undefined {
  const crossing = selfCrossing(outline);
  if (crossing) return `crosses itself near R = ${metres(crossing[0])}, Z = ${metres(crossing[1])}`;
  const perimeter = edgesOf(outline).reduce((sum, edge) => sum + distance(...edge), 0);
  const isFlat = areaAndCentroid(outline).area <= (MACHINE_LIMITS.leastThickness * perimeter) / 4;
  return isFlat ? 'encloses no area' : undefined;
}

export function checkConductors(
  { coils, passives }: Pick<Machine, 'coils' | 'passives'>,
  findings: Findings,
): void {
  const { coilParts, wallCorners } = MACHINE_LIMITS;
  // The solver cuts a polygon into pieces of four corners.
  const parts = sumBy(
    coils.flatMap((coil) => coil.parts),
    (part) => Math.ceil(cornersOf(part).length / 2) - 1,
  );
  const corners = passives.reduce((sum, { polygon }) => sum + polygon.length, 0);
  if (parts > coilParts) findings.refuse('coils', `coils must have at most ${coilParts} parts, not ${parts}`);
  if (corners > wallCorners)
    findings.refuse('passives', `passives must have at most ${wallCorners} corners, not ${corners}`);
  findings.throwIfRefused();

  coils.forEach((coil, i) => {
    const refuse = (fault: string): void =>
      findings.refuse(`coils[${i}]`, `coils[${i}] ${quote(coil.name)} ${fault}`);
    if (totalTurns(coil) === 0) refuse('has no turns');
    if (coil.parts.flatMap(cornersOf).some(([r]) => r < -1e-9)) refuse('reaches across the axis, to R < 0');
    coil.parts.forEach((part, k) => {
      const fault = 'polygon' in part && outlineFault(part.polygon);
      if (fault) refuse(`has a polygon in parts[${k}] that ${fault}`);
    });
  });
  // Two conductors in one place have a mode without inductance, which the circuits cannot hold.
  const places = new Map<string, string>();
  passives.forEach(({ name, polygon }, i) => {
    const place = polygon.map(String).sort().join(' ');
    const twin = places.get(place);
    const fault = twin === undefined ? outlineFault(polygon) : `lies exactly on ${quote(twin)}`;
    if (fault) findings.refuse(`passives[${i}]`, `passives[${i}] ${quote(name)} ${fault}`);
    places.set(place, name);
  });
}

export function checkLimiter(limiter: Outline, findings: Findings): void {
  const { left, right, bottom, top } = boundsOf(limiter);
  const { leastLimiter } = MACHINE_LIMITS;
  const fault =
    Math.min(right - left, top - bottom) < leastLimiter
      ? `must be at least ${metres(leastLimiter)} wide and high`
      : outlineFault(limiter);
  if (fault) findings.refuse('limiter', `limiter ${fault}`);
}

/** The given domain if the solver can use it, and otherwise one round the limiter. */
export function usableDomain(
  given: Machine['domain'] | undefined,
  limiter: Outline,
  findings: Findings,
): Machine['domain'] {
  const fault = given && domainFault(given, limiter);
  if (given && !fault) return given;
  const domain = domainRound(limiter);
  const { left, right, bottom, top } = boundsOf(limiter);
  if (fault === 'outside') {
    const span = `R from ${metres(left)} to ${metres(right)} and Z from ${metres(bottom)} to ${metres(top)}`;
    findings.refuse('domain', `domain must hold the limiter, which spans ${span}`);
  } else if (domainFault(domain, limiter)) {
    findings.refuse(
      'limiter',
      `limiter comes too near the axis, to R = ${metres(left)}: the solver's grid needs two cells there, so keep it beyond ${metres(right / 23)}`,
    );
  } else if (fault) {
    const why =
      fault === 'tight'
        ? 'leaves less than two cells of the grid round the limiter'
        : 'is so much larger than the limiter that the plasma would cover few cells';
    findings.warn(
      `domain ${why}, so the grid spans R from ${domain.r_min} to ${domain.r_max} m and Z from ${domain.z_min} to ${domain.z_max} m.`,
    );
  }
  return domain;
}

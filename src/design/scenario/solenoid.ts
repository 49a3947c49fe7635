// Which coils act as the solenoid, since a machine does not say.
import { sum, sumBy } from 'es-toolkit';
import { boundsOf } from '../../model/geometry/outline';
import { rectanglesOf, totalTurns, type Machine } from '../../model/machine';
import { rangeOf } from '../../model/supply';
import type { Limits } from './baseInput';
import type { Allowance, Planned } from './programme';

/** Of the flux that the best inboard coil can give, the least that one of the solenoid's can. */
const LEAST_SHARE = 0.25;
/** Of the limiter's least radius. */
const INBOARD = 0.85;

export interface Solenoid {
  /** By their place in the machine. A machine without a solenoid has none. */
  coils: number[];
  /** What an ampere in each links with the plasma [Wb]. */
  fluxes: number[];
  /** From one limit to the other [Wb]; null without limits. */
  swing: number | null;
}

export function solenoidOf(
  { coils: all, limiter }: Machine,
  limits: readonly Limits[],
  allowances: readonly Allowance[],
  { linkages }: Planned,
  ip: number,
): Solenoid {
  const fluxes = linkages.map((linkage) => linkage / Math.abs(ip));
  const strengths = all.map((coil, i) => {
    const inboard = coil.parts.flatMap(rectanglesOf).filter(({ r }) => r < INBOARD * boundsOf(limiter).left);
    const isInboard = sumBy(inboard, ({ turns }) => Math.abs(turns)) > totalTurns(coil) / 2;
    return isInboard && Number.isNaN(allowances[i].locked)
      ? Math.abs(fluxes[i]) * sumBy(allowances[i].current, Math.abs)
      : 0;
  });
  const coils = strengths.flatMap((strength, i) =>
    strength > LEAST_SHARE * Math.max(...strengths) ? i : [],
  );
  const swing = sum(coils.map((i) => Math.abs(fluxes[i]) * sumBy(rangeOf(limits[i].current), Math.abs)));
  return { coils, fluxes: coils.map((i) => fluxes[i]), swing: Number.isFinite(swing) ? swing : null };
}

// Compiled by both TypeScript and AssemblyScript, so that the two cannot disagree. It may hold enums and numbers only.

/** Points of the tables that go with a flux map, uniform in normalised poloidal flux. */
export const FLUX_TABLE_POINTS = 65;

/** Growth rates are reported up to this [1/s], which stands for motion that no conductor slows. */
export const MAX_GROWTH_RATE = 1000000;

export enum Status {
  ok,
  noClosedSurfaces,
  fieldMissing,
  fieldOutOfReach,
  noVerticalSteering,
  noRadialSteering,
  fieldReversed,
  wallContact,
  currentLost,
  verticalInstability,
  radialInstability,
  forceBalanceLost,
  radiativeCollapse,
  notConverged,
  stepTooLong,
}

/** Bit numbers. */
export enum Warning {
  hollowProfile,
  abandonedStart,
  trimmed,
  verticalSubstitutes,
  radialSubstitutes,
  noPressure,
  count,
}

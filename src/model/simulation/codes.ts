// Compiled by both TypeScript and AssemblyScript, so that the solver and its readers cannot disagree.
// It may hold enums and numbers only.

/** The scalars that open a frame, in SI units. Fluxes are in Wb/rad. */
export enum Scalar {
  time,
  ip,
  /** The resistive voltage, ip × plasmaResistance. */
  loopVoltage,
  plasmaResistance,
  axisR,
  axisZ,
  /** The point that sets the boundary: an X-point, or the contact with the limiter. */
  xPoint1R,
  xPoint1Z,
  /** The next X-point inside the limiter, or NaN. */
  xPoint2R,
  xPoint2Z,
  diverted,
  geometricR,
  minorRadius,
  elongation,
  triangularity,
  upperTriangularity,
  lowerTriangularity,
  volume,
  /** li(3). */
  internalInductance,
  poloidalBeta,
  q0,
  q95,
  /** Vertical growth rate without feedback [1/s]; 0 when stable. */
  growthRate,
  psiAxis,
  /** Flux of the stored outline, 99.5 % of the way from the axis to the separatrix. */
  psiOutline,
  psiSeparatrix,
  psiXPoint2,
  /** Vacuum field at the input's reference radius [T]. */
  toroidalField,
  /** Volume average [1/m³]. */
  averageDensity,
  /** Thermal energy [J]. */
  storedEnergy,
  ohmicPower,
  heatingPower,
  radiatedPower,
  /** Heat that crosses the plasma's edge [W]. */
  edgePower,
  /** The number of electrons, and how many a second are freed from atoms and cross the edge. */
  electrons,
  ionisationRate,
  edgeFlow,
  bootstrapCurrent,
  /** The uniform loop voltage that holds an imposed plasma current [V]. */
  artificialVoltage,
  /** Fields that no coil makes, at the axis [T]; 0 unless asked for or warned of. */
  artificialRadialField,
  artificialVerticalField,
  /** Grad–Shafranov iterations that the step took. */
  iterations,
  count,
}

/** The radial profiles of a frame, on ρ, the root of normalised toroidal flux. */
export enum Profile {
  q,
  /** [1/m³] */
  electronDensity,
  /** [eV] */
  electronTemperature,
  ionTemperature,
  effectiveCharge,
  /** Toroidal current densities [A/m²]: the total, and its ohmic and bootstrap parts. */
  currentDensity,
  ohmicCurrentDensity,
  bootstrapCurrentDensity,
  count,
}

/** Points of the tables that go with a flux map, uniform in normalised poloidal flux. */
export const FLUX_TABLE_POINTS = 65;

// The rest is the solver's calling convention, which only src/engine uses.

/** Slots of the settings block. NaN stands for an absent value. */
export enum Setting {
  timeStep,
  plasmaCurrent,
  toroidalField,
  fieldRadius,
  guessR,
  guessZ,
  guessHalfWidth,
  guessHalfHeight,
  /** NaN for a kinetic plasma. */
  lumpedResistance,
  electronTemperatureAxis,
  electronTemperatureEdge,
  ionTemperatureAxis,
  ionTemperatureEdge,
  effectiveChargeAxis,
  effectiveChargeEdge,
  evolveTemperatures,
  evolveDensity,
  holdAverageDensity,
  uniformResistivity,
  uniformDiffusivity,
  targetR,
  targetZ,
  holdHeight,
  profilePoints,
  meshRatio,
  outlinePoints,
  count,
}

/** Slots of a step's controls. NaN stands for what is not imposed. */
export enum Control {
  toroidalField,
  plasmaCurrent,
  edgeNeutralDensity,
  averageDensity,
  targetR,
  targetZ,
  heaters,
  count,
}

export enum HeaterSlot {
  heatsIons,
  power,
  position,
  halfWidth,
  degree,
  count,
}

export const MAX_HEATERS = 20;

/** Profiles that a step may impose. One that is absent starts with NaN. */
export enum Imposed {
  electronDensity,
  electronTemperature,
  ionTemperature,
  effectiveCharge,
  impurityDensity,
  count,
}

export enum Drive {
  current,
  voltage,
  passive,
}

export enum Status {
  ok,
  noClosedSurfaces,
  fieldMissing,
  fieldReversed,
  wallContact,
  currentLost,
  verticalInstability,
  forceBalanceLost,
  notConverged,
  stepTooLong,
}

/** Bit numbers. */
export enum Warning {
  hollowProfile,
  trimField,
  verticalFeedbackFails,
  radialFeedbackFails,
  noPressure,
  count,
}

/** Growth rates are reported up to this [1/s], which stands for motion that no conductor slows. */
export const MAX_GROWTH_RATE = 1000000;

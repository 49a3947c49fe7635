// What the solver takes, in SI units with temperatures in eV. The wire format converts to it in one place.

export type GridSize = 33 | 65 | 129;

/** The first equilibrium's p′ and FF′. One common factor scales both to the plasma current. */
export type CurrentProfile =
  | { kind: 'tables'; psiNorm: readonly number[]; pprime: readonly number[]; ffprime: readonly number[] }
  /** j ∝ R·P(pressure; x) + P(field; x)/R, with P(u, v; x) = u + v·x − (u + v)·x². */
  | { kind: 'quadratic'; pressure: readonly [number, number]; field: readonly [number, number] }
  /** j ∝ [β R/R0 + (1 − β) R0/R]·(e^{α(1−x)} − 1)/(e^α − 1), with R0 the field radius. */
  | { kind: 'exponential'; alpha: number; beta: number };

export interface AxisAndEdge {
  axis: number;
  edge: number;
}

/** Current diffusion with heat and particle transport. */
export interface KineticPlasma {
  kind: 'kinetic';
  electronTemperature: AxisAndEdge;
  ionTemperature: AxisAndEdge;
  effectiveCharge: AxisAndEdge;
  /** A profile that does not evolve keeps its shape on ρ, unless a step imposes it. */
  evolveTemperatures: boolean;
  evolveDensity: boolean;
  /** Keeps the volume-averaged density of step 0 wherever a step imposes none. */
  holdAverageDensity: boolean;
  /** For checks against exact solutions: a parallel resistivity [Ω·m] without bootstrap current or sawteeth. */
  uniformResistivity?: number;
  /** Likewise one diffusivity [m²/s] for heat and particles, without pinch or radiation. */
  uniformDiffusivity?: number;
}

/** One circuit of fixed resistance [Ω], whose p′ and FF′ keep their shapes. */
export interface LumpedPlasma {
  kind: 'lumped';
  resistance: number;
}

/** A signal is amperes per turn for `current`, volts for `voltage`, and unused for `passive` (zero volts). */
export type CoilDrive = 'current' | 'voltage' | 'passive';

export interface PositionFeedback {
  /** One or two coil indices. A radial pair is driven alike, a vertical pair oppositely. */
  coils: readonly number[];
  /** Where to bring the magnetic axis [m]. */
  target: number;
}

export interface SolverSettings {
  timeStep: number;
  /** Plasma current at step 0, of either sign. */
  plasmaCurrent: number;
  /** Vacuum field at `fieldRadius`, of either sign. */
  toroidalField: number;
  fieldRadius: number;
  /** Where to look for the first equilibrium. The sizes default to what the limiter leaves room for. */
  guess: { r: number; z: number; halfWidth?: number; halfHeight?: number };
  currentProfile: CurrentProfile;
  plasma: KineticPlasma | LumpedPlasma;
  /** One entry a coil. A voltage-driven coil starts at its steady current V/R, a passive one at zero. */
  coilDrives: readonly CoilDrive[];
  radialFeedback: PositionFeedback | null;
  verticalFeedback: PositionFeedback | null;
  /** Holds the axis at its first height with an artificial radial field. */
  holdHeight: boolean;
  /** Radial cells of the profiles, 8 to 64. */
  profilePoints: number;
  /** Ratio of neighbouring cell widths in the outer half of the radial mesh, in (0, 1]. */
  meshRatio: number;
  /** Points of the stored outline, 15 to 99; the last repeats the first. */
  outlinePoints: number;
}

/** Power density ∝ max(0, 1 − ((ρ − position)/halfWidth)²)^degree. */
export interface Heater {
  species: 'electrons' | 'ions';
  /** [W] */
  power: number;
  position: number;
  halfWidth: number;
  degree: number;
}

/** Values on rising ρ; linear between the points and constant beyond them. */
export interface RadialTable {
  readonly rho: readonly number[];
  readonly values: readonly number[];
}

/** Everything that acts during one step, as it stands at the step's end. What is absent is not imposed. */
export interface StepControls {
  /** One value a coil, as `coilDrives` says. */
  signals: ArrayLike<number>;
  heaters?: readonly Heater[];
  toroidalField?: number;
  plasmaCurrent?: number;
  /** [1/m³] */
  edgeNeutralDensity?: number;
  averageDensity?: number;
  /** Moving targets of the feedback [m]. `targetZ` also moves the height that `holdHeight` holds. */
  targetR?: number;
  targetZ?: number;
  /** An imposed profile replaces the solved one, in every mode. */
  electronDensity?: RadialTable;
  electronTemperature?: RadialTable;
  ionTemperature?: RadialTable;
  effectiveCharge?: RadialTable;
  /** Of carbon; it sets the effective charge. */
  impurityDensity?: RadialTable;
}

// What goes into and comes out of fitting a plasma to a machine, and of making a preset for it.
import type { Point } from '../model/geometry/curves';
import type { TargetShape } from '../model/geometry/targetShape';
import type { Machine, Preset } from '../model/machine';
import { magnitudeOf, rangeOf, type Supply } from '../model/supply';
import type { Equilibrium } from '../solver/equilibrium';

/** Currents are in amperes per turn. */
export interface CoilLimit {
  maxCurrent?: number;
  /** Where the supply does not reach `maxCurrent` both ways. */
  range?: [least: number, most: number];
  maxVoltage?: number;
  /** A current that the fit must leave as it is. */
  heldCurrent?: number;
}

export const limitOf = ({ current, voltage }: Supply = {}): CoilLimit => ({
  maxCurrent: magnitudeOf(current),
  range: typeof current === 'object' ? rangeOf(current) : undefined,
  maxVoltage: magnitudeOf(voltage),
});

export interface PlasmaGoal {
  target: TargetShape;
  /** [A] */
  current: number;
  /** At the middle of the target [T]. */
  field: number;
  /** One for each coil, or none. */
  limits: readonly CoilLimit[];
}

/** An equilibrium, in SI units. */
export interface SolvedPlasma {
  current: number;
  /** R·Bφ outside the plasma. */
  vacuumF: number;
  /** Amperes per turn. */
  coilCurrents: number[];
  boundary: Point[];
  /** Those that lie on the boundary. */
  xPoints: Point[];
  map: Equilibrium;
  minorRadius: number;
  elongation: number;
  triangularity: number;
  q95: number;
  /** Of the vertical motion without feedback: 0 if it is stable, and `MAX_GROWTH_RATE` if nothing slows it. */
  growthRate: number;
}

export interface PlasmaFit extends SolvedPlasma {
  /** The farthest that a point of the target lies from the boundary [m]. */
  error: number;
  /** Why it is not better, and what to try. */
  remarks: string[];
}

export interface ProvenPreset {
  preset: Preset;
  /** One sentence on the run that proved it. */
  proof: string;
  /** What it needed that the machine does not have. */
  warnings: string[];
}

/** A drawing that is ready to simulate. The proof and the warnings are of its first preset. */
export interface Commissioned extends Omit<ProvenPreset, 'preset'> {
  machine: Machine;
  presets: Preset[];
}

/** `share` runs from 0 to 1. */
export type OnProgress = (stage: string, share: number) => void;

import { Status } from '../../../src/solver/bridge/codes';
import { distance, MU0 } from '../math/scalars';
import { Equilibrium } from './equilibrium';
import { StaticPlasma } from './fixedShape';
import { Trim } from './trim';

/** The largest trim field, as a fraction of the vertical field that balances the hoop force. */
const SMALL_TRIM: f64 = 0.15;
/** A radial feedback may make up a field this far off. Where no plasma forms at all, it is named as the cause. */
const GROSS_ERROR: f64 = 0.4;
const ITERATIONS = 150;
const TOLERANCE: f64 = 1e-8;

/** Where to look for an equilibrium. */
@final
export class Guess {
  constructor(
    readonly r: f64,
    readonly z: f64,
    readonly halfWidth: f64,
    readonly halfHeight: f64,
  ) {}
}

/**
 * Finds the equilibrium nearest a guess. Plain iteration runs away radially or vertically, so artificial
 * fields hold the axis, and Broyden's method moves the held point until both vanish. If they do not vanish
 * nearby, the axis stays at the guess and the coils are trimmed to make the fields.
 */
@final
export class FirstEquilibrium {
  /** Whether the profile had to be replaced: in an elongating field a hollow current splits the axis in two. */
  straightened: bool = false;
  /** Whether the coils' currents had to be changed. */
  trimmed: bool = false;
  /** Whether the run may keep an artificial radial field. */
  mayHoldHeight: bool = false;
  /** The vertical field that balances the hoop force [T]. */
  private readonly hoopField: f64;
  /** d(radial, vertical field)/d(R, Z) of the held point. */
  private radialByR: f64 = 0;
  private radialByZ: f64 = 0;
  private verticalByR: f64 = 0;
  private verticalByZ: f64 = 0;

  constructor(
    private readonly equilibrium: Equilibrium,
    private readonly plasma: StaticPlasma,
    private readonly conductors: Trim,
    private readonly guess: Guess,
  ) {
    this.hoopField =
      ((MU0 * plasma.ip) / (4 * Math.PI * guess.r)) * (Math.log((8 * guess.r) / guess.halfWidth) - 1);
  }

  /** A rough equilibrium that artificial fields hold at the guess. @param isWarm whether the last one was such */
  sketch(isWarm: bool): bool {
    return isWarm ? this.holdAt(this.guess.r, this.guess.z, 1e-4) : this.holdAtGuess(1e-4);
  }

  /** After a small change of the plasma's profiles. */
  settleAgain(): Status {
    const axis = this.equilibrium.topology.axis;
    if (!this.trimmed && this.holdAt(axis.r, axis.z, 1e-5) && this.release()) return this.verdict();
    return this.trimAtGuess();
  }

  solve(): Status {
    const status = this.search();
    const splits = status == Status.noClosedSurfaces || this.equilibrium.topology.axisIsSplitting;
    if (!splits || !this.plasma.shape.isHollow(this.guess.r)) return status;
    this.plasma.shape.straighten();
    this.straightened = true;
    return this.search();
  }

  private search(): Status {
    this.trimmed = false;
    this.conductors.change.clear();
    return this.holdAtGuess(1e-5) && this.release() ? this.verdict() : this.trimAtGuess();
  }

  /** After a failure, the equilibrium's artificial fields are those that the coils lack. */
  trimAtGuess(): Status {
    const equilibrium = this.equilibrium;
    const trim = this.conductors;
    const guess = this.guess;
    trim.change.clear();
    const solved = this.holdAtGuess(1e-5);
    if (!solved) this.seed();
    const limit = solved && !trim.isByFeedback ? SMALL_TRIM : GROSS_ERROR;
    if (this.missingField > limit * this.hoopField) return Status.fieldMissing;
    if (!solved) return Status.noClosedSurfaces;

    this.trimmed = trim.adjusts = true;
    const adjusted = this.holdAt(guess.r, guess.z, TOLERANCE);
    trim.adjusts = false;
    const isHeld = this.mayHoldHeight && abs(equilibrium.radialField) > 1e-5 * this.hoopField;
    if (adjusted && isHeld && abs(equilibrium.verticalField) < 1e-5 * this.hoopField) {
      equilibrium.addArtificialField(0, -equilibrium.verticalField);
      return this.verdict();
    }
    if (adjusted && this.release()) return this.verdict();
    trim.change.clear();
    this.holdAtGuess(1e-5);
    return Status.fieldOutOfReach;
  }

  private verdict(): Status {
    const equilibrium = this.equilibrium;
    equilibrium.heldR = equilibrium.heldZ = NaN;
    return equilibrium.functions.reversesField ? Status.fieldReversed : Status.ok;
  }

  private get missingField(): f64 {
    return distance(this.equilibrium.radialField, this.equilibrium.verticalField);
  }

  private seed(): void {
    const guess = this.guess;
    this.equilibrium.clear();
    this.equilibrium.heldR = guess.r;
    this.equilibrium.heldZ = guess.z;
    this.equilibrium.seed(
      this.plasma.ip,
      guess.r,
      guess.z,
      guess.halfWidth,
      guess.halfHeight,
      this.conductors,
    );
  }

  private holdAtGuess(tolerance: f64): bool {
    this.seed();
    return this.holdAt(this.guess.r, this.guess.z, tolerance);
  }

  private holdAt(r: f64, z: f64, tolerance: f64): bool {
    this.equilibrium.heldR = r;
    this.equilibrium.heldZ = z;
    return this.equilibrium.solve(this.plasma, this.conductors, tolerance, ITERATIONS, true);
  }

  private release(): bool {
    const hoopField = this.hoopField;
    const equilibrium = this.equilibrium;
    const guess = this.guess;
    const longestMove = 0.1 * guess.halfWidth;
    for (let move = 0; this.missingField > 1e-5 * hoopField; move++) {
      if (move == 40 || (move % 8 == 0 && !this.measureSlopes())) return false;
      // Such a plasma wanders among many near-equilibria, and `solve` would refuse any that it found.
      if (move == 4 && equilibrium.topology.axisIsSplitting && this.plasma.shape.isHollow(guess.r))
        return false;
      const radial = equilibrium.radialField;
      const vertical = equilibrium.verticalField;
      const determinant = this.radialByR * this.verticalByZ - this.radialByZ * this.verticalByR;
      let dr = (this.radialByZ * vertical - this.verticalByZ * radial) / determinant;
      let dz = (this.verticalByR * radial - this.radialByR * vertical) / determinant;
      const damping = min(1, longestMove / distance(dr, dz));
      dr *= damping;
      dz *= damping;
      const r = equilibrium.heldR + dr;
      const z = equilibrium.heldZ + dz;
      if (!(distance((r - guess.r) / guess.halfWidth, (z - guess.z) / guess.halfHeight) < 0.7)) return false;
      if (!this.holdAt(r, z, min(1e-5, (1e-4 * this.missingField) / hoopField + 1e-8))) return false;

      const squaredMove = dr * dr + dz * dz;
      const radialSurprise = (equilibrium.radialField - (1 - damping) * radial) / squaredMove;
      const verticalSurprise = (equilibrium.verticalField - (1 - damping) * vertical) / squaredMove;
      this.radialByR += radialSurprise * dr;
      this.radialByZ += radialSurprise * dz;
      this.verticalByR += verticalSurprise * dr;
      this.verticalByZ += verticalSurprise * dz;
    }
    equilibrium.heldR = equilibrium.heldZ = NaN;
    equilibrium.addArtificialField(-equilibrium.radialField, -equilibrium.verticalField);
    return equilibrium.solve(this.plasma, this.conductors, TOLERANCE, ITERATIONS, true);
  }

  /** By two small moves, which it does not take back. */
  private measureSlopes(): bool {
    const equilibrium = this.equilibrium;
    const shift = 0.01 * this.guess.halfWidth;
    let radial = equilibrium.radialField;
    let vertical = equilibrium.verticalField;
    if (!this.holdAt(equilibrium.heldR + shift, equilibrium.heldZ, 1e-5)) return false;
    this.radialByR = (equilibrium.radialField - radial) / shift;
    this.verticalByR = (equilibrium.verticalField - vertical) / shift;
    radial = equilibrium.radialField;
    vertical = equilibrium.verticalField;
    if (!this.holdAt(equilibrium.heldR, equilibrium.heldZ + shift, 1e-5)) return false;
    this.radialByZ = (equilibrium.radialField - radial) / shift;
    this.verticalByZ = (equilibrium.verticalField - vertical) / shift;
    return true;
  }
}

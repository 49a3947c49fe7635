import { Tokamak } from '../machine/tokamak';
import { Spec } from '../spec/spec';
import { Equilibrium } from './equilibrium';
import { Shape } from './shape';
import { Surfaces } from './surfaces';

/** An equilibrium with its flux surfaces and shape, and the signs that the caller gave it. */
@final
export class Solution {
  readonly equilibrium: Equilibrium;
  readonly surfaces: Surfaces;
  readonly shape: Shape;
  /** Of the plasma current. The solver works with a positive one, and every current and flux times this. */
  readonly sign: f64;
  readonly fieldSign: f64;
  /** At which the vacuum field is given [m]. */
  readonly fieldRadius: f64;

  constructor(tokamak: Tokamak, start: Spec) {
    const guess = start.at('guess');
    const equilibrium = new Equilibrium(tokamak, guess.number('r'), guess.number('z'));
    const surfaces = new Surfaces(equilibrium);
    this.equilibrium = equilibrium;
    this.surfaces = surfaces;
    this.shape = new Shape(equilibrium, surfaces);
    this.sign = copysign<f64>(1, start.number('plasmaCurrent'));
    this.fieldSign = copysign<f64>(1, start.number('toroidalField'));
    this.fieldRadius = start.number('fieldRadius');
  }

  /**
   * Call it whenever the equilibrium has been solved anew.
   * @param momentum how far the surfaces have probably moved, as a share of their last move
   */
  measure(momentum: f64 = 0): void {
    this.equilibrium.topology.rememberSide();
    this.surfaces.trace(momentum);
    this.shape.update();
  }
}

import { Spec } from '../spec/spec';

/** Which terms the equations have. A discharge has them all; another code's case may differ. */
@final
export class Terms {
  readonly exchange: bool;
  readonly fusion: bool;
  readonly impurityRadiation: bool;
  /** Of the fuel alone, since an impurity's cooling rate holds its own; or of all ions, by the effective charge. */
  readonly fuelBremsstrahlung: bool;
  readonly allBremsstrahlung: bool;
  /**
   * TORAX's simplifications: particles convect no heat, impurities hold none, the ions collide as Zeff⁴, and alphas
   * heat at once, with a critical energy of 40 Te.
   */
  readonly asTorax: bool;

  constructor(spec: Spec) {
    this.exchange = spec.flag('exchange');
    this.fusion = spec.flag('fusion');
    this.impurityRadiation = spec.flag('impurityRadiation');
    this.fuelBremsstrahlung = spec.flag('fuelBremsstrahlung');
    this.allBremsstrahlung = spec.flag('allBremsstrahlung');
    this.asTorax = spec.flag('asTorax');
  }
}

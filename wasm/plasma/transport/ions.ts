import { Vector } from '../math/arrays';
import { clamp } from '../math/scalars';
import { Spec } from '../spec/spec';
import { Profiles } from './profiles';
import { Terms } from './terms';

/** The effective charge may ask for more impurities than there is room for. */
const LEAST_FUEL: f64 = 0.02;

/** Quartics in log10(Te/keV) between breaks: Mavrin, Radiat. Eff. Defects Solids 173, 388 (2018). */
@final
class CoronalFit {
  private readonly breaks: Vector;
  private readonly coefficients: Vector;

  constructor(spec: Spec) {
    this.breaks = spec.numbers('breaks');
    this.coefficients = spec.numbers('coefficients');
  }

  at(te: f64, x: f64): f64 {
    const c = this.coefficients;
    let row = 0;
    for (let i = 0; i < this.breaks.length && this.breaks[i] < te; i++) row += 5;
    return c[row] + x * (c[row + 1] + x * (c[row + 2] + x * (c[row + 3] + x * c[row + 4])));
  }
}

@final
class Impurity {
  readonly share: f64;
  readonly charge: CoronalFit;
  /** log10 of the cooling rate [W·m³]. */
  readonly cooling: CoronalFit;

  constructor(spec: Spec) {
    this.share = spec.number('share');
    this.charge = new CoronalFit(spec.at('charge'));
    this.cooling = new CoronalFit(spec.at('cooling'));
  }
}

/** Wesson, Tokamaks: over n² [W·m³]. */
export function bremsstrahlung(te: f64, effectiveCharge: f64): f64 {
  return 5.35e-37 * effectiveCharge * sqrt(te / 1000);
}

/** The fuel and the impurities that make up the effective charge. Amounts are per electron. */
@final
export class Ions {
  /** The fuel's mass number, and its share of tritium. */
  readonly mass: f64;
  readonly tritium: f64;
  readonly fuel: Vector;
  /** The impurities' number if they all had one charge, nZ·⟨Z⟩²/⟨Z²⟩. */
  readonly lumpedImpurities: Vector;
  /** Σ nⱼZⱼ²/(ne·Aⱼ): how fast the ions take energy from electrons and fast ions. */
  readonly drag: Vector;
  /** Radiated power over ne² [W·m³]. */
  readonly cooling: Vector;
  /** If not, the fuel is as dense as the electrons, and impurities only collide and radiate. */
  private readonly dilutes: bool;
  private readonly impurities: Array<Impurity> = [];
  private impurityMass: f64 = 0;
  /** Means over the impurities, at the temperature that was last asked for. */
  private charge: f64 = 0;
  private chargeSquared: f64 = 0;
  private coolingRate: f64 = 0;

  constructor(
    spec: Spec,
    points: i32,
    private readonly terms: Terms,
  ) {
    this.mass = spec.number('mass');
    this.tritium = spec.number('tritium');
    this.dilutes = spec.flag('dilutes');
    this.fuel = Vector.of(points);
    this.lumpedImpurities = Vector.of(points);
    this.drag = Vector.of(points);
    this.cooling = Vector.of(points);
    const list = spec.at('impurities');
    for (let k = 0; k < list.count; k++) {
      this.impurities.push(new Impurity(list.item(k)));
      this.impurityMass += list.item(k).number('share') * list.item(k).number('mass');
    }
  }

  update(profiles: Profiles): void {
    const terms = this.terms;
    for (let i = 0; i < this.fuel.length; i++) {
      const te = profiles.electronTemperature[i];
      const z = profiles.effectiveCharge[i];
      this.ionise(te);
      const excess = this.chargeSquared - this.charge;
      const amount = excess > 0 ? min((z - 1) / excess, (1 - LEAST_FUEL) / this.charge) : 0;
      const diluting = this.dilutes ? amount : 0;
      const fuel = 1 - diluting * this.charge;
      this.fuel[i] = fuel;
      this.lumpedImpurities[i] = diluting > 0 ? ((1 - fuel) * this.charge) / this.chargeSquared : 0;
      this.drag[i] =
        fuel / this.mass + (diluting > 0 ? (diluting * this.chargeSquared) / this.impurityMass : 0);
      profiles.ionShare[i] = terms.asTorax ? fuel : fuel + diluting;
      const braking =
        (terms.allBremsstrahlung ? z : 0) + (terms.fuelBremsstrahlung ? 1 - amount * this.charge : 0);
      this.cooling[i] = bremsstrahlung(te, braking) + amount * this.coolingRate;
    }
  }

  /** Sets the effective charge that a density of impurities gives. */
  contaminate(profiles: Profiles, density: Vector): void {
    for (let i = 0; i < density.length; i++) {
      this.ionise(profiles.electronTemperature[i]);
      const amount = min(density[i] / profiles.density[i], 1 / this.charge);
      profiles.effectiveCharge[i] = 1 + amount * (this.chargeSquared - this.charge);
    }
  }

  /** The fits hold from 100 eV to 100 keV, and keep their ends' values beyond. */
  private ionise(temperature: f64): void {
    const te = clamp(temperature, 100, 1e5);
    const x = Math.LOG10E * Math.log(te / 1000);
    this.charge = this.chargeSquared = this.coolingRate = 0;
    for (let k = 0; k < this.impurities.length; k++) {
      const impurity = this.impurities[k];
      const charge = impurity.charge.at(te, x);
      this.charge += impurity.share * charge;
      this.chargeSquared += impurity.share * charge * charge;
      if (this.terms.impurityRadiation)
        this.coolingRate += impurity.share * Math.exp(Math.LN10 * impurity.cooling.at(te, x));
    }
  }
}

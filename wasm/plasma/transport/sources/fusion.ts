import { ELECTRON_VOLT, square } from '../../math/scalars';
import { Ions } from '../ions';
import { Mesh } from '../mesh';
import { Profiles } from '../profiles';
import { criticalEnergy, FastIons, ionShare, slowingTime } from './fastIons';
import { Deposition, Source } from './source';

/** [eV] */
const YIELD: f64 = 17.6e6;
const ALPHA_ENERGY: f64 = 3.52e6;
const ALPHA_SHARE: f64 = 3.5 / 17.6;
const ALPHA_MASS: f64 = 4.0026;

/** ⟨σv⟩ of D–T [m³/s]: Bosch and Hale, Nucl. Fusion 32, 611 (1992). It holds up to 100 keV. */
export function reactivity(ionTemperature: f64): f64 {
  const t = min(100, ionTemperature / 1000);
  const numerator = t * (1.51361e-2 + t * (4.60643e-3 - 1.0675e-4 * t));
  const theta = t / (1 - numerator / (1 + t * (7.51886e-2 + t * (1.35e-2 + 1.366e-5 * t))));
  const xi = Math.cbrt(square(34.3827) / (4 * theta));
  return 1.17302e-15 * theta * sqrt(xi / (1124656 * t * t * t)) * Math.exp(-3 * xi);
}

/** Thermal D–T fusion. The alphas heat where they are born, burn no fuel and leave no ash. */
@final
export class Fusion extends Source {
  private readonly alphas: FastIons;

  constructor(
    private readonly mesh: Mesh,
    private readonly ions: Ions,
    private readonly asTorax: bool,
  ) {
    super();
    this.alphas = new FastIons(mesh.points);
  }

  addTo(deposition: Deposition, profiles: Profiles, dt: f64): void {
    const ions = this.ions;
    const pairs = ions.tritium * (1 - ions.tritium);
    for (let i = 0; i < this.mesh.points; i++) {
      const n = profiles.density[i];
      const te = profiles.electronTemperature[i];
      const rate = pairs * square(n * ions.fuel[i]) * reactivity(profiles.ionTemperature[i]);
      const power = this.mesh.volume[i] * rate * YIELD * ELECTRON_VOLT;
      const critical = this.asTorax ? 10 * ALPHA_MASS * te : criticalEnergy(ALPHA_MASS, te, ions.drag[i]);
      const toIons = ionShare(sqrt(ALPHA_ENERGY / critical));
      const time = this.asTorax ? 0 : slowingTime(ALPHA_MASS, 2, n, te);
      deposition.fusionPower += power;
      deposition.alphaPower += ALPHA_SHARE * power;
      deposition.alphaIonPower +=
        toIons * this.alphas.slow(deposition, i, ALPHA_SHARE * power, toIons, time, dt);
    }
  }

  commit(): void {
    this.alphas.commit();
  }
}

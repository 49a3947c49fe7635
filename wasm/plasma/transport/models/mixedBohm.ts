import { ELECTRON_VOLT, square } from '../../math/scalars';
import { atFace } from '../mesh';
import { Profiles } from '../profiles';
import { Coefficients, PROTON_MASS, Setting, TransportModel } from './model';

/** Three times those of Erba et al., in place of their edge factor: a fit to four beam-heated DIII-D L-modes. */
const ELECTRON_BOHM: f64 = 2.4e-4;
const ION_BOHM: f64 = 4.8e-4;
const ELECTRON_GYRO_BOHM: f64 = 3.5e-2;
const ION_GYRO_BOHM: f64 = 1.75e-2;
/** Stands in for collisional transport where the gradients vanish [m²/s]. */
const FLOOR: f64 = 0.05;
const PEAKING: f64 = 1;

/** ρs·|∇T|/B at a face, with T in eV. */
export function gyroBohmTerm(temperature: f64, drop: f64, face: i32, setting: Setting): f64 {
  const mesh = setting.mesh;
  const gradient = abs(drop) / (mesh.edgeRadius * (mesh.rho[face + 1] - mesh.rho[face]));
  return (
    (sqrt((setting.ions.mass * PROTON_MASS * temperature) / ELECTRON_VOLT) * gradient) / square(mesh.field)
  );
}

/**
 * L-mode, after the mixed model of Erba et al., Nucl. Fusion 38, 1013 (1998): χ_B = (T/B)·q²·a|∇p|/p and
 * χ_gB = ρs·|∇T|/B. Each species follows its own gradients, so that hot electrons do not cool the ions.
 */
@final
export class MixedBohm extends TransportModel {
  update(profiles: Profiles, setting: Setting, result: Coefficients): void {
    const mesh = setting.mesh;
    const n = profiles.density;
    const te = profiles.electronTemperature;
    const ti = profiles.ionTemperature;
    for (let i = 0; i < mesh.points - 1; i++) {
      const bohm = square(mesh.faceQ[i]) / (atFace(n, i) * (mesh.rho[i + 1] - mesh.rho[i]) * mesh.field);
      const electrons =
        ELECTRON_BOHM * bohm * abs(n[i] * te[i] - n[i + 1] * te[i + 1]) +
        ELECTRON_GYRO_BOHM * gyroBohmTerm(atFace(te, i), te[i] - te[i + 1], i, setting);
      const ions =
        ION_BOHM * bohm * abs(n[i] * ti[i] - n[i + 1] * ti[i + 1]) +
        ION_GYRO_BOHM * gyroBohmTerm(atFace(ti, i), ti[i] - ti[i + 1], i, setting);
      result.electronHeat[i] = FLOOR + electrons;
      result.ionHeat[i] = FLOOR + ions;
      result.electronSlope[i] = electrons;
      result.ionSlope[i] = ions;
      result.particles[i] = (0.3 * (FLOOR + electrons) * (FLOOR + ions)) / (2 * FLOOR + electrons + ions);
      result.velocity[i] = result.particles[i] * mesh.pinch(i, PEAKING);
    }
  }
}

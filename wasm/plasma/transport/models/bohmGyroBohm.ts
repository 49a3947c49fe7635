import { square } from '../../math/scalars';
import { atFace } from '../mesh';
import { Profiles } from '../profiles';
import { Coefficients, Setting, TransportModel } from './model';

/** TORAX's form and defaults, after Tholerus et al., Nucl. Fusion 64, 106030 (2024). All follows the electrons. */
@final
export class BohmGyroBohm extends TransportModel {
  update(profiles: Profiles, setting: Setting, result: Coefficients): void {
    const mesh = setting.mesh;
    const n = profiles.density;
    const te = profiles.electronTemperature;
    const size = sqrt(mesh.toroidalFlux / (Math.PI * mesh.field));
    for (let i = 0; i < mesh.points - 1; i++) {
      const width = size * (mesh.rho[i + 1] - mesh.rho[i]);
      const drop = abs(te[i] - te[i + 1]);
      const pressureDrop = drop + (atFace(te, i) * abs(n[i] - n[i + 1])) / atFace(n, i);
      const bohm =
        (atFace(mesh.minorRadius, i) * square(mesh.faceQ[i]) * pressureDrop) / (mesh.field * width);
      const gyroBohm = (sqrt((setting.ions.mass * atFace(te, i)) / 2) * drop) / (square(mesh.field) * width);
      const electrons = 8e-5 * bohm + 5e-6 * gyroBohm;
      const ions = 1.6e-4 * bohm + 2.5e-6 * gyroBohm;
      result.electronHeat[i] = result.electronSlope[i] = electrons;
      result.ionHeat[i] = ions;
      result.ionSlope[i] = 0;
      result.particles[i] =
        ions > 0 ? ((1 - 0.7 * mesh.faceRho[i]) * electrons * ions) / (electrons + ions) : 0;
      result.velocity[i] = -0.1 * result.particles[i];
    }
  }
}

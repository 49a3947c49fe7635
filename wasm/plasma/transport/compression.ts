import { Vector } from '../math/arrays';
import { ELECTRON_VOLT } from '../math/scalars';
import { Mesh } from './mesh';
import { Profiles } from './profiles';

/**
 * Carries the profiles from one equilibrium to the next. The plasma is frozen to the toroidal flux, so it
 * moves across the mesh when the edge's flux changes, and heats as T ∝ V^(−2/3). What passes the edge is
 * lost, and what a growing plasma takes in has the edge's values.
 */
@final
export class Compression {
  /** What the moving edge scraped off, less what it took in: particles, and energy [J]. */
  lostParticles: f64 = 0;
  lostEnergy: f64 = 0;
  private readonly oldVolume: Vector;
  private oldFlux: f64 = 0;

  constructor(private readonly mesh: Mesh) {
    this.oldVolume = Vector.of(mesh.points);
  }

  /** Call before the mesh's geometry changes. */
  remember(): void {
    this.oldVolume.copyFrom(this.mesh.volume);
    this.oldFlux = this.mesh.toroidalFlux;
  }

  apply(before: Profiles, after: Profiles, density: bool, electrons: bool, ions: bool): void {
    const mesh = this.mesh;
    const faces = mesh.faceFlux;
    const last = mesh.points - 1;
    const stretch = mesh.toroidalFlux / this.oldFlux;
    this.lostParticles = this.lostEnergy = 0;
    let source = 0;
    let from: f64 = 0;
    for (let i = 0; i < last; i++) {
      const end = faces[i] * stretch;
      let volume: f64 = 0, particles: f64 = 0, electronHeat: f64 = 0, ionHeat: f64 = 0; // prettier-ignore
      while (from < end) {
        const to = source < last ? min(end, faces[source]) : end;
        const part =
          (this.oldVolume[source] * (to - from)) / (faces[source] - (source > 0 ? faces[source - 1] : 0));
        const count = part * before.density[source];
        volume += part;
        particles += count;
        electronHeat += count * before.electronTemperature[source];
        ionHeat += count * before.ionTemperature[source];
        from = to;
        if (to < end) source++;
      }
      const held = this.oldVolume[i] * before.density[i];
      const lostElectronHeat = electrons ? held * before.electronTemperature[i] - electronHeat : 0;
      const lostIonHeat = ions ? (held * before.ionTemperature[i] - ionHeat) * before.ionShare[i] : 0;
      this.lostParticles += density ? held - particles : 0;
      this.lostEnergy += 1.5 * ELECTRON_VOLT * (lostElectronHeat + lostIonHeat);
      const squeeze = Math.cbrt(volume / mesh.volume[i]);
      if (density) after.density[i] = particles / mesh.volume[i];
      if (electrons) after.electronTemperature[i] = (squeeze * squeeze * electronHeat) / particles;
      if (ions) after.ionTemperature[i] = (squeeze * squeeze * ionHeat) / particles;
    }
  }
}

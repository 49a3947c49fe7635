import { clamp, range, sumBy } from 'es-toolkit';
import { MU0 } from '../../model/constants';
import { distance } from '../../model/geometry/outline';
import { fluxAndSlopes, surfaceAlong, type Flux } from './boundary';

const NEWTON_STEPS = 3;

/** A point of a flux surface. */
export interface RingPoint {
  r: number;
  z: number;
  /** |∇ψ|² */
  squared: number;
  /** dl/|∇ψ| */
  weight: number;
}

/** The surfaces at rising levels of normalised flux, each at equal angles about the axis. */
export function ringsOf(flux: Flux, levels: readonly number[], rays: number): RingPoint[][] {
  const { psi, axis, psiAxis, psiSeparatrix } = flux;
  const rings = levels.map((): RingPoint[] => []);
  for (const angle of range(rays).map((ray) => (2 * Math.PI * ray) / rays)) {
    const [cosine, sine] = [Math.cos(angle), Math.sin(angle)];
    let outer = distance(surfaceAlong(flux, angle, levels.at(-1)!), axis);
    // Inward, so that each surface bounds the search for the next.
    for (let i = levels.length - 1; i >= 0; i--) {
      const isLast = i === levels.length - 1;
      let length = isLast ? outer : outer * Math.sqrt(levels[i] / levels[i + 1]);
      for (let step = isLast ? NEWTON_STEPS : 0; ; step++) {
        const [r, z] = [axis[0] + length * cosine, axis[1] + length * sine];
        const [value, slopeR, slopeZ] = fluxAndSlopes(psi, r, z);
        const outward = slopeR * cosine + slopeZ * sine;
        if (step === NEWTON_STEPS) {
          rings[i].push({
            r,
            z,
            squared: slopeR ** 2 + slopeZ ** 2,
            weight: (2 * Math.PI * length) / (rays * Math.abs(outward)),
          });
          break;
        }
        length = clamp(
          length - (value - psiAxis - levels[i] * (psiSeparatrix - psiAxis)) / outward,
          length / 2,
          outer,
        );
      }
      outer = length;
    }
  }
  return rings;
}

export interface SurfaceIntegrals {
  /** By Ampère's law [A], for a flux per radian. */
  current: number;
  /** q/F: ∮ dl/(2π R |∇ψ|). */
  qPerF: number;
}

/** Round one surface of a map, as magnitudes. */
export function surfaceIntegrals(flux: Flux, psiNorm: number): SurfaceIntegrals {
  const [ring] = ringsOf(flux, [psiNorm], 256);
  return {
    current: sumBy(ring, ({ r, squared, weight }) => (squared * weight) / r) / MU0,
    qPerF: sumBy(ring, ({ r, weight }) => weight / r) / (2 * Math.PI),
  };
}

import { clamp, range, sum } from 'es-toolkit';
import { MU0 } from '../../model/constants';
import { distance } from '../../model/geometry/outline';
import { FluxInterpolant, surfaceAlong, type Flux } from './boundary';

const NEWTON_STEPS = 3;
/** A share of the distance from the axis, below which a further step changes nothing that matters. */
const SETTLED = 1e-8;

/** The points of a flux surface. */
export interface Ring {
  r: number[];
  z: number[];
  /** |∇ψ|² */
  squared: number[];
  /** dl/|∇ψ| */
  weight: number[];
}

/** The surfaces at rising levels of normalised flux, each at equal angles about the axis. */
export function ringsOf(flux: Flux, levels: readonly number[], rays: number): Ring[] {
  const { psi, axis, psiAxis, psiSeparatrix } = flux;
  const map = new FluxInterpolant(psi);
  const rings = levels.map((): Ring => ({ r: [], z: [], squared: [], weight: [] }));
  for (const angle of range(rays).map((ray) => (2 * Math.PI * ray) / rays)) {
    const [cosine, sine] = [Math.cos(angle), Math.sin(angle)];
    let outer = distance(surfaceAlong(flux, angle, levels.at(-1)!), axis);
    // Inward, so that each surface bounds the search for the next.
    for (let i = levels.length - 1; i >= 0; i--) {
      const isLast = i === levels.length - 1;
      let length = isLast ? outer : outer * Math.sqrt(levels[i] / levels[i + 1]);
      for (let step = isLast ? NEWTON_STEPS : 0; ; step++) {
        const r = axis[0] + length * cosine;
        const z = axis[1] + length * sine;
        const value = map.at(r, z);
        const { slopeR, slopeZ } = map;
        const outward = slopeR * cosine + slopeZ * sine;
        const miss = (value - psiAxis - levels[i] * (psiSeparatrix - psiAxis)) / outward;
        if (step === NEWTON_STEPS || Math.abs(miss) < SETTLED * length) {
          rings[i].r.push(r);
          rings[i].z.push(z);
          rings[i].squared.push(slopeR * slopeR + slopeZ * slopeZ);
          rings[i].weight.push((2 * Math.PI * length) / (rays * Math.abs(outward)));
          break;
        }
        length = clamp(length - miss, length / 2, outer);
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
  const [{ r, squared, weight }] = ringsOf(flux, [psiNorm], 256);
  return {
    current: sum(r.map((radius, i) => (squared[i] * weight[i]) / radius)) / MU0,
    qPerF: sum(r.map((radius, i) => weight[i] / radius)) / (2 * Math.PI),
  };
}

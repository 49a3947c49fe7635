// What IMAS's equilibrium says of each flux surface, from the flux map. ⟨x⟩ = ∮ x R dl/|∇ψ| / ∮ R dl/|∇ψ|.
import { mapValues, range } from 'es-toolkit';
import { MU0 } from '../../model/constants';
import type { Point } from '../../model/geometry/curves';
import { areaAndCentroid, boundsOf } from '../../model/geometry/outline';
import type { Equilibrium } from '../../solver/equilibrium';
import { ringsOf, type Ring } from '../geqdsk/surfaceIntegrals';

const RAYS = 96;
/** The averages are singular on a separatrix, so the last surface lies just inside. */
const OUTERMOST = 0.998;

/** The sums over a surface of R dl/|∇ψ|, alone as `total` and times each other quantity. */
function sumsOver(
  ring: Ring,
  f: number,
): Record<
  'total' | 'r' | 'perR' | 'perR2' | 'slope' | 'slope2' | 'slope2PerR2' | 'field2' | 'perField2',
  number
> {
  const sums = {
    total: 0,
    r: 0,
    perR: 0,
    perR2: 0,
    slope: 0,
    slope2: 0,
    slope2PerR2: 0,
    field2: 0,
    perField2: 0,
  };
  for (let i = 0; i < ring.r.length; i++) {
    const r = ring.r[i];
    const squared = ring.squared[i];
    const weight = ring.weight[i];
    const share = r * weight;
    const field2 = (f * f + squared) / (r * r);
    sums.total += share;
    sums.r += share * r;
    sums.perR += weight;
    sums.perR2 += weight / r;
    sums.slope += share * Math.sqrt(squared);
    sums.slope2 += share * squared;
    sums.slope2PerR2 += (weight * squared) / r;
    sums.field2 += share * field2;
    sums.perField2 += share / field2;
  }
  return sums;
}

/** By the dictionary's names, at the points of the tables. Only `phi` and `j_tor` have a sign. */
export function surfaceAverages(equilibrium: Equilibrium<ArrayLike<number>>): Record<string, Float64Array> {
  const { tables, psiAxis, psiSeparatrix, toroidalField, axis } = equilibrium;
  const last = tables.q.length - 1;
  const stride = Math.abs(psiSeparatrix - psiAxis) / last;
  const phi = new Float64Array(last + 1);
  for (let i = 1; i <= last; i++) phi[i] = phi[i - 1] + Math.PI * stride * (tables.q[i - 1] + tables.q[i]);
  const rho = phi.map((flux) => Math.sqrt(flux / (Math.PI * Math.abs(toroidalField))));

  const rings = ringsOf(
    equilibrium,
    range(1, last + 1).map((i) => Math.min(i / last, OUTERMOST)),
    RAYS,
  );
  const rows = rings.map((ring, k) => {
    const i = k + 1;
    const sums = sumsOver(ring, tables.f[i]);
    const { total } = sums;
    const rhoPerFlux = tables.q[i] / (Math.abs(toroidalField) * rho[i]);
    const outline = i === last ? equilibrium.boundary : ring.r.map((r, ray): Point => [r, ring.z[ray]]);
    const { area, centroid } = areaAndCentroid(outline);
    const { left, right, bottom, top } = boundsOf(outline);
    const [gm1, gm9] = [sums.perR2 / total, sums.perR / total];
    return {
      gm1,
      gm9,
      r_inboard: left,
      r_outboard: right,
      gm2: (rhoPerFlux ** 2 * sums.slope2PerR2) / total,
      gm3: (rhoPerFlux ** 2 * sums.slope2) / total,
      gm4: sums.perField2 / total,
      gm5: sums.field2 / total,
      gm7: (rhoPerFlux * sums.slope) / total,
      gm8: sums.r / total,
      j_tor: (tables.pprime[i] + (tables.ffprime[i] * gm1) / MU0) / gm9,
      dvolume_dpsi: total,
      elongation: (top - bottom) / (right - left),
      area: Math.abs(area),
      volume: 2 * Math.PI * centroid[0] * Math.abs(area),
    };
  });
  const onAxis: Record<string, number> = { area: 0, volume: 0, r_inboard: axis[0], r_outboard: axis[0] };
  return {
    ...mapValues(rows[0], (first, name) =>
      Float64Array.of(onAxis[name] ?? 2 * first - rows[1][name], ...rows.map((row) => row[name])),
    ),
    phi: phi.map((flux) => flux * Math.sign(toroidalField)),
    rho_tor: rho,
    rho_tor_norm: rho.map((value) => value / rho[last]),
  };
}

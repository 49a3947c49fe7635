// What IMAS's equilibrium says of each flux surface, from the flux map. ⟨x⟩ = ∮ x R dl/|∇ψ| / ∮ R dl/|∇ψ|.
import { mapValues, range, sumBy } from 'es-toolkit';
import { MU0 } from '../../model/constants';
import type { Point } from '../../model/geometry/curves';
import { areaAndCentroid, boundsOf } from '../../model/geometry/outline';
import type { Equilibrium } from '../../solver/equilibrium';
import { ringsOf, type RingPoint } from '../geqdsk/surfaceIntegrals';

const RAYS = 96;
/** The averages are singular on a separatrix, so the last surface lies just inside. */
const OUTERMOST = 0.998;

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
    const total = sumBy(ring, ({ r, weight }) => r * weight);
    const average = (read: (point: RingPoint) => number): number =>
      sumBy(ring, (point) => read(point) * point.r * point.weight) / total;
    const fieldSquared = ({ r, squared }: RingPoint): number => (tables.f[i] ** 2 + squared) / r ** 2;
    const rhoPerFlux = tables.q[i] / (Math.abs(toroidalField) * rho[i]);
    const outline = i === last ? equilibrium.boundary : ring.map(({ r, z }): Point => [r, z]);
    const { area, centroid } = areaAndCentroid(outline);
    const { left, right, bottom, top } = boundsOf(outline);
    const [gm1, gm9] = [average(({ r }) => r ** -2), average(({ r }) => 1 / r)];
    return {
      ...{ gm1, gm9, r_inboard: left, r_outboard: right },
      gm2: rhoPerFlux ** 2 * average(({ r, squared }) => squared / r ** 2),
      gm3: rhoPerFlux ** 2 * average(({ squared }) => squared),
      gm4: average((point) => 1 / fieldSquared(point)),
      gm5: average(fieldSquared),
      gm7: rhoPerFlux * average(({ squared }) => Math.sqrt(squared)),
      gm8: average(({ r }) => r),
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

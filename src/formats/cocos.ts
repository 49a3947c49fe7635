// Conventions differ in the sign of ψ and in whether it is per radian: Sauter and Medvedev, Comput. Phys. Commun.
// 184 (2013) 293. An `Equilibrium` is in COCOS 7, and every format converts to and from that here.
import type { Equilibrium } from '../solver/equilibrium';

/** Multiplies ψ by a factor, and so divides the derivatives by it. */
export function rescaleFlux(given: Equilibrium<ArrayLike<number>>, factor: number): Equilibrium<number[]> {
  const { psi, tables } = given;
  const perFlux = (table: Float64Array): Float64Array => table.map((value) => value / factor);
  return {
    ...given,
    psi: { ...psi, values: Array.from(psi.values, (value) => value * factor) },
    psiAxis: given.psiAxis * factor,
    psiSeparatrix: given.psiSeparatrix * factor,
    tables: { ...tables, pprime: perFlux(tables.pprime), ffprime: perFlux(tables.ffprime) },
  };
}

export const COCOS_INDICES = [1, 2, 3, 4, 5, 6, 7, 8, 11, 12, 13, 14, 15, 16, 17, 18];

/** With a q that has its sign. An even index has φ clockwise from above, and one over 10 has the flux in Wb. */
export function inCocos(given: Equilibrium<ArrayLike<number>>, index: number): Equilibrium<number[]> {
  const among = (indices: number[]): number => (indices.includes(index % 10) ? 1 : -1);
  const [ofFlux, ofAngle, ofQ] = [among([1, 2, 5, 6]), among([1, 3, 5, 7]), among([1, 2, 7, 8])];
  const { ip, toroidalField, tables, ...rest } = rescaleFlux(
    given,
    -ofFlux * ofAngle * (index > 10 ? 2 * Math.PI : 1),
  );
  return {
    ...rest,
    ip: ofAngle * ip,
    toroidalField: ofAngle * toroidalField,
    tables: {
      ...tables,
      f: tables.f.map((f) => ofAngle * f),
      q: tables.q.map((q) => Math.abs(q) * ofQ * Math.sign(ip * toroidalField)),
    },
  };
}

/** From either sign of a flux per radian. The current tells which: ψ must fall outward for ip > 0. */
export function withOurSign(given: Equilibrium<ArrayLike<number>>): Equilibrium<number[]> {
  return rescaleFlux(given, Math.sign(given.ip * (given.psiAxis - given.psiSeparatrix)));
}

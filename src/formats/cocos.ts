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

/** From either sign of a flux per radian. The current tells which: ψ must fall outward for ip > 0. */
export function withOurSign(given: Equilibrium<ArrayLike<number>>): Equilibrium<number[]> {
  return rescaleFlux(given, Math.sign(given.ip * (given.psiAxis - given.psiSeparatrix)));
}

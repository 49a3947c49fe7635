// The largest vertical displacement that the supplies can bring back. Along the unstable mode, dξ/dt = γ·ξ + b·u, so
// they win while |ξ| < Σ|b|·u_most/γ: Humphreys et al., Nucl. Fusion 49, 115003 (2009).
import { sumBy } from 'es-toolkit/math';
import { inverse, Matrix } from 'ml-matrix';
import { Scalar, slice } from '../../solver/frame';
import type { Plant } from '../../solver/linearSupplies';
import type { Run } from '../../solver/run';
import { suppliesOf } from '../../solver/supplies';
import { eigenvector, growthRateOf, polesOf } from './modes';

export interface Recoverable {
  /** [m] Infinite where no limit stands in the way. */
  height: number;
  by: 'voltage' | 'current';
}

const dot = (a: readonly number[], b: readonly number[]): number => sumBy(a, (value, i) => value * b[i]);

/**
 * A saturated coil is driven by its voltage, so its linked flux Λ = C·x + D·u becomes a state: dΛ/dt = V − R·I.
 * @returns the larger system, and what gives its state from the smaller one's
 */
function withCoilsAsStates(
  plant: Plant,
  run: Run,
  coils: number[],
): [A: Matrix, extend: (x: number[]) => number[]] {
  if (coils.length === 0) return [new Matrix(plant.A), (x) => x];
  const all = run.machine.coils;
  const rows = coils.map((coil) => plant.output_names.indexOf(`coil_flux.${all[coil].name}`));
  const C = new Matrix(rows.map((row) => plant.C[row]));
  const perFlux = inverse(new Matrix(plant.D).selection(rows, coils));
  const [n, m] = [plant.A.length, coils.length];
  const signals = Matrix.zeros(m, n + m)
    .setSubMatrix(perFlux.mmul(C).neg(), 0, 0)
    .setSubMatrix(perFlux, 0, n);
  const driven = new Matrix([
    ...plant.B.map((row) => coils.map((coil) => row[coil])),
    ...coils.map((coil) =>
      coils.map((other) => (other === coil ? -all[coil].resistance / all[coil].signal_turns : 0)),
    ),
  ]);
  return [
    driven.mmul(signals).add(Matrix.zeros(n + m, n + m).setSubMatrix(plant.A, 0, 0)),
    (x) => [...x, ...C.to2DArray().map((row) => dot(row, x))],
  ];
}

/** @param rate of the unstable mode @param coils those of the vertical loop @param delay of its sensor [s] */
export function recoverableHeight(
  run: Run,
  plant: Plant,
  rate: number,
  coils: number[],
  delay: number,
): Recoverable {
  const { machine, spec, frame, layout } = run;
  const supplies = suppliesOf(machine, spec);
  const currents = slice(frame, layout.coilCurrents);
  const working = coils.filter((coil) => supplies[coil].failsAt > frame[Scalar.time]);
  const prescribed = working.filter((coil) => spec.drives[coil] === 'current');
  const A = new Matrix(plant.A);
  const mode = eigenvector(A, rate);
  const height = Math.abs(dot(plant.C[plant.output_names.indexOf('zmaxis')], mode));

  /** In the worse of the two directions. */
  function reach(
    system: Matrix,
    growth: number,
    state: number[],
    key: Recoverable['by'],
    push: (left: number[], coil: number) => number,
    used: number[],
  ): number {
    const left = eigenvector(system.transpose(), growth);
    const most = (direction: number): number =>
      sumBy(used, (coil) => {
        const supply = supplies[coil];
        const effect = direction * push(left, coil);
        const present = currents[coil] * (key === 'voltage' ? machine.coils[coil].resistance : 1);
        const promptness = Math.exp(-growth * (supply.delay + delay)) / (1 + growth * supply.lag);
        return Math.max(0, effect * (supply[key][effect > 0 ? 1 : 0] - present)) * promptness;
      });
    return (height * Math.min(most(1), most(-1))) / (growth * Math.abs(dot(left, state)));
  }

  const [saturated, extend] = withCoilsAsStates(plant, run, prescribed);
  const braked = prescribed.length > 0 ? growthRateOf(polesOf(saturated.to2DArray())) : rate;
  const stateOf = (coil: number): number =>
    prescribed.includes(coil)
      ? A.rows + prescribed.indexOf(coil)
      : plant.state_names.indexOf(`coil_flux.${machine.coils[coil].name}`);
  const byVoltage = braked
    ? reach(saturated, braked, extend(mode), 'voltage', (left, coil) => left[stateOf(coil)], working)
    : Infinity;
  const perAmpere = (left: number[], coil: number): number =>
    machine.coils[coil].signal_turns *
    dot(
      left,
      plant.B.map((row) => row[coil]),
    );
  const byCurrent = prescribed.length > 0 ? reach(A, rate, mode, 'current', perAmpere, prescribed) : Infinity;
  return byCurrent < byVoltage ? { height: byCurrent, by: 'current' } : { height: byVoltage, by: 'voltage' };
}

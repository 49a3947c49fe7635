// The supplies in the linear model.
import type { LinearModel } from './linearModel';
import type { SupplyInForce } from './supplies';

export type Plant = Omit<LinearModel, 'input_delays' | 'supplies'>;

const finite = (value: number): number | null => (Number.isFinite(value) ? value : null);

/** A supply with a lag becomes one more state, which takes its input's place. */
export function withSupplies(plant: Plant, supplies: readonly SupplyInForce[]): LinearModel {
  const { A, B, C, D, E, input_names: names } = plant;
  const lagging = supplies.flatMap(({ lag }, coil) => (lag > 0 ? coil : []));
  const byState = (rows: number[][], byInput: number[][]): number[][] =>
    rows.map((row, i) => [...row, ...lagging.map((coil) => byInput[i][coil])]);
  const prompt = (rows: number[][]): number[][] =>
    rows.map((row) => row.map((value, coil) => (supplies[coil].lag > 0 ? 0 : value)));
  const only = (coils: number[], coil: number, value: number): number[] =>
    coils.map((each) => (each === coil ? value : 0));
  return {
    ...plant,
    state_names: [...plant.state_names, ...lagging.map((coil) => `supply.${names[coil]}`)],
    state_units: [...plant.state_units, ...lagging.map((coil) => plant.input_units[coil])],
    A: [
      ...byState(A, B),
      ...lagging.map((coil) => [...A.map(() => 0), ...only(lagging, coil, -1 / supplies[coil].lag)]),
    ],
    B: [...prompt(B), ...lagging.map((coil) => only([...names.keys()], coil, 1 / supplies[coil].lag))],
    C: byState(C, D),
    D: prompt(D),
    E: [...E, ...lagging.map(() => plant.disturbance_names.map(() => 0))],
    input_delays: supplies.map(({ delay }) => delay),
    supplies: {
      current: supplies.map(({ current }) => current.map(finite)),
      voltage: supplies.map(({ voltage }) => voltage.map(finite)),
      slew: supplies.map(({ slew }) => finite(slew)),
    },
  };
}

// All that Python needs to read a run's frames as named arrays.
import type { SimulationInput } from '../formats/nsfsim/input';
import { isUsed, STEP_FIELDS } from '../formats/nsfsim/parameters';
import { signalUnit, type Machine } from '../model/machine';
import { partChannels } from '../solver/frame';
import { OUTLINES, PART_LISTS, PROFILES, QUANTITIES, rowsOf, type Slot } from '../solver/quantities';
import type { Run } from '../solver/run';

interface Variable {
  offset: number;
  dims: string[];
  shape: number[];
  units: string;
  long_name: string;
}

export interface Description {
  variables: Record<string, Variable>;
  coords: Record<string, string[] | number[]>;
  /** Takes each number of a frame to the unit that users see. */
  scales: Float64Array;
  machine: Machine['name'];
  signal_units: string[];
  time_step: number;
  steps_num: number;
  /** Those that its input's modes use. */
  step_fields: string[];
}

const PART_DIMS: Record<keyof typeof PART_LISTS, string> = {
  loops: 'loop',
  probes: 'probe',
  coilCurrents: 'coil',
  coilVoltages: 'coil',
  coilSaturation: 'coil',
  passiveCurrents: 'passive',
  gaps: 'gap',
  pointFluxes: 'flux_point',
  measured: 'sensor',
};

function dimsOf(slot: Slot): string[] {
  if (slot in PART_LISTS) return [PART_DIMS[slot as keyof typeof PART_LISTS]];
  return slot in PROFILES ? ['rho'] : slot in OUTLINES ? ['outline_point', 'rz'] : [];
}

export function describe({ machine, layout, rho, spec }: Run, input?: SimulationInput): Description {
  const scales = new Float64Array(layout.size).fill(1);
  const coords: Description['coords'] = { rho: [...rho], rz: ['r', 'z'] };
  for (const [slot, dim] of rowsOf(PART_DIMS)) {
    const channels = partChannels(slot, machine, layout);
    coords[dim] = channels.map(({ name }) => name);
    for (const { offset, scale } of channels) scales[offset] = scale;
  }
  const variables = rowsOf(QUANTITIES).map(([slot, { name, unit, meaning }]): [string, Variable] => {
    const [{ offset, length }, dims] = [layout[slot], dimsOf(slot)];
    const shape = dims.length === 2 ? [length / 2, 2] : dims.map(() => length);
    return [name, { offset, dims, shape, units: unit, long_name: meaning }];
  });
  return {
    variables: Object.fromEntries(variables),
    coords,
    scales,
    machine: machine.name,
    signal_units: machine.coils.map((coil, i) => signalUnit(coil, spec.drives[i] === 'voltage')),
    time_step: spec.timeStep,
    steps_num: spec.steps,
    step_fields: rowsOf(STEP_FIELDS).flatMap(([key, field]) => (input && isUsed(field, input) ? [key] : [])),
  };
}

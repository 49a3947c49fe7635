// The states are the fluxes that the circuits link, which only resistance and voltage can change:
// d(flux)/dt = V − drop. So one impulse in each circuit, answered by the full solver, gives a column of A and C.
import type { Machine } from '../model/machine';
import { Scalar } from '../model/simulation/codes';
import type { FrameLayout } from '../model/simulation/frame';
import type { LinearModel } from '../model/simulation/linearModel';
import type { SolverSettings } from '../model/simulation/settings';
import { linearOutputs } from './linearOutputs';
import type { PlasmaModule } from './plasmaModule';

/** An impulse's size against the plasma's own flux: far above the solver's tolerance, and still linear. */
const IMPULSE = 1e-4;
const MU0 = 4e-7 * Math.PI;

/** Per unit of one channel's impulse. */
interface Column {
  drops: number[];
  outputs: number[];
}

function notesOn(settings: SolverSettings, frame: Float64Array): string[] {
  const notes: [applies: unknown, text: string][] = [
    [
      settings.radialFeedback || settings.verticalFeedback,
      'The built-in position feedback is left out: this is the open-loop plant.',
    ],
    [
      settings.holdHeight || frame[Scalar.artificialRadialField] || frame[Scalar.artificialVerticalField],
      'An artificial field acts on the plasma, and does so in this model too.',
    ],
    [frame[Scalar.artificialVoltage], 'The plasma current is imposed, and is so in this model too.'],
  ];
  return notes.filter(([applies]) => applies).map(([, text]) => text);
}

/** Leaves the run as it was, to the bit. */
export function linearise(
  module: PlasmaModule,
  machine: Machine,
  settings: SolverSettings,
  layout: FrameLayout,
): LinearModel {
  const { exports } = module;
  const { coils, passives } = machine;
  const conductors = [...coils, ...passives];
  const outputs = linearOutputs(machine, layout);
  const present = module.view(exports.frameValues()).slice();
  const readOutputs = (frame: Float64Array): number[] =>
    outputs.map(({ offset, scale }) => frame[offset] * scale);
  const isPrescribed = (channel: number): boolean => settings.coilDrives[channel] === 'current';

  /** Each impulse gives its circuit about the same small share of the plasma's magnetic energy. */
  function impulseSize(channel: number): number {
    const plasma = MU0 * present[Scalar.geometricR];
    const own = channel < conductors.length ? module.view(exports.inductanceRow(channel))[channel] : plasma;
    const flux = IMPULSE * Math.abs(present[Scalar.ip]) * Math.sqrt(own * plasma);
    return isPrescribed(channel) ? flux / own : flux;
  }

  function measureColumns(): Column[] {
    const drops = exports.beginProbing();
    const answer = (channel: number, amount: number): Column => {
      if (!exports.probe(channel, amount)) {
        throw new Error('The plasma is too close to being lost to have a linear model.');
      }
      return {
        drops: Array.from(module.view(drops)),
        outputs: readOutputs(module.view(exports.frameValues())),
      };
    };
    const settled = answer(0, 0);
    const rewind = module.checkpoint();
    return settled.drops.map((_, channel) => {
      const size = impulseSize(channel);
      const [up, down] = [size, -size].map((amount) => {
        rewind();
        return answer(channel, amount);
      });
      const slope = (key: keyof Column): number[] =>
        up[key].map((value, i) => (value - down[key][i]) / (2 * size));
      return { drops: slope('drops'), outputs: slope('outputs') };
    });
  }

  const restore = module.checkpoint();
  let columns: Column[];
  try {
    columns = measureColumns();
  } finally {
    restore();
  }

  const states = columns.map((_, channel) => channel).filter((channel) => !isPrescribed(channel));
  const perSignal = (coil: number, value: number): number =>
    isPrescribed(coil) ? value / coils[coil].signal_turns : 0;
  const stateName = (channel: number): string =>
    channel < conductors.length
      ? `${channel < coils.length ? 'coil' : 'wall'}_flux.${conductors[channel].name}`
      : `plasma_flux.${channel - conductors.length}`;
  return {
    time: present[Scalar.time],
    state_names: states.map(stateName),
    state_units: states.map(() => 'Wb'),
    input_names: coils.map(({ name }) => name),
    input_units: coils.map(() => (settings.coilDrives.includes('voltage') ? 'V' : 'A-turns')),
    output_names: outputs.map(({ name }) => name),
    output_units: outputs.map(({ unit }) => unit),
    A: states.map((row) => states.map((channel) => -columns[channel].drops[row])),
    B: states.map((row) =>
      coils.map((_, coil) =>
        coil === row && settings.coilDrives[coil] === 'voltage'
          ? 1
          : perSignal(coil, -columns[coil].drops[row]),
      ),
    ),
    C: outputs.map((_, row) => states.map((channel) => columns[channel].outputs[row])),
    D: outputs.map((_, row) => coils.map((_, coil) => perSignal(coil, columns[coil].outputs[row]))),
    y0: readOutputs(present),
    notes: notesOn(settings, present),
  };
}
